//! How queens are written: squares such as `d3`, after a board's size that may be missing.

use crate::kernels::parse::Syntax;
use crate::problems::sneaky_queens::{LARGEST_BOARD, Square};
use crate::read::number::{digits_value, whole_token};
use crate::read::rules::Rules;
use crate::read::token::{Notation, Token, unquoted};

/// A square within 32 bits is a pair of numbers, and a sink reads any other value with [`Value::of`].
pub const SQUARES: Notation = Notation {
    syntax: Syntax::Pairs,
    expected: "a square, which is a column's letters and then a row, such as d3",
    read: |token| {
        let value = Value::of(token)?;
        let reach = match value {
            Value::BoardSize(size) => size,
            Value::Square(square) => square.column.max(square.row),
        };
        Some(match value {
            _ if reach > LARGEST_BOARD => Token::Wrong("a board of at most 10^18 squares a side"),
            Value::Square(square) if reach <= i32::MAX as u64 => {
                Token::Pair([square.column as i32, square.row as i32])
            }
            _ => Token::OtherValue,
        })
    },
};

pub const RULES: Rules = Rules { notation: &SQUARES, ..Rules::PLAIN };

/// A value among squares.
#[derive(Clone, Copy)]
pub enum Value {
    BoardSize(u64),
    Square(Square),
}

impl Value {
    pub fn of(token: &[u8]) -> Option<Self> {
        let spelled = || u64::try_from(whole_token(token)?.ok()?).ok();
        let size = || digits_value(unquoted(token)).or_else(spelled).map(Self::BoardSize);
        Square::parse(unquoted(token)).map(Self::Square).or_else(size)
    }
}
