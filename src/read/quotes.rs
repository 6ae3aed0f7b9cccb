//! Tells which bytes of a first line are in a quoted cell, before its delimiter is known.

/// Follows a line's quotes. One opens a cell only at the start or after a possible delimiter, so that
/// the inch mark of `5"` opens none.
pub struct Quotes {
    delimiters: &'static [u8],
    may_open: bool,
    is_open: bool,
}

impl Quotes {
    /// Among those of a table, a space is a possible delimiter too.
    pub fn new(is_in_table: bool) -> Self {
        let delimiters: &[u8] = if is_in_table { b"\t;, " } else { b"\t;," };
        Self { delimiters, may_open: true, is_open: false }
    }

    /// Takes the next byte, and says whether a cell's quote is open after it.
    pub fn take(&mut self, byte: u8) -> bool {
        let closes = byte == b'"' && self.is_open;
        if byte == b'"' {
            self.is_open = !self.is_open && self.may_open;
        }
        // A quote that is written twice closes the cell and opens it again.
        self.may_open = closes || self.delimiters.contains(&byte);
        self.is_open
    }
}

/// Where `wanted` stands in a table's `line`, outside quoted cells.
pub fn unquoted_places(line: &str, wanted: u8) -> impl Iterator<Item = usize> {
    let mut quotes = Quotes::new(true);
    let is_unquoted = move |&(_, byte): &(usize, u8)| !quotes.take(byte) && byte == wanted;
    line.bytes().enumerate().filter(is_unquoted).map(|(at, _)| at)
}
