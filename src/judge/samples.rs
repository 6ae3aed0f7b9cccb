//! Finds samples: in `io-samples`, in a course's or a contest's own folder, or built into the program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};

use super::problems;
use super::submission::is_hidden;
use crate::filter::{Error, Result};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/io-samples");

/// What comes before the numeric argument in a sample's name.
pub const NUMBER_MARK: &str = "-use-x-";
/// The names that samples may have, for a message.
pub const LAYOUTS: &str = "NAME.in with NAME.out, NAME.ans or NAME.a; NAME with NAME.a; in/NAME with out/NAME; \
    input1.txt with output1.txt; NAME-input.txt with NAME-output.txt";
const ANSWER_EXTENSIONS: [&str; 3] = ["out", "ans", "a"];
const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_FOLDERS: [&str; 5] = ["out", "output", "outputs", "ans", "expected"];

/// Where samples are.
pub enum SampleSet {
    BuiltIn,
    Folder(PathBuf),
}

/// An input and, if there is one, its answer.
pub struct Sample {
    /// Its path among its program's samples, without an extension.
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
        self.name.split('/').any(|part| part.starts_with("beyond-"))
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

impl SampleSet {
    /// Whether `program` has a folder of its own here, as in `io-samples`.
    pub fn has_folder_for(&self, program: &str) -> bool {
        match self {
            Self::BuiltIn => true,
            Self::Folder(folder) => folder.join(program).is_dir(),
        }
    }

    /// The samples of `program`, at any depth. Without a folder of its own, those are the ones whose
    /// paths name it and, if it `takes_unnamed`, the ones named for no other program.
    pub fn samples(&self, program: &str, takes_unnamed: bool) -> Result<Vec<Sample>> {
        let has_folder = self.has_folder_for(program);
        let root = match self {
            Self::BuiltIn => PathBuf::from(program),
            Self::Folder(folder) if has_folder => folder.join(program),
            Self::Folder(folder) => folder.clone(),
        };
        let files: BTreeSet<PathBuf> = match self {
            Self::BuiltIn => BUILT_IN
                .get_dir(program)
                .iter()
                .flat_map(|folder| folder.files())
                .map(|file| file.path().into())
                .collect(),
            Self::Folder(_) => files_in(&root)?,
        };
        let is_ours = |sample: &Sample| {
            let name = sample.name.to_lowercase();
            let names = |program: &str| name.split('/').any(|part| part.starts_with(program));
            has_folder
                || names(program)
                || takes_unnamed && !problems::ALL.iter().any(|other| names(other.name()))
        };
        Ok(files
            .iter()
            .filter_map(|input| sample_of(input, &root, &files))
            .filter(is_ours)
            .collect())
    }

    pub fn input(&self, sample: &Sample) -> Result<Vec<u8>> {
        self.read(&sample.input)
    }

    pub fn answer(&self, sample: &Sample) -> Result<Option<Vec<u8>>> {
        let Some(path) = &sample.answer else { return Ok(None) };
        let text = self.read(path)?;
        // The course's TestCaseNN-output.txt holds what its test prints, which may be no answer.
        let is_an_answer = !path.to_string_lossy().ends_with("-output.txt")
            || matches!(
                super::compare::plain_answer(&text).trim_ascii(),
                b"true" | b"false" | [b'-' | b'0'..=b'9', ..]
            );
        Ok(is_an_answer.then_some(text))
    }

    /// The files that links among the samples lead to, and the folder itself.
    pub fn real_paths(&self) -> Result<Vec<PathBuf>> {
        let Self::Folder(folder) = self else { return Ok(Vec::new()) };
        let root = fs::canonicalize(folder).map_err(|error| Error::io(folder.display(), &error))?;
        let elsewhere = files_in(folder)?
            .into_iter()
            .flat_map(fs::canonicalize)
            .filter(|file| !file.starts_with(&root));
        Ok(elsewhere.chain([root.clone()]).collect())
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

/// The sample whose input is `input`, if that is named like one.
fn sample_of(input: &Path, root: &Path, files: &BTreeSet<PathBuf>) -> Option<Sample> {
    let file_name = input.file_name()?.to_string_lossy();
    let folder = input.parent()?;
    let inside = input.strip_prefix(root).ok()?;
    let named = |stem: &str, answer| {
        let name = crate::message::joined(
            inside.with_file_name(stem).iter().map(|part| part.to_string_lossy()),
            "/",
        );
        Some(Sample { name, input: input.into(), answer })
    };
    if let Some(stem) = file_name.strip_suffix("-input.txt") {
        let wanted = format!("{stem}-output.txt");
        let mut found = files.iter().filter(|file| file.ends_with(&wanted));
        return named(
            stem,
            found.clone().find(|file| file.starts_with(folder)).or(found.next()).cloned(),
        );
    }

    let stem = input.file_stem()?.to_string_lossy();
    let mut names: Vec<String> =
        ANSWER_EXTENSIONS.iter().map(|extension| format!("{stem}.{extension}")).collect();
    let is_numbered = file_name.starts_with("input") && file_name.ends_with(".txt");
    names.extend(is_numbered.then(|| file_name.replacen("input", "output", 1)));
    let mut answers: Vec<PathBuf> = names.iter().map(|name| folder.join(name)).collect();
    let input_folder = inside
        .ancestors()
        .skip(1)
        .find(|above| INPUT_FOLDERS.iter().any(|name| above.ends_with(name)));
    if let Some(input_folder) = input_folder {
        let below = inside.strip_prefix(input_folder).ok()?;
        names.extend([file_name.to_string(), format!("{stem}.txt")]);
        for twin in
            ANSWER_FOLDERS.map(|name| root.join(input_folder.with_file_name(name)).join(below))
        {
            answers.extend(names.iter().map(|name| twin.with_file_name(name)));
        }
    }
    let answer = answers.into_iter().find(|answer| answer != input && files.contains(answer));
    let is_in_answers = inside.iter().any(|part| ANSWER_FOLDERS.iter().any(|name| part == *name))
        && answer.is_none();
    let is_input = match input.extension().and_then(|extension| extension.to_str()) {
        Some("in") => !is_in_answers,
        None | Some("txt") => {
            is_numbered || input_folder.is_some() || answer.is_some() && input.extension().is_none()
        }
        Some(_) => false,
    };
    if is_input { named(&stem, answer) } else { None }
}

fn files_in(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true).into_iter();
    let mut files = BTreeSet::new();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
    }) {
        let entry = entry.map_err(|error| {
            let place = error.path().unwrap_or(folder).to_owned();
            let cause = error.into_io_error().unwrap_or(io::Error::other("its links form a loop"));
            Error::io(place.display(), &cause)
        })?;
        files.extend((!entry.file_type().is_dir()).then(|| entry.into_path()));
    }
    Ok(files)
}
