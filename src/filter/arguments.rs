//! The arguments that several programs have.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Command};

use crate::message::mismatch;
use crate::read::Column;
use crate::read::rules::Rules;

/// The end of a program's `--help`: a command and its answer.
pub fn example(lines: &str) -> String {
    format!("Example:\n  {}", lines.replace('\n', "\n  "))
}

/// Parses the number that comes before the files, and says so if a file is in its place.
#[derive(Clone)]
pub struct Number(pub RangeInclusive<i64>);

impl TypedValueParser for Number {
    type Value = i64;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        text: &OsStr,
    ) -> Result<i64, clap::Error> {
        let text = text.to_string_lossy();
        text.parse().ok().filter(|number| self.0.contains(number)).ok_or_else(|| {
            let name = argument.and_then(|argument| argument.get_value_names()?.first());
            let name = name.map_or("", |name| name.as_str());
            let range = match *self.0.start() {
                i64::MIN => "of 64 bits".into(),
                least => format!("from {least} to {}", self.0.end()),
            };
            let usage = format!("{} {name} [IN [OUT]]", command.get_name());
            let expected = format!("{name}, a whole number {range}; {name} comes first: {usage}");
            clap::Error::raw(ErrorKind::InvalidValue, mismatch(&*text, expected))
        })
    }
}

// The option of every program that reads one list of integers.
#[derive(clap::Args)]
#[allow(missing_docs, reason = "clap would show it as a program's description")]
pub struct ColumnOption {
    /// Take the list from this column of a table: its name, or its place from 1
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,
}

impl ColumnOption {
    /// The rules for reading that list.
    pub fn rules(&self) -> Rules<'_> {
        Rules::one_list(self.column.as_ref())
    }

    /// The same, where the order of the values does not matter and a first line may be a length.
    pub fn rules_with_length(&self) -> Rules<'_> {
        Rules::any_order(self.column.as_ref())
    }
}
