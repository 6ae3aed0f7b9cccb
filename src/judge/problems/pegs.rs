//! `peg-game`: a list of 15 for each board.

use crate::filter::{Error, Input, Output, Result};
use crate::judge::case::{Case, write_row};
use crate::judge::entry::{Entry, JavaEntry, JavaValues};
use crate::judge::facts::{Facts, Mistake, Pace, Sizes, Structure};
use crate::judge::problem::Problem;
use crate::judge::requirement::*;
use crate::judge::shape::{Maker, Shape};
use crate::message::joined;
use crate::problems::pegs::{Board, GREATEST_PEG, ROWS};
use crate::programs::peg_game;
use crate::read::rules::Lengths;

const HOLES: usize = 15;
const EXAMPLE: [i32; HOLES] = [3, 1, 6, 1, 7, 8, 5, 0, 3, 4, 9, 3, 2, 1, 9];

/// The least and the greatest answers of all boards of 1s and 100s, -29,600 and 29,898. A sentinel or a
/// cap between them changes one of these.
const EXTREMES: [[i32; HOLES]; 2] = [
    [100, 100, 100, 1, 0, 1, 100, 1, 1, 100, 100, 100, 1, 100, 100],
    [100, 0, 100, 1, 100, 1, 1, 1, 100, 100, 100, 1, 1, 100, 100],
];

/// Boards on which a memo changes the answer, in several orders of moves, if its key is: the pegs'
/// digits run together, a row at a time or all at once; `Arrays.deepHashCode`; `Arrays.hashCode`; or the
/// pegs as digits of a decimal number.
const COLLIDING: [[i32; HOLES]; 6] = [
    [10, 1, 10, 0, 10, 10, 1, 1, 1, 1, 10, 1, 1, 10, 1],
    [11, 1, 1, 11, 1, 11, 11, 1, 11, 11, 11, 11, 1, 1, 0],
    [11, 11, 1, 11, 1, 1, 0, 11, 1, 1, 11, 1, 11, 11, 1],
    [1, 2, 2, 2, 63, 1, 1, 1, 63, 0, 1, 63, 1, 1, 2],
    [31, 1, 31, 31, 1, 31, 1, 1, 31, 31, 31, 1, 31, 31, 0],
    [100, 2, 2, 10, 100, 0, 100, 2, 2, 10, 10, 10, 100, 10, 10],
];

const BEST_FROM_ZERO: Mistake =
    Mistake("your maximum starts at 0, as if a player could refuse to jump");
const MISSED_DIAGONAL: Mistake =
    Mistake("you leave out the jumps along the diagonal, where row and column change together");

const SHAPES: &[Shape] = &[
    Shape::new("uniform", "pegs from 1 to 100", |maker, size| boards(maker, size, [1, 100], 1)),
    Shape::new("ties", "pegs from 1 to 3", |maker, size| boards(maker, size, [1, 3], 1)),
    Shape::new("extremes", "pegs from 98 to 100", |maker, size| boards(maker, size, [98, 100], 1)),
    Shape::new("huge", "pegs up to 10^6", |maker, size| {
        boards(maker, size, [1, GREATEST_PEG.into()], 1)
    })
    .beyond(),
    Shape::new("in-progress", "up to 10 holes", |maker, size| boards(maker, size, [1, 100], 10))
        .beyond(),
    Shape::new(
        "every-hole",
        "pegs from 1 to 100, with the hole in each of the 15 places in turn",
        |maker, size| {
            let first = maker.random.index(HOLES);
            let board = |count: usize| {
                let peg = |place| {
                    if place == (first + count) % HOLES {
                        0
                    } else {
                        maker.random.between(1, 100) as i32
                    }
                };
                (0..HOLES).map(peg).collect()
            };
            Case { number: 0, lists: (0..size).map(board).collect() }
        },
    ),
];

pub struct PegGame;

fn rows_of(board: &[i32]) -> impl Iterator<Item = &[i32]> {
    (1..=ROWS).map(|row| &board[row * (row - 1) / 2..][..row])
}

fn board_of(pegs: &[i32]) -> Result<Board> {
    Board::new(&rows_of(pegs).collect::<Vec<_>>()).map_err(|error| Error::Failed(error.to_string()))
}

