//! The first pass: finds where numbers and lines end, and which tokens are not plain values.
//!
//! The text is read once, into three masks a window. The grammar is checked on those masks, with a
//! window in each lane of a vector. Only two kinds of window are read again: those with a separator
//! other than a line feed, and those with a value whose first three digits may put it out of range.

use fearless_simd::{dispatch, i8x64, prelude::*, u8x16, u8x64};

use super::masks::{
    DIGIT_LIFT, bytes_from, lifted_digits, positions, positions_of, reaching, shifted,
};
use super::window::{BATCH, Counts, MOST_LANES, PADDING, Syntax, WINDOW, Windows};
use crate::kernels::simd::{self, inlined, load, store};

/// How far before a window its checks look.
const BEHIND: usize = 16;
/// The least magnitude that a positive value cannot have.
const TOO_GREAT: [u8; 10] = *b"2147483648";
/// How far the first of its digits is before the last.
const FIRST_TO_LAST: usize = TOO_GREAT.len() - 1;
/// Each separator, at the index of its low four bits.
const SEPARATORS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";

/// What a text holds besides plain values and white space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub has_odd: bool,
    pub has_comma: bool,
}

/// Fills and counts the masks of `windows` for the text that follows the [`PADDING`] of `padded`.
pub fn classify(syntax: Syntax, padded: &[u8], windows: &mut Windows) -> Found {
    let level = simd::level();
    let mut found = Found::default();
    let mut separators = [0; BATCH];
    let mut suspects = [0; BATCH];
    // First digits are compared for as long as values of ten digits keep coming.
    let mut compares = syntax == Syntax::Integers;
    let mut tries_feeds = true;
    let mut counts = Counts::default();
    windows.has_eight_digits = false;
    for first in (0..windows.len()).step_by(BATCH) {
        let count = BATCH.min(windows.len() - first);
        let lanes = count.next_multiple_of(MOST_LANES);
        let mut batch = Batch {
            text: &padded[PADDING - BEHIND + first * WINDOW..][..BEHIND + count * WINDOW + 2],
            digits: &mut windows.digits[first..][..1 + lanes],
            leads: &mut windows.leads[first..][..1 + lanes],
            breaks: &mut windows.breaks[first..][..lanes],
            before: &mut windows.before[first..][..lanes],
            count,
            earlier: counts,
            ends: &mut windows.ends[first..][..lanes],
            odd: &mut windows.odd[first..][..lanes],
            suspects: &mut suspects[..lanes],
        };
        // Each step is dispatched by itself, so that it has all the registers.
        match (syntax, compares) {
            (Syntax::Integers, true) => {
                dispatch!(level, simd => batch.find::<_, false, true>(simd))
            }
            (Syntax::Integers, false) => {
                dispatch!(level, simd => batch.find::<_, false, false>(simd))
            }
            (Syntax::Pairs, _) => dispatch!(level, simd => batch.find::<_, true, false>(simd)),
        }
        let check = |batch: &mut Batch, separators: Option<&[u64]>| match syntax {
            Syntax::Integers => {
                dispatch!(level, simd => batch.check::<_, false>(simd, separators, compares))
            }
            Syntax::Pairs => {
                dispatch!(level, simd => batch.check::<_, true>(simd, separators, compares))
            }
        };
        // Line feeds are taken for the only separators, for as long as that leaves nothing odd.
        let with_feeds = (tries_feeds && count == lanes).then(|| check(&mut batch, None));
        let checked = with_feeds.filter(|checked| !checked.has_odd).unwrap_or_else(|| {
            let separators = &mut separators[..lanes];
            let others = dispatch!(level, simd => batch.find_separators(simd, separators));
            found.has_comma |= others.has_comma;
            let checked = check(&mut batch, Some(separators));
            tries_feeds = !others.has_any && !checked.has_odd;
            checked
        });
        found.has_odd |= checked.has_odd;
        if checked.with_suspects != 0 {
            found.has_odd |=
                dispatch!(level, simd => batch.check_range(simd, checked.with_suspects));
        }
        windows.has_eight_digits |= checked.has_eight_digits;
        compares = checked.has_ten_digits;
        counts = checked.counts;
    }
    found
}

/// Some windows of a text. `digits` and `leads` start with the masks of the window before them.
struct Batch<'a> {
    text: &'a [u8],
    digits: &'a mut [u64],
    leads: &'a mut [u64],
    breaks: &'a mut [u64],
    ends: &'a mut [u64],
    odd: &'a mut [u64],
    /// The last digits of the values that may be out of range.
    suspects: &'a mut [u64],
    before: &'a mut [Counts],
    /// How many of the masks have text. The others fill up a vector.
    count: usize,
    /// The counts of the earlier batches.
    earlier: Counts,
}

