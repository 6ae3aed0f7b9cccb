//! `eight-queens`: the replies to its question. Any safe board, in any wording, is a right answer.

mod board;

use std::ops::Range;

use self::board::Board;
use crate::filter::{Input, Output, Result};
use crate::judge::case::Case;
use crate::judge::entry::Entry;
use crate::judge::facts::{Facts, Mistake, Pace, Sizes, Structure};
use crate::judge::problem::Problem;
use crate::judge::records::{Record, Records};
use crate::judge::requirement::*;
use crate::judge::run::{Ending, Run};
use crate::judge::shape::Shape;
use crate::judge::verdict::{Fault, Kind};
use crate::message::escaped;
use crate::programs::eight_queens;
use crate::read;
use crate::read::rules::Lengths;

/// Stands for a reply that is no number.
const NO_NUMBER: i32 = i32::MIN;
const ALLOWED: std::ops::RangeInclusive<i32> = 4..=12;

/// What is replied before anything else, by a case's number: nothing; what suits a name, a yes or a
/// key; a menu's first choice; and the size, for a program that asks for rows and columns.
const OPENINGS: [&str; 3] = ["", "y\n", "1\n"];
const SIZE_TWICE: i64 = OPENINGS.len() as i64;

const AT_THE_END: &str = "a loop that asks again must stop once cin.eof() is true";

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
    case.lists[0].iter().find(|reply| ALLOWED.contains(reply)).map(|&size| size as usize)
}

