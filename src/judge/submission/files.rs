//! Reads a submission's source files into memory. Nothing of a zip is unpacked by its own names.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::filter::{Error, Result};
use crate::message::escaped;

const MOST_ENTRIES: usize = 100_000;
const MOST_SOURCES: usize = 2000;
const LARGEST_SOURCE: u64 = 4 << 20;
const MOST_BYTES: usize = 64 << 20;
const LARGEST_ZIP: u64 = 1 << 30;
const EXTENSIONS: [&str; 6] = ["java", "cpp", "cc", "cxx", "hpp", "h"];

/// A source file.
pub struct Source {
    /// Its path inside the submission.
    pub path: PathBuf,
    pub text: String,
    /// Whether it is only beside the file that was submitted.
    pub is_neighbour: bool,
}

impl Source {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

#[derive(Default)]
struct Gathered {
    sources: Vec<Source>,
    bytes: usize,
    entries: usize,
}

/// The sources in a file, a folder or a zip. With `takes_neighbours`, a file may use those beside it.
pub fn read(path: &Path, takes_neighbours: bool) -> Result<Vec<Source>> {
    let mut gathered = Gathered::default();
    let name = escaped(&path.to_string_lossy());
    gathered
        .add_submission(path, takes_neighbours)
        .map_err(|problem| Error::Failed(format!("{name}: {problem}")))?;
    gathered.sources.sort_by(|first, second| first.path.cmp(&second.path));
    Ok(gathered.sources)
}

type Step = std::result::Result<(), Box<dyn std::error::Error>>;

impl Gathered {
    fn add_submission(&mut self, path: &Path, takes_neighbours: bool) -> Step {
        if path.metadata()?.is_dir() {
            return self.add_folder(path, usize::MAX);
        }
        if has_extension(path, &["zip"]) {
            return self.add_zip(path);
        }
        let name = Path::new(path.file_name().unwrap_or_default());
        if takes_neighbours {
            self.add_folder(&path.with_file_name("."), 1)?;
            self.sources.retain(|source| source.path != name);
            self.sources.iter_mut().for_each(|source| source.is_neighbour = true);
        }
        if is_source(name) && path.is_file() { self.add(name, File::open(path)?) } else { Ok(()) }
    }

    /// Links are not followed, as one could lead to the tests or to a neighbour's work.
    fn add_folder(&mut self, folder: &Path, depth: usize) -> Step {
        let mut zips = Vec::new();
        let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).into_iter();
        for entry in walk.filter_entry(|entry| !is_hidden(Path::new(entry.file_name()))).flatten() {
            self.count_entries(1)?;
            let inside = entry.path().strip_prefix(folder)?;
            if entry.file_type().is_file() && is_source(inside) {
                self.add(inside, File::open(entry.path())?)?;
            } else if entry.file_type().is_file() && has_extension(inside, &["zip"]) {
                zips.push(entry.into_path());
            }
        }
        // A course's site hands out a folder for each student, with the student's zip in it.
        match &zips[..] {
            [zip] if self.sources.is_empty() && depth > 1 => self.add_zip(zip),
            _ => Ok(()),
        }
    }

    fn add_zip(&mut self, path: &Path) -> Step {
        if !path.is_file() || path.metadata()?.len() > LARGEST_ZIP {
            return Err("expected a zip file of at most 1 GiB".into());
        }
        let mut zip = zip::ZipArchive::new(std::io::BufReader::new(File::open(path)?))?;
        self.count_entries(zip.len())?;
        for index in 0..zip.len() {
            // Some Windows tools write backslashes.
            let name = zip.name_for_index(index).ok_or("the zip is damaged")??.replace('\\', "/");
            let inside: PathBuf = Path::new(&name)
                .components()
                .filter(|part| matches!(part, Component::Normal(_)))
                .collect();
            if is_source(&inside) && !is_hidden(&inside) {
                let file = zip.by_index(index)?;
                if file.is_file() {
                    self.add(&inside, file)?;
                }
            }
        }
        Ok(())
    }

    fn count_entries(&mut self, more: usize) -> Step {
        self.entries += more;
        if self.entries > MOST_ENTRIES {
            Err("expected at most 100,000 files".into())
        } else {
            Ok(())
        }
    }

    fn add(&mut self, path: &Path, file: impl Read) -> Step {
        let mut bytes = Vec::new();
        file.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes)?;
        self.bytes += bytes.len();
        if bytes.len() as u64 > LARGEST_SOURCE
            || self.bytes > MOST_BYTES
            || self.sources.len() == MOST_SOURCES
        {
            return Err(
                "expected at most 2,000 source files, of up to 4 MiB each and 64 MiB in all".into(),
            );
        }
        let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
        self.sources.push(Source {
            path: path.into(),
            text: text.into_owned(),
            is_neighbour: false,
        });
        Ok(())
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
    })
}

fn is_source(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS)
}

/// Archives from a Mac carry a hidden twin of every file, and editors keep old copies.
pub fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b".") || part == "__MACOSX")
}
