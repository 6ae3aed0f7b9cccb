//! The balanced tree under [`BinarySearchTree`](super::BinarySearchTree): a B-tree that can be
//! split and joined.
//!
//! Every change lets a node get too full or too empty, and [`Node::mend`] repairs it on the way
//! back up. All leaves are at one depth, a few levels down, so recursion is safe on any input.

use std::borrow::Borrow;
use std::mem;

const MOST_KEYS: usize = 63;
const FEWEST_KEYS: usize = MOST_KEYS / 3;

/// Sorted keys and, unless this is a leaf, the subtrees around them.
#[derive(Clone)]
pub struct Node<T> {
    pub keys: Vec<T>,
    pub children: Vec<Node<T>>,
}

impl<T> Node<T> {
    pub const fn empty() -> Self {
        Self { keys: Vec::new(), children: Vec::new() }
    }

    /// Builds a tree from ascending, distinct keys, in O(n).
    pub fn from_sorted(keys: Vec<T>) -> Self {
        let mut level = Self { keys, children: Vec::new() };
        while level.keys.len() > MOST_KEYS {
            let gaps = level.keys.len() + 1;
            let nodes = gaps.div_ceil(MOST_KEYS + 1);
            let mut keys = level.keys.into_iter();
            let mut children = level.children.into_iter();
            level = Self::empty();
            for index in 0..nodes {
                let share = gaps / nodes + usize::from(index < gaps % nodes);
                let own_keys = keys.by_ref().take(share - 1).collect();
                level.children.push(Self {
                    keys: own_keys,
                    children: children.by_ref().take(share).collect(),
                });
                level.keys.extend(keys.next());
            }
        }
        level
    }

    /// Moves the keys, ascending, to the end of `sorted`.
    pub fn drain_into(mut self, sorted: &mut Vec<T>) {
        if self.children.is_empty() {
            return sorted.append(&mut self.keys);
        }
        let mut keys = self.keys.into_iter();
        for child in self.children {
            child.drain_into(sorted);
            sorted.extend(keys.next());
        }
    }

    /// Adds `key` below this node, and says whether it is new.
    pub fn insert(&mut self, key: T) -> bool
    where
        T: Ord,
    {
        let Err(slot) = self.keys.binary_search(&key) else { return false };
        let Some(child) = self.children.get_mut(slot) else {
            self.keys.insert(slot, key);
            return true;
        };
        let is_new = child.insert(key);
        self.mend(slot);
        is_new
    }

    /// Takes `key` from below this node.
    pub fn take<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<T>
    where
        T: Borrow<Q>,
    {
        let found = self.keys.binary_search_by(|other| other.borrow().cmp(key));
        let (Ok(slot) | Err(slot)) = found;
        let Some(child) = self.children.get_mut(slot) else {
            return found.ok().map(|slot| self.keys.remove(slot));
        };
        let taken = match found {
            Ok(_) => child.pop(End::Last).map(|before| mem::replace(&mut self.keys[slot], before)),
            Err(_) => child.take(key),
        };
        self.mend(slot);
        taken
    }

    /// The least or the greatest key.
    pub fn end(&self, end: End) -> Option<&T> {
        match self.children.get(end.index(&self.children)) {
            Some(child) => child.end(end),
            None => self.keys.get(end.index(&self.keys)),
        }
    }

    /// Takes the least or the greatest key.
    pub fn pop(&mut self, end: End) -> Option<T> {
        let slot = end.index(&self.children);
        let Some(child) = self.children.get_mut(slot) else {
            return (!self.keys.is_empty()).then(|| self.keys.remove(end.index(&self.keys)));
        };
        let key = child.pop(end);
        self.mend(slot);
        key
    }

    /// Restores the rules for a root, which may have few keys but needs one to have children.
    #[inline]
    pub fn mend_root(&mut self) {
        if self.keys.len() > MOST_KEYS {
            let full = mem::replace(self, Self::empty());
            self.children.push(full);
            self.mend(0);
        } else if self.keys.is_empty()
            && let Some(only) = self.children.pop()
        {
            *self = only;
        }
    }

    #[inline]
    fn mend(&mut self, slot: usize) {
        if !(FEWEST_KEYS..=MOST_KEYS).contains(&self.children[slot].keys.len()) {
            self.rebalance(slot);
        }
    }

