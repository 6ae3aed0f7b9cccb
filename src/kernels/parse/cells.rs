//! Finds where the cells and the rows of a table end, for as long as its quotes are regular.

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::masks::{after_odd_count, positions_of, shifted};
use super::window::{PADDING, WINDOW, Windows};
use crate::kernels::simd::{self, load};

/// Positions in a table's text, ascending. Those inside quotes are left out.
#[derive(Default)]
pub struct Cuts {
    cell_ends: Positions,
    row_ends: Positions,
}

impl Cuts {
    /// The delimiter or the line break after each cell.
    pub fn cell_ends(&self) -> &[u32] {
        &self.cell_ends.room[..self.cell_ends.count]
    }

    /// The line break after each row.
    pub fn row_ends(&self) -> &[u32] {
        &self.row_ends.room[..self.row_ends.count]
    }
}

#[derive(Default)]
struct Positions {
    room: Vec<u32>,
    count: usize,
}

impl Positions {
    /// Writes whole groups, so that the number of turns seldom changes.
    #[inline(always)]
    fn push<const GROUP: usize>(&mut self, start: usize, mut mask: u64) {
        if self.room.len() < self.count + 2 * WINDOW {
            self.room.resize(2 * (self.count + WINDOW), 0);
        }
        let room = &mut self.room[self.count..][..2 * WINDOW];
        self.count += mask.count_ones() as usize;
        for group in room.as_chunks_mut::<GROUP>().0 {
            for position in group {
                *position = start as u32 + mask.trailing_zeros();
                mask &= mask.wrapping_sub(1);
            }
            if mask == 0 {
                break;
            }
        }
    }
}

/// Gives every window its `breaks`, and no `ends`. `cuts` stop short of the first quote that is in mid-cell.
/// With a space as the `delimiter`, a run of them counts once.
pub fn find_cuts(padded: &[u8], delimiter: u8, windows: &mut Windows, cuts: &mut Cuts) {
    dispatch!(simd::level(), simd => cuts_in(simd, padded, delimiter, windows, cuts));
}

#[inline(always)]
fn cuts_in<S: Simd>(simd: S, padded: &[u8], delimiter: u8, windows: &mut Windows, cuts: &mut Cuts) {
    windows.ends.fill(0);
    cuts.cell_ends.count = 0;
    cuts.row_ends.count = 0;
    let mut previous_returns = 0;
    let mut previous_gaps = u64::MAX;
    let mut previous_closings = 0;
    let mut in_quotes = 0;
    let mut is_regular = true;
    for (start, window_breaks) in (0..).step_by(WINDOW).zip(&mut windows.breaks) {
        let bytes: u8x64<S> = load(simd, padded, PADDING + start);
        let returns = positions_of(bytes, b'\r');
        let feeds = positions_of(bytes, b'\n');
        let delimiters = positions_of(bytes, delimiter);
        let breaks = returns | feeds & !shifted(returns, previous_returns, 1);
        let gaps = delimiters | returns | feeds;
        let after_gap = shifted(gaps, previous_gaps, 1);
        *window_breaks = breaks;
        previous_returns = returns;
        previous_gaps = gaps;

        let quotes = positions_of(bytes, b'"');
        let mut quoted = 0;
        if quotes | in_quotes | previous_closings != 0 {
            quoted = after_odd_count(quotes, &mut in_quotes);
            let closings = quotes & !quoted;
            let after_closing = shifted(closings, previous_closings, 1);
            let stray =
                quotes & quoted & !(after_gap | after_closing) | after_closing & !(gaps | quotes);
            is_regular &= stray == 0;
            previous_closings = closings;
        }
        if is_regular {
            let cell_ends = if delimiter == b' ' { gaps & !after_gap } else { delimiters | breaks };
            cuts.cell_ends.push::<10>(start, cell_ends & !quoted);
            cuts.row_ends.push::<4>(start, breaks & !quoted);
        }
    }
}
