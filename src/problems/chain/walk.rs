//! Follows a chain a step at a time, until it closes or proves long.

use foldhash::HashSet;

use super::first_pass::{Chain, index_of};
use super::lookup::Lookup;
use super::stretches::{self, Landmarks};
use crate::kernels::bits::Bits;
use crate::kernels::memory::LongList;

/// A step of no more than this finds its value already fetched.
const NEARBY: usize = 32;
/// A list of fewer values stays in the cache.
const LARGE: usize = 1 << 17;
/// A step that waits on memory costs about as much as so many that overlap.
const COST_OF_WAITING: u64 = 16;

impl Chain {
    /// Follows the chain of `list` far enough to know its first `x` values.
    pub fn new(list: &[i32], x: u64) -> Self {
        let is_plain = !(LARGE..=i32::MAX as usize).contains(&list.len())
            || x < list.len() as u64 / COST_OF_WAITING;
        let mut patience = if is_plain { usize::MAX } else { patience_for(list.len()) };
        let mut visited = Bits::new(list.len());
        let goes_on = |from: usize, to: usize| {
            patience -= usize::from(to.abs_diff(from) > NEARBY);
            patience > 0
        };
        let Ok(chain) = Self::walk(&mut &*list, x, |index| visited.insert(index), goes_on);
        chain.unwrap_or_else(|| stretches::follow(list, x, Landmarks::random()))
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
