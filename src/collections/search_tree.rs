//! A sorted set that can take in another in logarithmic time.

use std::borrow::Borrow;
use std::ops::RangeBounds;
use std::{fmt, mem, vec};

use super::btree::{End, Node, Tree};
use super::iter::{Iter, Range};

/// A sorted set. It is a B-tree, so it is balanced whatever the order of insertion.
///
/// ```
/// use algofilters::collections::BinarySearchTree;
///
/// let mut set = BinarySearchTree::from_iter([6, 1]);
/// set.add(3);
/// assert_eq!(set.find(&2), Some(&3));
/// assert_eq!(set.to_string(), "[1,3,6]");
/// ```
#[derive(Clone)]
pub struct BinarySearchTree<T> {
    root: Node<T>,
    len: usize,
}

/// A block is not within one gap of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{value} is in the way: expected the second set, from {} to {}, to fit in one gap of the first", block[0], block[1])]
pub struct BlockDoesNotFit<T = i32> {
    /// The set's least element that lies between the block's ends.
    pub value: T,
    /// The block's least and greatest elements.
    pub block: [T; 2],
}

/// Checks a block with these ends against the set's `ceiling` of its first element.
pub(crate) fn check_gap<T: Ord + Clone>(
    ceiling: Option<&T>,
    first: Option<&T>,
    last: Option<&T>,
) -> Result<(), BlockDoesNotFit<T>> {
    match (ceiling, first, last) {
        (Some(value), Some(first), Some(last)) if value <= last => {
            Err(BlockDoesNotFit { value: value.clone(), block: [first.clone(), last.clone()] })
        }
        _ => Ok(()),
    }
}

impl<T> BinarySearchTree<T> {
    /// An empty set.
    pub const fn new() -> Self {
        Self { root: Node::empty(), len: 0 }
    }

    /// How many elements there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The least element, in O(log n).
    pub fn first(&self) -> Option<&T> {
        self.root.end(End::First)
    }

    /// The greatest element, in O(log n).
    pub fn last(&self) -> Option<&T> {
        self.root.end(End::Last)
    }

    /// The elements, ascending.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(&self.root, self.len)
    }

    /// The elements within `bounds`, ascending, in O(log n) and then O(1) for each. Bounds that cross
    /// hold none.
    ///
    /// ```
    /// let set = algofilters::collections::BinarySearchTree::from([1, 3, 6, 8]);
    /// assert!(set.range(2..8).rev().eq(&[6, 3]));
    /// ```
    pub fn range<Q: Ord + ?Sized>(&self, bounds: impl RangeBounds<Q>) -> Range<'_, T>
    where
        T: Borrow<Q>,
    {
        Range::within(&self.root, bounds.start_bound(), bounds.end_bound())
    }

    /// Removes the least element, in O(log n).
    pub fn pop_first(&mut self) -> Option<T> {
        let first = self.root.pop(End::First);
        self.after_removing(first)
    }

    /// Removes the greatest element, in O(log n).
    pub fn pop_last(&mut self) -> Option<T> {
        let last = self.root.pop(End::Last);
        self.after_removing(last)
    }

    /// Removes every element.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Keeps the elements that `keeps` says so of, asking in ascending order, in O(n).
    pub fn retain(&mut self, keeps: impl FnMut(&T) -> bool) {
        // The set is not changed until all are asked, so a panic loses none.
        let marks: Vec<bool> = self.iter().map(keeps).collect();
        let mut marks = marks.into_iter();
        let mut items = Vec::from_iter(mem::take(self));
        items.retain(|_| marks.next() == Some(true));
        *self = Self { len: items.len(), root: Node::from_sorted(items) };
    }

    /// The element that is equal to `item`, in O(log n).
    pub fn get<Q: Ord + ?Sized>(&self, item: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        self.find(item).filter(|&ceiling| ceiling.borrow() == item)
    }

    /// The least element at or above `item`, in O(log n).
    pub fn find<Q: Ord + ?Sized>(&self, item: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        let mut next = Some(&self.root);
        let mut ceiling = None;
        while let Some(node) = next {
            let slot = node.keys.partition_point(|key| key.borrow() < item);
            ceiling = node.keys.get(slot).or(ceiling);
            next = node.children.get(slot);
        }
        ceiling
    }

    /// Whether `item` is an element, in O(log n).
    pub fn contains<Q: Ord + ?Sized>(&self, item: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.get(item).is_some()
    }

    /// Removes `item` and says whether it was there, in O(log n).
    pub fn remove<Q: Ord + ?Sized>(&mut self, item: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.take(item).is_some()
    }

    /// Removes the element that is equal to `item`, in O(log n).
    pub fn take<Q: Ord + ?Sized>(&mut self, item: &Q) -> Option<T>
    where
        T: Borrow<Q>,
    {
        let taken = self.root.take(item);
        self.after_removing(taken)
    }

    fn after_removing(&mut self, removed: Option<T>) -> Option<T> {
        self.root.mend_root();
        self.len -= usize::from(removed.is_some());
        removed
    }
}

