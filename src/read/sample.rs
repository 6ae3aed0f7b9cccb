//! Values from all over a file, as a guess at the whole. Nothing in them is checked.

use super::block::Block;
use super::cut::{Units, unit_size};
use super::error::Error;
use super::file::RegularFile;
use super::reader::Reader;

/// The bytes that are read at each place.
const SPOT: u64 = 768;

/// Some of a file's values.
pub struct Sample {
    pub values: Vec<i32>,
    /// From how many places they come.
    pub spots: usize,
    /// About how many values the file has.
    pub total: f64,
}

/// Reads a little at evenly spread places of `file`, which `reader` has opened.
pub fn take(file: &RegularFile, reader: &Reader) -> Result<Sample, Error> {
    let spots = (file.len().isqrt() / 32).clamp(64, 4096);
    let encoding = reader.encoding();
    let mut block = Block::default();
    let mut values = Vec::new();
    let mut bytes = 0;
    for spot in 0..spots {
        let start = (file.len() / spots * spot) & !1;
        file.fill_exactly(&mut block, start..file.len().min(start + SPOT), encoding)?;
        // The first and the last token may be cut, so only whole lines or tokens are kept.
        let text = block.text();
        let units = Units { bytes: &text[..text.len() - 1], encoding: encoding_rs::UTF_8 };
        let end = units.cut(units.len());
        let first_line = memchr::memchr2(b'\n', b'\r', &text[..end]).map(|at| at + 1);
        let whole = text[first_line.unwrap_or_else(|| units.cut(end.min(32)))..end].to_vec();
        bytes += whole.len() * unit_size(encoding);
        block.replace_text(&whole);
        reader.lexer.lex(&mut block);
        values.extend(block.numbers());
    }
    let total = values.len() as f64 * file.len() as f64 / bytes.max(1) as f64;
    Ok(Sample { values, spots: spots as usize, total })
}
