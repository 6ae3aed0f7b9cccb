//! Exercise 1 of COMP 251, assignment 2: the two-player peg game, solved exactly.
//!
//! A few boards are searched with alpha-beta pruning. Many boards with their holes in the same
//! places share one graph of positions, which is then evaluated for a vector of boards at a time.

mod geometry;
mod graph;
mod search;

use std::fmt;

pub use self::geometry::ROWS;
use self::geometry::{JUMPS, Pegs, canonical, legal_jumps, occupied, row_and_column};
use crate::kernels::threads;

/// The greatest value of a peg.
pub const GREATEST_PEG: i32 = 1_000_000;
/// What the assignment pads short rows with.
const PADDING: i32 = -1;

/// Why some rows are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {}", self.expected())]
#[non_exhaustive]
pub enum BoardError {
    /// There are this many rows, not five.
    Rows(usize),
    /// The row of this number, from 1, has neither that many values nor five with −1 as padding.
    RowLength(usize),
    /// This is neither a hole nor a peg.
    Peg(i32),
    /// The row of this number, from 1, has text that is no integer.
    NotAnInteger(usize),
}

impl BoardError {
    /// What would have been right.
    pub(crate) fn expected(self) -> String {
        match self {
            Self::Rows(rows) => format!("a board of 5 rows, not {rows}"),
            Self::RowLength(1) => "1 value in row 1 of a board, or 5 with -1 as padding".into(),
            Self::RowLength(ROWS) => "5 values in row 5 of a board".into(),
            Self::RowLength(row) => {
                format!("{row} values in row {row} of a board, or 5 with -1 as padding")
            }
            Self::NotAnInteger(row) => format!("integers in row {row} of a board"),
            Self::Peg(peg) => format!("0 for a hole or a peg from 1 to {GREATEST_PEG}, not {peg}"),
        }
    }
}

/// A position, with any number of holes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pegs: Pegs,
}

/// One jump. Places are a row and a column, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the peg starts.
    pub from: (usize, usize),
    /// Where it lands.
    pub to: (usize, usize),
    /// The peg that jumps and the peg that it removes. Their product is the score.
    pub pegs: [u32; 2],
}

/// The first player's score less the second's, when both play their best.
///
/// ```
/// let board = [[3, -1, -1, -1, -1], [1, 6, -1, -1, -1], [1, 7, 8, -1, -1], [5, 0, 3, 4, -1], [9, 3, 2, 1, 9]];
/// assert_eq!(algofilters::problems::pegs::game_recursion(&board), Ok(21));
/// ```
pub fn game_recursion(rows: &[impl AsRef<[i32]>]) -> Result<i64, BoardError> {
    Ok(Board::new(rows)?.margin())
}

/// The [`margin`](Board::margin) of each board, far faster for many than one at a time. Many are
/// shared among several [threads](crate::set_max_threads).
pub fn margins(boards: &[Board]) -> Vec<i64> {
    /// Building a graph takes about as long as searching this many boards.
    const WORTH_A_GRAPH: usize = 48;
    /// A job is long enough to pay for its graph, and short enough to share out.
    const LONGEST_JOB: usize = 1 << 15;

    let mut turned: Vec<(Pegs, usize)> =
        boards.iter().map(|board| canonical(board.pegs)).zip(0..).collect();
    turned.sort_by_cached_key(|(pegs, _)| occupied(pegs));
    let groups = turned.chunk_by(|(a, _), (b, _)| occupied(a) == occupied(b));
    let jobs: Vec<_> = groups
        .flat_map(|group| group.chunks(if group.len() < WORTH_A_GRAPH { 1 } else { LONGEST_JOB }))
        .collect();
    let solved = threads::map("solving", &jobs, |job| match job {
        [(pegs, _)] => vec![search::margin(pegs)],
        _ => graph::margins(&job.iter().map(|&(pegs, _)| pegs).collect::<Vec<_>>()),
    });
    let mut margins = vec![0; boards.len()];
    for (&(_, index), margin) in turned.iter().zip(solved.into_iter().flatten()) {
        margins[index] = margin;
    }
    margins
}

impl Board {
    /// Takes five rows of 1 to 5 values, each of which may be padded to five with −1.
    pub fn new(rows: &[impl AsRef<[i32]>]) -> Result<Self, BoardError> {
        if rows.len() != ROWS {
            return Err(BoardError::Rows(rows.len()));
        }
        let mut board = Self::default();
        rows.iter()
            .enumerate()
            .try_for_each(|(row, values)| board.set_row(row, values.as_ref()))?;
        Ok(board)
    }

    /// Sets the row of this index, from 0.
    pub(crate) fn set_row(&mut self, row: usize, values: &[i32]) -> Result<(), BoardError> {
        let is_padded =
            values.len() == ROWS && values[row + 1..].iter().all(|&value| value == PADDING);
        if values.len() != row + 1 && !is_padded {
            return Err(BoardError::RowLength(row + 1));
        }
        for (peg, &value) in self.pegs[geometry::hole(row, 0)..].iter_mut().zip(&values[..=row]) {
            if !(0..=GREATEST_PEG).contains(&value) {
                return Err(BoardError::Peg(value));
            }
            *peg = value.unsigned_abs();
        }
        Ok(())
    }

