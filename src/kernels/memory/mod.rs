//! Big blocks of memory.
//!
//! Touching fresh memory 4 KiB at a time costs more than parsing the values that fill it, and a
//! random walk over small pages misses the TLB at every step. On Linux, the programs' allocator
//! therefore gives big blocks mappings of their own, which also grow without being copied.

mod allocator;
mod long_list;
#[cfg(target_os = "linux")]
mod pages;

pub use allocator::Allocator;
pub(crate) use long_list::LongList;

/// The bytes in a huge page.
const HUGE: usize = 2 << 20;
