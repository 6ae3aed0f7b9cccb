//! Bare values, in lists that lines of `--` divide.

use std::ops::Range;

use super::commas::CommaRule;
use super::length::FirstValue;
use super::lists::{Layout, Lists, Step, Tokens, first_end, found_first, found_word};
use crate::kernels::parse::Syntax;
use crate::read::block::{Block, Span};
use crate::read::error::Error;
use crate::read::rules::Lengths;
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
    /// The line of a `""` that is alone on it so far.
    empty_line: Option<u64>,
    last_empty_line: u64,
    /// Whether the sink has yet to hear that the last line ended.
    is_in_row: bool,
    /// Whether the last block ended in mid-line.
    is_in_line: bool,
}

impl Layout for ListLayout {
    fn take(&mut self, block: &mut Block, lists: &mut Lists) -> Step {
        self.take_tokens(block, lists)?;
        self.is_in_line =
            block.text().last().map_or(self.is_in_line, |&last| !token::is_line_break(last));
        Ok(())
    }

    fn finish(&mut self, lists: &mut Lists) -> Step {
        self.refuse_empty_cell(0)?;
        self.end_values(lists)?;
        lists.finish(!lists.is_open)
    }
}

impl Tokens for ListLayout {
    #[inline(always)]
    fn take_span(
        &mut self,
        block: &mut Block,
        span: Span,
        is_before_mark: bool,
        lists: &mut Lists,
    ) -> Step {
        if self.empty_line.is_some() && span.count > 0 {
            self.refuse_empty_cell(block.first_line_of(span))?;
        }
        if span.count > 0 && !lists.is_open {
            if block.first_line_of(span) == self.divider_line {
                return Err(found_first(block, span, ALONE_ON_ITS_LINE).into());
            }
            self.begin(block, first_end(block, span), lists)?;
        }
        if lists.rules.has_rows {
            return self.deliver_rows(block, span, lists);
        }
        if block.notation.syntax == Syntax::Pairs || self.commas.lets_pass(block) {
            return self.deliver(block, span, is_before_mark, lists);
        }
        let verdict = self.commas.check(block, span, &lists.rules);
        self.deliver(block, verdict.sure, false, lists)?;
        lists.is_provisional |= verdict.provisional.count > 0;
        self.deliver(block, verdict.provisional, false, lists)?;
        verdict.error.map_or(Ok(()), |error| Err(error.into()))
    }

    #[inline(always)]
    fn take_mark(&mut self, block: &Block, mark: Range<usize>, lists: &mut Lists) -> Step {
        let text = &block.text()[mark.clone()];
        let line = block.line_at(mark.start);
        if line != lists.last_line {
            self.end_row(lists)?;
        }
        self.refuse_empty_cell(line)?;
        let expected = match token::classify(block.notation, text) {
            _ if token::is_bracket(text[0]) => NO_MIXING,
            Token::Divider | Token::OtherValue if line == self.divider_line => ALONE_ON_ITS_LINE,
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
            Token::OtherValue => {
                if !lists.is_open {
                    self.begin(block, mark.end, lists)?;
                }
                lists.last_line = line;
                return lists.deliver_other(text, line);
            }
            Token::Empty => {
                let has_company = line == lists.last_line || line == self.last_empty_line;
                self.empty_line = (!has_company).then_some(line);
                self.last_empty_line = line;
                return Ok(());
            }
            Token::Wrong(expected) => expected,
            Token::Word | Token::Integer(_) | Token::Pair(_) => {
                return Err(
                    found_word(line, text, block.notation, &self.advice(line, lists)).into()
                );
            }
        };
        Err(Error::found(line, text, expected).into())
    }
}

impl ListLayout {
    pub fn new(titles: String) -> Self {
        Self { titles, ..Self::default() }
    }

    #[inline(always)]
    fn deliver(&mut self, block: &mut Block, span: Span, is_last: bool, lists: &mut Lists) -> Step {
        if span.count == 0 {
            return Ok(());
        }
        lists.last_line = block.last_line_of(span);
        match lists.rules.lengths {
            Lengths::Guessed => self.first_value.deliver(block, span, is_last, lists),
            _ => lists.deliver(block, span),
        }
    }

    fn deliver_rows(&mut self, block: &mut Block, mut span: Span, lists: &mut Lists) -> Step {
        if block.is_paired && !self.is_in_line && span.count > 0 {
            self.end_row(lists)?;
            lists.last_line = block.last_line_of(span);
            return lists.deliver_pairs(block, span);
        }
        while span.count > 0 {
            let line = block.first_line_of(span);
            if line != lists.last_line {
                self.end_row(lists)?;
            }
            let (row, rest) = block.split_line(span);
            lists.last_line = line;
            self.is_in_row = true;
            lists.deliver(block, row)?;
            span = rest;
        }
        Ok(())
    }

    /// A `""` on a line of its own is how a single column writes a missing value.
    #[inline(always)]
    fn refuse_empty_cell(&mut self, next_line: u64) -> Step {
        let expected = "a value, not an empty cell; fill it or delete the line";
        let alone = self.empty_line.take().filter(|&line| line != next_line);
        alone.map_or(Ok(()), |line| Err(Error::found(line, "\"\"", expected).into()))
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
