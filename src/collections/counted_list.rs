//! A list with logarithmic reads and inserts by position: a B+ tree that counts.
//!
//! The leaves are the original vector itself, seen as full blocks, so building the tree moves no
//! value and a block costs nothing until an insert splits it. A node holds the position at which
//! each child starts, so a vector comparison finds the child.
//!
//! A walk through a large list waits on memory once a step, and should wait for nothing else. So an
//! insert updates the counts at once, but moves its leaf's values only some inserts later, by which
//! time they have been fetched.

use std::ops::Range;

use fearless_simd::{i32x8, prelude::*};

use crate::kernels::simd::{count, load, prefetch, store};

/// An odd number of cache lines. Longer leaves make inserts slower, and shorter ones the tree larger.
const LEAF: usize = if cfg!(test) { 4 } else { 368 };
const FAN: usize = if cfg!(test) { 16 } else { 32 };
/// How many inserts may be unfinished.
const DEFERRED: usize = 8;
/// Values in a cache line.
const LINE: usize = 16;
/// A node's last start is always its size.
const MOST_CHILDREN: usize = FAN - 1;

#[derive(Clone)]
#[repr(align(64))]
struct Node {
    /// Slots past the last child hold the node's size, which no position in it reaches.
    starts: [i32; FAN],
    children: [u32; FAN],
}

/// A leaf or a node, by its number, and how many values are under it.
#[derive(Clone, Copy)]
struct Subtree {
    id: u32,
    size: i32,
}

impl Node {
    fn new(subtrees: &[Subtree]) -> Self {
        let mut node = Self { starts: [0; FAN], children: [0; FAN] };
        for slot in 0..MOST_CHILDREN {
            let Subtree { id, size } =
                subtrees.get(slot).copied().unwrap_or(Subtree { id: 0, size: 0 });
            node.children[slot] = id;
            node.starts[slot + 1] = node.starts[slot] + size;
        }
        node
    }

    /// The slot of the child that holds `position`.
    #[inline(always)]
    fn slot_of<S: Simd>(&self, simd: S, position: i32) -> usize {
        let mut reached = 0;
        for at in (0..FAN).step_by(S::i32s::LEN) {
            reached += count(load::<S, S::i32s>(simd, &self.starts, at).simd_le(position));
        }
        reached.wrapping_sub(1) % FAN
    }

    /// Counts one more value in the child that holds `position`.
    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, position: i32) {
        for at in (0..FAN).step_by(S::i32s::LEN) {
            let starts: S::i32s = load(simd, &self.starts, at);
            store(starts.simd_gt(position).select(starts + 1, starts), &mut self.starts, at);
        }
    }
}

/// A list of up to `i32::MAX` values that is never empty.
pub struct CountedList {
    /// Leaf `i` is the block at `i * LEAF`.
    values: Vec<i32>,
    nodes: Vec<Node>,
    root: u32,
    height: u32,
    /// A ring of unfinished inserts: where each one's value is, and which values must make room.
    deferred: [(usize, Range<usize>); DEFERRED],
    /// How many inserts have entered the ring, and how many have left it.
    begun: usize,
    finished: usize,
    /// The low bits of where the leaves of the latest inserts start.
    busy_leaves: [i32; DEFERRED],
}

impl CountedList {
    /// Takes over `values`, which must not be empty.
    pub fn new(mut values: Vec<i32>) -> Self {
        let leaf = |(block, id): (&[i32], u32)| Subtree { id, size: block.len() as i32 };
        let mut level: Vec<Subtree> = values.chunks(LEAF).zip(0..).map(leaf).collect();
        values.resize(level.len() * LEAF, 0);
        let mut list = Self {
            values,
            nodes: Vec::new(),
            root: 0,
            height: 0,
            deferred: Default::default(),
            begun: 0,
            finished: 0,
            busy_leaves: [-1; DEFERRED],
        };
        while list.height == 0 || level.len() > 1 {
            level = level.chunks(MOST_CHILDREN).map(|children| list.add_node(children)).collect();
            list.height += 1;
        }
        list.root = level[0].id;
        list
    }

    /// The value at `position`.
    #[inline(always)]
    pub fn get<S: Simd>(&mut self, simd: S, position: usize) -> i32 {
        self.finish_all();
        let (leaf, offset, _) = self.descend::<S, false>(simd, position);
        self.values[leaf + offset]
    }

