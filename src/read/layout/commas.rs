//! The rule for a comma between digits, which may be a thousands mark or a decimal comma.
//!
//! In a bare list it separates values only if the list is one line with no other separator. In brackets
//! it does, unless the commas look like those of `[1,234, 12,500]`.

use super::lists::{first_end, token_before};
use crate::read::block::{Block, Span};
use crate::read::error::Error;
use crate::read::rules::Rules;

/// What the commas and the other separators of a bare list have been so far.
#[derive(Default)]
pub struct CommaRule {
    has_value: bool,
    /// Whether a separator other than a comma has come after a value.
    has_gap: bool,
    /// Whether a value has come after that.
    is_strict: bool,
    /// The error that the first comma between digits is, if another separator proves it one.
    unsettled: Option<Error>,
}

/// A span of values, sorted by what the commas say of them.
pub struct Verdict {
    /// The first values, which are right whatever follows.
    pub sure: Span,
    /// The next, which are right if the line stays the only one.
    pub provisional: Span,
    /// What is wrong after those.
    pub error: Option<Error>,
}

impl CommaRule {
    /// Whether nothing in `block` needs a look.
    #[inline]
    pub fn lets_pass(&self, block: &Block) -> bool {
        self.is_strict && block.commas.tight.is_none()
    }

    /// A `--` line has come, so the values are not on one line.
    pub fn divide(&mut self) -> Result<(), Error> {
        self.is_strict = true;
        self.unsettled.take().map_or(Ok(()), Err)
    }

    /// Looks at the text of `span`, which may have no value.
    pub fn check(&mut self, block: &Block, span: Span, rules: &Rules) -> Verdict {
        let within = |position: &usize| (span.from..=span.to).contains(position);
        let tight = block.commas.tight.filter(within);
        let before = |position: usize| block.split(span, position.saturating_sub(1));
        let was_unsettled = self.unsettled.is_some();

        // The first line goes up to `gap`, and is not alone if a value comes after that.
        let gap = self.first_gap(block, span);
        let (_, beyond) = block.split(span, gap.unwrap_or(span.to));
        let mut end = span.to + 1;
        let mut error = None;
        let mut sure_end = if was_unsettled { span.from } else { end };
        if let Some(comma) = tight.filter(|_| !was_unsettled) {
            sure_end = comma;
            self.unsettled = Some(refusal(block, comma, rules));
        }
        if beyond.count > 0 {
            self.is_strict = true;
            error = self.unsettled.take();
            end = if error.is_some() { sure_end.max(beyond.from + 1) } else { end };
        }
        if let Some(comma) = block.commas.thousands.filter(|comma| within(comma) && *comma < end) {
            end = comma;
            error = Some(thousands_mark(block, comma));
        }
        let (accepted, _) = before(end);
        let (sure, provisional) = block.split(accepted, sure_end.saturating_sub(1));
        Verdict { sure, provisional, error }
    }

    /// The position of the first separator other than a comma that follows a value.
    fn first_gap(&mut self, block: &Block, span: Span) -> Option<usize> {
        if self.has_gap || self.is_strict {
            return Some(span.from);
        }
        let from = match (self.has_value, span.count) {
            (true, _) => span.from,
            (false, 0) => return None,
            (false, _) => first_end(block, span),
        };
        self.has_value = true;
        let line_end = block.next_break(from).filter(|&at| at < span.to);
        let line = &block.text()[from..line_end.unwrap_or(span.to)];
        // 0xa0 ends a no-break space.
        let spaces = [memchr::memchr3(b' ', b'\t', b';', line), memchr::memchr(0xa0, line)];
        let gap = spaces.into_iter().flatten().min().map(|at| from + at).or(line_end);
        self.has_gap = gap.is_some();
        gap
    }
}

/// What the commas of a list in brackets have been so far.
#[derive(Default)]
pub struct BracketedCommas {
    has_spaced: bool,
    /// Whether a tight comma has come that cannot be a thousands mark.
    is_settled: bool,
    /// The error that the first tight comma is, if that is not so and others are spaced.
    grouped: Option<Error>,
}

impl BracketedCommas {
    /// Looks at the commas that end the values of `span`. Returns the first that may be a thousands mark.
    #[inline]
    pub fn look(&mut self, block: &Block, span: Span) -> Option<usize> {
        let text = block.text();
        let mut first_grouped = None;
        let mut position = span.from;
        while !self.is_settled && (!self.has_spaced || block.commas.tight.is_some()) {
            let Some(end) = block.next_end(position + 1).filter(|&end| end <= span.to) else {
                break;
            };
            position = end;
            if text[end] != b',' {
                continue;
            }
            let mut after = text[end + 1..].iter().chain(&block.ahead).take(block.ahead.len());
            let is_spaced = after.clone().next().is_some_and(u8::is_ascii_whitespace);
            match after.position(|byte| !byte.is_ascii_digit()) {
                _ if is_spaced => self.has_spaced = true,
                Some(3) if text[end - 1].is_ascii_digit() => {
                    first_grouped = first_grouped.or(Some(end));
                    self.grouped.get_or_insert_with(|| {
                        let expected = "a number without a thousands mark; if these are two values, \
                            put a space after every comma or after none";
                        Error::found(block.line_at(end), around(block, end), expected)
                    });
                }
                _ => self.is_settled = true,
            }
        }
        first_grouped
    }

    #[inline]
    pub fn end_list(&mut self) -> Result<(), Error> {
        let Self { has_spaced, is_settled, grouped } = std::mem::take(self);
        grouped.filter(|_| has_spaced && !is_settled).map_or(Ok(()), Err)
    }
}

/// The digits on both sides of the comma at `position`, as far as any block would show them.
fn around(block: &Block, position: usize) -> Vec<u8> {
    let after = block.text()[position + 1..].iter().chain(&block.ahead).take(block.ahead.len());
    let digits = after.take_while(|byte| byte.is_ascii_digit());
    token_before(block, position).iter().chain(b",").chain(digits).copied().collect()
}

#[cold]
fn refusal(block: &Block, position: usize, rules: &Rules) -> Error {
    let table = rules
        .tables
        .map_or(String::new(), |tables| format!("if this is a table, {}; ", tables.advice));
    let expected = format!(
        "no comma between digits, where it may be a thousands mark or a decimal comma; write such a \
         number without it; {table}if every number is a value, put brackets around the list"
    );
    Error::found(block.line_at(position), around(block, position), expected)
}

/// The error for a comma before three digits that start with 0.
#[cold]
pub fn thousands_mark(block: &Block, position: usize) -> Error {
    let expected =
        "a number without a thousands mark; if these are two values, leave out the leading zero";
    Error::found(block.line_at(position), around(block, position), expected)
}
