//! The words, literals and signs of Java or C++, which have the same comments and quotes.

/// One of them, and the position of its first byte.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is a name or a keyword.
    pub fn is_word(self) -> bool {
        self.text.starts_with(|first: char| is_in_name(first) && !first.is_ascii_digit())
    }
}

fn is_in_name(character: char) -> bool {
    let is_accent = ('\u{300}'..='\u{36f}').contains(&character);
    character.is_alphanumeric() || is_accent || matches!(character, '_' | '$')
}

/// The tokens of `source`, without its comments.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    const PAIRS: [&str; 4] = ["::", "->", "&&", "=="];
    let mut rest = source;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let past = |closing: &str, from: usize| {
                rest[from..].find(closing).map_or(rest.len(), |at| from + at + closing.len())
            };
            let length = match first {
                '/' if rest.starts_with("//") => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                '/' if rest.starts_with("/*") => past("*/", 2),
                '"' if rest.starts_with("\"\"\"") => past("\"\"\"", 3),
                'R' if rest.starts_with("R\"(") => past(")\"", 3),
                '"' | '\'' => literal_length(rest, first),
                _ if is_in_name(first) => rest.find(|next| !is_in_name(next)).unwrap_or(rest.len()),
                _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
                _ => first.len_utf8(),
            };
            let token = Token { text: &rest[..length], start: source.len() - rest.len() };
            rest = &rest[length..];
            if !is_comment(token.text) {
                return Some(token);
            }
        }
    })
}

/// Whether `text` starts with a comment.
pub fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

fn literal_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let ends = |&(_, character): &(usize, char)| {
        let was_escaped = is_escaped;
        is_escaped = character == '\\' && !was_escaped;
        character == '\n' || character == quote && !was_escaped
    };
    text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at + 1)
}