/// What a batch has besides digits, leads and line feeds.
struct Others {
    has_any: bool,
    has_comma: bool,
}

/// What the grammar has shown of a batch.
struct Checked {
    has_odd: bool,
    has_eight_digits: bool,
    has_ten_digits: bool,
    /// A bit for each window.
    with_suspects: u64,
    /// With those of the earlier batches.
    counts: Counts,
}

impl Batch<'_> {
    /// Fills `digits` and `leads`, and takes the line feeds for all breaks.
    #[inline(always)]
    fn find<S: Simd, const PAIRS: bool, const COMPARES: bool>(&mut self, simd: S) {
        let count = self.count;
        let digits = &mut self.digits[1..][..count];
        let leads = &mut self.leads[1..][..count];
        let breaks = &mut self.breaks[..count];
        let from =
            inlined!(|place: usize| &self.text[BEHIND + place..].as_chunks::<WINDOW>().0[..count]);
        let [windows, seconds, thirds] = [from(0), from(1), from(2)];
        for at in 0..count {
            let bytes = u8x64::from_slice(simd, &windows[at]);
            let (lifted, is_digit) = lifted_digits(bytes);
            let mut leading = match PAIRS {
                true => ((bytes | 0x20) - b'a').simd_le(25),
                false => bytes.simd_eq(b'-'),
            };
            if COMPARES {
                let later =
                    [u8x64::from_slice(simd, &seconds[at]), u8x64::from_slice(simd, &thirds[at])];
                let later = reaching(later, [TOO_GREAT[1], TOO_GREAT[2]]);
                let first = i8x64::splat(simd, (TOO_GREAT[0] + DIGIT_LIFT) as i8);
                leading |= lifted.simd_gt(first + later.to_vector());
            }
            digits[at] = is_digit.to_bitmask();
            leads[at] = leading.to_bitmask();
            breaks[at] = positions_of(bytes, b'\n');
        }
    }

    /// Fills `separators`, which go on past the text up to a whole vector, and mends `breaks`.
    #[inline(always)]
    fn find_separators<S: Simd>(&mut self, simd: S, separators: &mut [u64]) -> Others {
        let count = self.count;
        let lanes = separators.len();
        separators.copy_from_slice(self.breaks);
        // The lanes past the text hold only spaces.
        self.digits[1 + count..].fill(0);
        self.leads[1 + count..].fill(0);
        separators[count..].fill(u64::MAX);
        let digits = &self.digits[1..][..lanes];
        let leads = &self.leads[1..][..lanes];
        let mut with_others = 0;
        for at in (0..lanes).step_by(S::u64s::LEN) {
            let digits: S::u64s = load(simd, digits, at);
            let leads: S::u64s = load(simd, leads, at);
            let feeds: S::u64s = load(simd, separators, at);
            with_others |= (digits | leads | feeds).simd_ne(u64::MAX).to_bitmask() << at;
        }
        let table = u8x64::block_splat(u8x16::from_slice(simd, &SEPARATORS));
        let mut commas = u8x64::splat(simd, 0).simd_ne(0);
        self.breaks[0] &= !u64::from(self.text[BEHIND - 1] == b'\r');
        for at in positions(with_others) {
            let bytes: u8x64<S> = load(simd, self.text, BEHIND + at * WINDOW);
            let is_separator = table.swizzle_dyn_within_blocks(bytes & 15).simd_eq(bytes);
            separators[at] = is_separator.to_bitmask();
            commas |= bytes.simd_eq(b',');
            let returns = positions_of(bytes, b'\r');
            self.breaks[at] = returns | self.breaks[at] & !(returns << 1);
            if let Some(next) = self.breaks.get_mut(at + 1) {
                *next &= !(returns >> (WINDOW - 1));
            }
        }
        Others { has_any: with_others != 0, has_comma: commas.any_true() }
    }

    /// Fills the other masks, and `before`. Without `separators`, the breaks are the only ones. Unless
    /// first digits `were_compared`, any ten are suspect.
    #[inline(always)]
    fn check<S: Simd, const PAIRS: bool>(
        &mut self,
        simd: S,
        separators: Option<&[u64]>,
        were_compared: bool,
    ) -> Checked {
        let mut any_odd = S::u64s::splat(simd, 0);
        let mut any_eighth = any_odd;
        let mut any_tenth = any_odd;
        let mut with_suspects = 0;
        let uncompared = if were_compared { 0 } else { u64::MAX };
        let lanes = self.ends.len();
        let [all_digits, earlier_digits] = [&self.digits[1..][..lanes], &self.digits[..lanes]];
        let [all_leads, earlier_leads] = [&self.leads[1..][..lanes], &self.leads[..lanes]];
        let all_separators = &separators.unwrap_or(self.breaks)[..lanes];
        let all_ends = &mut self.ends[..lanes];
        let all_odd = &mut self.odd[..lanes];
        let all_suspects = &mut self.suspects[..lanes];
        let all_breaks = &self.breaks[..lanes];
        let before = &mut self.before[..lanes];
        let mut counts = self.earlier;
        for at in (0..lanes).step_by(S::u64s::LEN) {
            let digits: S::u64s = load(simd, all_digits, at);
            let previous_digits = load(simd, earlier_digits, at);
            let leads: S::u64s = load(simd, all_leads, at);
            let previous_leads = load(simd, earlier_leads, at);
            let separators: S::u64s = load(simd, all_separators, at);

            let after_digit = shifted(digits, previous_digits, 1);
            let prefixes = leads & !digits;
            let after_prefix = shifted(leads, previous_leads, 1) & !after_digit;
            let tenth_digits = in_a_row::<S, 10>(digits, previous_digits);
            let mut ends = after_digit & separators;
            let mut odd = !(digits | leads | separators) | prefixes & after_digit;
            if PAIRS {
                ends |= after_prefix & digits;
                odd |= digits & !(after_digit | after_prefix) | after_prefix & separators;
                odd |= tenth_digits | in_a_row::<S, 7>(leads, previous_leads);
            } else {
                odd |= after_prefix & !digits | tenth_digits & shifted(digits, previous_digits, 10);
                let starts_high = shifted(leads, previous_leads, FIRST_TO_LAST as u32);
                let suspects = tenth_digits & (starts_high | uncompared);
                store(suspects, all_suspects, at);
                with_suspects |= suspects.simd_ne(0).to_bitmask() << at;
                any_tenth |= tenth_digits;
            }
            store(ends, all_ends, at);
            store(odd, all_odd, at);
            // The processor's scalar half has nothing else to do here.
            let own = at..at + S::u64s::LEN;
            counts.add(&mut before[own.clone()], &all_ends[own.clone()], &all_breaks[own]);
            any_odd |= odd;
            any_eighth |= in_a_row::<S, 8>(digits, previous_digits);
        }
        Checked {
            has_odd: any_odd.simd_ne(0).any_true(),
            has_eight_digits: any_eighth.simd_ne(0).any_true(),
            has_ten_digits: any_tenth.simd_ne(0).any_true(),
            with_suspects,
            counts,
        }
    }

    /// Makes the suspects odd that are too great for a positive value, and says whether there are any.
    #[inline(always)]
    fn check_range<S: Simd>(&mut self, simd: S, with_suspects: u64) -> bool {
        let mut any_too_great = 0;
        for at in positions(with_suspects) {
            // A token of still more digits is odd already.
            if self.suspects[at] & !(self.odd[at] | self.odd[at] >> 1) == 0 {
                continue;
            }
            let text = &self.text[BEHIND + at * WINDOW - FIRST_TO_LAST..];
            let too_great =
                self.suspects[at] & reaching(bytes_from(simd, text), TOO_GREAT).to_bitmask();
            self.odd[at] |= too_great;
            any_too_great |= too_great;
        }
        any_too_great != 0
    }
}

/// The positions that end `LENGTH` set bits in a row, for a length from 5 to 10.
#[inline(always)]
fn in_a_row<S: Simd, const LENGTH: u32>(masks: S::u64s, previous: S::u64s) -> S::u64s {
    let from_behind = shifted(masks, previous, BEHIND as u32);
    runs_within::<S, LENGTH>(masks) | runs_within::<S, LENGTH>(from_behind) >> BEHIND as u32
}

#[inline(always)]
fn runs_within<S: Simd, const LENGTH: u32>(masks: S::u64s) -> S::u64s {
    let twos = masks & masks << 1;
    let fours = twos & twos << 2;
    match LENGTH {
        ..=8 => fours & fours << (LENGTH - 4),
        _ => (fours & fours << 4) & twos << (LENGTH - 2),
    }
}
