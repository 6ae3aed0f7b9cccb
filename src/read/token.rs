//! Where a token ends, and what it is.

use super::number::{self, digits_value};
use crate::kernels::parse::Syntax;

/// The most bytes in a token.
pub const LONGEST: usize = 4096;

/// A token's meaning, apart from where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Integer(i32),
    /// A value that is two numbers.
    Pair([i32; 2]),
    /// A value that the sink must read for itself.
    OtherValue,
    /// A cell with nothing between its quotes.
    Empty,
    /// `--`.
    Divider,
    /// It may be part of a title or a label.
    Word,
    /// It is wrong anywhere, and this was expected.
    Wrong(&'static str),
}

/// How a program's values are written.
#[derive(Debug)]
pub struct Notation {
    /// The values that vectors can read.
    pub syntax: Syntax,
    /// What a message says was expected in place of something that is no value.
    pub expected: &'static str,
    /// The meaning of a token that is written as a value.
    pub read: fn(&[u8]) -> Option<Token>,
}

pub const INTEGERS: Notation = Notation {
    syntax: Syntax::Integers,
    expected: "an integer",
    read: |token| Some(number::whole_token(token)?.map_or_else(Token::Wrong, Token::Integer)),
};

impl Default for &'static Notation {
    fn default() -> Self {
        &INTEGERS
    }
}

/// Whether `byte` ends a token.
#[inline(always)]
pub fn is_separator(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut bytes = b" \t\n\r\x0b\x0c,;[]{}()".as_slice();
        while let [byte, rest @ ..] = bytes {
            table[*byte as usize] = true;
            bytes = rest;
        }
        table
    };
    TABLE[usize::from(byte)]
}

#[inline(always)]
pub fn is_bracket(byte: u8) -> bool {
    matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')')
}

#[inline(always)]
pub fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// White space beyond ASCII too, and the invisible marks that pasting and joining files leave.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// The token without the quotes around it.
pub fn unquoted(token: &[u8]) -> &[u8] {
    match token {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        _ => token,
    }
}

/// Reads a token that is not a bracket.
pub fn classify(notation: &Notation, token: &[u8]) -> Token {
    match unquoted(token) {
        b"--" => return Token::Divider,
        b"" => return Token::Empty,
        _ => {}
    }
    if token.len() > LONGEST {
        return Token::Wrong("a token of at most 4 KiB");
    }
    if let Some(value) = (notation.read)(token) {
        return value;
    }
    if token[0].is_ascii_alphabetic() && token.iter().all(u8::is_ascii_graphic) {
        return Token::Word;
    }
    let text = String::from_utf8_lossy(token);
    let starts_with_digit =
        text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric);
    if has_spaced_thousands(&text) || token[0] == b'"' && digits_value(&token[1..]).is_some() {
        Token::Wrong("an integer without a thousands mark or a decimal comma")
    } else if text.contains(char::is_control) {
        Token::Wrong("text in UTF-8, or in UTF-16 with a byte-order mark")
    } else if is_failed_cell(unquoted(token)) {
        Token::Wrong("a value, not a failed cell; mend it or delete it")
    } else if starts_with_digit {
        Token::Wrong(notation.expected)
    } else {
        Token::Word
    }
}

/// Whether a word stands for a value that is missing.
pub fn is_missing_mark(word: &str) -> bool {
    const MARKS: &str = "na n/a n.a nan nat null none nil inf infinity undefined missing";
    let bare = word.trim_matches(|character: char| !character.is_alphanumeric());
    MARKS.split(' ').any(|mark| mark.eq_ignore_ascii_case(bare))
}

/// Whether `text` starts with a comment.
#[inline]
pub fn is_comment(text: &[u8]) -> bool {
    text.first() == Some(&b'#') && !is_failed_cell(text)
}

/// Whether `text` starts with a spreadsheet's failed cell, such as `#REF!`, and so with no comment.
#[inline]
pub fn is_failed_cell(text: &[u8]) -> bool {
    let [b'#', name @ ..] = text else { return false };
    if name.first().is_none_or(|first| first.is_ascii() && !first.is_ascii_uppercase()) {
        return false;
    }
    let length = name.iter().take(LONGEST).take_while(|&&byte| !is_separator(byte)).count();
    let name = String::from_utf8_lossy(&name[..length]);
    // Spreadsheets translate these, so only their form is known.
    let is_exclaimed = name.ends_with(['!', '?']) && !name.contains(char::is_lowercase);
    is_exclaimed && name.contains(char::is_uppercase) || matches!(&*name, "N/A" | "N/D" | "NV")
}

/// Whether `text` is one number whose thousands are set off by special spaces.
pub fn has_spaced_thousands(text: &str) -> bool {
    let mut groups = text.trim_matches(is_blank).split(is_blank);
    let first = groups.next().unwrap_or_default().trim_start_matches(['-', '+', '\u{2212}']);
    let is_number = |group: &str| digits_value(group.as_bytes()).is_some();
    let is_grouped = groups.next().is_some_and(|group| group.len() == 3 && is_number(group));
    is_grouped && first.len() <= 3 && is_number(first)
}

/// Whether some part of a word is a value or another number, as in `n=5` or `"size":4`.
pub fn hides_value(notation: &Notation, word: &str) -> bool {
    word.split([':', '=']).filter(|part| !part.is_empty()).any(|part| {
        let bare = part.trim_matches(['"', '\'']);
        number::whole_token(bare.as_bytes()).is_some() || (notation.read)(bare.as_bytes()).is_some()
    })
}
