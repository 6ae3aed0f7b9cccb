//! One test, as values.

use std::ops::RangeInclusive;

use crate::filter::{Output, Result};
use crate::problems::sets::Set;

/// An input and its numeric argument.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    /// X, Y or K, or the size of the queens' board.
    pub number: i64,
    pub lists: Vec<Vec<i32>>,
}

impl Case {
    pub fn of<const N: usize>(lists: [Vec<i32>; N]) -> Self {
        Self { number: 0, lists: lists.into() }
    }

    pub fn with<const N: usize>(number: i64, lists: [&[i32]; N]) -> Self {
        Self { number, lists: lists.map(Vec::from).into() }
    }

    /// How many integers it has.
    pub fn integers(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    /// Whether a person can take it in, and any solution should be done with it at once.
    pub fn is_readable(&self) -> bool {
        self.integers() <= 100
    }

    /// Whether no list is empty, and all their values are in `range`.
    pub fn is_within(&self, range: RangeInclusive<i32>) -> bool {
        self.lists
            .iter()
            .all(|list| !list.is_empty() && list.iter().all(|value| range.contains(value)))
    }

    /// The greatest magnitude among its values.
    pub fn reach(&self) -> u32 {
        self.lists.iter().flatten().map(|value| value.unsigned_abs()).max().unwrap_or(0)
    }

    /// A key by which simpler cases come first: fewer values, a smaller number, then smaller values.
    pub fn weight(&self) -> [u64; 3] {
        let magnitude = |&value: &i32| 2 * u64::from(value.unsigned_abs()) + u64::from(value < 0);
        [
            self.integers() as u64,
            self.number.unsigned_abs(),
            self.lists.iter().flatten().map(magnitude).sum(),
        ]
    }
}

/// Every list of these `lengths` over `values`, the shortest first.
pub fn every_list(values: &[i32], lengths: RangeInclusive<u32>) -> Vec<Vec<i32>> {
    let base = values.len();
    let list = |length: u32, code: usize| {
        (0..length).map(|place| values[code / base.pow(place) % base]).collect()
    };
    lengths.flat_map(|length| (0..base.pow(length)).map(move |code| list(length, code))).collect()
}

/// Values between 0 and `value`, from the boldest step to the least.
pub fn towards_zero(value: i64) -> impl Iterator<Item = i64> {
    let halving =
        std::iter::successors(Some(value / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    [0, 1, 2, 3, value / 1000, value / 10].into_iter().chain(halving.map(move |step| value - step))
}

/// The values in `range` that people choose as a sentinel or a cap, and where the narrower types end.
pub fn round_numbers(range: RangeInclusive<i32>) -> Vec<i32> {
    let decimal = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    let binary = [7, 8, 10, 15, 16, 20, 24, 30, 31].map(|power| 1i64 << power);
    let near = decimal.chain(binary).flat_map(|round| [round - 1, round, 1 - round, -round]);
    let values =
        near.filter_map(|value| i32::try_from(value).ok()).filter(|value| range.contains(value));
    Set::from(Vec::from_iter(values)).values().to_vec()
}

/// Writes values on one line.
pub fn write_row(values: &[i32], output: &mut Output) -> Result {
    let mut digits = itoa::Buffer::new();
    values.iter().zip(1..).try_for_each(|(&value, count)| {
        output.bytes(digits.format(value).as_bytes())?;
        output.bytes(if count == values.len() { b"\n" } else { b" " })
    })
}

/// Writes lists a value a line, with `--` between them.
pub fn write_lists(case: &Case, output: &mut Output) -> Result {
    case.lists.iter().enumerate().try_for_each(|(index, list)| {
        output.bytes(if index == 0 { b"" } else { b"--\n" })?;
        output.values(list)
    })
}
