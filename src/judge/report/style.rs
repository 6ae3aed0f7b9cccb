//! How the judge's reports look.

use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};

use crate::filter::abridged;
use crate::message::escaped;

/// Where a report goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// It may be in colour.
    Stdout,
    File,
    /// A file in which nothing is cut.
    Whole,
}

impl Medium {
    pub fn abridged(self) -> Self {
        if self == Self::Whole { Self::File } else { self }
    }

    /// `text` in green or red, on a terminal whose user has not asked for no colour.
    pub fn coloured(self, text: &str, is_good: bool) -> String {
        static IS_WANTED: LazyLock<bool> = LazyLock::new(|| {
            AutoStream::auto(std::io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
        });
        match self == Self::Stdout && *IS_WANTED {
            true => format!("\x1b[{}m{text}\x1b[0m", if is_good { 32 } else { 31 }),
            false => text.into(),
        }
    }
}

/// Someone's text, indented and escaped. Unless it must be whole, long lines and the middle of many are cut.
pub fn excerpt(text: &[u8], medium: Medium) -> String {
    let widest = if medium == Medium::Whole { usize::MAX } else { 300 };
    let text = String::from_utf8_lossy(text);
    let lines: Vec<&str> = text.lines().collect();
    let show = |index: Option<u64>| match index.map(|index| lines[index as usize]) {
        Some(line) => {
            let shown: String = line.chars().take(widest).collect();
            format!(
                "  {}{}",
                escaped(&shown.replace('\t', "    ")),
                if shown.len() < line.len() { "..." } else { "" }
            )
        }
        None => format!("  ... {} lines in all ...", lines.len()),
    };
    match lines.is_empty() {
        true => "  (nothing)".into(),
        false if medium == Medium::Whole => {
            (0..lines.len() as u64).map(Some).map(show).collect::<Vec<_>>().join("\n")
        }
        false => abridged(lines.len() as u64).map(show).collect::<Vec<_>>().join("\n"),
    }
}

/// `text` with every line moved in by four.
pub fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") })
        .collect()
}

/// A command as a user would type it, in PowerShell if `is_for_powershell` and else in a POSIX shell.
pub fn command_line(words: &[String], is_for_powershell: bool) -> String {
    let quoted = |word: &String| {
        // PowerShell splits an option such as `-Da.b` at its dot.
        let is_plain = word.chars().all(|c| {
            c.is_ascii_alphanumeric() || "-_/".contains(c) || c == '.' && !word.starts_with('-')
        });
        match is_for_powershell {
            _ if is_plain && !word.is_empty() => word.clone(),
            false if word.contains('\'') => {
                shlex::try_quote(word).map_or(String::new(), Into::into)
            }
            _ => format!("'{}'", word.replace('\'', "''")),
        }
    };
    let line = words.iter().map(quoted).collect::<Vec<_>>().join(" ");
    if is_for_powershell && line.starts_with('\'') { format!("& {line}") } else { line }
}
