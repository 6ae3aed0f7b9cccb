//! Takes the chosen cells from each row in a block of a table.
//!
//! Vectors find where cells and rows end. A row of a possible width whose chosen cells are numbers
//! is read from those positions. Any other is split by the CSV library, which has the last word.

use std::cell::RefCell;
use std::ops::Range;

use super::block::{BadRow, Block, Parts};
use super::cells::{LONGEST_ROW, Row, Splitter, without_comment};
use super::number;
use super::token::{self, INTEGERS, Token};
use crate::kernels::parse::{self, Cuts, PADDING};
use crate::kernels::simd::{inlined, vectorized};
use crate::message::{counted, mismatch};

/// How a table's rows are read.
#[derive(Clone, Debug)]
pub struct Table {
    pub delimiter: u8,
    /// How many cells of a row may be filled.
    pub width: usize,
    /// How many it may have with empty ones: as many as the header or the first row.
    pub most_cells: usize,
    /// Whether a row may leave out its last cells. It may not where that would move the others.
    pub allows_short_rows: bool,
    /// One or two columns, from 0.
    pub columns: Vec<usize>,
}

impl Table {
    /// Fills in all that `block` says of its text, which starts with a row.
    pub fn lex(&self, block: &mut Block) {
        thread_local!(static CUTS: RefCell<Cuts> = RefCell::default());
        block.clear(&INTEGERS);
        let mut parts = block.parts();
        parts.numbers.clear();
        let bad_row = CUTS.with_borrow_mut(|cuts| {
            parse::find_cuts(parts.padded, self.delimiter, parts.windows, cuts);
            vectorized(inlined!(|| match self.columns[..] {
                [only] => self.read_rows(&mut parts, cuts, [only]),
                _ => self.read_rows(&mut parts, cuts, [self.columns[0], self.columns[1]]),
            }))
        });
        block.bad_row = bad_row.err();
        block.is_converted = true;
        block.windows.count();
    }

    #[inline(always)]
    fn read_rows<const CHOSEN: usize>(
        &self,
        parts: &mut Parts,
        cuts: &Cuts,
        columns: [usize; CHOSEN],
    ) -> Result<(), BadRow> {
        let mut splitter = None;
        let mut cell_ends = cuts.cell_ends();
        let mut start = 0;
        // Most rows have as many cells as the one before.
        let mut count = self.width;
        for &row_end in cuts.row_ends() {
            let is_alike =
                cell_ends.get(count.wrapping_sub(1)).is_some_and(|&last| last <= row_end)
                    && cell_ends.get(count).is_none_or(|&next| next > row_end);
            if !is_alike {
                count = cell_ends.iter().take_while(|&&end| end <= row_end).count();
            }
            let row;
            (row, cell_ends) = cell_ends.split_at(count);
            let row_end = row_end as usize;
            if self.is_possible(parts.padded, row)
                && let Some(values) = usual_row(parts.padded, start, row, columns)
            {
                add_row(parts, row_end, &values);
                start = row_end + 1;
                continue;
            }
            start = self.read_other_row(parts, start, &mut splitter)?;
            if start != row_end + 1 {
                break;
            }
        }
        while start < parts.length {
            start = self.read_other_row(parts, start, &mut splitter)?;
        }
        Ok(())
    }

    /// Whether a row may have the cells that end at `cell_ends`.
    #[inline(always)]
    fn is_possible(&self, padded: &[u8], cell_ends: &[u32]) -> bool {
        match cell_ends.get(self.width - 1..) {
            Some([_]) => true,
            Some(&[filled_end, .., end]) => {
                let spare = &padded[PADDING..][filled_end as usize..end as usize];
                cell_ends.len() <= self.most_cells
                    && spare.iter().all(|&byte| byte == self.delimiter || byte == b' ')
            }
            _ => self.allows_short_rows && !cell_ends.is_empty(),
        }
    }

