//! Finds the files that declare a class, and for each the other files that it may need.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{Declarations, declarations};
use crate::judge::entry::JavaEntry;
use crate::judge::language::tokens::tokens;
use crate::judge::submission::{Answer, SourceFile, Submission, ends_with_any};

struct Declaring<'a> {
    file: &'a SourceFile,
    declared: Declarations,
}

/// An answer for each file that declares `class`, or is named after it.
pub fn answers(submission: &Submission, entry: JavaEntry) -> Vec<Answer> {
    let class = entry.class;
    let sources = submission.files.iter().filter(|file| ends_with_any(&file.path, &[".java"]));
    let all: Vec<Declaring> =
        sources.map(|file| Declaring { file, declared: declarations(&file.text) }).collect();
    let is_answer = |Declaring { file, declared }: &&Declaring| {
        let is_named = file.name().strip_suffix(".java") == Some(class);
        let has_sign = || tokens(&file.text).any(|token| entry.signs.contains(&token.text));
        !file.is_neighbour
            && (is_named || declared.has(class))
            && (entry.signs.is_empty() || has_sign())
    };
    all.iter().filter(is_answer).map(|main| with_needs(main, &all)).collect()
}

/// Follows every name that is some file's class. Where two files have it, the nearer counts.
fn with_needs(main: &Declaring, all: &[Declaring]) -> Answer {
    let mut nearest_first: Vec<&Declaring> = all.iter().collect();
    nearest_first.sort_by_key(|other| main.file.distance_to(other.file));
    let mut claimed = BTreeSet::new();
    let mut by_name: BTreeMap<&str, Vec<&Declaring>> = BTreeMap::new();
    for other in [main].into_iter().chain(nearest_first) {
        let names: Vec<String> = other.declared.qualified_classes().collect();
        if names.iter().all(|name| !claimed.contains(name)) {
            claimed.extend(names);
            for name in &other.declared.classes {
                by_name.entry(name).or_default().push(other);
            }
        }
    }

    let mut needed = vec![main.file];
    let mut next = 0;
    while let Some(&file) = needed.get(next) {
        next += 1;
        for other in tokens(&file.text).filter_map(|token| by_name.remove(token.text)).flatten() {
            if !needed.iter().any(|file| file.path == other.file.path) {
                needed.push(other.file);
            }
        }
    }
    Answer { files: needed.into_iter().cloned().collect() }
}
