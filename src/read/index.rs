//! A list that stays in its file: every value is checked once, and read again when it is needed.
//!
//! Touching fresh memory costs more than reading a file. So the first pass keeps only how many values
//! come before some places of the text, and a value is fetched from the text between two of them.
//! Plain text can be counted from any byte on. Any other is lexed again, from the end of a value.

use encoding_rs::{Encoding, UTF_8};

use super::block::{Block, Origin};
use super::error::Error;
use super::file::RegularFile;
use super::number;
use super::pieces::Piece;
use super::reader::{Lexer, Reader};
use crate::kernels::parse::{self, PADDING, WINDOW};
use crate::kernels::simd::{inlined, vectorized};

/// The least bytes of text for each byte of the index.
const LEAST_SHARE: u64 = 128;
/// A larger file has longer strides, so that its index stays within about so many bytes.
const LARGEST_INDEX: u64 = 16 << 20;

/// A checked list in a file.
pub struct IndexedList<'a> {
    source: Source<'a>,
    stretches: Vec<Stretch>,
    /// The index of each stretch's first value, and last the list's length.
    firsts: Vec<usize>,
}

/// The file, and the room in which it is read again.
struct Source<'a> {
    file: &'a RegularFile<'a>,
    encoding: &'static Encoding,
    lexer: Lexer,
    /// The bytes of plain text between two counts, which are whole windows.
    stride: usize,
    padded: Vec<u8>,
    block: Block,
}

enum Stretch {
    Plain(Plain),
    Lexed(Lexed),
    /// Values whose place in the file is not known.
    Held(Vec<i32>),
}

/// Text of plain values, and how many end before each stride of it.
struct Plain {
    offset: u64,
    length: usize,
    counts: Vec<u16>,
}

struct Lexed {
    origin: Origin,
    anchors: Vec<Anchor>,
}

/// A place in a block's text, and how many of the block's values end up to it.
#[derive(Clone, Copy)]
struct Anchor {
    position: u32,
    values: u32,
}

#[derive(Default)]
struct Digest {
    stretch: Option<Stretch>,
    values: usize,
}

impl<'a> IndexedList<'a> {
    /// Checks all of `file`, which `reader` has opened.
    pub fn new(file: &'a RegularFile<'a>, reader: Reader) -> Result<Self, Error> {
        let share = LEAST_SHARE.max(file.len() / LARGEST_INDEX) as usize;
        let stride = (share * size_of::<u16>()).next_multiple_of(WINDOW);
        let encoding = reader.encoding();
        let source = Source {
            file,
            encoding,
            lexer: reader.lexer.clone(),
            stride,
            padded: vec![0; PADDING + stride],
            block: Block::default(),
        };
        let digest = |piece: Piece, digest: &mut Digest| {
            digest.values = piece.len();
            digest.stretch = Some(match piece {
                Piece::Block(block) => Stretch::of(block, encoding, stride),
                Piece::Values(values) => Stretch::Held(values.to_vec()),
            });
        };
        let mut list = Self { source, stretches: Vec::new(), firsts: vec![0] };
        reader.each_digest(digest, |digest| {
            list.firsts.push(list.len() + digest.values);
            list.stretches.extend(digest.stretch.take());
            Ok(())
        })?;
        Ok(list)
    }

    pub fn len(&self) -> usize {
        self.firsts[self.stretches.len()]
    }

    /// The value at `index`. It can be trusted once the file has been found unchanged.
    pub fn get(&mut self, index: usize) -> Result<i32, Error> {
        let place = self.firsts.partition_point(|&first| first <= index) - 1;
        let values = self.firsts[place + 1] - self.firsts[place];
        let index = index - self.firsts[place];
        match &self.stretches[place] {
            Stretch::Plain(plain) => self.source.plain_value(plain, index, values),
            Stretch::Lexed(lexed) => self.source.lexed_value(lexed, index, values),
            Stretch::Held(held) => Ok(held[index]),
        }
    }
}

impl Source<'_> {
    /// The value at `index`, of the so many `values` that `plain` has.
    fn plain_value(&mut self, plain: &Plain, index: usize, values: usize) -> Result<i32, Error> {
        const LONGEST: usize = 16;
        let place = last_up_to(&plain.counts, |&count| count.into(), index, values);
        let start = place * self.stride;
        let behind = start.min(LONGEST);
        let length = self.stride.min(plain.length - start);
        let (before, text) = self.padded.split_at_mut(PADDING);
        before.fill(b' ');
        text[length..].fill(b' ');
        let room = &mut self.padded[PADDING - behind..PADDING + length];
        self.file.read_at(room, plain.offset + (start - behind) as u64)?;
        let end = parse::end_of_digits(&self.padded, index - usize::from(plain.counts[place]));
        let token = end.and_then(|end| self.padded[..PADDING + end].last_chunk::<LONGEST>());
        token.and_then(number::last_plain).ok_or_else(Error::changed)
    }

    /// Likewise for text that must be lexed.
    fn lexed_value(&mut self, lexed: &Lexed, index: usize, values: usize) -> Result<i32, Error> {
        let Lexed { origin, anchors } = lexed;
        let place = last_up_to(anchors, |anchor| anchor.values as usize, index, values);
        let [from, to] = [anchors[place], anchors[place + 1]];
        let offset_of =
            |anchor: Anchor| origin.offset + u64::from(anchor.position) * origin.scale as u64;
        self.file.fill_exactly(&mut self.block, offset_of(from)..offset_of(to), self.encoding)?;
        self.lexer.lex(&mut self.block);
        if self.block.count() != (to.values - from.values) as usize {
            return Err(Error::changed());
        }
        Ok(self.block.numbers()[index - from.values as usize])
    }
}

/// The last of `places` whose count is at most `index`, which is below `values`. They are spread about
/// evenly, so a guess misses the cache less often than halving does.
fn last_up_to<T>(places: &[T], count: impl Fn(&T) -> usize, index: usize, values: usize) -> usize {
    let (earlier, later) = places.split_at(index * places.len() / values + 1);
    let too_far = earlier.iter().rev().take_while(|place| count(place) > index).count();
    let too_near = later.iter().take_while(|place| count(place) <= index).count();
    earlier.len() - too_far + too_near - 1
}

impl Stretch {
    fn of(block: &mut Block, encoding: &'static Encoding, stride: usize) -> Self {
        let Some(origin) = block.origin else { return Self::Held(block.numbers().to_vec()) };
        if encoding == UTF_8 && block.is_plain && block.count() <= u16::MAX.into() {
            let counts = block.windows.ends_before_every(stride / WINDOW);
            let counts = counts.map(|count| count as u16).collect();
            return Self::Plain(Plain {
                offset: origin.offset,
                length: block.text().len(),
                counts,
            });
        }
        let stride = stride * size_of::<Anchor>() / size_of::<u16>();
        let mut anchors = Vec::with_capacity(block.text().len() / stride + 2);
        let anchor_at = inlined!(|position: usize| Anchor {
            position: position as u32,
            values: block.numbers_up_to(position) as u32,
        });
        anchors.push(anchor_at(0));
        vectorized(inlined!(|| while let Some(end) = block.next_end(anchors.len() * stride) {
            anchors.push(anchor_at(end));
        }));
        anchors.extend(block.count().checked_sub(1).map(|last| anchor_at(block.end_of(last))));
        Self::Lexed(Lexed { origin, anchors })
    }
}
