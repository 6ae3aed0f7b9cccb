//! A list that stays in its file: every value is checked once, and read again when it is needed.
//!
//! Touching fresh memory costs more than reading a file. So the first pass keeps only an anchor for
//! about each KiB: the place where a value ends, and how many came up to there. A value is fetched by
//! lexing the text between two anchors again.

use encoding_rs::Encoding;

use super::block::{Block, Origin};
use super::error::Error;
use super::file::RegularFile;
use super::pieces::Piece;
use super::reader::{Lexer, Reader};
use crate::kernels::simd::{inlined, vectorized};

/// The least bytes of text between anchors. A fetch reads about as many.
const LEAST_STRIDE: u64 = 768;
/// A larger file has a longer stride, so that the index stays within about 16 MiB.
const MOST_ANCHORS: u64 = 1 << 21;

/// A place in a block's text, and how many of the block's values end up to it.
#[derive(Clone, Copy)]
struct Anchor {
    position: u32,
    values: u32,
}

enum Stretch {
    InFile {
        origin: Origin,
        anchors: Vec<Anchor>,
    },
    /// Values whose place in the file is not known.
    Held(Vec<i32>),
}

/// A checked list in a file.
pub struct IndexedList<'a> {
    file: &'a RegularFile<'a>,
    encoding: &'static Encoding,
    lexer: Lexer,
    stretches: Vec<Stretch>,
    /// The index of each stretch's first value, and last the list's length.
    firsts: Vec<usize>,
    block: Block,
}

impl<'a> IndexedList<'a> {
    /// Checks all of `file`, which `reader` has opened.
    pub fn new(file: &'a RegularFile<'a>, reader: Reader) -> Result<Self, Error> {
        let stride = LEAST_STRIDE.max(file.len() / MOST_ANCHORS) as usize;
        let mut list = Self {
            file,
            encoding: reader.encoding(),
            lexer: reader.lexer.clone(),
            stretches: Vec::new(),
            firsts: vec![0],
            block: Block::default(),
        };
        let digest = |piece: Piece, stretch: &mut Option<Stretch>| {
            *stretch = Some(Stretch::of(piece, stride))
        };
        reader.each_digest(digest, |stretch| {
            if let Some(stretch) = stretch.take() {
                list.firsts.push(list.len() + stretch.len());
                list.stretches.push(stretch);
            }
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
        let index = index - self.firsts[place];
        let (origin, anchors) = match &self.stretches[place] {
            Stretch::Held(values) => return Ok(values[index]),
            Stretch::InFile { origin, anchors } => (origin, anchors),
        };
        let next = first_past(anchors, index, self.firsts[place + 1] - self.firsts[place]);
        let [from, to] = [anchors[next - 1], anchors[next]];
        let offset_of =
            |anchor: Anchor| origin.offset + u64::from(anchor.position) * origin.scale as u64;
        self.file.fill_exactly(&mut self.block, offset_of(from)..offset_of(to), self.encoding)?;
        self.lexer.lex(&mut self.block);
        if self.block.count() != (to.values - from.values) as usize {
            return Err(Error::changed());
        }
        Ok(self.block.number(index - from.values as usize))
    }
}

/// The first of `anchors` that is past the value of `index`, of so many `values`. They are spread
/// about evenly, so a guess misses the cache less often than halving does.
fn first_past(anchors: &[Anchor], index: usize, values: usize) -> usize {
    let is_past = |anchor: &Anchor| anchor.values as usize > index;
    let guess = index * (anchors.len() - 1) / values;
    let earlier = anchors[..guess].iter().rev().take_while(|anchor| is_past(anchor)).count();
    let later = anchors[guess..].iter().take_while(|anchor| !is_past(anchor)).count();
    guess - earlier + later
}

impl Stretch {
    fn of(mut piece: Piece, stride: usize) -> Self {
        let (block, origin) = match piece {
            Piece::Block(&mut ref block @ Block { origin: Some(origin), .. }) => (block, origin),
            _ => return Self::Held(piece.values().to_vec()),
        };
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
        Self::InFile { origin, anchors }
    }

    fn len(&self) -> usize {
        match self {
            Self::InFile { anchors, .. } => anchors.last().map_or(0, |last| last.values as usize),
            Self::Held(values) => values.len(),
        }
    }
}
