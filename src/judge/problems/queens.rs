//! `sneaky-queens`: the columns, the rows, and the board's size as the number.

use foldhash::HashSet;

use super::queen_shapes::{SHAPES, WIDEST, safe, squares};
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list, round_numbers, towards_zero};
use crate::judge::compare;
use crate::judge::entry::{Entry, JavaEntry, JavaValues};
use crate::judge::facts::{Bound, Facts, Mistake, Pace, Probe, Sizes, Structure};
use crate::judge::problem::{Problem, faults_of};
use crate::judge::requirement::*;
use crate::judge::run::Run;
use crate::judge::shape::Maker;
use crate::judge::verdict::{Fault, Kind};
use crate::message::joined;
use crate::problems::sneaky_queens::{Square, lines_of};
use crate::programs::sneaky_queens::{self, write_squares};
use crate::programs::squares::{RULES, Value};
use crate::read::rules::Lengths;
use crate::read::sink::{Flow, Halt, Sink};

const NO_COLUMNS: Mistake = Mistake("you miss attacks along a column");
const NO_ROWS: Mistake = Mistake("you miss attacks along a row");
const NO_RISING: Mistake = Mistake("you miss attacks along a rising diagonal, as from a1 to b2");
const NO_FALLING: Mistake = Mistake("you miss attacks along a falling diagonal, as from a2 to b1");
const FOLDED_DIAGONALS: Mistake =
    Mistake("you take the absolute value of row minus column, which joins two diagonals");
const LAST_ONLY: Mistake = Mistake("you check only the last queen against the others");

const MANY_QUEENS: Probe = Probe {
    noun: "queens",
    bound: Bound::Linear { nanoseconds: 1500 },
    reason: "the assignment requires linear time",
    least: 58,
    greatest: WIDEST as usize,
    make: |maker, size| safe(maker, size, 4),
    last_test: None,
};

pub struct SneakyQueens;

fn board(size: i64, queens: &[[i32; 2]]) -> Case {
    Case {
        number: size,
        lists: (0..2).map(|axis| queens.iter().map(|queen| queen[axis]).collect()).collect(),
    }
}

