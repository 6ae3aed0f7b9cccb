//! The Eight Queens assignment: its board and recursive search, and two things beyond it.

mod count;
mod error;

use std::fmt;

pub use self::count::{LARGEST_COUNTED, count_solutions};
pub use self::error::OutOfRange;
use super::sneaky_queens::{LARGEST_BOARD, Line, Square};

/// What a square with a queen holds.
pub const QUEEN: char = 'Q';
/// What an empty square holds.
pub const BLANK: char = ' ';

/// A square board of characters, with rows counted from 0 at the top.
///
/// ```
/// use algofilters::problems::eight_queens::Chessboard;
///
/// let mut board = Chessboard::new(4)?;
/// assert!(board.do_eight_queens());
/// assert_eq!(board.get(0, 2), Some('Q'));
/// assert_eq!(board.to_string(), "X X Q X\nQ X X X\nX X X Q\nX Q X X\n");
/// # Ok::<(), algofilters::problems::eight_queens::OutOfRange>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chessboard {
    size: usize,
    squares: Vec<char>,
}

impl Chessboard {
    /// The largest board. The search takes exponential time, and is slow from about 28 on.
    pub const LARGEST: usize = 32;

    /// An empty board of 1 to [`LARGEST`](Self::LARGEST) squares a side.
    pub fn new(size: usize) -> Result<Self, OutOfRange> {
        (1..=Self::LARGEST).contains(&size).then(|| Self::blank(size)).ok_or(OutOfRange)
    }

    fn blank(size: usize) -> Self {
        Self { size, squares: vec![BLANK; size * size] }
    }

    /// The squares on a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// What a square holds, if it is on the board.
    pub fn get(&self, row: usize, column: usize) -> Option<char> {
        Some(self.squares[self.index(row, column)?])
    }

    /// Changes what a square holds.
    pub fn set(&mut self, row: usize, column: usize, piece: char) -> Result<(), OutOfRange> {
        let index = self.index(row, column).ok_or(OutOfRange)?;
        self.squares[index] = piece;
        Ok(())
    }

    /// Clears the board and places a safe queen in every column, if that can be done: column by
    /// column from the left, trying rows from the top.
    pub fn do_eight_queens(&mut self) -> bool {
        self.squares.fill(BLANK);
        self.place_queens(&mut Vec::new())
    }

    fn place_queens(&mut self, placed: &mut Vec<Square>) -> bool {
        let column = placed.len();
        column == self.size
            || (0..self.size).any(|row| {
                let square = Square { column: column as u64, row: row as u64 };
                if placed.iter().any(|&other| Line::between(other, square).is_some()) {
                    return false;
                }
                placed.push(square);
                let is_solved = self.place_queens(placed);
                placed.pop();
                if is_solved {
                    self.squares[row * self.size + column] = QUEEN;
                }
                is_solved
            })
    }

    /// The squares that hold a queen. The board's top row is the last row of a [`Square`].
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        let square = |index: usize| Square {
            column: (index % self.size + 1) as u64,
            row: (self.size - index / self.size) as u64,
        };
        (0..self.squares.len()).filter(|&index| self.squares[index] == QUEEN).map(square)
    }

    fn index(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.size && column < self.size).then(|| row * self.size + column)
    }
}

/// An empty board of 8 by 8.
impl Default for Chessboard {
    fn default() -> Self {
        Self::blank(8)
    }
}

/// A line a row, with `X` for a blank.
impl fmt::Display for Chessboard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.squares.iter().zip(1..).try_for_each(|(&piece, count)| {
            let end = if count % self.size == 0 { '\n' } else { ' ' };
            write!(formatter, "{}{end}", if piece == BLANK { 'X' } else { piece })
        })
    }
}

/// One solution for `n` queens, column by column, in constant memory. There is one for every `n`
/// but 2 and 3.
///
/// Queens go a knight's move apart, up the even rows and then up the odd ones. When `n` is 2 or 3
/// modulo 6 those two staircases would share a diagonal, and a few rows change places.
///
/// ```
/// let squares = algofilters::problems::eight_queens::some_solution(4)?;
/// assert!(squares.map(|square| square.to_string()).eq(["a2", "b4", "c1", "d3"]));
/// # Ok::<(), algofilters::problems::eight_queens::OutOfRange>(())
/// ```
#[doc(alias = "n_queens")]
pub fn some_solution(n: u64) -> Result<impl Iterator<Item = Square>, OutOfRange> {
    if n != 1 && !(4..=LARGEST_BOARD).contains(&n) {
        return Err(OutOfRange);
    }
    let evens = n / 2;
    let odds = n - n / 2;
    let row_of = move |index: u64| match (n % 6, index.checked_sub(evens)) {
        (3, None) => 2 * ((index + 1) % evens) + 2,
        (_, None) => 2 * index + 2,
        (3, Some(odd)) => 2 * ((odd + 2) % odds) + 1,
        (2, Some(odd @ ..2)) => 3 - 2 * odd,
        (2, Some(odd)) => {
            if odd + 1 == odds {
                5
            } else {
                2 * odd + 3
            }
        }
        (_, Some(odd)) => 2 * odd + 1,
    };
    Ok((0..n).map(move |index| Square { column: index + 1, row: row_of(index) }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::sneaky_queens::all_the_queens_are_safe;

    fn rows_found(mut board: Chessboard) -> Vec<usize> {
        assert!(board.do_eight_queens());
        let row_of = |column| (0..board.size()).find(|&row| board.get(row, column) == Some(QUEEN));
        (0..board.size()).filter_map(row_of).map(|row| row + 1).collect()
    }

    #[test]
    fn the_search_finds_the_first_solution() {
        assert_eq!(rows_found(Chessboard::default()), [1, 5, 8, 6, 3, 7, 2, 4]);
        assert_eq!(
            rows_found(Chessboard::new(12).unwrap()),
            [1, 3, 5, 8, 10, 12, 6, 11, 2, 7, 9, 4]
        );
        assert!(!Chessboard::new(3).unwrap().do_eight_queens());
    }

    #[test]
    fn squares_off_the_board_are_errors() {
        let mut board = Chessboard::default();
        assert_eq!((board.set(7, 7, QUEEN), board.set(0, 8, QUEEN)), (Ok(()), Err(OutOfRange)));
        assert_eq!(
            [board.get(7, 7), board.get(0, 0), board.get(8, 0)],
            [Some(QUEEN), Some(BLANK), None]
        );
    }

    #[test]
    fn every_constructed_solution_is_safe() {
        for n in (4..=500).chain([1]) {
            let names: Vec<String> =
                some_solution(n).unwrap().map(|square| square.to_string()).collect();
            assert_eq!((names.len() as u64, all_the_queens_are_safe(&names, n)), (n, Ok(true)));
        }
    }
}
