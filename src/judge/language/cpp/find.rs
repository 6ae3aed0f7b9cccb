//! Finds a program's main file, and the files that it is built with.

use super::syntax::{Code, includes};
use crate::judge::submission::{Answer, SourceFile, Submission, ends_with_any};

fn is_unit(file: &SourceFile) -> bool {
    ends_with_any(&file.path, &[".cpp", ".cc", ".cxx"])
}

fn has_main(file: &SourceFile) -> bool {
    Code::new(&file.text).main().is_some()
}

/// An answer for each file that is named like `file_name`, or else for each `main` that uses the class.
pub fn answers(submission: &Submission, file_name: &str) -> Vec<Answer> {
    let stem = file_name.trim_end_matches(".cpp").to_lowercase();
    let units = || submission.files.iter().filter(|file| !file.is_neighbour && is_unit(file));
    let is_named = |file: &&SourceFile| file.original_name().eq_ignore_ascii_case(file_name);
    let is_copy =
        |file: &&SourceFile| file.name().to_lowercase().starts_with(&stem) && has_main(file);
    let mut mains: Vec<&SourceFile> =
        units().filter(|file| is_named(file) || is_copy(file)).collect();
    if mains.is_empty() {
        let uses_class = |file: &&SourceFile| file.text.to_lowercase().contains("chessboard");
        mains.extend(units().filter(uses_class).filter(|file| has_main(file)));
    }
    mains.into_iter().map(|main| with_needs(main, submission)).collect()
}

/// Whether an `#include` of this `name` means `file`. Windows finds it whatever its letter case.
pub fn is_meant(name: &str, file: &SourceFile) -> bool {
    let last_part = name.rsplit(['/', '\\']).next().unwrap_or_default();
    [file.name(), &file.original_name()].iter().any(|own| own.eq_ignore_ascii_case(last_part))
}

fn with_needs(main: &SourceFile, submission: &Submission) -> Answer {
    let mut nearest_first: Vec<&SourceFile> = submission.files.iter().collect();
    nearest_first.sort_by_key(|other| main.distance_to(other));
    let is_other_unit =
        |file: &&SourceFile| file.folder() == main.folder() && is_unit(file) && !has_main(file);
    let mut needed = Vec::new();
    let mut waiting: Vec<&SourceFile> = submission.files.iter().filter(is_other_unit).collect();
    waiting.push(main);
    while let Some(file) = waiting.pop() {
        let is_new =
            |other: &SourceFile| !name_on_disk(other).eq_ignore_ascii_case(&name_on_disk(file));
        if needed.iter().all(is_new) {
            needed.push(file.clone());
            let meant = |name| nearest_first.iter().find(|other| is_meant(name, other));
            waiting.extend(includes(&file.text).filter_map(|include| meant(include.name)));
        }
    }
    Answer { files: needed }
}

/// Its name for the compiler, which no system or compiler takes for anything but a file's.
pub fn name_on_disk(file: &SourceFile) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '.';
    file.original_name().replace(|character| !is_plain(character), "_")
}

/// The files that the compiler is given. It finds the others through them.
pub fn units(answer: &Answer) -> Vec<String> {
    let all = || answer.files.iter().flat_map(|file| includes(&file.text));
    let is_included = |file: &SourceFile| all().any(|include| is_meant(include.name, file));
    answer
        .files
        .iter()
        .filter(|file| is_unit(file) && !is_included(file))
        .map(name_on_disk)
        .collect()
}
