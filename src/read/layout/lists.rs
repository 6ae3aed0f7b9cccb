//! What all layouts share: counting lists and values, and giving a line to what the sink refuses.

use std::ops::Range;

use crate::kernels::parse::Syntax;
use crate::kernels::simd::{inlined, vectorized};
use crate::message::counted;
use crate::read::block::{Block, Span};
use crate::read::error::Error;
use crate::read::rules::{ANY_NUMBER, Rules};
use crate::read::sink::{Flow, Halt, List, Sink};
use crate::read::token::{self, Notation};

/// The most values in a list.
const MOST_VALUES: usize = i32::MAX as usize;

/// Why reading ends before the input does.
pub enum Stop {
    /// The sink needs no more.
    Done,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Whether reading goes on.
pub type Step<T = ()> = Result<T, Stop>;

/// One way in which lists are written.
pub trait Layout {
    /// Takes the next block.
    fn take(&mut self, block: &mut Block, lists: &mut Lists) -> Step;

    /// The input ends.
    fn finish(&mut self, lists: &mut Lists) -> Step;
}

/// A layout that takes a block's numbers and its other tokens in their order.
pub trait Tokens {
    fn take_span(
        &mut self,
        block: &mut Block,
        span: Span,
        is_before_mark: bool,
        lists: &mut Lists,
    ) -> Step;

    fn take_mark(&mut self, block: &Block, mark: Range<usize>, lists: &mut Lists) -> Step;

    /// It counts bits for each mark, which the baseline instruction set does slowly.
    fn take_tokens(&mut self, block: &mut Block, lists: &mut Lists) -> Step {
        vectorized(inlined!(|| {
            let mut rest = block.whole();
            for index in 0..block.marks.len() {
                let mark = block.marks[index].clone();
                let (span, after) = block.split(rest, mark.start);
                self.take_span(block, span, true, lists)?;
                self.take_mark(block, mark, lists)?;
                rest = after;
            }
            self.take_span(block, rest, false, lists)
        }))
    }
}

/// The lists so far, and the sink that hears of them.
pub struct Lists<'a> {
    sink: &'a mut dyn Sink,
    pub rules: Rules<'a>,
    count: usize,
    /// The numbers of the open list, and the most that it may have.
    numbers: usize,
    most_numbers: usize,
    pub is_open: bool,
    /// The last line that had a value or a mark, or 0.
    pub last_line: u64,
    /// Whether the values so far may yet prove misread, so that the sink's being done must wait.
    pub is_provisional: bool,
    is_done: bool,
}

impl<'a> Lists<'a> {
    pub fn new(sink: &'a mut dyn Sink, rules: Rules<'a>) -> Self {
        let has_two_numbers = rules.notation.syntax == Syntax::Pairs || rules.has_rows;
        Self {
            sink,
            rules,
            count: 0,
            numbers: 0,
            most_numbers: MOST_VALUES << usize::from(has_two_numbers),
            is_open: false,
            last_line: 0,
            is_provisional: false,
            is_done: false,
        }
    }

    /// Whether no list has begun.
    pub fn is_at_start(&self) -> bool {
        self.count == 0
    }

    /// Begins a list with the token that ends at `position`.
    #[inline(always)]
    pub fn begin(&mut self, list: List, block: &Block, position: usize) -> Step {
        if self.count == self.rules.lists {
            let expected = no_more_lists(self.rules.lists);
            return Err(found_before(block, position, expected).into());
        }
        self.count += 1;
        self.numbers = 0;
        self.is_open = true;
        self.tell(|sink| sink.begin_list(list), |_| block.line_at(position))
    }

    /// Hands the sink the numbers of `span`.
    #[inline(always)]
    pub fn deliver(&mut self, block: &mut Block, span: Span) -> Step {
        self.deliver_by(block, span, |sink, block| match span.count == block.count() {
            true => sink.block(block),
            false => sink.numbers(&block.numbers()[span.first..][..span.count]),
        })
    }

    /// Hands the sink a span of lines that have two numbers each.
    pub fn deliver_pairs(&mut self, block: &mut Block, span: Span) -> Step {
        self.deliver_by(block, span, |sink, block| {
            sink.pairs(&block.numbers()[span.first..][..span.count])
        })
    }

