//! Finds where the cells and the rows of a table end, up to a quote that closes inside a cell.

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::masks::{SPARE_POSITIONS, after_odd_count, list_positions, past, positions_of, shifted};
use super::window::{BATCH, PADDING, WINDOW, Windows};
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
        self.cell_ends.listed()
    }

    /// The line break after each row.
    pub fn row_ends(&self) -> &[u32] {
        self.row_ends.listed()
    }
}

/// Some positions, as a mask for each window and then as a list.
#[derive(Default)]
struct Positions {
    masks: Vec<u64>,
    room: Vec<u32>,
    count: usize,
}

impl Positions {
    fn listed(&self) -> &[u32] {
        &self.room[..self.count]
    }

    fn list(&mut self) {
        self.count = 0;
        for (batch, masks) in self.masks.chunks(BATCH).enumerate() {
            let needed = self.count + masks.len() * WINDOW + SPARE_POSITIONS;
            self.room.resize(self.room.len().max(needed), 0);
            let start = batch * BATCH * WINDOW;
            self.count += list_positions::<4>(masks, start, &mut self.room[self.count..]);
        }
    }
}

/// Gives every window its `breaks`, and no `ends`. `cuts` stop short of a quote that closes in mid-cell.
/// With a space as the `delimiter`, a run of them counts once.
pub fn find_cuts(padded: &[u8], delimiter: u8, windows: &mut Windows, cuts: &mut Cuts) {
    dispatch!(simd::level(), simd => cuts_in(simd, padded, delimiter, windows, cuts));
    cuts.cell_ends.list();
    cuts.row_ends.list();
}

#[inline(always)]
fn cuts_in<S: Simd>(simd: S, padded: &[u8], delimiter: u8, windows: &mut Windows, cuts: &mut Cuts) {
    windows.ends.fill(0);
    cuts.cell_ends.masks.resize(windows.len(), 0);
    cuts.row_ends.masks.resize(windows.len(), 0);
    let all_cuts = cuts.cell_ends.masks.iter_mut().zip(&mut cuts.row_ends.masks);
    let mut previous_returns = 0;
    let mut previous_gaps = u64::MAX;
    let mut quotes = Quotes { delimiter, is_open: 0, previous_closings: 0, is_regular: true };
    for (at, (window_breaks, (cell_ends, row_ends))) in
        windows.breaks.iter_mut().zip(all_cuts).enumerate()
    {
        let start = at * WINDOW;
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

        let quoted = quotes.quoted(padded, start, bytes, gaps, after_gap);
        let counted = if quotes.is_regular { !quoted } else { 0 };
        *cell_ends =
            counted & if delimiter == b' ' { gaps & !after_gap } else { delimiters | breaks };
        *row_ends = counted & breaks;
    }
}

/// What the quotes of the earlier windows have left.
struct Quotes {
    delimiter: u8,
    /// All ones inside a quoted cell.
    is_open: u64,
    previous_closings: u64,
    /// Whether every quoted cell has ended at its closing quote.
    is_regular: bool,
}

impl Quotes {
    /// The positions inside quoted cells, in the window of `bytes` at `start`.
    ///
    /// A quote opens a cell if only spaces are before it in that cell. Any other, such as an inch mark,
    /// is text: it is taken out, and the rest are paired again.
    #[inline(always)]
    fn quoted<S: Simd>(
        &mut self,
        padded: &[u8],
        start: usize,
        bytes: u8x64<S>,
        gaps: u64,
        after_gap: u64,
    ) -> u64 {
        let mut quotes = positions_of(bytes, b'"');
        if quotes | self.previous_closings == 0 {
            return self.is_open;
        }
        let (before, from_here) = padded.split_at(PADDING + start);
        let spaces = positions_of(bytes, b' ') & !gaps;
        let starts_cell = self.reaches_gap(before.iter().rev());
        let (cell_starts, _) = past(spaces, after_gap | u64::from(starts_cell));
        loop {
            let mut is_open = self.is_open;
            let quoted = after_odd_count(quotes, &mut is_open);
            let closings = quotes & !quoted;
            let after_closing = shifted(closings, self.previous_closings, 1);
            let in_text = quotes & quoted & !(cell_starts | after_closing);
            if in_text != 0 {
                quotes ^= 1 << in_text.trailing_zeros();
                continue;
            }
            let (cell_ends, goes_on) = past(spaces, after_closing & !quotes);
            self.is_regular &= cell_ends & !gaps == 0
                && (!goes_on || self.reaches_gap(from_here[WINDOW..].iter()));
            self.is_open = is_open;
            self.previous_closings = closings;
            return quoted;
        }
    }

    /// Whether `bytes` have only spaces before a delimiter, a line break or their end.
    #[inline(always)]
    fn reaches_gap<'a>(&self, mut bytes: impl Iterator<Item = &'a u8>) -> bool {
        let next = bytes.find(|&&byte| byte != b' ' || byte == self.delimiter);
        next.is_none_or(|&byte| byte == self.delimiter || matches!(byte, b'\r' | b'\n'))
    }
}