    /// Merges a child that is too empty with a neighbour, and halves one that is too full.
    #[inline(never)]
    fn rebalance(&mut self, mut slot: usize) {
        if self.children[slot].keys.len() < FEWEST_KEYS {
            slot = slot.min(self.children.len() - 2);
            let mut next = self.children.remove(slot + 1);
            let child = &mut self.children[slot];
            child.keys.push(self.keys.remove(slot));
            child.keys.append(&mut next.keys);
            child.children.append(&mut next.children);
        }
        let child = &mut self.children[slot];
        if child.keys.len() > MOST_KEYS {
            let kept = child.keys.len() / 2;
            let mut keys = Vec::with_capacity(MOST_KEYS + 1);
            keys.extend(child.keys.drain(kept + 1..));
            let children = child.children.split_off(child.children.len().min(kept + 1));
            self.keys.insert(slot, child.keys.remove(kept));
            self.children.insert(slot + 1, Self { keys, children });
        }
    }

    /// Hangs `key` and `subtree` on one edge, `depth` levels down.
    fn graft(&mut self, end: End, depth: usize, key: T, subtree: Self) {
        match (depth, end) {
            (1.., _) => {
                let slot = end.index(&self.children);
                self.children[slot].graft(end, depth - 1, key, subtree);
            }
            (0, End::First) => {
                self.keys.insert(0, key);
                self.children.insert(0, subtree);
            }
            (0, End::Last) => {
                self.keys.push(key);
                self.children.push(subtree);
            }
        }
        self.mend(end.index(&self.children));
    }
}

/// One end of a tree.
#[derive(Clone, Copy)]
pub enum End {
    First,
    Last,
}

impl End {
    fn index<T>(self, items: &[T]) -> usize {
        match self {
            Self::First => 0,
            Self::Last => items.len().saturating_sub(1),
        }
    }
}

/// A root with its height, which makes a join cost only the difference in height.
pub struct Tree<T> {
    pub root: Node<T>,
    height: usize,
}

impl<T> Tree<T> {
    pub fn new(root: Node<T>) -> Self {
        let height =
            std::iter::successors(root.children.first(), |node| node.children.first()).count();
        Self::mended(root, height)
    }

    fn mended(mut root: Node<T>, height: usize) -> Self {
        let grows = root.keys.len() > MOST_KEYS;
        let shrinks = root.children.len() == 1;
        root.mend_root();
        Self { root, height: height + usize::from(grows) - usize::from(shrinks) }
    }

    /// Joins two trees and a key that lies between them.
    pub fn join(self, key: T, after: Self) -> Self {
        if self.height == after.height {
            let mut root = Node { keys: vec![key], children: vec![self.root, after.root] };
            root.mend(usize::from(root.children[1].keys.len() < FEWEST_KEYS));
            return Self::mended(root, self.height + 1);
        }
        let (mut tall, short, end) = if self.height > after.height {
            (self, after, End::Last)
        } else {
            (after, self, End::First)
        };
        tall.root.graft(end, tall.height - short.height - 1, key, short.root);
        Self::mended(tall.root, tall.height)
    }

    /// Splits into the keys below `key` and the rest, in O(log n).
    pub fn split(self, key: &T) -> [Self; 2]
    where
        T: Ord,
    {
        let Self { root: mut front, height } = self;
        let slot = front.keys.partition_point(|other| other < key);
        let children = front.children.split_off(front.children.len().min(slot + 1));
        let mut back = Node { keys: front.keys.split_off(slot), children };
        let Some(child) = front.children.pop() else {
            return [front, back].map(|root| Self { root, height });
        };
        let [mut below, mut rest] = Self { root: child, height: height - 1 }.split(key);
        if let Some(between) = front.keys.pop() {
            below = Self::mended(front, height).join(between, below);
        }
        if !back.keys.is_empty() {
            let between = back.keys.remove(0);
            rest = rest.join(between, Self::mended(back, height));
        }
        [below, rest]
    }
}

#[cfg(test)]
impl<T> Node<T> {
    /// Asserts that the tree is balanced, and returns its height.
    pub fn checked_height(&self) -> usize {
        assert!(self.keys.len() <= MOST_KEYS);
        assert!(
            self.children.is_empty()
                || !self.keys.is_empty() && self.children.len() == self.keys.len() + 1
        );
        assert!(self.children.iter().all(|child| child.keys.len() >= FEWEST_KEYS));
        let heights: Vec<usize> = self.children.iter().map(Self::checked_height).collect();
        assert!(heights.iter().all(|height| *height == heights[0]));
        heights.first().map_or(0, |height| height + 1)
    }
}
