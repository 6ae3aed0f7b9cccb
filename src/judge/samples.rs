//! Finds samples: in `io-samples`, in a course's own folder, or built into the program.

use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};

use crate::filter::{Error, Result};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/io-samples");

/// What comes before the numeric argument in a sample's name.
const NUMBER_MARK: &str = "-use-x-";

/// Where samples are.
pub enum Source {
    BuiltIn,
    Folder(PathBuf),
}

/// An input and, if there is one, its answer.
pub struct Sample {
    pub name: String,
    input: PathBuf,
    answer: Option<PathBuf>,
}

impl Sample {
    /// The number in its name.
    pub fn number(&self) -> Option<i64> {
        let (_, rest) = self.name.rsplit_once(NUMBER_MARK)?;
        let end = rest.char_indices().find(|&(at, c)| !(c.is_ascii_digit() || at == 0 && c == '-'));
        rest[..end.map_or(rest.len(), |(at, _)| at)].parse().ok()
    }

    /// Whether it needs more of a solution than the assignment does.
    pub fn is_beyond(&self) -> bool {
        self.name.starts_with("beyond-")
    }
}

/// The name of a sample with this numeric argument.
pub fn name_with(name: &str, number: Option<i64>) -> String {
    number.map_or(name.into(), |number| format!("{name}{NUMBER_MARK}{number}"))
}

/// Writes a sample into `folder`, and never over a file that is there.
pub fn save(folder: &Path, name: &str, input: &[u8], answer: &[u8]) -> Result {
    [("in", input), ("out", answer)].into_iter().try_for_each(|(extension, text)| {
        let path = folder.join(format!("{name}.{extension}"));
        let write = || {
            let mut file = fs::File::create_new(&path)?;
            io::Write::write_all(&mut file, text).inspect_err(|_| _ = fs::remove_file(&path))
        };
        write().map_err(|error| Error::io(path.display(), &error))
    })
}

impl Source {
    /// Whether `program` has a folder of its own here, as in `io-samples`.
    pub fn has_folder_for(&self, program: &str) -> bool {
        match self {
            Self::BuiltIn => true,
            Self::Folder(folder) => folder.join(program).is_dir(),
        }
    }

    /// The samples of `program`, by name. Without a folder of its own, those are the ones whose
    /// names start with its name and, if it `takes_unnamed`, the ones named for no other part.
    pub fn samples(&self, program: &str, takes_unnamed: bool) -> Result<Vec<Sample>> {
        let has_folder = self.has_folder_for(program);
        let mut files = match self {
            Self::BuiltIn => BUILT_IN
                .get_dir(program)
                .iter()
                .flat_map(|folder| folder.files())
                .map(|file| file.path().into())
                .collect(),
            Self::Folder(folder) if has_folder => files_in(&folder.join(program), 0)?,
            Self::Folder(folder) => files_in(folder, 1)?,
        };
        files.sort();
        let is_ours = |sample: &Sample| {
            let name = sample.name.to_lowercase();
            let names_a_part = name
                .strip_prefix("part")
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            has_folder || name.starts_with(program) || takes_unnamed && !names_a_part
        };
        Ok(files.iter().filter_map(|input| sample_of(input, &files)).filter(is_ours).collect())
    }

    pub fn input(&self, sample: &Sample) -> Result<Vec<u8>> {
        self.read(&sample.input)
    }

    pub fn answer(&self, sample: &Sample) -> Result<Option<Vec<u8>>> {
        let answer = sample.answer.as_ref().map(|path| Ok((self.read(path)?, path))).transpose()?;
        // The course's TestCaseNN-output.txt holds what its test prints, which may be no answer.
        let is_an_answer = |(text, path): &(Vec<u8>, &PathBuf)| {
            path.extension().is_some_and(|extension| extension != "txt")
                || matches!(text.trim_ascii(), b"true" | b"false" | [b'-' | b'0'..=b'9', ..])
        };
        Ok(answer.filter(is_an_answer).map(|(text, _)| text))
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let text = match self {
            Self::BuiltIn => BUILT_IN
                .get_file(path)
                .map(|file| file.contents().to_vec())
                .ok_or(io::ErrorKind::NotFound.into()),
            Self::Folder(_) => fs::read(path),
        };
        text.map_err(|error| Error::io(path.display(), &error))
    }
}

/// The sample whose input is `input`, if that is named like one. `files` is sorted.
fn sample_of(input: &Path, files: &[PathBuf]) -> Option<Sample> {
    let file_name = input.file_name()?.to_string_lossy();
    let (name, answer) = if let Some(name) = file_name.strip_suffix(".in") {
        let beside = ["out", "ans"].map(|extension| input.with_extension(extension));
        (name, beside.into_iter().find(|answer| files.binary_search(answer).is_ok()))
    } else {
        let name = file_name.strip_suffix("-input.txt")?;
        let wanted = format!("{name}-output.txt");
        (name, files.iter().find(|file| file.ends_with(&wanted)).cloned())
    };
    // Archives from a Mac carry a hidden twin of every file.
    (!name.starts_with('.')).then(|| Sample { name: name.into(), input: input.into(), answer })
}

/// The files in `folder`, and in folders up to `depth` below it.
fn files_in(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let failed = |error| Error::io(folder.display(), &error);
    for entry in fs::read_dir(folder).map_err(failed)? {
        match entry.map_err(failed)?.path() {
            path if !path.is_dir() => files.push(path),
            path if depth > 0 => files.extend(files_in(&path, depth - 1)?),
            _ => {}
        }
    }
    Ok(files)
}
