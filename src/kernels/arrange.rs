//! Divides the lanes of a vector in two, with one shuffle from a table.
//!
//! Only AVX-512 can compress a vector by itself. Elsewhere a compress is a shuffle from a table too, so
//! one that serves both sides halves the work.

use fearless_simd::prelude::*;

/// For each mask of `LANES` bits, the lanes whose bit is clear in order, and then the others in reverse.
/// A lane takes `INDICES / LANES` indices in a row.
const fn orders<const MASKS: usize, const LANES: usize, const INDICES: usize>()
-> [[u8; INDICES]; MASKS] {
    let width = INDICES / LANES;
    let mut orders = [[0; INDICES]; MASKS];
    let mut mask = 0;
    while mask < MASKS {
        let mut clear = 0;
        let mut index = 0;
        while index < INDICES {
            let lane = index / width;
            let is_set = mask >> lane & 1 == 1;
            let place = if is_set { LANES - 1 - (lane - clear) } else { clear };
            orders[mask][place * width + index % width] = index as u8;
            index += 1;
            clear += (!is_set && index % width == 0) as usize;
        }
        mask += 1;
    }
    orders
}

static BYTES_OF_FOUR: [[u8; 16]; 16] = orders::<16, 4, 16>();

#[cfg(target_arch = "x86_64")]
const fn widened(orders: [[u8; 8]; 256]) -> [[u32; 8]; 256] {
    let mut wide = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        wide[at / 8][at % 8] = orders[at / 8][at % 8] as u32;
        at += 1;
    }
    wide
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn divided_eight(avx2: Avx2, lanes: &[i32], mask: u8) -> [i32; 8] {
        static LANES_OF_EIGHT: [[u32; 8]; 256] = widened(orders::<256, 8, 8>());
        let order = bytemuck::cast(LANES_OF_EIGHT[usize::from(mask)]);
        let vector = fearless_simd::i32x8::from_slice(avx2, lanes);
        bytemuck::cast(std::arch::x86_64::_mm256_permutevar8x32_epi32(vector.into(), order))
    }
);

/// The lanes that are not `marked` in their order, and then those that are in reverse.
#[inline(always)]
pub fn marked_last<S: Simd>(simd: S, vector: S::i32s, marked: S::mask32s) -> S::i32s {
    let mask = marked.to_bitmask() as usize;
    #[cfg(target_arch = "x86_64")]
    if let (8, Some(avx2)) = (S::i32s::LEN, simd.level().as_avx2()) {
        return S::i32s::from_slice(simd, &divided_eight(avx2, vector.as_slice(), mask as u8));
    }
    match S::i32s::LEN {
        4 => vector.swizzle_dyn(S::u8s::from_slice(simd, &BYTES_OF_FOUR[mask % 16])),
        _ => vector.compress_merge(!marked, compressed::<S>(vector, marked).reverse()),
    }
}

/// The lanes that are `kept`, in their order, and then anything.
#[inline(always)]
pub fn kept_first<S: Simd>(simd: S, vector: S::i32s, kept: S::mask32s) -> S::i32s {
    if S::i32s::LEN > 8 { compressed::<S>(vector, kept) } else { marked_last(simd, vector, !kept) }
}

/// A compress that zeroes the other lanes waits for its register's last value on AMD, so they are kept.
#[inline(always)]
fn compressed<S: Simd>(vector: S::i32s, kept: S::mask32s) -> S::i32s {
    vector.compress_merge(kept, vector)
}
