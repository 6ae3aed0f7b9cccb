//! `sneaky-queens`: the columns, the rows, and the board's size as the number.

use foldhash::HashSet;

use super::list_shapes::LIST_FACTS;
use super::queen_shapes::{SHAPES, WIDEST, safe, squares};
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list};
use crate::judge::compare;
use crate::judge::problem::{
    Bound, Entry, Facts, Mistake, Probe, Problem, Sizes, Structure, faults_of,
};
use crate::judge::run::Run;
use crate::judge::verdict::{Fault, Verdict};
use crate::message::joined;
use crate::problems::sneaky_queens::{Square, lines_of};
use crate::programs::sneaky_queens::{self, write_squares};
use crate::programs::squares::{RULES, Value};
use crate::read::rules::Lengths;
use crate::read::sink::{Flow, Halt, Sink};

const NO_COLUMNS: Mistake = Mistake("your answers miss attacks along a column");
const NO_ROWS: Mistake = Mistake("your answers miss attacks along a row");
const NO_RISING: Mistake =
    Mistake("your answers miss attacks along a rising diagonal, as from a1 to b2");
const NO_FALLING: Mistake =
    Mistake("your answers miss attacks along a falling diagonal, as from a2 to b1");
const FOLDED_DIAGONALS: Mistake =
    Mistake("your answers take the absolute value of row minus column, which joins two diagonals");
const LAST_ONLY: Mistake = Mistake("your answers check only the last queen against the others");

const LINEAR: Probe = Probe {
    noun: "queens",
    bound: Bound::Linear { nanoseconds: 1500 },
    requirement: "the assignment requires linear time",
    least: 58,
    greatest: WIDEST as usize,
    make: |maker, size| safe(maker, size, 4),
    finale: None,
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
            entry: Entry::JavaMethod("SneakyQueens"),
            format: "the board's size, and then one square a line, such as d3",
            shapes: &[SHAPES],
            largest: Sizes { promised: 30_000, beyond: 1_000_000 },
            limit: Sizes { promised: WIDEST as usize, beyond: 1_000_000_000 },
            hardest: &["safe", "column", "row", "diagonal", "anti-diagonal", "anywhere"],
            random_tests: 600,
            structure: Structure::Columns,
            probes: &[
                LINEAR,
                Probe {
                    noun: "board's width, with two queens,",
                    requirement: "the assignment requires time that is linear in the width",
                    make: |_, size| board(size as i64, &[[1, 2], [size as i32, size as i32]]),
                    ..LINEAR
                },
            ],
            mistakes: &[NO_COLUMNS, NO_ROWS, NO_RISING, NO_FALLING, FOLDED_DIAGONALS, LAST_ONLY],
            ..LIST_FACTS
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
        cases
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
            faults.push(Fault::new(
                Verdict::BrokenRule,
                "prints",
                "the method prints, which the assignment forbids",
            ));
        }
        faults
    }

    fn java_call(&self, case: &Case) -> Option<String> {
        let names = joined(squares(case).map(|square| format!("\"{square}\"")), ", ");
        Some(format!(
            "allTheQueensAreSafe(new ArrayList<>(Arrays.asList({names})), {})",
            case.number
        ))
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