    /// Inserts a copy of the value at `source` just after `position`, and returns the value at
    /// `position`.
    #[inline(always)]
    pub fn copy_after<S: Simd>(&mut self, simd: S, source: usize, position: usize) -> i32 {
        let (leaf, offset, size) = self.descend::<S, true>(simd, position);
        // Reading a leaf, or splitting any, needs the earlier inserts to be in place.
        let busy_leaves = i32x8::load_array_ref(simd, &self.busy_leaves);
        let is_busy = busy_leaves.simd_eq(leaf as i32).any_true();
        if size > LEAF || is_busy {
            self.finish_all();
        }
        let found = self.values[leaf + offset];

        // The counts already include the insert, and the leaf does not.
        let is_later = usize::from(source > position);
        let (source_leaf, source_offset, _) = self.descend::<S, false>(simd, source + is_later);
        let source = source_leaf + source_offset - if source_leaf == leaf { is_later } else { 0 };
        if size > LEAF {
            self.split_leaf(position, leaf, offset + 1, self.values[source]);
            return found;
        }
        prefetch(&self.values, source);
        if !is_busy {
            for ahead in (0..LEAF).step_by(LINE).skip(1) {
                prefetch(&self.values, leaf + (offset + ahead).min(size - 1));
            }
        }
        if self.begun - self.finished == DEFERRED {
            self.finish_oldest();
        }
        self.deferred[self.begun % DEFERRED] = (source, leaf + offset + 1..leaf + size - 1);
        self.begun += 1;
        self.busy_leaves = busy_leaves.shift_elements_left::<1>(leaf as i32).to_array();
        found
    }

    #[inline(always)]
    fn finish_oldest(&mut self) {
        let (source, moving) = self.deferred[self.finished % DEFERRED].clone();
        let (value, at) = (self.values[source], moving.start);
        self.values.copy_within(moving, at + 1);
        self.values[at] = value;
        self.finished += 1;
    }

    #[inline(always)]
    fn finish_all(&mut self) {
        while self.finished < self.begun {
            self.finish_oldest();
        }
    }

    /// Where the leaf of `position` starts, the offset in it, and its size.
    #[inline(always)]
    fn descend<S: Simd, const GROWS: bool>(
        &mut self,
        simd: S,
        position: usize,
    ) -> (usize, usize, usize) {
        let (mut id, mut position, mut size) = (self.root, position as i32, 0);
        for _ in 0..self.height {
            let node = &mut self.nodes[id as usize];
            for line in (0..FAN).step_by(LINE) {
                prefetch(&node.children, line);
            }
            let slot = node.slot_of(simd, position);
            let start = node.starts[slot];
            (id, size) =
                (node.children[slot], node.starts[(slot + 1) % FAN] - start + i32::from(GROWS));
            // Reading first spares the next level a wait for these stores.
            if GROWS {
                node.grow(simd, position);
            }
            position -= start;
        }
        (id as usize * LEAF, position as usize, size as usize)
    }

    /// Inserts into a full leaf, whose count already includes `value`.
    #[cold]
    fn split_leaf(&mut self, position: usize, leaf: usize, offset: usize, value: i32) {
        const KEPT: usize = LEAF / 2;
        let new = self.values.len();
        self.values.resize(new + LEAF, 0);
        let (old, moved) = self.values.split_at_mut(new);
        let old = &mut old[leaf..][..LEAF];
        moved[..LEAF - KEPT].copy_from_slice(&old[KEPT..]);
        let goes_left = offset <= KEPT;
        let (half, offset) = if goes_left { (old, offset) } else { (moved, offset - KEPT) };
        half.copy_within(offset..KEPT, offset + 1);
        half[offset] = value;

        let sibling =
            Subtree { id: (new / LEAF) as u32, size: (KEPT + usize::from(!goes_left)) as i32 };
        if let Some(sibling) = self.adopt(self.root, self.height, position as i32, sibling) {
            let root =
                Subtree { id: self.root, size: self.nodes[self.root as usize].starts[FAN - 1] };
            self.root = self.add_node(&[root, sibling]).id;
            self.height += 1;
        }
    }

    /// Puts `leaf`, the back of the leaf of `position`, beside it. Returns the back half of node
    /// `id` if that had to split.
    fn adopt(&mut self, id: u32, height: u32, position: i32, leaf: Subtree) -> Option<Subtree> {
        let Node { starts, children } = self.nodes[id as usize];
        let slot = starts.iter().filter(|&&start| start <= position).count() - 1;
        let sibling = match height {
            1 => leaf,
            _ => self.adopt(children[slot], height - 1, position - starts[slot], leaf)?,
        };
        let mut subtrees = [sibling; FAN];
        for at in 0..MOST_CHILDREN {
            subtrees[at + usize::from(at > slot)] =
                Subtree { id: children[at], size: starts[at + 1] - starts[at] };
        }
        subtrees[slot].size -= sibling.size;
        let is_full = subtrees[MOST_CHILDREN].size > 0;
        let (front, back) = subtrees.split_at(if is_full { FAN / 2 } else { FAN });
        self.nodes[id as usize] = Node::new(front);
        is_full.then(|| self.add_node(back))
    }

    fn add_node(&mut self, children: &[Subtree]) -> Subtree {
        let node = Node::new(children);
        let subtree = Subtree { id: self.nodes.len() as u32, size: node.starts[FAN - 1] };
        self.nodes.push(node);
        subtree
    }
}
