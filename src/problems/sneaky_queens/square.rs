//! Squares and their names.

use std::fmt;

/// The most squares on a board's side.
pub const LARGEST_BOARD: u64 = 1_000_000_000_000_000_000;

/// A square, counted from 1 at the lower left. Its name is its column in bijective base 26, where
/// `z` is followed by `aa`, and then its row.
///
/// ```
/// use algofilters::problems::sneaky_queens::Square;
///
/// let square = Square { column: 2_768_999, row: 58_339 };
/// assert_eq!(Square::parse(b"Fancy58339"), Some(square));
/// assert_eq!(square.to_string(), "fancy58339");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// From the left.
    pub column: u64,
    /// From the bottom.
    pub row: u64,
}

impl Square {
    /// The square that the reader gives as two numbers, which are never negative.
    #[inline(always)]
    pub(crate) fn of_pair([column, row]: [i32; 2]) -> Self {
        Self { column: column.cast_unsigned().into(), row: row.cast_unsigned().into() }
    }

    /// Reads letters, in either case, and then digits. A number too great for 64 bits becomes
    /// `u64::MAX`, which is on no board.
    pub fn parse(name: &[u8]) -> Option<Self> {
        let (letters, digits) =
            name.split_at(name.iter().position(|byte| !byte.is_ascii_alphabetic())?);
        // The low five bits of a letter are its place in the alphabet.
        let value = |text: &[u8], base: u64, bits: u8| {
            text.iter().fold(0u64, |value, byte| {
                value.saturating_mul(base).saturating_add((byte & bits).into())
            })
        };
        let is_square = !letters.is_empty() && digits.iter().all(u8::is_ascii_digit);
        is_square.then(|| Self { column: value(letters, 26, 31), row: value(digits, 10, 15) })
    }

    /// Whether it is on a board of this size, and on the largest.
    #[inline]
    pub fn is_on(self, size: u64) -> bool {
        self.column.wrapping_sub(1).max(self.row.wrapping_sub(1)) < size.min(LARGEST_BOARD)
    }

    /// Spells the name at the end of `buffer`.
    #[inline]
    pub(crate) fn name(self, buffer: &mut [u8; 40]) -> &[u8] {
        let mut row = itoa::Buffer::new();
        let mut start = buffer.len();
        let row = row.format(self.row).as_bytes();
        start -= row.len();
        buffer[start..].copy_from_slice(row);
        let mut column = self.column;
        while let Some(from_zero) = column.checked_sub(1) {
            start -= 1;
            (buffer[start], column) = (b'a' + (from_zero % 26) as u8, from_zero / 26);
        }
        &buffer[start..]
    }
}

/// A text is not a column's letters and then a row, on the largest board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a square, which is a column's letters and then a row, such as d3")]
pub struct NotASquare;

/// ```
/// use algofilters::problems::sneaky_queens::Square;
///
/// assert_eq!("aa19".parse(), Ok(Square { column: 27, row: 19 }));
/// assert!("a0".parse::<Square>().is_err());
/// ```
impl std::str::FromStr for Square {
    type Err = NotASquare;

    fn from_str(name: &str) -> Result<Self, NotASquare> {
        Self::parse(name.as_bytes()).filter(|square| square.is_on(LARGEST_BOARD)).ok_or(NotASquare)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&String::from_utf8_lossy(self.name(&mut [0; 40])))
    }
}
