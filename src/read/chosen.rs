//! Finds the chosen cells of a table's usual rows, and converts them a batch at a time.

use std::ops::Range;

use super::{number, token};
use crate::kernels::parse::{self, MOST_NUMBERS, NOT_PLAIN};

/// The rows whose cells are converted together.
pub const BATCH: usize = 256;

/// The cells of the rows that are yet to come.
pub struct Rows<'a> {
    cell_ends: &'a [u32],
    /// How many cells the last row had, as most have as many as the one before.
    count: usize,
    pub start: usize,
}

impl<'a> Rows<'a> {
    pub fn new(cell_ends: &'a [u32]) -> Self {
        Self { cell_ends, count: 0, start: 0 }
    }

    /// Where the next row starts, and where its cells end.
    #[inline(always)]
    pub fn next(&mut self, row_end: u32) -> (usize, &'a [u32]) {
        let is_alike =
            self.cell_ends.get(self.count.wrapping_sub(1)).is_some_and(|&last| last <= row_end)
                && self.cell_ends.get(self.count).is_none_or(|&next| next > row_end);
        if !is_alike {
            self.count = self.cell_ends.iter().take_while(|&&end| end <= row_end).count();
        }
        let row;
        (row, self.cell_ends) = self.cell_ends.split_at(self.count);
        (std::mem::replace(&mut self.start, row_end as usize + 1), row)
    }
}

/// Whether the row at `start` opens with `#`.
#[inline(always)]
pub fn opens_with_mark(text: &[u8], start: usize, cell_ends: &[u32]) -> bool {
    text[start] <= b'#'
        && matches!(text[start..=cell_ends[0] as usize].trim_ascii_start().first(), Some(b'#'))
}

/// Where a `column` of the row at `start` is, without its padding.
#[inline(always)]
pub fn cell_in(text: &[u8], start: usize, cell_ends: &[u32], column: usize) -> Range<usize> {
    let mut end = cell_ends[column] as usize;
    let mut from = column.checked_sub(1).map_or(start, |before| cell_ends[before] as usize + 1);
    // A row may start with the second byte of a CRLF.
    while from < end && matches!(text[from], b' ' | b'\n') {
        from += 1;
    }
    while from < end && text[end - 1] == b' ' {
        end -= 1;
    }
    from..end
}

/// So many `CELLS` of each row of a batch. A row that is not usual has empty ones.
pub struct Chosen<const CELLS: usize> {
    pub ends: [[i32; CELLS]; BATCH],
    pub lengths: [[i32; CELLS]; BATCH],
    values: [[i32; CELLS]; BATCH],
}

impl<const CELLS: usize> Chosen<CELLS> {
    pub const NONE: Self = Self {
        ends: [[0; CELLS]; BATCH],
        lengths: [[0; CELLS]; BATCH],
        values: [[0; CELLS]; BATCH],
    };

    /// Converts so many `rows`, and gives their values if all are plain.
    #[inline(always)]
    pub fn convert(&mut self, padded: &[u8], rows: usize) -> Option<&[i32]> {
        let count = rows * CELLS;
        let whole = count.next_multiple_of(MOST_NUMBERS);
        let values = &mut self.values.as_flattened_mut()[..whole];
        values.copy_from_slice(&self.ends.as_flattened()[..whole]);
        parse::convert_cells(padded, values, self.lengths.as_flattened());
        let values = &values[..count];
        values.iter().fold(true, |all, &value| all & (value != NOT_PLAIN)).then_some(values)
    }

    /// The values of a converted `row`, if its cells are numbers in any spelling.
    #[inline(always)]
    pub fn values_of(&self, text: &[u8], row: usize) -> Option<[i32; CELLS]> {
        let mut values = self.values[row];
        for (cell, value) in values.iter_mut().enumerate() {
            if *value == NOT_PLAIN {
                let end = self.ends[row][cell] as usize;
                *value = other_number(text, end - self.lengths[row][cell] as usize..end)?;
            }
        }
        Some(values)
    }
}

#[inline(never)]
fn other_number(text: &[u8], cell: Range<usize>) -> Option<i32> {
    let number = number::leading(&text[cell.start..])?;
    number.value.ok().filter(|_| number.length == cell.len() && cell.len() <= token::LONGEST)
}