impl Problem for PegGame {
    // The size is the number of boards. A complete search takes long on each, so tests are few.
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "peg-game",
            assignment: "comp251-a2",
            marks: 30,
            entry: Entry::Java(JavaEntry {
                class: "A2_Q1",
                method: "game_recursion",
                parameters: 1,
                has_main: false,
                returns: "int",
                package: "",
                signs: &[],
            }),
            number: None,
            format: "five lines of one to five integers, with 0 for the hole",
            shapes: &[SHAPES],
            largest: Sizes::both(1),
            limit: Sizes::both(100_000_000),
            hardest: &["uniform", "extremes"],
            random_tests: 2,
            pace: Pace::Slow,
            has_own_examples: true,
            structure: Structure::Fixed,
            may_be_counted: false,
            probes: &[],
            mistakes: &[BEST_FROM_ZERO, MISSED_DIAGONAL],
            requirements: &[SECOND_CALL, RETURN_TYPE, TEMPLATE_ONLY],
        };
        &FACTS
    }

    fn examples(&self) -> Vec<Case> {
        vec![Case::with(0, [&EXAMPLE])]
    }

    fn tiny(&self) -> Vec<Case> {
        let board = |hole: usize| {
            (0..HOLES)
                .map(|place| if place == hole { 0 } else { 1 + (place * place + hole) as i32 % 7 })
                .collect()
        };
        (0..HOLES).map(|hole| Case::of([board(hole)])).collect()
    }

    fn edges(&self) -> Vec<Case> {
        let mut equal = [100; HOLES];
        equal[4] = 0;
        [equal]
            .iter()
            .chain(&EXTREMES)
            .chain(&COLLIDING)
            .map(|board| Case::with(0, [board]))
            .collect()
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        let has_one_hole = |board: &Vec<i32>| board.iter().filter(|&&peg| peg == 0).count() == 1;
        if beyond {
            case.is_within(0..=GREATEST_PEG)
        } else {
            case.is_within(0..=100) && case.lists.iter().all(has_one_hole)
        }
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        case.lists
            .iter()
            .flat_map(|board| rows_of(board))
            .try_for_each(|row| write_row(row, output))
    }

    fn parse(&self, input: &mut Input, _: i64, _: Lengths) -> Result<Vec<Case>> {
        Ok(peg_game::read(input)?
            .iter()
            .map(|board| Case::with(0, [bytemuck::cast_slice(board.pegs())]))
            .collect())
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        peg_game::answer(&[board_of(&case.lists[0])?], explain, output)
    }

    fn java_call(&self, target: &str, values: &JavaValues) -> Option<String> {
        let padded =
            |row: &[i32]| format!("{{{}}}", joined(row.iter().chain(&[-1; ROWS]).take(ROWS), ", "));
        let rows = joined(rows_of(&values.case.lists[0]).map(padded), ", ");
        Some(format!("System.out.println({target}.game_recursion(new int[][]{{{rows}}}));"))
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let place = |row: usize, column: usize| row * (row + 1) / 2 + column;
        let directions = [[0, 1], [1, 0], [1, 1]];
        let mut jumps = Vec::new();
        for &[down, across] in &directions[..if made.contains(&MISSED_DIAGONAL) { 2 } else { 3 }] {
            for (row, column) in
                (0..ROWS).flat_map(|row| (0..=row).map(move |column| (row, column)))
            {
                if row + 2 * down < ROWS && column + 2 * across <= row + 2 * down {
                    let [from, over, to] =
                        [0, 1, 2].map(|step| place(row + step * down, column + step * across));
                    jumps.extend([[from, over, to], [to, over, from]]);
                }
            }
        }
        let pegs = std::array::from_fn(|place| case.lists[0][place].into());
        let least = if made.contains(&BEST_FROM_ZERO) { 0 } else { i64::MIN };
        Some(vec![best_margin(pegs, &jumps, least).into()])
    }
}

fn best_margin(pegs: [i64; HOLES], jumps: &[[usize; 3]], least: i64) -> i64 {
    let legal = jumps
        .iter()
        .filter(|&&[from, over, to]| (pegs[from] > 0) & (pegs[over] > 0) & (pegs[to] == 0));
    let margin = |&[from, over, to]: &[usize; 3]| {
        let mut next = pegs;
        next.swap(from, to);
        next[over] = 0;
        pegs[from] * pegs[over] - best_margin(next, jumps, least)
    };
    legal.map(margin).max().unwrap_or(0).max(least)
}

fn boards(maker: &mut Maker, size: usize, [least, most]: [i64; 2], most_holes: usize) -> Case {
    let board = |_| {
        let mut pegs: Vec<i32> =
            (0..15).map(|_| maker.random.between(least, most) as i32).collect();
        (0..=maker.random.index(most_holes)).for_each(|_| pegs[maker.random.index(15)] = 0);
        pegs
    };
    Case { number: 0, lists: (0..size).map(board).collect() }
}
