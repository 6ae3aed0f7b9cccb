//! `sneaky-queens`.

use clap::{Arg, value_parser};

use crate::filter::reader::{Flow, Halt, Layout, Parsed, Sink, Value, digits_value};
use crate::filter::{Output, Program, Result};
use crate::kernels::simd::{inlined, vectorized};
use crate::problems::sneaky_queens::{LARGEST_BOARD, Line, Queens, Square};

/// The widest board that `--explain` draws.
const WIDEST_DRAWN: u64 = 26;

/// Checks queens for attacks.
pub const SNEAKY_QUEENS: Program = Program {
    name: "sneaky-queens",
    about: "Print true if no queen attacks another, and else false",
    example: "$ echo a3 b1 c4 d2 | sneaky-queens\ntrue",
    number: None,
    options: |command| {
        let size = Arg::new("size")
            .long("size")
            .value_name("N")
            .value_parser(value_parser!(u64).range(1..=LARGEST_BOARD));
        command.arg(size.help("The board's size, which may also be the input's first value"))
    },
    run: |arguments, input, output| {
        let size = arguments.matches.get_one("size").copied();
        let mut board =
            Board { size, placed: arguments.explain.then(Vec::new), ..Board::default() };
        input.read(&mut board)?;
        if let Some(placed) = &board.placed {
            explain(placed, board.size, output)?;
        }
        output.line(!board.has_attack)
    },
};

/// A value in the input.
#[derive(Debug)]
pub enum QueenToken {
    /// The board's size.
    Size(u64),
    /// A queen.
    Square(Square),
}

impl Value for QueenToken {
    const EXPECTED: &'static str =
        "a square, which is a column's letters and then a row, such as d3";
    // One word may be a square without its row.
    const TITLE_WORDS: usize = 2;

    fn parse(token: &[u8]) -> Parsed<Self> {
        const PAST_THE_LIMIT: &str = "a board of at most 10^18 squares a side";
        match (Square::parse(token), digits_value(token)) {
            (Some(square), _) if square.column.max(square.row) > LARGEST_BOARD => {
                Parsed::Wrong(PAST_THE_LIMIT)
            }
            (Some(square), _) => Parsed::Value(Self::Square(square)),
            (_, Some(size)) if size > LARGEST_BOARD => Parsed::Wrong(PAST_THE_LIMIT),
            (_, Some(size)) => Parsed::Value(Self::Size(size)),
            _ => match i32::parse(token) {
                Parsed::Value(size @ 0..) => Parsed::Value(Self::Size(size as u64)),
                _ => Parsed::Other,
            },
        }
    }
}

#[derive(Default)]
struct Board {
    size: Option<u64>,
    has_begun: bool,
    queens: Queens,
    has_attack: bool,
    /// With `--explain`, the queens up to the first attack.
    placed: Option<Vec<Square>>,
}

impl Board {
    #[inline(always)]
    fn place(&mut self, square: Square) -> Flow {
        if !square.is_on(self.size.unwrap_or(LARGEST_BOARD)) {
            let size = self.size.map_or("10^18".into(), |size| size.to_string());
            return Halt::refuse(
                square,
                format_args!("a square on the board, whose columns and rows go from 1 to {size}"),
            );
        }
        if let Some(placed) = &mut self.placed {
            placed.push(square);
        }
        if self.queens.place(square) {
            return Ok(());
        }
        self.has_attack = true;
        Halt::done()
    }
}

impl Sink for Board {
    type Value = QueenToken;
    const LAYOUT: Layout = Layout::Squares;

    fn value(&mut self, token: QueenToken) -> Flow {
        match (token, std::mem::replace(&mut self.has_begun, true), self.size) {
            (QueenToken::Square(square), _, _) => return self.place(square),
            (QueenToken::Size(size), true, _) => Halt::refuse(size, QueenToken::EXPECTED)?,
            (QueenToken::Size(0), _, _) => Halt::refuse(0, "a board's size of 1 or more")?,
            (QueenToken::Size(size), _, Some(given)) if size != given => {
                Halt::refuse(size, format_args!("the size that --size gives, which is {given}"))?
            }
            (QueenToken::Size(size), _, _) => self.size = Some(size),
        }
        Ok(())
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        let square = |&[column, row]: &[i32; 2]| Square {
            column: (column as u32).into(),
            row: (row as u32).into(),
        };
        let pairs = numbers.as_chunks().0;
        // A row of 0 wraps around, and is off every board.
        let furthest = vectorized(inlined!(|| numbers
            .iter()
            .map(|&number| (number as u32).wrapping_sub(1))
            .fold(0, u32::max)));
        // Which queen comes first matters only to a message or the working.
        if self.placed.is_some()
            || u64::from(furthest) >= self.size.unwrap_or(u64::MAX).min(u32::MAX.into())
        {
            return pairs
                .iter()
                .map(square)
                .enumerate()
                .try_for_each(|(at, square)| self.place(square).map_err(|halt| halt.at(at)));
        }
        self.has_attack = !vectorized(inlined!(|| self.queens.place_all(pairs, square)));
        if self.has_attack { Halt::done() } else { Ok(()) }
    }
}

/// Only the last of `placed` can attack another.
fn explain(placed: &[Square], size: Option<u64>, output: &mut Output) -> Result {
    let attack = placed.split_last().and_then(|(&last, earlier)| {
        earlier.iter().find_map(|&other| Some((other, last, Line::between(other, last)?)))
    });
    let size = size.or(placed.iter().map(|square| square.column.max(square.row)).max());
    if let Some(size @ ..=WIDEST_DRAWN) = size {
        for row in (1..=size).rev() {
            let mark = |column| match (Square { column, row }, attack) {
                (square, Some((first, second, _))) if square == first || square == second => " !",
                (square, _) if placed.contains(&square) => " Q",
                _ => " .",
            };
            output.explain(format_args!("{row:2}{}", (1..=size).map(mark).collect::<String>()))?;
        }
        output.explain(format_args!(
            "  {}",
            ('a'..='z').take(size as usize).flat_map(|letter| [' ', letter]).collect::<String>()
        ))?;
    }
    output.explain(match attack {
        Some((first, second, _)) if first == second => format!("two queens stand on {first}"),
        Some((first, second, line)) => format!(
            "{first} and {second} share their {line}; reading stops at queen {}",
            placed.len()
        ),
        None => {
            format!("no two of the {} queens share a column, a row or a diagonal", placed.len())
        }
    })
}

/// Writes squares, a line each, as this program reads them.
pub fn write_squares(squares: impl Iterator<Item = Square>, output: &mut Output) -> Result {
    for square in squares {
        output.bytes(square.name(&mut [0; 40]))?;
        output.bytes(b"\n")?;
    }
    Ok(())
}
