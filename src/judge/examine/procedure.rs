//! The order in which a solution is tested, and the groups that it then has passed.

use std::time::{Duration, Instant};

use super::conclusion::{Detail, conclude, evidence_of};
use super::plan::{Class, Plan};
use super::session::{Record, Session};
use super::{growth, rules};
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::executor::Executor;
use crate::judge::finding::{Finding, Graded, Group};
use crate::judge::problem::Bound;
use crate::judge::verdict::Verdict;
use crate::kernels::progress;

/// Once a solution is known to be slow, large tests end at the first that takes this long.
const SLOW: Duration = Duration::from_millis(400);
/// A process for each test is slow, so a command gets only so many of the tiny and the edge cases.
const FEW: usize = 25;

/// Grades a solution.
pub fn examine(plan: Plan, executor: &mut dyn Executor, detail: Detail) -> Result<Graded> {
    let mut session = Session::new(plan, executor);
    let progress = run_grade(&mut session, detail)?;
    finish(&mut session, progress, detail)
}

/// Looks for small counterexamples in the examples and in random tests, which no mark depends on.
pub fn examine_openly(
    plan: Plan,
    executor: &mut dyn Executor,
    patience: Duration,
) -> Result<Vec<Finding>> {
    let mut session = Session::new(plan, executor);
    if session.run_all(Group::Examples, &plan.examples(), |_| false)? {
        session.run_all(Group::Small, &plan.small(), |_| false)?;
    }
    let mut findings = conclude(&mut session, Detail::Shrunk(patience))?;
    findings.extend(second_call(&mut session, Detail::Shrunk(patience))?);
    Ok(findings)
}

/// What is searched for a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Searched {
    /// A command, which is asked for nothing but answers.
    Command,
    /// A submission, which is graded first.
    Submission,
}

/// Tests until something fails or the `time` is up. The clock decides only how far that gets.
pub fn search(
    plan: Plan,
    executor: &mut dyn Executor,
    searched: Searched,
    time: Duration,
) -> Result<Graded> {
    const PATIENCE: Duration = Duration::from_secs(15);
    let start = Instant::now();
    let mut session = Session::new(plan, executor);
    let mut progress = Progress::default();
    let mut first_tests = Vec::new();
    let detail = if searched == Searched::Command {
        Detail::FirstFailure(PATIENCE)
    } else {
        Detail::Shrunk(PATIENCE)
    };
    match searched {
        Searched::Submission => progress = run_grade(&mut session, detail)?,
        Searched::Command => {
            let spread = |group: Group, cases: Vec<Case>| {
                let step = cases.len().div_ceil(FEW).max(1) | 1;
                cases.into_iter().step_by(step).map(move |case| (group, vec![case]))
            };
            first_tests.extend(spread(Group::Examples, plan.examples()));
            first_tests.extend(
                spread(Group::Small, plan.tiny()).chain(spread(Group::Edges, plan.edges())),
            );
        }
    }

    // Each round has small tests, a few middling ones, and one of the largest. A warm JVM does
    // thousands of small ones in the time that a process takes for one.
    let is_warm = searched == Searched::Submission && plan.problem.facts().random_tests >= 100;
    let [batches, batch, middling] =
        if is_warm { [100, plan.problem.facts().random_tests / 4, 12] } else { [16, 1, 4] };
    let skipped = plan.problem.facts().random_tests;
    let rounds = (0..).flat_map(|round: usize| {
        let small = (round * batches..(round + 1) * batches).map(move |count| {
            (
                Group::Small,
                (0..batch)
                    .map(|index| plan.random(Class::Small, skipped + count * batch + index))
                    .collect(),
            )
        });
        let classes = (0..middling)
            .map(move |count| (Class::Middling, round * middling + count))
            .chain([(Class::Largest, round)]);
        small.chain(
            classes.map(move |(class, index)| (Group::Large, vec![plan.random(class, index)])),
        )
    });
    let has_fault = |record: &Record| !record.faults.is_empty();
    if progress.findings.is_empty() && !session.records.iter().any(has_fault) {
        session.keeps_passes = false;
        for (group, cases) in first_tests.into_iter().chain(rounds) {
            progress::report(
                "testing",
                start.elapsed().as_millis() as u64,
                time.as_millis() as u64,
            );
            if !session.run_all(group, &cases, has_fault)? || start.elapsed() > time {
                break;
            }
        }
    }
    progress::report("shrinking", 0, 0);
    finish(&mut session, progress, detail)
}

