//! Pass one's checks: the grammar of clean text, on a bit mask for each kind of byte.

use fearless_simd::{prelude::*, u8x64};

use super::Clean;

/// What the windows so far held. Each `u64` named after a kind of byte is 1 if the last window ended so.
#[derive(Default)]
pub struct Grammar {
    clean: Clean,
    pub faults: u64,
    digit: u64,
    /// A minus sign, or in a square a letter: whatever leads up to digits.
    prefix: u64,
    carriage_return: u64,
    comma_after_digit: u64,
    /// Whether either of those two is set.
    has_pending: bool,
    /// 1 if a value has come since the last line break.
    line_in_use: u64,
    /// All ones after an odd number of values.
    odd: u64,
    dresser: Dresser,
}

/// The positions that follow those of `mask`, with `carry` joining one window to the next.
#[inline(always)]
fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | std::mem::replace(carry, mask >> 63)
}

/// The positions up to which `mask` has an odd number of bits. `carry` is all ones if it had before.
#[inline(always)]
fn after_odd_count(mask: u64, carry: &mut u64) -> u64 {
    let odd = *carry ^ [1, 2, 4, 8, 16, 32].iter().fold(mask, |xor, by| xor ^ xor << by);
    *carry = (odd as i64 >> 63) as u64;
    odd
}

#[inline(always)]
fn positions_of<S: Simd>(bytes: u8x64<S>, byte: u8) -> u64 {
    bytes.simd_eq(byte).to_bitmask()
}

impl Grammar {
    /// Checks a window, and returns the positions just past its numbers.
    #[inline(always)]
    pub fn number_ends<S: Simd, const PAIRS: bool, const SQUARES: bool, const DRESSED: bool>(
        &mut self,
        simd: S,
        window: &[u8],
    ) -> u64 {
        let bytes = u8x64::from_slice(simd, window);
        let mut digit = (bytes - b'0').simd_le(9).to_bitmask();
        let mut prefix = match SQUARES {
            true => ((bytes | 0x20) - b'a').simd_le(25).to_bitmask(),
            false => positions_of(bytes, b'-'),
        };
        let mut dress = Dress::default();
        if DRESSED {
            prefix |= if SQUARES { 0 } else { positions_of(bytes, b'+') };
            dress = self.dresser.check::<S, SQUARES>(bytes, digit, prefix);
            self.faults |= dress.faults;
            digit &= !dress.bytes;
        }
        let after_digit = after(digit, &mut self.digit);
        let after_prefix = after(prefix, &mut self.prefix);
        let mut ends = after_digit & !digit;
        if SQUARES {
            let row_alone = digit & !(after_digit | after_prefix);
            self.faults |= row_alone | after_prefix & !(prefix | digit) | prefix & after_digit;
            ends |= after_prefix & digit;
        } else {
            self.faults |= after_prefix & !digit | prefix & after_digit;
        }

        // Rarer separators are looked for only in windows that have them.
        let mut breaks = positions_of(bytes, b'\n');
        let mut unknown = !(digit | prefix | breaks | dress.bytes);
        if unknown != 0 || self.has_pending {
            let carriage_return = positions_of(bytes, b'\r');
            breaks = carriage_return | breaks & !after(carriage_return, &mut self.carriage_return);
            unknown &= !(carriage_return | positions_of(bytes, b' '));
            if unknown | self.comma_after_digit != 0 {
                let comma = positions_of(bytes, b',');
                let comma_after_digit = comma & (after_digit | dress.after_zero);
                let tight = after(comma_after_digit, &mut self.comma_after_digit) & digit;
                self.clean.tight_comma |= tight != 0;
                let known = comma | positions_of(bytes, b'\t') | positions_of(bytes, b';');
                self.faults |= unknown & !known;
            }
            self.has_pending = self.carriage_return | self.comma_after_digit != 0;
        }
        self.clean.line_breaks += u64::from(breaks.count_ones());
        if PAIRS {
            self.check_pairs(digit & !after_digit, breaks);
        }
        ends
    }

    /// What the whole text held, given that it has so many `numbers`.
    pub fn finish(&self, numbers: usize) -> Clean {
        Clean { numbers, unpaired: self.clean.unpaired || self.odd != 0, ..self.clean }
    }

    /// Lines hold pairs when the values that begin a line are exactly the first, third, fifth…
    #[inline(always)]
    fn check_pairs(&mut self, starts: u64, breaks: u64) {
        // Each line break sets off a carry that runs up to the next value.
        let sum = u128::from(!starts) + u128::from(breaks) + u128::from(1 - self.line_in_use);
        self.line_in_use = 1 - (sum >> 64) as u64;
        let odd = after_odd_count(starts, &mut self.odd);
        self.clean.unpaired |= (sum as u64 ^ odd) & starts != 0;
    }
}

/// The checks of quotes and of `.0`, with fields as in [`Grammar`].
#[derive(Default)]
struct Dresser {
    digit: u64,
    point: u64,
    first_zero: u64,
    zero: u64,
    token: u64,
    closing: u64,
    /// All ones inside quotes.
    quoted: u64,
}

/// The positions of a window's quotes, points and zeros after a point, and of what is wrong.
#[derive(Default)]
struct Dress {
    bytes: u64,
    after_zero: u64,
    faults: u64,
}

impl Dresser {
    #[inline(always)]
    fn check<S: Simd, const SQUARES: bool>(
        &mut self,
        bytes: u8x64<S>,
        digit: u64,
        prefix: u64,
    ) -> Dress {
        let point = if SQUARES { 0 } else { positions_of(bytes, b'.') };
        let first_zero = after(point, &mut self.point);
        let zero = first_zero | after(first_zero, &mut self.first_zero) & digit;
        let (after_digit, after_zero) =
            (after(digit, &mut self.digit), after(zero, &mut self.zero));
        let bare = digit | prefix | point;
        let bad_fraction =
            point & !after_digit | zero & !positions_of(bytes, b'0') | after_zero & bare & !zero;

        let quote = positions_of(bytes, b'"');
        let quoted = after_odd_count(quote, &mut self.quoted);
        let (token, opening, closing) = (bare | quote, quote & quoted, quote & !quoted);
        let bad_quotes = quoted & !token
            | opening & after(token, &mut self.token)
            | closing & !after_digit
            | token & after(closing, &mut self.closing);
        Dress { bytes: point | zero | quote, after_zero, faults: bad_fraction | bad_quotes }
    }
}
