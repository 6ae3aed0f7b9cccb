//! `eight-queens`: the replies to its question. Any safe board, in any wording, is a right answer.

use super::list_shapes::LIST_FACTS;
use crate::filter::{Input, Output, Result};
use crate::judge::case::Case;
use crate::judge::problem::{Entry, Facts, Mistake, Problem, Sizes};
use crate::judge::run::{Ending, Run};
use crate::judge::shape::Shape;
use crate::judge::verdict::{Fault, Verdict};
use crate::programs::eight_queens;
use crate::read;
use crate::read::rules::Lengths;

/// Stands for a reply that is no number.
const WORD: i32 = i32::MIN;
const SIZES: std::ops::RangeInclusive<i32> = 4..=12;

const SHAPES: &[Shape] = &[
    Shape::new("size", "the size that is asked for, or the nearest from 4 to 12", |_, size| {
        Case::of([vec![size.clamp(4, 12) as i32]])
    }),
    Shape::new("largest", "the size 12", |_, _| Case::of([vec![12]])),
];

pub struct EightQueens;

fn replies(lists: &[&[i32]]) -> Vec<Case> {
    lists.iter().map(|&replies| Case::with(0, [replies])).collect()
}

fn chosen_size(case: &Case) -> Option<usize> {
    case.lists[0].iter().find(|reply| SIZES.contains(reply)).map(|&size| size as usize)
}

impl Problem for EightQueens {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "eight-queens",
            assignment: "eight-queens",
            marks: 100,
            entry: Entry::Cpp("Project2.cpp"),
            format: "the board's size, as the reply to the program's question",
            shapes: &[SHAPES],
            largest: Sizes::both(12),
            limit: Sizes::both(12),
            hardest: &["size", "largest"],
            random_tests: 0,
            ..LIST_FACTS
        };
        &FACTS
    }

    fn examples(&self) -> Vec<Case> {
        replies(&[&[4]])
    }

    fn tiny(&self) -> Vec<Case> {
        (5..=11).map(|size| Case::of([vec![size]])).collect()
    }

    fn edges(&self) -> Vec<Case> {
        replies(&[&[12], &[3, 5], &[13, 5], &[0, 6], &[-1, 4], &[WORD, 5], &[], &[3]])
    }

    fn is_legal(&self, case: &Case, _: bool) -> bool {
        case.lists[0].iter().all(|&reply| reply == WORD || (-1..=13).contains(&reply))
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        case.lists[0].iter().try_for_each(|&reply| {
            if reply == WORD { output.line("abc") } else { output.value(reply) }
        })
    }

    fn parse(&self, input: &mut Input, _: i64, _: Lengths) -> Result<Vec<Case>> {
        let reply = |line: &[u8]| match read::list(line).as_deref() {
            Ok(&[size]) => size,
            _ => WORD,
        };
        Ok(vec![Case::of([input
            .bytes()?
            .split_inclusive(|&byte| byte == b'\n')
            .map(reply)
            .collect()])])
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        chosen_size(case).map_or(Ok(()), |size| eight_queens::answer(size, explain, output))
    }

    fn check(&self, case: &Case, _: &[u8], run: &Run) -> Vec<Fault> {
        let replies = &case.lists[0];
        let board = last_board(&String::from_utf8_lossy(&run.answer));
        let rule =
            |kind: &str, message: String| vec![Fault::new(Verdict::BrokenRule, kind, message)];
        let hangs = matches!(
            run.ending,
            Ending::TimeLimit(_) | Ending::Flooded { .. } | Ending::MemoryLimit { .. }
        );
        let wanted = chosen_size(case).filter(|&size| replies[0] == size as i32);
        if let Some(size) = wanted {
            return match (flaw_of(&board, size), run.ending.fault()) {
                (None, _) if hangs => rule("end", "it hangs at the end of its input".into()),
                (_, Some(fault)) => vec![fault],
                (flaw, None) => flaw.map(Fault::wrong_value).into_iter().collect(),
            };
        }

        // After a bad reply it may ask again, end with any exit code, or go on with some good size.
        let has_trace = [&b"Traceback"[..], b"Exception in thread"]
            .iter()
            .any(|mark| memchr::memmem::find(&run.stderr, mark).is_some());
        let crashes = matches!(&run.ending, Ending::Crashed { kind, .. } if has_trace || !kind.starts_with("status"));
        if replies.contains(&(board.len() as i32))
            && !board.is_empty()
            && !SIZES.contains(&(board.len() as i32))
        {
            return rule(
                "size",
                format!("it takes {} as a size, where only 4 to 12 are allowed", board.len()),
            );
        }
        let how = if hangs { "hangs" } else { "crashes" };
        match replies.first() {
            _ if !hangs && !crashes => Vec::new(),
            Some(&WORD) => rule("word", format!("it {how} on a reply that is no number")),
            Some(size) if chosen_size(case).is_some() => {
                rule("size", format!("it {how} on the size {size}, which it should refuse"))
            }
            _ => rule("end", format!("it {how} at the end of its input")),
        }
    }

    fn mistaken(&self, _: &Case, _: &[Mistake]) -> Option<Vec<i128>> {
        None
    }

    fn stated_size(&self, case: &Case) -> Option<usize> {
        chosen_size(case)
    }

    fn is_telling(&self, _: &Case) -> bool {
        false
    }
}

/// The rows of the last board in `text`, with `true` for a queen.
///
/// A row is the end of a line, as a prompt may stand before the first, and may be drawn in a frame.
fn last_board(text: &str) -> Vec<Vec<bool>> {
    const QUEENS: &str = "Qq\u{2655}\u{265b}";
    const BLANKS: &str = "Xx.-_*";
    const FRAME: &str = " \t|[],";
    let row_of = |line: &str| -> Vec<bool> {
        let drawn = line
            .chars()
            .rev()
            .take_while(|&mark| [QUEENS, BLANKS, FRAME].iter().any(|marks| marks.contains(mark)));
        let marks: Vec<char> = drawn.filter(|&mark| !FRAME.contains(mark)).collect();
        let is_rule = !marks.iter().any(|&mark| QUEENS.contains(mark) || "Xx".contains(mark));
        marks.iter().rev().filter(|_| !is_rule).map(|&mark| QUEENS.contains(mark)).collect()
    };
    let mut rows = text.lines().rev().map(row_of).filter(|row| row.len() >= 3).peekable();
    let Some(last) = rows.next() else { return Vec::new() };
    let side = last.len().isqrt();
    if last.len() >= 16 && side * side == last.len() && rows.peek().is_none() {
        return last.chunks(side).map(Vec::from).collect();
    }
    let width = last.len();
    let earlier =
        rows.take(width - 1).map_while(|row| Some(row[row.len().checked_sub(width)?..].to_vec()));
    let mut board: Vec<Vec<bool>> = std::iter::once(last).chain(earlier).collect();
    board.reverse();
    board
}

/// What keeps `board` from being a solution of this size.
fn flaw_of(board: &[Vec<bool>], size: usize) -> Option<String> {
    let width = board.first().map_or(0, Vec::len);
    if board.len() != size || width != size {
        return Some(format!(
            "expected a board of {size} rows of {size} Qs and Xs, found {} rows of {width}",
            board.len()
        ));
    }
    let in_row = |row: usize| {
        (0..size).filter(move |&column| board[row][column]).map(move |column| [row + 1, column + 1])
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
