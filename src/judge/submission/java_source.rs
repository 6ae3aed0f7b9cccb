//! What a Java file declares, as far as can be told without compiling it.

/// A file's package and its top-level classes.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Declarations {
    /// The parts of its name.
    pub package: Vec<String>,
    pub classes: Vec<String>,
    pub public_class: Option<String>,
}

pub fn declarations(source: &str) -> Declarations {
    let mut found = Declarations::default();
    let mut tokens = tokens(source);
    let mut depth = 0usize;
    let mut is_public = false;
    while let Some(token) = tokens.next() {
        match token {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            "package" => {
                let parts = tokens.by_ref().take_while(|&token| token != ";" && token != "import");
                found.package =
                    parts.filter(|part| is_identifier(part)).take(32).map(String::from).collect();
            }
            "public" => is_public = true,
            "class" | "interface" | "enum" | "record" => {
                let Some(name) = tokens.next().filter(|name| is_identifier(name)) else { continue };
                found.classes.push(name.into());
                if std::mem::take(&mut is_public) {
                    found.public_class.get_or_insert(name.into());
                }
            }
            _ => {}
        }
    }
    found
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Such a token is also safe as the name of a file.
fn is_identifier(token: &str) -> bool {
    token.len() < 100 && token.chars().all(is_in_name)
}

/// The words and the signs, without comments and literals.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let past = |closing: &str, from: usize| {
                rest[from..].find(closing).map_or(rest.len(), |at| from + at + closing.len())
            };
            let skipped = match first {
                '/' if rest.starts_with("//") => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                '/' if rest.starts_with("/*") => past("*/", 2),
                '"' if rest.starts_with("\"\"\"") => past("\"\"\"", 3),
                '"' | '\'' => literal_length(rest, first),
                _ => {
                    let length = rest
                        .find(|next| !is_in_name(next))
                        .unwrap_or(rest.len())
                        .max(first.len_utf8());
                    let token;
                    (token, rest) = rest.split_at(length);
                    return Some(token);
                }
            };
            rest = &rest[skipped..];
        }
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_literals_and_nested_classes_declare_nothing() {
        let source = "// class A\n/* public class B { */ package a2 . main;\nclass Helper { char c = '{'; \
            String s = \"\\\"}\"; class Inner {} }\npublic final class A2_Q2 { Object k = A2_Q2.class; }";
        let found = declarations(source);
        assert_eq!(found.package, ["a2", "main"]);
        assert_eq!(found.classes, ["Helper", "A2_Q2"]);
        assert_eq!(found.public_class.as_deref(), Some("A2_Q2"));
    }
}
