//! Inputs for `coin-change`: a list for each system, ascending.

use super::{Case, Maker, Shape, Structure, Subject, write_row};
use crate::problems::coins::MOST_COINS;
use crate::programs;

const PROMISED_COINS: usize = 100;
const GREATEST: i64 = 999_999;

pub const COIN_CHANGE: Subject = Subject {
    program: &programs::COIN_CHANGE,
    shapes: &[&[
        Shape::new("uniform", "random coins, which mostly fail early", |maker, size| {
            let greatest = greatest(maker, size);
            Case::of([[vec![1], maker.random.ascending(size - 1, 2, greatest)].concat()])
        }),
        Shape::new("canonical", "coins for which greedy is always best", |maker, size| {
            let greatest = greatest(maker, size);
            Case::of([canonical(maker, size, greatest)])
        }),
        Shape::new("late", "coins that fail only above the greatest", |maker, size| {
            let greatest = greatest(maker, size);
            let mut coins = canonical(maker, size - 1, greatest - 1);
            coins.push(coins[size - 2] + 1);
            Case::of([coins])
        }),
        Shape::new(
            "latest",
            "coins that fail only near the sum of the two greatest",
            |maker, size| {
                let greatest = greatest(maker, size);
                let second =
                    maker.random.between(greatest / 2, greatest - size as i64).max(2) as i32;
                Case::of([std::iter::once(1).chain(second..).take(size).collect()])
            },
        ),
    ]],
    largest: [PROMISED_COINS, MOST_COINS],
    limit: [PROMISED_COINS, 1_000_000_000],
    // More coins than one system may have make several systems.
    make: |maker, shape, size| {
        let (systems, coins) = if size > MOST_COINS {
            (size / PROMISED_COINS, PROMISED_COINS)
        } else {
            (1, size.max(2))
        };
        Case {
            number: 0,
            lists: (0..systems).flat_map(|_| (shape.make)(maker, coins).lists).collect(),
        }
    },
    keeps_promises: |case| case.is_within(1..=GREATEST as i32) && case.lists[0].is_sorted(),
    write: |case, output| {
        case.lists.iter().try_for_each(|coins| {
            output.value(coins.len() as i64).and_then(|()| write_row(coins, output))
        })
    },
    structure: Structure::Lists,
    fault_in: None,
    driver: Some(include_str!("../drivers/CoinChange.java")),
};

/// A bound on the coins: mostly small for a few coins, so that their failures are easy to read.
fn greatest(maker: &mut Maker, size: usize) -> i64 {
    if size <= 10 && !maker.random.one_in(8) {
        maker.random.between(3, 8) * size as i64
    } else {
        GREATEST
    }
}

/// Coins that each divide the next, and then the first multiples of the last of those.
fn canonical(maker: &mut Maker, size: usize, greatest: i64) -> Vec<i32> {
    let (mut coins, mut unit) = (vec![1], 1);
    let dividing = 1 + maker.random.index(size.min(12));
    while coins.len() < dividing {
        let room = greatest / unit / (size - coins.len()) as i64;
        let factor = if coins.len() + 1 == dividing {
            maker.random.between(room / 2, room)
        } else {
            maker.random.between(2, 3).min(room)
        };
        if factor < 2 {
            break;
        }
        unit *= factor;
        coins.push(unit as i32);
    }
    let multiples = (2..).map(|times| (unit * times) as i32).take(size - coins.len());
    coins.extend(multiples);
    coins
}
