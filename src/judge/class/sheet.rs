//! A CSV file whose cells can be replaced while every other byte stays as it was.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::judge::submission::encoding_of;

/// One cell.
pub struct Cell {
    /// Without its quotes.
    pub text: String,
    /// With them, in the file's text.
    place: Range<usize>,
}

/// A whole file.
pub struct Sheet {
    /// With its byte-order mark, if it has one.
    text: String,
    encoding: &'static Encoding,
    delimiter: u8,
    /// The header, and then the others.
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    /// Its delimiter is the one that gives the header the most cells.
    pub fn new(bytes: &[u8]) -> Self {
        let encoding = encoding_of(bytes);
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        let split = |delimiter| (delimiter, rows_of(&text, delimiter));
        let widest =
            b"\t;,".map(split).into_iter().max_by_key(|(_, rows)| rows.first().map_or(0, Vec::len));
        let (delimiter, rows) = widest.expect("there are three");
        Self { text, encoding, delimiter, rows }
    }

    pub fn names(&self) -> Vec<&str> {
        self.rows.first().into_iter().flatten().map(|cell| cell.text.trim()).collect()
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.text.trim())
    }

    /// The file with these numbers in one `column`, by their rows in order.
    pub fn with_column(
        &self,
        column: usize,
        numbers: impl Iterator<Item = (usize, f64)>,
    ) -> Vec<u8> {
        let mut text = String::new();
        let mut done = 0;
        for (row, number) in numbers {
            let cells = &self.rows[row];
            let end = cells[cells.len() - 1].place.end;
            let place = cells.get(column).map_or(end..end, |cell| cell.place.clone());
            text += &self.text[done..place.start];
            text.extend(std::iter::repeat_n(
                char::from(self.delimiter),
                (column + 1).saturating_sub(cells.len()),
            ));
            text += &number.to_string();
            done = place.end;
        }
        text += &self.text[done..];
        match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }
}

fn rows_of(text: &str, delimiter: u8) -> Vec<Vec<Cell>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let bytes = format!("{text}\n").into_bytes();
    let mut contents = vec![0; bytes.len()];
    let mut rows = Vec::new();
    let mut row = Vec::new();
    let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
    while let (ReadFieldResult::Field { record_end }, read @ 1.., written) =
        reader.read_field(&bytes[at..], &mut contents)
    {
        // The line breaks before a row are read with its first cell.
        let breaks = bytes[at..at + read - 1]
            .iter()
            .take_while(|byte| row.is_empty() && b"\r\n".contains(byte));
        let place = at + breaks.count()..at + read - 1;
        row.push(Cell { text: String::from_utf8_lossy(&contents[..written]).into_owned(), place });
        at += read;
        rows.extend(record_end.then(|| std::mem::take(&mut row)));
    }
    rows
}
