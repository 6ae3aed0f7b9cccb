//! What a student may be shown of tests that are hidden.
//!
//! A solution can put a hidden input in anything that it says, even an exception's name. So nothing
//! that came from a marked run is kept: only our own words for its kind.

use crate::judge::finding::{Finding, Graded};
use crate::judge::verdict::{Fault, Verdict};
use crate::message::joined;

/// Our own words for a fault.
pub fn described(fault: &Fault) -> &'static str {
    match (fault.verdict, &*fault.kind) {
        (Verdict::WrongAnswer, "size") => "size() is wrong afterwards",
        (Verdict::WrongAnswer, "links") => "the tree's links are unsound afterwards",
        (Verdict::WrongAnswer, "find") => "find() is wrong afterwards",
        (Verdict::WrongAnswer, "other") => "other is changed",
        (Verdict::WrongAnswer, "changed") => "the structure is changed",
        (Verdict::WrongAnswer, "flood") => "it prints without end",
        (Verdict::WrongAnswer, _) => "an answer is wrong",
        (Verdict::BrokenRule, "recursion") => "it uses recursion",
        (Verdict::BrokenRule, "again" | "statics") => "it is wrong on a second call",
        (Verdict::BrokenRule, "prints") => "it prints",
        (Verdict::BrokenRule, "rating" | "difficultyRating") => {
            "difficultyRating() is not from 1 to 5"
        }
        (Verdict::BrokenRule, "hours" | "hoursSpent") => "hoursSpent() is not above 0",
        (Verdict::BrokenRule, "size") => "it does not refuse a size outside 4 to 12",
        (Verdict::BrokenRule, "word") => "it hangs or crashes on a reply that is no number",
        (Verdict::BrokenRule, "end") => "it hangs or crashes at the end of its input",
        (Verdict::BrokenRule, _) => "it breaks a rule of the assignment",
        (Verdict::Crashed, _) => "it crashes",
        (Verdict::TimeLimit, _) => "it takes too long",
        (Verdict::MemoryLimit, _) => "it takes too much memory",
        (Verdict::Inefficient, _) => "its cost grows too fast",
        (Verdict::CompileError, _) => "it does not compile, or lacks what the tests call",
        (Verdict::Missing, _) => "it is missing",
        (Verdict::Passed, _) => "it passes",
    }
}

/// The `marked` result without its secrets. A finding of the same kind in the `open` tests, which no
/// mark depends on, stands in for each as far as there is one.
pub fn for_student(mut marked: Graded, mut open: Vec<Finding>) -> Graded {
    for finding in &mut marked.findings {
        let is_same = |other: &Finding| {
            other.fault.is_like(&finding.fault)
                && other.mistake.is_none_or(|_| other.mistake == finding.mistake)
        };
        let groups = joined(finding.groups.iter().map(|group| group.name()), ", ");
        match open.iter().position(is_same).map(|index| open.remove(index)) {
            Some(other) => {
                let is_small =
                    |evidence: &crate::judge::finding::Evidence| evidence.case.is_readable();
                finding.fault = other.fault;
                finding.evidence = other.evidence.filter(is_small);
            }
            None if finding.fault.verdict == Verdict::Inefficient => {}
            None => {
                finding.fault.message =
                    format!("{}, in the hidden tests of {groups}", described(&finding.fault));
                finding.evidence = None;
            }
        }
    }
    marked
}
