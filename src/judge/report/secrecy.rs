//! What a student may be shown of tests that are hidden.
//!
//! A solution can put a hidden input in anything that it says, even an exception's name. So nothing
//! that came from a marked run is kept: only our own words for its kind. Those are also the same on
//! every run, where a measurement is not.

use crate::judge::finding::{Finding, Graded};
use crate::judge::requirement::Status;
use crate::judge::verdict::Kind;
use crate::message::joined;

/// The `marked` result without its secrets. A finding of the same kind in the `open` tests, which no
/// mark depends on, stands in for each as far as there is one.
pub fn for_student(mut marked: Graded, mut open: Vec<Finding>) -> Graded {
    // One that has no evidence comes from the code or the compiler, and not from a run.
    for finding in marked.findings.iter_mut().filter(|finding| finding.evidence.is_some()) {
        let is_same = |other: &Finding| {
            other.fault.kind == finding.fault.kind
                && other.mistake.is_none_or(|_| other.mistake == finding.mistake)
                && other
                    .evidence
                    .iter()
                    .flat_map(|evidence| &evidence.case)
                    .all(|case| case.is_readable())
        };
        let groups = joined(finding.groups.iter().map(|group| group.name()), ", ");
        let place = if groups.is_empty() {
            String::new()
        } else {
            format!(", in the hidden tests of {groups}")
        };
        let kind = finding.fault.kind.clone();
        let own_words = || Finding::plain(kind.clone().with(kind.described() + &place));
        let shown =
            open.iter().position(is_same).map_or_else(own_words, |index| open.remove(index));
        *finding = Finding { mistake: finding.mistake, groups: finding.groups.clone(), ..shown };
    }
    for checked in
        marked.marks.requirements.iter_mut().filter(|checked| checked.status == Status::Broken)
    {
        let kind = Kind::Broken(checked.requirement);
        let told = marked.findings.iter().find(|finding| finding.fault.kind == kind);
        checked.message = told.map_or(kind.described(), |finding| finding.fault.message.clone());
    }
    marked
}
