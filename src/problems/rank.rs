//! The value of any rank in a list that can be read more than once, in constant memory.
//!
//! A sample suggests a band of values that holds the rank. One pass counts the values below the band
//! and keeps those in it, which settles the answer. If the band misses, or holds too many values to
//! keep, the pass still narrows it, and three passes are the most that any list takes.

use crate::kernels::memory::LongList;
use crate::kernels::sift::extend_where;
use crate::kernels::simd::{inlined, vectorized};
use crate::kernels::sort::select;

/// The most values that a pass keeps before it only counts them.
pub const MOST_KEPT: usize = 1 << 20;
/// Counting into so many buckets twice tells any 32-bit value.
const BUCKET_BITS: u32 = 16;

/// The values from `least` to `greatest`.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub least: i32,
    pub greatest: i32,
}

/// What some values of the list are to a band.
#[derive(Default)]
pub struct Sifted {
    pub count: usize,
    pub below: usize,
    pub within: LongList<i32>,
}

impl Band {
    /// A band that is likely to hold the value which this `share` of the list is below. The `sample`
    /// comes from so many evenly spread `spots`.
    pub fn around(share: f64, sample: &mut [i32], spots: usize) -> Self {
        let size = sample.len() as f64;
        let share = share.min(1.0);
        // Chance moves a sample's ranks, and in a sorted list so does the gap between two spots.
        let margin = 4.0 * (share * (1.0 - share) / size).sqrt() + 1.5 / spots as f64;
        let mut value_at = |share: f64| {
            let rank = (0.0..1.0).contains(&share).then_some((share * size) as usize)?;
            select(sample, rank);
            sample.get(rank).copied()
        };
        Self {
            least: value_at(share - margin).unwrap_or(i32::MIN),
            greatest: value_at(share + margin).unwrap_or(i32::MAX),
        }
    }

    /// Replaces `sifted` with what `values` are to this band.
    pub fn sift(self, values: &[i32], sifted: &mut Sifted) {
        let count_below =
            inlined!(|| values.iter().map(|&value| u32::from(value < self.least)).sum::<u32>());
        sifted.count = values.len();
        sifted.below = if self.least == i32::MIN { 0 } else { vectorized(count_below) as usize };
        sifted.within.clear();
        let width = self.offset_of(self.greatest);
        extend_where(&mut sifted.within, values, move |value| self.offset_of(value) <= width);
    }

    #[inline(always)]
    fn offset_of(self, value: i32) -> u32 {
        value.wrapping_sub(self.least) as u32
    }

    /// By how many bits an offset is shifted to give its bucket.
    fn bucket_shift(self) -> u32 {
        (32 - self.offset_of(self.greatest).leading_zeros()).saturating_sub(BUCKET_BITS)
    }
}

/// What a pass has shown.
#[derive(Debug)]
pub enum Outcome {
    Found(i32),
    /// The value is in this band, and takes another pass.
    Within(Band),
    /// The list has only so many values.
    TooFew(usize),
}

/// One pass over the list.
pub struct Pass {
    band: Band,
    most_kept: usize,
    all: Sifted,
    /// Empty for as long as the values in the band are kept.
    buckets: Vec<u32>,
}

impl Pass {
    pub fn new(band: Band, most_kept: usize) -> Self {
        Self { band, most_kept, all: Sifted::default(), buckets: Vec::new() }
    }

    pub fn add(&mut self, sifted: &Sifted) {
        self.all.count += sifted.count;
        self.all.below += sifted.below;
        if self.buckets.is_empty() && self.all.within.len() + sifted.within.len() <= self.most_kept
        {
            return self.all.within.extend_from_slice(&sifted.within);
        }
        self.buckets.resize(1 << BUCKET_BITS, 0);
        let shift = self.band.bucket_shift();
        for values in [&std::mem::take(&mut self.all.within), &sifted.within] {
            values.iter().for_each(|&value| {
                self.buckets[(self.band.offset_of(value) >> shift) as usize] += 1
            });
        }
    }

    /// What is known of the value of `rank`, counting from 0.
    pub fn outcome(mut self, rank: usize) -> Outcome {
        let Band { least, greatest } = self.band;
        if rank >= self.all.count {
            return Outcome::TooFew(self.all.count);
        }
        let Some(mut rank) = rank.checked_sub(self.all.below) else {
            return Outcome::Within(Band { least: i32::MIN, greatest: least - 1 });
        };
        if rank < self.all.within.len() {
            select(&mut self.all.within, rank);
            return Outcome::Found(self.all.within[rank]);
        }
        let shift = self.band.bucket_shift();
        for (bucket, &count) in (0u32..).zip(&self.buckets) {
            if rank < count as usize {
                let least = least.wrapping_add_unsigned(bucket << shift);
                let greatest = greatest.min(least.saturating_add((1 << shift) - 1));
                return if shift == 0 {
                    Outcome::Found(least)
                } else {
                    Outcome::Within(Band { least, greatest })
                };
            }
            rank -= count as usize;
        }
        Outcome::Within(Band { least: greatest + 1, greatest: i32::MAX })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_sample_leads_to_the_exact_value_within_three_passes() {
        crate::kernels::simd::on_every_level(|| {
            for seed in 0..400 {
                let mut rng = fastrand::Rng::with_seed(seed);
                let shift = [0, 12, 30][rng.usize(..3)];
                let mut list: Vec<i32> =
                    (0..rng.usize(1..700)).map(|_| rng.i32(..) >> shift).collect();
                list.extend([i32::MIN, i32::MAX].iter().filter(|_| rng.bool()));
                let mut sample: Vec<i32> =
                    (0..rng.usize(..900)).map(|_| rng.i32(..) >> rng.u32(..32)).collect();
                let rank = rng.usize(..list.len());
                let most_kept = rng.usize(..400);

                let mut band = Band::around(rng.f64(), &mut sample, 100);
                let found = (0..3).find_map(|_| {
                    let mut pass = Pass::new(band, most_kept);
                    let mut sifted = Sifted::default();
                    for piece in list.chunks(300) {
                        band.sift(piece, &mut sifted);
                        pass.add(&sifted);
                    }
                    match pass.outcome(rank) {
                        Outcome::Found(value) => return Some(value),
                        Outcome::Within(narrower) => band = narrower,
                        Outcome::TooFew(_) => panic!("the rank is in the list"),
                    }
                    None
                });
                list.sort_unstable();
                assert_eq!(found, Some(list[rank]), "seed {seed}");
            }
        });
    }
}
