//! Follows a chain without waiting on memory at every step.
//!
//! A chain through a large list misses the cache once a step, and each miss needs the one before.
//! So once a plain walk has proved long, many walkers set out from unvisited indices, and their
//! misses overlap. A walker that meets a visited index has finished a piece, and starts another.
//! Each visit leaves in the list where its value was logged, which lets the pieces be joined.
//!
//! No index is visited twice, so the whole is linear. Joining keeps up with the walkers, and stops
//! them as soon as the chain is known.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashSet;

use super::first_pass::{Chain, index_of};
use super::lookup::Lookup;
use crate::kernels::bits::Bits;
use crate::kernels::memory::LongList;
use crate::kernels::simd::prefetch;

const WALKERS: usize = 48;
/// How many steps each walker takes between attempts to join pieces.
const ROUNDS: usize = 256;
/// A step of no more than this finds its value already fetched.
const NEARBY: usize = 32;
/// A list of fewer values stays in the cache.
const LARGE: usize = 1 << 17;

impl Chain {
    /// Follows the chain of `list` far enough to know its first `x` values.
    pub fn new(list: Cow<[i32]>, x: u64) -> Self {
        let is_plain = list.len() < LARGE || list.len() > u32::MAX as usize / 2;
        let patience = if is_plain { usize::MAX } else { patience_for(list.len()) };
        Self::with_patience(list, x, patience)
    }

    /// Walks plainly for `patience` steps that are not nearby.
    pub(super) fn with_patience(list: Cow<[i32]>, x: u64, mut patience: usize) -> Self {
        let mut visited = Bits::new(list.len());
        let goes_on = |from: usize, to: usize| {
            patience = patience.saturating_sub(usize::from(to.abs_diff(from) > NEARBY));
            patience > 0
        };
        let Ok(chain) = Self::walk(&mut &*list, x, |index| visited.insert(index), goes_on);
        chain.unwrap_or_else(|| Walkers::new(list.into_owned()).follow(x))
    }

    /// Follows the chain of a list whose values cost much to get, unless it proves long.
    pub fn if_short<L: Lookup>(list: &mut L, x: u64) -> Result<Option<Self>, L::Error> {
        let mut visited = HashSet::default();
        let mut steps = 0..patience_for(list.length());
        Self::walk(list, x, |index| visited.insert(index as u32), |_, _| steps.next().is_some())
    }

    /// Takes a step at a time, for as long as `goes_on` lets it step from one index to another.
    fn walk<L: Lookup>(
        list: &mut L,
        x: u64,
        mut is_new: impl FnMut(usize) -> bool,
        mut goes_on: impl FnMut(usize, usize) -> bool,
    ) -> Result<Option<Self>, L::Error> {
        let length = list.length();
        let wanted = x.min(length as u64) as usize;
        let mut first_pass = LongList::new();
        let mut at = 0;
        while first_pass.len() < wanted && is_new(at) {
            let value = list.value_at(at)?;
            first_pass.push(value);
            let next = index_of(value, length);
            if !goes_on(at, next) {
                return Ok(None);
            }
            at = next;
        }
        // Index 0 has no value that leads to it, and is where the search falls back to.
        let leads_back = |&value: &i32| index_of(value, length) == at;
        let is_closed = (first_pass.len() as u64) < x && at != 0;
        let before_cycle = if is_closed { first_pass.iter().position(leads_back) } else { None };
        let cycle_start = before_cycle.map_or(0, |before| before + 1);
        Ok(Some(Self { first_pass: first_pass.into(), cycle_start }))
    }
}

/// All but one in 3,000 chains through random values close within so many steps.
fn patience_for(length: usize) -> usize {
    4 * length.isqrt()
}

struct Walkers {
    /// A value, or at a visited index the place of its value in the log.
    list: Vec<i32>,
    visited: Bits,
    /// Walker `w` logs the value of round `r` at `w * stride + r`.
    log: Vec<i32>,
    stride: usize,
    rounds: usize,
    /// The places in the log where a piece ends.
    piece_ends: Bits,
    next: [usize; WALKERS],
    /// The word of `visited` in which to look for a new start, and how many words are yet to try.
    search: (usize, usize),
}

