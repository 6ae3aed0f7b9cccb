//! Tells what one line at the start of an input is.

use super::quotes::unquoted_places;
use super::token::{self, Token, is_blank, is_bracket, is_separator};
use crate::kernels::parse::Syntax;

/// What a line at the start of an input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// Nothing but separators and a comment.
    Blank,
    Title,
    /// It is a literal, or opens one.
    Literal,
    /// Values, a row of a table, or a mistake.
    Data,
}

/// `line` up to its comment. In a table a cell may hold `#`, so there a comment needs a space,
/// and is outside quotes.
pub fn without_comment(line: &str, is_in_table: bool) -> &str {
    let starts_comment = |&at: &usize| {
        let is_spaced = line[..at].trim().is_empty() || line[at..].starts_with("# ");
        (is_spaced || !is_in_table) && !token::is_failed_cell(&line.as_bytes()[at..])
    };
    let start = match is_in_table {
        true => unquoted_places(line, b'#').find(starts_comment),
        false => line.match_indices('#').map(|(at, _)| at).find(starts_comment),
    };
    &line[..start.unwrap_or(line.len())]
}

/// The tokens of a line, without its brackets.
pub fn words_in(line: &str) -> impl Iterator<Item = &str> {
    let separates = |character: char| {
        character.is_ascii() && is_separator(character as u8) || is_blank(character)
    };
    line.split(separates).filter(|word| !token::unquoted(word.as_bytes()).is_empty())
}

/// Reads a line that has no comment.
pub fn kind_of(line: &str, syntax: Syntax) -> LineKind {
    let first_value = words_in(line).find(|word| is_value(word, syntax));
    let before_value =
        first_value.map_or(line, |word| &line[..word.as_ptr().addr() - line.as_ptr().addr()]);
    let opened = before_value.matches(['[', '{', '(']).count();
    let closed = before_value.matches([']', '}', ')']).count();
    if opened > closed || opened > 0 && !has_only_remarks(before_value) {
        return LineKind::Literal;
    }
    if first_value.is_some() {
        return LineKind::Data;
    }

    let words: Vec<&str> = words_in(line).collect();
    let is_name = |word: &&str| {
        token::classify(syntax, word.as_bytes()) == Token::Word
            && word.contains(char::is_alphabetic)
            && !token::is_missing_mark(word)
    };
    match words[..] {
        [] if closed == 0 => LineKind::Blank,
        // One word may be a square without its row, and `x9` a slip of the finger.
        [only] if syntax == Syntax::Squares || is_letter_and_digits(only) => LineKind::Data,
        _ if words.iter().any(is_name) => LineKind::Title,
        _ => LineKind::Data,
    }
}

/// Whether a word is a value, or stands where one should, so that skipping it could lose data.
fn is_value(word: &str, syntax: Syntax) -> bool {
    let bare = word.trim_matches(['"', '\'']);
    word.len() > token::LONGEST
        || token::hides_value(syntax, word)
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
