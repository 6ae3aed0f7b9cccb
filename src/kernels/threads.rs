//! Spreads work over the cores. A thread that cannot start only leaves more for the others.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::progress;

/// How many threads can run at once, within the process's affinity and quota.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `work` on this thread and on up to `threads - 1` others.
pub fn run_on<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut results = vec![work()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// Runs `work` on both jobs at once, sharing `threads` between them.
pub fn both<J: Send, R: Send>(
    threads: usize,
    [first, second]: [J; 2],
    work: impl Fn(J, usize) -> R + Sync,
) -> Vec<R> {
    let jobs = Mutex::new(vec![(first, threads / 2), (second, threads - threads / 2)]);
    let next = || jobs.lock().expect("popping does not panic").pop();
    let drain = || std::iter::from_fn(next).map(|(job, threads)| work(job, threads)).collect();
    run_on::<Vec<R>>(2, drain).into_iter().flatten().collect()
}

/// Maps `work` over `jobs` in order, and reports progress as `stage`. Other threads join in only
/// once the jobs have proved slow enough to pay for them.
pub fn map<J: Sync, R: Send>(
    stage: &'static str,
    jobs: &[J],
    work: impl Fn(&J) -> R + Sync,
) -> Vec<R> {
    const ALONE: Duration = Duration::from_micros(500);
    let start = Instant::now();
    let mut results = Vec::with_capacity(jobs.len());
    while results.len() < jobs.len() && start.elapsed() < ALONE {
        results.push(work(&jobs[results.len()]));
    }
    let left = jobs.len() - results.len();
    if left == 0 {
        return results;
    }
    let batch = left.div_ceil(1024);
    let next = AtomicUsize::new(results.len());
    let claim = || Some(next.fetch_add(batch, Relaxed)).filter(|&at| at < jobs.len());
    let solve = |at: usize| {
        progress::report(stage, at as u64, jobs.len() as u64);
        (at, jobs[at..].iter().take(batch).map(&work).collect::<Vec<R>>())
    };
    let drain = || std::iter::from_fn(claim).map(solve).collect::<Vec<_>>();
    let mut batches: Vec<_> = run_on(cores().min(left), drain).into_iter().flatten().collect();
    batches.sort_unstable_by_key(|&(at, _)| at);
    results.extend(batches.into_iter().flat_map(|(_, batch)| batch));
    results
}

/// Retries until another thread lets `attempt` succeed. Most waits last microseconds, less than
/// going to sleep would.
pub fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let mut tries = 0u32;
    loop {
        if let Some(success) = attempt() {
            return success;
        }
        tries = tries.saturating_add(1);
        match tries {
            ..200 => std::hint::spin_loop(),
            200..1000 => thread::yield_now(),
            _ => thread::sleep(Duration::from_micros(u64::from(tries - 980).min(2000))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn map_keeps_the_order_of_slow_jobs() {
        let jobs: Vec<u32> = (0..3000).collect();
        let doubled = map("test", &jobs, |&job| {
            thread::sleep(Duration::from_micros(1));
            job * 2
        });
        assert!(doubled.into_iter().eq((0..6000).step_by(2)));
    }
}
