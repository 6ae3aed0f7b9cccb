//! Fills blocks on all cores at once, and hands them over in order on the calling thread.
//!
//! Every thread has buffers of its own, so a block stays in one core's cache. Only the caller takes
//! blocks, so what it builds of them does too. It fills one whenever the next is not ready, which
//! balances the work whatever taking costs.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use super::threads::{self, wait_for};

const SLOTS_PER_THREAD: usize = 2;
const FREE: u64 = u64::MAX;

#[repr(align(128))]
struct Slot<B> {
    /// The number of the block that it holds, or [`FREE`].
    number: AtomicU64,
    block: Mutex<B>,
}

/// Tells the other threads that this one has stopped, by a panic too.
struct Stopper<'a>(&'a AtomicBool);

impl Drop for Stopper<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Calls `fill` and then `take` for each of `count` blocks, until `take` fails.
pub fn run<B: Default + Send, E>(
    count: u64,
    threads: usize,
    fill: impl Fn(u64, &mut B) + Sync,
    mut take: impl FnMut(&mut B) -> Result<(), E>,
) -> Result<(), E> {
    let new_slot = |_| Slot { number: FREE.into(), block: Mutex::default() };
    let slots: Vec<Slot<B>> = (0..threads * SLOTS_PER_THREAD).map(new_slot).collect();
    let holding = |slots: &[Slot<B>], number| {
        slots.iter().position(|slot| slot.number.load(Ordering::Acquire) == number)
    };
    let next = AtomicU64::new(0);
    let fill_one = |thread: usize| {
        let own = &slots[thread * SLOTS_PER_THREAD..][..SLOTS_PER_THREAD];
        let slot = &own[holding(own, FREE)?];
        let claim = |number| (number < count).then_some(number + 1);
        let number = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).ok()?;
        fill(number, &mut *slot.block.lock().ok()?);
        slot.number.store(number, Ordering::Release);
        Some(())
    };

    let is_over = AtomicBool::new(false);
    let is_stopped = || is_over.load(Ordering::Relaxed);
    let helpers = AtomicUsize::new(1);
    let help = || {
        let stopper = Stopper(&is_over);
        let thread = helpers.fetch_add(1, Ordering::Relaxed);
        let is_idle = || is_stopped() || next.load(Ordering::Relaxed) == count;
        while !is_idle() {
            wait_for(|| fill_one(thread).or(is_idle().then_some(())));
        }
        std::mem::forget(stopper);
    };
    let take_all = || {
        let _stopper = Stopper(&is_over);
        let mut turn = 0;
        // Only a helper's panic stops this early, and that is raised again when it is joined.
        while turn < count && !is_stopped() {
            let is_ready = || holding(&slots, turn).map(drop);
            wait_for(|| is_ready().or_else(|| fill_one(0)).or(is_stopped().then_some(())));
            if let Some(index) = holding(&slots, turn) {
                take(&mut slots[index].block.lock().expect("it was filled without a panic"))?;
                slots[index].number.store(FREE, Ordering::Release);
                turn += 1;
            }
        }
        Ok(())
    };
    threads::with_helpers(threads - 1, help, take_all).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_come_in_order_on_any_number_of_threads() {
        for threads in [1, 2, 16] {
            let mut taken = Vec::new();
            let take = |block: &mut u64| {
                taken.push(*block);
                if *block == 900 { Err("enough") } else { Ok(()) }
            };
            assert_eq!(run(1000, threads, |number, block| *block = number, take), Err("enough"));
            assert!(taken.into_iter().eq(0..=900));
        }
    }

    #[test]
    fn a_panic_on_any_thread_ends_them_all() {
        for (bad_fill, bad_take) in (0..20).flat_map(|number| [(number, 99), (99, number)]) {
            let fill = |number, block: &mut u64| {
                assert_ne!(number, bad_fill);
                *block = number;
            };
            let take = |block: &mut u64| {
                assert_ne!(*block, bad_take);
                Ok::<(), ()>(())
            };
            assert!(std::panic::catch_unwind(|| run(50, 4, fill, take)).is_err());
        }
    }
}