impl Problem for SneakyQueens {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "sneaky-queens",
            assignment: "sneaky-queens",
            marks: 100,
            entry: Entry::Java(JavaEntry {
                class: "SneakyQueens",
                method: "allTheQueensAreSafe",
                parameters: 2,
                has_main: false,
                returns: "boolean",
                package: "",
                signs: &[],
            }),
            number: None,
            format: "the board's size, and then one square a line, such as d3",
            shapes: &[SHAPES],
            largest: Sizes { promised: 30_000, beyond: 1_000_000 },
            limit: Sizes { promised: WIDEST as usize, beyond: 1_000_000_000 },
            hardest: &["safe", "column", "row", "diagonal", "anti-diagonal", "anywhere"],
            random_tests: 600,
            pace: Pace::Quick,
            has_own_examples: true,
            structure: Structure::Columns,
            may_be_counted: false,
            probes: &[
                Probe {
                    noun: "board's width, with two queens,",
                    reason: "the assignment requires time that is linear in the width",
                    make: |_, size| board(size as i64, &[[1, 2], [size as i32, size as i32]]),
                    ..MANY_QUEENS
                },
                MANY_QUEENS,
            ],
            mistakes: &[NO_COLUMNS, NO_ROWS, NO_RISING, NO_FALLING, FOLDED_DIAGONALS, LAST_ONLY],
            requirements: &[SECOND_CALL, SILENT, JAVAC_LINE, RATING, HOURS, ONE_FILE, LINEAR],
        };
        &FACTS
    }

    fn examples(&self) -> Vec<Case> {
        vec![board(4, &[[1, 3], [2, 1], [3, 4], [4, 2]]), board(8, &[[3, 6], [8, 6], [6, 4]])]
    }

    fn tiny(&self) -> Vec<Case> {
        let on_board = |size: i32, most: u32| {
            let queen = move |&place: &i32| [place % size + 1, place / size + 1];
            let lists = every_list(&(0..size * size).collect::<Vec<_>>(), 1..=most);
            lists.into_iter().map(move |places| {
                board(size.into(), &places.iter().map(queen).collect::<Vec<_>>())
            })
        };
        on_board(1, 1).chain(on_board(3, 3)).chain(on_board(4, 2)).collect()
    }

    /// Corners, the columns whose names grow a letter, and lines that are 2^16 apart.
    fn edges(&self) -> Vec<Case> {
        let last = WIDEST as i32;
        let corners = [[1, 1], [1, last], [last, 1], [last, last], [2, last - 2]];
        let mut cases: Vec<Case> = corners
            .iter()
            .flat_map(|&first| corners.map(|second| board(WIDEST, &[first, second])))
            .collect();
        for column in [26, 52, 702, 18_278] {
            cases.extend(
                [2, 3].map(|row| board(i64::from(column) + 1, &[[column, 1], [column + 1, row]])),
            );
        }
        cases.push(board(WIDEST, &[[1, 3], [32_769, 32_771 + 2], [32_772, 32_768]]));
        cases.push(board(WIDEST, &[[1, 32_769], [32_770, 2]]));
        cases.push(board(1, &[]));
        // The digits of these columns and rows run together alike.
        cases.extend([board(113, &[[1, 113], [11, 13]]), board(111, &[[1, 111], [11, 11]])]);
        // An attack along each line at each round place, and a miss by one beside it.
        for round in round_numbers(3..=last - 3) {
            let others = [
                [round, 1],
                [1, round],
                [round + 1, round + 1],
                [round + 1, round - 1],
                [round + 1, round + 2],
            ];
            cases.extend(others.map(|other| board(i64::from(round) + 3, &[[round, round], other])));
            cases.push(board(i64::from(round) + 3, &[[1, 2], [round + 1, 1]]));
            cases.push(board(i64::from(round) + 3, &[[2, 1], [1, round + 1]]));
        }
        cases
    }

    /// As many queens as there can be, of which only the last attacks.
    fn large_edges(&self) -> Vec<Case> {
        let mut full = safe(&mut Maker::new(1, false), WIDEST as usize, WIDEST);
        let last = full.lists[0].len() - 1;
        full.lists[1][last] = full.lists[1][last - 1];
        vec![full]
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        let size = case.number as u64;
        let is_promised = || {
            case.number <= WIDEST && HashSet::from_iter(squares(case)).len() == case.lists[0].len()
        };
        case.number > 0
            && squares(case).all(|square| square.is_on(size))
            && (beyond || case.integers() > 0 && is_promised())
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        output.value(case.number)?;
        write_squares(squares(case), output)
    }

    fn parse(&self, input: &mut Input, _: i64, _: Lengths) -> Result<Vec<Case>> {
        let mut gathered = Gathered(board(0, &[]));
        input.read_into(RULES, &mut gathered)?;
        let Gathered(mut case) = gathered;
        if case.number == 0 {
            case.number = WIDEST.max(case.reach().into());
        }
        match squares(&case).find(|square| !square.is_on(case.number as u64)) {
            Some(square) => Err(input.error(format_args!("{square} is off the board"))),
            None => Ok(vec![case.clone()]),
        }
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        sneaky_queens::answer(squares(case), case.number as u64, explain, output)
    }

    fn check(&self, _: &Case, expected: &[u8], run: &Run) -> Vec<Fault> {
        let mut faults = faults_of(run, || compare::values_difference(expected, &run.answer));
        if !run.printed.is_empty() || run.is_method && !run.stderr.is_empty() {
            faults
                .push(Kind::Broken(SILENT).with("the method prints, which the assignment forbids"));
        }
        faults
    }

    fn java_call(&self, target: &str, values: &JavaValues) -> Option<String> {
        let squares = values.lines(1, squares(values.case));
        let size = values.case.number;
        Some(format!(
            "System.out.println({target}.allTheQueensAreSafe(new ArrayList<>({squares}), {size}));"
        ))
    }

    fn work(&self, case: &Case) -> u64 {
        case.integers() as u64 + case.number.unsigned_abs()
    }

    fn hints(&self, case: &Case, _: &Run) -> Vec<String> {
        let told = |square: Square| {
            let name = square.to_string();
            format!(
                "{} is column {}",
                name.trim_end_matches(|last: char| last.is_ascii_digit()),
                square.column
            )
        };
        let long = squares(case).filter(|square| square.column > 26 && case.is_readable());
        let told = joined(long.take(4).map(told), ", ");
        Vec::from_iter((!told.is_empty()).then(|| {
            format!("After z, aa is column 27; here {told}.")
                .replace("; here aa is column 27.", ".")
        }))
    }

    /// Two queens on a diagonal can only move closer along it: both places of one, or one of each.
    fn simpler(&self, case: &Case) -> Vec<Case> {
        let queens = if case.lists[0].len() <= 4 { 0..case.lists[0].len() } else { 0..0 };
        let mut simpler = Vec::new();
        for (first, second) in
            queens.clone().flat_map(|first| queens.clone().map(move |second| (first, second)))
        {
            for lower in towards_zero(case.lists[0][first].into()) {
                let mut moved = case.clone();
                moved.lists[1][second] -= case.lists[0][first] - lower as i32;
                moved.lists[0][first] = lower as i32;
                simpler.push(moved);
            }
        }
        simpler
    }

    fn spelled(&self, values: &[i128]) -> String {
        (values == [1]).to_string()
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let is_checked =
            [NO_COLUMNS, NO_ROWS, NO_RISING, NO_FALLING].map(|mistake| !made.contains(&mistake));
        let is_folded = made.contains(&FOLDED_DIAGONALS);
        let mut claimed = HashSet::default();
        let mut is_safe_from_earlier = |square: Square| {
            let mut lines = lines_of(square);
            lines[2] = if is_folded { square.row.abs_diff(square.column) } else { lines[2] };
            (0..4).filter(|&kind| is_checked[kind] && !claimed.insert((kind, lines[kind]))).count()
                == 0
        };
        let safety: Vec<bool> = squares(case).map(&mut is_safe_from_earlier).collect();
        let checked = if made.contains(&LAST_ONLY) { 1 } else { safety.len() };
        Some(vec![safety.iter().rev().take(checked).all(|&is_safe| is_safe).into()])
    }
}

struct Gathered(Case);

impl Sink for Gathered {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        numbers
            .iter()
            .zip([0, 1].iter().cycle())
            .for_each(|(&number, &axis)| self.0.lists[axis].push(number));
        Ok(())
    }

    fn other_value(&mut self, text: &[u8]) -> Flow {
        match Value::of(text) {
            Some(Value::BoardSize(size @ 1..=0x7fff_ffff)) if self.0 == board(0, &[]) => {
                self.0.number = size as i64
            }
            _ => Halt::because(
                "expected a board's size and then squares, all within Java's int".into(),
            )?,
        }
        Ok(())
    }
}
