//! Saves the inputs that a solution fails, with all that is needed to run them again.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::options::LimitOptions;
use crate::filter::{Error, Result};
use crate::judge::case::Case;
use crate::judge::finding::{Graded, Question};
use crate::judge::report::style::{Medium, command_line};
use crate::judge::report::text;
use crate::judge::samples;
use crate::judge::system::folders;
use crate::judge::verdict::Kind;

/// The cache keeps the failures of so many grades.
const MOST_KEPT: usize = 100;

/// A new folder `PROGRAM-failure-N` in `parent`, so that nothing of the user's is overwritten.
pub fn new_folder(parent: &Path, program: &str, first: usize) -> Result<PathBuf> {
    for count in first.. {
        let folder = parent.join(format!("{program}-failure-{count}"));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            made => {
                return made
                    .map(|()| folder.clone())
                    .map_err(|error| Error::io(folder.display(), &error));
            }
        }
    }
    unreachable!("the counts have no end")
}

/// A new folder in the user's cache, where the oldest make room, or else a temporary one.
pub fn new_kept_folder(program: &str) -> Result<PathBuf> {
    let Some(cache) = folders::cache("failures") else {
        let made = tempfile::Builder::new().prefix(&format!("{program}-failure-")).tempdir();
        return Ok(made.map_err(|error| Error::io("the temporary folder", &error))?.keep());
    };
    let count_of = |entry: fs::DirEntry| {
        let count =
            entry.file_name().to_str()?.rsplit_once("-failure-")?.1.parse::<usize>().ok()?;
        Some((count, entry.path()))
    };
    let mut kept: Vec<(usize, PathBuf)> =
        fs::read_dir(&cache).into_iter().flatten().flatten().filter_map(count_of).collect();
    kept.sort();
    kept.iter().rev().skip(MOST_KEPT - 1).for_each(|(_, oldest)| _ = fs::remove_dir_all(oldest));
    new_folder(&cache, program, kept.last().map_or(1, |(latest, _)| latest + 1))
}

/// Writes each finding's input and answers, its `Repro.java`, and the whole report.
pub fn save(graded: &Graded, folder: &Path) -> Result {
    let write = |name: &str, contents: &[u8]| {
        let path = folder.join(name);
        fs::write(&path, contents).map_err(|error| Error::io(path.display(), &error))
    };
    let all = graded.findings.iter().flat_map(|finding| &finding.evidence);
    for (evidence, count) in all.zip(1..) {
        let suffix = if count == 1 { String::new() } else { count.to_string() };
        let name = if count == 1 { "failure".into() } else { format!("failure-{count}") };
        let name = samples::name_with(&name, evidence.number);
        samples::save(folder, &name, &evidence.input, &evidence.expected)?;
        write(&format!("{name}.yours"), &evidence.run.answer)?;
        let input = std::path::absolute(folder.join(format!("{name}.in"))).unwrap_or_default();
        let cases: Vec<&Case> = evidence.earlier.iter().chain(&evidence.case).collect();
        let class = format!("Repro{suffix}");
        if let Some(program) = graded
            .caller
            .as_ref()
            .and_then(|caller| caller.program(graded.problem, &class, &cases, &input))
        {
            write(&format!("{class}.java"), program.as_bytes())?;
        }
    }
    write("report.txt", text::details(graded, Medium::Whole).as_bytes())
}

/// Replaces `folder` with the failures of each copy of a `question`, and the scorecard's rows.
pub fn replace(question: &Question, folder: &Path) -> Result {
    let in_folder = |error| Error::io(folder.display(), &error);
    let _ = fs::remove_dir_all(folder);
    for (copy, count) in question.copies.iter().zip(1..) {
        let own = if count == 1 { folder.to_owned() } else { folder.join(format!("copy-{count}")) };
        fs::create_dir_all(&own).map_err(in_folder)?;
        if !copy.is_acceptable() {
            save(copy, &own)?;
        }
    }
    fs::write(folder.join("scorecard.txt"), text::rows(question, Medium::File)).map_err(in_folder)
}

/// What is run again.
pub enum Solution<'a> {
    Submission(&'a Path),
    Command(&'a [std::ffi::OsString]),
}

/// Says where the failures of `graded` are, and how to run them again.
pub fn directions(
    graded: &Graded,
    folder: &Path,
    solution: &Solution,
    limits: &LimitOptions,
    seed: u64,
) -> String {
    let lossy = |word: &OsStr| word.to_string_lossy().into_owned();
    // One call does not show how a cost grows, what a second call does, or what the code lacks.
    let is_one_call = |finding: &&crate::judge::finding::Finding| {
        !matches!(finding.fault.kind, Kind::Growth(..) | Kind::TimeTogether)
            && finding.evidence.as_ref().is_some_and(|evidence| evidence.earlier.is_none())
    };
    let name = graded.problem.name().to_owned();
    let mut words = vec![lossy(&std::env::args_os().next().unwrap_or_default())];
    let directory = ["--dir".into(), lossy(folder.as_os_str())];
    match solution {
        Solution::Submission(path) if graded.findings.iter().find(is_one_call).is_none() => {
            words.extend(["grade".into(), lossy(path.as_os_str()), "--only".into(), name]);
            words.extend(["--seed".into(), seed.to_string()].into_iter().chain(limits.words()));
        }
        Solution::Submission(path) => {
            words.extend(["check".into(), name, lossy(path.as_os_str())]);
            words.extend(directory.into_iter().chain(limits.words()));
        }
        Solution::Command(command) => {
            words.extend(["check".into(), name].into_iter().chain(directory).chain(limits.words()));
            words.extend(["--".into()].into_iter().chain(command.iter().map(|word| lossy(word))));
        }
    }
    let repro =
        if folder.join("Repro.java").exists() { ", with a Repro.java for a debugger" } else { "" };
    let folder = crate::message::escaped(&lossy(folder.as_os_str()));
    format!(
        "Saved in {folder}{repro}. To run it again:\n  {}\n",
        command_line(&words, cfg!(windows))
    )
}
