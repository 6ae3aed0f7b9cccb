//! Spreads work over the cores. A thread that cannot start only leaves more for the others.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::progress;

/// The environment variable that caps the threads.
pub const VARIABLE: &str = "ALGOFILTERS_THREADS";

/// The cap that was set by a call, or 0.
static MOST_THREADS: AtomicUsize = AtomicUsize::new(0);

/// Caps the threads that any one call into this crate runs on, the caller's included.
///
/// Without it, the cap is the environment variable `ALGOFILTERS_THREADS`, or else the cores that the
/// process may use. With 1, no thread is ever started. Each function that may start some says so.
///
/// ```
/// algofilters::set_max_threads(std::num::NonZero::new(1).unwrap());
/// ```
pub fn set_max_threads(threads: NonZero<usize>) {
    MOST_THREADS.store(threads.get(), Relaxed);
}

/// How many threads to run at once, within the cap and the process's affinity and quota.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    static CAP: LazyLock<Option<NonZero<usize>>> =
        LazyLock::new(|| std::env::var(VARIABLE).ok()?.parse().ok());
    let cap = NonZero::new(MOST_THREADS.load(Relaxed)).or_else(|| *CAP);
    cap.map_or(*CORES, |cap| cap.get().min(*CORES))
}

/// Parts of fewer values are not worth a thread.
pub const PARALLEL: usize = 1 << 17;

/// How many threads to order this many values on.
pub fn for_values(count: usize) -> usize {
    if count < PARALLEL { 1 } else { cores() }
}

/// Runs `own` on this thread, and `help` on up to `helpers` others.
pub fn with_helpers<R, H: Send>(
    helpers: usize,
    help: impl Fn() -> H + Sync,
    own: impl FnOnce() -> R,
) -> (R, Vec<H>) {
    if helpers == 0 {
        return (own(), Vec::new());
    }
    let home = placement::core();
    let started = AtomicUsize::new(0);
    #[cfg(test)]
    let forced = super::simd::FORCED.get();
    let help = || {
        #[cfg(test)]
        super::simd::FORCED.set(forced);
        started.fetch_add(1, Relaxed);
        placement::leave(home);
        help()
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(spawn).collect();
        while started.load(Relaxed) < helpers.len() {
            thread::yield_now();
        }
        let join = |helper: thread::ScopedJoinHandle<H>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        (own(), helpers.into_iter().map(join).collect())
    })
}

/// Runs `drain` on up to `threads` threads, and gathers what they return.
fn share<R: Send>(threads: usize, drain: impl Fn() -> Vec<R> + Sync) -> Vec<R> {
    let (own, others) = with_helpers(threads - 1, &drain, &drain);
    own.into_iter().chain(others.into_iter().flatten()).collect()
}

/// Runs `work` on up to `threads` threads. Each is given the `jobs` that it is the first to ask for.
pub fn draw<J>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut dyn Iterator<Item = J>) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let drain = || work(&mut std::iter::from_fn(|| jobs.lock().ok()?.next()));
    with_helpers(threads - 1, drain, drain);
}

/// Runs `work` on `jobs`, and on every job that it hands on through its last argument. Each thread
/// has a state of its own for `work`, and those are returned.
pub fn divide<J: Send, S: Default + Send>(
    threads: usize,
    jobs: Vec<J>,
    work: impl Fn(J, &mut S, &dyn Fn(J)) + Sync,
) -> Vec<S> {
    /// Counts a job as finished, after a panic too.
    struct Finisher<'a>(&'a AtomicUsize);
    impl Drop for Finisher<'_> {
        fn drop(&mut self) {
            self.0.fetch_sub(1, Relaxed);
        }
    }

    let unfinished = AtomicUsize::new(jobs.len());
    let waiting = Mutex::new(jobs);
    let waiting = || waiting.lock().expect("pushing and popping do not panic");
    let hand_on = |job| {
        unfinished.fetch_add(1, Relaxed);
        waiting().push(job);
    };
    let job_or_end = || match unfinished.load(Relaxed) {
        0 => Some(None),
        _ => waiting().pop().map(Some),
    };
    share(threads, || {
        let mut state = S::default();
        while let Some(job) = wait_for(job_or_end) {
            let _finisher = Finisher(&unfinished);
            work(job, &mut state, &hand_on);
        }
        vec![state]
    })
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
        // The clock is read ever more rarely, as it can cost more than a job.
        let done = results.len();
        results.extend(jobs[done..].iter().take(done / 4 + 1).map(&work));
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
    let mut batches = share(cores().min(left), drain);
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

/// Linux may queue a new thread behind its parent until the next tick, which is as long as reading a
/// million values takes. So the parent gives way, and the thread moves itself to another core.
#[cfg(target_os = "linux")]
mod placement {
    use libc::{CPU_CLR, CPU_SETSIZE, cpu_set_t, sched_getaffinity, sched_setaffinity};

    pub fn core() -> usize {
        // SAFETY: it takes no arguments. A failure gives a number that is no core.
        unsafe { libc::sched_getcpu() as usize }
    }

    pub fn leave(home: usize) {
        if core() != home || home >= CPU_SETSIZE as usize {
            return;
        }
        let size = size_of::<cpu_set_t>();
        // SAFETY: all zeros is an empty set, each call gets a set of `size` bytes, and `home` is in it.
        unsafe {
            let mut allowed: cpu_set_t = std::mem::zeroed();
            if sched_getaffinity(0, size, &mut allowed) == 0 {
                let mut elsewhere = allowed;
                CPU_CLR(home, &mut elsewhere);
                sched_setaffinity(0, size, &elsewhere);
                sched_setaffinity(0, size, &allowed);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod placement {
    pub fn core() -> usize {
        0
    }

    pub fn leave(_home: usize) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum_by_halves(threads: usize, bad: u32) -> u32 {
        let halve = |mut range: std::ops::Range<u32>, sum: &mut u32, hand_on: &dyn Fn(_)| {
            while range.len() > 1 {
                let middle = range.start.midpoint(range.end);
                hand_on(middle..range.end);
                range.end = middle;
            }
            assert_ne!(range.start, bad);
            *sum += range.start;
        };
        divide(threads, vec![0..300, 300..1000], halve).into_iter().sum()
    }

    #[test]
    fn divide_does_every_job_once_and_passes_a_panic_on() {
        for threads in [1, 2, 7] {
            assert_eq!(sum_by_halves(threads, 1000), 499_500);
            assert!(std::panic::catch_unwind(|| sum_by_halves(threads, 600)).is_err());
        }
    }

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
