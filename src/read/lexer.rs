//! Finds the numbers and the other tokens of a block of a list or a literal.
//!
//! Vectors take the plain values. Each token that they flag as odd is read here, by itself, and
//! the vectors' result for the text after it stands. So an odd token costs only its own bytes.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::block::{Block, Parts, Patch};
use super::number::{self, Number};
use super::token::{self, LONGEST, Notation, Token, is_bracket, is_separator};
use crate::kernels::parse::{self, PADDING, Syntax, WINDOW, next_bit};
use crate::kernels::simd;

/// Fills in all that `block` says of its text, which does not start inside a comment.
pub fn lex(block: &mut Block, notation: &'static Notation) {
    block.clear(notation);
    let mut parts = block.parts();
    let found = parse::classify(notation.syntax, parts.padded, parts.windows);
    if found.has_odd {
        dispatch!(simd::level(), simd => read_odd_tokens(simd, &mut parts, notation));
        block.windows.count();
    }
    block.is_plain = !found.has_odd && notation.syntax == Syntax::Integers;
    if found.has_comma && notation.syntax == Syntax::Integers {
        block.find_commas();
    }
}

#[inline(always)]
fn read_odd_tokens<S: Simd>(simd: S, parts: &mut Parts, notation: &Notation) {
    let text = &parts.padded[PADDING..];
    // Everything before this position has been read.
    let mut done = 0;
    while let Some(odd) = next_bit(&parts.windows.odd, done) {
        if is_bracket(text[odd]) && read_bracket(parts, done, odd) {
            done = odd + 1;
            continue;
        }
        let start = parse::token_start(simd, parts.padded, done, odd);
        if start >= parts.length {
            break;
        }
        done = match text[start] {
            byte if is_separator(byte) => {
                parts.marks.extend(is_bracket(byte).then_some(start..start + 1));
                start + 1
            }
            _ if token::is_comment(&text[start..]) => skip_comment(parts, start),
            _ => read_token(parts, notation, start, odd),
        };
    }
}

/// Takes the bracket at `position`, unless an unfinished token is before it. One that ends in a
/// digit has no odd byte, so the vectors can convert it.
#[inline(always)]
fn read_bracket(parts: &mut Parts, done: usize, position: usize) -> bool {
    let before = parts.padded[PADDING + position - 1];
    if position > done && before.is_ascii_digit() {
        parts.set_end(position);
    } else if position > done && !is_separator(before) {
        return false;
    }
    parts.marks.push(position..position + 1);
    true
}

/// Returns the position of the comment's line break.
#[inline(always)]
fn skip_comment(parts: &mut Parts, start: usize) -> usize {
    let line_end = next_bit(&parts.windows.breaks, start);
    if line_end.is_none() {
        parts.unfinished.extend(b"# ");
    }
    let end = line_end.unwrap_or(parts.length);
    clear_ends(parts, start..end);
    end
}

/// Returns the position after the token.
#[inline(always)]
fn read_token(parts: &mut Parts, notation: &Notation, start: usize, odd: usize) -> usize {
    let text = &parts.padded[PADDING + start..];
    let is_word = notation.syntax == Syntax::Integers && text[0].is_ascii_alphabetic();
    if notation.syntax == Syntax::Integers && !is_word {
        // Most odd numbers end in a digit. Going on from there need not wait until they are read,
        // as long as the compiler does not see that the two positions are equal.
        let nearby = &parts.windows.ends[..parts.windows.len().min(odd / WINDOW + 2)];
        let likely_end = next_bit(nearby, odd).unwrap_or(0);
        let next_position = black_box(likely_end);
        let number =
            match number::after_plain(parts.padded, PADDING + start..PADDING + odd.max(start)) {
                None => number::leading(text),
                decimal => decimal,
            };
        if let Some(Number { length: length @ ..=LONGEST, value: Ok(value) }) = number {
            if start + length == likely_end {
                parts.patches.push(Patch { end: next_position as u32, value });
                return next_position;
            }
            if is_separator(text[length]) || text[length] == b'#' {
                add_number(parts, start + length, value);
                return start + length;
            }
        }
    }
    let ends_it = |(at, &byte): (usize, &u8)| {
        let opens_cell = at == usize::from(text[0] == b'"');
        is_separator(byte) || byte == b'#' && !opens_cell
    };
    let end = start + text.iter().enumerate().position(ends_it).unwrap_or(0);
    clear_ends(parts, start..end);
    match &text[..end - start] {
        b"--" => parts.marks.push(start..end),
        token if !token.is_ascii() => split_at_blanks(parts, notation, start..end),
        _ if is_word => parts.marks.push(start..end),
        _ => add_token(parts, notation, start..end),
    }
    end
}

/// Reads a token in which white space beyond ASCII may separate several.
#[cold]
fn split_at_blanks(parts: &mut Parts, notation: &Notation, place: Range<usize>) {
    let token = std::str::from_utf8(&parts.padded[PADDING..][place.clone()]).ok();
    let token = token.filter(|token| token.len() <= LONGEST && !token::has_spaced_thousands(token));
    let Some(token) = token else { return parts.marks.push(place) };
    for piece in token.split(token::is_blank) {
        let start = place.start + (piece.as_ptr().addr() - token.as_ptr().addr());
        add_token(parts, notation, start..start + piece.len());
    }
}

fn add_token(parts: &mut Parts, notation: &Notation, place: Range<usize>) {
    let token = &parts.padded[PADDING..][place.clone()];
    if token.is_empty() {
        return;
    }
    match token::classify(notation, token) {
        Token::Integer(value) => add_number(parts, place.end, value),
        Token::Pair([first, second]) => {
            add_number(parts, place.end - 1, first);
            add_number(parts, place.end, second);
        }
        _ => parts.marks.push(place),
    }
}

#[inline(always)]
fn add_number(parts: &mut Parts, end: usize, value: i32) {
    parts.set_end(end);
    parts.patches.push(Patch { end: end as u32, value });
}

/// Forgets the numbers that end inside `place` or just after it.
#[inline(always)]
fn clear_ends(parts: &mut Parts, place: Range<usize>) {
    let mut cleared = u64::MAX << 1 << (place.start % WINDOW);
    for ends in &mut parts.windows.ends[place.start / WINDOW..place.end / WINDOW] {
        *ends &= !cleared;
        cleared = u64::MAX;
    }
    cleared &= u64::MAX >> (WINDOW - 1 - place.end % WINDOW);
    parts.windows.ends[place.end / WINDOW] &= !cleared;
}
