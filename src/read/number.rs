//! Every exact spelling of an integer: `+7`, `007`, `7.`, `7.0`, `"7"`, `−7`, `1e+05`.
//!
//! Each function takes the text from a number's start on, and looks at 16 bytes at a time.

use std::ops::Range;

const OUT_OF_RANGE: &str = "a 32-bit integer, from -2147483648 to 2147483647";
const POINT_OR_MARK: &str = "an integer; a point before three digits may be a thousands mark, so \
    write the number without it";
const WHOLE: &str = "an integer";

const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);

/// The number at the start of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    /// How many bytes it takes.
    pub length: usize,
    /// Its value, or what was expected in its place.
    pub value: Result<i32, &'static str>,
}

/// The reading of a token that is a number and nothing else.
pub fn whole_token(token: &[u8]) -> Option<Result<i32, &'static str>> {
    leading(token).filter(|number| number.length == token.len()).map(|number| number.value)
}

/// The number that `text` starts with, if any.
#[inline(always)]
pub fn leading(text: &[u8]) -> Option<Number> {
    let byte_at = |at: usize| text.get(at).copied().unwrap_or(0);
    let quote = matches!(byte_at(0), b'"' | b'\'');
    let mut at = usize::from(quote);
    let mut is_negative = byte_at(at) == b'-';
    at += usize::from(is_negative | (byte_at(at) == b'+'));
    if at == usize::from(quote) + usize::from(is_negative) && byte_at(at) == 0xe2 {
        let is_minus = !is_negative && text[at..].starts_with("\u{2212}".as_bytes());
        is_negative = is_minus.then_some(true)?;
        at += '\u{2212}'.len_utf8();
    }
    let whole = Digits::leading(&text[at..]);
    if whole.count == 0 {
        return None;
    }
    at += whole.count;
    let mut magnitude = Ok(whole.value());
    if matches!(byte_at(at), b'.' | b'e' | b'E') {
        let scaled = scaled(whole, whole.value(), &text[at..]);
        magnitude = scaled.magnitude;
        at += scaled.length;
    }
    if quote && byte_at(at) != byte_at(0) {
        return None;
    }
    let value = magnitude.and_then(|magnitude| signed(magnitude, is_negative));
    Some(Number { length: at + usize::from(quote), value })
}

/// As [`leading`], but quicker, where `whole` is known to be all that comes before a point.
#[inline(always)]
pub fn after_plain(text: &[u8], whole: Range<usize>) -> Option<Number> {
    let rest = Some(&text[whole.end..]).filter(|rest| rest.starts_with(b"."))?;
    let magnitude = plain_magnitude(text[..whole.end].last_chunk()?, whole.len())?;
    let is_negative = text[whole.start] == b'-';
    let first_digit = whole.start + usize::from(is_negative);
    let digits = Digits { text: &text[first_digit..], count: whole.end - first_digit };
    let scaled = scaled(digits, magnitude, rest);
    let value = scaled.magnitude.and_then(|magnitude| signed(magnitude, is_negative));
    Some(Number { length: whole.len() + scaled.length, value })
}

#[inline(always)]
fn signed(magnitude: u64, is_negative: bool) -> Result<i32, &'static str> {
    let sign = 1 - 2 * i64::from(is_negative);
    i32::try_from(sign * magnitude.min(1 << 32) as i64).map_err(|_| OUT_OF_RANGE)
}

/// The value of the last `length` of `bytes`, if they are digits after at most a minus sign.
#[inline(always)]
pub fn plain(bytes: &[u8; 16], length: usize) -> Option<i32> {
    signed(plain_magnitude(bytes, length)?, bytes[16 - length] == b'-').ok()
}

/// The value of the digits, after at most a minus sign, that `bytes` end with.
pub fn last_plain(bytes: &[u8; 16]) -> Option<i32> {
    let digits = (above_nine(u128::from_le_bytes(*bytes) ^ ZEROS).leading_zeros() / 8) as usize;
    plain(bytes, digits + usize::from(*bytes.get(15usize.checked_sub(digits)?)? == b'-'))
}

