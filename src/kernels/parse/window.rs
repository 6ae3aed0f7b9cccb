//! What the passes share: the masks of 64 bytes, and the padding around a text.

/// The bytes that one [`Window`] describes.
pub const WINDOW: usize = 64;
/// The spaces that a text needs before it. It needs twice as many after.
pub const PADDING: usize = 64;

/// What the values of a text look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Syntax {
    /// Signed 32-bit integers.
    #[default]
    Integers,
    /// Letters and then digits, which make two numbers: a column and a row.
    Squares,
}

/// A bit for each of 64 bytes, the first byte in the lowest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    /// The positions just past numbers.
    pub ends: u64,
    /// LF, CRLF and a lone CR have one bit each, at their first byte.
    pub breaks: u64,
    /// Bytes in, or just after, a token that is not a plain value.
    pub odd: u64,
    /// How many ends the earlier windows have.
    pub ends_before: u32,
    /// How many breaks the earlier windows have.
    pub breaks_before: u32,
}

/// How many windows a text of `length` bytes has. The position after its last byte is in one too.
pub const fn windows_for(length: usize) -> usize {
    length / WINDOW + 1
}
