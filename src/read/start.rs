//! Reads the start of an input, which settles its layout: a list, a literal or a table.

use super::block::Block;
use super::error::Error;
use super::header::{self, Line};
use super::number;
use super::quotes::Quotes;
use super::rows::{LONGEST_ROW, Table};
use super::rules::Rules;
use super::stream::Stream;
use super::title::{LineKind, kind_of, without_comment};
use super::token::{self, is_separator};
use crate::kernels::parse::Syntax;
use crate::message::joined;

/// So many lines are enough for any title.
const MOST_TITLES: usize = 1000;

/// How an input's values are laid out.
#[derive(Debug)]
pub enum Layout {
    List,
    Literal,
    Table(Table),
}

/// What the start of an input says.
pub struct Start {
    pub layout: Layout,
    /// The titles, a line each.
    pub titles: String,
    /// The text that has been read past the titles and the header.
    pub block: Block,
}

/// Reads no further than it must: a first value settles the layout at once.
pub fn read(stream: &mut Stream, rules: &Rules) -> Result<Start, Error> {
    let mut text = Text { stream, block: Block::default(), bytes: Vec::new(), at: 0, line: 1 };
    while text.bytes.is_empty() && text.read_more()? {}
    refuse_archive(&text.bytes)?;
    let is_table_asked = !rules.asked().is_empty();
    if !is_table_asked && starts_with_value(&text.bytes, rules.syntax) {
        return Ok(text.into_start(Layout::List, &[], 0, 1));
    }

    let mut lines: Vec<Line> = Vec::new();
    let kind = loop {
        let Some((line, kind)) = text.next_line(rules, lines.is_empty())? else { break None };
        lines.push(line);
        if kind != LineKind::Title || lines.len() > MOST_TITLES {
            break Some(kind);
        }
    };
    let titles = lines.len() - usize::from(kind.is_some());
    if let Some(tables) = rules.tables
        && let Some(last) = lines.last()
        && (is_table_asked || kind == Some(LineKind::Data) && may_start_table(&last.text, titles))
    {
        while lines.len() < titles + 2 + usize::from(titles == 0 || is_table_asked) {
            let Some((line, _)) = text.next_line(rules, false)? else { break };
            lines.push(line);
        }
        if let Some(found) = header::find(&lines, titles, tables)? {
            let header = found.header.map(|index| &lines[index]);
            let start = header.map_or(lines[0].start, |header| header.next);
            let line = lines[0].number + line_breaks(&text.bytes[lines[0].start..start]);
            return Ok(text.into_start(Layout::Table(found.table), &[], start, line));
        }
    }

    let layout = if kind == Some(LineKind::Literal) { Layout::Literal } else { Layout::List };
    match (lines.get(titles), lines.last()) {
        (Some(first), _) => {
            Ok(text.into_start(layout, &lines[..titles], first.start, first.number))
        }
        (None, Some(title)) => {
            let expected = token::expected(rules.syntax);
            let expected = format!("{expected}; the input is nothing but titles");
            Err(Error::found(title.number, title.text.trim(), expected))
        }
        (None, None) => {
            let start = text.at;
            let line = text.line;
            Ok(text.into_start(layout, &[], start, line))
        }
    }
}

fn refuse_archive(text: &[u8]) -> Result<(), Error> {
    let problem = match text {
        [0x1f, 0x8b, ..] => "this is a gzip file, not text; pipe it through zcat",
        [b'P', b'K', 3, 4, ..] => {
            "this is a zip file, not text; pipe it through zcat, or if it is a spreadsheet, save it as CSV"
        }
        _ => return Ok(()),
    };
    Err(Error::whole(problem))
}

fn starts_with_value(text: &[u8], syntax: Syntax) -> bool {
    let first = text.split(|&byte| is_separator(byte)).next().unwrap_or_default();
    syntax == Syntax::Integers && number::whole_token(first).is_some()
}

/// Whether it is worth waiting for the line after this first one with data.
fn may_start_table(line: &str, titles: usize) -> bool {
    const GAPS: [char; 4] = [' ', '\t', ',', ';'];
    match titles {
        0 => line.starts_with(GAPS) && line.trim_start_matches(GAPS).starts_with('0'),
        _ => line.trim_matches(' ').contains(GAPS),
    }
}

fn line_breaks(text: &[u8]) -> u64 {
    let all = memchr::memchr2_iter(b'\n', b'\r', text).count();
    (all - memchr::memmem::find_iter(text, b"\r\n").count()) as u64
}

/// The text that has been read so far.
struct Text<'a, 'b> {
    stream: &'a mut Stream<'b>,
    /// The latest block.
    block: Block,
    bytes: Vec<u8>,
    /// Where the next line starts, and its number.
    at: usize,
    line: u64,
}

impl Text<'_, '_> {
    /// Says whether there was more.
    fn read_more(&mut self) -> Result<bool, Error> {
        if self.block.is_last {
            return Ok(false);
        }
        self.stream.fill(&mut self.block)?;
        self.bytes.extend(self.block.text());
        Ok(true)
    }

    /// The next line that is not blank. If `is_first`, the text before it is not kept.
    fn next_line(
        &mut self,
        rules: &Rules,
        is_first: bool,
    ) -> Result<Option<(Line, LineKind)>, Error> {
        loop {
            if is_first && self.at > self.bytes.len() / 2 {
                self.bytes.drain(..std::mem::take(&mut self.at));
            }
            let start = self.at;
            let Some(end) = self.line_end(!rules.asked().is_empty())? else { return Ok(None) };
            let text = String::from_utf8_lossy(&self.bytes[start..end]).into_owned();
            let mut kind = kind_of(without_comment(&text, !rules.asked().is_empty()), rules.syntax);
            // The rest of so long a line has not been seen, so it cannot be skipped.
            if end - start > LONGEST_ROW && kind != LineKind::Literal {
                kind = LineKind::Data;
            }
            self.at =
                self.bytes.len().min(end + 1 + usize::from(self.bytes[end..].starts_with(b"\r\n")));
            let line = Line { text, number: self.line, start, next: self.at };
            self.line += line_breaks(&self.bytes[start..self.at]);
            if kind != LineKind::Blank {
                return Ok(Some((line, kind)));
            }
        }
    }

    /// Where the next line ends, past any line breaks in a quoted cell, or where it is too long.
    fn line_end(&mut self, is_in_table: bool) -> Result<Option<usize>, Error> {
        let mut first_break = None;
        let mut quotes = Quotes::new(is_in_table);
        let mut is_blank = true;
        let mut is_comment = false;
        for at in self.at..=self.at + LONGEST_ROW {
            while at == self.bytes.len() {
                if !self.read_more()? {
                    return Ok(first_break);
                }
            }
            let byte = self.bytes[at];
            let is_quoted = !is_comment && quotes.take(byte);
            match byte {
                b'\n' | b'\r' if !is_quoted => return Ok(Some(at)),
                b'\n' | b'\r' => first_break = first_break.or(Some(at)),
                // As when a table's rows are read, only a whole line is a comment to a quote.
                b'#' if !is_quoted => is_comment |= !is_in_table || is_blank,
                _ => {}
            }
            is_blank &= byte.is_ascii_whitespace();
        }
        Ok(first_break.or(Some(self.at + LONGEST_ROW + 1)))
    }

    fn into_start(mut self, layout: Layout, titles: &[Line], start: usize, line: u64) -> Start {
        self.block.replace_text(&self.bytes[start..]);
        self.block.first_line = line;
        let titles = joined(titles.iter().map(|title| without_comment(&title.text, false)), "\n");
        Start { layout, titles, block: self.block }
    }
}