    /// Reads a row, a blank line or a comment, and returns the position after its line break.
    #[inline(never)]
    fn read_other_row(
        &self,
        parts: &mut Parts,
        mut start: usize,
        splitter: &mut Option<Splitter>,
    ) -> Result<usize, BadRow> {
        let all = &parts.padded[PADDING..][..parts.length];
        start += usize::from(start > 0 && all[start - 1..].starts_with(b"\r\n"));
        let text = &all[start..];
        let line_end = memchr::memchr2(b'\n', b'\r', text);
        let line = text[..line_end.unwrap_or(text.len())].trim_ascii_start();
        let is_blank =
            line.iter().all(|&byte| byte == self.delimiter || byte.is_ascii_whitespace());
        if let Some(end) = line_end.filter(|_| is_blank) {
            return Ok(start + end + 1);
        }
        let splitter = splitter.get_or_insert_with(|| Splitter::new(self.delimiter));
        // A comment ends with its line, whatever quotes it has.
        let is_marked = token::is_comment(line);
        let mut row =
            splitter.row(if is_marked { &text[..line_end.map_or(0, |end| end + 1)] } else { text });
        let bad = |problem| BadRow { start, problem };
        let end = if is_marked { line_end } else { row.end };
        if end.unwrap_or(text.len()) > LONGEST_ROW {
            return Err(bad(mismatch(line, "a row of at most 1 MiB; is a quote left open?")));
        }
        let Some(end) = end else {
            parts.unfinished.extend(text);
            return Ok(parts.length);
        };
        row.drop_comment(self.width, self.delimiter);
        if !is_marked || self.is_data(&row, line).map_err(bad)? {
            add_row(parts, start + end, &self.values_of(&row, line).map_err(bad)?);
        }
        Ok(start + end + 1)
    }

    /// Whether a `line` that starts with `#` is data, as `#12,70` is, or a comment. It may be unclear.
    fn is_data(&self, row: &Row, line: &[u8]) -> Result<bool, String> {
        let is_like_value = |&column: &usize| {
            let cell = row.cells.get(column).map_or("", |cell| cell.trim_start_matches(['#', ' ']));
            let digits = cell.trim_start_matches(['-', '+']);
            cell.is_empty() && column > 0
                || digits.starts_with(|first: char| first.is_ascii_digit())
                || token::is_missing_mark(cell)
                || token::is_failed_cell(row.cells[column.min(row.cells.len() - 1)].as_bytes())
        };
        let has_cells_of_row = row.end.is_some()
            && (self.width..=self.most_cells).contains(&row.cells.len())
            && self.columns.iter().all(is_like_value);
        if line.get(1).is_some_and(u8::is_ascii_digit) && self.width > 1 {
            return Ok(has_cells_of_row || row.cells.len() > 1 && self.delimiter != b' ');
        }
        let expected = "a comment or a row, but it may be either; delete it if it is a comment, or \
            put quotes around its first cell";
        if has_cells_of_row && self.width > 1 { Err(mismatch(line, expected)) } else { Ok(false) }
    }

    fn values_of(&self, row: &Row, line: &[u8]) -> Result<Vec<i32>, String> {
        if row.has_stray_quote {
            let expected =
                "a cell that ends at its closing quote; write a quote inside a quoted cell twice";
            return Err(mismatch(line, expected));
        }
        let count = row.cells.len();
        if count > self.most_cells
            || row.filled() > self.width
            || count < self.width && !self.allows_short_rows
        {
            let width =
                counted(if count > self.most_cells { self.most_cells } else { self.width }, "cell");
            let advice = "put quotes around a cell that has the separator in it";
            return Err(mismatch(line, format_args!("a row of {width}, not {count}; {advice}")));
        }
        let value_of = |&column: &usize| {
            let whole = row.cells.get(column).map_or("", String::as_str);
            let has_comment = column + 1 == count && !whole.starts_with('#');
            let cell = if has_comment { without_comment(whole) } else { whole };
            let place = column + 1;
            if cell.is_empty() {
                let expected = format!("an integer in column {place}, not an empty cell");
                return Err(mismatch(line, format_args!("{expected}; fill it or delete the row")));
            }
            match token::classify(&INTEGERS, cell.as_bytes()) {
                Token::Integer(value) => Ok(value),
                Token::Wrong(_) if cell.contains(',') => {
                    Err(mismatch(cell, "an integer without a thousands mark or a decimal comma"))
                }
                Token::Wrong(expected) => Err(mismatch(cell, expected)),
                _ if token::is_missing_mark(cell) => Err(mismatch(
                    cell,
                    "an integer, not a missing value; fill it or delete the row",
                )),
                _ => Err(mismatch(cell, format_args!("an integer in column {place}"))),
            }
        };
        self.columns.iter().map(value_of).collect()
    }
}

