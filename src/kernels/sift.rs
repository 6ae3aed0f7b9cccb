//! Picks out the values that pass a test, with no branch on any one of them.

use fearless_simd::{dispatch, prelude::*};

use super::arrange::kept_first;
use super::memory::LongList;
use super::simd::{self, count, load, store};

const PIECE: usize = 256;

/// Appends the values that pass `test`.
pub fn extend_where(kept: &mut LongList<i32>, values: &[i32], test: impl Fn(i32) -> bool) {
    let (pieces, rest) = values.as_chunks();
    if !pieces.is_empty() {
        dispatch!(simd::level(), simd => by_vector(simd, kept, pieces, &test));
    }
    rest.iter().filter(|&&value| test(value)).for_each(|&value| kept.push(value));
}

#[inline(always)]
fn by_vector<S: Simd>(
    simd: S,
    kept: &mut LongList<i32>,
    pieces: &[[i32; PIECE]],
    test: impl Fn(i32) -> bool,
) {
    let mut marks = [0; PIECE];
    let mut passed = [0; PIECE];
    for piece in pieces {
        let mut any = 0;
        for (mark, &value) in marks.iter_mut().zip(piece) {
            *mark = -i32::from(test(value));
            any |= *mark;
        }
        if any == 0 {
            continue;
        }
        let mut length = 0;
        for at in (0..PIECE).step_by(S::i32s::LEN) {
            let passes = load::<S, S::i32s>(simd, &marks, at).simd_lt(0);
            store(
                kept_first(simd, load::<S, S::i32s>(simd, piece, at), passes),
                &mut passed,
                length,
            );
            length += count(passes);
        }
        kept.extend_from_slice(&passed[..length]);
    }
}
