//! The words before a bracket: a name, a key, a declaration or a call.

use crate::read::token::{self, LONGEST};

/// The types whose `[]` may stand apart from them, and whose `[3]` is a size.
const TYPES: [&str; 6] = ["int", "Integer", "long", "Long", "double", "String"];
/// The functions whose arguments are a list's values. Those of `range(1, 9)` are not.
const LIST_MAKERS: [&str; 11] = [
    "c",
    "of",
    "aslist",
    "list",
    "array",
    "set",
    "tuple",
    "seq",
    "listof",
    "arrayof",
    "intarrayof",
];

/// Words that only an opening bracket can explain.
#[derive(Default)]
pub struct Words {
    pub text: String,
    /// The line of the first.
    pub line: u64,
    /// Whether a comma or a semicolon follows any, as it would a value.
    pub is_listed: bool,
    /// Whether the last runs straight into a bracket.
    pub is_tight: bool,
}

impl Words {
    pub fn push(&mut self, word: &str, line: u64, next_byte: u8) {
        if self.text.is_empty() {
            self.line = line;
        } else {
            self.text.push(' ');
        }
        self.text.push_str(word);
        self.is_listed |= matches!(next_byte, b',' | b';');
        self.is_tight = token::is_bracket(next_byte);
    }

    pub fn is_too_long(&self) -> bool {
        self.text.len() > LONGEST
    }

    pub fn has_name(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    /// Whether they give a name to what follows, as `s =` and `"s":` do.
    pub fn is_naming(&self) -> bool {
        self.text.contains(['=', ':']) || self.text.contains("<-")
    }

    /// Whether they end in `=` or `:`, after which a bracket can only hold values.
    pub fn ends_in_sign(&self) -> bool {
        matches!(self.text.as_bytes().last(), Some(b'=' | b':'))
    }

    /// Gives up the words, and takes the memory of `label` for the next.
    pub fn move_into(&mut self, label: &mut String) {
        label.clear();
        let text = std::mem::replace(label, std::mem::take(&mut self.text));
        *self = Self { text, ..Self::default() };
    }

    /// The identifier that they end with, which is empty after `=`.
    fn last_identifier(&self) -> &str {
        let is_other = |character: char| !character.is_alphanumeric() && character != '_';
        self.text.trim_end_matches('>').rsplit(is_other).next().unwrap_or_default()
    }

    pub fn ends_in_type(&self) -> bool {
        TYPES.contains(&self.last_identifier()) || self.text.ends_with("[]")
    }

    /// Whether an empty `[]` after them is part of a declaration, and so no list.
    pub fn may_declare_array(&self) -> bool {
        self.ends_in_type() || self.is_tight && !self.last_identifier().is_empty()
    }

    /// Whether a parenthesis after them holds arguments that are not known to be a list.
    pub fn is_unknown_call(&self) -> bool {
        let function = self.last_identifier();
        // Scala's `Seq` makes a list, and R's `seq` a range.
        let makes_list = LIST_MAKERS.contains(&&*function.to_lowercase()) && function != "seq";
        self.is_tight && !function.is_empty() && !makes_list
    }
}
