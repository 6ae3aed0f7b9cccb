//! Lists in brackets, as Java, Python, R and JSON write them.
//!
//! The innermost brackets of a nest are the lists. Words are a label if a bracket opens right after
//! them, and anything else is an error.

use std::mem;
use std::ops::Range;

use super::commas::{BracketedCommas, thousands_mark};
use super::label::Words;
use super::list::{ALONE_ON_ITS_LINE, NO_MIXING};
use super::lists::{Layout, Lists, Step, Tokens, first_end, found_before, found_word};
use crate::read::block::{Block, Span};
use crate::read::error::Error;
use crate::read::sink::{Form, List};
use crate::read::token::{self, Token};

const DEEPEST: usize = 4;
const VALUES_OR_LISTS: &str = "either values or lists inside a bracket";

/// An open bracket.
#[derive(Clone, Copy)]
struct Bracket {
    closing: u8,
    line: u64,
    has_lists: bool,
    /// Why it cannot hold values, if it cannot.
    no_values: Option<&'static str>,
}

/// Where the reader stands among brackets.
#[derive(Default)]
pub struct LiteralLayout {
    brackets: Vec<Bracket>,
    commas: BracketedCommas,
    words: Words,
    /// The last word that could be part of a label. A file's labels are mostly alike.
    known_word: String,
    /// The words before the last `[`, which go on if that proves to be the `[]` of a type.
    declaration: Option<Words>,
    /// The label of the next list: the last name that was given, or else the titles.
    label: String,
    /// The last line with `--`, or 0, and whether no list has come since.
    divider_line: u64,
    is_after_divider: bool,
}

impl Layout for LiteralLayout {
    fn take(&mut self, block: &mut Block, lists: &mut Lists) -> Step {
        self.take_tokens(block, lists)
    }

    fn finish(&mut self, lists: &mut Lists) -> Step {
        self.refuse_words(lists)?;
        if let Some(bracket) = self.brackets.last() {
            let problem = format!("the input ends, expected {}", awaited(bracket));
            return Err(Error::at(lists.last_line, problem).into());
        }
        lists.finish(self.is_after_divider)
    }
}

impl Tokens for LiteralLayout {
    #[inline(always)]
    fn take_span(
        &mut self,
        block: &mut Block,
        span: Span,
        is_before_mark: bool,
        lists: &mut Lists,
    ) -> Step {
        if span.count == 0 {
            return Ok(());
        }
        if !is_before_mark {
            lists.last_line = block.last_line_of(span);
        }
        self.refuse_words(lists)?;
        if !lists.is_open {
            self.begin_values(block, first_end(block, span), lists)?;
        }
        let thousands = block.commas.thousands.filter(|&comma| comma <= span.to);
        let before = thousands.map_or(span, |comma| block.split(span, comma - 1).0);
        if let Some(comma) = self.commas.look(block, before) {
            let (sure, doubtful) = block.split(before, comma - 1);
            lists.deliver(block, sure)?;
            lists.is_provisional = true;
            lists.deliver(block, doubtful)?;
        } else {
            lists.deliver(block, before)?;
        }
        thousands.map_or(Ok(()), |comma| Err(thousands_mark(block, comma).into()))
    }

    #[inline(always)]
    fn take_mark(&mut self, block: &Block, mark: Range<usize>, lists: &mut Lists) -> Step {
        let text = &block.text()[mark.clone()];
        let line = block.line_at(mark.start);
        let last_line = mem::replace(&mut lists.last_line, line);
        if line == self.divider_line {
            return Err(Error::found(line, text, ALONE_ON_ITS_LINE).into());
        }
        match text[0] {
            b'[' => self.open(b']', block, mark.end, lists),
            b'{' => self.open(b'}', block, mark.end, lists),
            b'(' => self.open(b')', block, mark.end, lists),
            b']' | b'}' | b')' => self.close(text[0], block, mark.end, lists),
            _ if !lists.is_open && text.iter().eq(self.known_word.as_bytes()) => {
                self.take_known_word(block, mark.end, lists)
            }
            _ => self.take_token(block, mark, line == last_line, lists),
        }
    }
}

impl LiteralLayout {
    pub fn new(titles: String) -> Self {
        Self { label: titles, ..Self::default() }
    }

    fn take_token(
        &mut self,
        block: &Block,
        mark: Range<usize>,
        shares_line: bool,
        lists: &mut Lists,
    ) -> Step {
        let text = &block.text()[mark.clone()];
        let word = String::from_utf8_lossy(text);
        let line = lists.last_line;
        let kind = token::classify(block.notation, text);
        let expected = match kind {
            Token::Word
                if lists.is_open
                    || token::is_missing_mark(&word) && !word.ends_with([':', '=']) =>
            {
                return Err(found_word(line, text, block.notation, "").into());
            }
            Token::Word if token::hides_value(block.notation, &word) => {
                "only lists and their labels; delete any value that is outside the lists"
            }
            Token::Word => {
                self.known_word.replace_range(.., &word);
                return self.take_known_word(block, mark.end, lists);
            }
            Token::OtherValue => {
                self.refuse_words(lists)?;
                if !lists.is_open {
                    self.begin_values(block, mark.end, lists)?;
                }
                return lists.deliver_other(text, line);
            }
            Token::Divider if !self.brackets.is_empty() => block.notation.expected,
            Token::Divider if shares_line => ALONE_ON_ITS_LINE,
            Token::Divider => {
                self.refuse_words(lists)?;
                self.divider_line = line;
                if mem::replace(&mut self.is_after_divider, true) {
                    lists.begin(List::default(), block, mark.end)?;
                }
                return lists.end(|| line);
            }
            Token::Wrong(expected) => expected,
            Token::Empty => return Ok(()),
            Token::Integer(_) | Token::Pair(_) => NO_MIXING,
        };
        Err(Error::found(line, text, expected).into())
    }

