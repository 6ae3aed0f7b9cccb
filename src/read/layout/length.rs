//! A list's first line as its length: one value, above a line of exactly that many.
//!
//! The next line may be of any size, so the first value is held back while that one is counted.

use super::lists::{Lists, Step, found_first};
use crate::read::block::{Block, Run};

/// What is known of the first value of the open list.
#[derive(Clone, Copy, Default)]
pub enum FirstValue {
    #[default]
    NotSeen,
    Held {
        value: i32,
        line: u64,
    },
    /// It was alone on its line, and the next `line` has had so many values.
    Counting {
        value: i32,
        line: u64,
        count: usize,
    },
    Length(i32),
    Data,
}

impl FirstValue {
    /// Hands on the values of `run`. If `is_last`, the list has no others after them.
    #[inline(always)]
    pub fn deliver(
        &mut self,
        block: &mut Block,
        mut run: Run,
        is_last: bool,
        lists: &mut Lists,
    ) -> Step {
        while run.count > 0 {
            match *self {
                Self::Data => return lists.deliver(block, run),
                Self::NotSeen => {
                    let value = block.numbers()[run.first];
                    if value < 1 || is_last && value as usize >= run.count {
                        *self = Self::Data;
                        continue;
                    }
                    *self = Self::Held { value, line: block.first_line_of(run) };
                    (_, run) = block.split(run, block.next_end(run.from + 1).unwrap_or(run.to));
                }
                Self::Held { value, line } if block.first_line_of(run) == line => {
                    *self = Self::Data;
                    lists.tell(|sink| sink.numbers(&[value]), |_| line)?;
                }
                Self::Held { value, .. } => {
                    *self = Self::Counting { value, line: block.first_line_of(run), count: 0 };
                }
                Self::Counting { value, line, count } if block.first_line_of(run) == line => {
                    let (on_line, rest) = block.split_line(run);
                    *self = Self::Counting { value, line, count: count + on_line.count };
                    lists.deliver(block, on_line)?;
                    run = rest;
                }
                Self::Counting { .. } => self.settle(lists)?,
                Self::Length(length) => {
                    let advice = lists.rules.length_advice.unwrap_or_default();
                    let expected = format!(
                        "no more than the {length} values that the first line says; {advice}"
                    );
                    return Err(found_first(block, run, expected).into());
                }
            }
        }
        Ok(())
    }

    /// The list ends, and the next has a first value of its own.
    #[inline(always)]
    pub fn end(&mut self, lists: &mut Lists) -> Step {
        self.settle(lists)?;
        *self = Self::NotSeen;
        Ok(())
    }

    #[inline(always)]
    fn settle(&mut self, lists: &mut Lists) -> Step {
        match *self {
            Self::Counting { value, count: count @ 2.., .. } if value as usize == count => {
                *self = Self::Length(value);
            }
            Self::Held { value, line } | Self::Counting { value, line, .. } => {
                *self = Self::Data;
                lists.tell(|sink| sink.first_value(value), |_| line)?;
            }
            _ => {}
        }
        Ok(())
    }
}
