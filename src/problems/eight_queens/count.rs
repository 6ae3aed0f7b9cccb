//! Counts the solutions, by a search that visits about an eighth of them.
//!
//! Each edge of the board has one queen. Turning and mirroring can bring whichever of the four is
//! nearest a corner to the left half of the top edge, so only such solutions are searched for, which
//! rules out the ends of the other edges. One where k edge queens tie for nearest stands for 8 / k.
//!
//! The search keeps a pool of partial boards for each row, and expands a vector of them at a time:
//! each lane places its next queen, and compression packs the boards that can still go on.

use fearless_simd::{Level, dispatch, prelude::*};

use super::error::OutOfRange;
use crate::kernels::arrange::kept_first;
use crate::kernels::simd::{self, count, first_lanes, load, store};
use crate::kernels::threads;

/// The largest board that is counted.
pub const LARGEST_COUNTED: u32 = 20;

/// A board counts its ties in the bits of its open columns from this one up.
const TIE: u32 = 1 << 24;
/// A pool is expanded once it holds this many boards.
const BATCH: usize = 192;
const POOL: usize = 2 * BATCH + 64;

/// How many ways there are to place `n` safe queens on a board of `n` by `n`, for `n` from 1 to
/// [`LARGEST_COUNTED`].
///
/// ```
/// assert_eq!(algofilters::problems::eight_queens::count_solutions(8), Ok(92));
/// ```
///
/// A large board is shared among several [threads](crate::set_max_threads).
#[doc(alias = "n_queens")]
pub fn count_solutions(n: u32) -> Result<u64, OutOfRange> {
    match n {
        // The one square is all four corners.
        1 => Ok(1),
        2..=LARGEST_COUNTED => {
            let level = simd::level();
            let tripled = threads::map("counting", &openings(n), |rows| search(level, rows));
            Ok(tripled.iter().sum::<u64>() / 3)
        }
        _ => Err(OutOfRange),
    }
}

/// What a part of the search asks of one row, as sets of columns.
#[derive(Clone, Copy, Default)]
struct Row {
    allowed: u32,
    /// A queen here is as near a corner as the top one.
    ties: u32,
    /// Columns that no later row may take.
    last_chance: u32,
}

/// The parts of the search, which fix the queens of the first rows.
fn openings(n: u32) -> Vec<Vec<Row>> {
    let all = (1 << n) - 1;
    let sides = 1 | 1 << (n - 1);
    let last = n as usize - 1;
    let mut openings = Vec::new();
    for (top, second) in
        (0..n as usize / 2).flat_map(|top| (0..n as usize).map(move |second| (top, second)))
    {
        let mut rows = vec![Row { allowed: all, ..Row::default() }; n as usize];
        if top == 0 {
            // A queen in the corner leaves only the mirror in its diagonal. That swaps the column
            // of the second row's queen with the row of the second column's: keep the one less.
            rows.iter_mut().take(second + 1).skip(2).for_each(|row| row.allowed &= !2);
        } else {
            (0..top).flat_map(|row| [row, last - row]).for_each(|row| rows[row].allowed &= !sides);
            rows[last].allowed &= all >> top & all << top;
            rows[last].ties = 1 << top | 1 << (last - top);
            (rows[top].ties, rows[last - top].ties, rows[last - top].last_chance) =
                (sides, sides, sides);
        }
        rows[0].allowed = 1 << top;
        rows[1].allowed &= 1 << second;
        // Large boards need finer parts, to share out and to show progress.
        for third_row in if n > 15 { (0..n).map(|column| 1 << column).collect() } else { vec![all] }
        {
            openings.push(rows.clone());
            if let Some(row) = openings.last_mut().and_then(|rows| rows.get_mut(2)) {
                row.allowed &= third_row;
            }
        }
    }
    openings
}

/// Partial boards whose next queen goes in the same row.
#[derive(Clone)]
#[repr(align(64))]
struct Pool {
    /// The open columns, the two attacked diagonals, and the squares yet to try.
    fields: [[u32; POOL]; 4],
    len: usize,
}