impl Problem for EightQueens {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "eight-queens",
            assignment: "eight-queens",
            marks: 100,
            entry: Entry::Cpp("Project2.cpp"),
            number: None,
            format: "the board's size, as the reply to the program's question",
            shapes: &[SHAPES],
            largest: Sizes::both(12),
            limit: Sizes::both(12),
            hardest: &["size", "largest"],
            random_tests: 0,
            pace: Pace::Slow,
            has_own_examples: true,
            structure: Structure::Lists,
            may_be_counted: false,
            probes: &[],
            mistakes: &[],
            requirements: &[
                CHESSBOARD,
                RECURSION,
                CONSTRUCTORS,
                PRIVATE,
                DO_EIGHT_QUEENS,
                BLANKS,
                COMMENT,
                SIZES,
                WORD,
                END_OF_INPUT,
                VISUAL_STUDIO,
                METHODS,
                DYNAMIC_ARRAY,
                TWO_FILES,
                DIALOGUE,
                STYLE,
            ],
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
        replies(&[&[12], &[3, 4], &[13, 4], &[0, 4], &[-1, 4], &[NO_NUMBER, 4], &[], &[3]])
    }

    fn is_legal(&self, case: &Case, _: bool) -> bool {
        case.lists[0].iter().all(|&reply| reply == NO_NUMBER || (-1..=13).contains(&reply))
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        output.bytes(OPENINGS.get(case.number as usize).unwrap_or(&"").as_bytes())?;
        let times = if case.number == SIZE_TWICE { 2 } else { 1 };
        let mut replies = case.lists[0].iter().flat_map(|&reply| std::iter::repeat_n(reply, times));
        replies.try_for_each(|reply| {
            if reply == NO_NUMBER { output.line("abc") } else { output.value(reply) }
        })
    }

    fn parse(&self, input: &mut Input, _: i64, _: Lengths) -> Result<Vec<Case>> {
        let reply = |line: &[u8]| match read::list(line).as_deref() {
            Ok(&[size]) => size,
            _ => NO_NUMBER,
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
        let wanted = chosen_size(case).filter(|&size| replies[0] == size as i32);
        let board = Board::in_text(&String::from_utf8_lossy(&run.answer), chosen_size(case));
        let broken = |requirement, message: String| vec![Kind::Broken(requirement).with(message)];
        let hangs = matches!(
            run.ending,
            Ending::TimeLimit(_) | Ending::Flooded { .. } | Ending::MemoryLimit { .. }
        );
        if let Some(size) = wanted {
            let blanks =
                || Kind::Broken(BLANKS).with("the board's blank squares are not shown as X");
            let mut faults = match (board.flaw(size), run.ending.fault()) {
                (None, _) if hangs => {
                    broken(END_OF_INPUT, format!("it hangs at the end of its input; {AT_THE_END}"))
                }
                (_, Some(fault)) => return vec![fault],
                (Some(flaw), None) => return vec![Kind::Value.with(flaw)],
                (None, None) => Vec::new(),
            };
            faults.extend((!board.has_right_blanks).then(blanks));
            return faults;
        }

        // After a bad reply it may ask again, end with any exit code, or go on with some good size.
        let has_trace = [&b"Traceback"[..], b"Exception in thread"]
            .iter()
            .any(|mark| memchr::memmem::find(&run.stderr, mark).is_some());
        let crash = match &run.ending {
            Ending::Crashed { kind, message } if has_trace || !kind.starts_with("status") => {
                Some(message)
            }
            _ => None,
        };
        let taken = board.rows.len() as i32;
        if taken > 0 && replies.contains(&taken) && !ALLOWED.contains(&taken) {
            return broken(
                SIZES,
                format!("it takes {taken} as a size, where only 4 to 12 are allowed"),
            );
        }
        let how = if hangs { "hangs" } else { "crashes" };
        let cause = |advice: &str| crash.map_or(advice.into(), String::clone);
        match replies.first() {
            _ if !hangs && crash.is_none() => Vec::new(),
            Some(&NO_NUMBER) => {
                let advice = "a read that fails leaves the word unread, so it needs cin.clear() and cin.ignore()";
                broken(WORD, format!("it {how} on a reply that is no number; {}", cause(advice)))
            }
            Some(size) if chosen_size(case).is_some() => broken(
                SIZES,
                format!(
                    "it {how} on the size {size}, which it should refuse; {}",
                    cause("it never shows the next")
                ),
            ),
            _ => broken(
                END_OF_INPUT,
                format!("it {how} at the end of its input; {}", cause(AT_THE_END)),
            ),
        }
    }

    fn inspect(&self, records: &Records) -> Vec<Checked> {
        let was_tried =
            |replies: &[i32]| records.tests.iter().any(|record| record.case.lists[0] == replies);
        let tests: [(Requirement, &[i32]); 3] =
            [(SIZES, &[13, 4]), (WORD, &[NO_NUMBER, 4]), (END_OF_INPUT, &[])];
        let untried = tests
            .into_iter()
            .filter(|(_, replies)| !was_tried(replies))
            .map(|(requirement, _)| requirement);
        let blanks = records
            .tests
            .iter()
            .filter(|record| chosen_size(&record.case).is_some())
            .all(Record::has_failed);
        let unchecked = untried.chain(blanks.then_some(BLANKS));
        unchecked.map(|requirement| requirement.unchecked("a good size fails already")).collect()
    }

    /// A crash after a bad reply may be that of the good size which follows it.
    fn prerequisite(&self, case: &Case) -> Option<Case> {
        let size = chosen_size(case).filter(|_| case.lists[0].len() > 1)?;
        Some(Case::with(case.number, [&[size as i32]]))
    }

    fn openings(&self) -> Range<i64> {
        0..SIZE_TWICE + 1
    }

    fn has_answered(&self, run: &Run) -> bool {
        let has_crashed = matches!(&run.ending, Ending::Crashed { kind, .. } if kind == "sanitizer" && !run.frames.is_empty());
        let board = Board::in_text(&String::from_utf8_lossy(&run.answer), Some(4));
        !board.rows.is_empty() || has_crashed && run.stderr.is_empty()
    }

    fn inspect_openings(&self, tried: &[Record]) -> Option<Checked> {
        let (first, last) = tried.first().zip(tried.last())?;
        let said = String::from_utf8_lossy(&last.run.answer);
        let is_followed = self.has_answered(&last.run);
        let doubt = match tried.len() {
            1 if is_followed
                && !last.has_failed()
                && said.trim_start().starts_with(['X', 'Q'])
                && last.run.stderr.is_empty() =>
            {
                "it shows no question before the board"
            }
            2.. if is_followed => {
                "it wants another reply before the size, so every test gives it one"
            }
            _ if !is_followed && tried.iter().any(|other| other.run.answer != first.run.answer) => {
                "we cannot follow its dialogue, so its marks may not be earned"
            }
            _ => return None,
        };
        let replies = (self as &dyn Problem).text(&last.case).unwrap_or_default();
        let transcript: String = said.chars().take(600).collect();
        let replies = escaped(String::from_utf8_lossy(&replies).trim());
        Some(DIALOGUE.for_review(format!(
            "{doubt}. To the replies \"{replies}\" it says: {}",
            escaped(transcript.trim())
        )))
    }

    fn mistaken(&self, _: &Case, _: &[Mistake]) -> Option<Vec<i128>> {
        None
    }

    fn stated_size(&self, case: &Case) -> Option<usize> {
        chosen_size(case)
    }

    fn mistakes_decide(&self, _: &Case) -> bool {
        false
    }
}
