//! The arguments that several programs have.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Command};

use crate::message::mismatch;
use crate::read::Column;
use crate::read::rules::{Lengths, Rules, Tables};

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

/// Parses what follows the `=` of an option that may also stand alone.
fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    clap::builder::PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes")
}

// The option of every program that has --column.
#[derive(clap::Args)]
#[allow(missing_docs, reason = "clap would show it as a program's description")]
pub struct HeaderOption {
    /// The first row is a header; with =no, it is data
    #[arg(long = "header", num_args = 0..=1, require_equals = true, default_missing_value = "yes", value_name = "yes|no", value_parser = yes_or_no(), hide_possible_values = true)]
    pub has_header: Option<bool>,
}

// The options of every program that reads one list of integers.
#[derive(clap::Args)]
#[allow(missing_docs, reason = "clap would show it as a program's description")]
pub struct ColumnOption {
    /// Take the list from this column of a table: its name, or its place from 1
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,
    #[command(flatten)]
    header: HeaderOption,
}

impl ColumnOption {
    /// The rules for reading that list.
    pub fn rules(&self) -> Rules<'_> {
        let tables = Tables::one_column(self.column.as_ref(), self.header.has_header);
        Rules { tables: Some(tables), ..Rules::PLAIN }
    }
}

// The option of every program whose lists may follow their lengths.
#[derive(clap::Args)]
#[allow(missing_docs, reason = "clap would show it as a program's description")]
pub struct CountedOption {
    /// Each list follows its length; with =no, no value is a length
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "yes", value_name = "yes|no", value_parser = yes_or_no(), hide_possible_values = true)]
    counted: Option<bool>,
}

impl CountedOption {
    /// What it says of lengths.
    pub fn lengths(&self) -> Lengths {
        match self.counted {
            None => Lengths::Guessed,
            Some(true) => Lengths::Always,
            Some(false) => Lengths::Never,
        }
    }
}
