//! What leaves and nodes share: finding a slot, and splitting when the slots are full.

use fearless_simd::prelude::*;

use crate::kernels::simd::{count, load};

/// Values in a cache line.
pub const LINE: usize = 16;

/// The last slot of ascending `keys` that holds no more than `key`. The first always does.
#[inline(always)]
pub fn last_up_to<S: Simd, V: SimdBase<S, Element: Copy>>(
    simd: S,
    keys: &[V::Element],
    key: V::Element,
) -> usize {
    let mut reached = 0;
    for at in (0..keys.len()).step_by(V::LEN) {
        reached += count(load::<S, V>(simd, keys, at).simd_le(V::splat(simd, key)));
    }
    reached.wrapping_sub(1) % keys.len()
}

/// How many of its `slots` a leaf or a node keeps when it splits. Inserts often keep coming at one
/// place, so if the `latest` is near an end, the other part is left nearly full.
#[inline(always)]
pub fn slots_kept(slots: usize, latest: usize) -> usize {
    match latest * 8 / slots {
        0 => slots / 8,
        7 => slots * 7 / 8,
        _ => slots / 2,
    }
}
