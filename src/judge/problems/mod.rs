//! One module a problem, each behind the trait [`Problem`].

mod bus;
mod chains;
mod coins;
mod eight_queens;
mod heap;
mod homework;
mod list_shapes;
mod pegs;
mod queen_shapes;
mod queens;
mod sets;
#[cfg(test)]
mod tests;

use super::problem::Problem;

/// Every problem.
pub static ALL: [&dyn Problem; 15] = [
    &chains::PART0,
    &chains::PART1,
    &chains::PART2,
    &chains::PART3,
    &chains::PART4,
    &sets::Sum,
    &sets::InsertBlock,
    &sets::CountMultiples,
    &heap::Smallest,
    &queens::SneakyQueens,
    &eight_queens::EightQueens,
    &pegs::PegGame,
    &coins::CoinChange,
    &homework::HomeworkPlan,
    &bus::BusSwaps,
];

/// The problem of the program called `name`.
pub fn named(name: &str) -> Option<&'static dyn Problem> {
    ALL.iter().copied().find(|problem| problem.name() == name)
}

/// The problems that carry marks.
pub fn questions() -> Vec<&'static dyn Problem> {
    ALL.into_iter().filter(|problem| problem.facts().marks > 0).collect()
}

/// The assignments' names.
pub fn assignments() -> Vec<&'static str> {
    let mut names = ALL.map(|problem| problem.facts().assignment).to_vec();
    names.dedup();
    names
}
