//! Where a student's solution starts, and how a case is handed to it there.

use super::case::Case;
use crate::message::joined;

/// Where a student's solution starts.
#[derive(Clone, Copy)]
pub enum Entry {
    Java(JavaEntry),
    /// A C++ program with a file of this name.
    Cpp(&'static str),
}

/// A method of a Java class.
#[derive(Clone, Copy)]
pub struct JavaEntry {
    pub class: &'static str,
    pub method: &'static str,
    pub parameters: usize,
    /// Whether the course gives the class a `main` that reads our text.
    pub has_main: bool,
    /// The type that it returns, as Java writes it.
    pub returns: &'static str,
    /// The package that the course gives the class, or nothing.
    pub package: &'static str,
    /// Where other classes have the same name, the words of which an answer has at least one.
    pub signs: &'static [&'static str],
}

impl Entry {
    pub fn name(self) -> &'static str {
        match self {
            Self::Java(entry) => entry.class,
            Self::Cpp(file) => file,
        }
    }

    /// What a submission must have, for a message.
    pub fn described(self) -> String {
        match self {
            Self::Java(entry) if !entry.signs.is_empty() => {
                format!("{} with {}", entry.class, entry.method)
            }
            _ => self.name().into(),
        }
    }
}

/// A case's values as Java expressions: literals, or where they are many, calls that read its file.
pub struct JavaValues<'a> {
    pub case: &'a Case,
    pub is_in_a_file: bool,
}

impl JavaValues<'_> {
    /// The list of this `index`, as an `int[]`.
    pub fn array(&self, index: usize) -> String {
        match self.is_in_a_file {
            true => format!("list({index})"),
            false => format!("new int[]{{{}}}", joined(&self.case.lists[index], ", ")),
        }
    }

    /// The `words`, which are the lines of the input from the one of index `first`, as a `List<String>`.
    pub fn lines(
        &self,
        first: usize,
        words: impl Iterator<Item = impl std::fmt::Display>,
    ) -> String {
        match self.is_in_a_file {
            true => format!("linesFrom({first})"),
            false => format!(
                "Arrays.<String>asList({})",
                joined(words.map(|word| format!("\"{word}\"")), ", ")
            ),
        }
    }
}
