//! A min-heap that can tell its k-th smallest element without being changed.
//!
//! The k smallest elements hang together at the top of the heap, so only they and their children
//! need to be looked at.

use std::cmp::Reverse;
use std::fmt;

/// A priority queue that gives its least element first.
///
/// ```
/// use algofilters::collections::BinaryHeap;
///
/// let mut heap = BinaryHeap::from(vec![4, 10, 20, 12, 12, 30, 24]);
/// assert_eq!(heap.smallest(4), Some(&12));
/// assert_eq!(heap.remove(), Some(4));
/// assert_eq!(heap.peek(), Some(&10));
/// ```
#[derive(Clone)]
pub struct BinaryHeap<T> {
    /// No element is less than its parent; the children of `i` are `2i + 1` and `2i + 2`.
    items: Vec<T>,
}

impl<T> BinaryHeap<T> {
    /// An empty heap.
    pub const fn new() -> Self {
        Self { items: Vec::new() }
    }

    /// An empty heap with room for `capacity` elements.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { items: Vec::with_capacity(capacity) }
    }

    /// Removes every element.
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// How many elements there are.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The least element, in O(1).
    pub fn peek(&self) -> Option<&T> {
        self.items.first()
    }

    /// The elements in heap order.
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.items.iter()
    }

    /// The elements in heap order.
    pub fn into_vec(self) -> Vec<T> {
        self.items
    }
}

impl<T: Ord> BinaryHeap<T> {
    /// Adds an element, in O(log n).
    pub fn push(&mut self, item: T) {
        self.items.push(item);
        self.rise(self.len() - 1, 0);
    }

    /// Removes the least element, in O(log n).
    pub fn pop(&mut self) -> Option<T> {
        let least = (!self.is_empty()).then(|| self.items.swap_remove(0))?;
        self.sink(0);
        Some(least)
    }

    /// The assignment's name for [`push`](Self::push).
    pub fn add(&mut self, item: T) {
        self.push(item);
    }

    /// The assignment's name for [`pop`](Self::pop).
    pub fn remove(&mut self) -> Option<T> {
        self.pop()
    }

    /// Keeps the elements that `keeps` says so of, in O(n).
    pub fn retain(&mut self, keeps: impl FnMut(&T) -> bool) {
        // The heap is not changed until all are asked, so a panic leaves it sound.
        let marks: Vec<bool> = self.iter().map(keeps).collect();
        let mut marks = marks.into_iter();
        self.items.retain(|_| marks.next() == Some(true));
        *self = std::mem::take(&mut self.items).into();
    }

    /// The elements, ascending, in O(n log n).
    pub fn into_sorted_vec(mut self) -> Vec<T> {
        self.items.sort_unstable();
        self.items
    }

    /// The `k`-th smallest element, counting from 1 and counting repeats, or `None` if `k` is not
    /// in `1..=len`. Takes O(k log k), and never more than O(n).
    #[doc(alias = "kth_smallest")]
    pub fn smallest(&self, k: usize) -> Option<&T> {
        if !(1..=self.len()).contains(&k) {
            return None;
        }
        if k.saturating_pow(4) >= self.len() {
            self.smallest_by_levels(k)
        } else {
            self.smallest_by_frontier(k)
        }
    }

    /// Takes the least of the frontier `k` times, each time putting its children in its place.
    fn smallest_by_frontier(&self, k: usize) -> Option<&T> {
        let mut frontier = std::collections::BinaryHeap::with_capacity(k + 1);
        frontier.push(Reverse((&self.items[0], 0)));
        for _ in 1..k {
            let Reverse((_, at)) = frontier.pop()?;
            let children = (2 * at + 1..self.len()).take(2);
            frontier.extend(children.map(|child| Reverse((&self.items[child], child))));
        }
        frontier.pop().map(|Reverse((item, _))| item)
    }

