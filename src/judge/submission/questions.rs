//! Finds which questions a submission answers, and the files that each is built from.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files::{Source, has_extension};
use super::java_source::{Declarations, declarations};
use super::visual_studio::{HEADERS, PRELUDE, VOID_MAIN};
use crate::judge::problem::{Entry, Problem};

/// One answer, as files under the names that its compiler expects.
pub struct Answer<'a> {
    /// Its path in the submission.
    pub origin: &'a Path,
    pub files: BTreeMap<PathBuf, &'a str>,
    /// The files that the compiler is given. It finds the others that they need.
    pub roots: Vec<PathBuf>,
    /// The files to give it as well, should it not find something.
    pub neighbours: Vec<PathBuf>,
    /// For Java, the class with its package.
    pub class: String,
}

/// A submission's files, and what each declares.
pub struct Submission {
    files: Vec<(Source, Declarations)>,
}

impl Submission {
    pub fn new(sources: Vec<Source>) -> Self {
        let declared = |source: Source| {
            let found = if has_extension(&source.path, &["java"]) {
                declarations(&source.text)
            } else {
                Declarations::default()
            };
            (source, found)
        };
        Self { files: sources.into_iter().map(declared).collect() }
    }

    /// The answer to `problem`, if there is one.
    pub fn answer(&self, problem: &dyn Problem) -> Option<Answer<'_>> {
        match problem.facts().entry {
            Entry::JavaMain(class) | Entry::JavaMethod(class) => self.java_answer(class),
            Entry::Cpp(file) => self.cpp_answer(file),
        }
    }

    /// Of several files with the class, that is the one named after it, then the nearest the top,
    /// then the longest, as a skeleton is shorter than a solution.
    fn java_answer(&self, class: &str) -> Option<Answer<'_>> {
        let file_name = format!("{class}.java");
        let has_class = |(source, declared): &&(Source, Declarations)| {
            !source.is_neighbour
                && (declared.classes.iter().any(|name| name == class) || source.name() == file_name)
        };
        let rank = |source: &Source| {
            (source.name() != file_name, source.path.iter().count(), Reverse(source.text.len()))
        };
        let (main, declared) =
            self.files.iter().filter(has_class).min_by_key(|(source, _)| rank(source))?;
        let place = |declared: &Declarations, name: &str| {
            declared.package.iter().collect::<PathBuf>().join(format!("{name}.java"))
        };
        let root = place(declared, declared.public_class.as_deref().unwrap_or(class));

        // Where two files claim one name, the one beside the answer has it.
        let mut others: Vec<_> =
            self.files.iter().filter(|(source, _)| source.path != main.path).collect();
        let is_beside = |source: &Source| source.path.parent() == main.path.parent();
        others.sort_by_key(|(source, _)| (!is_beside(source), source.name().len()));
        let mut files = BTreeMap::from([(root.clone(), &*main.text)]);
        let mut neighbours = Vec::new();
        for (source, other) in others {
            let Some(name) = other.public_class.as_ref().or(other.classes.first()) else {
                continue;
            };
            let path = place(other, name);
            if !files.contains_key(&path) && !other.classes.iter().any(|name| name == class) {
                neighbours
                    .extend((is_beside(source) && other.classes.len() > 1).then(|| path.clone()));
                files.insert(path, &source.text);
            }
        }
        let class = declared
            .package
            .iter()
            .map(String::as_str)
            .chain([class])
            .collect::<Vec<_>>()
            .join(".");
        Some(Answer { origin: &main.path, files, roots: vec![root], neighbours, class })
    }

    fn cpp_answer(&self, file_name: &str) -> Option<Answer<'_>> {
        let sources = || self.files.iter().map(|(source, _)| source);
        let is_unit = |source: &Source| has_extension(&source.path, &["cpp", "cc", "cxx"]);
        let has_main =
            |source: &Source| source.text.contains("main(") || source.text.contains("main (");
        let is_named = |source: &Source| source.name().eq_ignore_ascii_case(file_name);
        let uses_board = |source: &Source| {
            is_unit(source) && has_main(source) && source.text.to_lowercase().contains("chessboard")
        };
        let candidates = sources()
            .filter(|source| !source.is_neighbour && (is_named(source) || uses_board(source)));
        let main =
            candidates.min_by_key(|source| (!is_named(source), source.path.iter().count()))?;

        let included: Vec<&str> =
            sources().flat_map(|source| source.text.lines().filter_map(included_name)).collect();
        // Windows finds a header whatever its letter case.
        let spellings_of = |name: &str| -> Vec<PathBuf> {
            let spellings = included.iter().filter(|spelling| spelling.eq_ignore_ascii_case(name));
            spellings.map(PathBuf::from).collect()
        };
        let mut files = BTreeMap::new();
        files.extend([PRELUDE, VOID_MAIN].map(|file| (file.name.into(), file.text)));
        for header in HEADERS {
            files.extend(spellings_of(header.name).into_iter().map(|path| (path, header.text)));
        }
        let mut roots = vec![PathBuf::from(file_name)];
        files.insert(roots[0].clone(), &*main.text);
        for source in sources()
            .filter(|source| source.path.parent() == main.path.parent() && source.path != main.path)
        {
            let name = source.name();
            let spellings = spellings_of(&name);
            files.extend(spellings.iter().map(|path| (path.clone(), &*source.text)));
            if spellings.is_empty() && is_unit(source) && !has_main(source) {
                roots.push(Path::new(".").join(&name));
                files.insert(name.into(), &source.text);
            }
        }
        Some(Answer {
            origin: &main.path,
            files,
            roots,
            neighbours: Vec::new(),
            class: String::new(),
        })
    }
}

/// The name in a line such as `#include "Chessboard.hpp"`.
fn included_name(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.split(['"', '<', '>']).nth(1)
}