impl<T: Ord> BinarySearchTree<T> {
    /// Adds `item` and says whether it is new, in O(log n).
    pub fn insert(&mut self, item: T) -> bool {
        let is_new = self.root.insert(item);
        self.root.mend_root();
        self.len += usize::from(is_new);
        is_new
    }

    /// The assignment's name for [`insert`](Self::insert).
    pub fn add(&mut self, item: T) -> bool {
        self.insert(item)
    }

    /// Moves all of `block` into one gap of this set, in O(log n + log m). If it does not fit in
    /// one, neither set changes.
    ///
    /// ```
    /// use algofilters::collections::BinarySearchTree;
    ///
    /// let mut set = BinarySearchTree::from_iter([10, 20, 30, 40, 50]);
    /// assert!(set.insert_single_block(&mut BinarySearchTree::from_iter([21, 31])).is_err());
    /// set.insert_single_block(&mut BinarySearchTree::from_iter([21, 24]))?;
    /// assert_eq!(set.to_string(), "[10,20,21,24,30,40,50]");
    /// # Ok::<(), algofilters::collections::BlockDoesNotFit>(())
    /// ```
    pub fn insert_single_block(&mut self, block: &mut Self) -> Result<(), BlockDoesNotFit<T>>
    where
        T: Clone,
    {
        check_gap(block.first().and_then(|first| self.find(first)), block.first(), block.last())?;
        // The block's two ends become the keys that the three trees are joined on.
        let Self { root: mut middle, len: added } = mem::take(block);
        let Some(first) = middle.pop(End::First) else { return Ok(()) };
        middle.mend_root();
        let Self { root, len } = mem::take(self);
        let [below, above] = Tree::new(root).split(&first);
        let joined = match middle.pop(End::Last) {
            Some(last) => below.join(first, Tree::new(middle)).join(last, above),
            None => below.join(first, above),
        };
        *self = Self { root: joined.root, len: len + added };
        Ok(())
    }
}

impl<'a, T> IntoIterator for &'a BinarySearchTree<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<T> IntoIterator for BinarySearchTree<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> vec::IntoIter<T> {
        let mut sorted = Vec::with_capacity(self.len);
        self.root.drain_into(&mut sorted);
        sorted.into_iter()
    }
}

/// Takes O(n log n), or O(n) for sorted input. Of equal elements, the first is kept.
impl<T: Ord> FromIterator<T> for BinarySearchTree<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = Vec::from_iter(items);
        items.sort();
        items.dedup();
        Self { len: items.len(), root: Node::from_sorted(items) }
    }
}

impl<T: Ord, const N: usize> From<[T; N]> for BinarySearchTree<T> {
    fn from(items: [T; N]) -> Self {
        Self::from_iter(items)
    }
}

impl<T: Ord> Extend<T> for BinarySearchTree<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.insert(item);
        }
    }
}

