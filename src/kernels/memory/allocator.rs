//! The programs' allocator: huge pages for big blocks, and a message when memory runs out.

use std::alloc::{GlobalAlloc, Layout, System};

#[cfg(target_os = "linux")]
use super::pages;

/// A global allocator that calls `exhausted` where Rust's own would abort, and also where
/// `try_reserve` would fail. It is meant for this package's programs alone.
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
