//! Follows a long chain without waiting on memory at every step.
//!
//! A chain through a large list misses the cache once a step, and each miss needs the one before. So
//! one index in a few hundred is made a landmark, and a walker sets out from each and stops at the
//! next that it meets. Their misses overlap, and they share nothing, so all cores can take part. The
//! chain is a row of those stretches. They are walked once more, each into its own place.
//!
//! Landmarks are drawn by chance, so no list can avoid them: the expected time is linear.

use std::hash::BuildHasher;

use super::first_pass::{Chain, index_of};
use crate::kernels::bits::Bits;
use crate::kernels::memory::LongList;
use crate::kernels::simd::{inlined, prefetch, vectorized};
use crate::kernels::threads;

/// How many walkers take turns on one thread.
const WALKERS: usize = 160;

/// One index from each block of the list. That of the first block is 0.
#[derive(Clone, Copy)]
pub struct Landmarks {
    /// The base-2 logarithm of a block's length, from 1.
    pub block_bits: u32,
    pub factor: u32,
}

impl Landmarks {
    pub fn random() -> Self {
        Self { block_bits: 8, factor: foldhash::quality::RandomState::default().hash_one(0) as u32 }
    }

    #[inline(always)]
    fn of_block(self, block: u32) -> u32 {
        block << self.block_bits | block.wrapping_mul(self.factor) >> (32 - self.block_bits)
    }

    /// The block that `index` is the landmark of, if any.
    #[inline(always)]
    fn block_at(self, index: u32) -> Option<u32> {
        Some(index >> self.block_bits).filter(|&block| self.of_block(block) == index)
    }
}

/// A walk from a landmark, up to the next one or around a cycle that has none.
struct Stretch {
    at: u32,
    /// Where it was when its length was last a power of two. Coming back there shows a cycle.
    remembered: u32,
    length: usize,
}

/// A stretch that is being written into the chain.
struct Writer<'a> {
    at: usize,
    values: &'a mut [i32],
    written: usize,
}

/// The chain of `list`, which has 1 to 2³¹ − 1 values, as far as is needed for `x` steps.
pub fn follow(list: &[i32], x: u64, landmarks: Landmarks) -> Chain {
    let stretches = measure(list, landmarks);
    let route = Route::along(&stretches, x, landmarks);
    let mut first_pass: Vec<i32> = LongList::zeroed(route.length).into();
    let mut rest = &mut first_pass[..];
    let writer_for = |&block: &u32| Writer {
        at: landmarks.of_block(block) as usize,
        written: 0,
        values: rest.split_off_mut(..stretches[block as usize].length).expect("it was counted"),
    };
    let mut writers: Vec<Writer> = route.blocks.iter().map(writer_for).collect();
    let write = inlined!(|writer: &mut Writer| {
        let value = list[writer.at];
        writer.values[writer.written] = value;
        writer.written += 1;
        writer.at = index_of(value, list.len());
        prefetch(list, writer.at);
        prefetch(writer.values, writer.written);
        writer.written < writer.values.len()
    });
    take_turns(&mut writers, threads::for_values(route.length), write);
    Chain { first_pass, cycle_start: route.cycle_start }
}

/// The stretch from each block's landmark.
fn measure(list: &[i32], landmarks: Landmarks) -> Vec<Stretch> {
    let starts = (0..).map(|block| landmarks.of_block(block));
    let blocks = list.len().div_ceil(1 << landmarks.block_bits);
    let mut stretches: Vec<Stretch> = starts
        .take(blocks)
        .filter(|&at| (at as usize) < list.len())
        .map(|at| Stretch { at, remembered: at, length: 0 })
        .collect();
    let step = inlined!(|stretch: &mut Stretch| {
        let at = index_of(list[stretch.at as usize], list.len()) as u32;
        prefetch(list, at as usize);
        let goes_on = (at != stretch.remembered) & landmarks.block_at(at).is_none();
        let length = stretch.length + 1;
        let remembered =
            std::hint::select_unpredictable(length.is_power_of_two(), at, stretch.remembered);
        *stretch = Stretch { at, remembered, length };
        goes_on
    });
    take_turns(&mut stretches, threads::for_values(list.len()), step);
    stretches
}

/// The stretches that make up the chain.
struct Route {
    blocks: Vec<u32>,
    /// The steps in all of them.
    length: usize,
    cycle_start: usize,
}

impl Route {
    fn along(stretches: &[Stretch], x: u64, landmarks: Landmarks) -> Self {
        let mut route = Self { blocks: Vec::new(), length: 0, cycle_start: 0 };
        let mut visited = Bits::new(stretches.len());
        let mut block = 0;
        while (route.length as u64) < x {
            if !visited.insert(block as usize) {
                let before = route.blocks.iter().take_while(|&&earlier| earlier != block);
                route.cycle_start = before.map(|&block| stretches[block as usize].length).sum();
                break;
            }
            let stretch = &stretches[block as usize];
            let start = route.length;
            route.blocks.push(block);
            route.length += stretch.length;
            let Some(next) = landmarks.block_at(stretch.at) else {
                route.cycle_start = start + stretch.length.next_power_of_two() / 2;
                break;
            };
            block = next;
        }
        route
    }
}

/// Has each of `walkers` take steps for as long as `step` says that it goes on.
fn take_turns<W: Send>(walkers: &mut [W], threads: usize, step: impl Fn(&mut W) -> bool + Sync) {
    threads::draw(threads, walkers.chunks_mut(WALKERS), |groups| {
        let mut waiting = groups.flatten();
        let mut walking: Vec<&mut W> = waiting.by_ref().take(WALKERS).collect();
        vectorized(inlined!(|| while !walking.is_empty() {
            let mut turn = 0;
            while let Some(walker) = walking.get_mut(turn) {
                turn += 1;
                if !step(walker) {
                    match waiting.next() {
                        Some(next) => *walker = next,
                        None => _ = walking.swap_remove(turn - 1),
                    }
                }
            }
        }));
    });
}