    /// The pegs row by row, with 0 for a hole.
    pub fn pegs(&self) -> &[u32; 15] {
        &self.pegs
    }

    /// The score of the player to move less the other's, when both play their best.
    pub fn margin(&self) -> i64 {
        search::margin(&self.pegs)
    }

    /// A game in which both play their best.
    pub fn best_line(&self) -> Vec<Move> {
        let mut board = *self;
        let mut line = Vec::new();
        while let Some((next, played)) =
            board.moves().max_by_key(|(next, played)| played.score() - next.margin())
        {
            line.push(played);
            board = next;
        }
        line
    }

    /// Each legal move and the board that it leaves.
    fn moves(self) -> impl Iterator<Item = (Self, Move)> {
        legal_jumps(occupied(&self.pegs)).map(move |index| {
            let [from, over, to] = JUMPS[index].holes();
            let mut next = self;
            (next.pegs[from], next.pegs[over], next.pegs[to]) = (0, 0, self.pegs[from]);
            (
                next,
                Move {
                    from: row_and_column(from),
                    to: row_and_column(to),
                    pegs: [self.pegs[from], self.pegs[over]],
                },
            )
        })
    }
}

impl Move {
    /// What the player gains.
    pub fn score(&self) -> i64 {
        i64::from(self.pegs[0]) * i64::from(self.pegs[1])
    }
}

/// Reads rows that are lines or are in brackets, with `.` or 0 for a hole.
///
/// ```
/// use algofilters::problems::pegs::Board;
///
/// let board: Board = "{{3}, {1,6}, {1,7,8}, {5,0,3,4}, {9,3,2,1,9}}".parse()?;
/// assert_eq!(board.margin(), 21);
/// assert_eq!(board.to_string().parse(), Ok(board));
/// # Ok::<(), algofilters::problems::pegs::BoardError>(())
/// ```
impl std::str::FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut rows: Vec<Vec<i32>> = Vec::new();
        for line in text.split(['\n', '\r', '{', '}', '[', ']']) {
            let cells = line.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty());
            let row: Result<Vec<i32>, _> =
                cells.map(|cell| if cell == "." { Ok(0) } else { cell.parse() }).collect();
            rows.push(row.or(Err(BoardError::NotAnInteger(rows.len() + 1)))?);
            rows.pop_if(|row| row.is_empty());
        }
        Self::new(&rows)
    }
}

/// Draws the triangle, with `.` for a hole.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let cells = self.pegs.map(|peg| if peg == 0 { ".".into() } else { peg.to_string() });
        let half = cells.iter().map(String::len).max().unwrap_or(1) / 2 + 1;
        for row in 0..ROWS {
            write!(formatter, "{:1$}", "", (ROWS - 1 - row) * half)?;
            for cell in &cells[geometry::hole(row, 0)..][..=row] {
                write!(formatter, "{cell:>0$}", 2 * half)?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::geometry::HOLES;
    use super::*;

    /// The full game tree, on the assignment's own grid.
    fn naive(grid: &[[i32; 5]; 5]) -> i64 {
        let mut best = None;
        for (row, column) in (0..5).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            for (down, across) in [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)] {
                let place = |steps: i32| {
                    ((row + steps * down) as usize, (column + steps * across) as usize)
                };
                let value = |(row, column): (usize, usize)| {
                    *grid.get(row).and_then(|row| row.get(column)).unwrap_or(&-1)
                };
                if let [peg @ (1..), jumped @ (1..), 0] = [0, 1, 2].map(place).map(value) {
                    let mut next = *grid;
                    [0, 1, 2]
                        .map(place)
                        .into_iter()
                        .zip([0, 0, peg])
                        .for_each(|((row, column), peg)| next[row][column] = peg);
                    best = best.max(Some(i64::from(peg) * i64::from(jumped) - naive(&next)));
                }
            }
        }
        best.unwrap_or(0)
    }

    #[test]
    fn search_and_graph_agree_with_the_full_tree() {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut grids = Vec::new();
        for pattern in 0..60 {
            let holes: Vec<usize> = (0..if pattern == 0 { 1 } else { rng.usize(5..14) })
                .map(|_| rng.usize(..HOLES))
                .collect();
            let greatest = [2, 100, 17_000, GREATEST_PEG][pattern % 4];
            for _ in 0..if pattern == 0 { 3 } else { rng.usize(1..90) } {
                let mut grid = [[PADDING; 5]; 5];
                for hole in 0..HOLES {
                    let (row, column) = row_and_column(hole);
                    grid[row][column] =
                        if holes.contains(&hole) { 0 } else { rng.i32(1..=greatest) };
                }
                grids.push(grid);
            }
        }
        rng.shuffle(&mut grids);
        let boards: Vec<Board> = grids.iter().map(|grid| Board::new(grid).unwrap()).collect();
        let expected: Vec<i64> = grids.iter().map(naive).collect();
        crate::kernels::simd::on_every_level(|| assert_eq!(margins(&boards), expected));
        for (board, &margin) in boards.iter().zip(&expected) {
            assert_eq!(board.margin(), margin);
            assert_eq!(
                board.best_line().iter().rev().fold(0, |later, played| played.score() - later),
                margin
            );
        }
    }
}
