//! Turns records into a finding for each distinct fault, with a small input and a likely cause.
//!
//! It runs the solution again for that, but only adds to what the records show: no fault is taken
//! away, and no mark changes.

mod diagnosis;
mod shrink;

use self::diagnosis::{agrees, diagnose};
pub use self::shrink::Effort;
use super::examine::Session;
use super::executor::RunOptions;
use super::facts::Mistake;
use super::finding::{Evidence, Finding, Graded};
use super::marks::{self, faults_that_count, groups_lost};
use super::problem::Problem;
use super::records::{Group, Record};
use super::requirement::{Requirement, Status};
use super::run::Ending;
use super::verdict::{Fault, Kind};
use crate::filter::Result;

/// No more distinct faults than this are looked into.
const MOST_FAULTS: usize = 8;
/// Values beyond this are great enough to overflow, and those up to its square root are not.
const HUGE: u32 = 1 << 28;

/// Whether a shrunk record still shows what the first did.
type Stays<'a> = &'a mut dyn FnMut(&mut Session, &Record) -> Result<bool>;

/// The marks of a session and its findings. This is the one way from records to a report.
pub fn conclude(session: &mut Session, effort: Effort, waived: &[Requirement]) -> Result<Graded> {
    let problem = session.plan.problem;
    let marks = marks::marks(problem.facts(), &session.records, waived);
    let broken = session.records.inspections.iter().filter(|checked| {
        checked.status == Status::Broken && !waived.contains(&checked.requirement)
    });
    let mut findings: Vec<Finding> = broken
        .map(|checked| Finding::plain(Kind::Broken(checked.requirement).with(&checked.message)))
        .collect();
    let failures = failures_in(session, waived);
    let made =
        if effort.names_mistakes { diagnose(problem, &session.records.tests) } else { Vec::new() };
    let mut seen: Vec<Kind> = findings.iter().map(|finding| finding.fault.kind.clone()).collect();
    let named = findings_for_mistakes(session, &failures, &made, effort, &mut seen)?;
    findings.extend(named);

    let told_before = seen.len();
    for kind in failures.iter().flat_map(|record| &record.faults).map(|fault| &fault.kind) {
        if seen.contains(kind) {
            continue;
        }
        let effort = if seen.len() < told_before + MOST_FAULTS { effort } else { Effort::NONE };
        seen.push(kind.clone());
        let showing: Vec<&Record> =
            failures.iter().filter(|record| record.fault_of(kind).is_some()).collect();
        let first = finding_for(session, showing[0], kind, effort, &mut |_, _| Ok(true))?;
        let is_on_small_values = reach_of(&first).is_some_and(|reach| reach < HUGE.isqrt());
        findings.push(Finding {
            groups: groups_costed(&failures, std::slice::from_ref(kind)),
            ..first
        });
        if is_on_small_values && *kind == Kind::Value && effort.names_mistakes {
            findings.extend(finding_for_huge_values(session, &showing, effort)?);
        }
    }
    findings.sort_by_key(|finding| finding.fault.verdict());
    let (counts, largest) = (session.records.counts, session.records.largest);
    Ok(Graded {
        problem,
        file: None,
        marks,
        counts,
        largest,
        findings,
        warnings: String::new(),
        caller: None,
        saved_in: None,
    })
}

/// The tests with the faults that count, those that are best to show first. One that had all of the
/// limit comes before one that had less, and one that no reading is needed for before the others.
fn failures_in(session: &Session, waived: &[Requirement]) -> Vec<Record> {
    let mut failures: Vec<Record> = Vec::new();
    let mut latest: Option<&Record> = None;
    for (record, fault) in faults_that_count(&session.records, waived) {
        if !latest.replace(record).is_some_and(|latest| std::ptr::eq(latest, record)) {
            failures.push(Record { faults: Vec::new(), ..record.clone() });
        }
        failures.last_mut().expect("one was just added").faults.push(fault.clone());
    }
    failures.sort_by_cached_key(|record| {
        let had_less =
            matches!(record.run.ending, Ending::TimeLimit(limit) if limit < session.limit);
        (had_less, session.plan.problem.reading(&record.case).is_some(), record.case.weight())
    });
    failures
}

