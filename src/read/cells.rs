//! Splits a table's rows into cells, with a CSV library, and says what a `#` among them means.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, ReaderBuilder};
use foldhash::HashMap;

use super::token::{self, is_blank};

/// What may separate cells, in the order in which they are tried. A comma may also be part of a number.
pub const DELIMITERS: [u8; 4] = *b"\t;, ";
/// The most bytes in a row.
pub const LONGEST_ROW: usize = 1 << 20;

/// One row.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Without their quotes and the white space around them.
    pub cells: Vec<String>,
    /// The position of its line break. It has none if the text ends first, as in an open quote.
    pub end: Option<usize>,
    /// Whether a quote closes inside a cell.
    pub has_stray_quote: bool,
}

impl Row {
    /// How many cells it has up to the last that is not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// Drops a comment that follows the last of `width` cells. In any other cell a `#` is text.
    pub fn drop_comment(&mut self, width: usize, delimiter: u8) {
        let has_comment = match delimiter {
            b' ' => {
                self.cells.iter().position(|cell| token::is_comment(cell.as_bytes())) == Some(width)
            }
            _ => self.cells.get(width - 1).is_some_and(|last| without_comment(last) != last),
        };
        if has_comment && self.cells.len() > width {
            self.cells.truncate(width);
            self.has_stray_quote = false;
        }
    }
}

/// `text` up to its comment.
pub fn without_comment(text: &str) -> &str {
    let mut marks = text.match_indices('#').map(|(at, _)| at);
    marks
        .find(|&at| token::is_comment(&text.as_bytes()[at..]))
        .map_or(text, |at| text[..at].trim_end())
}

/// The row that `text` starts with. With a space as the `delimiter`, a run of them counts once.
pub fn first_row(text: &[u8], delimiter: u8) -> Row {
    // The library takes as long to make a reader as to read hundreds of rows.
    thread_local!(static SPLITTERS: RefCell<HashMap<u8, Splitter>> = RefCell::default());
    SPLITTERS.with_borrow_mut(|splitters| {
        splitters.entry(delimiter).or_insert_with(|| Splitter::new(delimiter)).row(text)
    })
}

/// Splits rows at one delimiter.
struct Splitter {
    reader: csv_core::Reader,
    delimiter: u8,
    contents: Vec<u8>,
}

impl Splitter {
    fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, delimiter, contents: vec![0; 256] }
    }

    fn row(&mut self, text: &[u8]) -> Row {
        self.reader.reset();
        let mut row = Row::default();
        let mut at = 0;
        while row.end.is_none() && at < text.len() {
            // The library takes a quote after a space for text.
            at += text[at..].iter().take_while(|&&byte| byte == b' ').count();
            let is_at_end = text.get(at).is_some_and(|&byte| token::is_line_break(byte));
            if is_at_end && (self.delimiter == b' ' || row.cells.is_empty()) {
                row.end = Some(at);
            } else {
                at = self.read_cell(text, at, &mut row);
            }
        }
        row
    }

    /// Returns the position after the cell's delimiter.
    fn read_cell(&mut self, text: &[u8], start: usize, row: &mut Row) -> usize {
        let mut at = start;
        let mut written = 0;
        while at < text.len() {
            let (result, read, more) =
                self.reader.read_field(&text[at..], &mut self.contents[written..]);
            at += read;
            written += more;
            match result {
                ReadFieldResult::OutputFull => self.contents.resize(2 * written, 0),
                ReadFieldResult::Field { record_end } => {
                    row.end = record_end.then_some(at - 1);
                    row.has_stray_quote |= has_stray_quote(text[start..at - 1].trim_ascii_end());
                    break;
                }
                ReadFieldResult::InputEmpty | ReadFieldResult::End => break,
            }
        }
        let cell = String::from_utf8_lossy(&self.contents[..written]);
        row.cells.push(cell.trim_matches(is_blank).to_owned());
        at
    }
}

/// Whether a `cell` that opens with a quote goes on after the closing one. The library lets it.
fn has_stray_quote(cell: &[u8]) -> bool {
    let Some(inside) = cell.strip_prefix(b"\"") else { return false };
    let mut between_quotes = inside.split(|&byte| byte == b'"').skip(1).step_by(2);
    between_quotes.any(|outside| !outside.is_empty())
}

/// The cells of one `line`.
pub fn split(line: &str, delimiter: u8) -> Vec<String> {
    first_row(format!("{line}\n").as_bytes(), delimiter).cells
}
