//! What the reader hands its values to.

use std::fmt::Display;

use super::token::Value;
use crate::filter::{Error, mismatch};
use crate::kernels::memory;
use crate::kernels::parse::Syntax;

/// For [`Sink::LISTS`]: as many as there are.
pub const ANY_NUMBER: usize = usize::MAX;

/// Whether reading goes on.
pub type Flow = Result<(), Box<Halt>>;

/// Why a sink stops the reading.
#[derive(Debug)]
pub enum Halt {
    /// The answer is final.
    Done,
    /// The input is wrong. The reader adds the file and the line.
    Refuse {
        /// The place of the offending value among those of this call.
        index: usize,
        /// What was found and what was expected.
        problem: String,
    },
    /// Something other than the input failed.
    Failed(Error),
}

impl Halt {
    /// Stops because the answer is final.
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

    /// Says which of the values of this call a refusal is about.
    pub fn at(mut self: Box<Self>, place: usize) -> Box<Self> {
        if let Self::Refuse { index, .. } = &mut *self {
            *index = place;
        }
        self
    }
}

impl From<Error> for Box<Halt> {
    fn from(error: Error) -> Self {
        Box::new(Halt::Failed(error))
    }
}

/// How a program's values are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Integers, however they are spread over lines.
    Integers,
    /// Two integers a line, or bracketed lists.
    Pairs,
    /// Rows of integers. Every line's end is reported, so there is no vector path.
    Rows,
    /// Squares. [`Sink::numbers`] gets each as its column and its row.
    Squares,
}

impl Layout {
    pub(super) fn syntax(self) -> Option<Syntax> {
        match self {
            Self::Integers => Some(Syntax::Integers),
            Self::Pairs => Some(Syntax::Pairs),
            Self::Squares => Some(Syntax::Squares),
            Self::Rows => None,
        }
    }

    pub(super) fn numbers_per_value(self) -> usize {
        if self == Self::Squares { 2 } else { 1 }
    }

    /// Whether rows have known lengths, so that `1,234` cannot be misread.
    pub(super) fn has_rows(self) -> bool {
        matches!(self, Self::Pairs | Self::Rows)
    }
}

/// The start of a list.
#[derive(Clone, Copy, Debug)]
pub struct List<'a> {
    /// Whether it is in brackets. Only the innermost brackets of a nest make lists.
    pub is_bracketed: bool,
    /// The words before its bracket, or the title lines above it.
    pub label: &'a str,
}

/// Takes what the reader finds, in order.
pub trait Sink {
    /// What a token is read as.
    type Value: Value;
    /// How values are laid out.
    const LAYOUT: Layout = Layout::Integers;
    /// How many lists the input must have.
    const LISTS: usize = 1;

    /// Takes one value.
    fn value(&mut self, value: Self::Value) -> Flow;

    /// Takes the numbers of a clean block. With [`Layout::Pairs`] outside brackets, they are whole
    /// rows, and [`Sink::end_line`] is not called for them.
    fn numbers(&mut self, numbers: &[i32]) -> Flow;

    /// A list begins.
    fn begin_list(&mut self, _list: List) -> Flow {
        Ok(())
    }

    /// The list ends.
    fn end_list(&mut self) -> Flow {
        Ok(())
    }

    /// A line with values ends, outside brackets.
    fn end_line(&mut self) -> Flow {
        Ok(())
    }

    /// The input ends, and the reader has found nothing wrong with it.
    fn end_input(&mut self) -> Flow {
        Ok(())
    }
}

/// Hands the only list to a closure.
pub struct Stream<F>(pub F);

impl<F: FnMut(&[i32]) -> Flow> Sink for Stream<F> {
    type Value = i32;

    fn value(&mut self, value: i32) -> Flow {
        self.0(&[value])
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        self.0(numbers)
    }
}

/// Keeps `N` lists.
pub struct Collect<const N: usize> {
    pub lists: [Vec<i32>; N],
    ended: usize,
}

impl<const N: usize> Default for Collect<N> {
    fn default() -> Self {
        Self { lists: [const { Vec::new() }; N], ended: 0 }
    }
}

impl<const N: usize> Sink for Collect<N> {
    type Value = i32;
    const LISTS: usize = N;

    fn value(&mut self, value: i32) -> Flow {
        memory::push(&mut self.lists[self.ended], value);
        Ok(())
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        memory::extend(&mut self.lists[self.ended], numbers);
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        self.ended += 1;
        Ok(())
    }
}
