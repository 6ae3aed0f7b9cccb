//! Chooses pivots for sorting, selecting and counting inversions.
//!
//! A part knows bounds on its values. Equal values then end as a part whose bounds meet, and after
//! a lopsided split the bounds are halved, so no input takes more than a few passes per key bit.

/// What is known of the values in a part.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    least: i32,
    greatest: i32,
    /// How many lopsided splits in a row led here.
    bad_splits: u32,
}

impl Bounds {
    /// The bounds of any values.
    pub const ANY: Self = Self { least: i32::MIN, greatest: i32::MAX, bad_splits: 0 };

    /// The bounds of the same values with all their bits flipped.
    pub fn flipped(self) -> Self {
        Self { least: !self.greatest, greatest: !self.least, ..self }
    }

    /// Whether all values are equal.
    pub fn meet(self) -> bool {
        self.least == self.greatest
    }

    /// A pivot that narrows the bounds of both the values up to it and those above it, among so
    /// many values.
    #[inline]
    pub fn pivot(self, count: usize, value_at: impl Fn(usize) -> i32) -> i32 {
        let guess = match count {
            _ if self.bad_splits > 3 => (self.least >> 1) + (self.greatest >> 1),
            ..8192 => median_of_nine(count, value_at),
            8192..262_144 => sample_median::<31>(count, value_at),
            _ => sample_median::<511>(count, value_at),
        };
        guess.clamp(self.least, self.greatest - 1)
    }

    /// The bounds of the `low` values up to `pivot`, and of the `high` ones above it.
    #[inline]
    pub fn split(self, pivot: i32, low: usize, high: usize) -> [Self; 2] {
        let is_lopsided = low.min(high) < (low + high) / 16;
        // Halving and sampling take turns for as long as neither works.
        let bad_splits = match (is_lopsided, self.bad_splits) {
            (false, _) => 0,
            (true, 4) => 3,
            (true, so_far) => so_far + 1,
        };
        [
            Self { greatest: pivot, bad_splits, ..self },
            Self { least: pivot + 1, bad_splits, ..self },
        ]
    }
}

/// Tukey's median of medians, which has no branches.
#[inline]
fn median_of_nine(count: usize, value_at: impl Fn(usize) -> i32) -> i32 {
    let median = |a: i32, b: i32, c: i32| a.min(b).max(a.max(b).min(c));
    let step = count / 9;
    let sample = |index: usize| value_at(index * step + step / 2);
    let row = |row: usize| median(sample(row), sample(row + 3), sample(row + 6));
    median(row(0), row(1), row(2))
}

#[inline(never)]
fn sample_median<const SAMPLES: usize>(count: usize, value_at: impl Fn(usize) -> i32) -> i32 {
    let step = count / SAMPLES;
    // The offset within each stretch varies, so that periodic input is sampled fairly.
    let offset = |index: u32| (u64::from(index.wrapping_mul(0x9e37_79b9)) * step as u64) >> 32;
    let mut sample: [i32; SAMPLES] =
        std::array::from_fn(|index| value_at(index * step + offset(index as u32) as usize));
    *sample.select_nth_unstable(SAMPLES / 2).1
}