    #[inline(always)]
    fn take_known_word(&mut self, block: &Block, end: usize, lists: &Lists) -> Step {
        let next_byte = block.text().get(end).copied().unwrap_or(b' ');
        self.words.push(&self.known_word, lists.last_line, next_byte);
        if self.words.is_too_long() { self.refuse_words(lists) } else { Ok(()) }
    }

    #[inline(always)]
    fn open(&mut self, closing: u8, block: &Block, position: usize, lists: &mut Lists) -> Step {
        if lists.is_open {
            return Err(found_before(block, position, VALUES_OR_LISTS).into());
        }
        if self.brackets.len() == DEEPEST {
            return Err(found_before(block, position, "brackets nested at most 4 deep").into());
        }
        self.declaration = None;
        let no_values =
            if self.words.text.is_empty() { None } else { self.take_label(closing, lists)? };
        self.brackets.push(Bracket { closing, line: lists.last_line, has_lists: false, no_values });
        Ok(())
    }

    /// Takes the words as a label, and says why the bracket after them cannot hold values.
    fn take_label(&mut self, closing: u8, lists: &Lists) -> Step<Option<&'static str>> {
        let is_first = lists.is_at_start() && self.brackets.is_empty();
        if !self.words.has_name() || self.words.is_listed && !is_first {
            self.refuse_words(lists)?;
        }
        if self.words.ends_in_sign() {
            self.words.move_into(&mut self.label);
            return Ok(None);
        }
        let words = mem::take(&mut self.words);
        let no_values = match closing {
            b']' if words.ends_in_type() => Some("an array's values, not its size; leave that out"),
            b')' if words.is_unknown_call() => Some(
                "a list, not a function's arguments; write the values out in square brackets, as numpy's tolist() does",
            ),
            _ => None,
        };
        if words.is_naming() || self.brackets.is_empty() || self.label.is_empty() {
            self.label.clone_from(&words.text);
        }
        self.declaration = (closing == b']' && words.may_declare_array()).then_some(words);
        Ok(no_values)
    }

    #[inline(always)]
    fn close(&mut self, closing: u8, block: &Block, position: usize, lists: &mut Lists) -> Step {
        self.refuse_words(lists)?;
        self.commas.end_list()?;
        let bracket = match self.brackets.last() {
            Some(bracket) if bracket.closing == closing => *bracket,
            Some(bracket) => return Err(found_before(block, position, awaited(bracket)).into()),
            None => {
                return Err(found_before(block, position, "an opening bracket before it").into());
            }
        };
        if !lists.is_open && !bracket.has_lists {
            if let Some(declaration) = self.declaration.take() {
                self.words =
                    Words { text: declaration.text + "[]", is_tight: false, ..declaration };
                self.brackets.pop();
                return Ok(());
            }
            self.begin_values(block, position, lists)?;
        }
        self.brackets.pop();
        if let Some(outer) = self.brackets.last_mut() {
            outer.has_lists = true;
        }
        let line = lists.last_line;
        lists.end(|| line)
    }

    /// Begins the list of the innermost bracket, with the token that ends at `position`.
    #[inline(always)]
    fn begin_values(&mut self, block: &Block, position: usize, lists: &mut Lists) -> Step {
        let refusal = match self.brackets.last() {
            None => Some(NO_MIXING),
            Some(bracket) if bracket.has_lists => Some(VALUES_OR_LISTS),
            Some(bracket) => bracket.no_values,
        };
        if let Some(expected) = refusal {
            return Err(found_before(block, position, expected).into());
        }
        let form = Form::Bracketed { is_nested: self.brackets.len() > 1 };
        lists.begin(List { form, label: &self.label }, block, position)?;
        self.label.clear();
        self.is_after_divider = false;
        Ok(())
    }

    /// Fails if there are words that no bracket has explained.
    #[inline(always)]
    fn refuse_words(&self, lists: &Lists) -> Step {
        let Words { text, line, .. } = &self.words;
        if text.is_empty() {
            return Ok(());
        }
        let advice = match text.starts_with('=') {
            true => "; leave out the size in the declaration before it",
            false => ", or a label right before a bracket; delete whatever is not part of a list",
        };
        Err(found_word(*line, text.as_bytes(), lists.rules.notation, advice).into())
    }
}

fn awaited(bracket: &Bracket) -> String {
    format!("\"{}\" to close the bracket on line {}", char::from(bracket.closing), bracket.line)
}
