//! What a Java file declares, as far as can be told without compiling it.

use crate::judge::language::tokens::tokens;
use crate::message::joined;

/// A file's package and its top-level classes.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Declarations {
    pub package: String,
    pub classes: Vec<String>,
    pub public_class: Option<String>,
}

impl Declarations {
    pub fn has(&self, class: &str) -> bool {
        self.classes.iter().any(|name| name == class)
    }

    /// The name of `class` with the package.
    pub fn qualified(&self, class: &str) -> String {
        if self.package.is_empty() { class.into() } else { format!("{}.{class}", self.package) }
    }

    pub fn qualified_classes(&self) -> impl Iterator<Item = String> {
        self.classes.iter().map(|class| self.qualified(class))
    }
}

pub fn declarations(source: &str) -> Declarations {
    let mut found = Declarations::default();
    let mut tokens = tokens(source);
    let mut depth = 0usize;
    let mut is_public = false;
    while let Some(token) = tokens.next() {
        match token.text {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            "package" => {
                let parts =
                    tokens.by_ref().take_while(|token| !matches!(token.text, ";" | "import"));
                let names = parts.filter(|part| part.is_word()).take(32);
                found.package = joined(names.map(|name| name.text), ".");
            }
            "public" => is_public = true,
            "class" | "interface" | "enum" | "record" => {
                let Some(name) = tokens.next().filter(|name| name.is_word()) else { continue };
                found.classes.push(name.text.into());
                if std::mem::take(&mut is_public) {
                    found.public_class.get_or_insert(name.text.into());
                }
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_literals_and_nested_classes_declare_nothing() {
        let source = "// class A\n/* public class B { */ package a2 . main;\nclass Helper { char c = '{'; \
            String s = \"\\\"}\"; class Inner {} }\npublic final class A2_Q2 { Object k = A2_Q2.class; }";
        let found = declarations(source);
        assert_eq!(found.package, "a2.main");
        assert_eq!(found.classes, ["Helper", "A2_Q2"]);
        assert_eq!(found.public_class.as_deref(), Some("A2_Q2"));
    }
}
