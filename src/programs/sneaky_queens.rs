//! `sneaky-queens`: whether any queen attacks another.

use super::squares::{RULES, SQUARES, Value};
use crate::filter::arguments::example;
use crate::filter::{Files, Output, Result};
use crate::kernels::simd::{inlined, vectorized};
use crate::problems::sneaky_queens::{LARGEST_BOARD, Line, Queens, Square};
use crate::read::sink::{Flow, Halt, Sink};

/// The widest board that `--explain` draws.
const WIDEST_DRAWN: u64 = 26;

/// Print true if no queen attacks another, and else false
#[derive(clap::Parser)]
#[command(name = "sneaky-queens", version, after_help = example("$ echo a3 b1 c4 d2 | sneaky-queens\ntrue"))]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// The board's size, which may also be the input's first value
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=LARGEST_BOARD))]
    size: Option<u64>,
}

pub fn run(Arguments { files, size }: &Arguments) -> Result {
    files.filter(|input, output| {
        let mut board = Board::new(*size, files.explain);
        input.read_into(RULES, &mut board)?;
        board.write(output)
    })
}

/// `queens` are on a board of this `size`.
pub fn answer(
    queens: impl IntoIterator<Item = Square>,
    size: u64,
    explain: bool,
    output: &mut Output,
) -> Result {
    let mut board = Board::new(Some(size), explain);
    let _ = queens.into_iter().try_for_each(|square| board.place(square));
    board.write(output)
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
    fn new(size: Option<u64>, explain: bool) -> Self {
        Self { size, placed: explain.then(Vec::new), ..Self::default() }
    }

    fn write(&self, output: &mut Output) -> Result {
        if let Some(placed) = &self.placed {
            explain_board(placed, self.size, output)?;
        }
        output.line(!self.has_attack)
    }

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
    fn other_value(&mut self, text: &[u8]) -> Flow {
        let Some(value) = Value::of(text) else { return Ok(()) };
        let has_begun = std::mem::replace(&mut self.has_begun, true);
        match (value, self.size) {
            (Value::Square(square), _) => return self.place(square),
            (Value::BoardSize(size), _) if has_begun => Halt::refuse(size, SQUARES.expected)?,
            (Value::BoardSize(0), _) => Halt::refuse(0, "a board's size of 1 or more")?,
            (Value::BoardSize(size), Some(given)) if size != given => {
                Halt::refuse(size, format_args!("the size that --size gives, which is {given}"))?
            }
            (Value::BoardSize(size), _) => self.size = Some(size),
        }
        Ok(())
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        self.has_begun = true;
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
            return pairs.iter().enumerate().try_for_each(|(at, &pair)| {
                self.place(Square::of_pair(pair)).map_err(|halt| halt.after(2 * at))
            });
        }
        self.has_attack = !self.queens.place_all(pairs);
        if self.has_attack { Halt::done() } else { Ok(()) }
    }
}

/// Only the last of `placed` can attack another.
fn explain_board(placed: &[Square], size: Option<u64>, output: &mut Output) -> Result {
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
