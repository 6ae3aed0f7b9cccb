//! Turns the records of a session into one finding for each distinct fault.

use std::time::Duration;

use super::diagnosis::{agrees, diagnose};
use super::session::{Record, Session};
use super::shrink;
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::finding::{Evidence, Finding, Group};
use crate::judge::problem::Mistake;
use crate::judge::run::Ending;
use crate::judge::verdict::{Fault, Verdict};

/// While a hang on a small input is shrunk, this long counts as for ever.
const SHORT_LIMIT: Duration = Duration::from_millis(250);
/// No more distinct faults than this are looked into.
const MOST_FAULTS: usize = 8;
/// Values beyond this are great enough to overflow, and those up to its square root are not.
const HUGE: u32 = 1 << 28;

/// How much is found out about each fault.
#[derive(Clone, Copy)]
pub enum Detail {
    /// Only that it is real.
    Verdict,
    /// An input for it, which is shrunk for up to so long.
    Shrunk(Duration),
    /// The same, but an example that fails is shown as it is, and no mistake is named.
    FirstFailure(Duration),
}

/// The findings for all faults in the records that show again in a new process.
pub fn conclude(session: &mut Session, detail: Detail) -> Result<Vec<Finding>> {
    let problem = session.plan.problem;
    let made = match detail {
        Detail::FirstFailure(_) => Vec::new(),
        _ => diagnose(problem, &session.records),
    };
    let mut failures: Vec<Record> =
        session.records.iter().filter(|record| !record.faults.is_empty()).cloned().collect();
    failures.sort_by_cached_key(|record| record.case.weight());

    let mut findings = Vec::new();
    for &mistake in &made {
        findings.extend(finding_for_mistake(session, &failures, mistake, &made, detail)?);
    }
    // One mistake may show as a wrong answer on some inputs and as a crash on others.
    let is_explained = |record: &&Record| {
        !findings.is_empty() && !record.run.ending.is_costly() && problem.is_telling(&record.case)
    };
    let explained = failures.iter().filter(is_explained).flat_map(|record| &record.faults);
    let mut seen: Vec<Fault> = Vec::new();
    for fault in
        explained.filter(|fault| fault.kind == Fault::VALUE || fault.verdict == Verdict::Crashed)
    {
        seen.extend((!seen.iter().any(|other| other.is_like(fault))).then(|| fault.clone()));
    }
    let lost = groups_showing(session, &seen);
    findings.iter_mut().for_each(|finding| finding.groups.clone_from(&lost));

    for fault in failures.iter().flat_map(|record| &record.faults) {
        if seen.iter().any(|other| other.is_like(fault)) || seen.len() >= MOST_FAULTS {
            continue;
        }
        seen.push(fault.clone());
        let showing: Vec<&Record> =
            failures.iter().filter(|record| record.fault_like(fault).is_some()).collect();
        let first = finding_for(session, &showing, fault, detail, &mut |_, _| Ok(true))?;
        let is_on_small_values = first
            .iter()
            .flat_map(|first| &first.evidence)
            .any(|evidence| evidence.case.reach() < HUGE.isqrt());
        findings.extend(first);
        if is_on_small_values && fault.kind == Fault::VALUE && matches!(detail, Detail::Shrunk(_)) {
            findings.extend(finding_for_huge_values(session, &showing, fault, detail)?);
        }
    }
    Ok(findings)
}

/// Shows `mistake` on an input where it is the only one of those `made` that matters, if there is one.
fn finding_for_mistake(
    session: &mut Session,
    failures: &[Record],
    mistake: Mistake,
    made: &[Mistake],
    detail: Detail,
) -> Result<Option<Finding>> {
    let problem = session.plan.problem;
    let others: Vec<Mistake> = made.iter().copied().filter(|&other| other != mistake).collect();
    let is_due_to_it = |record: &Record| {
        problem.is_telling(&record.case)
            && agrees(problem, record, made)
            && !agrees(problem, record, &others)
    };
    let is_its_alone = |record: &Record| {
        is_due_to_it(record) && (others.is_empty() || agrees(problem, record, &[mistake]))
    };
    let mut failures: Vec<&Record> = failures.iter().filter(|record| record.has_failed()).collect();
    failures.sort_by_key(|record| record.faults[0].verdict);
    let candidates = || failures.iter().copied();
    let alone = candidates().find(|record| is_its_alone(record));
    let Some(first) = alone.or_else(|| candidates().find(|record| is_due_to_it(record))) else {
        return Ok(None);
    };
    let mut stays = |_: &mut Session, record: &Record| {
        Ok(if alone.is_some() { is_its_alone(record) } else { is_due_to_it(record) })
    };
    let finding = finding_for(session, &[first], &first.faults[0], detail, &mut stays)?;
    Ok(finding.map(|finding| Finding { mistake: Some(mistake), ..finding }))
}

