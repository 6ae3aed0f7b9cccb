//! Inputs for `peg-game`: a list of 15 for each board.

use super::{Case, Maker, Shape, Structure, Subject, write_row};
use crate::problems::pegs::{GREATEST_PEG, ROWS};
use crate::programs;

pub const PEG_GAME: Subject = Subject {
    program: &programs::PEG_GAME,
    shapes: &[&[
        Shape::new("uniform", "pegs from 1 to 100", |maker, size| boards(maker, size, [1, 100], 1)),
        Shape::new("ties", "pegs from 1 to 3", |maker, size| boards(maker, size, [1, 3], 1)),
        Shape::new("extremes", "pegs from 98 to 100", |maker, size| {
            boards(maker, size, [98, 100], 1)
        }),
        Shape::new("huge", "pegs up to 10^6", |maker, size| {
            boards(maker, size, [1, GREATEST_PEG.into()], 1)
        })
        .beyond(),
        Shape::new("in-progress", "up to 10 holes", |maker, size| {
            boards(maker, size, [1, 100], 10)
        })
        .beyond(),
    ]],
    // The size is the number of boards, and the assignment's method takes one.
    largest: [1, 1],
    limit: [100_000_000; 2],
    make: |maker, shape, size| (shape.make)(maker, size),
    keeps_promises: |case| {
        case.is_within(0..=100)
            && case.lists.iter().all(|board| board.iter().filter(|&&peg| peg == 0).count() == 1)
    },
    write: |case, output| {
        let rows = case
            .lists
            .iter()
            .flat_map(|board| (1..=ROWS).map(|row| &board[row * (row - 1) / 2..][..row]));
        rows.into_iter().try_for_each(|row| write_row(row, output))
    },
    structure: Structure::Fixed,
    fault_in: None,
    driver: Some(include_str!("../drivers/PegGame.java")),
};

fn boards(maker: &mut Maker, size: usize, [least, most]: [i64; 2], most_holes: usize) -> Case {
    let board = |_| {
        let mut pegs: Vec<i32> =
            (0..15).map(|_| maker.random.between(least, most) as i32).collect();
        (0..=maker.random.index(most_holes)).for_each(|_| pegs[maker.random.index(15)] = 0);
        pegs
    };
    Case { number: 0, lists: (0..size).map(board).collect() }
}
