//! Splits one row of a table into its cells, with a CSV library.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::quotes::unquoted_places;
use super::token::is_blank;

/// Splits rows at one delimiter.
pub struct Splitter {
    reader: csv_core::Reader,
    delimiter: u8,
    contents: Vec<u8>,
    /// Where each cell ends in `contents`.
    ends: Vec<usize>,
}

impl Splitter {
    /// With a space as the `delimiter`, a run of them counts once.
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, delimiter, contents: vec![0; 256], ends: Vec::new() }
    }

    /// Reads the row that `text` starts with, and returns the position of its line break. If a
    /// quote is left open there is none, and the last cell takes the rest.
    pub fn read(&mut self, text: &[u8]) -> Option<usize> {
        self.reader.reset();
        self.ends.clear();
        let mut cell_start = 0;
        let mut read = 0;
        let mut written = 0;
        while read < text.len() {
            let (result, more_read, more_written) =
                self.reader.read_field(&text[read..], &mut self.contents[written..]);
            read += more_read;
            written += more_written;
            match result {
                ReadFieldResult::Field { record_end } => {
                    let is_gap = self.delimiter == b' ' && read == cell_start + 1;
                    self.ends.extend((!is_gap).then_some(written));
                    cell_start = read;
                    if record_end {
                        return Some(read - 1);
                    }
                }
                ReadFieldResult::OutputFull => self.contents.resize(2 * written, 0),
                ReadFieldResult::InputEmpty | ReadFieldResult::End => break,
            }
        }
        self.ends.push(written);
        None
    }

    /// The cells of the row that was read, without their quotes and the white space around them.
    pub fn cells(&self) -> Vec<String> {
        let mut start = 0;
        let cell = |&end: &usize| {
            let text = String::from_utf8_lossy(&self.contents[start..end]);
            start = end;
            text.trim_matches(is_blank).to_owned()
        };
        self.ends.iter().map(cell).collect()
    }
}

/// The cells of a whole `line`, of which there is at least one.
pub fn split(line: &str, delimiter: u8) -> Vec<String> {
    let mut cells = Vec::new();
    if line.contains([char::from(delimiter), '"']) {
        let mut splitter = Splitter::new(delimiter);
        splitter.read(format!("{line}\n").as_bytes());
        cells = splitter.cells();
    }
    cells.extend(cells.is_empty().then(|| line.trim_matches(is_blank).to_owned()));
    cells
}

/// Whether `delimiter` can be what separates the cells of `line`. It cannot if it is only in quoted
/// cells that spaces set off, as R writes them: `"1" "Lee, A" 70`.
pub fn splits(line: &str, delimiter: u8) -> bool {
    unquoted_places(line, delimiter).next().is_some() && split(line, delimiter).len() > 1
}
