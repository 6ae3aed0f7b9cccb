//! Writes integers as lines of decimal text, with no branch on their length or sign.
//!
//! Loops that the compiler vectorises cut every value into groups of four digits, and spell those with
//! leading zeros in a 16-byte cell. Then each cell is copied from its first real digit on.

use fearless_simd::dispatch;

use super::simd::level;

/// The most values that [`write_lines`] takes at once.
pub const BATCH: usize = 256;
/// The room that [`write_lines`] needs.
pub const ROOM: usize = BATCH * 21 + CELL + 1;

const CELL: usize = 16;
/// How many digits a cell has before its line break.
const DIGITS: u32 = 12;
/// A group whose first "digit" is spelled as a line break.
const LINE_BREAK: u32 = (b'\n' ^ b'0') as u32 * 1000;

/// Writes one value and its line end at the start of `text`, and returns the length.
#[inline]
pub fn write_line(value: i64, text: &mut [u8]) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(value).as_bytes();
    text[..digits.len()].copy_from_slice(digits);
    text[digits.len()] = b'\n';
    digits.len() + 1
}

/// Writes what `widen` makes of up to [`BATCH`] values, a line each, and returns the length.
pub fn write_lines<T: Copy>(
    values: &[T],
    widen: impl Fn(T) -> i64 + Copy,
    text: &mut [u8; ROOM],
) -> usize {
    let by_vector = dispatch!(level(), _ => write_narrow(values, widen, text));
    by_vector.unwrap_or_else(|| {
        values.iter().fold(0, |at, &value| at + write_line(widen(value), &mut text[at..]))
    })
}

/// Text that is written again and again, in room that is cleared only once.
#[derive(Default)]
pub struct Lines {
    room: Vec<u8>,
    length: usize,
}

impl Lines {
    pub fn text(&self) -> &[u8] {
        &self.room[..self.length]
    }

    /// Replaces the text with `text`.
    pub fn copy(&mut self, text: &[u8]) {
        self.room.clear();
        self.room.extend_from_slice(text);
        self.length = text.len();
    }

    /// Replaces the text with what `widen` makes of each value, a line each.
    pub fn write<T: Copy>(&mut self, values: &[T], widen: impl Fn(T) -> i64 + Copy) {
        self.length = 0;
        for batch in values.chunks(BATCH) {
            self.room.resize(self.room.len().max(self.length + ROOM), 0);
            let room = self.room[self.length..].first_chunk_mut().expect("it was just made");
            self.length += write_lines(batch, widen, room);
        }
    }
}

/// The digits of a `group` below 10,000, two by two, with the first of each in the low byte.
#[inline(always)]
fn four_digits(group: u16) -> [u16; 2] {
    let two_digits = |pair: u16| {
        let tens = ((u32::from(pair) * 6554) >> 16) as u16;
        (pair << 8).wrapping_sub(tens.wrapping_mul(10 * 256 - 1))
    };
    let hundreds = group / 100;
    [two_digits(hundreds), two_digits(group - hundreds * 100)]
}

/// Gives `None` if a magnitude passes 32 bits.
#[inline(always)]
fn write_narrow<T: Copy>(
    values: &[T],
    widen: impl Fn(T) -> i64,
    text: &mut [u8; ROOM],
) -> Option<usize> {
    let count = values.len().min(BATCH);
    let mut magnitudes = [0; BATCH];
    let mut shapes = [0; BATCH];
    let mut all_bits = 0;
    for at in 0..count {
        let value = widen(values[at]);
        magnitudes[at] = value.unsigned_abs() as u32;
        shapes[at] = u32::from(value < 0);
        all_bits |= value.unsigned_abs();
    }
    u32::try_from(all_bits).ok()?;

    let mut groups = [[0; 2]; BATCH];
    for at in 0..count {
        let cut = Groups::of(magnitudes[at]);
        groups[at] = [(cut.top | cut.middle << 16).to_le(), (cut.low | LINE_BREAK << 16).to_le()];
        shapes[at] = cut.shape(shapes[at]);
    }
    let mut cells = [[0u16; 2]; 4 * (BATCH + 1)];
    let groups: &[u16] = bytemuck::cast_slice(&groups[..count]);
    for (digits, &group) in cells.iter_mut().zip(groups) {
        let [front, back] = four_digits(u16::from_le(group));
        *digits = [(front ^ 0x3030).to_le(), (back ^ 0x3030).to_le()];
    }
    Some(copy_lines(bytemuck::cast_slice(&cells), bytemuck::cast_slice(&shapes[..count]), text))
}

/// A magnitude's digits, in groups of four.
struct Groups {
    top: u32,
    middle: u32,
    low: u32,
}

impl Groups {
    #[inline(always)]
    fn of(magnitude: u32) -> Self {
        let upper = magnitude / 10_000;
        // This is `upper / 10_000` in 16 bits.
        let top = (upper / 16 * 26_844) >> 24;
        let middle = upper.wrapping_sub(top * 10_000);
        Self { top, middle, low: magnitude.wrapping_sub(upper * 10_000) }
    }

    /// Three bytes: the line's length, how many leading zeros its cell has, and the `sign`'s length.
    #[inline(always)]
    fn shape(&self, sign: u32) -> u32 {
        let has_top = self.top > 0;
        let has_middle = self.top | self.middle > 0;
        let below_top = if has_middle { self.middle } else { self.low };
        let first = if has_top { self.top } else { below_top } as i32;
        let in_first = 1 + u32::from(first > 9) + u32::from(first > 99) + u32::from(first > 999);
        let digits = in_first + 4 * (u32::from(has_top) + u32::from(has_middle));
        ((sign + digits + 1) | (DIGITS - digits) << 8 | sign << 16).to_le()
    }
}

/// Copies a line of each of `shapes` from its cell, and returns their length.
#[inline(always)]
fn copy_lines(cells: &[u8], shapes: &[[u8; 4]], text: &mut [u8; ROOM]) -> usize {
    let mut at = 0;
    for (index, [length, zeros, sign, _]) in (0..BATCH).zip(shapes) {
        let digits = &cells[index * CELL..][..2 * CELL][usize::from(zeros & 15)..];
        let line = &mut text[at..at + CELL + 1];
        line[0] = b'-';
        line[usize::from(sign & 1)..][..CELL].copy_from_slice(&digits[..CELL]);
        at += usize::from(*length);
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::simd::on_every_level;

    fn assert_written<T: Copy + Into<i64>>(values: &[T]) {
        for batch in values.chunks(BATCH) {
            let mut text = [0; ROOM];
            let length = write_lines(batch, T::into, &mut text);
            let expected: String = batch.iter().map(|&v| format!("{}\n", v.into())).collect();
            assert_eq!(String::from_utf8_lossy(&text[..length]), expected);
        }
    }

    #[test]
    fn agrees_with_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut values: Vec<i64> = (-10_100..10_100).collect();
        values.extend((0..9000).map(|_| rng.i64(..) >> rng.u32(31..64)));
        values.extend([i32::MIN, i32::MAX].map(i64::from));
        values.extend((0..19).flat_map(|p| [10i64.pow(p), 10i64.pow(p) - 1, -10i64.pow(p)]));
        values.extend([-1 << 32, (1 << 32) - 1, i64::MIN, i64::MAX]);
        let narrow: Vec<i32> = values.iter().filter_map(|&v| v.try_into().ok()).collect();
        on_every_level(|| {
            assert_written(&values);
            assert_written(&narrow);
            assert_written(&[i64::MIN; BATCH]);
        });
    }
}
