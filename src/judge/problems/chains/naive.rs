//! The chains a step at a time, as students write them, with their usual mistakes.

use std::collections::{BTreeMap, BTreeSet};

use crate::judge::facts::Mistake;

const WRAPPING_SUM: Mistake = Mistake("you keep a 32-bit sum, which overflows");
const WRAPPING_STEP: Mistake =
    Mistake("you add in 32 bits, which overflows even with the sum reduced at every step");
const REMAINDER_INDEX: Mistake =
    Mistake("you use % for the index, and crash where % gives a negative index; floorMod does not");
const ABSOLUTE_INDEX: Mistake =
    Mistake("you take an absolute value as the index, in place of floorMod");
const REMAINDER_SUM: Mistake =
    Mistake("you use % for the sum, which is negative where floorMod is not");
const AT_LEAST_ONE_STEP: Mistake = Mistake("you take one step when X is 0");
const STRICT_CEILING: Mistake = Mistake("you pass over an earlier value that is equal");
const GREATEST_AS_NONE: Mistake =
    Mistake("you take a ceiling of Integer.MAX_VALUE to mean that there is none");
const MINUS_ONE_AS_NONE: Mistake = Mistake("you take a ceiling of -1 to mean that there is none");
const INDEX_BEFORE_INSERT: Mistake = Mistake("you find the next index before the list has grown");
const NO_WRAP_AROUND: Mistake =
    Mistake("you insert at the end from the last index, and not at the front");
const SET_FOR_MULTISET: Mistake = Mistake("you keep a multiple of 5 only once, as a set does");
const KEEPING_FIRST: Mistake = Mistake("you keep a multiple of 120 before you remove the minimum");
const REMOVING_FIRST: Mistake = Mistake("you remove the minimum before you add it to the sum");

pub const PART1_MISTAKES: &[Mistake] = &[
    WRAPPING_SUM,
    WRAPPING_STEP,
    REMAINDER_INDEX,
    ABSOLUTE_INDEX,
    REMAINDER_SUM,
    AT_LEAST_ONE_STEP,
];
pub const PART2_MISTAKES: &[Mistake] = &[
    WRAPPING_SUM,
    WRAPPING_STEP,
    REMAINDER_INDEX,
    ABSOLUTE_INDEX,
    REMAINDER_SUM,
    STRICT_CEILING,
    GREATEST_AS_NONE,
    MINUS_ONE_AS_NONE,
];
pub const PART3_MISTAKES: &[Mistake] = &[
    WRAPPING_SUM,
    WRAPPING_STEP,
    REMAINDER_INDEX,
    ABSOLUTE_INDEX,
    REMAINDER_SUM,
    AT_LEAST_ONE_STEP,
    INDEX_BEFORE_INSERT,
    NO_WRAP_AROUND,
];
pub const PART4_MISTAKES: &[Mistake] = &[
    WRAPPING_SUM,
    WRAPPING_STEP,
    REMAINDER_INDEX,
    ABSOLUTE_INDEX,
    REMAINDER_SUM,
    SET_FOR_MULTISET,
    KEEPING_FIRST,
    REMOVING_FIRST,
];

/// Takes X steps. `step` gets the list and an index, and gives what to add.
fn walk(
    list: &[i32],
    x: i64,
    made: &[Mistake],
    mut step: impl FnMut(&mut Vec<i32>, usize) -> i32,
) -> Option<i64> {
    let [
        wraps_sum,
        wraps_step,
        has_remainder_index,
        has_absolute_index,
        has_remainder_sum,
        is_early,
    ] = [
        WRAPPING_SUM,
        WRAPPING_STEP,
        REMAINDER_INDEX,
        ABSOLUTE_INDEX,
        REMAINDER_SUM,
        INDEX_BEFORE_INSERT,
    ]
    .map(|mistake| made.contains(&mistake));
    let reduced = |sum: i64| if has_remainder_sum { sum % 2402 } else { sum.rem_euclid(2402) };
    let mut list = list.to_vec();
    let mut index = 0i64;
    let mut sum = 0;
    for _ in 0..x.max(made.contains(&AT_LEAST_ONE_STEP).into()) {
        let at = usize::try_from(index).ok()?;
        let value = i64::from(list[at]);
        let length_before = list.len();
        sum += i64::from(step(&mut list, at));
        if wraps_sum || wraps_step {
            sum = (sum as i32).into();
        }
        if wraps_step {
            sum = reduced(sum);
        }
        let length = if is_early { length_before } else { list.len() } as i64;
        index = match value % length {
            remainder if has_remainder_index => remainder,
            remainder if has_absolute_index => remainder.abs(),
            _ => value.rem_euclid(length),
        };
    }
    Some(reduced(sum))
}

pub fn part1(list: &[i32], x: i64, made: &[Mistake]) -> Option<i64> {
    walk(list, x, made, |list, at| list[at])
}

pub fn part2(list: &[i32], x: i64, made: &[Mistake]) -> Option<i64> {
    let [is_strict, drops_greatest, drops_minus_one] =
        [STRICT_CEILING, GREATEST_AS_NONE, MINUS_ONE_AS_NONE]
            .map(|mistake| made.contains(&mistake));
    let mut earlier = BTreeSet::new();
    walk(list, x, made, |list, at| {
        let value = list[at];
        let ceiling = earlier.range(value..).copied().find(|&other| !is_strict || other > value);
        earlier.insert(value);
        match ceiling {
            Some(i32::MAX) if drops_greatest => 0,
            Some(-1) if drops_minus_one => 0,
            _ => ceiling.unwrap_or(0),
        }
    })
}

pub fn part3(list: &[i32], x: i64, made: &[Mistake]) -> Option<i64> {
    let wraps_around = !made.contains(&NO_WRAP_AROUND);
    walk(list, x, made, |list, at| {
        let value = list[at];
        let place = if wraps_around { (at + 1) % list.len() } else { at + 1 };
        list.insert(place, list[list.len() - 1 - at]);
        value
    })
}

pub fn part4(list: &[i32], x: i64, made: &[Mistake]) -> Option<i64> {
    let [is_set, keeps_first, removes_first] =
        [SET_FOR_MULTISET, KEEPING_FIRST, REMOVING_FIRST].map(|mistake| made.contains(&mistake));
    let mut counts: BTreeMap<i32, u32> = BTreeMap::new();
    walk(list, x, made, |list, at| {
        let value = list[at];
        let least = |counts: &BTreeMap<i32, u32>| counts.keys().next().copied().unwrap_or(0);
        let keep = |counts: &mut BTreeMap<i32, u32>| {
            let count = counts.entry(value).or_default();
            *count = if is_set { 1 } else { *count + 1 };
        };
        let mut added = least(&counts);
        if value % 5 == 0 && keeps_first {
            keep(&mut counts);
        }
        if let Some(mut first) = counts.first_entry().filter(|_| value % 24 == 0) {
            *first.get_mut() -= 1;
            if *first.get() == 0 {
                first.remove();
            }
            added = if removes_first { least(&counts) } else { added };
        }
        if value % 5 == 0 && !keeps_first {
            keep(&mut counts);
        }
        added
    })
}
