//! Reads the start of an input, which settles its layout: a list, a literal or a table.

use super::block::Block;
use super::cells::without_comment;
use super::error::Error;
use super::head::{Head, MOST_LINES};
use super::header::{self, Decision, Top};
use super::rows::Table;
use super::rules::Rules;
use super::stream::Stream;
use super::title::LineKind;
use super::token::{Token, is_separator};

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
    let mut head = Head::new(stream, rules.notation);
    let text = head.first_text()?;
    refuse_archive(text)?;
    let is_told = rules.tables.is_some_and(|tables| tables.is_told());
    let first_token = text.split(|&byte| is_separator(byte)).next().unwrap_or_default();
    if !is_told && matches!((rules.notation.read)(first_token), Some(Token::Integer(_))) {
        return Ok(Start {
            layout: Layout::List,
            titles: String::new(),
            block: head.into_block(0),
        });
    }

    let first = head.skip_comments()?;
    let mut top = Top { first, data: first };
    let is_above = |kind: LineKind| matches!(kind, LineKind::Title | LineKind::Comment);
    while top.data < first + MOST_LINES
        && head.line(top.data)?.is_some_and(|line| is_above(line.kind))
    {
        top.data += 1;
    }
    let is_literal = head.line(top.data)?.is_some_and(|line| line.kind == LineKind::Literal);
    let decision = match rules.tables.filter(|_| is_told || !is_literal) {
        Some(tables) => header::decide(&mut head, top, tables)?,
        None => Decision::Values(top.data),
    };
    let index = match decision {
        Decision::Values(index) => index,
        Decision::Table(table, index) => {
            let block = head.into_block(index);
            return Ok(Start { layout: Layout::Table(table), titles: String::new(), block });
        }
    };

    let mut titles = Vec::new();
    for above in first..index {
        titles.extend(head.line(above)?.filter(|line| line.kind == LineKind::Title));
    }
    let values = head.line(index)?;
    if let (None, Some(title)) = (&values, titles.last()) {
        let expected = format!("{}; the input is nothing but titles", rules.notation.expected);
        return Err(Error::found(title.number, head.text(title).trim(), expected));
    }
    let titles: Vec<String> =
        titles.iter().map(|title| without_comment(&head.text(title)).into()).collect();
    let is_literal = values.is_some_and(|line| line.kind == LineKind::Literal);
    let layout = if is_literal { Layout::Literal } else { Layout::List };
    Ok(Start { layout, titles: titles.join("\n"), block: head.into_block(index) })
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
