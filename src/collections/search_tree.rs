//! A sorted set that can take in another in logarithmic time.

use std::borrow::Borrow;
use std::iter::FusedIterator;
use std::{fmt, mem, slice, vec};

use super::btree::{End, Node, Tree};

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

/// A block is not within one gap of the set. The element that is in the way is the set's
/// [`find`](BinarySearchTree::find) of the block's [`first`](BinarySearchTree::first).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockDoesNotFit;

impl fmt::Display for BlockDoesNotFit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the block does not fit in one gap of the set")
    }
}

impl std::error::Error for BlockDoesNotFit {}

/// What is in the way of a block that ends at `last`, given the set's ceiling of its first element.
pub(crate) fn in_the_way<'a, T: Ord>(ceiling: Option<&'a T>, last: Option<&T>) -> Option<&'a T> {
    ceiling.filter(|&ceiling| Some(ceiling) <= last)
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
        let mut iter = Iter { leaf: [].iter(), path: Vec::new(), after_leaf: self.len };
        iter.descend(&self.root);
        iter
    }

    /// The least element at or above `item`, in O(log n).
    pub fn find<Q: Ord + ?Sized>(&self, item: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        let (mut next, mut ceiling) = (Some(&self.root), None);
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
        self.find(item).is_some_and(|ceiling| ceiling.borrow() == item)
    }

    /// Removes `item` and says whether it was there, in O(log n).
    pub fn remove<Q: Ord + ?Sized>(&mut self, item: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        let removed = self.root.take(item);
        self.root.mend_root();
        self.len -= usize::from(removed.is_some());
        removed.is_some()
    }
}

impl<T: Ord> BinarySearchTree<T> {
    /// Adds `item` and says whether it is new, in O(log n).
    pub fn add(&mut self, item: T) -> bool {
        let is_new = self.root.insert(item);
        self.root.mend_root();
        self.len += usize::from(is_new);
        is_new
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
    pub fn insert_single_block(&mut self, block: &mut Self) -> Result<(), BlockDoesNotFit> {
        if in_the_way(block.first().and_then(|first| self.find(first)), block.last()).is_some() {
            return Err(BlockDoesNotFit);
        }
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

/// The elements of a [`BinarySearchTree`], ascending.
pub struct Iter<'a, T> {
    leaf: slice::Iter<'a, T>,
    /// The nodes above the leaf, each with the slot of its next key.
    path: Vec<(&'a Node<T>, usize)>,
    after_leaf: usize,
}

impl<'a, T> Iter<'a, T> {
    fn descend(&mut self, mut node: &'a Node<T>) {
        while let Some(first) = node.children.first() {
            self.path.push((node, 0));
            node = first;
        }
        self.leaf = node.keys.iter();
        self.after_leaf -= node.keys.len();
    }

    /// The key that follows the leaf.
    fn climb(&mut self) -> Option<&'a T> {
        let (node, slot) = self.path.pop()?;
        if slot + 1 < node.keys.len() {
            self.path.push((node, slot + 1));
        }
        self.after_leaf -= 1;
        self.descend(&node.children[slot + 1]);
        Some(&node.keys[slot])
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.leaf.next().or_else(|| self.climb())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.leaf.len() + self.after_leaf;
        (left, Some(left))
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<T> FusedIterator for Iter<'_, T> {}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { leaf: self.leaf.clone(), path: self.path.clone(), after_leaf: self.after_leaf }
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

impl<T: Ord> Extend<T> for BinarySearchTree<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.add(item);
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

    use super::*;

    #[test]
    fn agrees_with_the_standard_set_and_stays_balanced() {
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (range, spacing) = (1 << rng.u32(2..11), [1, 1000][rng.usize(..2)]);
            let mut expected: BTreeSet<i32> =
                (0..rng.i32(0..range)).map(|_| rng.i32(0..range) * spacing).collect();
            let mut set: BinarySearchTree<i32> = expected.iter().copied().collect();
            for _ in 0..150 {
                let item = rng.i32(-1..=range) * spacing;
                assert_eq!(set.find(&item), expected.range(item..).next());
                assert_eq!(set.contains(&item), expected.contains(&item));
                match rng.u8(..12) {
                    0 => {
                        let span = item + 1..item + 1 + (1 << rng.u32(..10)) - rng.i32(0..2);
                        let mut block = BinarySearchTree::new();
                        block.extend(span.clone());
                        let fits = expected.range(span.clone()).next().is_none();
                        assert_eq!(set.insert_single_block(&mut block).is_ok(), fits);
                        assert!(block.into_iter().eq(span.clone().filter(|_| !fits)));
                        expected.extend(span.filter(|_| fits));
                    }
                    1..5 => assert_eq!(set.add(item), expected.insert(item)),
                    _ => assert_eq!(set.remove(&item), expected.remove(&item)),
                }
                set.root.checked_height();
                assert_eq!((set.first(), set.last()), (expected.first(), expected.last()));
                assert_eq!(set.iter().skip(3).len(), expected.len().saturating_sub(3));
            }
            assert!(set.iter().eq(&expected), "seed {seed}");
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
