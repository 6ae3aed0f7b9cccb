//! `coin-change`: a list for each system, ascending.

use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list, write_row};
use crate::judge::entry::{Entry, JavaEntry, JavaValues};
use crate::judge::facts::{Facts, Mistake, Pace, Sizes, Structure};
use crate::judge::problem::Problem;
use crate::judge::records::Records;
use crate::judge::requirement::*;
use crate::judge::shape::{Maker, Shape};
use crate::problems::coins::{CoinSystem, MOST_COINS};
use crate::programs::coin_change;
use crate::read::rules::{Lengths, Rules};

const PROMISED_COINS: usize = 100;
const GREATEST: i64 = 999_999;

const SHORT_TABLE: Mistake =
    Mistake("your table stops at the greatest coin, and must reach the sum of the two greatest");
const LAST_FOUND: Mistake =
    Mistake("you return the last counterexample below the bound, and not the first");

const SHAPES: &[Shape] = &[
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
    Shape::new("latest", "coins that fail only near the sum of the two greatest", |maker, size| {
        let greatest = greatest(maker, size);
        let second = maker.random.between(greatest / 2, greatest - size as i64).max(2) as i32;
        Case::of([std::iter::once(1).chain(second..).take(size).collect()])
    }),
];

pub struct CoinChange;

fn systems(others: Vec<Vec<i32>>) -> Vec<Case> {
    others.iter().map(|others| Case::of([[&[1], &others[..]].concat()])).collect()
}

impl Problem for CoinChange {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "coin-change",
            assignment: "comp251-a2",
            marks: 20,
            entry: Entry::Java(JavaEntry {
                class: "A2_Q2",
                method: "change",
                parameters: 1,
                has_main: false,
                returns: "int",
                package: "",
                signs: &[],
            }),
            number: None,
            format: "the number of coins on one line, and the coins, ascending from 1, on the next",
            shapes: &[SHAPES],
            largest: Sizes { promised: PROMISED_COINS, beyond: MOST_COINS },
            limit: Sizes { promised: PROMISED_COINS, beyond: 1_000_000_000 },
            hardest: &["uniform", "canonical", "late", "latest"],
            random_tests: 120,
            pace: Pace::Quick,
            has_own_examples: true,
            structure: Structure::Lists,
            may_be_counted: false,
            probes: &[],
            mistakes: &[SHORT_TABLE, LAST_FOUND],
            requirements: &[SECOND_CALL, RETURN_TYPE, TABLE, TEMPLATE_ONLY],
        };
        &FACTS
    }

    /// More coins than one system may have make several systems.
    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        let (systems, coins) = if size > MOST_COINS {
            (size / PROMISED_COINS, PROMISED_COINS)
        } else {
            (1, size.max(2))
        };
        Case {
            number: 0,
            lists: (0..systems).flat_map(|_| (shape.make)(maker, coins).lists).collect(),
        }
    }

    fn examples(&self) -> Vec<Case> {
        systems(vec![vec![2, 4, 8], vec![5, 8], vec![5, 10, 25, 100, 200]])
    }

    fn tiny(&self) -> Vec<Case> {
        systems(every_list(&[2, 3, 4, 5, 6, 7, 8, 9], 1..=3))
    }

    fn edges(&self) -> Vec<Case> {
        let top = GREATEST as i32;
        let thirds = || (1..=98).map(|times| 3 * times);
        let mut others = vec![
            // The most coins, which are right, and which only the last of them spoils.
            (2..=100).collect(),
            thirds().chain([295]).collect(),
            vec![2999],
            // The first counterexample takes 53 coins at best, then 998, and then 999, the most for three coins.
            vec![55, 52 * 55 + 1],
            vec![1001, 997 * 1001 + 1],
            vec![1000, 998 * 1000 + 1],
            // The greatest counterexample, and greedy's longest way to one.
            vec![top - 1, top],
            vec![top / 2 + 1, top],
        ];
        // Every round amount up to these takes as many coins.
        others.extend([vec![top], vec![2, top]]);
        systems(others)
    }

    /// The length of the table. Many coins make a large input too, for a solution that searches.
    fn work(&self, case: &Case) -> u64 {
        u64::from(case.reach()).max((case.integers() as u64).pow(2))
    }

    fn inspect(&self, records: &Records) -> Vec<Checked> {
        const LEAST_TABLE: u64 = 100_000;
        let long = records
            .tests
            .iter()
            .filter(|record| !record.has_failed() && record.case.reach() > 900_000);
        match long.map(|record| record.run.cost.allocated_bytes).max() {
            None => vec![TABLE.unchecked("no system with large coins passed")],
            Some(..LEAST_TABLE) => vec![TABLE.for_review(
                "it makes no table while it runs, even for coins near a million, and the assignment accepts only dynamic programming",
            )],
            Some(_) => Vec::new(),
        }
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        let coins = &case.lists[0];
        CoinSystem::new(coins).is_ok()
            && coins[0] == 1
            && (beyond || case.is_within(1..=GREATEST as i32))
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        case.lists.iter().try_for_each(|coins| {
            output.value(coins.len() as i64).and_then(|()| write_row(coins, output))
        })
    }

    fn parse(&self, input: &mut Input, _: i64, _: Lengths) -> Result<Vec<Case>> {
        let coins = coin_change::read(input, Rules::one_list(None), |_| true)?;
        Ok(coin_change::systems_in(&coins)
            .map(|system| Case::with(0, [bytemuck::cast_slice(system.coins())]))
            .collect())
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        coin_change::answer(&case.lists[0], explain, output)
    }

    fn java_call(&self, target: &str, values: &JavaValues) -> Option<String> {
        Some(format!("System.out.println({target}.change({}));", values.array(0)))
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let coins: Vec<usize> = case.lists[0].iter().map(|&coin| coin as usize).collect();
        let &[.., second, greatest] = &coins[..] else { return None };
        let end = if made.contains(&SHORT_TABLE) { greatest + 1 } else { greatest + second };
        let mut fewest = vec![0u32; end];
        let mut greedy = vec![0u32; end];
        let mut counterexamples = (1..end).filter(|&amount| {
            let fitting = &coins[..coins.partition_point(|&coin| coin <= amount)];
            fewest[amount] =
                1 + fitting.iter().map(|coin| fewest[amount - coin]).min().unwrap_or(0);
            greedy[amount] = 1 + greedy[amount - fitting[fitting.len() - 1]];
            fewest[amount] < greedy[amount]
        });
        let found =
            if made.contains(&LAST_FOUND) { counterexamples.max() } else { counterexamples.next() };
        Some(vec![found.map_or(-1, |amount| amount as i128)])
    }
}

/// A bound on the coins: mostly small for a few coins, so that their failures are easy to read.
fn greatest(maker: &mut Maker, size: usize) -> i64 {
    let is_narrow = *maker.range.end() < GREATEST;
    if size <= 10 && (is_narrow || !maker.random.one_in(4)) {
        maker.random.between(3, 8) * size as i64
    } else {
        GREATEST
    }
}

/// Coins that each divide the next, and then the first multiples of the last of those.
fn canonical(maker: &mut Maker, size: usize, greatest: i64) -> Vec<i32> {
    let mut coins = vec![1];
    let mut unit = 1;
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
