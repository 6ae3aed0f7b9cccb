//! The shapes of a plain list of integers.

use crate::collections::{BinaryHeap, BinarySearchTree};
use crate::judge::case::Case;
use crate::judge::shape::{Maker, Shape};
use crate::problems::chain::index_of;

pub const MILLION: usize = 1_000_000;
pub const BILLION: usize = 1_000_000_000;

/// The shapes of a list that may hold anything.
pub const ANY_LISTS: &[&[Shape]] = &[ORDERS, &[NEGATIVE, REPEATS, MIXED_LENGTHS]];

/// The shapes of a list whose values the assignment promises to differ.
pub const DISTINCT: &[&[Shape]] = &[ORDERS, &[NEGATIVE, REPEATS.beyond(), MIXED_LENGTHS.beyond()]];

/// A list of this shape whose values differ, unless promises may be broken.
pub fn distinct(maker: &mut Maker, shape: &Shape, size: usize) -> Vec<i32> {
    maker.distinct = !maker.beyond;
    (shape.make)(maker, size).lists.remove(0)
}

pub fn are_distinct(list: &[i32]) -> bool {
    crate::problems::sets::Set::from(list.to_vec()).values().len() == list.len()
}

/// Shapes whose values can all differ.
pub const ORDERS: &[Shape] = &[
    Shape::new("uniform", "values from the whole range", |maker, size| {
        maker.anywhere(size, *maker.range.start(), *maker.range.end())
    }),
    Shape::new("small", "values no further from 0 than twice the size", |maker, size| {
        let reach = 2 * size as i64 + 2;
        maker.anywhere(size, (-reach).max(*maker.range.start()), reach.min(*maker.range.end()))
    }),
    Shape::new("extremes", "the least and greatest values allowed", extremes),
    Shape::new("sorted", "ascending", |maker, size| Case::of([maker.ascending(size)])),
    Shape::new("reversed", "descending", |maker, size| {
        Case::of([maker.ascending(size).into_iter().rev().collect()])
    }),
    Shape::new("nearly-sorted", "ascending, but for one swap in a hundred", |maker, size| {
        let mut list = maker.ascending(size);
        (0..size.div_ceil(100))
            .for_each(|_| list.swap(maker.random.index(size), maker.random.index(size)));
        Case::of([list])
    }),
];

pub const NEGATIVE: Shape = Shape::new("negative", "negative values only", |maker, size| {
    let least = if maker.random.one_in(2) { -3 * size as i64 - 3 } else { i64::MIN };
    maker.anywhere(size, least.max(*maker.range.start()).min(-(size as i64)), -1)
});

pub const REPEATS: Shape = Shape::new("repeats", "a few values, many times each", |maker, size| {
    let few: Vec<i32> = (0..size.div_ceil(3).min(8)).map(|_| maker.of_any_length()).collect();
    Case::of([(0..size).map(|_| maker.random.pick(&few)).collect()])
});

pub const MIXED_LENGTHS: Shape =
    Shape::new("mixed-lengths", "values of 1 to 10 digits", |maker, size| {
        Case::of([(0..size).map(|_| maker.of_any_length()).collect()])
    });

/// Shapes that steer a chain.
pub const CHAINS: &[Shape] = &[
    Shape::new("one-cycle", "one cycle through every index", |maker, size| {
        Case::of([maker.path(size, 0)])
    }),
    Shape::new("multiples", "one cycle, rich in multiples of 5 and 24", |maker, size| {
        let path = maker.path(size, 0);
        maker.enriched(path)
    }),
    Shape::new("long-tail", "a long way to a shorter cycle, rich in multiples too", long_tail),
];

