//! Reads one list a piece at a time, and lets the threads that read it do most of the work.

use std::ops::RangeInclusive;

use super::block::{Block, Near};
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
    pub fn len(&self) -> usize {
        match self {
            Self::Block(block) => block.count(),
            Self::Values(values) => values.len(),
        }
    }

    pub fn values(&mut self) -> &[i32] {
        match self {
            Self::Block(block) => block.numbers(),
            Self::Values(values) => values,
        }
    }

    /// All its values that are in `band`, and perhaps others.
    pub fn near(&mut self, band: RangeInclusive<i32>) -> Near<'_> {
        match self {
            Self::Block(block) => block.near(band),
            Self::Values(values) => Near { values, below: 0, above: 0 },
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::simd::on_every_level;
    use crate::read::{lexer, token};

    #[test]
    fn the_values_near_a_band_are_counted_as_converting_all_would() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut spared = 0;
        on_every_level(|| {
            for _ in 0..1500 {
                let mut value = || rng.i32(..) >> rng.u32(..32);
                let values: Vec<i32> =
                    (0..value().unsigned_abs() % 2000).map(|_| value()).collect();
                let least = values.first().map_or(0, |first| first.saturating_add(rng.i32(-1..2)));
                let greatest = least.saturating_add(rng.i32(0..) >> rng.u32(8..32));
                let band = [least..=greatest, i32::MIN..=least, least..=i32::MAX, least..=least];
                let band = band[rng.usize(..4)].clone();
                let spell = |value: &i32| {
                    let width = rng.usize(..11) * usize::from(rng.u8(..) < 9);
                    format!("{value:0width$}{}", ["\n", "\r\n", "; "][rng.usize(..3)])
                };
                let mut block = Block::default();
                block.replace_text(values.iter().map(spell).collect::<String>().as_bytes());
                lexer::lex(&mut block, &token::INTEGERS);
                let sides = |values: &[i32]| {
                    let within: Vec<i32> =
                        values.iter().copied().filter(|v| band.contains(v)).collect();
                    (values.iter().filter(|&value| value < band.start()).count(), within)
                };
                let near = block.near(band.clone());
                let (below, within) = sides(near.values);
                assert_eq!((below + near.below, within), sides(&values), "{band:?}");
                assert_eq!(near.below + near.above + near.values.len(), values.len());
                spared += near.below + near.above;
            }
        });
        assert!(spared > 0);
    }
}
