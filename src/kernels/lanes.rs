//! Two steps of converting digits that AVX2 has quicker ways for than the vector library finds.

use fearless_simd::{prelude::*, u8x16};

use super::simd::{inlined, load};

/// The bytes that a number is read from.
pub const BLOCK: usize = 16;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use fearless_simd::prelude::*;

    fearless_simd::kernel!(
        /// Each row has a block for both halves, so no shuffle crosses between them.
        #[inline(always)]
        pub fn last_words(_avx2: Avx2, rows: [[u8; 32]; 4]) -> [[u32; 8]; 3] {
            let [a, b, c, d]: [__m256; 4] = cast(rows);
            let fronts = [_mm256_shuffle_ps::<0x44>(a, b), _mm256_shuffle_ps::<0x44>(c, d)];
            let backs = [_mm256_shuffle_ps::<0xee>(a, b), _mm256_shuffle_ps::<0xee>(c, d)];
            cast([
                _mm256_shuffle_ps::<0xdd>(fronts[0], fronts[1]),
                _mm256_shuffle_ps::<0x88>(backs[0], backs[1]),
                _mm256_shuffle_ps::<0xdd>(backs[0], backs[1]),
            ])
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn weighted_bytes(avx2: Avx2, bytes: &[u8], weights: &[u8]) -> [i16; 16] {
            let bytes = fearless_simd::u8x32::from_slice(avx2, bytes).into();
            let weights = fearless_simd::u8x32::from_slice(avx2, weights).into();
            cast(_mm256_maddubs_epi16(bytes, weights))
        }
    );
}

/// The last three words of the [`BLOCK`] at each of `starts`, with a block in each lane.
#[inline(always)]
pub fn last_words<S: Simd>(simd: S, text: &[u8], starts: &[i32]) -> [S::u32s; 3] {
    let block = inlined!(|at: usize| load::<S, u8x16<S>>(simd, text, starts[at] as u32 as usize));
    let two = inlined!(|first: usize, second: usize| block(first).combine(block(second)));
    #[cfg(target_arch = "x86_64")]
    if let (32, Some(avx2)) = (S::u8s::LEN, simd.level().as_avx2()) {
        let rows = [two(0, 4).into(), two(1, 5).into(), two(2, 6).into(), two(3, 7).into()];
        let [first, second, third] = avx2::last_words(avx2, rows);
        let vector = inlined!(|words: [u32; 8]| S::u32s::from_slice(simd, &words));
        return [vector(first), vector(second), vector(third)];
    }
    let row = inlined!(|row: usize| {
        let bytes = match S::u8s::LEN / BLOCK {
            1 => S::u8s::from_slice(simd, block(row).as_slice()),
            2 => S::u8s::from_slice(simd, two(2 * row, 2 * row + 1).as_slice()),
            _ => {
                let four = two(4 * row, 4 * row + 1).combine(two(4 * row + 2, 4 * row + 3));
                S::u8s::from_slice(simd, four.as_slice())
            }
        };
        bytes.bitcast::<S::u32s>()
    });
    let (even_front, odd_front) = row(0).deinterleave(row(1));
    let (even_back, odd_back) = row(2).deinterleave(row(3));
    let (second, fourth) = odd_front.deinterleave(odd_back);
    [second, even_front.unzip_high(even_back), fourth]
}

/// For each two `bytes`, the first plus the second times its weight. The first's weight must be 1.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn weighted_bytes<S: Simd>(simd: S, bytes: S::u8s, weights: S::u8s) -> S::i16s {
    #[cfg(target_arch = "x86_64")]
    if let (32, Some(avx2)) = (S::u8s::LEN, simd.level().as_avx2()) {
        let sums = avx2::weighted_bytes(avx2, bytes.as_slice(), weights.as_slice());
        return S::i16s::from_slice(simd, &sums);
    }
    let twos = bytes.bitcast::<S::u16s>();
    (twos + (twos >> 8) * ((weights.bitcast::<S::u16s>() >> 8) - 256)).cast_signed()
}