/// A second wrong answer, which goes away when its huge values are made small, as an overflow does.
fn finding_for_huge_values(
    session: &mut Session,
    showing: &[&Record],
    fault: &Fault,
    detail: Detail,
) -> Result<Option<Finding>> {
    let mut needs_huge = |session: &mut Session, record: &Record| {
        let mut tamed = record.case.clone();
        for list in &mut tamed.lists {
            // This keeps each value's sign and its place in a chain.
            let modulus = 120 * list.len() as i32;
            list.iter_mut().filter(|value| value.unsigned_abs() > HUGE.isqrt()).for_each(|value| {
                *value = *value % modulus + value.signum() * modulus;
            });
        }
        let is_other = tamed != record.case && session.plan.is_legal(&tamed);
        Ok(is_other && !session.attempt(record.group, tamed)?.has_failed())
    };
    for &record in showing
        .iter()
        .filter(|record| record.case.is_readable() && record.case.reach() > HUGE)
        .take(40)
    {
        if needs_huge(session, record)? {
            let finding = finding_for(session, &[record], fault, detail, &mut needs_huge)?;
            if finding
                .iter()
                .flat_map(|finding| &finding.evidence)
                .any(|evidence| evidence.case.reach() > HUGE)
            {
                return Ok(finding);
            }
            break;
        }
    }
    Ok(None)
}

fn groups_showing(session: &Session, faults: &[Fault]) -> Vec<Group> {
    let shows = |record: &&Record| faults.iter().any(|fault| record.fault_like(fault).is_some());
    let is_showing =
        |&group: &Group| session.records.iter().filter(shows).any(|record| record.group == group);
    Group::ALL.into_iter().filter(is_showing).collect()
}

/// Confirms one of the records `showing` a fault, and shrinks it for as long as it `stays` the same.
fn finding_for(
    session: &mut Session,
    showing: &[&Record],
    fault: &Fault,
    detail: Detail,
    stays: &mut dyn FnMut(&mut Session, &Record) -> Result<bool>,
) -> Result<Option<Finding>> {
    let groups = groups_showing(session, std::slice::from_ref(fault));
    for &first in showing.iter().take(3) {
        let simplest = match detail {
            Detail::FirstFailure(_) if first.group == Group::Examples => first.case.clone(),
            Detail::Shrunk(patience) | Detail::FirstFailure(patience) => {
                shrunk(session, first, fault, patience, stays)?
            }
            Detail::Verdict => first.case.clone(),
        };
        let mut confirmed = None;
        if simplest != first.case {
            confirmed = Some(session.attempt_afresh(first.group, simplest)?)
                .filter(|record| record.fault_like(fault).is_some());
        }
        let record = match confirmed {
            Some(record) => record,
            // Those were run again when they were recorded, or are a sum over many runs.
            None if first.run.ending.is_costly() || fault.verdict.is_limit() => first.clone(),
            None => session.attempt_afresh(first.group, first.case.clone())?,
        };
        if let Some(fault) = record.fault_like(fault).cloned() {
            let has_evidence =
                !matches!(detail, Detail::Verdict) && fault.verdict != Verdict::CompileError;
            let evidence = has_evidence.then(|| evidence_of(session, record, None)).transpose()?;
            return Ok(Some(Finding { fault, mistake: None, groups, evidence }));
        }
    }
    Ok(None)
}

fn shrunk(
    session: &mut Session,
    first: &Record,
    fault: &Fault,
    patience: Duration,
    stays: &mut dyn FnMut(&mut Session, &Record) -> Result<bool>,
) -> Result<Case> {
    // A large input cut to the edge of a limit would pass one day and fail the next.
    let is_at_a_limit = first.run.ending.is_costly() && !first.case.is_readable();
    if is_at_a_limit
        || fault.verdict == Verdict::CompileError
        || fault.verdict.is_limit() && first.run.ending == Ending::Returned
    {
        return Ok(first.case.clone());
    }
    let limit = session.limit;
    // A run that hangs where this one did not is of no use either.
    session.limit = match first.run.ending {
        Ending::TimeLimit(_) => SHORT_LIMIT,
        _ => SHORT_LIMIT + 4 * first.run.cost.time,
    }
    .min(limit);
    let structure = session.plan.problem.facts().structure;
    let simplest = shrink::simplest(first.case.clone(), structure, patience, &mut |case| {
        if !session.plan.is_legal(case) {
            return Ok(false);
        }
        let record = session.attempt(first.group, case.clone())?;
        Ok(record.fault_like(fault).is_some() && stays(session, &record)?)
    });
    session.limit = limit;
    simplest
}

pub fn evidence_of(
    session: &Session,
    Record { case, run, .. }: Record,
    earlier: Option<Case>,
) -> Result<Evidence> {
    let problem = session.plan.problem;
    Ok(Evidence {
        input: problem.text(&case)?,
        expected: problem.expected(&case)?,
        working: problem.working(&case)?,
        case,
        run,
        earlier,
    })
}
