//! Rewrites C++ that is right in Visual Studio 2017, so that g++ and clang++ take it too.
//!
//! Every line keeps its number. Nothing depends on a compiler's messages, which come in any language.

use std::collections::HashSet;
use std::ops::Range;

use super::find::{is_meant, name_on_disk};
use super::syntax::{Code, includes};
use crate::judge::submission::Answer;

/// A file that is put beside the submission's own.
pub struct File {
    pub name: &'static str,
    pub text: &'static str,
}

/// Headers that stand in for Visual Studio's own, where a submission includes one and lacks it.
pub const STAND_INS: &[File] = &[
    File { name: "stdafx.h", text: "" },
    File { name: "pch.h", text: "" },
    File { name: "targetver.h", text: "" },
    // The real one waits for a key on the console, whatever stdin is.
    File { name: "conio.h", text: include_str!("support/conio.h") },
    #[cfg(not(windows))]
    File { name: "sdkddkver.h", text: "" },
    #[cfg(not(windows))]
    File { name: "tchar.h", text: "" },
    #[cfg(not(windows))]
    File { name: "windows.h", text: include_str!("support/windows.h") },
];

/// Included before every file with [`Leniency::Full`].
pub const PRELUDE: File =
    File { name: "testcase_prelude.h", text: include_str!("support/prelude.h") };

/// How much is done for a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leniency {
    /// Only what can do no harm.
    Least,
    /// Also what brings in names, and so could break a program that needs none of it.
    Full,
}

/// Replacements for places in a file.
#[derive(Default)]
struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    fn replace(&mut self, code: &Code, at: usize, text: impl Into<String>) {
        self.0.push((code.tokens[at].start..code.tokens[at].end(), text.into()));
    }

    fn applied_to(mut self, source: &str) -> String {
        self.0.sort_by_key(|(place, _)| place.start);
        let mut result = String::new();
        let mut done = 0;
        for (place, text) in self.0 {
            if place.start >= done {
                result += &source[done..place.start];
                result += &text;
                done = place.end;
            }
        }
        result + &source[done..]
    }
}

/// The text to compile for each file of `answer`.
pub fn adapted(answer: &Answer, leniency: Leniency) -> Vec<String> {
    let codes: Vec<Code> = answer.files.iter().map(|file| Code::new(&file.text)).collect();
    let mut classes = HashSet::from(["string"]);
    for code in &codes {
        let is_named = |&at: &usize| matches!(code.before(at), "class" | "struct");
        classes.extend((0..code.tokens.len()).filter(is_named).map(|at| code.text(at)));
    }
    let adapt = |(source, code): (&str, &Code)| {
        let mut edits = Edits::default();
        name_includes(source, answer, &mut edits);
        return_int_from_main(code, &mut edits);
        narrow_characters(code, &mut edits);
        if leniency == Leniency::Full {
            give_exceptions_a_text(code, &mut edits);
            bind_temporaries(code, &classes, &mut edits);
        }
        edits.applied_to(source)
    };
    answer.files.iter().map(|file| &*file.text).zip(&codes).map(adapt).collect()
}

fn name_includes(source: &str, answer: &Answer, edits: &mut Edits) {
    for include in includes(source) {
        let own = answer.files.iter().find(|file| is_meant(include.name, file)).map(name_on_disk);
        let stand_in = STAND_INS.iter().find(|file| file.name.eq_ignore_ascii_case(include.name));
        if let Some(name) = own.as_deref().or(stand_in.map(|file| file.name)) {
            edits.0.push((include.place, format!("\"{name}\"")));
        }
    }
}

fn return_int_from_main(code: &Code, edits: &mut Edits) {
    let Some(main) = code.main().filter(|&main| code.before(main) == "void") else { return };
    let Some(body) = code.body_after(code.closing(main + 1)) else { return };
    edits.replace(code, main - 1, "int");
    let mut at = body;
    while at < code.closing(body) {
        if code.text(at) == "return" && code.text(at + 1) == ";" {
            edits.replace(code, at, "return 0");
        }
        // A lambda's `return` is its own.
        let parameters = (code.before(at) == "]" && code.text(at) == "(").then(|| code.closing(at));
        let lambda = parameters.and_then(|closing| code.body_after(closing));
        at = lambda.map_or(at, |body| code.closing(body)) + 1;
    }
}

/// Visual Studio's `'é'` is one byte, of Windows-1252.
fn narrow_characters(code: &Code, edits: &mut Edits) {
    for (at, token) in code.tokens.iter().enumerate() {
        let is_wide = matches!(code.before(at), "L" | "u" | "U");
        if token.text.starts_with('\'') && !token.text.is_ascii() && !is_wide {
            let (bytes, _, _) = encoding_rs::WINDOWS_1252.encode(token.text);
            let byte = if bytes.len() == 3 { bytes[1] } else { b'?' };
            edits.replace(code, at, format!("'\\x{byte:02x}'"));
        }
    }
}

/// Where one is made or derived from, `std::exception` becomes the prelude's, which takes a text.
fn give_exceptions_a_text(code: &Code, edits: &mut Edits) {
    for at in (0..code.tokens.len()).filter(|&at| code.text(at) == "exception") {
        let after_name = at + 1 + usize::from(code.is_word(at + 1));
        if matches!(code.text(after_name), "(" | "{") {
            edits.replace(code, at, "exception_with_text");
        }
    }
}

/// Visual Studio binds a temporary object to a plain reference. So `Queen& q` becomes a constant
/// reference, which binds one anywhere, and each use of `q` casts the `const` away.
fn bind_temporaries(code: &Code, classes: &HashSet<&str>, edits: &mut Edits) {
    let mut around = Vec::new();
    for at in 0..code.tokens.len() {
        around.retain(|&opening| code.closing(opening) > at);
        around.extend(matches!(code.text(at), "(" | "{").then_some(at));
        let Some(&opening) = around.last().filter(|_| code.text(at) == "&") else { continue };
        let is_class = classes.contains(code.before(at)) || code.before(at) == ">";
        let is_type =
            |&start: &usize| !matches!(code.before(start), "(" | "," | ";" | "{" | "}" | "");
        let length = (0..=at).rev().take_while(is_type).count();
        let is_constant = (at - length..at).any(|word| code.text(word) == "const");
        let name = code.is_word(at + 1).then(|| code.text(at + 1));
        let next = code.text(at + 1 + usize::from(name.is_some()));
        let is_parameter = code.text(opening) == "(" && matches!(next, "," | ")" | "=");
        if !is_class || is_constant || !is_parameter && (name.is_none() || next != "=") {
            continue;
        }
        edits.replace(code, at, " const&");
        let closing = code.closing(opening);
        let body = is_parameter.then(|| code.body_after(closing)).flatten();
        let end = body.map_or(closing, |body| code.closing(body));
        for used in (at + 2..end).filter(|&used| Some(code.text(used)) == name) {
            let is_member = matches!(code.before(used), "." | "->" | "::");
            let is_initializer = body > Some(used) && matches!(code.text(used + 1), "(" | "{");
            if !is_member && !is_initializer {
                edits.replace(code, used, format!("testcase_mutable({})", code.text(used)));
            }
        }
    }
}