/// Few short chains tell a multiset from a set, so this one is searched for. At a length that shares
/// no factor with 120, such as 7, any index can be reached by any kind of multiple.
pub const KEPT_TWICE: Shape =
    Shape::new("kept-twice", "a multiple of 5 is kept twice and removed once", |maker, size| {
        let tries = if size <= 100 { 2000 } else { 0 };
        let found =
            (0..tries).map(|_| long_tail(maker, size)).find(|case| removes_a_twin(&case.lists[0]));
        Case { number: 3 * size as i64 + 1, ..found.unwrap_or_else(|| long_tail(maker, size)) }
    })
    .tiny_at(7);

/// Whether a set would show another least value than the multiset, within three steps for each value.
fn removes_a_twin(list: &[i32]) -> bool {
    let mut multiset = BinaryHeap::new();
    let mut set = BinarySearchTree::new();
    let mut at = 0;
    (0..3 * list.len()).any(|_| {
        let value = list[at];
        at = index_of(value, list.len());
        if let Some(least) = (value % 24 == 0).then(|| multiset.remove()).flatten() {
            set.remove(&least);
        }
        if value % 5 == 0 {
            multiset.add(value);
            set.add(value);
        }
        multiset.peek() != set.first()
    })
}

fn long_tail(maker: &mut Maker, size: usize) -> Case {
    let cycle_start = size - 1 - maker.random.index(size / 2 + 1).min(size - 1);
    let path = maker.path(size, cycle_start);
    maker.enriched(path)
}

fn extremes(maker: &mut Maker, size: usize) -> Case {
    let (least, most) = maker.range.clone().into_inner();
    if maker.distinct {
        let values = (0..size as i64)
            .map(|rank| if rank % 2 == 0 { most - rank / 2 } else { least + rank / 2 });
        return Case::of([maker.random.shuffled(values.map(|value| value as i32).collect())]);
    }
    let choices =
        [least, least + 1, most - 1, most, most, -1, 0].map(|value| value.max(least) as i32);
    Case::of([(0..size).map(|_| maker.random.pick(&choices)).collect()])
}

impl Maker {
    pub fn ascending(&mut self, size: usize) -> Vec<i32> {
        self.random.ascending(size, *self.range.start(), *self.range.end())
    }

    fn anywhere(&mut self, size: usize, least: i64, most: i64) -> Case {
        if self.distinct {
            let ascending = self.random.ascending(size, least, most);
            return Case::of([self.random.shuffled(ascending)]);
        }
        Case::of([(0..size).map(|_| self.random.between(least, most) as i32).collect()])
    }

    fn of_any_length(&mut self) -> i32 {
        (self.random.between(*self.range.start(), *self.range.end()) >> self.random.index(31))
            as i32
    }

    /// A chain that visits every index, and then goes back to step `cycle_start`.
    pub fn path(&mut self, size: usize, cycle_start: usize) -> Vec<i32> {
        let mut order = self.random.shuffled((1..size as i32).collect());
        order.insert(0, 0);
        order.push(order[cycle_start]);
        let mut list = vec![0; size];
        order.windows(2).for_each(|step| list[step[0] as usize] = step[1]);
        list
    }

    /// Adds multiples of the length, which leave the chain as it is, to make multiples of 5 and 24.
    pub fn enriched(&mut self, mut list: Vec<i32>) -> Case {
        const FACTORS: [i64; 5] = [5, 5, 24, 120, 1];
        let length = list.len() as i64;
        let laps_for = |factor: i64| {
            (0..factor)
                .map(move |rest| (0..factor).find(|laps| (rest + laps * length) % factor == 0))
        };
        let laps = FACTORS.map(|factor| laps_for(factor).collect::<Vec<_>>());
        let spread = if length < 50 { 2 } else { i64::from(i32::MAX) / 120 / length };
        for value in &mut list {
            let choice = self.random.index(FACTORS.len());
            let index = i64::from(*value);
            let factor = FACTORS[choice];
            let laps = laps[choice][(index % factor) as usize].unwrap_or(0)
                + factor * self.random.between(-spread, spread - 1);
            *value = (index + laps * length).try_into().unwrap_or(*value);
        }
        Case::of([list])
    }
}