/// What a grade has shown apart from its records.
#[derive(Default)]
struct Progress {
    findings: Vec<Finding>,
    /// The groups that were run.
    reached: Vec<Group>,
}

fn run_grade(session: &mut Session, detail: Detail) -> Result<Progress> {
    let plan = session.plan;
    let mut progress = Progress { reached: vec![Group::Examples], ..Progress::default() };
    // A solution that hangs on an example would only hang on more.
    if !session.run_all(Group::Examples, &plan.examples(), |_| false)? {
        return Ok(progress);
    }
    progress.reached.extend([Group::Small, Group::Edges]);
    let mut is_going = session.run_all(Group::Small, &plan.tiny(), |_| false)?;
    session.run_all(Group::Edges, &plan.edges(), |_| false)?;
    is_going = is_going && session.run_all(Group::Small, &plan.small(), |_| false)?;

    progress
        .findings
        .extend(rules::recursion(session).map(|fault| Finding::plain(fault, vec![Group::Edges])));
    progress.findings.extend(second_call(session, detail)?);
    let mut is_slow = false;
    for (index, probe) in plan.problem.facts().probes.iter().enumerate() {
        let is_known =
            progress.findings.iter().any(|finding| finding.fault.kind == probe.requirement);
        let has_hung = session
            .records
            .iter()
            .any(|record| record.group == Group::Efficiency && record.run.ending.is_costly());
        if !is_known
            && !has_hung
            && let Some(fault) = growth::probe(session, probe, index)?
        {
            is_slow |= probe.bound != Bound::Constant;
            progress.findings.push(Finding::plain(fault, vec![Group::Efficiency]));
        }
    }
    progress.reached.extend(is_going.then_some(Group::Efficiency));

    // One that grows too fast has lost the large tests, which then only look for other faults.
    let is_inefficient =
        progress.findings.iter().any(|finding| finding.fault.verdict == Verdict::Inefficient);
    let mut has_run_all = true;
    for case in plan.large() {
        let record = session.attempt(Group::Large, case)?;
        if is_inefficient && record.faults.iter().any(|fault| fault.verdict.is_limit()) {
            session.count(&record);
            has_run_all = false;
            break;
        }
        let record = session.record(record)?;
        if record.run.ending.is_costly() && record.has_failed()
            || is_slow && record.run.cost.time > SLOW
        {
            break;
        }
    }
    progress.reached.extend((has_run_all && !is_slow).then_some(Group::Large));
    // The inputs that only a slow solution fails on are told of by its growth.
    if is_slow {
        let is_explained = |record: &Record| {
            record.faults.iter().any(|fault| fault.verdict.is_limit())
                && (record.case.number > 1000 || !record.case.is_readable())
        };
        session.records.retain(|record| !is_explained(record));
        progress.reached.retain(|&group| group != Group::Efficiency);
    }
    Ok(progress)
}

fn second_call(session: &mut Session, detail: Detail) -> Result<Option<Finding>> {
    let Some(rules::SecondCall { earlier, record }) = rules::second_call(session)? else {
        return Ok(None);
    };
    let finding = Finding::plain(record.faults[0].clone(), vec![Group::Edges]);
    let has_evidence = !matches!(detail, Detail::Verdict);
    let evidence = has_evidence.then(|| evidence_of(session, record, Some(earlier))).transpose()?;
    Ok(Some(Finding { evidence, ..finding }))
}

fn finish(
    session: &mut Session,
    Progress { mut findings, reached }: Progress,
    detail: Detail,
) -> Result<Graded> {
    // What the code shows says more than a stack that overflowed.
    for record in &mut session.records {
        record.faults.retain(|fault| !findings.iter().any(|finding| finding.fault.is_like(fault)));
    }
    findings.extend(conclude(session, detail)?);
    findings.sort_by_key(|finding| finding.fault.verdict);

    let mut passed_groups = reached;
    for finding in &findings {
        let lost = match finding.fault.verdict {
            Verdict::BrokenRule => &[Group::Edges, Group::Efficiency],
            _ => &finding.groups[..],
        };
        passed_groups.retain(|group| !lost.contains(group));
    }
    // Speed counts only for a solution that is right.
    if !passed_groups.contains(&Group::Small) || !passed_groups.contains(&Group::Large) {
        passed_groups.retain(|&group| group != Group::Efficiency);
    }
    passed_groups.sort_unstable();
    Ok(Graded {
        problem: session.plan.problem,
        origin: None,
        tests: session.tests,
        largest: session.largest,
        passed_groups,
        findings,
    })
}