    /// Goes down level by level, below the elements that are under the k-th least so far. That is
    /// O(k) for each of log(n / k) levels, and log n is O(log k) when k⁴ ≥ n.
    fn smallest_by_levels(&self, k: usize) -> Option<&T> {
        let top = ((k + 1).next_power_of_two() - 1).min(self.len());
        let mut kept: Vec<&T> = self.items[..top].iter().collect();
        let mut parents: Vec<usize> = (top / 2..top).collect();
        let mut children = Vec::new();
        let mut bound = *kept.select_nth_unstable(k - 1).1;
        while !parents.is_empty() {
            children.resize(2 * parents.len(), 0);
            let mut found = 0;
            for child in parents.iter().flat_map(|parent| [2 * parent + 1, 2 * parent + 2]) {
                children[found] = child;
                found += usize::from(self.items.get(child).is_some_and(|item| item < bound));
            }
            children.truncate(found);
            kept.extend(children.iter().map(|&child| &self.items[child]));
            if kept.len() > 2 * k || children.is_empty() && kept.len() > k {
                bound = *kept.select_nth_unstable(k - 1).1;
                kept.truncate(k);
            }
            std::mem::swap(&mut parents, &mut children);
        }
        Some(bound)
    }

    fn rise(&mut self, mut at: usize, top: usize) {
        while at > top && self.items[at] < self.items[(at - 1) / 2] {
            self.items.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }

    /// Goes all the way down and then back up: half the comparisons, and none hard to predict.
    fn sink(&mut self, top: usize) {
        let mut at = top;
        while 2 * at + 1 < self.len() {
            let left = 2 * at + 1;
            let right = (2 * at + 2).min(self.len() - 1);
            let child = left + usize::from(self.items[right] < self.items[left]);
            self.items.swap(at, child);
            at = child;
        }
        self.rise(at, top);
    }
}

impl<T> Default for BinaryHeap<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Builds the heap in place, in O(n).
impl<T: Ord> From<Vec<T>> for BinaryHeap<T> {
    fn from(items: Vec<T>) -> Self {
        let mut heap = Self { items };
        (0..heap.len() / 2).rev().for_each(|at| heap.sink(at));
        heap
    }
}

/// Builds the heap in O(n).
impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T: Ord, const N: usize> From<[T; N]> for BinaryHeap<T> {
    fn from(items: [T; N]) -> Self {
        Vec::from(items).into()
    }
}

/// The elements in heap order.
impl<T> IntoIterator for BinaryHeap<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

/// The elements in heap order.
impl<'a, T> IntoIterator for &'a BinaryHeap<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Ord> Extend<T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T: fmt::Debug> fmt::Debug for BinaryHeap<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.items.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_heap() {
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let range = 1 << rng.u32(1..12);
            let start: Vec<i32> = (0..rng.usize(..200)).map(|_| rng.i32(0..range)).collect();
            let mut expected: std::collections::BinaryHeap<_> =
                start.iter().copied().map(Reverse).collect();
            let mut heap = BinaryHeap::from(start);
            for _ in 0..200 {
                if rng.bool() {
                    let item = rng.i32(0..range);
                    heap.add(item);
                    expected.push(Reverse(item));
                } else {
                    assert_eq!(heap.remove(), expected.pop().map(|least| least.0));
                }
                assert_eq!(heap.peek(), expected.peek().map(|least| &least.0));
            }
            heap.retain(|item| item % 3 != 0);
            expected.retain(|item| item.0 % 3 != 0);
            let mut sorted: Vec<i32> = expected.into_iter().map(|item| item.0).collect();
            sorted.sort_unstable();
            for (item, k) in sorted.iter().zip(1..) {
                assert_eq!(heap.smallest_by_levels(k), Some(item));
                assert_eq!(heap.smallest_by_frontier(k), Some(item));
            }
            assert_eq!((heap.smallest(0), heap.smallest(sorted.len() + 1)), (None, None));
            assert_eq!(heap.into_sorted_vec(), sorted);
        }
    }

    #[test]
    fn smallest_follows_one_deep_path() {
        let on_left_edge = |at: usize| (at + 1).is_power_of_two();
        let heap: BinaryHeap<_> =
            (0..5000).map(|at| if on_left_edge(at) { at } else { 9000 + at }).collect();
        assert_eq!(heap.smallest(13), Some(&4095));
        assert_eq!(heap.smallest(14), Some(&9002));
    }
}
