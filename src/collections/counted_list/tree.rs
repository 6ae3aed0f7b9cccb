//! A B+ tree of leaves. A node holds the position at which each child starts, so a vector
//! comparison finds the child.

use fearless_simd::prelude::*;

use super::leaf::{LONGEST_RUN, Leaf};
use super::slots::{LINE, last_up_to, slots_kept};
use crate::kernels::simd::{load, prefetch, store};

const FAN: usize = 64;
/// A node's last start is always its size.
const MOST_CHILDREN: usize = FAN - 1;
const ONE: f32 = 65536.0;

#[repr(align(64))]
struct Node {
    /// Slots past the last child hold the node's size, which no position in it reaches.
    starts: [i32; FAN],
    children: [u32; FAN],
    /// In a node of leaves: where their runs start in the vector, how many values the runs hold, and
    /// what share of the node's size that is, out of [`ONE`].
    first: usize,
    in_runs: f32,
    share: u32,
}

/// A leaf or a node, by its number, and how many values are under it.
#[derive(Clone, Copy, Default)]
struct Subtree {
    id: u32,
    size: i32,
}

impl Node {
    fn size(&self) -> i32 {
        self.starts[FAN - 1]
    }

    fn is_full(&self) -> bool {
        self.starts[FAN - 2] < self.size()
    }

    fn subtrees(&self) -> impl Iterator<Item = Subtree> {
        let subtree = |(ends, &id): (&[i32], &u32)| Subtree { id, size: ends[1] - ends[0] };
        self.starts.windows(2).zip(&self.children).map(subtree).take_while(|child| child.size > 0)
    }

    /// The slot of the child that holds `position`.
    #[inline(always)]
    fn slot_of<S: Simd>(&self, simd: S, position: i32) -> usize {
        last_up_to::<S, S::i32s>(simd, &self.starts, position)
    }

    /// The child that holds `position`, and the position in it.
    #[inline(always)]
    fn child_of<S: Simd>(&self, simd: S, position: i32) -> (usize, i32) {
        let slot = self.slot_of(simd, position);
        (self.children[slot] as usize, position - self.starts[slot])
    }

    /// Counts one more value in the child that holds `position`.
    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, position: i32) {
        for at in (0..FAN).step_by(S::i32s::LEN) {
            let starts: S::i32s = load(simd, &self.starts, at);
            store(starts.simd_gt(position).select(starts + 1, starts), &mut self.starts, at);
        }
    }

    /// The index of the value at `position`, if the inserts in this node of leaves are evenly spread.
    #[inline(always)]
    fn guess(&self, position: i32) -> usize {
        self.first + ((position as u64 * u64::from(self.share)) >> 16) as usize
    }

    /// Divides ahead of time, so that the next guess need not wait for it.
    #[inline(always)]
    fn update_share(&mut self) {
        self.share = (ONE * self.in_runs / self.size() as f32) as u32;
    }
}

/// Turns a position in the list into an index of the vector.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    root: usize,
    /// The levels of nodes, of which there is at least one.
    height: u32,
}

impl Tree {
    /// Starts again with no inserts, over a vector of `length` values.
    pub fn reset(&mut self, length: usize) {
        self.nodes.clear();
        self.leaves.clear();
        let mut level = Vec::new();
        for first in (0..length).step_by(LONGEST_RUN) {
            let size = LONGEST_RUN.min(length - first) as i32;
            level.push(self.add_leaf(Leaf::new(first as i32), size));
        }
        self.height = 0;
        while self.height == 0 || level.len() > 1 {
            self.height += 1;
            let fill = if level.len() < FAN { FAN } else { FAN * 7 / 8 };
            level = level.chunks(fill).map(|row| self.add_node(self.height, row)).collect();
        }
        self.root = level[0].id as usize;
    }

    #[inline(always)]
    pub fn index_of<S: Simd>(&self, simd: S, position: usize) -> usize {
        let mut place = (self.root, position as i32);
        for _ in 0..self.height {
            place = self.nodes[place.0].child_of(simd, place.1);
        }
        self.leaves[place.0].find(simd, place.1).0 as usize
    }

    /// Inserts a copy of the value at `source` just after `position`. Returns the index of the value
    /// at `position`, of which `expect` gets an early guess, and whether a split left the root full.
    #[inline(always)]
    pub fn copy_after<S: Simd>(
        &mut self,
        simd: S,
        source: usize,
        position: usize,
        expect: impl Fn(usize),
    ) -> (usize, bool) {
        // The two searches share a loop so that their waits overlap.
        let mut to = (self.root, position as i32);
        let mut from = (self.root, source as i32);
        let nodes = self.nodes.as_mut_slice();
        for height in (0..self.height).rev() {
            let (id, offset) = to;
            let node = &mut nodes[id];
            if height == 0 {
                expect(node.guess(offset));
                node.update_share();
            }
            (0..FAN).step_by(LINE).for_each(|at| prefetch(&node.children, at));
            to = node.child_of(simd, offset);
            from = nodes[from.0].child_of(simd, from.1);
            nodes[id].grow(simd, offset);
        }
        self.leaves[to.0].prefetch();
        let (index, earlier) = self.leaves[to.0].find(simd, to.1);
        let (copied, _) = self.leaves[from.0].find(simd, from.1);
        let leaf = &mut self.leaves[to.0];
        leaf.insert(simd, to.1, earlier, copied);
        let is_full = leaf.is_full() && self.split(simd, position as i32);
        (index as usize, is_full)
    }

