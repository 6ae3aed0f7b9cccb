//! What one token means.

/// The most bytes in a token.
pub const LONGEST: usize = 4096;
/// The most values in a list.
pub const MOST_VALUES: usize = i32::MAX as usize;

/// Why `1,234` is refused.
pub const NO_TIGHT_COMMA: &str = "no comma between digits, where it may be a thousands mark or a \
    decimal comma; put a space after each separating comma, or brackets around the list";
const NO_THOUSANDS_MARK: &str = "an integer without a thousands mark";

/// Whether `byte` ends a token.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut bytes) = ([false; 256], b" \t\n\r\x0b\x0c,;[]{}".as_slice());
        while let [byte, rest @ ..] = bytes {
            (table[*byte as usize], bytes) = (true, rest);
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Whitespace beyond ASCII, and the invisible marks that pasting and joining files leave.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// The reading of a token.
#[derive(Debug, PartialEq, Eq)]
pub enum Parsed<T> {
    /// It is a value.
    Value(T),
    /// It is meant as a value, but this was expected.
    Wrong(&'static str),
    /// It is something else.
    Other,
}

/// What a program reads tokens as.
pub trait Value: Sized {
    /// What a message says was expected.
    const EXPECTED: &'static str;
    /// The fewest words that make a title line.
    const TITLE_WORDS: usize = 1;

    /// Reads a token, which is not empty and has no quotes around it.
    fn parse(token: &[u8]) -> Parsed<Self>;
}

impl Value for i32 {
    const EXPECTED: &'static str = "an integer";

    #[inline]
    fn parse(token: &[u8]) -> Parsed<Self> {
        let (sign, unsigned) = match token {
            [b'-', rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] => (-1, rest),
            [b'+', rest @ ..] => (1, rest),
            _ => (1, token),
        };
        let magnitude = match digits_value(unsigned) {
            Some(magnitude) => magnitude,
            None => match whole_part(unsigned) {
                Parsed::Value(magnitude) => magnitude,
                Parsed::Wrong(expected) => return Parsed::Wrong(expected),
                Parsed::Other => return Parsed::Other,
            },
        };
        match i32::try_from(sign * i128::from(magnitude)) {
            Ok(value) => Parsed::Value(value),
            Err(_) => Parsed::Wrong("a 32-bit integer, from -2147483648 to 2147483647"),
        }
    }
}

/// The value of one or more decimal digits, saturating.
#[inline]
pub fn digits_value(digits: &[u8]) -> Option<u64> {
    let push = |value: u64, byte: &u8| {
        byte.is_ascii_digit()
            .then(|| value.saturating_mul(10).saturating_add(u64::from(byte - b'0')))
    };
    digits.iter().try_fold(0, push).filter(|_| !digits.is_empty())
}

/// Reads `7.0`. `7.000` is also how half the world writes seven thousand.
fn whole_part(decimal: &[u8]) -> Parsed<u64> {
    let Some(point) = decimal.iter().position(|&byte| byte == b'.') else { return Parsed::Other };
    let (whole, fraction) = (&decimal[..point], &decimal[point + 1..]);
    match (digits_value(whole), digits_value(fraction)) {
        (Some(1..), Some(_)) if whole.len() <= 3 && fraction.len() == 3 => {
            Parsed::Wrong("an integer; a point before three digits may be a thousands mark")
        }
        (Some(value), Some(0)) => Parsed::Value(value),
        _ => Parsed::Other,
    }
}

/// The token without the quotes around it.
#[inline]
pub fn unquoted(token: &[u8]) -> &[u8] {
    match token {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        _ => token,
    }
}

/// Whether a word stands for a value that is missing.
pub fn is_missing_mark(word: &str) -> bool {
    const MARKS: [&str; 12] = [
        "na",
        "n/a",
        "n.a",
        "nan",
        "nat",
        "null",
        "none",
        "nil",
        "inf",
        "infinity",
        "undefined",
        "missing",
    ];
    let bare = word.trim_matches(|character: char| !character.is_alphanumeric());
    MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(bare))
}

/// Whether a token that starts with `#` is a spreadsheet's failed cell, and so no comment.
pub fn is_failed_cell(token: &[u8]) -> bool {
    const CELLS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];
    CELLS.iter().any(|cell| cell.as_bytes() == token)
}

/// What was expected, if `text` is one number whose thousands are set off by special spaces.
pub fn spaced_thousands(text: &str) -> Option<&'static str> {
    let mut groups = text.trim_matches(is_blank).split(is_blank);
    let first = groups.next()?.trim_start_matches(['-', '+', '\u{2212}']);
    let is_number = |group: &str| digits_value(group.as_bytes()).is_some();
    let is_grouped = groups.next().is_some_and(|group| group.len() == 3 && is_number(group));
    (is_grouped && first.len() <= 3 && is_number(first)).then_some(NO_THOUSANDS_MARK)
}
