//! Chooses the instruction set. Each kernel is one source, compiled for every set.

use std::sync::LazyLock;

use fearless_simd::{Level, prelude::*};

/// The environment variable that names an instruction set to use in place of the best one.
pub const VARIABLE: &str = "ALGOFILTERS_SIMD";

/// The instruction sets of this processor by name, best first.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let named = [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("baseline", Some(Level::baseline())),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let named = [("baseline", Some(best))];
    named.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// Every name that [`VARIABLE`] may have. A processor that lacks the one named uses its best.
pub const NAMES: [&str; 4] = ["avx512", "avx2", "sse4.2", "baseline"];

/// The instruction set that kernels run on.
#[inline]
pub fn level() -> Level {
    static CHOSEN: LazyLock<Level> = LazyLock::new(|| {
        let wanted = std::env::var(VARIABLE).unwrap_or_default();
        let levels = levels();
        levels.iter().find(|(name, _)| *name == wanted).unwrap_or(&levels[0]).1
    });
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    *CHOSEN
}

#[cfg(test)]
thread_local! {
    /// The instruction set that a test runs on. Helper threads take it over from their parent.
    pub static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Runs `test` once for each instruction set of this processor.
#[cfg(test)]
pub fn on_every_level(mut test: impl FnMut()) {
    for (name, level) in levels() {
        println!("instruction set: {name}");
        FORCED.set(Some(level));
        test();
    }
    FORCED.set(None);
}

/// A closure that is always inlined, and so compiled for its caller's instruction set.
macro_rules! inlined {
    ($closure:expr) => {
        std::convert::identity(
            #[inline(always)]
            $closure,
        )
    };
}
pub(crate) use inlined;

/// Runs an [`inlined`] closure, compiled for the chosen instruction set. Called as a `FnOnce`, it would
/// go through a shim that is not inlined.
#[inline(always)]
pub fn vectorized<R>(mut work: impl FnMut() -> R) -> R {
    fearless_simd::dispatch!(level(), _ => work())
}

/// The widest vector of `T` in instruction set `S`.
pub type Vector<T, S> = <T as fearless_simd::SimdIntElement>::Native<S>;

/// The vector that starts at `items[at]`.
#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, items: &[V::Element], at: usize) -> V {
    let place = place_of(at, V::LEN, items.len());
    // SAFETY: `place_of` gives a range within `items`.
    V::from_slice(simd, unsafe { items.get_unchecked(place) })
}

/// Writes `vector` from `items[at]` on.
#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(vector: V, items: &mut [V::Element], at: usize) {
    let place = place_of(at, V::LEN, items.len());
    // SAFETY: `place_of` gives a range within `items`.
    vector.store_slice(unsafe { items.get_unchecked_mut(place) });
}

/// The range of so many `lanes` from `at` on, which must be within `length`. In a loop this takes one
/// comparison, where slicing takes two and a subtraction.
#[inline(always)]
fn place_of(at: usize, lanes: usize, length: usize) -> std::ops::Range<usize> {
    assert!(lanes <= length && at <= length - lanes, "a vector is out of bounds");
    at..at + lanes
}

/// How many lanes of `mask` are set.
#[inline(always)]
pub fn count<S: Simd>(mask: impl SimdMask<S>) -> usize {
    mask.to_bitmask().count_ones() as usize
}

/// `sums` with 1 added in the lanes of `mask`. Only the widest vectors have an addition under a mask.
#[inline(always)]
pub fn incremented<S: Simd>(sums: S::i32s, mask: S::mask32s) -> S::i32s {
    if S::i32s::LEN > 8 { mask.select(sums + 1, sums) } else { sums - mask.to_vector() }
}

/// The mask of the first `lanes` lanes, which may be more than there are, up to 63.
#[inline(always)]
pub fn first_lanes<S: Simd, M: SimdMask<S>>(simd: S, lanes: usize) -> M {
    M::from_bitmask(simd, (1 << lanes) - 1)
}

/// Starts to fetch `items[at]`, so that a later read does not wait on memory.
#[inline(always)]
pub fn prefetch<T: Copy>(items: &[T], at: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch of any address has no effect on the program.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(at).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(items.get(at).copied());
}
