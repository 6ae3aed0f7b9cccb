//! The rules that no one run can show to be broken.

use super::session::{RECURSION, Record, Session};
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::finding::Group;
use crate::judge::verdict::{Fault, Verdict};

/// The kind of the fault of a method that is wrong on a second call.
const STATICS: &str = "statics";

/// Recursion in the code of a method that may not have any.
pub fn recursion(session: &Session) -> Option<Fault> {
    let method = session.plan.problem.facts().iterative_method?;
    let chain = session.executor.recursion_from(method)?.join(" calls ");
    Some(Fault::new(
        Verdict::BrokenRule,
        RECURSION,
        format!("{method} must not use recursion, but {chain}"),
    ))
}

/// A case that is right by itself and wrong after another.
pub struct SecondCall {
    pub earlier: Case,
    pub record: Record,
}

/// Runs some cases that have passed again, with the statics that each leaves to the next.
pub fn second_call(session: &mut Session) -> Result<Option<SecondCall>> {
    let wanted = (session.plan.problem.facts().random_tests / 5).max(3);
    let passed = session
        .records
        .iter()
        .filter(|record| record.faults.is_empty() && record.case.is_readable());
    let mut cases: Vec<Case> = passed.map(|record| record.case.clone()).collect();
    cases = cases
        .iter()
        .step_by(cases.len() / wanted + 1)
        .flat_map(|case| [case.clone(), case.clone()])
        .collect();
    cases.sort_by_key(Case::weight);
    let Some((index, record)) = first_failure(session, &cases)?.filter(|&(index, _)| index > 0)
    else {
        return Ok(None);
    };

    // Two calls are mostly enough, and each try is in a new process.
    let mut found = None;
    for calls in
        [&[cases[index].clone(), cases[index].clone()], &cases[index - 1..=index], &cases[..=index]]
    {
        if let Some((at @ 1.., record)) = first_failure(session, calls)? {
            found = Some(SecondCall { earlier: calls[at - 1].clone(), record });
            break;
        }
    }
    let is_right_alone =
        found.is_some() && !session.attempt_afresh(Group::Edges, record.case)?.has_failed();
    Ok(found.filter(|_| is_right_alone).map(|mut found| {
        let wrong = &found.record.faults[0].message;
        let message = format!("a call that is right by itself is wrong after an earlier one, as when a static field is never reset: {wrong}");
        found.record.faults = vec![Fault::new(Verdict::BrokenRule, STATICS, message)];
        found
    }))
}

fn first_failure(session: &mut Session, cases: &[Case]) -> Result<Option<(usize, Record)>> {
    let runs = if cases.is_empty() {
        None
    } else {
        session
            .executor
            .run_sharing_statics(cases, crate::judge::executor::RunOptions::within(session.limit))?
    };
    for (index, (case, run)) in cases.iter().zip(runs.into_iter().flatten()).enumerate() {
        let record = session.judge(Group::Edges, case.clone(), run)?;
        if record.has_failed() {
            return Ok(Some((index, record)));
        }
    }
    Ok(None)
}
