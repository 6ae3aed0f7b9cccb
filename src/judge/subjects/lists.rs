//! The problems whose input is one or two plain lists: the chains, the sets and the bus line.

use super::list_shapes::{CHAINS, KEPT_TWICE, MIXED_LENGTHS, NEGATIVE, ORDERS, REPEATS};
use super::{Case, Maker, Shape, Structure, Subject};
use crate::filter::{Output, Result};
use crate::problems::sets::Set;
use crate::programs;

const MILLION: usize = 1_000_000;
const BILLION: usize = 1_000_000_000;

pub const PART0: Subject = Subject {
    program: &programs::PART0,
    shapes: &[ORDERS, &[NEGATIVE, REPEATS, MIXED_LENGTHS]],
    largest: [MILLION; 2],
    limit: [BILLION; 2],
    make: |maker, shape, size| (shape.make)(maker, size),
    keeps_promises: |case| case.is_within(i32::MIN..=i32::MAX),
    write,
    structure: Structure::Lists,
    fault_in: None,
    driver: None,
};

pub const PART1: Subject = Subject {
    program: &programs::PART1,
    shapes: &[ORDERS, &[NEGATIVE, REPEATS, MIXED_LENGTHS], CHAINS],
    make: |maker, shape, size| chain(maker, shape, size, [MILLION, i32::MAX as usize]),
    ..PART0
};

pub const PART2: Subject = Subject { program: &programs::PART2, ..PART1 };

pub const PART3: Subject = Subject {
    program: &programs::PART3,
    // The course's own lists insert in linear time, and the assignment does not ask for better.
    make: |maker, shape, size| chain(maker, shape, size, [5000, MILLION]),
    ..PART1
};

pub const PART4: Subject = Subject {
    program: &programs::PART4,
    shapes: &[ORDERS, &[NEGATIVE, REPEATS, MIXED_LENGTHS], CHAINS, &[KEPT_TWICE]],
    ..PART1
};

pub const PART5: Subject = Subject {
    program: &programs::PART5,
    shapes: &[ORDERS, &[NEGATIVE, REPEATS.beyond(), MIXED_LENGTHS.beyond()]],
    make: |maker, shape, size| {
        if !maker.beyond {
            maker.range = (i32::MIN / 2).into()..=(i32::MAX / 2).into();
        }
        let other = if maker.random.one_in(4) { size.min(3) } else { size / 2 + 1 };
        let other = 1 + maker.random.index(other);
        let mut sizes = [size.saturating_sub(other).max(1), other];
        if maker.random.one_in(4) {
            sizes.reverse();
        }
        Case::of(sizes.map(|size| distinct(maker, shape, size).lists.remove(0)))
    },
    keeps_promises: |case| {
        let sums = || Set::from(case.lists[0].clone()).sum(&case.lists[1].clone().into());
        are_sets(case) && sums().all(|sum| i32::try_from(sum).is_ok())
    },
    driver: Some(concat!(
        include_str!("../drivers/Part5.java"),
        include_str!("../drivers/Course.java")
    )),
    ..PART0
};

pub const PART6: Subject = Subject {
    program: &programs::PART6,
    make: |maker, shape, size| {
        let values = distinct(maker, shape, size.max(2)).lists.remove(0);
        let sorted = Set::from(values.clone());
        let length = 1 + maker.random.index(sorted.values().len() - 1);
        let block =
            &sorted.values()[maker.random.index(sorted.values().len() - length + 1)..][..length];
        let (block, set) =
            values.iter().partition(|value| (block[0]..=block[length - 1]).contains(value));
        Case::of([set, block])
    },
    keeps_promises: are_sets,
    driver: Some(concat!(
        include_str!("../drivers/Part6.java"),
        include_str!("../drivers/Course.java")
    )),
    ..PART5
};

pub const PART7: Subject = Subject {
    program: &programs::PART7,
    make: |maker, shape, size| {
        let sign = if maker.beyond && maker.random.one_in(4) { -1 } else { 1 };
        Case {
            number: sign * maker.random.pick(&[1, 2, 2, 3, 3, 5, 7, 24, 2402, i32::MAX.into()]),
            ..distinct(maker, shape, size)
        }
    },
    keeps_promises: |case| case.number > 0 && are_sets(case),
    driver: Some(concat!(
        include_str!("../drivers/Part7.java"),
        include_str!("../drivers/Course.java")
    )),
    ..PART5
};

pub const PART8: Subject = Subject {
    program: &programs::PART8,
    make: |maker, shape, size| {
        let any = maker.random.between(1, size as i64);
        Case {
            number: maker.random.pick(&[any, any, any, any.isqrt(), size as i64]),
            ..(shape.make)(maker, size)
        }
    },
    driver: Some(concat!(
        include_str!("../drivers/Part8.java"),
        include_str!("../drivers/Course.java")
    )),
    ..PART0
};

pub const BUS_SWAPS: Subject = Subject {
    program: &programs::BUS_SWAPS,
    shapes: &[ORDERS, &[NEGATIVE.beyond(), REPEATS.beyond(), MIXED_LENGTHS.beyond()]],
    limit: [MILLION, BILLION],
    make: |maker, shape, size| {
        if !maker.beyond {
            maker.range = 1..=BILLION as i64;
        }
        distinct(maker, shape, size)
    },
    keeps_promises: |case| case.is_within(1..=BILLION as i32) && are_sets(case),
    driver: Some(include_str!("../drivers/BusSwaps.java")),
    ..PART0
};

/// X is mostly a few laps of the list, at least what the shape asks for, and never above `most`.
fn chain(maker: &mut Maker, shape: &Shape, size: usize, most: [usize; 2]) -> Case {
    let (length, most) = (size as i64, most[usize::from(maker.beyond)] as i64);
    let x = match maker.random.index(12) {
        0 if size <= 10 => maker.random.between(0, 2),
        1 if maker.beyond => most,
        1 => length.max(2402),
        _ => maker.random.between(length, 4 * length + 8),
    };
    let case = (shape.make)(maker, size);
    Case { number: x.max(case.number).min(most), ..case }
}

fn distinct(maker: &mut Maker, shape: &Shape, size: usize) -> Case {
    maker.distinct = !maker.beyond;
    (shape.make)(maker, size)
}

fn are_sets(case: &Case) -> bool {
    case.lists
        .iter()
        .all(|list| !list.is_empty() && Set::from(list.clone()).values().len() == list.len())
}

fn write(case: &Case, output: &mut Output) -> Result {
    case.lists.iter().enumerate().try_for_each(|(index, list)| {
        output.bytes(if index == 0 { b"" } else { b"--\n" })?;
        output.values(list)
    })
}
