//! What a program expects of its input.

use std::convert::Infallible;
use std::str::FromStr;

use super::token::{INTEGERS, Notation};

/// For [`Rules::lists`]: as many as there are.
pub const ANY_NUMBER: usize = usize::MAX;

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By its place among the cells of a row, from 1.
    Number(usize),
    /// By its name in the header. Letter case matters only where two names differ in nothing else.
    Name(String),
}

/// Digits are a number, and anything else is a name.
impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Name(text.trim().into()), Self::Number))
    }
}

/// A table's columns that are not empty.
#[derive(Debug)]
pub struct Header {
    /// Each one's name, which is empty if it has none.
    pub names: Vec<String>,
    /// Whether the first has an empty cell as its name, as an index from pandas or R has.
    pub has_index: bool,
    /// Whether only spaces separate the names, so that they may as well be a title.
    pub is_spaced: bool,
}

/// What a program makes of a table when no column was asked for.
#[derive(Debug)]
pub enum Choice {
    /// It takes these of the header's columns.
    Columns(Vec<usize>),
    /// The header is only a title.
    NoTable,
    /// The user must say.
    Unclear,
}

/// How a program reads tables.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    /// The columns that the user asked for, if any.
    pub asked: &'a [Column],
    /// Whether the user says that the first row is a header, or that it is none.
    pub has_header: Option<bool>,
    pub choose: fn(&Header) -> Choice,
    /// Whether a line has the names that the program knows its columns by, if it has such names.
    pub names_columns: Option<fn(&str) -> bool>,
    /// What the user can do about a table that is unclear.
    pub advice: &'static str,
}

impl<'a> Tables<'a> {
    /// For one list of integers, which may be a table's column.
    pub fn one_column(column: Option<&'a Column>, has_header: Option<bool>) -> Self {
        Self {
            asked: column.map_or(&[], std::slice::from_ref),
            has_header,
            choose: |header| match &header.names[..] {
                [_, name] if header.has_index && !name.is_empty() => Choice::Columns(vec![1]),
                _ => Choice::Unclear,
            },
            names_columns: None,
            advice: "choose one column with --column NAME or --column N",
        }
    }

    /// Whether the user has said anything about a table.
    pub fn is_told(&self) -> bool {
        !self.asked.is_empty() || self.has_header.is_some()
    }
}

/// Whether a list's first value is its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lengths {
    Never,
    /// The lines say so, and where they do not, it is an error.
    Guessed,
    Always,
}

/// What a program expects of its input.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub notation: &'static Notation,
    /// How many lists there must be.
    pub lists: usize,
    /// Whether bare lines are rows of known lengths, so that `1,234` cannot be misread.
    pub has_rows: bool,
    pub lengths: Lengths,
    /// `None` where a title is never a header.
    pub tables: Option<Tables<'a>>,
}

impl<'a> Rules<'a> {
    /// One list of integers, and nothing more.
    pub const PLAIN: Self = Self {
        notation: &INTEGERS,
        lists: 1,
        has_rows: false,
        lengths: Lengths::Never,
        tables: None,
    };

    /// One list of integers, which may be a table's column.
    pub fn one_list(column: Option<&'a Column>) -> Self {
        Self { tables: Some(Tables::one_column(column, None)), ..Self::PLAIN }
    }
}

/// Whether `list`, written a value a line, is refused where lengths are guessed.
pub fn may_start_with_length(list: &[i32]) -> bool {
    let is_permutation = || {
        let mut sorted = list.to_vec();
        sorted.sort_unstable();
        sorted.into_iter().eq(1..=list.len() as i32)
    };
    list.len() > 2 && usize::try_from(list[0]) == Ok(list.len() - 1) && !is_permutation()
}
