//! The rows of a table, whose chosen cells make one list.

use super::lists::{Layout, Lists, Step};
use crate::read::block::Block;
use crate::read::error::Error;
use crate::read::sink::{Form, List};

/// What a spreadsheet calls a last row that sums up the others.
const SUMMARIES: [&str; 6] = ["total", "totals", "grand total", "sum", "average", "mean"];

/// The table's lexer has already read each row by itself.
#[derive(Default)]
pub struct TableLayout {
    /// The error for the latest row, should it be the last, if it looks like a summary.
    summary: Option<Error>,
}

impl Layout for TableLayout {
    fn take(&mut self, block: &mut Block, lists: &mut Lists) -> Step {
        let run = block.whole();
        if run.count > 0 {
            if !lists.is_open {
                lists.begin(List { form: Form::Cells, label: "" }, block, 0)?;
            }
            lists.last_line = block.last_line_of(run);
            self.summary = summary_row(&block.text()[..block.end_of(run.count - 1)]).map(|row| {
                let expected =
                    "a row of data, not a summary; delete it, or rename it if it is data";
                Error::found(lists.last_line, row, expected)
            });
            lists.deliver(block, run)?;
        }
        if let Some(row) = block.bad_row.take() {
            return Err(Error::at(block.line_at(row.start), row.problem).into());
        }
        if block.is_last && !block.unfinished.is_empty() {
            let line = block.line_at(block.text().len() - block.unfinished.len());
            return Err(Error::found(
                line,
                block.unfinished.trim_ascii_end(),
                "a closing quote in this row",
            )
            .into());
        }
        Ok(())
    }

    fn finish(&mut self, lists: &mut Lists) -> Step {
        match self.summary.take() {
            Some(error) => Err(error.into()),
            None => lists.finish(!lists.is_open),
        }
    }
}

/// The last line of `rows`, if its first filled cell names a summary.
fn summary_row(rows: &[u8]) -> Option<&[u8]> {
    let rows = rows.trim_ascii_end();
    let row = &rows[memchr::memrchr2(b'\n', b'\r', rows).map_or(0, |end| end + 1)..];
    let mut cells = row.split(|byte| b",;\t\":".contains(byte)).map(<[u8]>::trim_ascii);
    let first = cells.find(|cell| !cell.is_empty())?;
    // Where spaces separate the cells, the numbers are still part of it.
    let name = first.split(|byte| byte.is_ascii_digit() || *byte == b'-').next()?;
    let is_whole = name.len() == first.len() || name.ends_with(b" ") && cells.next().is_none();
    let is_name = |summary: &&str| name.trim_ascii().eq_ignore_ascii_case(summary.as_bytes());
    (is_whole && SUMMARIES.iter().any(is_name)).then_some(row)
}
