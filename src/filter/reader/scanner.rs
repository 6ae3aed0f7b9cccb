//! Splits text into tokens and lines, and decides when a block's vector result can be taken.

use std::{fmt, io, mem};

use super::blocks::Block;
use super::lists::Lists;
use super::sink::{Halt, Layout, Sink};
use super::token::{self, LONGEST, NO_TIGHT_COMMA, Parsed, Value, is_separator};
use crate::filter::{Error, mismatch};
use crate::kernels::parse::Clean;

/// Why reading ends.
pub enum End {
    Done,
    Bad(Finding),
    Unreadable(io::Error),
    Failed(Error),
}

/// Whether reading goes on.
pub type Step = Result<(), Box<End>>;

/// Something wrong with the input, and where.
pub struct Finding {
    pub line: u64,
    pub problem: String,
}

impl Finding {
    #[cold]
    pub fn new(line: u64, found: impl AsRef<[u8]>, expected: impl fmt::Display) -> Self {
        Self { line, problem: mismatch(found, expected) }
    }

    #[cold]
    pub fn raise(self) -> Step {
        Err(Box::new(End::Bad(self)))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.problem)
    }
}

/// The state that lasts from block to block.
pub struct Scanner<'a, S> {
    lists: Lists<'a, S>,
    after_carriage_return: bool,
    in_comment: bool,
    /// The last token, while it ends in a digit and nothing but a comma has followed.
    before_comma: Vec<u8>,
}

impl<'a, S: Sink> Scanner<'a, S> {
    pub fn new(sink: &'a mut S) -> Self {
        let lists = Lists::new(sink);
        Self { lists, after_carriage_return: false, in_comment: false, before_comma: Vec::new() }
    }

    /// Takes the next block. The last always gives an [`End`].
    pub fn take(&mut self, block: &mut Block) -> Step {
        let text = block.text();
        match block.clean().filter(|(clean, _)| self.can_take(text, clean)) {
            Some((clean, numbers)) => self.take_clean(text, &clean, numbers)?,
            None => self.scan(text)?,
        }
        if let Some(&last) = text.last() {
            self.after_carriage_return = last == b'\r';
        }
        match block.end.take() {
            None => Ok(()),
            Some(Ok(())) => self.lists.finish().and(Err(Box::new(End::Done))),
            Some(Err(error)) => Err(Box::new(End::Unreadable(error))),
        }
    }

    /// Whether scanning `text` would find nothing but its numbers.
    fn can_take(&self, text: &[u8], clean: &Clean) -> bool {
        let has_tight_comma =
            clean.tight_comma || text.ends_with(b",") && ends_in_digit(&text[..text.len() - 1]);
        let commas_are_settled = match self.lists.is_in_doubt() {
            true => clean.line_breaks == 0,
            false => {
                self.lists.commas_separate() || !has_tight_comma && self.before_comma.is_empty()
            }
        };
        let rows_are_whole = S::LAYOUT != Layout::Pairs
            || self.lists.is_in_brackets()
            || !clean.unpaired
                && !self.lists.line_has_data()
                && text.last().is_some_and(is_line_break);
        !self.in_comment
            && commas_are_settled
            && rows_are_whole
            && self.lists.can_extend(clean.numbers)
    }

    fn take_clean(&mut self, text: &[u8], clean: &Clean, numbers: &[i32]) -> Step {
        if text.is_empty() {
            return Ok(());
        }
        self.before_comma.clear();
        let ends_a_crlf = self.after_carriage_return && text.starts_with(b"\n");
        let first_line = self.lists.line - u64::from(ends_a_crlf);
        let last_line = first_line + clean.line_breaks;
        if let Some(last) = text.iter().rposition(|&byte| !is_separator(byte)) {
            self.lists.line = last_line - line_breaks(&text[last..]);
            if let Err(halt) = self.lists.extend(numbers) {
                let index = if let Halt::Refuse { index, .. } = *halt { index } else { 0 };
                let line = first_line + line_breaks(&text[..token_start(text, index)]);
                self.lists.heed_at(line, Err(halt))?;
                self.lists.stop_if_done()?;
            }
        }
        self.lists.line = last_line;
        Ok(())
    }

