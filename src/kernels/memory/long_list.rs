//! A vector that may grow long, and has its pages made ready ahead of its values.

use std::ops::{Deref, DerefMut};

use super::HUGE;

/// A list skips to this many bytes once it proves long, so as not to grow by small pages.
const FIRST_LEAP: usize = 512 << 10;
/// Pages are made ready this many bytes at a time, or up to a sixteenth of the length.
const STEP: usize = 2 * HUGE;

/// A `Vec` whose own ways to grow are quicker on a first run.
#[derive(Clone, Debug)]
pub struct LongList<T>(Vec<T>);

impl<T> LongList<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// A list of zeros, nearly all of which will be written.
    pub fn zeroed(length: usize) -> Self
    where
        T: bytemuck::Zeroable,
    {
        let list = bytemuck::zeroed_vec(length);
        #[cfg(target_os = "linux")]
        if length * size_of::<T>() > HUGE {
            super::pages::populate(&list, 0..length * size_of::<T>());
        }
        Self(list)
    }

    /// Makes room for a piece of `more` items.
    #[inline]
    pub fn reserve(&mut self, more: usize) {
        let size = size_of::<T>();
        let used = self.len() * size;
        let needed = used + more * size;
        let end_of_step = |bytes: usize| match bytes {
            ..=HUGE => HUGE,
            _ => bytes.next_multiple_of((bytes / 32).next_power_of_two().max(STEP)),
        };
        if needed <= end_of_step(used) {
            // A long piece means a long list.
            let leap =
                if more * size >= FIRST_LEAP / 32 { FIRST_LEAP.saturating_sub(used) } else { 0 };
            return self.0.reserve(more.max(leap / size));
        }
        let end = end_of_step(needed);
        self.0.reserve(end.div_ceil(size) - self.0.len());
        #[cfg(target_os = "linux")]
        super::pages::populate(&self.0, end_of_step(used)..end);
    }

    #[inline]
    pub fn extend_from_slice(&mut self, piece: &[T])
    where
        T: Copy,
    {
        self.reserve(piece.len());
        self.0.extend_from_slice(piece);
    }

    #[inline]
    pub fn extend(&mut self, piece: impl ExactSizeIterator<Item = T>) {
        self.reserve(piece.len());
        self.0.extend(piece);
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        const PIECE: usize = 1024;
        if self.len() % PIECE == PIECE - 1 {
            self.reserve(PIECE);
        }
        self.0.push(item);
    }
}

impl<T> Default for LongList<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for LongList<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for LongList<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> From<Vec<T>> for LongList<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T> From<LongList<T>> for Vec<T> {
    fn from(list: LongList<T>) -> Self {
        list.0
    }
}
