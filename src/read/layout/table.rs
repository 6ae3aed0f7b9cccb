//! The rows of a table, whose chosen cells make one list.

use super::lists::{Layout, Lists, Step};
use crate::read::block::Block;
use crate::read::error::Error;
use crate::read::sink::{Form, List};

/// A table needs no state: its lexer has already read each row by itself.
pub struct TableLayout;

impl Layout for TableLayout {
    fn take(&mut self, block: &mut Block, lists: &mut Lists) -> Step {
        let run = block.whole();
        if run.count > 0 {
            if !lists.is_open {
                lists.begin(List { form: Form::Cells, label: "" }, block, 0)?;
            }
            lists.last_line = block.last_line_of(run);
            lists.deliver(block, run)?;
        }
        if let Some(row) = block.bad_row.take() {
            return Err(Error::at(block.line_at(row.start), row.problem).into());
        }
        if block.is_last && !block.unfinished.is_empty() {
            let line = block.line_at(block.text().len() - block.unfinished.len());
            return Err(Error::found(line, &block.unfinished, "a closing quote in this row").into());
        }
        Ok(())
    }

    fn finish(&mut self, lists: &mut Lists) -> Step {
        lists.finish(!lists.is_open)
    }
}
