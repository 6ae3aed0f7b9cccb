//! The library's ways to read one list.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;

use super::error::Error;
use super::file::RegularFile;
use super::reader::{Pacing, Reader, Text};
use super::rules::{Column, Rules, Tables};
use super::sink::{Flow, Halt, Sink};
use crate::kernels::memory::LongList;

/// Reads the only list in `input`, on this thread. The input needs no buffering.
pub fn list(input: impl Read) -> Result<Vec<i32>, Error> {
    Options::default().list(input)
}

/// As [`list`], for a function that takes another type. A value that it cannot hold is an error.
///
/// ```
/// use algofilters::{problems::homework::select_assignments, read};
///
/// let pacing = select_assignments(&read::list_of("3 2".as_bytes())?, &read::list_of("1 1".as_bytes())?);
/// assert_eq!(pacing.unwrap().total(), 3);
/// assert_eq!(read::list_of::<u32>("1\n-1".as_bytes()).unwrap_err().line(), Some(2));
/// # Ok::<(), read::Error>(())
/// ```
pub fn list_of<T: TryFrom<i32>>(input: impl Read) -> Result<Vec<T>, Error> {
    Options::default().list_of(input)
}

/// Hands `take` the only list in `input` a piece at a time, in constant memory, until it breaks.
///
/// The pieces before an error have been handed over when the error is returned.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut sum = 0;
/// algofilters::read::stream("[3, 1, 2]".as_bytes(), |values| {
///     sum += values.iter().sum::<i32>();
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(sum, 6);
/// # Ok::<(), algofilters::read::Error>(())
/// ```
pub fn stream(input: impl Read, take: impl FnMut(&[i32]) -> ControlFlow<()>) -> Result<(), Error> {
    Options::default().stream(input, take)
}

/// What the programs' options say about reading.
///
/// ```
/// use algofilters::read::{Column, Options};
///
/// let scores = Options::default().column(Column::Name("score".into()));
/// assert_eq!(scores.list("name,score\n\"Doe, J\",70\n".as_bytes())?, [70]);
/// # Ok::<(), algofilters::read::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    column: Option<Column>,
    has_header: Option<bool>,
}

impl Options {
    /// Takes the list from one column of a table, as `--column` does.
    pub fn column(self, column: Column) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Says whether the first row is a header, as `--header` and `--header=no` do.
    pub fn header(self, has_header: bool) -> Self {
        Self { has_header: Some(has_header), ..self }
    }

    /// As [`list`].
    pub fn list(&self, mut input: impl Read) -> Result<Vec<i32>, Error> {
        self.open(Text::Stream(&mut input))?.list()
    }

    /// As [`list_of`].
    pub fn list_of<T: TryFrom<i32>>(&self, mut input: impl Read) -> Result<Vec<T>, Error> {
        let mut list = Vec::new();
        self.open(Text::Stream(&mut input))?.each_piece(|values| {
            values.iter().enumerate().try_for_each(|(index, &value)| {
                let refuse = |_| {
                    Halt::refuse(
                        value,
                        format_args!("a value that fits in {}", std::any::type_name::<T>()),
                    )
                };
                list.push(T::try_from(value).or_else(refuse).map_err(|halt| halt.after(index))?);
                Ok(())
            })
        })?;
        Ok(list)
    }

    /// As [`list`], but a large regular file is read by several [threads](crate::set_max_threads).
    pub fn list_in_file(&self, file: &File) -> Result<Vec<i32>, Error> {
        match RegularFile::new(file)? {
            Some(file) => self.open(Text::File(&file))?.list(),
            None => self.list(file),
        }
    }

    /// As [`stream`].
    pub fn stream(
        &self,
        mut input: impl Read,
        mut take: impl FnMut(&[i32]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.open(Text::Stream(&mut input))?.each_piece(|values| match take(values) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Halt::done(),
        })
    }

    fn open<'a>(&'a self, text: Text<'a>) -> Result<Reader<'a>, Error> {
        let tables = Some(Tables::one_column(self.column.as_ref(), self.has_header));
        Reader::open(text, Rules { tables, ..Rules::PLAIN }, Pacing::USUAL)
    }
}

impl Reader<'_> {
    /// The values of the only list.
    pub fn list(self) -> Result<Vec<i32>, Error> {
        let mut list = LongList::new();
        self.read(&mut list)?;
        Ok(list.into())
    }
}

impl Sink for LongList<i32> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        self.extend_from_slice(numbers);
        Ok(())
    }

    fn first_value(&mut self, value: i32) -> Flow {
        self.insert(0, value);
        Ok(())
    }
}
