//! Names the known mistakes that a solution agrees with on every test.

use crate::judge::compare;
use crate::judge::facts::Mistake;
use crate::judge::problem::Problem;
use crate::judge::records::Record;
use crate::judge::run::Ending;

/// The most mistakes that are looked for together.
const MOST_AT_ONCE: u32 = 3;

/// Whether a solver that has `made` these mistakes would have done as the solution did.
pub fn agrees(problem: &dyn Problem, record: &Record, made: &[Mistake]) -> bool {
    match (problem.mistaken(&record.case, made), &record.run.ending) {
        (None, ending) => matches!(ending, Ending::Crashed { .. }),
        (values, Ending::Returned) => values == compare::integers(&record.run.answer),
        _ => false,
    }
}

/// The fewest mistakes that explain all answers and crashes, or none if no few do.
pub fn diagnose(problem: &dyn Problem, records: &[Record]) -> Vec<Mistake> {
    let has_outcome = |record: &&Record| {
        record.earlier.is_none()
            && !record.run.ending.is_costly()
            && problem.mistakes_decide(&record.case)
    };
    let mut records: Vec<&Record> = records.iter().filter(has_outcome).collect();
    // Most guesses fall at the first small failure.
    records.sort_by_key(|record| (!record.case.is_readable(), !record.has_failed()));
    let explains = |made: &Vec<Mistake>| records.iter().all(|record| agrees(problem, record, made));
    let failures = || records.iter().filter(|record| record.has_failed());
    if failures().all(|record| agrees(problem, record, &[])) {
        return Vec::new();
    }
    let known = problem.facts().mistakes;
    let mut choices: Vec<u32> =
        (1..1 << known.len()).filter(|choice: &u32| choice.count_ones() <= MOST_AT_ONCE).collect();
    choices.sort_by_key(|choice| choice.count_ones());
    let chosen = |choice: u32| {
        (0..known.len())
            .filter(|index| choice >> index & 1 == 1)
            .map(|index| known[index])
            .collect()
    };
    choices.into_iter().map(chosen).find(explains).unwrap_or_default()
}
