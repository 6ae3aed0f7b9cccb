//! The SneakyQueens assignment of COP 3503: can any queen attack another?
//!
//! Each queen claims a column, a row and two diagonals, and a line that is claimed twice is an
//! attack. That is O(1) a queen.

mod line_set;
mod square;

use std::fmt;

use self::line_set::LineSet;
pub use self::square::{LARGEST_BOARD, NotASquare, Square};
use crate::kernels::simd::{inlined, vectorized};

/// A kind of line along which queens attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// Up and down.
    Column,
    /// Left and right.
    Row,
    /// From lower left to upper right.
    Diagonal,
    /// From upper left to lower right.
    AntiDiagonal,
}

impl Line {
    const ALL: [Self; 4] = [Self::Column, Self::Row, Self::Diagonal, Self::AntiDiagonal];

    /// The first kind of line that two squares share, if any.
    pub fn between(first: Square, second: Square) -> Option<Self> {
        (0..4)
            .find(|&kind| lines_of(first)[kind] == lines_of(second)[kind])
            .map(|kind| Self::ALL[kind])
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(["column", "row", "diagonal", "anti-diagonal"][*self as usize])
    }
}

/// The numbers of a square's four lines. They are small for a small board, whose size they do not
/// need to know.
#[inline(always)]
pub(crate) fn lines_of(Square { column, row }: Square) -> [u64; 4] {
    let difference = row.wrapping_sub(column) as i64;
    [column, row, (difference << 1 ^ difference >> 63) as u64, row.wrapping_add(column)]
}

/// The lines that the queens so far have claimed. Memory follows the smaller of board and queens.
#[derive(Clone, Debug, Default)]
pub struct Queens {
    claimed: [LineSet; 4],
    count: u64,
}

impl Queens {
    /// Places a queen, and says whether she is safe from all the others.
    #[inline]
    pub fn place(&mut self, square: Square) -> bool {
        self.count += 1;
        let claims = self.claimed.iter_mut().zip(lines_of(square));
        claims.fold(true, |is_safe, (claimed, line)| is_safe & claimed.insert(line, self.count))
    }

    /// Places queens until one is attacked, and says whether none was. Each is a column and a row
    /// of 1 or more, and so the numbers of her lines have 32 bits.
    pub(crate) fn place_all(&mut self, queens: &[[i32; 2]]) -> bool {
        const BATCH: usize = 1024;
        self.count += queens.len() as u64;
        let mut by_kind = [[0; BATCH]; 4];
        vectorized(inlined!(|| {
            for batch in queens.chunks(BATCH) {
                for (at, &queen) in (0..BATCH).zip(batch) {
                    for (lines, line) in by_kind.iter_mut().zip(lines_of(Square::of_pair(queen))) {
                        lines[at] = line as u32;
                    }
                }
                for (claimed, lines) in self.claimed.iter_mut().zip(&by_kind) {
                    if !claimed.insert_all(&lines[..batch.len()], self.count) {
                        return false;
                    }
                }
            }
            true
        }))
    }
}

/// A string is not a square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the string at index {index} is not a square of the board")]
pub struct BadSquare {
    /// Which string, from 0.
    pub index: usize,
}

/// Whether no two of `squares` attack each other. It stops at the first attack.
///
/// ```
/// use algofilters::problems::{eight_queens::some_solution, sneaky_queens::are_safe};
///
/// assert!(are_safe(some_solution(1000)?));
/// # Ok::<(), algofilters::problems::eight_queens::OutOfRange>(())
/// ```
pub fn are_safe(squares: impl IntoIterator<Item = Square>) -> bool {
    let mut queens = Queens::default();
    squares.into_iter().all(|square| queens.place(square))
}

/// Whether no queen can attack another. It stops at the first attack.
///
/// ```
/// use algofilters::problems::sneaky_queens::all_the_queens_are_safe;
///
/// assert_eq!(all_the_queens_are_safe(["a3", "b1", "c4", "d2"], 4), Ok(true));
/// assert_eq!(all_the_queens_are_safe(["c6", "h6"], 8), Ok(false));
/// ```
pub fn all_the_queens_are_safe(
    coordinate_strings: impl IntoIterator<Item = impl AsRef<str>>,
    board_size: u64,
) -> Result<bool, BadSquare> {
    let mut queens = Queens::default();
    for (index, text) in coordinate_strings.into_iter().enumerate() {
        let square =
            Square::parse(text.as_ref().as_bytes()).filter(|square| square.is_on(board_size));
        if !queens.place(square.ok_or(BadSquare { index })?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How hard the assignment is, from 1.0 to 5.0. The assignment asks for a constant.
pub const fn difficulty_rating() -> f64 {
    2.0
}

/// Hours spent on the assignment, above zero. The assignment asks for a constant.
pub const fn hours_spent() -> f64 {
    1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_checking_every_pair() {
        for seed in 0..3000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut queens = Queens::default();
            let mut placed = Vec::<Square>::new();
            for _ in 0..rng.usize(..if seed % 101 == 0 { 2500 } else { 60 }) {
                let size = [8, 100, 1 << 18, LARGEST_BOARD / 2][rng.usize(..=seed as usize % 4)];
                let mut square = Square { column: rng.u64(1..=size), row: rng.u64(1..=size) };
                if let Some(other) = rng.choice(&placed).filter(|_| rng.u8(..8) == 0) {
                    let step = rng.u64(..other.row);
                    square = Square {
                        column: other.column + step,
                        row: [other.row - step, other.row + step][rng.usize(..2)],
                    };
                }
                let attacks = |other: &Square| {
                    let across = other.column.abs_diff(square.column);
                    let up = other.row.abs_diff(square.row);
                    assert_eq!(
                        Line::between(*other, square).is_some(),
                        across == 0 || up == 0 || across == up
                    );
                    across == 0 || up == 0 || across == up
                };
                assert_eq!(queens.place(square), !placed.iter().any(attacks), "seed {seed}");
                placed.push(square);
            }
        }
    }

    #[test]
    fn placing_many_at_once_agrees_with_placing_each() {
        crate::kernels::simd::on_every_level(|| {
            for seed in 0..300 {
                let mut rng = fastrand::Rng::with_seed(seed);
                let size = rng.u64(4..3000);
                let stretch = [1, 1, 700, i32::MAX / size as i32][rng.usize(..4)];
                let pair_of = |square: Square| [square.column, square.row].map(|at| at as i32);
                let safe = crate::problems::eight_queens::some_solution(size).unwrap();
                let mut pairs: Vec<[i32; 2]> =
                    safe.map(|square| pair_of(square).map(|at| at * stretch)).collect();
                rng.shuffle(&mut pairs);
                pairs.truncate(rng.usize(1..=pairs.len()));
                let stray = [(); 2].map(|()| rng.i32(1..=size as i32) * stretch);
                pairs.insert(rng.usize(..=pairs.len()), stray);

                let mut queens = Queens::default();
                let found = pairs.chunks(rng.usize(1..2500)).all(|some| queens.place_all(some));
                assert_eq!(found, are_safe(pairs.into_iter().map(Square::of_pair)), "seed {seed}");
            }
        });
    }

    #[test]
    fn a_queen_off_the_board_is_an_error() {
        assert_eq!(all_the_queens_are_safe(["a1", "e2"], 4), Err(BadSquare { index: 1 }));
    }
}