#[inline(always)]
fn plain_magnitude(bytes: &[u8; 16], length: usize) -> Option<u64> {
    const LAST_BYTES: [[u8; 16]; 2] = [[0; 16], [0xff; 16]];
    let is_negative = *bytes.get(16usize.checked_sub(length)?)? == b'-';
    let count = length - usize::from(is_negative);
    let digits =
        (u128::from_le_bytes(*bytes) ^ ZEROS) & sixteen_bytes(&LAST_BYTES.as_flattened()[count..]);
    (above_nine(digits) == 0 && count > 0).then_some(sixteen_digits(digits))
}

/// The value of a token of one or more digits, saturating.
pub fn digits_value(token: &[u8]) -> Option<u64> {
    let digits = Digits::leading(token);
    (digits.count == token.len() && digits.count > 0).then(|| digits.value())
}

/// What a fraction and an exponent make of the digits before them.
struct Scaled {
    length: usize,
    magnitude: Result<u64, &'static str>,
}

#[inline(always)]
fn scaled(whole: Digits, whole_value: u64, text: &[u8]) -> Scaled {
    let has_point = text[0] == b'.';
    let fraction = Digits::leading(&text[usize::from(has_point)..]);
    let length = usize::from(has_point) + fraction.count;
    let (sign, rest) = match &text[length..] {
        [b'e' | b'E', sign @ (b'+' | b'-'), rest @ ..] => (Some(*sign), rest),
        [b'e' | b'E', rest @ ..] => (None, rest),
        _ => (None, &[][..]),
    };
    if !rest.first().is_some_and(u8::is_ascii_digit) {
        let magnitude = match whole_value {
            1.. if fraction.count == 3 && whole.count <= 3 => Err(POINT_OR_MARK),
            value => fraction.are_zeros().then_some(value).ok_or(WHOLE),
        };
        return Scaled { length, magnitude };
    }

    // The exponent moves the point, and what is then behind it must be zeros.
    let mut places = 0;
    let mut exponent_length = 0;
    while let Some(digit @ b'0'..=b'9') = rest.get(exponent_length) {
        places = (10 * places + usize::from(digit - b'0')).min(1 << 20);
        exponent_length += 1;
    }
    let magnitude = if sign == Some(b'-') {
        let (kept, dropped) = whole.split(whole.count.saturating_sub(places));
        (dropped.are_zeros() && fraction.are_zeros()).then_some(kept.value())
    } else {
        let (kept, dropped) = fraction.split(fraction.count.min(places));
        let front = whole_value.saturating_mul(power_of_ten(kept.count));
        let digits = front.saturating_add(kept.value());
        dropped.are_zeros().then_some(digits.saturating_mul(power_of_ten(places - kept.count)))
    };
    let length = length + 1 + usize::from(sign.is_some()) + exponent_length;
    Scaled { length, magnitude: magnitude.ok_or(WHOLE) }
}

#[inline(always)]
fn power_of_ten(exponent: usize) -> u64 {
    const POWERS: [u64; 20] = {
        let mut powers = [1; 20];
        let mut exponent = 1;
        while exponent < powers.len() {
            powers[exponent] = 10 * powers[exponent - 1];
            exponent += 1;
        }
        powers
    };
    POWERS.get(exponent).copied().unwrap_or(u64::MAX)
}

/// The first `count` bytes of `text`, which are digits.
#[derive(Clone, Copy)]
struct Digits<'a> {
    text: &'a [u8],
    count: usize,
}

impl<'a> Digits<'a> {
    #[inline(always)]
    fn leading(text: &'a [u8]) -> Self {
        let mut count = 0;
        loop {
            let others = above_nine(sixteen_bytes(&text[count..]) ^ ZEROS);
            count += others.trailing_zeros() as usize / 8;
            if others != 0 {
                return Self { text, count };
            }
        }
    }

