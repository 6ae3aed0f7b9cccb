//! The rows of a table, whose chosen cells make one list.

use std::collections::VecDeque;

use super::lists::{Layout, Lists, Step};
use crate::read::block::Block;
use crate::read::cells::first_row;
use crate::read::error::Error;
use crate::read::rows::Table;
use crate::read::sink::{Form, List};
use crate::read::token;

/// What a spreadsheet or Canvas calls a row that is about the others.
const SUMMARIES: [&str; 7] =
    ["total", "totals", "grand total", "sum", "average", "mean", "points possible"];
/// Such a row is looked for among so many at each end.
const ROWS_AT_AN_END: usize = 5;

/// The table's lexer has already read each row by itself.
pub struct TableLayout {
    delimiter: u8,
    values_per_row: usize,
    rows: usize,
    /// For each of the latest rows, its error should it be among the last.
    latest: VecDeque<Option<Error>>,
}

impl TableLayout {
    pub fn new(table: &Table) -> Self {
        let delimiter = table.delimiter;
        Self { delimiter, values_per_row: table.columns.len(), rows: 0, latest: VecDeque::new() }
    }

    /// The error for the block's row of this `index`, if it looks like a summary.
    fn summary(&self, block: &Block, index: usize) -> Option<Error> {
        let end_of = |row: usize| block.end_of((row + 1) * self.values_per_row - 1);
        let mut start = index.checked_sub(1).map_or(0, end_of);
        let text = &block.text()[..=end_of(index)];
        // Blank lines and comments may stand between two rows.
        let is_between = |line: &&[u8]| {
            let line = line.trim_ascii();
            token::is_comment(line) || line.iter().all(|&byte| b",;\t ".contains(&byte))
        };
        let lines = text[start..text.len() - 1].split_inclusive(|&byte| token::is_line_break(byte));
        let whole =
            lines.filter(|line| line.last().is_some_and(|&last| token::is_line_break(last)));
        start += whole.take_while(is_between).map(<[u8]>::len).sum::<usize>();
        let is_summary = |cell: &String| {
            SUMMARIES.iter().any(|name| name.eq_ignore_ascii_case(cell.trim_end_matches(':')))
        };
        let expected = "a row of data, not a summary; delete it, or rename it if it is data";
        let error = || Error::found(block.line_at(start), text[start..].trim_ascii(), expected);
        first_row(&text[start..], self.delimiter).cells.iter().any(is_summary).then(error)
    }
}

impl Layout for TableLayout {
    fn take(&mut self, block: &mut Block, lists: &mut Lists) -> Step {
        let mut span = block.whole();
        let rows = span.count / self.values_per_row;
        let first_rows = 0..rows.min(ROWS_AT_AN_END.saturating_sub(self.rows));
        let early = first_rows.into_iter().find_map(|row| Some((row, self.summary(block, row)?)));
        if let Some(&(row, _)) = early.as_ref() {
            (span, _) =
                block.split(span, block.end_of(row * self.values_per_row).saturating_sub(1));
        }
        if span.count > 0 {
            if !lists.is_open {
                lists.begin(List { form: Form::Cells, label: "" }, block, 0)?;
            }
            lists.last_line = block.last_line_of(span);
            lists.deliver(block, span)?;
        }
        if let Some((_, error)) = early {
            return Err(error.into());
        }
        self.rows += rows;
        for row in rows.saturating_sub(ROWS_AT_AN_END)..rows {
            let error = self.summary(block, row);
            self.latest.push_front(error);
        }
        self.latest.truncate(ROWS_AT_AN_END);

        if let Some(row) = block.bad_row.take() {
            return Err(Error::at(block.line_at(row.start), row.problem).into());
        }
        if block.is_last && !block.unfinished.is_empty() {
            let line = block.line_at(block.text().len() - block.unfinished.len());
            let row = block.unfinished.trim_ascii_end();
            return Err(Error::found(line, row, "a closing quote in this row").into());
        }
        Ok(())
    }

    fn finish(&mut self, lists: &mut Lists) -> Step {
        match self.latest.drain(..).flatten().next_back() {
            Some(error) => Err(error.into()),
            None => lists.finish(!lists.is_open),
        }
    }
}
