//! Arithmetic on masks that have a bit for each byte of a window.

use std::ops::{BitOr, Shl, Shr};

use fearless_simd::{i8x64, prelude::*, u8x64};

/// `mask` moved `by` positions on, with the last positions of the `previous` window moved in.
#[inline(always)]
pub fn shifted<M>(mask: M, previous: M, by: u32) -> M
where
    M: Shl<u32, Output = M> + Shr<u32, Output = M> + BitOr<Output = M>,
{
    mask << by | previous >> (64 - by)
}

/// The positions up to which `mask` has an odd number of bits. `carry` is all ones if it had before.
#[inline(always)]
pub fn after_odd_count(mask: u64, carry: &mut u64) -> u64 {
    let odd = *carry ^ [1, 2, 4, 8, 16, 32].iter().fold(mask, |xor, by| xor ^ xor << by);
    *carry = (odd as i64 >> 63) as u64;
    odd
}

/// Each position of `from`, moved on to the first that is not in `run`; and whether one left the window.
#[inline(always)]
pub fn past(run: u64, from: u64) -> (u64, bool) {
    let (carried, has_left) = run.overflowing_add(from & run);
    ((carried | from) & !run, has_left)
}

#[inline(always)]
pub fn positions_of<S: Simd>(bytes: u8x64<S>, byte: u8) -> u64 {
    bytes.simd_eq(byte).to_bitmask()
}

#[inline(always)]
pub fn digits_in<S: Simd>(bytes: u8x64<S>) -> u64 {
    // With 9 as the greatest signed byte, one comparison is enough.
    (bytes + (127 - b'9')).bitcast::<i8x64<S>>().simd_gt(127 - 10).to_bitmask()
}
