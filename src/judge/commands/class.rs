//! `testcase grade --class`: the same tests for every entry of a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::grader::{Grader, each_at_once};
use super::options::none_found;
use crate::filter::{Error, Output, Result, write_to};
use crate::judge::finding::{Graded, total};
use crate::judge::report::gradebook::{self, Row};
use crate::judge::report::style::Medium;
use crate::judge::report::text;
use crate::judge::submission::Submission;
use crate::judge::submission::is_hidden;
use crate::kernels::threads;
use crate::message::escaped;

/// Grades the entries of `folder` into `out`, and says whether all passed.
pub fn run(grader: &Grader, folder: &Path, out: &Path, output: &mut Output) -> Result<bool> {
    let entries = entries_of(folder, out)
        .map_err(|error| Error::Usage(Error::io(folder.display(), &error).to_string()))?;
    let name_of =
        |entry: &PathBuf| entry.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut rows: Vec<Row> =
        entries.iter().map(|entry| Row { name: name_of(entry), questions: Vec::new() }).collect();
    let mut done = 0;
    each_at_once(
        &entries,
        threads::cores(),
        |entry| grade(grader, entry),
        |index, graded| {
            let row = &mut rows[index];
            let (feedback, remark) = match graded {
                Ok(questions) => {
                    row.questions = questions;
                    (text::report(&row.questions, Medium::File), total(&row.questions).to_string())
                }
                Err(Error::Failed(problem)) => (
                    format!("This entry could not be graded: {problem}\n"),
                    format!("0: {problem}"),
                ),
                Err(error) => return Err(error),
            };
            let mut name = entries[index].file_name().unwrap_or_default().to_owned();
            name.push(".txt");
            // A name that is too long for that costs only its own feedback.
            let written = write_to(Some(&out.join(name)), |file| file.bytes(feedback.as_bytes()));
            let remark =
                written.map_or_else(|error| format!("{remark}; {error}"), |()| remark.clone());
            done += 1;
            output.line(format_args!(
                "[{done}/{}] {}: {remark}",
                entries.len(),
                escaped(&row.name)
            ))?;
            output.flush()
        },
    )?;

    let mut problems = grader.candidates();
    problems.retain(|problem| {
        rows.iter()
            .flat_map(|row| &row.questions)
            .any(|question| question.problem.name() == problem.name())
    });
    if problems.is_empty() {
        return Err(none_found(folder, &grader.candidates()));
    }
    let book = out.join("gradebook.csv");
    write_to(Some(&book), |file| file.bytes(gradebook::csv(&rows, &problems).as_bytes()))?;
    output.line(format_args!("\n{}", gradebook::summary(&rows, &problems)))?;
    output.line(format_args!(
        "wrote {} (--seed {})",
        escaped(&book.to_string_lossy()),
        grader.seed
    ))?;
    Ok(rows
        .iter()
        .all(|row| !row.questions.is_empty() && row.questions.iter().all(Graded::is_acceptable)))
}

/// What is in `folder`, by name, but for `out` and hidden files.
fn entries_of(folder: &Path, out: &Path) -> std::io::Result<Vec<PathBuf>> {
    let out = fs::canonicalize(out)?;
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_out = fs::canonicalize(entry.path()).is_ok_and(|path| path == out);
        entries.extend(
            (!is_out && !is_hidden(&entry.file_name().to_string_lossy())).then(|| entry.path()),
        );
    }
    entries.sort();
    Ok(entries)
}

/// An entry that cannot be used fails, and other errors end the run.
fn grade(grader: &Grader, entry: &Path) -> Result<Vec<Graded>> {
    if entry.is_symlink() {
        return Err(Error::Failed("it is a link, which could lead to someone else's work".into()));
    }
    let submission = Submission::read(entry).map_err(|error| Error::Failed(error.to_string()))?;
    let files = submission.files.into_iter().filter(|file| !file.is_neighbour).collect();
    let submission = Submission { files, ..submission };
    let problems = grader.questions_for(&submission);
    if problems.is_empty() {
        return Err(Error::Failed(none_found(entry, &grader.candidates()).to_string()));
    }
    problems.into_iter().map(|problem| grader.grade(&submission, problem)).collect()
}
