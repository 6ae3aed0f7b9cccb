//! Tells what one line at the start of an input is.

use super::cells::without_comment;
use super::token::{self, Notation, Token, is_blank, is_bracket, is_separator};
use crate::kernels::parse::Syntax;

/// What a line at the start of an input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Comment,
    Title,
    /// It is a literal, or opens one.
    Literal,
    /// Values, a row of a table, or a mistake.
    Data,
}

/// The tokens of a line, without its brackets.
fn words_in(line: &str) -> impl Iterator<Item = &str> {
    let separates = |character: char| {
        character.is_ascii() && is_separator(character as u8) || is_blank(character)
    };
    line.split(separates).filter(|word| !token::unquoted(word.as_bytes()).is_empty())
}

/// The kind of a line, unless it has nothing but separators.
pub fn kind_of(whole: &str, notation: &Notation) -> Option<LineKind> {
    // A `#` before a delimiter is a column's name, and `#12,70` may be a row.
    let line = match whole.trim_start_matches(' ').as_bytes() {
        [b'#', b'\t' | b',' | b';', ..] => return Some(LineKind::Title),
        [b'#', b'0'..=b'9', ..] if whole.contains(['\t', ',', ';']) => return Some(LineKind::Data),
        _ => without_comment(whole),
    };
    let kind = kind_of_words(line, notation);
    kind.or((line != whole).then_some(LineKind::Comment))
}

fn kind_of_words(line: &str, notation: &Notation) -> Option<LineKind> {
    let first_value = words_in(line).find(|word| is_value(word, notation));
    let before_value =
        first_value.map_or(line, |word| &line[..word.as_ptr().addr() - line.as_ptr().addr()]);
    let opened = before_value.matches(['[', '{', '(']).count();
    let closed = before_value.matches([']', '}', ')']).count();
    if opened > closed || opened > 0 && !has_only_remarks(before_value) {
        return Some(LineKind::Literal);
    }
    if first_value.is_some() {
        return Some(LineKind::Data);
    }

    let words: Vec<&str> = words_in(line).collect();
    let is_name = |word: &&str| {
        token::classify(notation, word.as_bytes()) == Token::Word
            && word.contains(char::is_alphabetic)
            && !token::is_missing_mark(word)
    };
    match words[..] {
        [] if closed == 0 => (line.trim() == "\"\"").then_some(LineKind::Data),
        // Where values start with letters, one word may be one that is cut short. `x9` may be a slip.
        [only] if notation.syntax == Syntax::Pairs || is_letter_and_digits(only) => {
            Some(LineKind::Data)
        }
        _ if words.iter().any(is_name) => Some(LineKind::Title),
        _ => Some(LineKind::Data),
    }
}

/// Whether a word is a value, or stands where one should, so that skipping it could lose data.
pub fn is_value(word: &str, notation: &Notation) -> bool {
    let bare = word.trim_matches(['"', '\'']);
    word.len() > token::LONGEST
        || token::hides_value(notation, word)
        || token::is_failed_cell(bare.as_bytes())
        || matches!(bare, "NA" | "NaN" | "nan" | "null" | "NULL" | "N/A")
        || word.contains(char::is_control)
}

/// Whether every bracket is a remark on a word before it, as in `Time [ms]`.
fn has_only_remarks(text: &str) -> bool {
    text.match_indices(['[', '{', '(']).all(|(at, _)| {
        let before = text[..at].trim_end();
        let inside = text[at + 1..].split(|c: char| c.is_ascii() && is_bracket(c as u8)).next();
        let is_assigned = before.is_empty() || before.ends_with('=') || before.ends_with("<-");
        !is_assigned && inside.is_some_and(|inside| words_in(inside).next().is_some())
    })
}

fn is_letter_and_digits(word: &str) -> bool {
    let mut characters = word.chars();
    characters.next().is_some_and(char::is_alphabetic)
        && !characters.as_str().is_empty()
        && characters.all(|character| character.is_ascii_digit())
}