/// The values of a row whose cells end at `cell_ends`, if they are numbers and no more.
#[inline(always)]
fn usual_row<const CHOSEN: usize>(
    padded: &[u8],
    start: usize,
    cell_ends: &[u32],
    columns: [usize; CHOSEN],
) -> Option<[i32; CHOSEN]> {
    let text = &padded[PADDING..];
    if text[start] <= b'#'
        && matches!(text[start..=cell_ends[0] as usize].trim_ascii_start().first(), Some(b'#'))
    {
        return None;
    }
    let mut values = [0; CHOSEN];
    for (value, column) in values.iter_mut().zip(columns) {
        let end = *cell_ends.get(column)? as usize;
        // A row starts with the second byte of a CRLF.
        let from = match column.checked_sub(1) {
            Some(before) => cell_ends[before] as usize + 1,
            None => start + usize::from(text[start] == b'\n' && start < end),
        };
        let plain = number::plain(padded[..PADDING + end].last_chunk()?, end - from);
        *value = if let Some(value) = plain { value } else { other_number(padded, from..end)? };
    }
    Some(values)
}

/// The value of a `cell` that is padded, or that spells its number in another way.
#[inline(never)]
fn other_number(padded: &[u8], cell: Range<usize>) -> Option<i32> {
    let text = &padded[PADDING..];
    let end = cell.start + text[cell.clone()].iter().rposition(|&byte| byte != b' ')? + 1;
    let from = cell.start + text[cell].iter().position(|&byte| !matches!(byte, b' ' | b'\n'))?;
    number::plain(padded[..PADDING + end].last_chunk()?, end.checked_sub(from)?).or_else(|| {
        let number = number::leading(&text[from..]).filter(|number| from + number.length == end)?;
        number.value.ok().filter(|_| number.length <= token::LONGEST)
    })
}

/// The last value ends with the row, so that reading can start again from any end.
#[inline(always)]
fn add_row(parts: &mut Parts, row_end: usize, values: &[i32]) {
    for (before_end, &value) in (0..values.len()).rev().zip(values) {
        parts.set_end(row_end - before_end);
        parts.numbers.push(value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::simd::on_every_level;

    /// Rows with padding, inch marks, quoted line breaks, cells too few or too many, and rare mistakes.
    fn text(rng: &mut fastrand::Rng, delimiter: &str) -> String {
        let texts = ["a", "5\" b", "x\"\"", "\"p,;\tq\"", "\"r\ns\"", "\"\"", "\"\"\"t\"\"\"", ""];
        let mistakes = ["\"u\"v", "\"", "\"w\" \"", "# \"y", "\n", "7 8"];
        let mut text = String::new();
        for _ in 0..rng.usize(..40) {
            for cell in 0..if rng.u8(..) < 3 { 5 } else { rng.usize(2..5) } {
                let number = (rng.i32(..) >> rng.u32(..32)).to_string();
                let contents = match cell {
                    _ if rng.u8(..) < 2 => mistakes[rng.usize(..mistakes.len())],
                    1 => &number,
                    3.. => "",
                    _ => texts[rng.usize(..texts.len())],
                };
                let [before, after] =
                    [(); 2].map(|()| " ".repeat([0, 0, 0, 1, 70][rng.usize(..5)]));
                text +=
                    &[if cell > 0 { delimiter } else { "" }, &before, contents, &after].concat();
            }
            text += ["\n", "\r\n"][rng.usize(..2)];
        }
        text
    }

    #[test]
    fn vectors_read_what_the_library_alone_reads() {
        let mut rng = fastrand::Rng::with_seed(4);
        on_every_level(|| {
            for delimiter in [",", ";", "\t", " "].repeat(500) {
                let text = text(&mut rng, delimiter);
                let delimiter = delimiter.as_bytes()[0];
                let columns = vec![1];
                let table =
                    Table { delimiter, width: 3, most_cells: 4, allows_short_rows: true, columns };
                let [mut fast, mut slow] = [(); 2].map(|()| Block::default());
                fast.replace_text(text.as_bytes());
                table.lex(&mut fast);
                slow.replace_text(text.as_bytes());
                slow.clear(&INTEGERS);
                let bad_row = table.read_rows(&mut slow.parts(), &Cuts::default(), [1]).err();
                assert_eq!(
                    (fast.numbers, fast.unfinished, fast.bad_row.map(|row| row.start)),
                    (slow.numbers, slow.unfinished, bad_row.map(|row| row.start)),
                    "{text:?}"
                );
            }
        });
    }
}