fn groups_costed(failures: &[Record], kinds: &[Kind]) -> Vec<Group> {
    let costs = |group: &Group| {
        failures.iter().any(|record| {
            let mut faults = record.faults.iter().filter(|fault| kinds.contains(&fault.kind));
            faults.any(|fault| groups_lost(record, fault).contains(group))
        })
    };
    Group::ALL.into_iter().filter(costs).collect()
}

fn reach_of(finding: &Finding) -> Option<u32> {
    Some(finding.evidence.as_ref()?.case.as_ref()?.reach())
}

/// Shows each mistake that was `made` on an input where it is the only one that matters, if there is
/// one. The kinds of fault that they explain are added to those `seen`.
fn findings_for_mistakes(
    session: &mut Session,
    failures: &[Record],
    made: &[Mistake],
    effort: Effort,
    seen: &mut Vec<Kind>,
) -> Result<Vec<Finding>> {
    let problem = session.plan.problem;
    let is_decided = |record: &&Record| {
        record.has_failed()
            && !record.run.ending.is_costly()
            && problem.mistakes_decide(&record.case)
    };
    let mut decided: Vec<&Record> = failures.iter().filter(is_decided).collect();
    decided.sort_by_key(|record| record.faults[0].verdict());
    let mut findings = Vec::new();
    for &mistake in made {
        let others: Vec<Mistake> = made.iter().copied().filter(|&other| other != mistake).collect();
        let is_due_to_it = |record: &Record| {
            problem.mistakes_decide(&record.case)
                && agrees(problem, record, made)
                && !agrees(problem, record, &others)
        };
        let is_its_alone = |record: &Record| {
            is_due_to_it(record) && (others.is_empty() || agrees(problem, record, &[mistake]))
        };
        let alone = decided.iter().find(|record| is_its_alone(record));
        let Some(first) = alone.or_else(|| decided.iter().find(|record| is_due_to_it(record)))
        else {
            continue;
        };
        let mut stays = |_: &mut Session, record: &Record| {
            Ok(if alone.is_some() { is_its_alone(record) } else { is_due_to_it(record) })
        };
        let finding = finding_for(session, first, &first.faults[0].kind, effort, &mut stays)?;
        findings.push(Finding { mistake: Some(mistake), ..finding });
    }
    // One mistake may show as a wrong answer on some inputs and as a crash on others.
    let kinds = decided.iter().flat_map(|record| &record.faults).map(|fault| &fault.kind);
    let mut explained: Vec<Kind> = kinds
        .filter(|kind| !findings.is_empty() && matches!(kind, Kind::Value | Kind::Crash(_)))
        .cloned()
        .collect();
    explained.dedup();
    let groups = groups_costed(failures, &explained);
    findings.iter_mut().for_each(|finding| finding.groups.clone_from(&groups));
    seen.extend(explained);
    Ok(findings)
}

/// A second wrong answer, which goes away when its huge values are made small, as an overflow does.
fn finding_for_huge_values(
    session: &mut Session,
    showing: &[&Record],
    effort: Effort,
) -> Result<Option<Finding>> {
    let mut needs_huge = |session: &mut Session, record: &Record| {
        let problem = session.plan.problem;
        let mut tamed = record.case.clone();
        for list in &mut tamed.lists {
            let period = problem.period(list.len()) as i32;
            let huge = list.iter_mut().filter(|value| value.unsigned_abs() > HUGE.isqrt());
            huge.for_each(|value| *value = *value % period + value.signum() * period);
        }
        let is_other = tamed != record.case && session.plan.is_legal(&tamed);
        Ok(is_other && !session.attempt(record.group, tamed)?.has_failed())
    };
    let is_huge = |record: &&&Record| record.case.is_readable() && record.case.reach() > HUGE;
    for &record in showing.iter().filter(is_huge).take(40) {
        if needs_huge(session, record)? {
            let finding = finding_for(session, record, &Kind::Value, effort, &mut needs_huge)?;
            return Ok(Some(finding).filter(|finding| reach_of(finding) > Some(HUGE)));
        }
    }
    Ok(None)
}

