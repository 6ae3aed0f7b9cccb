//! Reads one list a piece at a time, and lets the threads that read it do most of the work.

use super::block::Block;
use super::error::Error;
use super::reader::Reader;
use super::sink::{Flow, Sink};

/// Some values of a list, in a row.
pub enum Piece<'a> {
    /// A whole block, which is converted only if its values are asked for.
    Block(&'a mut Block),
    Values(&'a [i32]),
}

impl Piece<'_> {
    pub fn values(&mut self) -> &[i32] {
        match self {
            Self::Block(block) => block.numbers(),
            Self::Values(values) => values,
        }
    }
}

impl Reader<'_> {
    /// Hands `take` the values of the only list, a piece at a time.
    pub fn each_piece(self, take: impl FnMut(&[i32]) -> Flow) -> Result<(), Error> {
        self.read(&mut Pieces(take))
    }

    /// Has `digest` turn each piece into a `D`, on any thread, and hands those to `take` in order.
    /// A `D` is used again, so `digest` must replace all that it holds.
    pub fn each_digest<D: Default + Send + 'static>(
        self,
        digest: impl Fn(Piece, &mut D) + Sync,
        take: impl FnMut(&mut D) -> Flow,
    ) -> Result<(), Error> {
        let prepare = |block: &mut Block| {
            let mut result = block.digest.take().unwrap_or_else(|| Box::new(D::default()));
            digest(Piece::Block(block), result.downcast_mut().expect("only this puts one there"));
            block.digest = Some(result);
            block.is_digested = true;
        };
        self.read_prepared(&mut Digests { digest: &digest, take, own: D::default() }, &prepare)
    }
}

struct Pieces<F>(F);

impl<F: FnMut(&[i32]) -> Flow> Sink for Pieces<F> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        self.0(numbers)
    }
}

struct Digests<'a, D, F> {
    digest: &'a dyn Fn(Piece, &mut D),
    take: F,
    /// For the pieces that no other thread has digested.
    own: D,
}

impl<D: 'static, F: FnMut(&mut D) -> Flow> Sink for Digests<'_, D, F> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        (self.digest)(Piece::Values(numbers), &mut self.own);
        (self.take)(&mut self.own)
    }

    fn block(&mut self, block: &mut Block) -> Flow {
        if block.is_digested
            && let Some(digest) = block.digest.as_mut().and_then(|digest| digest.downcast_mut())
        {
            return (self.take)(digest);
        }
        (self.digest)(Piece::Block(block), &mut self.own);
        (self.take)(&mut self.own)
    }
}