    #[inline(always)]
    fn split(self, count: usize) -> (Self, Self) {
        (Self { count, ..self }, Self { text: &self.text[count..], count: self.count - count })
    }

    #[inline(always)]
    fn are_zeros(self) -> bool {
        match self.count {
            ..=16 => self.zeros() >= self.count,
            _ => self.zeros() == 16 && self.text[16..self.count].iter().all(|&digit| digit == b'0'),
        }
    }

    /// How many of the first 16 bytes are zeros in a row.
    #[inline(always)]
    fn zeros(self) -> usize {
        (sixteen_bytes(self.text) ^ ZEROS).trailing_zeros() as usize / 8
    }

    /// Saturates.
    #[inline(always)]
    fn value(self) -> u64 {
        if self.count > 16 {
            return long_value(&self.text[..self.count]);
        }
        sixteen_digits(
            (sixteen_bytes(self.text) ^ ZEROS).unbounded_shl(8 * (16 - self.count as u32)),
        )
    }
}

#[cold]
fn long_value(digits: &[u8]) -> u64 {
    digits
        .iter()
        .fold(0, |value, digit| value.saturating_mul(10).saturating_add(u64::from(digit - b'0')))
}

/// The top bit of the first byte that is above 9, and perhaps of later ones.
#[inline(always)]
fn above_nine(values: u128) -> u128 {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let in_half =
        |half: u64| (half.wrapping_add((128 - 10) * EACH_BYTE) | half) & (128 * EACH_BYTE);
    u128::from(in_half(values as u64)) | u128::from(in_half((values >> 64) as u64)) << 64
}

/// The number whose digits are the bytes' values, with the last in the highest byte.
#[inline(always)]
fn sixteen_digits(digits: u128) -> u64 {
    eight_digits(digits as u64) * 100_000_000 + eight_digits((digits >> 64) as u64)
}

/// The first 16 bytes, the first one lowest, with zeros after a shorter text.
#[inline(always)]
fn sixteen_bytes(text: &[u8]) -> u128 {
    match text.first_chunk() {
        Some(&bytes) => u128::from_le_bytes(bytes),
        None => fewer_bytes(text),
    }
}

#[cold]
fn fewer_bytes(text: &[u8]) -> u128 {
    text.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u128::from(byte))
}

/// Joins neighbouring digits into pairs, those into fours, and those into the number.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(1 + (10_000 << 32)) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_is_read_exactly_if_it_is_an_integer_in_range() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut integers = 0;
        for _ in 0..200_000 {
            let mantissa = i128::from(rng.i64(..) >> rng.u32(28..64)) * 10i128.pow(rng.u32(..19));
            let digits = format!("{:01$}", mantissa.abs(), rng.usize(1..22));
            let (whole, fraction) = digits.split_at(rng.usize(1..=digits.len()));
            let exponent = rng.i32(-8..14);
            let sign = if mantissa < 0 { "-" } else { ["", "+"][rng.usize(..2)] };
            let text = format!("{sign}{whole}.{fraction}e{exponent:+03}");

            let shift = exponent - fraction.len() as i32;
            let scale = 10i128.pow(shift.unsigned_abs());
            let exact = match shift {
                0.. => mantissa.checked_mul(scale),
                _ => (mantissa % scale == 0).then(|| mantissa / scale),
            };
            let expected = exact.and_then(|value| i32::try_from(value).ok());
            assert_eq!(whole_token(text.as_bytes()).map(Result::ok), Some(expected), "{text}");
            integers += usize::from(expected.is_some());
        }
        assert!(integers > 10_000);
    }

    #[test]
    fn other_tokens_are_no_numbers() {
        for text in ["", "-", "+-1", "-\u{2212}1", "1e", "1e+", "1-2", "\"1", "'1\"", ".5", "1.0.0"]
        {
            assert_eq!(whole_token(text.as_bytes()), None, "{text}");
        }
    }
}
