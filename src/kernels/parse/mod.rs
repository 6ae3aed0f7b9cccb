//! Parses a block of clean text with vectors, or declines it whole.
//!
//! Pass one turns each 64 bytes into bit masks, checks the grammar on the masks, and copies the 16
//! bytes that end each number into a cell. Pass two converts a vector of cells at once, with no
//! branch on length, sign or separator. The copying loop is the only one that depends on the text,
//! and it runs as often as the densest window of its batch needed, so it is predicted too.
//!
//! A square such as `fancy58339` is two numbers, in bases 26 and 10, in neighbouring lanes.

mod grammar;

use fearless_simd::{Level, dispatch, prelude::*};

use self::grammar::Grammar;
use super::simd::{inlined, load, store};

/// The spaces that a block needs before its text. It needs twice as many after.
pub const PADDING: usize = 64;

const WINDOW: usize = 64;
const CELL: usize = 16;
/// Cells are converted in batches that stay in the first-level cache.
const BATCH: usize = 512;
/// A window of the longest values ends this many, and so many cells are always copied.
const USUAL: usize = 7;
const MOST_LANES: usize = 16;

/// What the values of a block look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Signed 32-bit integers.
    Integers,
    /// Integers, with a check that they come two to a line.
    Pairs,
    /// Letters and then digits, giving a column and a row that fit in 31 bits each.
    Squares,
}

/// What a clean block held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clean {
    /// How many numbers were written.
    pub numbers: usize,
    /// LF, CRLF and a lone CR count once each.
    pub line_breaks: u64,
    /// Whether a comma stands between two digits.
    pub tight_comma: bool,
    /// With [`Syntax::Pairs`], whether some line has neither no values nor two.
    pub unpaired: bool,
}

/// The room that [`parse`] may need for the numbers of `bytes` of text.
pub const fn most_numbers(bytes: usize) -> usize {
    bytes * 2 / 3 + 2 * MOST_LANES
}

/// Parses text with its [`PADDING`] into `numbers`. `None` means that it holds something other
/// than values in range, between spaces, tabs, line breaks, commas and semicolons. They may be
/// dressed in double quotes, and integers with a plus sign or a point and one or two zeros.
pub fn parse(level: Level, syntax: Syntax, padded: &[u8], numbers: &mut [i32]) -> Option<Clean> {
    if cfg!(target_endian = "big") {
        return None;
    }
    // Bare numbers do not pay for the checks of dressed ones.
    attempt::<false>(level, syntax, padded, numbers)
        .or_else(|| attempt::<true>(level, syntax, padded, numbers))
}

fn attempt<const DRESSED: bool>(
    level: Level,
    syntax: Syntax,
    padded: &[u8],
    numbers: &mut [i32],
) -> Option<Clean> {
    dispatch!(level, simd => match syntax {
        Syntax::Integers => parse_as::<_, false, false, DRESSED>(simd, padded, numbers),
        Syntax::Pairs => parse_as::<_, true, false, DRESSED>(simd, padded, numbers),
        Syntax::Squares => parse_as::<_, false, true, DRESSED>(simd, padded, numbers),
    })
}

#[inline(always)]
fn parse_as<S: Simd, const PAIRS: bool, const SQUARES: bool, const DRESSED: bool>(
    simd: S,
    padded: &[u8],
    numbers: &mut [i32],
) -> Option<Clean> {
    #[repr(align(64))]
    struct Cells([[u8; CELL]; BATCH + USUAL + WINDOW]);
    let Cells(cells) = &mut Cells([[0; CELL]; BATCH + USUAL + WINDOW]);
    let mut grammar = Grammar::default();
    let (mut filled, mut written) = (0, 0);
    let mut windows = padded[PADDING - CELL..].windows(CELL + WINDOW).step_by(WINDOW);
    loop {
        let mut slots = 0;
        // Runs until a batch is full or the text ends.
        for text in windows.by_ref() {
            let mut ends = grammar.number_ends::<S, PAIRS, SQUARES, DRESSED>(simd, &text[CELL..]);
            let found = ends.count_ones() as usize;
            let mut copy = inlined!(|cells: &mut [[u8; CELL]]| {
                for cell in cells {
                    cell.copy_from_slice(&text[ends.trailing_zeros() as usize..][..CELL]);
                    ends &= ends.wrapping_sub(1);
                }
            });
            let (usual, more) = cells[filled % BATCH..][..USUAL + WINDOW].split_at_mut(USUAL);
            copy(usual);
            slots = found.max(slots);
            if slots > USUAL {
                for group in &mut more.as_chunks_mut::<3>().0[..(slots - USUAL).div_ceil(3)] {
                    copy(group);
                }
            }
            filled += found;
            if filled >= BATCH {
                break;
            }
        }
        let is_last = filled < BATCH;
        if is_last {
            cells[filled..][..MOST_LANES].fill([b' '; CELL]);
        }
        let ready = if is_last { filled.next_multiple_of(MOST_LANES) } else { BATCH };
        let target = &mut numbers[written..][..ready];
        if grammar.faults != 0 || !convert::<S, SQUARES>(simd, &cells[..ready], target) {
            return None;
        }
        if is_last {
            return Some(grammar.finish(written + filled));
        }
        cells.copy_within(BATCH..BATCH + WINDOW, 0);
        filled -= BATCH;
        written += BATCH;
    }
}