    /// See [`Leaf::fetch_values`].
    #[inline(always)]
    pub fn fetch_values(&mut self, values: &[i32]) {
        self.leaves.iter_mut().for_each(|leaf| leaf.fetch_values(values));
    }

    pub fn leaves_in_order(&self) -> impl DoubleEndedIterator<Item = &Leaf> {
        let mut level = vec![self.root as u32];
        for _ in 0..self.height {
            let children = level.iter().flat_map(|&id| self.nodes[id as usize].subtrees());
            level = children.map(|child| child.id).collect();
        }
        level.into_iter().map(|id| &self.leaves[id as usize])
    }

    /// Splits the leaf of `position`, and returns whether the root is full.
    #[cold]
    fn split<S: Simd>(&mut self, simd: S, position: i32) -> bool {
        if let Some(back) = self.split_under(simd, self.root, self.height, position) {
            let front = Subtree { id: self.root as u32, size: self.nodes[self.root].size() };
            self.height += 1;
            self.root = self.add_node(self.height, &[front, back]).id as usize;
        }
        self.nodes[self.root].is_full()
    }

    /// Splits the leaf of `position` under node `id`. Returns the node's back half if it split too.
    fn split_under<S: Simd>(
        &mut self,
        simd: S,
        id: usize,
        height: u32,
        position: i32,
    ) -> Option<Subtree> {
        simd.vectorize(
            #[inline(always)]
            || {
                let node = &self.nodes[id];
                let slot = node.slot_of(simd, position);
                let child = node.children[slot] as usize;
                let start = node.starts[slot];
                let end = node.starts[slot + 1];
                let back = if height == 1 {
                    let leaf = &mut self.leaves[child];
                    let (leaf, cut) = leaf.split(leaf.find(simd, position - start + 1).1);
                    self.add_leaf(leaf, end - start - cut)
                } else {
                    self.split_under(simd, child, height - 1, position - start)?
                };
                self.adopt(id, height, slot, back)
            },
        )
    }

    /// Puts `back` after the child that it was cut from. Returns the node's back half if it split.
    fn adopt(&mut self, id: usize, height: u32, slot: usize, back: Subtree) -> Option<Subtree> {
        let node = &mut self.nodes[id];
        if !node.is_full() {
            node.starts.copy_within(slot + 1..FAN - 1, slot + 2);
            node.children.copy_within(slot + 1..FAN - 1, slot + 2);
            node.starts[slot + 1] -= back.size;
            node.children[slot + 1] = back.id;
            return None;
        }
        let mut children: Vec<Subtree> = node.subtrees().collect();
        children[slot].size -= back.size;
        children.insert(slot + 1, back);
        let (front, back) = children.split_at(slots_kept(FAN, slot));
        self.nodes[id] = self.new_node(height, front);
        Some(self.add_node(height, back))
    }

    fn new_node(&self, height: u32, subtrees: &[Subtree]) -> Node {
        let mut starts = [0; FAN];
        let mut children = [0; FAN];
        for slot in 0..MOST_CHILDREN {
            let Subtree { id, size } = subtrees.get(slot).copied().unwrap_or_default();
            (children[slot], starts[slot + 1]) = (id, starts[slot] + size);
        }
        let mut node = Node { starts, children, first: 0, in_runs: 0.0, share: 0 };
        if let (1, Some(last)) = (height, subtrees.last()) {
            let [front, back] = [children[0], last.id].map(|id| &self.leaves[id as usize]);
            node.first = front.first() as usize;
            node.in_runs = (back.first() - front.first() + last.size - back.len() as i32) as f32;
            node.update_share();
        }
        node
    }

    fn add_node(&mut self, height: u32, children: &[Subtree]) -> Subtree {
        let node = self.new_node(height, children);
        let subtree = Subtree { id: self.nodes.len() as u32, size: node.size() };
        self.nodes.push(node);
        subtree
    }

    #[inline(always)]
    fn add_leaf(&mut self, leaf: Leaf, size: i32) -> Subtree {
        self.leaves.push(leaf);
        Subtree { id: self.leaves.len() as u32 - 1, size }
    }
}
