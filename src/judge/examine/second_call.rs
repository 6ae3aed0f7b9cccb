//! Whether a method is still right when an earlier call has left its statics.

use super::session::Session;
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::records::{Group, Record};
use crate::judge::requirement::SECOND_CALL;
use crate::judge::verdict::Kind;

/// Runs some cases that have passed again, each twice, with the statics that each leaves to the next.
pub fn test(session: &mut Session) -> Result {
    let facts = session.plan.problem.facts();
    if !facts.requirements.contains(&SECOND_CALL) || session.is_over() {
        return Ok(());
    }
    let is_usable =
        |record: &&Record| !record.has_failed() && record.is_small && record.case.is_readable();
    let passed: Vec<&Record> = session.records.tests.iter().filter(is_usable).collect();
    let step = passed.len() / (facts.random_tests / 5).max(3) + 1;
    let twice = |record: &&Record| [record.case.clone(), record.case.clone()];
    let mut cases: Vec<Case> = passed.iter().step_by(step).flat_map(twice).collect();
    cases.sort_by_key(Case::weight);
    if cases.is_empty() {
        session.records.inspections.push(SECOND_CALL.unchecked("no first call was right"));
        return Ok(());
    }
    // The smallest first leave too little behind, and the largest first too much.
    let both_ways: Vec<Case> = cases.iter().chain(cases.iter().rev().step_by(2)).cloned().collect();
    let Some((index, failure)) = first_failure(session, &both_ways)? else { return Ok(()) };
    let record = with_its_cause(session, &both_ways[..=index], failure)?;
    session.keep(record);
    Ok(())
}

/// The `failure` of the last of `calls`, as a broken requirement if the earlier ones are its cause.
/// Otherwise it is a wrong answer that comes only now and then.
fn with_its_cause(session: &mut Session, calls: &[Case], failure: Record) -> Result<Record> {
    const TRIES: usize = 3;
    let last = &calls[calls.len() - 1];
    let twice = [last.clone(), last.clone()];
    // Two calls are mostly enough.
    for calls in [&twice, &calls[calls.len().saturating_sub(2)..], calls] {
        let Some((at @ 1.., record)) = first_failure(session, calls)? else { continue };
        let mut is_certain = true;
        for _ in 0..if record.run.ending.is_costly() { 1 } else { TRIES } {
            is_certain &= !session.attempt(Group::Edges, record.case.clone())?.has_failed()
                && (record.run.ending.is_costly()
                    || first_failure(session, calls)?.is_some_and(|(again, _)| again == at));
        }
        if is_certain {
            let wrong = &record.faults[0].message;
            let message = format!(
                "a call that is right by itself is wrong after an earlier one, as when a static field is never reset: {wrong}"
            );
            let faults = vec![Kind::Broken(SECOND_CALL).with(message)];
            return Ok(Record { faults, earlier: Some(calls[at - 1].clone()), ..record });
        }
    }
    Ok(failure)
}

fn first_failure(session: &mut Session, cases: &[Case]) -> Result<Option<(usize, Record)>> {
    // A loop that only a second call enters would otherwise cost a limit for each try.
    let limit = session.plan.problem.ample_time(&cases[0]).saturating_mul(3).min(session.limit);
    let options = crate::judge::executor::RunOptions { limit, is_unwanted: session.is_unwanted };
    let runs = session.executor.run_sharing_statics(cases, options)?;
    for (index, (case, run)) in cases.iter().zip(runs.into_iter().flatten()).enumerate() {
        let record = session.judge(Group::Edges, case.clone(), run)?;
        if record.has_failed() {
            return Ok(Some((index, record)));
        }
    }
    Ok(None)
}
