//! A question's marks and verdict, as a pure function of its records and the table of requirements.

use super::facts::{Bound, Facts};
use super::records::{Group, Record, Records};
use super::requirement::{Checked, Requirement, Status};
use super::verdict::{Fault, Kind, Verdict};

/// What a solution has earned.
#[derive(Clone, Debug)]
pub struct Marks {
    pub verdict: Verdict,
    /// In hundredths, which add up exactly.
    pub hundredths: u32,
    pub passed_groups: Vec<Group>,
    /// Each of the question's requirements, but for those that are waived.
    pub requirements: Vec<Checked>,
}

impl Marks {
    /// The marks of a question that could not be tested.
    pub fn none(verdict: Verdict) -> Self {
        Self { verdict, hundredths: 0, passed_groups: Vec::new(), requirements: Vec::new() }
    }
}

pub fn marks(facts: &Facts, records: &Records, waived: &[Requirement]) -> Marks {
    let lost: Vec<Group> =
        records.faults().flat_map(|(record, fault)| groups_lost(record, fault)).collect();
    let is_passed = |group: &Group| records.finished.contains(group) && !lost.contains(group);
    // Speed counts only for a solution that is right.
    let is_right = is_passed(&Group::Small) && is_passed(&Group::Large);
    let earns = |group: &Group| is_passed(group) && (is_right || *group != Group::Efficiency);
    let passed_groups: Vec<Group> = Group::ALL.into_iter().filter(earns).collect();

    let wanted = facts.requirements.iter().filter(|requirement| !waived.contains(requirement));
    let requirements: Vec<Checked> =
        wanted.map(|&requirement| checked(requirement, records)).collect();
    let broken = || requirements.iter().filter(|checked| checked.status == Status::Broken);
    let earned: u32 = passed_groups.iter().map(|group| group.share()).sum();
    let penalty: u32 = broken().map(|checked| checked.requirement.penalty.percent()).sum();

    let verdicts = faults_that_count(records, waived).map(|(_, fault)| fault.verdict());
    let verdict =
        verdicts.chain(broken().map(|_| Verdict::BrokenRule)).min().unwrap_or(Verdict::Passed);
    Marks {
        verdict,
        hundredths: earned.saturating_sub(penalty) * facts.marks,
        passed_groups,
        requirements,
    }
}

/// The groups that earn nothing because of a `fault`.
pub fn groups_lost(record: &Record, fault: &Fault) -> Vec<Group> {
    match &fault.kind {
        Kind::Broken(_) => Vec::new(),
        Kind::Growth(Bound::Constant, _) => vec![Group::Efficiency],
        Kind::Growth(Bound::Linear { .. }, _) => vec![Group::Large, Group::Efficiency],
        // An edge with huge values is a large input to a solution that is only slow.
        kind if kind.is_limit() && !record.is_small && record.group == Group::Edges => {
            vec![Group::Large]
        }
        _ => vec![record.group],
    }
}

/// The faults that a report tells of. A cost that grows too fast explains a limit on a large input.
pub fn faults_that_count<'a>(
    records: &'a Records,
    waived: &'a [Requirement],
) -> impl Iterator<Item = (&'a Record, &'a Fault)> {
    let has_growth = records.has_growth();
    records.faults().filter(move |(record, fault)| match &fault.kind {
        Kind::Broken(requirement) => !waived.contains(requirement),
        kind => !(kind.is_limit() && has_growth && !record.is_small),
    })
}

fn checked(requirement: Requirement, records: &Records) -> Checked {
    let inspected = records.inspections.iter().filter(|checked| checked.requirement == requirement);
    let in_runs =
        records.tests.iter().find_map(|record| record.fault_of(&Kind::Broken(requirement)));
    let known = inspected.cloned().chain(in_runs.map(|fault| requirement.broken(&fault.message)));
    let met = || Checked { requirement, status: Status::Met, message: requirement.asks.into() };
    known.min_by_key(|checked| checked.status).unwrap_or_else(met)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::problems::named;
    use crate::judge::requirement::{HOURS, JAVAC_LINE, LINEAR, SILENT};

    /// The verdict and the marks of a SneakyQueens whose only faults are these.
    fn outcome(
        faults: &[(Group, bool, Kind)],
        inspections: &[Checked],
        waived: &[Requirement],
    ) -> (Verdict, u32) {
        let record = |(group, is_small, kind): &(Group, bool, Kind)| Record {
            group: *group,
            case: Default::default(),
            is_small: *is_small,
            earlier: None,
            run: Default::default(),
            faults: vec![kind.clone().with("")],
        };
        let records = Records {
            tests: faults.iter().map(record).collect(),
            finished: Group::ALL.into(),
            inspections: inspections.into(),
            ..Records::default()
        };
        let marks = marks(named("sneaky-queens").unwrap().facts(), &records, waived);
        (marks.verdict, marks.hundredths / 100)
    }

    #[test]
    fn a_fault_costs_its_group_and_speed_counts_only_when_right() {
        let of = |group, is_small, kind| outcome(&[(group, is_small, kind)], &[], &[]);
        assert_eq!(outcome(&[], &[], &[]), (Verdict::Passed, 100));
        assert_eq!(of(Group::Edges, true, Kind::Value), (Verdict::WrongAnswer, 80));
        assert_eq!(of(Group::Small, true, Kind::Flood), (Verdict::WrongAnswer, 50));
        assert_eq!(of(Group::Edges, true, Kind::Time), (Verdict::TimeLimit, 80));
        assert_eq!(of(Group::Edges, false, Kind::Time), (Verdict::TimeLimit, 55));
        assert_eq!(
            of(Group::Efficiency, false, Kind::Growth(Bound::Constant, "")),
            (Verdict::Inefficient, 75)
        );
    }

    #[test]
    fn growth_explains_a_limit_only_on_a_large_input() {
        let growth = (Group::Efficiency, false, Kind::Growth(Bound::Linear { nanoseconds: 1 }, ""));
        let with =
            |group, is_small| outcome(&[growth.clone(), (group, is_small, Kind::Time)], &[], &[]);
        assert_eq!(with(Group::Large, false), (Verdict::Inefficient, 55));
        assert_eq!(with(Group::Small, true), (Verdict::TimeLimit, 30));
    }

    #[test]
    fn each_broken_requirement_costs_its_share_once_unless_it_is_waived() {
        let hours = (Group::Small, true, Kind::Broken(HOURS));
        let prints = (Group::Edges, true, Kind::Broken(SILENT));
        assert_eq!(outcome(&[hours.clone(), hours.clone()], &[], &[]), (Verdict::BrokenRule, 95));
        assert_eq!(
            outcome(&[hours.clone(), prints], &[JAVAC_LINE.broken("")], &[]),
            (Verdict::BrokenRule, 0)
        );
        assert_eq!(outcome(&[hours], &[LINEAR.for_review("")], &[HOURS]), (Verdict::Passed, 100));
    }

    #[test]
    fn a_group_that_was_not_finished_earns_nothing() {
        let records =
            Records { finished: vec![Group::Examples, Group::Efficiency], ..Records::default() };
        assert_eq!(marks(named("bus-swaps").unwrap().facts(), &records, &[]).hundredths, 300);
    }
}
