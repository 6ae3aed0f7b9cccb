//! Takes the chosen cells from each row in a block of a table.
//!
//! Vectors find where cells and rows end. A row of a possible width whose chosen cells are numbers
//! is read from those positions. Any other is split by the CSV library, which has the last word.

use std::cell::RefCell;

use super::block::{BadRow, Block, Parts};
use super::cells::{self, LONGEST_ROW, Row, without_comment};
use super::chosen::{BATCH, Chosen, Rows, cell_in, opens_with_mark};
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
        let padded = parts.padded;
        let text = &padded[PADDING..];
        let mut rows = Rows::new(cuts.cell_ends());
        let mut start = 0;
        let mut chosen = Chosen::<CHOSEN>::NONE;
        'rows: for row_ends in cuts.row_ends().chunks(BATCH) {
            for (at, &row_end) in (0..BATCH).zip(row_ends) {
                let (start, cell_ends) = rows.next(row_end);
                let is_usual =
                    self.is_possible(text, cell_ends) && !opens_with_mark(text, start, cell_ends);
                for (which, &column) in columns.iter().enumerate() {
                    let has_cell = is_usual && column < cell_ends.len();
                    let cell =
                        if has_cell { cell_in(text, start, cell_ends, column) } else { 0..0 };
                    chosen.ends[at][which] = cell.end as i32;
                    chosen.lengths[at][which] = (cell.end - cell.start) as i32;
                }
            }
            if let Some(values) = chosen.convert(padded, row_ends.len()) {
                add_rows(parts, row_ends, values);
                start = rows.start;
                continue;
            }
            for (at, &row_end) in row_ends.iter().enumerate() {
                let after_row = row_end as usize + 1;
                match chosen.values_of(text, at) {
                    Some(values) => {
                        add_rows(parts, &[row_end], &values);
                        start = after_row;
                    }
                    None => start = self.read_other_row(parts, start)?,
                }
                if start != after_row {
                    break 'rows;
                }
            }
        }
        while start < parts.length {
            start = self.read_other_row(parts, start)?;
        }
        Ok(())
    }

    /// Whether a row may have the cells that end at `cell_ends`.
    #[inline(always)]
    fn is_possible(&self, text: &[u8], cell_ends: &[u32]) -> bool {
        match cell_ends.get(self.width - 1..) {
            Some([_]) => true,
            Some(&[filled_end, .., end]) => {
                let spare = &text[filled_end as usize..end as usize];
                cell_ends.len() <= self.most_cells
                    && spare.iter().all(|&byte| byte == self.delimiter || byte == b' ')
            }
            _ => self.allows_short_rows && !cell_ends.is_empty(),
        }
    }

    /// Reads a row, a blank line or a comment, and returns the position after its line break.
    #[inline(never)]
    fn read_other_row(&self, parts: &mut Parts, mut start: usize) -> Result<usize, BadRow> {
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
        // A comment ends with its line, whatever quotes it has.
        let is_marked = token::is_comment(line);
        let rest = if is_marked { &text[..line_end.map_or(0, |end| end + 1)] } else { text };
        let mut row = cells::first_row(rest, self.delimiter);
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
            add_rows(parts, &[(start + end) as u32], &self.values_of(&row, line).map_err(bad)?);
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

/// The last value ends with its row, so that reading can start again from any end.
#[inline(always)]
fn add_rows(parts: &mut Parts, row_ends: &[u32], values: &[i32]) {
    for before_end in 0..values.len() / row_ends.len() {
        row_ends.iter().for_each(|&row_end| parts.set_end(row_end as usize - before_end));
    }
    parts.numbers.extend_from_slice(values);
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
