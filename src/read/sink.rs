//! What the reader hands its values to.

use std::fmt::Display;

use super::block::Block;
use crate::message::mismatch;

/// Whether reading goes on.
pub type Flow = Result<(), Box<Halt>>;

/// Why a sink stops the reading.
#[derive(Debug)]
pub enum Halt {
    /// It needs no more.
    Done,
    /// The input is wrong. The reader adds the line.
    Refuse {
        /// The place of the offending number among those of this call.
        index: usize,
        /// What was found and what was expected.
        problem: String,
    },
}

impl Halt {
    /// Stops because nothing more is needed.
    pub fn done() -> Flow {
        Err(Box::new(Self::Done))
    }

    /// Refuses the text `found`.
    #[cold]
    pub fn refuse<T>(found: impl Display, expected: impl Display) -> Result<T, Box<Self>> {
        Self::because(mismatch(found.to_string(), expected))
    }

    /// Refuses the input, where no one token is at fault.
    #[cold]
    pub fn because<T>(problem: String) -> Result<T, Box<Self>> {
        Err(Box::new(Self::Refuse { index: 0, problem }))
    }

    /// Says that so many numbers of this call came before those that the refusal counts.
    pub fn after(mut self: Box<Self>, earlier: usize) -> Box<Self> {
        if let Self::Refuse { index, .. } = &mut *self {
            *index += earlier;
        }
        self
    }
}

/// How a list is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Bare,
    /// In brackets of its own. Only the innermost brackets of a nest make lists.
    Bracketed { is_nested: bool },
    /// The chosen cells of a table, row by row.
    Cells,
}

/// The start of a list.
#[derive(Clone, Copy, Debug, Default)]
pub struct List<'a> {
    pub form: Form,
    /// The words before its bracket, or the title lines above it.
    pub label: &'a str,
}

/// Takes what the reader finds, in order.
pub trait Sink {
    /// Takes the next numbers of the list.
    fn numbers(&mut self, numbers: &[i32]) -> Flow;

    /// Takes all the numbers of a block.
    fn block(&mut self, block: &mut Block) -> Flow {
        self.numbers(block.numbers())
    }

    /// Takes a list's first value, which was held back as it might have been a length.
    fn first_value(&mut self, value: i32) -> Flow {
        self.numbers(&[value])
    }

    /// Takes the text of a value that is not made of 32-bit numbers.
    fn other_value(&mut self, _text: &[u8]) -> Flow {
        Ok(())
    }

    /// Takes bare lines of two numbers each.
    fn pairs(&mut self, numbers: &[i32]) -> Flow {
        numbers.chunks(2).enumerate().try_for_each(|(row, pair)| {
            self.numbers(pair).and_then(|()| self.end_line()).map_err(|halt| halt.after(2 * row))
        })
    }

    /// A bare line with values ends, where lines are rows.
    fn end_line(&mut self) -> Flow {
        Ok(())
    }

    fn begin_list(&mut self, _list: List) -> Flow {
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        Ok(())
    }

    /// The input ends, and the reader has found nothing wrong with it.
    fn end_input(&mut self) -> Flow {
        Ok(())
    }
}
