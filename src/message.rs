//! Puts users' text into messages, so that it stays text.

use std::fmt::Display;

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
pub fn mismatch(found: impl AsRef<[u8]>, expected: impl Display) -> String {
    format!("found {}, expected {expected}", quoted(found))
}

/// A count with its noun, as in "1 list" and "2 lists".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Values with `separator` between them.
pub fn joined(values: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(separator)
}
