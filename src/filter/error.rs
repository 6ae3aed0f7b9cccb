//! Why a program stops without an answer.

use std::{fmt, io};

/// The result of running a program.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A reason to stop, with its message.
#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// The arguments are wrong.
    Usage(String),
    /// The input is wrong, or reading or writing failed.
    Failed(String),
    /// Nobody reads the output any more.
    ClosedPipe,
    /// The user pressed Ctrl-C.
    Interrupted,
}

impl Error {
    /// An I/O error on the file called `name`.
    pub fn io(name: impl fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("{}: {error}", escaped(&name.to_string()))),
        }
    }

    /// The exit code that reports this error.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Failed(_) => 1,
            Self::Usage(_) => 2,
            Self::Interrupted => 130,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usage(message) | Self::Failed(message) => formatter.write_str(message),
            Self::ClosedPipe => formatter.write_str("the output was closed"),
            Self::Interrupted => formatter.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {}

/// `text` with everything that a terminal would act on or hide spelled out.
pub fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => plain.push(character),
            _ => plain.extend(character.escape_debug()),
        }
    }
    plain
}

/// A user's text for a message: in quotes, escaped and cut short.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 40;
    let text = String::from_utf8_lossy(text.as_ref());
    let shown: String = text.chars().take(SHOWN).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// The heart of most messages: what was found and what was expected.
pub fn mismatch(found: impl AsRef<[u8]>, expected: impl fmt::Display) -> String {
    format!("found {}, expected {expected}", quoted(found))
}