/// Shrinks the `first` record with a fault of this `kind`, for as long as it `stays` the same.
fn finding_for(
    session: &mut Session,
    first: &Record,
    kind: &Kind,
    effort: Effort,
    stays: Stays,
) -> Result<Finding> {
    let problem = session.plan.problem;
    // An input cut to the edge of a limit would pass one day and fail the next.
    let is_at_a_limit = kind.is_limit() && (*kind != Kind::Memory || !first.is_small)
        || first.run.ending.is_costly() && !first.case.is_readable();
    let is_kept_whole =
        first.earlier.is_some() || first.group == Group::Examples && effort.keeps_examples;
    let can_run_again = !is_at_a_limit
        && first.earlier.is_none()
        && effort.attempts > 0
        && !matches!(kind, Kind::Growth(..) | Kind::Unusable);
    let mut record = first.clone();
    let mut varies = false;
    if can_run_again {
        if !is_kept_whole {
            record = shrink::simplest(session, record, kind, effort, stays)?;
        }
        varies = !record.run.ending.is_costly()
            && session.attempt(record.group, record.case.clone())?.fault_of(kind).is_none();
    }
    if matches!(kind, Kind::Growth(..)) && record.run.hot_line.is_empty() && effort.attempts > 0 {
        let options = RunOptions { limit: session.limit, is_unwanted: session.is_unwanted };
        record.run.hot_line = session.executor.hot_line(&record.case, options)?;
    }
    let fault = record.fault_of(kind).expect("shrinking keeps the kind").clone();
    // No input has anything to do with a missing method. Only on an example is its message public.
    if *kind == Kind::Unusable && first.group == Group::Examples {
        return Ok(Finding::plain(fault));
    }
    let evidence = evidence_of(problem, record)?;
    let mut finding = shown_by(problem, fault, evidence);
    finding.notes.extend(
        varies.then(|| "It varies between runs: another on this input did not fail so.".into()),
    );
    Ok(finding)
}

/// The finding of a `fault` that `evidence` shows.
pub fn shown_by(problem: &dyn Problem, fault: Fault, evidence: Evidence) -> Finding {
    let run = &evidence.run;
    let is_about_time = matches!(fault.kind, Kind::Time | Kind::Growth(..));
    let mut notes = Vec::new();
    if is_about_time && !run.hot_line.is_empty() {
        notes.push(format!("Most of the time goes at {}.", run.hot_line));
    }
    if let Some(case) =
        evidence.case.as_ref().filter(|_| !matches!(fault.kind, Kind::Broken(_) | Kind::Growth(..)))
    {
        let is_example = problem.facts().has_own_examples && problem.examples().contains(case);
        notes.extend(is_example.then(|| "It fails the assignment's own example.".into()));
        if !run.is_method && problem.examples().contains(case) && problem.openings().is_empty() {
            let format = problem.facts().format;
            notes.push(format!("The input is {format}, and the answer must be all of the output."));
        }
        notes.extend(problem.reading(case).map(String::from));
        notes.extend(problem.hints(case, run));
    }
    Finding { notes, evidence: Some(evidence), ..Finding::plain(fault) }
}

fn evidence_of(
    problem: &dyn Problem,
    Record { case, run, earlier, .. }: Record,
) -> Result<Evidence> {
    Ok(Evidence {
        number: problem.argument(&case),
        input: problem.text(&case)?,
        expected: problem.expected(&case)?,
        working: if case.integers() <= 100_000 { problem.working(&case)? } else { Vec::new() },
        case: Some(case),
        run,
        earlier,
    })
}
