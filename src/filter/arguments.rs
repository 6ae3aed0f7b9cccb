//! The description of a program, and the command line that follows from it.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use super::{Error, Input, Output, Result, mismatch};

/// One filter: `name [NUMBER] [IN [OUT]]`.
pub struct Program {
    /// The name of its binary.
    pub name: &'static str,
    /// What it prints, in a line.
    pub about: &'static str,
    /// A command and its answer, for `--help`.
    pub example: &'static str,
    /// The number that comes before the files, if it takes one.
    pub number: Option<Number>,
    /// Adds its own options to the shared ones.
    pub options: fn(Command) -> Command,
    /// Reads, calls the library, and writes.
    pub run: fn(&Arguments, &mut Input, &mut Output) -> Result,
}

/// A program's numeric argument.
pub struct Number {
    /// Its name in the assignment.
    pub name: &'static str,
    /// What it means.
    pub help: &'static str,
    /// The values that it may have.
    pub range: RangeInclusive<i64>,
    /// Its value when it is left out. Without one it is required.
    pub default: Option<&'static str>,
}

/// A parsed command line.
pub struct Arguments {
    /// The numeric argument, or 0 for a program that takes none.
    pub number: i64,
    /// Whether `--explain` was given.
    pub explain: bool,
    /// Everything, by the names that the program gave its options.
    pub matches: ArgMatches,
}

/// A command with `--version`, and `--help` with an example.
pub fn command(name: &'static str, about: &'static str, example: &str) -> Command {
    let example = format!("Example:\n  {}", example.replace('\n', "\n  "));
    Command::new(name).version(env!("CARGO_PKG_VERSION")).about(about).after_help(example)
}

/// An argument that names a file or a folder.
pub fn path_argument(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).help(help).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::AnyPath)
}

/// The last argument of every program.
pub fn out_argument() -> Arg {
    path_argument(
        "OUT",
        "The output file, replaced only by a whole answer; stdout if it is missing or -",
    )
}

/// The option that every program has.
pub fn explain_option() -> Arg {
    flag("explain", "Show the working before the answer, on lines that start with #")
}

/// The file argument of this name, unless it stands for a standard stream.
pub fn file<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a Path> {
    matches.get_one::<PathBuf>(name).map(PathBuf::as_path).filter(|path| path.as_os_str() != "-")
}

/// An option that takes no value.
pub fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

/// The option that prints the course's `Execution time:` line.
pub fn time_option(command: Command) -> Command {
    command.arg(flag("time", "Print the execution time on stderr, as is done on a terminal"))
}

/// Parses a command line. `Err(Ok(text))` is help or a version to print instead of running.
pub fn matches_of(
    command: Command,
    words: impl IntoIterator<Item = OsString>,
) -> std::result::Result<ArgMatches, Result<String>> {
    command.try_get_matches_from(words).map_err(|error| {
        let text = error.to_string();
        if !error.use_stderr() {
            return Ok(text);
        }
        let lines: Vec<_> =
            text.trim_start_matches("error: ").lines().map(super::escaped).collect();
        Err(Error::Usage(lines.join("\n")))
    })
}

impl Program {
    /// The definition of the command line, which help, man pages and completions share.
    pub fn command(&self) -> Command {
        let number = self.number.iter().map(|number| {
            Arg::new("number")
                .value_name(number.name)
                .help(number.help)
                .value_parser(value_parser!(OsString))
                .allow_negative_numbers(true)
                .default_value(number.default)
                .required(number.default.is_none())
        });
        let input = path_argument("IN", "The input file; stdin if it is missing or -");
        let command = command(self.name, self.about, self.example).args(number).args([
            input,
            out_argument(),
            explain_option(),
        ]);
        (self.options)(command)
    }

    /// Checks what the parser leaves open.
    pub fn arguments(&self, matches: ArgMatches) -> Result<Arguments> {
        let number = match (&self.number, matches.try_get_one::<OsString>("number")) {
            (Some(number), Ok(Some(text))) => number.parse(self.name, &text.to_string_lossy())?,
            _ => 0,
        };
        Ok(Arguments { number, explain: matches.get_flag("explain"), matches })
    }

    /// Runs in this process, with `words` as the arguments before the files.
    pub fn answer(&self, words: &[String], mut input: Input) -> Result<Vec<u8>> {
        let words = std::iter::once(self.name.into()).chain(words.iter().map(OsString::from));
        let matches = match matches_of(self.command(), words) {
            Ok(matches) => matches,
            Err(help) => return help.map(String::into_bytes),
        };
        let (arguments, mut answer) = (self.arguments(matches)?, Vec::new());
        Output::with("answer", &mut answer, |output| (self.run)(&arguments, &mut input, output))?;
        Ok(answer)
    }
}

impl Number {
    fn parse(&self, program: &str, text: &str) -> Result<i64> {
        let (name, least, most) = (self.name, self.range.start(), self.range.end());
        text.parse().ok().filter(|number| self.range.contains(number)).ok_or_else(|| {
            let range = if *least == i64::MIN {
                " of 64 bits".into()
            } else {
                format!(" from {least} to {most}")
            };
            let expected = format!(
                "{name}, a whole number{range}; {name} comes first: {program} {name} [IN [OUT]]"
            );
            Error::Usage(mismatch(text, expected))
        })
    }
}

impl Arguments {
    /// Whether the program has this flag and it was given.
    pub fn flag(&self, name: &str) -> bool {
        matches!(self.matches.try_get_one(name), Ok(Some(true)))
    }
}