impl<T> Default for BinarySearchTree<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: PartialEq> PartialEq for BinarySearchTree<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other)
    }
}

impl<T: Eq> Eq for BinarySearchTree<T> {}

impl<T: std::hash::Hash> std::hash::Hash for BinarySearchTree<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.len.hash(state);
        self.iter().for_each(|item| item.hash(state));
    }
}

impl<T: fmt::Debug> fmt::Debug for BinarySearchTree<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self).finish()
    }
}

/// Prints `[1,3,6]`, as the course's `toString` does.
impl<T: fmt::Display> fmt::Display for BinarySearchTree<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("[")?;
        for (index, item) in self.iter().enumerate() {
            write!(formatter, "{}{item}", if index == 0 { "" } else { "," })?;
        }
        formatter.write_str("]")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::ops::Bound::{Excluded, Included, Unbounded};

    use super::*;

    #[test]
    fn agrees_with_the_standard_set_and_stays_balanced() {
        for seed in 0..150 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let range = 1 << rng.u32(2..15);
            let spacing = [1, 10_000][rng.usize(..2)];
            let mut expected: BTreeSet<i32> =
                (0..rng.i32(0..range)).map(|_| rng.i32(0..range) * spacing).collect();
            let mut set: BinarySearchTree<i32> = expected.iter().copied().collect();
            for _ in 0..150 {
                let item = rng.i32(-1..=range) * spacing;
                assert_eq!(set.find(&item), expected.range(item..).next());
                assert_eq!(set.contains(&item), expected.contains(&item));
                match rng.u8(..12) {
                    0 => {
                        let span = item + 1..item + 1 + (1 << rng.u32(..14)) - rng.i32(0..2);
                        let mut block = BinarySearchTree::new();
                        block.extend(span.clone());
                        let fits = expected.range(span.clone()).next().is_none();
                        assert_eq!(set.insert_single_block(&mut block).is_ok(), fits);
                        assert!(block.into_iter().eq(span.clone().filter(|_| !fits)));
                        expected.extend(span.filter(|_| fits));
                    }
                    5 => assert_eq!(set.pop_first(), expected.pop_first()),
                    6 => assert_eq!(set.pop_last(), expected.pop_last()),
                    7 => {
                        let last = item + (rng.i32(0..range) >> rng.u32(..12)) * spacing;
                        let bounds = [item, last].map(|end| {
                            [Unbounded, Included(end), Included(end), Excluded(end)][rng.usize(..4)]
                        });
                        let bounds =
                            if item == last { (bounds[0], Included(last)) } else { bounds.into() };
                        let mut ours = set.range(bounds);
                        let mut theirs = expected.range(bounds);
                        let turns = rng.u64(..);
                        assert!((0..3000).all(|turn| match turns >> (turn / 50) & 1 {
                            0 => ours.next() == theirs.next(),
                            _ => ours.next_back() == theirs.next_back(),
                        }));
                    }
                    1..5 => assert_eq!(set.add(item), expected.insert(item)),
                    _ => assert_eq!(set.remove(&item), expected.remove(&item)),
                }
                set.root.checked_height();
                assert_eq!((set.first(), set.last()), (expected.first(), expected.last()));
                assert_eq!(set.iter().skip(3).len(), expected.len().saturating_sub(3));
            }
            set.retain(|item| item % 3 != 0);
            expected.retain(|item| item % 3 != 0);
            assert!(
                set.iter().eq(&expected) && set.iter().rev().eq(expected.iter().rev()),
                "seed {seed}"
            );
        }
    }

    #[test]
    fn sorted_input_makes_a_shallow_tree_that_empties_again() {
        let mut set = BinarySearchTree::new();
        set.extend(0..100_000);
        assert!(set.root.checked_height() <= 10);
        assert!((0..100_000).all(|item| set.remove(&item)));
        assert_eq!((set.root.checked_height(), set.to_string()), (0, "[]".into()));
    }
}
