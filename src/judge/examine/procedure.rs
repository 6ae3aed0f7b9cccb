//! The orders in which a solution is tested.

use std::time::{Duration, Instant};

use super::plan::{Series, TestPlan};
use super::session::Session;
use super::{growth, second_call};
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::facts::Pace;
use crate::judge::marks::groups_lost;
use crate::judge::records::{Group, Record};
use crate::judge::verdict::Kind;
use crate::kernels::progress;

/// Once a solution is known to be slow, large tests end at the first that takes this long.
const SLOW: Duration = Duration::from_millis(400);

/// Runs the tests that marks depend on.
pub fn run_grade(session: &mut Session) -> Result {
    if session.is_over() {
        return Ok(());
    }
    find_opening(session)?;
    let plan = session.plan;
    // A solution that hangs on an example would only hang on more.
    if run_group(session, Group::Examples, &plan.examples())? {
        run_group(session, Group::Small, &[plan.tiny(), plan.small()].concat())?;
        run_edges(session)?;
        second_call::test(session)?;
        run_probes(session)?;
        run_large(session)?;
    }
    let inspections = plan.problem.inspect(&session.records);
    session.records.inspections.extend(inspections);
    Ok(())
}

/// Runs small tests that no mark depends on, to find counterexamples that may be shown.
pub fn run_open_tests(session: &mut Session) -> Result {
    find_opening(session)?;
    let plan = session.plan;
    let random =
        |series| (0..plan.problem.facts().random_tests / 2).map(move |at| plan.random(series, at));
    if session.run_all(Group::Examples, &plan.examples())? {
        session.run_all(
            Group::Small,
            &Vec::from_iter(random(Series::Small).chain(random(Series::Wide))),
        )?;
        second_call::test(session)?;
    }
    Ok(())
}

/// Runs the examples and a spread of the tiny and the edge cases, for a command that starts slowly.
pub fn run_first_tests(session: &mut Session, end: Instant) -> Result {
    const FEW: usize = 25;
    let plan = session.plan;
    let groups = [
        (Group::Examples, plan.examples()),
        (Group::Small, plan.tiny()),
        (Group::Edges, plan.edges()),
    ];
    for (group, cases) in groups {
        let step = cases.len().div_ceil(FEW).max(1) | 1;
        for case in cases.into_iter().step_by(step) {
            if !session.run_all(group, &[case])? || Instant::now() > end {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Runs random tests of all sizes until the session is over or the `end` has come. The clock decides only
/// how far that gets. A solution that `is_warm` does thousands in the time that a process takes for one.
pub fn run_at_random(session: &mut Session, is_warm: bool, end: Instant) -> Result {
    let plan = session.plan;
    let is_quick = is_warm && plan.problem.facts().pace == Pace::Quick;
    let [batches, batch, middling] = if is_quick { [50, 200, 12] } else { [8, 1, 4] };
    let start = Instant::now();
    session.keeps_passes = false;
    for round in (0..).take_while(|_| Instant::now() < end) {
        let small = (round * batches..(round + 1) * batches).flat_map(|count| {
            [Series::Small, Series::Wide].map(|series| (series, count * batch, batch))
        });
        let middling =
            (round * middling..(round + 1) * middling).map(|at| (Series::Middling, at, 1));
        for (series, first, count) in small.chain(middling).chain([(Series::Largest, round, 1)]) {
            let millis = |time: Duration| time.as_millis() as u64;
            progress::report(
                "testing",
                millis(start.elapsed()),
                millis(end.saturating_duration_since(start)),
            );
            let cases: Vec<Case> =
                (first..first + count).map(|at| plan.random(series, at)).collect();
            if !session.run_all(series.group(), &cases)? || Instant::now() > end {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn run_group(session: &mut Session, group: Group, cases: &[Case]) -> Result<bool> {
    let is_finished = session.run_all(group, cases)?;
    session.records.finished.extend(is_finished.then_some(group));
    Ok(is_finished)
}

/// A program may ask for something else before its input. All tests get the first opening that works.
fn find_opening(session: &mut Session) -> Result {
    let plan = session.plan;
    let mut tried: Vec<Record> = Vec::new();
    for number in plan.problem.openings() {
        let opened = TestPlan { fixed_number: Some(number), ..plan };
        let record = session.attempt(Group::Examples, opened.examples().remove(0))?;
        let is_followed = plan.problem.has_answered(&record.run);
        // What it waits for would not come on another try either.
        let has_hung = matches!(record.run.ending, crate::judge::run::Ending::TimeLimit(_));
        if has_hung {
            session.keep(record.clone());
        }
        tried.push(record);
        if is_followed {
            session.plan = opened;
        }
        if is_followed || has_hung {
            break;
        }
    }
    session.records.inspections.extend(plan.problem.inspect_openings(&tried));
    Ok(())
}

/// Those with huge values come last, as a limit that is passed there costs only the large inputs.
fn run_edges(session: &mut Session) -> Result {
    let problem = session.plan.problem;
    let mut edges = session.plan.edges();
    let all = edges.len();
    let has_failed = |first: Case| {
        session.records.tests.iter().any(|record| record.case == first && record.has_failed())
    };
    edges.retain(|case| !problem.prerequisite(case).is_some_and(has_failed));
    let has_all = edges.len() == all;
    let (small, huge): (Vec<Case>, Vec<Case>) =
        edges.into_iter().partition(|case| problem.is_small(case));
    if session.run_all(Group::Edges, &small)? {
        session.records.finished.extend(has_all.then_some(Group::Edges));
        session.run_all(Group::Edges, &huge)?;
    }
    Ok(())
}

fn run_probes(session: &mut Session) -> Result {
    for (index, probe) in session.plan.problem.facts().probes.iter().enumerate() {
        let records = &session.records;
        let is_known = records
            .faults()
            .any(|(_, fault)| fault.kind == Kind::Growth(probe.bound, probe.reason));
        let has_hung =
            |record: &Record| record.group == Group::Efficiency && record.run.ending.is_costly();
        if session.is_over() || records.tests.iter().any(has_hung) {
            return Ok(());
        }
        if !is_known {
            growth::probe(session, probe, index)?;
        }
    }
    session.records.finished.push(Group::Efficiency);
    Ok(())
}

/// Once the group is lost, larger tests are run only while they are cheap, to look for other faults.
fn run_large(session: &mut Session) -> Result {
    for case in session.plan.large() {
        let records = &session.records;
        let costing: Vec<_> = records
            .faults()
            .filter(|(record, fault)| groups_lost(record, fault).contains(&Group::Large))
            .collect();
        let is_lost = !costing.is_empty();
        let is_settled = costing
            .iter()
            .any(|(record, fault)| !matches!(fault.kind, Kind::Growth(..)) && !record.is_small);
        let is_costly =
            session.has_failed_in(Group::Large) && !session.plan.problem.is_small(&case);
        if is_settled || is_costly {
            return Ok(());
        }
        let start = Instant::now();
        if !session.run_all(Group::Large, &[case])? || is_lost && start.elapsed() > SLOW {
            return Ok(());
        }
    }
    session.records.finished.push(Group::Large);
    Ok(())
}
