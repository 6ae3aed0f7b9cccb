//! Writes integers as lines of decimal text, with no branch on their length or sign.
//!
//! One loop, which the compiler vectorises, spells every value with leading zeros in a 16-byte
//! cell. A second copies each cell from its first real digit on.

use fearless_simd::dispatch;

use super::simd::level;

/// The most values that [`write_lines`] takes at once.
pub const BATCH: usize = 256;
/// The room that [`write_lines`] needs.
pub const ROOM: usize = BATCH * 21 + CELL;

const CELL: usize = 16;
/// Where a cell's line ends. Its length and its sign follow.
const LINE_END: usize = 13;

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

/// The four ASCII digits of a value below 10,000, first digit in the low byte.
#[inline(always)]
fn four_digits(value: u32) -> u32 {
    let hundreds = (value * 5243) >> 19;
    let pairs = hundreds | (value - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f;
    tens | (pairs - tens * 10) << 8 | 0x3030_3030
}

/// Gives `None` if a magnitude passes 32 bits.
#[inline(always)]
fn write_narrow<T: Copy>(
    values: &[T],
    widen: impl Fn(T) -> i64,
    text: &mut [u8; ROOM],
) -> Option<usize> {
    let mut cells = [[0u32; 4]; BATCH + 2];
    let mut beyond = 0;
    for (cell, &value) in cells.iter_mut().zip(values) {
        let value = widen(value);
        let magnitude = value.unsigned_abs() as u32;
        beyond |= (value.unsigned_abs() >> 32) as u32;
        let upper = magnitude / 10_000;
        let top = magnitude / 100_000_000;
        let length = (1..10).fold(2, |sum, power| sum + u32::from(magnitude >= 10u32.pow(power)));
        *cell = [
            four_digits(top),
            four_digits(upper.wrapping_sub(top * 10_000)),
            four_digits(magnitude.wrapping_sub(upper * 10_000)),
            u32::from(b'\n') | length << 8 | u32::from(value < 0) << 16,
        ]
        .map(u32::to_le);
    }
    let bytes: &[u8] = bytemuck::cast_slice(&cells);
    let mut at = 0;
    for index in 0..values.len().min(BATCH) {
        let cell = &bytes[index * CELL..][..2 * CELL];
        let length = usize::from(cell[LINE_END]).min(LINE_END);
        let sign = usize::from(cell[LINE_END + 1] & 1);
        let line = &mut text[at..][..CELL + 1];
        line[0] = b'-';
        line[sign..][..CELL].copy_from_slice(&cell[LINE_END - length..][..CELL]);
        at += sign + length;
    }
    (beyond == 0).then_some(at)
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