/// Three times the solutions that an opening stands for.
fn search(level: Level, rows: &[Row]) -> u64 {
    let mut pools = vec![Pool { fields: [[0; POOL]; 4], len: 0 }; rows.len()];
    (pools[0].fields[0][0], pools[0].fields[3][0], pools[0].len) =
        ((1 << rows.len()) - 1, rows[0].allowed, 1);
    // Full pools go first, deepest first; then the rest are drained from the top.
    let mut tripled = 0;
    let mut top = 0;
    let mut depth = 0;
    while top < rows.len() {
        match &mut pools[depth..] {
            [pool, ..] if pool.len == 0 && depth == top => (top, depth) = (top + 1, top + 1),
            [pool, ..] if pool.len < BATCH && depth > top => depth -= 1,
            [pool, next, ..] => {
                dispatch!(level, simd => expand(simd, pool, next, rows[depth], rows[depth + 1]));
                depth += 1;
            }
            [pool] => {
                let [open, _, _, last] = &pool.fields;
                let ties = |at: usize| open[at] / TIE + u32::from(last[at] & rows[depth].ties != 0);
                tripled += (0..pool.len).map(|at| [24, 12, 8, 6][ties(at) as usize]).sum::<u64>();
                pool.len = 0;
            }
            [] => unreachable!("the last row has no next"),
        }
    }
    tripled
}

/// Places one more queen on each of the last [`BATCH`] boards of `pool`.
#[inline(always)]
fn expand<S: Simd>(simd: S, pool: &mut Pool, next: &mut Pool, row: Row, next_row: Row) {
    let lanes = S::u32s::LEN;
    let start = pool.len.saturating_sub(BATCH);
    let end = pool.len;
    let mut kept = start;
    let mut added = next.len;
    for at in (start..end).step_by(lanes) {
        let fields = &mut pool.fields;
        let open: S::u32s = load(simd, &fields[0], at);
        let left: S::u32s = load(simd, &fields[1], at);
        let right: S::u32s = load(simd, &fields[2], at);
        let mut untried: S::u32s = load(simd, &fields[3], at);
        if end - at < lanes {
            untried = first_lanes::<S, S::mask32s>(simd, end - at)
                .select(untried, S::u32s::splat(simd, 0));
        }
        let others = untried & (untried - 1);
        let queen = untried ^ others;
        let has_others = others.simd_ne(0);
        for (field, vector) in fields.iter_mut().zip([open, left, right, others]) {
            store(kept_first(simd, vector.cast_signed(), has_others).cast_unsigned(), field, kept);
        }
        kept += count(has_others);

        let open = (queen & row.ties).simd_eq(0).select(open, open + TIE) ^ queen;
        let left = (left | queen) << 1;
        let right = (right | queen) >> 1;
        let free = open & !(left | right) & next_row.allowed;
        let goes_on = free.min(queen).simd_ne(0) & (open & row.last_chance).simd_eq(0);
        for (field, vector) in next.fields.iter_mut().zip([open, left, right, free]) {
            store(kept_first(simd, vector.cast_signed(), goes_on).cast_unsigned(), field, added);
        }
        added += count(goes_on);
    }
    (pool.len, next.len) = (kept, added);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naive(n: u32, rows: &mut Vec<u32>) -> u64 {
        if rows.len() == n as usize {
            return 1;
        }
        let count_with = |row: u32| {
            if rows
                .iter()
                .rev()
                .zip(1..)
                .any(|(&other, apart)| other == row || other.abs_diff(row) == apart)
            {
                return 0;
            }
            rows.push(row);
            (naive(n, rows), rows.pop()).0
        };
        (0..n).map(count_with).sum()
    }

    #[test]
    fn agrees_with_plain_backtracking() {
        for n in 1..=11 {
            let expected = naive(n, &mut Vec::new());
            simd::on_every_level(|| assert_eq!(count_solutions(n), Ok(expected), "n = {n}"));
        }
    }

    #[test]
    fn gives_the_known_counts() {
        assert_eq!([12, 16].map(count_solutions), [Ok(14_200), Ok(14_772_512)]);
        assert_eq!([0, 21].map(count_solutions), [Err(OutOfRange); 2]);
    }
}
