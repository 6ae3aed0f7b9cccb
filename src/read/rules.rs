//! What a program expects of its input.

use std::convert::Infallible;
use std::str::FromStr;

use crate::kernels::parse::Syntax;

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
    pub choose: fn(&Header) -> Choice,
    /// What the user can do about a table that is unclear.
    pub advice: &'static str,
}

/// What a program expects of its input.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub syntax: Syntax,
    /// How many lists there must be.
    pub lists: usize,
    /// Whether bare lines are rows of known lengths, so that `1,234` cannot be misread.
    pub has_rows: bool,
    /// Set where a list's first line may be its length: what to do if more values follow.
    pub length_advice: Option<&'static str>,
    /// `None` where a title is never a header.
    pub tables: Option<Tables<'a>>,
}

impl<'a> Rules<'a> {
    /// One list of integers, which may be a table's column.
    pub fn one_list(column: Option<&'a Column>) -> Self {
        let tables = Tables {
            asked: column.map_or(&[], std::slice::from_ref),
            choose: |header| match &header.names[..] {
                [_, name] if header.has_index && !name.is_empty() => Choice::Columns(vec![1]),
                _ => Choice::Unclear,
            },
            advice: "choose one column with --column NAME or --column N",
        };
        Self {
            syntax: Syntax::Integers,
            lists: 1,
            has_rows: false,
            length_advice: None,
            tables: Some(tables),
        }
    }

    /// The same, where the order of the values does not matter and a first line may be a length.
    pub fn any_order(column: Option<&'a Column>) -> Self {
        let advice = "delete that line if it is a length, or join it to the next if it is a value";
        Self { length_advice: Some(advice), ..Self::one_list(column) }
    }

    /// The columns that the user asked for.
    pub fn asked(&self) -> &'a [Column] {
        self.tables.map_or(&[], |tables| tables.asked)
    }
}
