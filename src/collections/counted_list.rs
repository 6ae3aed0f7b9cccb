//! A list with logarithmic reads and inserts by position: a B+ tree that counts.
//!
//! The leaves are the original vector itself, seen as full blocks, so building the tree moves no
//! value and a block costs nothing until an insert splits it. A node holds the position at which
//! each child starts. One vector comparison finds the child, and its mask is also what an insert
//! adds to the later children.

use std::ops::Range;

use fearless_simd::{i32x8, prelude::*};

use crate::kernels::simd::{count, load, prefetch, store};

const LEAF: usize = if cfg!(test) { 4 } else { 256 };
const FAN: usize = if cfg!(test) { 16 } else { 64 };
const DEFERRED: usize = 8;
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

    /// The slot of the child that holds `position`. With `GROWS`, that child grows by one.
    #[inline(always)]
    fn slot_of<S: Simd, const GROWS: bool>(
        starts: &mut [i32; FAN],
        simd: S,
        position: i32,
    ) -> usize {
        let mut later = 0;
        for at in (0..FAN).step_by(S::i32s::LEN) {
            let vector: S::i32s = load(simd, starts, at);
            let is_later = vector.simd_gt(position);
            later += count(is_later);
            if GROWS {
                store(vector - is_later.to_vector(), starts, at);
            }
        }
        (MOST_CHILDREN.wrapping_sub(later)) % FAN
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
    deferred: [Option<(usize, Range<usize>)>; DEFERRED],
    oldest: usize,
    /// The low bits of where their leaves start.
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
            oldest: 0,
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
    /// `position`. That is all that the caller waits for: what the insert needs is only sent for,
    /// and it is finished some calls later, while one of those is waiting.
    #[inline(always)]
    pub fn copy_after<S: Simd>(&mut self, simd: S, source: usize, position: usize) -> i32 {
        let (leaf, offset, size) = self.descend::<S, true>(simd, position);
        if size > LEAF
            || i32x8::load_array_ref(simd, &self.busy_leaves).simd_eq(leaf as i32).any_true()
        {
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
        for line in 1..LEAF / 16 {
            prefetch(&self.values, leaf + (offset + 16 * line).min(size - 1));
        }
        let slot = self.oldest % DEFERRED;
        self.finish(slot);
        self.deferred[slot] = Some((source, leaf + offset + 1..leaf + size - 1));
        self.busy_leaves = i32x8::load_array_ref(simd, &self.busy_leaves)
            .shift_elements_left::<1>(leaf as i32)
            .to_array();
        self.oldest += 1;
        found
    }

    #[inline(always)]
    fn finish(&mut self, slot: usize) {
        if let Some((source, moving)) = self.deferred[slot].take() {
            let (value, at) = (self.values[source], moving.start);
            self.values.copy_within(moving, at + 1);
            self.values[at] = value;
        }
    }

    #[inline(never)]
    fn finish_all(&mut self) {
        (0..DEFERRED).for_each(|age| self.finish((self.oldest + age) % DEFERRED));
        self.busy_leaves = [-1; DEFERRED];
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
            for line in (0..FAN).step_by(16) {
                prefetch(&node.children, line);
            }
            let slot = Node::slot_of::<S, GROWS>(&mut node.starts, simd, position);
            size = node.starts[(slot + 1) % FAN] - node.starts[slot];
            position -= node.starts[slot];
            id = node.children[slot];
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
