//! A list's first value as its length.
//!
//! Alone above a line of exactly that many values, it is one. The next line may be of any size, so the
//! first value is held back while that line is counted. If it counts values on more lines, it may be
//! one, and the list is refused unless it is a permutation of 1 to n.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::lists::{Lists, Step, found_first};
use crate::read::block::{Block, Span};
use crate::read::error::Error;

const ADVICE: &str =
    "give --counted if each list follows its length, or --counted=no if all are values";

/// The values after a first one that stood alone.
#[derive(Clone)]
pub struct Rest {
    first: i32,
    first_line: u64,
    count: usize,
    /// The sum of their hashes, while all can be part of a permutation. Its key is random, so only a
    /// permutation has the sum of one, and the values need not be held.
    hashes: Option<u64>,
    hasher: RandomState,
}

impl Rest {
    fn after(first: i32, first_line: u64) -> Self {
        Self { first, first_line, count: 0, hashes: Some(0), hasher: RandomState::default() }
    }

    #[inline(always)]
    fn add(&mut self, block: &mut Block, span: Span) {
        self.count += span.count;
        let add_hash = |sum: u64, &value: &i32| {
            let is_possible = value > 0 && value - 1 <= self.first;
            is_possible.then(|| sum.wrapping_add(self.hasher.hash_one(value)))
        };
        let sum = self.hashes.filter(|_| self.count <= self.first as usize);
        self.hashes = sum.and_then(|sum| {
            block.numbers()[span.first..][..span.count].iter().try_fold(sum, add_hash)
        });
    }

    fn is_counted(&self) -> bool {
        self.count == self.first as usize
    }

    fn is_permutation(&self) -> bool {
        let others = (1..self.first).chain(self.first.checked_add(1));
        let expected =
            || others.fold(0, |sum: u64, value| sum.wrapping_add(self.hasher.hash_one(value)));
        self.hashes.is_some_and(|sum| sum == expected())
    }
}

/// What is known of the first value of the open list.
#[derive(Default)]
pub enum FirstValue {
    #[default]
    NotSeen,
    Held {
        value: i32,
        line: u64,
    },
    /// It was alone on its line, and the `line` after it is being counted.
    Counting {
        rest: Rest,
        line: u64,
    },
    /// It has been handed on, but may yet prove to count all the others.
    Doubtful(Rest),
    Length(i32),
    Data,
}

impl FirstValue {
    /// Hands on the values of `span`. If `is_last`, the list has no others after them.
    #[inline(always)]
    pub fn deliver(
        &mut self,
        block: &mut Block,
        mut span: Span,
        is_last: bool,
        lists: &mut Lists,
    ) -> Step {
        while span.count > 0 {
            match self {
                Self::Data => return lists.deliver(block, span),
                Self::Doubtful(rest) => {
                    rest.add(block, span);
                    return lists.deliver(block, span);
                }
                Self::NotSeen => {
                    let value = block.numbers()[span.first];
                    if value < 2 || is_last && value as usize >= span.count {
                        *self = Self::Data;
                        continue;
                    }
                    *self = Self::Held { value, line: block.first_line_of(span) };
                    (_, span) = block.split(span, block.next_end(span.from + 1).unwrap_or(span.to));
                }
                &mut Self::Held { line, .. } if block.first_line_of(span) == line => {
                    self.settle(lists)?
                }
                &mut Self::Held { value, line } => {
                    *self = Self::Counting {
                        rest: Rest::after(value, line),
                        line: block.first_line_of(span),
                    };
                }
                Self::Counting { rest, line } if block.first_line_of(span) == *line => {
                    let on_line;
                    (on_line, span) = block.split_line(span);
                    rest.add(block, on_line);
                    lists.deliver(block, on_line)?;
                }
                Self::Counting { .. } => self.settle(lists)?,
                Self::Length(length) => {
                    let expected = format!(
                        "no more than the {length} values that the first line says; {ADVICE}"
                    );
                    return Err(found_first(block, span, expected).into());
                }
            }
        }
        Ok(())
    }

    /// The list ends, and the next has a first value of its own.
    #[inline(always)]
    pub fn end(&mut self, lists: &mut Lists) -> Step {
        self.settle(lists)?;
        match std::mem::take(self) {
            Self::Doubtful(rest) if rest.is_counted() && !rest.is_permutation() => {
                let first = rest.first;
                let problem = format!(
                    "the list starts with {first}, which is also the number of values after it; {ADVICE}"
                );
                Err(Error::at(rest.first_line, problem).into())
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn settle(&mut self, lists: &mut Lists) -> Step {
        let (value, line, settled) = match self {
            Self::Counting { rest, .. } if rest.is_counted() => {
                *self = Self::Length(rest.first);
                return Ok(());
            }
            Self::Counting { rest, .. } => {
                (rest.first, rest.first_line, Self::Doubtful(rest.clone()))
            }
            &mut Self::Held { value, line } => (value, line, Self::Data),
            _ => return Ok(()),
        };
        *self = settled;
        lists.tell(|sink| sink.first_value(value), |_| line)
    }
}
