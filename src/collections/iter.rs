//! Walks a search tree from either end.
//!
//! What is left to give is a leaf at each end, and between them a queue of stretches of inner nodes.
//! The two ends take from that one queue, so they cannot pass each other.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::iter::FusedIterator;
use std::ops::{self, Bound};
use std::slice;

use super::btree::Node;

/// Some of an inner node's places. Place 2i is its child i, and place 2i + 1 its key i.
struct Stretch<'a, T> {
    node: &'a Node<T>,
    places: ops::Range<usize>,
}

/// The elements of a [`BinarySearchTree`](super::BinarySearchTree) within bounds, ascending.
pub struct Range<'a, T> {
    front: slice::Iter<'a, T>,
    between: VecDeque<Stretch<'a, T>>,
    back: slice::Iter<'a, T>,
}

impl<'a, T> Range<'a, T> {
    /// `start_in` and `end_in` say how many of a node's keys come before the range, and before its end.
    fn new(
        mut node: &'a Node<T>,
        start_in: impl Fn(&[T]) -> usize,
        end_in: impl Fn(&[T]) -> usize,
    ) -> Self {
        let mut range = Self { front: [].iter(), between: VecDeque::new(), back: [].iter() };
        let (start, end) = loop {
            let start = start_in(&node.keys);
            let end = end_in(&node.keys).max(start);
            match node.children.get(start) {
                None => return Self { front: node.keys[start..end].iter(), ..range },
                Some(child) if start == end => node = child,
                Some(_) => break (start, end),
            }
        };
        range.between.push_back(Stretch { node, places: 2 * start + 1..2 * end });
        let mut first = &node.children[start];
        let mut last = &node.children[end];
        // All leaves are at one depth.
        while !first.children.is_empty() {
            let start = start_in(&first.keys);
            let end = end_in(&last.keys);
            range.between.push_front(Stretch {
                node: first,
                places: 2 * start + 1..2 * first.keys.len() + 1,
            });
            range.between.push_back(Stretch { node: last, places: 0..2 * end });
            first = &first.children[start];
            last = &last.children[end];
        }
        Self {
            front: first.keys[start_in(&first.keys)..].iter(),
            back: last.keys[..end_in(&last.keys)].iter(),
            ..range
        }
    }

    pub(super) fn within<Q: Ord + ?Sized>(
        root: &'a Node<T>,
        start: Bound<&Q>,
        end: Bound<&Q>,
    ) -> Self
    where
        T: Borrow<Q>,
    {
        let start_in = |keys: &[T]| match start {
            Bound::Unbounded => 0,
            Bound::Included(start) => keys.partition_point(|key| key.borrow() < start),
            Bound::Excluded(start) => keys.partition_point(|key| key.borrow() <= start),
        };
        let end_in = |keys: &[T]| match end {
            Bound::Unbounded => keys.len(),
            Bound::Included(end) => keys.partition_point(|key| key.borrow() <= end),
            Bound::Excluded(end) => keys.partition_point(|key| key.borrow() < end),
        };
        Self::new(root, start_in, end_in)
    }

    /// The next element at one end, once that end's leaf is used up.
    fn after_leaf<const FORWARDS: bool>(&mut self) -> Option<&'a T> {
        loop {
            let stretch = if FORWARDS { self.between.front_mut() } else { self.between.back_mut() };
            let Some(Stretch { node, places }) = stretch else {
                return if FORWARDS { self.back.next() } else { self.front.next_back() };
            };
            let node: &'a Node<T> = node;
            let Some(place) = (if FORWARDS { places.next() } else { places.next_back() }) else {
                if FORWARDS {
                    self.between.pop_front()
                } else {
                    self.between.pop_back()
                };
                continue;
            };
            if place % 2 == 1 {
                return Some(&node.keys[place / 2]);
            }
            let child = &node.children[place / 2];
            let whole = Stretch { node: child, places: 0..2 * child.keys.len() + 1 };
            match (child.children.is_empty(), FORWARDS) {
                (false, true) => self.between.push_front(whole),
                (false, false) => self.between.push_back(whole),
                (true, true) => {
                    self.front = child.keys.iter();
                    return self.front.next();
                }
                (true, false) => {
                    self.back = child.keys.iter();
                    return self.back.next_back();
                }
            }
        }
    }
}

impl<'a, T> Iterator for Range<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.front.next().or_else(|| self.after_leaf::<true>())
    }
}

impl<'a, T> DoubleEndedIterator for Range<'a, T> {
    #[inline]
    fn next_back(&mut self) -> Option<&'a T> {
        self.back.next_back().or_else(|| self.after_leaf::<false>())
    }
}

impl<T> FusedIterator for Range<'_, T> {}

impl<T> Clone for Range<'_, T> {
    fn clone(&self) -> Self {
        let between = self
            .between
            .iter()
            .map(|stretch| Stretch { places: stretch.places.clone(), ..*stretch });
        Self { front: self.front.clone(), between: between.collect(), back: self.back.clone() }
    }
}

/// The elements of a [`BinarySearchTree`](super::BinarySearchTree), ascending.
pub struct Iter<'a, T> {
    range: Range<'a, T>,
    left: usize,
}

impl<'a, T> Iter<'a, T> {
    pub(super) fn new(root: &'a Node<T>, len: usize) -> Self {
        Self { range: Range::new(root, |_| 0, <[T]>::len), left: len }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.range.next().inspect(|_| self.left -= 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<'a, T> DoubleEndedIterator for Iter<'a, T> {
    #[inline]
    fn next_back(&mut self) -> Option<&'a T> {
        self.range.next_back().inspect(|_| self.left -= 1)
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<T> FusedIterator for Iter<'_, T> {}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { range: self.range.clone(), left: self.left }
    }
}