    #[inline(always)]
    fn deliver_by(
        &mut self,
        block: &mut Block,
        span: Span,
        hand_over: impl FnOnce(&mut dyn Sink, &mut Block) -> Flow,
    ) -> Step {
        if span.count == 0 || self.is_done {
            return Ok(());
        }
        let room = self.most_numbers - self.numbers;
        if span.count > room {
            let end = block.end_of(span.first + room);
            return Err(found_before(block, end, "a list of at most 2147483647 values").into());
        }
        self.numbers += span.count;
        let flow = hand_over(self.sink, block);
        self.follow(flow, |index| {
            block.line_at(block.end_of(span.first + index.min(span.count - 1)))
        })
    }

    pub fn deliver_other(&mut self, text: &[u8], line: u64) -> Step {
        self.tell(|sink| sink.other_value(text), |_| line)
    }

    /// Ends the open list, if there is one.
    #[inline(always)]
    pub fn end(&mut self, line: impl FnOnce() -> u64) -> Step {
        match std::mem::take(&mut self.is_open) {
            true => self.tell(|sink| sink.end_list(), |_| line()),
            false => Ok(()),
        }
    }

    /// The input ends. With `has_empty_last`, there is an empty list if one more is wanted.
    pub fn finish(&mut self, has_empty_last: bool) -> Step {
        let line = self.last_line.max(1);
        self.end(|| line)?;
        let count = self.count + usize::from(has_empty_last);
        if self.rules.lists != ANY_NUMBER && count < self.rules.lists {
            let problem = too_few_lists(count, self.rules.lists);
            return Err(Error::at(line, problem).into());
        }
        self.tell(|sink| sink.end_input(), |_| line)
    }

    /// Tells the sink something. `line_of` gives the line of the number that it refuses.
    #[inline(always)]
    pub fn tell(
        &mut self,
        event: impl FnOnce(&mut dyn Sink) -> Flow,
        line_of: impl FnOnce(usize) -> u64,
    ) -> Step {
        let flow = if self.is_done { Ok(()) } else { event(self.sink) };
        self.follow(flow, line_of)
    }

    #[inline(always)]
    fn follow(&mut self, flow: Flow, line_of: impl FnOnce(usize) -> u64) -> Step {
        match flow.map_err(|halt| *halt) {
            Ok(()) => {}
            Err(Halt::Done) if self.is_provisional => self.is_done = true,
            Err(Halt::Done) => return Err(Stop::Done),
            Err(Halt::Refuse { index, problem }) => {
                return Err(Error::at(line_of(index), problem).into());
            }
        }
        Ok(())
    }
}

/// What was expected in place of a list after the last.
pub fn no_more_lists(wanted: usize) -> String {
    format!("no more lists: this program takes {}", counted(wanted, "list"))
}

pub fn too_few_lists(found: usize, wanted: usize) -> String {
    format!(
        "the input ends after {}, expected {}, each in brackets or with a line of \"--\" between them",
        counted(found, "list"),
        counted(wanted, "list")
    )
}

/// The token that ends at `position`.
pub fn token_before(block: &Block, position: usize) -> &[u8] {
    let text = &block.text()[..position];
    let length = text.iter().rev().take_while(|&&byte| !token::is_separator(byte)).count();
    &text[position - length.max(1).min(position)..]
}

/// An error about the token that ends at `position`.
#[cold]
pub fn found_before(block: &Block, position: usize, expected: impl std::fmt::Display) -> Error {
    Error::found(block.line_at(position), token_before(block, position), expected)
}

/// An error about the first value of `span`.
#[cold]
pub fn found_first(block: &Block, span: Span, expected: impl std::fmt::Display) -> Error {
    found_before(block, first_end(block, span), expected)
}

/// Where the first value of `span` ends.
#[inline(always)]
pub fn first_end(block: &Block, span: Span) -> usize {
    let end = block.next_end(span.from + 1).unwrap_or(span.to);
    match block.notation.syntax {
        Syntax::Integers => end,
        Syntax::Pairs => block.next_end(end + 1).unwrap_or(end),
    }
}

/// An error about a word that stands where a value should.
#[cold]
pub fn found_word(line: u64, word: &[u8], notation: &Notation, advice: &str) -> Error {
    let is_missing = token::is_missing_mark(&String::from_utf8_lossy(word));
    let advice = if is_missing { ", not a missing value; fill it in or delete it" } else { advice };
    Error::found(line, word, format_args!("{}{advice}", notation.expected))
}
