//! The programs' allocator: huge pages for big blocks, and a message when memory runs out.
//!
//! Touching fresh memory 4 KiB at a time costs more than parsing the values that fill it, and a
//! random walk over small pages misses the TLB at every step. On Linux, big blocks therefore get
//! mappings of their own, which also grow without being copied.

#[cfg(target_os = "linux")]
mod pages;

use std::alloc::{GlobalAlloc, Layout, System};

/// Blocks of this size and more get huge pages.
const BIG: usize = 512 << 10;
/// A long list is faulted in this many bytes at a time, or up to a sixteenth of its length.
const STEP: usize = 4 << 20;

/// Makes room in a list that grows piece by piece, for a piece of `more` items.
#[inline]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) {
    let size = size_of::<T>();
    // A long piece means a long list, which skips growing by small pages.
    let least = if more * size >= BIG / 32 { (BIG / size).saturating_sub(list.len()) } else { 0 };
    let (used, needed) = (list.len() * size, (list.len() + more) * size);
    let end_of_step =
        |bytes: usize| bytes.next_multiple_of((bytes / 32).next_power_of_two().max(STEP));
    let (ready, end) = (end_of_step(used), end_of_step(needed));
    if needed <= ready.max(STEP) {
        return list.reserve(more.max(least));
    }
    list.reserve(end.div_ceil(size) - list.len());
    #[cfg(target_os = "linux")]
    pages::fault_in(list, ready..end);
}

/// Appends a piece of a list.
#[inline]
pub(crate) fn extend<T: Copy>(list: &mut Vec<T>, piece: &[T]) {
    reserve(list, piece.len());
    list.extend_from_slice(piece);
}

/// Appends an item to a list that may grow long.
#[inline]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) {
    const PIECE: usize = 1024;
    if list.len() % PIECE == PIECE - 1 {
        reserve(list, PIECE);
    }
    list.push(item);
}

/// A list of zeros, nearly all of which will be written.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Vec<T> {
    let list = bytemuck::zeroed_vec(length);
    #[cfg(target_os = "linux")]
    if length * size_of::<T>() > STEP {
        pages::fault_in(&list, 0..length * size_of::<T>());
    }
    list
}

/// A global allocator that calls `exhausted` where Rust's own would abort.
///
/// A program that uses the library on large inputs gains from installing it too:
///
/// ```
/// use algofilters::kernels::memory::Allocator;
///
/// #[global_allocator]
/// static ALLOCATOR: Allocator = Allocator { exhausted: || std::process::exit(1) };
/// # fn main() { assert_eq!(vec![7u8; 5 << 20].last(), Some(&7)); }
/// ```
pub struct Allocator {
    /// Ends the process. It must not allocate.
    pub exhausted: fn() -> !,
}

impl Allocator {
    fn checked(&self, block: *mut u8) -> *mut u8 {
        if block.is_null() {
            // Unwinding out of an allocator is undefined, and `extern "C"` forbids it.
            extern "C" fn end(allocator: &Allocator) -> ! {
                (allocator.exhausted)()
            }
            end(self);
        }
        block
    }
}

// SAFETY: a layout alone decides whether a block is a mapping or the system allocator's, so each
// block goes back where it came from. Mappings are page-aligned, zeroed and large enough.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if let Some(length) = pages::length(layout.size(), layout.align()) {
            return self.checked(pages::map(length));
        }
        // SAFETY: the caller's promises are those that `System` asks for.
        self.checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if let Some(length) = pages::length(layout.size(), layout.align()) {
            return self.checked(pages::map(length));
        }
        // SAFETY: the caller's promises are those that `System` asks for.
        self.checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        #[cfg(target_os = "linux")]
        if let Some(length) = pages::length(layout.size(), layout.align()) {
            // SAFETY: `block` is a mapping of this length, which the caller gives up.
            unsafe { libc::munmap(block.cast(), length) };
            return;
        }
        // SAFETY: `block` came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        #[cfg(target_os = "linux")]
        match [layout.size(), size].map(|size| pages::length(size, layout.align())) {
            [None, None] => {}
            [Some(old), Some(new)] if old == new => return block,
            [Some(old), Some(new)] => {
                // SAFETY: `block` is a mapping of length `old`, which the caller lets move.
                let moved = unsafe { libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE) };
                return self.checked(pages::or_null(moved));
            }
            // SAFETY: the caller promises that `size` makes a valid layout. The two blocks are
            // distinct, and each holds at least the bytes copied.
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
                return moved;
            },
        }
        // SAFETY: `block` came from `System` with this layout.
        self.checked(unsafe { System.realloc(block, layout, size) })
    }
}
