//! A student's source files, from a file, a folder or an archive.

mod gather;
pub mod tree;

use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

pub use self::gather::{Gatherer, encoding_of, is_source};
use self::tree::Tree;
use crate::filter::{Error, Result};
use crate::message::escaped;

/// A source file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SourceFile {
    /// Its path inside the submission, with `/` between the parts. An archive is like a folder.
    pub path: String,
    pub text: Arc<str>,
    /// Whether it is only beside the file that was submitted.
    #[serde(skip)]
    pub is_neighbour: bool,
}

impl SourceFile {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn original_name(&self) -> String {
        without_copy_mark(self.name())
    }

    /// Its path up to its name.
    pub fn folder(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }

    /// A key by which the files that are nearest to this one come first.
    pub fn distance_to(&self, other: &Self) -> impl Ord + use<> {
        let parts = self.folder().split('/').zip(other.folder().split('/'));
        let shared = parts.take_while(|(own, others)| own == others).count();
        (std::cmp::Reverse(shared), other.path.matches('/').count(), other.name().len())
    }
}

/// What a student handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Submission {
    pub files: Vec<SourceFile>,
    /// Each archive in it that could not be opened, with the cause.
    pub unopened: Vec<String>,
}

impl Submission {
    /// Reads a folder, an archive or a file, which may use the files beside it.
    pub fn read(path: &Path) -> Result<Self> {
        Self::gather(path).map_err(|problem| {
            Error::Usage(format!("{}: {problem}", escaped(&path.to_string_lossy())))
        })
    }

    fn gather(path: &Path) -> std::io::Result<Self> {
        let mut gatherer = Gatherer::default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_folder = path.metadata()?.is_dir();
        if !is_folder && !is_source(&name) {
            gatherer.open_archive("", &name, std::fs::File::open(path)?)?;
            return Ok(gatherer.finish());
        }
        let tree = match is_folder {
            true => Tree::folder(path, usize::MAX)?,
            false => Tree::folder(&path.with_file_name("."), 1)?,
        };
        let is_wanted = |inside: &str| is_folder || is_source(inside) && inside != name;
        for item in tree.items.iter().filter(|item| is_wanted(&item.path)) {
            tree.give(item, &item.path, &mut gatherer)?;
        }
        if !is_folder {
            gatherer.add(&name, std::fs::File::open(path)?)?;
        }
        let mut submission = gatherer.finish();
        for file in &mut submission.files {
            file.is_neighbour = !is_folder && file.path != name;
        }
        Ok(submission)
    }
}

/// The files that one answer is built from.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The one that makes it an answer comes first.
    pub files: Vec<SourceFile>,
}

impl Answer {
    pub fn path(&self) -> &str {
        &self.files[0].path
    }

    /// The same for two answers that differ in nothing but their places and their line ends.
    pub fn fingerprint(&self) -> String {
        fingerprint(self.files.iter().flat_map(|file| file.text.lines().chain(["\n"])))
    }
}

/// A hash of `pieces` that is the same in every release, in hexadecimal.
pub fn fingerprint(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for piece in pieces {
        hash.update((piece.as_ref().len() as u64).to_le_bytes());
        hash.update(piece);
    }
    hash.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}

/// Whether `name` ends with one of `endings`, in any letter case.
pub fn ends_with_any(name: &str, endings: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// Archives from a Mac carry a hidden twin of every file, and editors keep old copies.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX")
}

/// `name` without the ` (1)` or `-1` that a browser or Canvas gives a second copy.
pub fn without_copy_mark(name: &str) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let numbered = stem.strip_suffix(')').unwrap_or(stem);
    let front = numbered.trim_end_matches(|last: char| last.is_ascii_digit());
    let mark = if numbered == stem { '-' } else { '(' };
    let original = front.strip_suffix(mark).filter(|_| front != numbered);
    format!("{}.{extension}", original.map_or(stem, str::trim_end))
}
