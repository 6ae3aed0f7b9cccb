//! Reads blocks one after another, from anything that can be read.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};

use super::block::Block;
use super::cut::{REACH, Units, unit_size};

/// The size of the first read. A small input then touches little memory.
const FIRST_READ: usize = 4 << 10;

/// An input, and what has been read of it past the last block.
pub struct Stream<'a> {
    input: Box<dyn Read + 'a>,
    block_size: usize,
    rest: Vec<u8>,
    /// Known once the start has shown whether it has a byte-order mark.
    encoding: Option<&'static Encoding>,
    /// How many bytes of the input came before `rest`.
    taken: u64,
}

impl<'a> Stream<'a> {
    pub fn new(input: impl Read + 'a, block_size: usize) -> Self {
        let input = Box::new(input);
        Self { input, block_size, rest: Vec::new(), encoding: None, taken: 0 }
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.encoding.unwrap_or(UTF_8)
    }

    /// How many bytes of the input the blocks so far were made of.
    pub fn taken(&self) -> u64 {
        self.taken
    }

    /// Fills `block` with one read, so as never to wait for text that is not needed.
    pub fn fill(&mut self, block: &mut Block) -> io::Result<()> {
        let kept = self.rest.len();
        let size = self.block_size.min(FIRST_READ.max(4 * self.taken.min(1 << 20) as usize));
        let room_for_rest = kept.max(if self.taken > 0 { 2 * REACH } else { 0 });
        let room = block.room(room_for_rest + size, self.taken);
        room[..kept].copy_from_slice(&self.rest);
        let fresh = loop {
            match self.input.read(&mut room[kept..][..size]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read?,
            }
        };
        let is_last = fresh == 0;
        let bytes = &room[..kept + fresh];

        let mut start = 0;
        // A mark has no separator in it, so none is cut before it is whole.
        if self.taken == 0 {
            let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
            self.encoding = Some(encoding);
            start = mark;
        }
        let encoding = self.encoding();
        let unit = unit_size(encoding);
        let units = Units { bytes: &bytes[start..], encoding };
        // The LF after a last CR may be yet to come, and the two stay together.
        let ends_in_return =
            units.len().checked_sub(1).is_some_and(|last| units.get(last) == b'\r');
        let cut = units.cut(units.len() - usize::from(ends_in_return));
        let end = if is_last { bytes.len() } else { start + cut * unit };
        let ahead = units.ahead(cut);
        bytes[end..].clone_into(&mut self.rest);
        self.taken += end as u64;
        block.decode(start..end, encoding, is_last);
        if !is_last {
            block.ahead = ahead;
        }
        Ok(())
    }
}
