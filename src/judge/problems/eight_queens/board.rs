//! Finds the board in what a program has printed, and says what is wrong with it.

const QUEENS: &str = "Qq\u{2655}\u{265b}";
const BLANKS: &str = "Xx.-_*";
const FRAME: &str = " \t|[],";

/// The last board in a text.
#[derive(Default)]
pub struct Board {
    /// With `true` for a queen.
    pub rows: Vec<Vec<bool>>,
    /// Whether every blank is an X.
    pub has_right_blanks: bool,
}

impl Board {
    /// A board of about this `size` may be drawn with any blanks, which a board of another size may not.
    pub fn in_text(text: &str, size: Option<usize>) -> Self {
        let drawn = drawn_in(text);
        let is_whole = drawn.has_right_blanks || Some(drawn.rows.len()) == size;
        let by_places = size.filter(|_| !is_whole).and_then(|size| by_places(text, size));
        by_places.unwrap_or(drawn)
    }

    /// What keeps it from being a solution of this size.
    pub fn flaw(&self, size: usize) -> Option<String> {
        let board = &self.rows;
        let width = board.first().map_or(0, Vec::len);
        if board.len() != size || width != size {
            return Some(format!(
                "expected a board of {size} rows of {size} Qs and Xs, found {} rows of {width}",
                board.len()
            ));
        }
        let in_row = |row: usize| {
            (0..size)
                .filter(move |&column| board[row][column])
                .map(move |column| [row + 1, column + 1])
        };
        let queens: Vec<[usize; 2]> = (0..size).flat_map(in_row).collect();
        if queens.len() != size {
            return Some(format!("the board has {} queens, expected {size}", queens.len()));
        }
        queens.iter().enumerate().find_map(|(index, &[row, column])| {
        let attacks = |&&[other_row, other_column]: &&[usize; 2]| {
            row == other_row || column == other_column || row.abs_diff(other_row) == column.abs_diff(other_column)
        };
        let [other_row, other_column] = queens[..index].iter().find(attacks)?;
        Some(format!("the queens in row {other_row}, column {other_column} and in row {row}, column {column} attack each other"))
    })
    }
}

/// A row is the end of a line, as a prompt may stand before the first, and may be drawn in a frame.
fn drawn_in(text: &str) -> Board {
    let is_drawn = |mark: &char| [QUEENS, BLANKS, FRAME].iter().any(|marks| marks.contains(*mark));
    let row_of = |line: &str| -> Vec<char> {
        let drawn = line.chars().rev().take_while(is_drawn);
        let marks: Vec<char> = drawn.filter(|&mark| !FRAME.contains(mark)).collect();
        let is_rule = !marks.iter().any(|&mark| QUEENS.contains(mark) || "Xx".contains(mark));
        marks.into_iter().rev().filter(|_| !is_rule).collect()
    };
    let mut rows = text.lines().rev().map(row_of).filter(|row| row.len() >= 3).peekable();
    let Some(last) = rows.next() else { return Board::default() };
    let width = last.len();
    let side = width.isqrt();
    let marks: Vec<Vec<char>> = if width >= 16 && side * side == width && rows.peek().is_none() {
        last.chunks(side).map(Vec::from).collect()
    } else {
        let earlier = rows
            .take(width - 1)
            .map_while(|row| Some(row[row.len().checked_sub(width)?..].to_vec()));
        Vec::from_iter(std::iter::once(last).chain(earlier)).into_iter().rev().collect()
    };
    Board {
        has_right_blanks: marks
            .iter()
            .flatten()
            .all(|&mark| QUEENS.contains(mark) || "Xx".contains(mark)),
        rows: marks
            .iter()
            .map(|row| row.iter().map(|&mark| QUEENS.contains(mark)).collect())
            .collect(),
    }
}

/// Whatever the blanks are, the queens' places in their lines are in the order of their columns.
fn by_places(text: &str, size: usize) -> Option<Board> {
    let queen_in = |line: &str| {
        let marks: Vec<char> = line.chars().collect();
        let is_in_word = |at: usize| marks.get(at + 1).is_some_and(|next| "uU".contains(*next));
        let mut queens =
            (0..marks.len()).filter(|&at| QUEENS.contains(marks[at]) && !is_in_word(at));
        queens.next_back().filter(|_| queens.next().is_none()).map(|at| (at, marks.len()))
    };
    let all: Vec<(usize, usize)> = text.lines().filter_map(queen_in).collect();
    let rows = &all[all.len().checked_sub(size).filter(|before| before % size == 0)?..];
    // A prompt may stand before the first row, which then only its end can place.
    let ends_alike = rows[1..].iter().all(|&(_, length)| length == rows[1].1);
    let shift = if ends_alike { rows[0].1.saturating_sub(rows[1].1) } else { 0 };
    let place_of = |(row, &(at, _)): (usize, &(usize, usize))| {
        if row == 0 { at.saturating_sub(shift) } else { at }
    };
    let places: Vec<usize> = rows.iter().enumerate().map(place_of).collect();
    let column_of = |place: &usize| places.iter().filter(|other| *other < place).count();
    let rows =
        places.iter().map(|place| (0..size).map(|column| column == column_of(place)).collect());
    let has_right_blanks = text
        .lines()
        .filter(|line| queen_in(line).is_some())
        .all(|line| line.matches(['X', 'x']).count() >= size - 1);
    Some(Board { rows: rows.collect(), has_right_blanks })
}
