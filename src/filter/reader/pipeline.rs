//! Reads and parses blocks on several threads, and hands them over in order on the calling one.
//!
//! Every thread reads and parses in buffers of its own, so text stays in one core's cache. Only
//! the caller takes blocks, so the sink's memory does too. It parses whenever the next block is not
//! ready, which balances the work whatever the sink costs.
//!
//! A thread that waits on a pipe could not be stopped when the answer is final. So only the caller
//! waits, and only for the block that it needs next.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use super::blocks::{Block, Cutter};
use crate::kernels::threads::{self, wait_for};

const SLOTS_PER_THREAD: usize = 3;
const FREE: u64 = u64::MAX;

#[repr(align(128))]
struct Slot {
    /// The number of the parsed block that it holds, or [`FREE`].
    number: AtomicU64,
    block: Mutex<Option<Block>>,
}

/// Calls `take` on each block, after `parse`, until it gives a result, as it must for the last.
/// With one thread, nothing is read ahead.
pub fn run<R>(
    cutter: &mut Cutter,
    threads: usize,
    parse: impl Fn(&mut Block) + Sync,
    mut take: impl FnMut(&mut Block) -> Option<R>,
) -> R {
    let new_slot = |_| Slot { number: FREE.into(), block: Mutex::new(None) };
    let slots: Vec<Slot> = (0..threads * SLOTS_PER_THREAD).map(new_slot).collect();
    let (size, first, cutter) = (cutter.block_size(), cutter.next_number(), Mutex::new(cutter));
    let holding = |slots: &[Slot], number| {
        slots.iter().position(|slot| slot.number.load(Ordering::Acquire) == number)
    };
    let produce = |thread: usize, needed: Option<u64>| {
        let own = &slots[thread * SLOTS_PER_THREAD..][..SLOTS_PER_THREAD];
        let (slot, mut cutter) = (&own[holding(own, FREE)?], cutter.try_lock().ok()?);
        if cutter.may_wait() && needed != Some(cutter.next_number()) {
            return None;
        }
        let mut held = slot.block.lock().ok()?;
        let block = held.get_or_insert_with(|| Block::new(size));
        let number = cutter.fill(block)?;
        drop(cutter);
        parse(block);
        drop(held);
        slot.number.store(number, Ordering::Release);
        Some(())
    };

    let (is_over, helpers) = (AtomicBool::new(false), AtomicUsize::new(1));
    let help = || {
        let thread = helpers.fetch_add(1, Ordering::Relaxed);
        while wait_for(|| {
            if is_over.load(Ordering::Relaxed) {
                Some(false)
            } else {
                produce(thread, None).map(|()| true)
            }
        }) {}
    };
    let consume = || {
        let mut turn = first;
        loop {
            let Some(index) = wait_for(|| {
                holding(&slots, turn).map(Some).or_else(|| produce(0, Some(turn)).map(|()| None))
            }) else {
                continue;
            };
            let result = slots[index].block.lock().ok().and_then(|mut block| take(block.as_mut()?));
            slots[index].number.store(FREE, Ordering::Release);
            turn += 1;
            if let Some(result) = result {
                is_over.store(true, Ordering::Relaxed);
                return result;
            }
        }
    };
    threads::with_helpers(threads - 1, help, consume).0
}
