//! Mappings for big blocks, in the size of page that is quicker to get.
//!
//! A huge page usually comes ten times faster than as many small ones. But it takes milliseconds
//! where the kernel must compact memory first, or where a virtual machine has handed its idle huge
//! pages back to the host. Nothing announces that, so the faults are timed. Slow ones are shared
//! among the cores, and after too many the other size is tried.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::kernels::threads;

/// Blocks of this size and more get huge pages.
const BIG: usize = 512 << 10;
const HUGE: usize = 2 << 20;
/// Faulting in a huge page's worth is worth a thread if it takes this long.
const SLOW: Duration = Duration::from_micros(250);
/// And it has stalled if it takes this long, which is more than small pages need.
const STALL: Duration = Duration::from_millis(2);
/// The size changes after so many stalls. They are not wasted: the next run finds those pages ready.
const PATIENCE: usize = 10;
const MOST_THREADS: usize = 4;

/// Whether big blocks come from here, and not from some other allocator.
static IS_IN_USE: AtomicBool = AtomicBool::new(false);
static WAS_SLOW: AtomicBool = AtomicBool::new(false);
static STALLS: AtomicUsize = AtomicUsize::new(0);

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
        advise(block.addr(), length, size_advice());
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
                let start = Instant::now();
                advise(block + at, HUGE, libc::MADV_POPULATE_WRITE);
                let elapsed = start.elapsed();
                WAS_SLOW.fetch_or(elapsed > SLOW, Relaxed);
                STALLS.fetch_add(usize::from(elapsed > STALL), Relaxed);
            }
        };
        let pages = bytes.len().div_ceil(HUGE);
        let is_shared = WAS_SLOW.load(Relaxed) || pages >= 8;
        let threads = if is_shared { threads::cores().min(MOST_THREADS).min(pages) } else { 1 };
        threads::with_helpers(threads - 1, drain, drain);
    }
}

fn size_advice() -> libc::c_int {
    [libc::MADV_HUGEPAGE, libc::MADV_NOHUGEPAGE][STALLS.load(Relaxed) / PATIENCE % 2]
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
            STALLS.fetch_add(1, Relaxed);
            list.extend_from_slice(&[piece; 20_001]);
        }
        assert!(list.chunks(20_001).zip(0..).all(|(values, piece)| values == [piece; 20_001]));
        assert!(LongList::<i32>::zeroed(5_000_001).iter().all(|&value| value == 0));
    }
}
