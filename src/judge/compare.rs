//! Finds the first difference between two answers.

use crate::message::quoted;

/// The course's programs end their output with a line that starts so.
const TIME_LINE: &[u8] = b"Execution time:";

/// The first line in which the bytes differ.
pub fn bytes_difference(expected: &[u8], found: &[u8]) -> Option<String> {
    let [mut expected, mut found] = [expected, found].map(lines);
    let mut pairs = std::iter::from_fn(|| {
        Some((expected.next(), found.next())).filter(|pair| *pair != (None, None))
    })
    .zip(1..);
    let ((expected, found), line) = pairs.find(|((expected, found), _)| expected != found)?;
    Some(format!("line {line}: expected {}, found {}", shown(expected), shown(found)))
}

/// The first value that differs, whatever the layout and however numbers are spelled.
pub fn values_difference(expected: &[u8], found: &[u8]) -> Option<String> {
    if expected == found {
        return None;
    }
    let [mut expected, mut found] = [expected, found].map(tokens);
    for count in 1u64.. {
        match (expected.next(), found.next()) {
            (None, None) => break,
            (Some(expected), Some(found)) if is_same(expected.text, found.text) => {}
            (expected, found) => {
                let place = found
                    .filter(|found| found.line.trim_ascii() != found.text)
                    .map_or(String::new(), |found| {
                        format!(" in line {}, {}", found.line_number, quoted(found.line))
                    });
                let [expected, found] =
                    [expected, found].map(|token| shown(token.map(|token| token.text)));
                return Some(format!("value {count}: expected {expected}, found {found}{place}"));
            }
        }
    }
    None
}

/// The answer's values, if they are all integers, with 1 and 0 for `true` and `false`.
pub fn integers(answer: &[u8]) -> Option<Vec<i128>> {
    let truth = |text: &[u8]| std::str::from_utf8(text).ok()?.parse::<bool>().ok().map(i128::from);
    tokens(answer).map(|token| integer(token.text).or_else(|| truth(token.text))).collect()
}

/// An answer file as plain text: decoded as an input is, and without its comments.
pub fn plain_answer(file: &[u8]) -> Vec<u8> {
    let (text, _, _) = encoding_rs::UTF_8.decode(file);
    let lines = text.split(['\n', '\r']).map(crate::read::cells::without_comment);
    lines.filter(|line| !line.is_empty()).flat_map(|line| line.bytes().chain([b'\n'])).collect()
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a [u8],
    line: &'a [u8],
    line_number: u64,
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    lines(text).zip(1..).flat_map(|(line, line_number)| {
        let time = line.windows(TIME_LINE.len()).position(|start| start == TIME_LINE);
        let answer = &line[..time.unwrap_or(line.len())];
        let pieces = answer.split(|byte| byte.is_ascii_whitespace() || b",[]{}".contains(byte));
        pieces.filter(|text| !text.is_empty()).map(move |text| Token { text, line, line_number })
    })
}

fn shown(text: Option<&[u8]>) -> String {
    text.map_or("the end of the output".into(), quoted)
}

fn is_same(expected: &[u8], found: &[u8]) -> bool {
    expected.eq_ignore_ascii_case(found)
        || integer(expected).is_some_and(|value| integer(found) == Some(value))
}

/// Reads `2`, `2.0` or `2.4E11` exactly.
fn integer(token: &[u8]) -> Option<i128> {
    let text = std::str::from_utf8(token).ok()?;
    if let Ok(plain) = text.parse() {
        return Some(plain);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: i128 = [whole, fraction].concat().parse().ok()?;
    let shift = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let scale = 10i128.checked_pow(shift.unsigned_abs())?;
    if shift >= 0 {
        digits.checked_mul(scale)
    } else {
        (digits % scale == 0).then(|| digits / scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_spellings_are_the_same_values() {
        let found = b"[1, -2, 0]\r\n2.0 2.4E11\r\n4.999995E11Execution time: 2.2E-5\r\n";
        assert_eq!(values_difference(b"1\n-2\n0\n2\n240000000000\n499999500000\n", found), None);
    }

    #[test]
    fn other_values_differ() {
        for found in ["2.5", "2.0000001", "20", "-2", "2 2", "", "2e", "two", "2e99999"] {
            assert!(values_difference(b"2\n", found.as_bytes()).is_some(), "{found}");
        }
    }

    #[test]
    fn a_difference_in_bytes_shows_its_whitespace() {
        let difference = bytes_difference(b"1\n2\n", b"1\n2 \r\n");
        assert_eq!(difference.as_deref(), Some(r#"line 2: expected "2\n", found "2 \r\n""#));
        assert!(
            bytes_difference(b"1\n", b"1").is_some()
                && bytes_difference(b"1\n", b"1\n\n").is_some()
        );
    }
}
