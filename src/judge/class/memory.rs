//! The run that OUT remembers, in `staff`: its seed, and each student's work and results.
//!
//! This is a stored format. A later release must open it whole, so a change needs a new [`FORMAT`].
//! Each file is replaced whole, so a run that is killed loses only what it was working on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::download::{HandedIn, Student};
use crate::filter::{Error, Result, write_to};
use crate::judge::submission::{Submission, fingerprint};

const FORMAT: u32 = 1;
const RUN: &str = "run.json";
const ENTRY: &str = "entry.json";

/// What holds for the whole class.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub format: u32,
    pub seed: u64,
    pub assignment: String,
    /// The programs that have been asked for, which are the gradebook's columns.
    pub questions: Vec<String>,
    /// The fingerprint of the gradebook as it was last written, to tell whether someone has changed it.
    pub gradebook: String,
    /// The rows of an earlier gradebook whose work we do not have, each cell by its column.
    pub kept_rows: Vec<BTreeMap<String, String>>,
}

/// One student.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    /// The name of the student's folder in `staff`, and with `.txt` of the feedback.
    pub file_name: String,
    pub student: Student,
    pub work: Submission,
    /// Why the work cannot be graded, if it cannot.
    pub obstacle: Option<String>,
    /// By program.
    pub results: BTreeMap<String, Marked>,
}

/// The result of one question.
#[derive(Clone, Serialize, Deserialize)]
pub struct Marked {
    /// That of the answers and the settings which it holds for.
    pub fingerprint: String,
    /// The names of the requirements that were waived, and of the others that were not met.
    pub waived: Vec<String>,
    pub unmet: Vec<String>,
    pub verdict: String,
    pub hundredths: u32,
    /// Why a person should look at it.
    pub reviews: Vec<String>,
    /// Its faults, in words that others' have in common.
    pub faults: Vec<String>,
    /// The student's findings, and the rows of the scorecard.
    pub feedback: String,
    pub scorecard: String,
    /// The staff's result, as `--json` has it.
    pub json: serde_json::Value,
}

/// The folder `staff`.
pub struct Memory {
    folder: PathBuf,
    /// `None` until the first run has begun.
    pub run: Option<Run>,
    /// By the students' keys.
    pub entries: BTreeMap<String, Entry>,
    _lock: fs::File,
}

impl Memory {
    /// Opens the folder in `out`, or makes one that only its owner can read.
    pub fn open(out: &Path) -> Result<Self> {
        let folder = out.join("staff");
        let in_folder = |error| Error::io(folder.display(), &error);
        fs::create_dir_all(&folder).map_err(in_folder)?;
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .map_err(in_folder)?;
        let lock = fs::File::create(folder.join("lock")).map_err(in_folder)?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::Usage(format!("{}: another run is grading into it", out.display())));
        }
        let format = load::<serde_json::Value>(&folder.join(RUN))?.map(|run| run["format"].clone());
        if let Some(format) = format.filter(|format| *format != FORMAT) {
            let folder = folder.display();
            return Err(Error::Usage(format!(
                "{folder} has format {format}, expected {FORMAT}; use the release that wrote it"
            )));
        }
        let mut entries = BTreeMap::new();
        for student in fs::read_dir(&folder)
            .map_err(in_folder)?
            .flatten()
            .filter(|student| student.path().is_dir())
        {
            entries.extend(
                load::<Entry>(&student.path().join(ENTRY))?
                    .map(|entry| (entry.student.key.clone(), entry)),
            );
        }
        Ok(Self { run: load(&folder.join(RUN))?, folder, entries, _lock: lock })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn save_run(&mut self, run: Run) -> Result {
        let run = self.run.insert(Run { format: FORMAT, ..run });
        store(&self.folder.join(RUN), run)
    }

    pub fn save_entry(&mut self, entry: Entry) -> Result {
        let folder = self.folder.join(&entry.file_name);
        fs::create_dir_all(&folder).map_err(|error| Error::io(folder.display(), &error))?;
        store(&folder.join(ENTRY), &entry)?;
        self.entries.insert(entry.student.key.clone(), entry);
        Ok(())
    }

    /// Takes a student's work, unless it is known already or a later attempt is.
    pub fn take(&mut self, HandedIn { student, work }: HandedIn) -> Result {
        let known = self.entries.get(&student.key);
        let obstacle = work.as_ref().err().cloned();
        let work = work.unwrap_or_default();
        let is_same = |known: &Entry| {
            known.student == student
                && known.work == work
                && (obstacle.is_none() || known.obstacle == obstacle)
        };
        if known.is_some_and(|known| known.student.attempt > student.attempt || is_same(known)) {
            return Ok(());
        }
        let file_name =
            known.map_or_else(|| self.new_file_name(&student), |known| known.file_name.clone());
        let results = known.map(|known| known.results.clone()).unwrap_or_default();
        self.save_entry(Entry { file_name, student, work, obstacle, results })
    }

    /// A name that every system takes for a file's, and that no other student has in any letter case.
    fn new_file_name(&self, student: &Student) -> String {
        const LONGEST: usize = 60;
        const TAKEN: [&str; 6] = [RUN, "lock", "con", "prn", "aux", "nul"];
        let wanted = if student.id.is_empty() {
            student.name.clone()
        } else {
            format!("{}_{}", student.name, student.id)
        };
        let is_unsafe = |sign: char| sign.is_control() || "/\\:*?\"<>|".contains(sign);
        let name: String =
            wanted.replace(is_unsafe, "_").trim_matches(['.', ' ']).chars().take(LONGEST).collect();
        let folded = |name: &str| deunicode::deunicode(name).to_lowercase();
        let is_free = !name.is_empty()
            && !TAKEN.contains(&&*folded(&name))
            && self.entries.values().all(|entry| folded(&entry.file_name) != folded(&name));
        if is_free { name } else { format!("{name}_{}", &fingerprint([&student.key])[..8]) }
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let parse = |bytes: Vec<u8>| serde_json::from_slice(&bytes).map_err(io::Error::from);
    match fs::read(path).and_then(parse) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        loaded => loaded.map(Some).map_err(|error| Error::io(path.display(), &error)),
    }
}

fn store(path: &Path, value: &impl Serialize) -> Result {
    let text = serde_json::to_string_pretty(value).expect("its keys are all text");
    write_to(Some(path), |file| file.line(text))?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .map_err(|error| Error::io(path.display(), &error))?;
    Ok(())
}