impl Walkers {
    fn new(list: Vec<i32>) -> Self {
        // An odd number of cache lines keeps the walkers' logs out of each other's cache sets.
        let stride = ((list.len() / WALKERS / 16 + 2) | 1) * 16;
        let visited = Bits::new(list.len());
        Self {
            search: (0, visited.words().len().next_power_of_two()),
            list,
            visited,
            log: LongList::zeroed(WALKERS * stride).into(),
            stride,
            rounds: 0,
            piece_ends: Bits::new(WALKERS * stride),
            next: [0; WALKERS],
        }
    }

    fn follow(mut self, x: u64) -> Chain {
        let mut pieces: Vec<Range<usize>> = Vec::new();
        let mut joined_ends = Bits::new(self.log.len());
        // The piece being joined starts at `from`, and has no end before `searched`.
        let mut from = 0;
        let mut searched = 0;
        let mut length = 0;
        let cycle_start = loop {
            let logged = from / self.stride * self.stride + self.rounds;
            let Some(end) = self.piece_ends.first_in(searched, logged) else {
                // The last entry logged is marked as an end only in the next round.
                searched = from.max(logged.saturating_sub(1));
                if (length + searched - from) as u64 >= x {
                    pieces.push(from..searched);
                    break 0;
                }
                self.advance();
                continue;
            };
            if !joined_ends.insert(end) {
                break close(&mut pieces, from, end + 1);
            }
            pieces.push(from..end + 1);
            length += end + 1 - from;
            from = self.list[index_of(self.log[end], self.list.len())] as usize;
            searched = from;
        };
        let mut first_pass = self.list;
        first_pass.clear();
        pieces.into_iter().for_each(|piece| first_pass.extend_from_slice(&self.log[piece]));
        Chain { first_pass, cycle_start }
    }

    /// Takes some rounds. Once every index is visited, the walkers only mark their last ends.
    fn advance(&mut self) {
        let length = self.list.len();
        for round in (self.rounds..self.stride).take(ROUNDS) {
            for walker in 0..WALKERS {
                let place = walker * self.stride + round;
                let mut at = self.next[walker];
                if !self.visited.insert(at) {
                    if round > 0 {
                        self.piece_ends.insert(place - 1);
                    }
                    let Some(start) = self.claim_start() else { continue };
                    at = start;
                }
                let value = std::mem::replace(&mut self.list[at], place as i32);
                self.log[place] = value;
                let next = index_of(value, length);
                prefetch(&self.list, next);
                self.visited.prefetch(next);
                self.next[walker] = next;
            }
            self.rounds = round + 1;
        }
    }

    /// Visits some unvisited index. Starts are scattered, or walkers on a chain that runs straight
    /// through the list would tread on each other's heels.
    #[inline(never)]
    fn claim_start(&mut self) -> Option<usize> {
        let (word, words_left) = &mut self.search;
        let length = self.list.len();
        let words = self.visited.words().len().next_power_of_two();
        while *words_left > 0 {
            let taken = self.visited.words().get(*word).copied().unwrap_or(u64::MAX);
            let start = *word * 64 + taken.trailing_ones() as usize;
            if taken != u64::MAX && start < length {
                self.visited.insert(start);
                return Some(start);
            }
            *word = (*word + ((words * 5 / 13) | 1)) % words;
            *words_left -= 1;
        }
        None
    }
}

/// The chain has entered at `from` a piece that it has been in before, and that ends at `end`.
/// Adds what is new of it, and returns the step at which the cycle starts.
fn close(pieces: &mut Vec<Range<usize>>, from: usize, end: usize) -> usize {
    let again = pieces.iter().position(|piece| piece.end == end).expect("the piece was joined");
    let before: usize = pieces[..again].iter().map(Range::len).sum();
    let entered = pieces[again].start;
    pieces.push(from..entered.max(from));
    before + from.saturating_sub(entered)
}