/// Pass two. Returns whether every number is in range and has at most 15 digits.
#[inline(always)]
fn convert<S: Simd, const SQUARES: bool>(
    simd: S,
    cells: &[[u8; CELL]],
    numbers: &mut [i32],
) -> bool {
    const EACH_BYTE: u32 = 0x0101_0101;
    let lanes = S::u32s::LEN;
    let by_lane = inlined!(|letters: u32, digits: u32| {
        S::u32s::from_fn(simd, |lane| if SQUARES && lane % 2 == 0 { letters } else { digits })
    });
    let lower_case = by_lane(0x20 * EACH_BYTE, 0);
    let zero = by_lane(0x60 * EACH_BYTE, 0x30 * EACH_BYTE);
    let overflow_past_digit = by_lane((128 - 27) * EACH_BYTE, (128 - 10) * EACH_BYTE);
    let byte_less_base = by_lane((256 - 26) * 0x1_0001, (256 - 10) * 0x1_0001);
    let one_and_base_squared = by_lane(1 | 676 << 16, 1 | 100 << 16);
    let base_to_the_fourth = by_lane(456_976, 10_000);
    let most_above_four = by_lane(i32::MAX as u32 / 456_976, i32::MAX as u32 / 10_000);

    let mut faults = S::mask32s::splat(simd, false);
    let inputs = cells.as_flattened().chunks_exact(lanes * CELL);
    for (bytes, target) in inputs.zip(numbers.chunks_exact_mut(lanes)) {
        let quarter =
            inlined!(|index: usize| load::<S, S::u8s>(simd, bytes, index * lanes * 4)
                .bitcast::<S::u32s>());
        let (even_front, odd_front) = quarter(0).deinterleave(quarter(1));
        let (even_back, odd_back) = quarter(2).deinterleave(quarter(3));
        let (third_last, last) = odd_front.deinterleave(odd_back);

        // Read backwards, four bytes at a time; `open` is all ones until a lane's number begins.
        let mut open = S::u32s::splat(simd, u32::MAX);
        let mut minus = S::u32s::splat(simd, 0);
        let mut value_of = inlined!(|word: S::u32s, open: &mut S::u32s| {
            let word = word.swap_bytes();
            let digits = (word | lower_case) ^ zero;
            let stops = ((digits + overflow_past_digit) >> 7) & EACH_BYTE;
            let borrowed = stops + *open;
            let is_minus = word.bitcast::<S::u8s>().simd_eq(b'-').to_vector().bitcast::<S::u32s>();
            minus |= stops & !borrowed & is_minus;
            let kept = borrowed & !stops;
            *open = (kept.cast_signed() >> 31).cast_unsigned();
            let twos = (digits & kept).bitcast::<S::u16s>();
            let twos = twos - (twos >> 8) * byte_less_base.bitcast::<S::u16s>();
            let weights = one_and_base_squared.bitcast::<S::i16s>();
            twos.cast_signed().pairwise_dot_product(weights).cast_unsigned()
        });
        let low = value_of(last, &mut open);
        let middle = value_of(even_front.unzip_high(even_back), &mut open);
        let mut high = value_of(third_last, &mut open);
        if open.simd_ne(0).any_true() {
            // Only leading zeros can be this far out.
            high += value_of(even_front.unzip_low(even_back), &mut open) * 99;
        }

        let above_four = high.min(99) * base_to_the_fourth + middle;
        let magnitude = above_four * base_to_the_fourth + low;
        let negative = minus.min(1);
        faults = faults
            | (above_four | open >> 1).cast_signed().simd_gt(most_above_four.cast_signed())
            | magnitude.simd_gt(negative + i32::MAX as u32);
        store(((magnitude - negative).cast_signed()) ^ -negative.cast_signed(), target, 0);
    }
    !faults.any_true()
}
