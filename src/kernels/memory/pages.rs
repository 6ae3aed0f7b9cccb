//! Mappings for big blocks, in the size of page that is quicker to get.
//!
//! A huge page usually comes ten times faster than as many small ones. But it takes milliseconds
//! where the kernel must compact memory first, or where a virtual machine has handed its idle huge
//! pages back to the host. Nothing announces that, so the faults are timed. Slow ones are shared
//! among the cores, and once they have cost more than the quick ones saved, the other size is tried.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::HUGE;
use crate::kernels::threads;

/// Blocks of this size and more get huge pages.
const BIG: usize = 512 << 10;
/// Faulting in a huge page's worth is worth a thread if it takes this long.
const SLOW: Duration = Duration::from_micros(250);
/// What a huge page's worth may take, in microseconds. Small pages usually need less.
const FAIR: i64 = 1500;
/// Quicker faults save up to so many microseconds, which slower ones may spend.
const MOST_CREDIT: i64 = 30_000;
/// The first few stalls are borne. They are not wasted: the next run finds those pages ready.
const FIRST_CREDIT: i64 = 12_000;
const MOST_THREADS: usize = 4;

/// Whether big blocks come from here, and not from some other allocator.
static IS_IN_USE: AtomicBool = AtomicBool::new(false);
static WAS_SLOW: AtomicBool = AtomicBool::new(false);
static USES_SMALL_PAGES: AtomicBool = AtomicBool::new(false);
static CREDIT: AtomicI64 = AtomicI64::new(FIRST_CREDIT);

/// The length of the mapping for a block, if it is big enough for one. Linux aligns a mapping to a
/// huge page when its length is a multiple of one.
pub fn length(size: usize, align: usize) -> Option<usize> {
    (size >= BIG && align <= 4096).then(|| size.next_multiple_of(HUGE))
}

/// A new mapping, or null.
pub fn map(length: usize) -> *mut u8 {
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: a new anonymous mapping aliases nothing.
    let block = or_null(unsafe { libc::mmap(std::ptr::null_mut(), length, access, kind, -1, 0) });
    if !block.is_null() {
        IS_IN_USE.store(true, Relaxed);
        let size = size_advice();
        advise(block.addr(), length, size);
        if size == libc::MADV_HUGEPAGE {
            // One byte brings the whole of a huge page, and little where there are none.
            fault_in(block.addr(), 1, size);
        }
    }
    block
}

pub fn or_null(mapping: *mut libc::c_void) -> *mut u8 {
    if mapping == libc::MAP_FAILED { std::ptr::null_mut() } else { mapping.cast() }
}

/// Faults in these `bytes` of the block of `list`, from a multiple of a huge page on.
pub fn populate<T>(list: &Vec<T>, bytes: Range<usize>) {
    let mapped = length(list.capacity() * size_of::<T>(), align_of::<T>());
    let Some(mapped) = mapped.filter(|_| IS_IN_USE.load(Relaxed)) else { return };
    let block = list.as_ptr().addr();
    let next = AtomicUsize::new(bytes.start);
    while next.load(Relaxed) < bytes.end {
        // All of the mapping gets the same advice, or it would split and could not grow.
        let size = size_advice();
        advise(block, mapped, size);
        let claim = || (size_advice() == size).then(|| next.fetch_add(HUGE, Relaxed));
        let drain = || {
            while let Some(at) = claim().filter(|&at| at < bytes.end) {
                fault_in(block + at, HUGE, size);
            }
        };
        let pages = bytes.len().div_ceil(HUGE);
        let is_shared = WAS_SLOW.load(Relaxed) || pages >= 8;
        let threads = if is_shared { threads::cores().min(MOST_THREADS).min(pages) } else { 1 };
        threads::with_helpers(threads - 1, drain, drain);
    }
}

/// Faults in so many `bytes`, in pages of this `size`, and learns from how long that takes.
fn fault_in(address: usize, bytes: usize, size: libc::c_int) {
    let start = Instant::now();
    advise(address, bytes, libc::MADV_POPULATE_WRITE);
    let elapsed = start.elapsed();
    WAS_SLOW.fetch_or(elapsed > SLOW, Relaxed);
    // Another thread may have changed the size meanwhile.
    if size == size_advice() {
        let credit = CREDIT.load(Relaxed) + FAIR - elapsed.as_micros() as i64;
        USES_SMALL_PAGES.fetch_xor(credit < 0, Relaxed);
        CREDIT.store(credit.clamp(0, MOST_CREDIT), Relaxed);
    }
}

fn size_advice() -> libc::c_int {
    if USES_SMALL_PAGES.load(Relaxed) { libc::MADV_NOHUGEPAGE } else { libc::MADV_HUGEPAGE }
}

/// A kernel that refuses the advice only faults the pages in later.
fn advise(address: usize, length: usize, advice: libc::c_int) {
    // SAFETY: no advice in this module changes what memory holds, or whether it is mapped.
    unsafe { libc::madvise(std::ptr::without_provenance_mut(address), length, advice) };
}

#[cfg(test)]
mod tests {
    use super::super::{Allocator, LongList};
    use super::*;

    #[global_allocator]
    static ALLOCATOR: Allocator = Allocator { exhausted: std::process::abort };

    #[test]
    fn a_list_keeps_its_values_and_grows_while_the_size_of_page_changes() {
        WAS_SLOW.store(true, Relaxed);
        let mut list = LongList::new();
        for piece in 0..400 {
            USES_SMALL_PAGES.store(piece / 10 % 2 == 1, Relaxed);
            list.extend_from_slice(&[piece; 20_001]);
        }
        assert!(list.chunks(20_001).zip(0..).all(|(values, piece)| values == [piece; 20_001]));
        assert!(LongList::<i32>::zeroed(5_000_001).iter().all(|&value| value == 0));
    }
}
