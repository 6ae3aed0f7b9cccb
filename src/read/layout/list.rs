//! Bare values, in lists that lines of `--` divide.

use std::ops::Range;

use super::commas::CommaRule;
use super::length::FirstValue;
use super::lists::{Layout, Lists, Step, first_end, found_first, found_word};
use crate::kernels::parse::Syntax;
use crate::kernels::simd::{inlined, vectorized};
use crate::read::block::{Block, Run};
use crate::read::error::Error;
use crate::read::sink::{Form, List};
use crate::read::token::{self, Token};

pub const ALONE_ON_ITS_LINE: &str = "nothing else on a line with \"--\"";
pub const NO_MIXING: &str = "every value in brackets or none; delete what is not part of the list";

/// Where the reader stands among bare values.
#[derive(Default)]
pub struct ListLayout {
    /// The titles, until the first list takes them as its label.
    titles: String,
    commas: CommaRule,
    first_value: FirstValue,
    /// The first line with data, and the last with `--`, or 0.
    first_line: u64,
    divider_line: u64,
    /// Whether the sink has yet to hear that the last line ended.
    is_in_row: bool,
    /// Whether the last block ended in mid-line.
    is_in_line: bool,
}

impl Layout for ListLayout {
    fn take(&mut self, block: &mut Block, lists: &mut Lists) -> Step {
        vectorized(inlined!(|| self.take_runs_and_marks(block, lists)))?;
        self.is_in_line =
            block.text().last().map_or(self.is_in_line, |&last| !token::is_line_break(last));
        Ok(())
    }

    fn finish(&mut self, lists: &mut Lists) -> Step {
        self.end_values(lists)?;
        lists.finish(!lists.is_open)
    }
}

impl ListLayout {
    pub fn new(titles: String) -> Self {
        Self { titles, ..Self::default() }
    }

    /// It counts bits for each list, which the baseline instruction set does slowly.
    #[inline(always)]
    fn take_runs_and_marks(&mut self, block: &mut Block, lists: &mut Lists) -> Step {
        let mut rest = block.whole();
        for index in 0..block.marks.len() {
            let mark = block.marks[index].clone();
            let (run, after) = block.split(rest, mark.start);
            self.take_run(block, run, true, lists)?;
            self.take_mark(block, mark, lists)?;
            rest = after;
        }
        self.take_run(block, rest, false, lists)
    }

    #[inline(always)]
    fn take_run(
        &mut self,
        block: &mut Block,
        run: Run,
        is_before_mark: bool,
        lists: &mut Lists,
    ) -> Step {
        if run.count > 0 && !lists.is_open {
            if block.first_line_of(run) == self.divider_line {
                return Err(found_first(block, run, ALONE_ON_ITS_LINE).into());
            }
            self.begin(block, first_end(block, run), lists)?;
        }
        if lists.rules.has_rows {
            return self.deliver_rows(block, run, lists);
        }
        if block.syntax == Syntax::Squares || self.commas.lets_pass(block) {
            return self.deliver(block, run, is_before_mark, lists);
        }
        let verdict = self.commas.check(block, run, &lists.rules);
        self.deliver(block, verdict.sure, false, lists)?;
        lists.is_provisional |= verdict.provisional.count > 0;
        self.deliver(block, verdict.provisional, false, lists)?;
        verdict.error.map_or(Ok(()), |error| Err(error.into()))
    }

    #[inline(always)]
    fn deliver(&mut self, block: &mut Block, run: Run, is_last: bool, lists: &mut Lists) -> Step {
        if run.count == 0 {
            return Ok(());
        }
        lists.last_line = block.last_line_of(run);
        match lists.rules.length_advice {
            Some(_) => self.first_value.deliver(block, run, is_last, lists),
            None => lists.deliver(block, run),
        }
    }

    fn deliver_rows(&mut self, block: &mut Block, mut run: Run, lists: &mut Lists) -> Step {
        if block.is_paired && !self.is_in_line && run.count > 0 {
            self.end_row(lists)?;
            lists.last_line = block.last_line_of(run);
            return lists.deliver_pairs(block, run);
        }
        while run.count > 0 {
            let line = block.first_line_of(run);
            if line != lists.last_line {
                self.end_row(lists)?;
            }
            let (row, rest) = block.split_line(run);
            lists.last_line = line;
            self.is_in_row = true;
            lists.deliver(block, row)?;
            run = rest;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_mark(&mut self, block: &Block, mark: Range<usize>, lists: &mut Lists) -> Step {
        let text = &block.text()[mark.clone()];
        let line = block.line_at(mark.start);
        if line != lists.last_line {
            self.end_row(lists)?;
        }
        let expected = match token::classify(block.syntax, text) {
            _ if token::is_bracket(text[0]) => NO_MIXING,
            Token::Divider | Token::Queen(_) if line == self.divider_line => ALONE_ON_ITS_LINE,
            Token::Divider if line == lists.last_line => ALONE_ON_ITS_LINE,
            Token::Divider => {
                self.commas.divide()?;
                if !lists.is_open {
                    self.begin(block, mark.end, lists)?;
                }
                self.end_values(lists)?;
                let last_line = std::mem::replace(&mut lists.last_line, line);
                self.divider_line = line;
                return lists.end(|| last_line.max(1));
            }
            Token::Queen(queen) => {
                if !lists.is_open {
                    self.begin(block, mark.end, lists)?;
                }
                lists.last_line = line;
                return lists.deliver_queen(queen, line);
            }
            Token::Wrong(expected) => expected,
            Token::Word | Token::Integer(_) => {
                return Err(found_word(line, text, block.syntax, &self.advice(line, lists)).into());
            }
        };
        Err(Error::found(line, text, expected).into())
    }

    /// A word on the first line with data may be part of a title or of a table.
    #[cold]
    fn advice(&self, line: u64, lists: &Lists) -> String {
        if !lists.is_at_start() && line != self.first_line {
            return String::new();
        }
        let table =
            lists.rules.tables.map(|tables| format!("; if this is a table, {}", tables.advice));
        format!("{}; if this line is only a title, put # before it", table.unwrap_or_default())
    }

    #[inline(always)]
    fn begin(&mut self, block: &Block, position: usize, lists: &mut Lists) -> Step {
        if !lists.is_at_start() {
            return lists.begin(List::default(), block, position);
        }
        self.first_line = block.line_at(position);
        lists.begin(List { form: Form::Bare, label: &self.titles }, block, position)
    }

    #[inline(always)]
    fn end_values(&mut self, lists: &mut Lists) -> Step {
        self.end_row(lists)?;
        self.first_value.end(lists)
    }

    #[inline(always)]
    fn end_row(&mut self, lists: &mut Lists) -> Step {
        let line = lists.last_line;
        match std::mem::take(&mut self.is_in_row) {
            true => lists.tell(|sink| sink.end_line(), |_| line),
            false => Ok(()),
        }
    }
}