    fn scan(&mut self, text: &[u8]) -> Step {
        let mut at = 0;
        while at < text.len() {
            if self.in_comment {
                let Some(skipped) = memchr::memchr2(b'\n', b'\r', &text[at..]) else { break };
                self.in_comment = false;
                at += skipped;
            }
            let byte = text[at];
            if !self.before_comma.is_empty() {
                self.after_comma(&text[at..])?;
            }
            if !is_separator(byte) {
                at += self.token(&text[at..])?;
                continue;
            }
            let after_carriage_return =
                || text[..at].last().map_or(self.after_carriage_return, |&b| b == b'\r');
            match byte {
                b'\n' if after_carriage_return() => {}
                b'\n' | b'\r' => self.lists.end_line()?,
                b'[' | b'{' => self.lists.open(byte)?,
                b']' | b'}' => self.lists.close(byte)?,
                _ => {}
            }
            at += 1;
        }
        Ok(())
    }

    /// Reads the token that `text` starts with, and returns how many bytes that took.
    #[inline]
    fn token(&mut self, text: &[u8]) -> Result<usize, Box<End>> {
        let length = text.iter().position(|&b| is_separator(b) || b == b'#').unwrap_or(text.len());
        let line = self.lists.line;
        if length == 0 {
            let word = &text[..token_length(text)];
            if token::is_failed_cell(word) {
                Finding::new(line, word, S::Value::EXPECTED).raise()?;
            }
            self.in_comment = true;
            return Ok(1);
        }
        let (token, is_before_comma) = (&text[..length], text.get(length) == Some(&b','));
        if length > LONGEST {
            Finding::new(line, token, "a token of at most 4 KiB").raise()?;
        }
        match Some(token::unquoted(token)).filter(|bare| !bare.is_empty()).map(S::Value::parse) {
            Some(Parsed::Value(value)) => self.lists.value(value, token)?,
            _ => self.unusual(token, is_before_comma)?,
        }
        if is_before_comma && ends_in_digit(token) && !self.lists.commas_separate() {
            self.before_comma.extend_from_slice(&text[..=length]);
            return Ok(length + 1);
        }
        self.lists.stop_if_done()?;
        Ok(length)
    }

    /// Reads a token that is not a value as it stands.
    #[cold]
    fn unusual(&mut self, token: &[u8], is_before_comma: bool) -> Step {
        let line = self.lists.line;
        let text = String::from_utf8_lossy(token);
        if let Some(expected) = token::spaced_thousands(&text) {
            return Finding::new(line, token, expected).raise();
        }
        for piece in text.split(token::is_blank) {
            let bare = token::unquoted(piece.as_bytes());
            let expected = match bare {
                b"" => continue,
                b"--" if self.lists.divide()? => continue,
                _ => match S::Value::parse(bare) {
                    Parsed::Value(value) => {
                        self.lists.value(value, token)?;
                        continue;
                    }
                    Parsed::Wrong(expected) => expected,
                    Parsed::Other if piece.contains(char::is_control) => {
                        "text in UTF-8, or in UTF-16 with a byte-order mark"
                    }
                    Parsed::Other if is_word(piece) => {
                        self.lists.word(piece)?;
                        continue;
                    }
                    Parsed::Other if is_before_comma && piece.starts_with('"') => NO_TIGHT_COMMA,
                    Parsed::Other => S::Value::EXPECTED,
                },
            };
            self.lists.refuse_words()?;
            return Finding::new(line, piece, expected).raise();
        }
        Ok(())
    }

    /// Looks at what follows a digit and a comma.
    fn after_comma(&mut self, text: &[u8]) -> Step {
        if text[0].is_ascii_digit() && !self.lists.is_in_doubt() {
            let mut found = mem::take(&mut self.before_comma);
            found.extend(text.iter().take(token_length(text)).take_while(|&&byte| byte != b'#'));
            self.lists.doubt(Finding::new(self.lists.line, found, NO_TIGHT_COMMA))?;
        }
        self.before_comma.clear();
        self.lists.stop_if_done()
    }
}

/// Whether a token may be part of a title or a label.
fn is_word(token: &str) -> bool {
    token.chars().find(|character| character.is_alphanumeric()).is_none_or(char::is_alphabetic)
}

fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn ends_in_digit(text: &[u8]) -> bool {
    text.last().is_some_and(u8::is_ascii_digit)
}

/// The length of the token that `text` starts with, or more than the longest.
fn token_length(text: &[u8]) -> usize {
    text.iter().take(LONGEST + 1).take_while(|&&byte| !is_separator(byte)).count()
}

fn line_breaks(text: &[u8]) -> u64 {
    let all = memchr::memchr2_iter(b'\n', b'\r', text).count();
    (all - text.windows(2).filter(|pair| pair == b"\r\n").count()) as u64
}

/// Where the token of this index starts.
#[cold]
fn token_start(text: &[u8], index: usize) -> usize {
    let starts = |&at: &usize| !is_separator(text[at]) && (at == 0 || is_separator(text[at - 1]));
    (0..text.len()).filter(starts).nth(index).unwrap_or(0)
}
