//! The shapes of a board of queens: the columns, the rows, and the board's size as the number.

use crate::judge::case::Case;
use crate::judge::shape::{Maker, Shape};
use crate::kernels::bits::Bits;
use crate::problems::eight_queens::some_solution;
use crate::problems::sneaky_queens::{Square, lines_of};

pub const WIDEST: i64 = 60_000;
/// A step along a column, a row, a diagonal and an anti-diagonal.
const STEPS: [[i64; 2]; 4] = [[0, 1], [1, 0], [1, 1], [1, -1]];

pub const SHAPES: &[Shape] = &[
    Shape::new("safe", "no attack", |maker, size| safe(maker, size, size as i64 + size as i64 / 4)),
    Shape::new("column", "one attack, along a column", |maker, size| one_attack(maker, size, 0)),
    Shape::new("row", "one attack, along a row", |maker, size| one_attack(maker, size, 1)),
    Shape::new("diagonal", "one attack, along a rising diagonal", |maker, size| {
        one_attack(maker, size, 2)
    }),
    Shape::new("anti-diagonal", "one attack, along a falling diagonal", |maker, size| {
        one_attack(maker, size, 3)
    }),
    Shape::new("wide", "no attack, on a board with long column names", |maker, size| {
        let board = maker.random.pick(&[27, 60, 703, widest(maker)]);
        safe(maker, size, board)
    }),
    Shape::new("same-square", "two queens on one square", |maker, size| {
        let mut case = safe(maker, size.max(2) - 1, size as i64);
        case.lists.iter_mut().for_each(|list| list.push(list[0]));
        case
    })
    .beyond(),
    Shape::new("anywhere", "one attack, between queens anywhere in the list", |maker, size| {
        let kind = maker.random.index(STEPS.len());
        let case = one_attack(maker, size, kind);
        let (columns, rows) = maker
            .random
            .shuffled(case.lists[0].iter().zip(&case.lists[1]).collect())
            .into_iter()
            .unzip();
        Case { lists: vec![columns, rows], ..case }
    }),
    Shape::new("near-miss", "no attack, but lines that differ by a power of two", near_miss),
];

pub fn squares(case: &Case) -> impl Iterator<Item = Square> {
    case.lists[0]
        .iter()
        .zip(&case.lists[1])
        .map(|(&column, &row)| square([column.into(), row.into()]))
}

fn square([column, row]: [i64; 2]) -> Square {
    Square { column: column as u64, row: row as u64 }
}

/// A small input has a small board too.
fn widest(maker: &Maker) -> i64 {
    WIDEST.min(*maker.range.end())
}

/// Spreads a safe board out by as great a power of two as fits, which keeps it safe.
fn near_miss(maker: &mut Maker, size: usize) -> Case {
    let mut case = safe(maker, size, 4);
    let greatest = (widest(maker) / case.number).max(1).ilog2();
    let factor = 1 << maker.random.between(i64::from(greatest).min(1), greatest.into());
    case.lists.iter_mut().flatten().for_each(|place| *place *= factor);
    Case { number: case.number * i64::from(factor), ..case }
}

/// Some of the queens of a full board, on a board of about the `wanted` size.
pub fn safe(maker: &mut Maker, size: usize, wanted: i64) -> Case {
    let board =
        wanted.min(if maker.beyond { i32::MAX.into() } else { WIDEST }).max(size as i64).max(4);
    let [flips, turns] = [(); 2].map(|()| maker.random.one_in(2));
    let placed = |Square { column, row }| {
        let column = column as i32;
        let row = if flips { board as i32 + 1 - row as i32 } else { row as i32 };
        if turns { (row, column) } else { (column, row) }
    };
    let full = some_solution(board as u64).into_iter().flatten().map(placed).collect();
    let (columns, rows) = maker.random.shuffled(full).into_iter().take(size).unzip();
    Case { number: board, lists: vec![columns, rows] }
}

/// The last queen shares one line, of this `kind`, with one other. On a board too full for that,
/// she shares others as well.
fn one_attack(maker: &mut Maker, size: usize, kind: usize) -> Case {
    let wanted = if maker.random.one_in(4) { 30 } else { 4 } + 2 * size as i64;
    // A lone queen in a corner has only one diagonal.
    let is_cornered = |case: &Case| {
        case.integers() == 2
            && case.lists.iter().all(|list| [1, case.number].contains(&list[0].into()))
    };
    let mut case = safe(maker, size.max(2) - 1, wanted);
    while is_cornered(&case) {
        case = safe(maker, 1, wanted);
    }
    let board = case.number;
    let lines_of = |square: Square| lines_of(square).map(|line| line as usize);
    let mut claimed = [(); 4].map(|()| Bits::new(2 * board as usize + 1));
    for lines in squares(&case).map(lines_of) {
        claimed.iter_mut().zip(lines).for_each(|(claimed, line)| _ = claimed.insert(line));
    }
    let mut attacker = [case.lists[0][0], case.lists[1][0]].map(i64::from);
    for _ in 0..10_000 {
        let victim = maker.random.index(case.lists[0].len());
        let steps = maker.random.between(-board, board);
        let place =
            [0, 1].map(|axis| i64::from(case.lists[axis][victim]) + steps * STEPS[kind][axis]);
        if steps != 0 && place.iter().all(|place| (1..=board).contains(place)) {
            attacker = place;
            let shared = claimed
                .iter()
                .zip(lines_of(square(place)))
                .filter(|(claimed, line)| claimed.contains(*line));
            if shared.count() == 1 {
                break;
            }
        }
    }
    case.lists.iter_mut().zip(attacker).for_each(|(list, place)| list.push(place as i32));
    case
}
