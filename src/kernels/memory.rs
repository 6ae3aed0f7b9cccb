//! The programs' allocator: huge pages for big blocks, and a message when memory runs out.
//!
//! Touching fresh memory 4 KiB at a time costs more than parsing the values that fill it, and a
//! random walk over small pages misses the TLB at every step. On Linux, big blocks therefore get
//! mappings of their own, which also grow without being copied.

use std::alloc::{GlobalAlloc, Layout, System};

/// Blocks of this size and more get huge pages.
const BIG: usize = 512 << 10;

/// Appends a piece of a list. A long piece means a long list, which skips growing by small pages.
pub(crate) fn extend<T: Copy>(list: &mut Vec<T>, piece: &[T]) {
    if size_of_val(piece) >= BIG / 32 {
        list.reserve((BIG / size_of::<T>()).saturating_sub(list.len()));
    }
    list.extend_from_slice(piece);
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
        if let Some(length) = huge::length(layout.size(), layout.align()) {
            return self.checked(huge::map(length));
        }
        // SAFETY: the caller's promises are those that `System` asks for.
        self.checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if let Some(length) = huge::length(layout.size(), layout.align()) {
            return self.checked(huge::map(length));
        }
        // SAFETY: the caller's promises are those that `System` asks for.
        self.checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        #[cfg(target_os = "linux")]
        if let Some(length) = huge::length(layout.size(), layout.align()) {
            // SAFETY: `block` is a mapping of this length, which the caller gives up.
            unsafe { libc::munmap(block.cast(), length) };
            return;
        }
        // SAFETY: `block` came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        #[cfg(target_os = "linux")]
        match [layout.size(), size].map(|size| huge::length(size, layout.align())) {
            [None, None] => {}
            [Some(old), Some(new)] if old == new => return block,
            [Some(old), Some(new)] => {
                // SAFETY: `block` is a mapping of length `old`, which the caller lets move.
                let moved = unsafe { libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE) };
                return self.checked(huge::or_null(moved));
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

#[cfg(target_os = "linux")]
mod huge {
    const PAGE: usize = 2 << 20;

    /// The length of the mapping for a block, if it is big enough for one. Linux aligns a mapping
    /// to a huge page when its length is a multiple of one.
    pub fn length(size: usize, align: usize) -> Option<usize> {
        (size >= super::BIG && align <= 4096).then(|| size.next_multiple_of(PAGE))
    }

    pub fn map(length: usize) -> *mut u8 {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: a new anonymous mapping aliases nothing, and the advice changes no contents.
        unsafe {
            let block = or_null(libc::mmap(std::ptr::null_mut(), length, access, kind, -1, 0));
            if !block.is_null() {
                libc::madvise(block.cast(), length, libc::MADV_HUGEPAGE);
            }
            block
        }
    }

    pub fn or_null(mapping: *mut libc::c_void) -> *mut u8 {
        if mapping == libc::MAP_FAILED { std::ptr::null_mut() } else { mapping.cast() }
    }
}
