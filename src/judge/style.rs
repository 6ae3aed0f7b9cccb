//! How the judge's reports look.

use std::io::{self, IsTerminal};

use crate::filter::{abridged, escaped};

/// `text` in green or red, on a terminal whose user has not asked for no colour.
pub fn coloured(text: &str, is_good: bool) -> String {
    let is_wanted = io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if is_wanted {
        format!("\x1b[{}m{text}\x1b[0m", if is_good { 32 } else { 31 })
    } else {
        text.into()
    }
}

/// Someone's text, indented and escaped, with long lines and the middle of many lines cut.
pub fn excerpt(text: &[u8]) -> String {
    const WIDEST: usize = 160;
    let text = String::from_utf8_lossy(text);
    let lines: Vec<&str> = text.lines().collect();
    let show = |index: Option<u64>| match index.map(|index| lines[index as usize]) {
        Some(line) => {
            let shown: String = line.chars().take(WIDEST).collect();
            format!(
                "  {}{}",
                escaped(&shown.replace('\t', "    ")),
                if shown.len() < line.len() { "..." } else { "" }
            )
        }
        None => format!("  ... {} lines in all ...", lines.len()),
    };
    if lines.is_empty() {
        "  (nothing)".into()
    } else {
        abridged(lines.len() as u64).map(show).collect::<Vec<_>>().join("\n")
    }
}
