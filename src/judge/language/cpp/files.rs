//! The requirements of Eight Queens on its files: their names, first comments and headers.

use super::syntax::includes;
use super::visual_studio::STAND_INS;
use crate::judge::language::tokens::is_comment;
use crate::judge::requirement::{COMMENT, Checked, TWO_FILES, VISUAL_STUDIO};
use crate::judge::submission::{Answer, SourceFile};
use crate::message::joined;

pub const HEADER: &str = "Chessboard.hpp";
/// Headers that Visual Studio does not have.
const FOREIGN_HEADERS: [&str; 6] =
    ["bits/", "unistd.h", "sys/time.h", "termios.h", "pthread.h", "ncurses.h"];

/// The requirements that are not met. `lacking` is what the build has shown Visual Studio to lack.
pub fn inspect(answer: &Answer, lacking: Option<String>) -> impl Iterator<Item = Checked> {
    [comment(answer), two_files(answer), visual_studio(answer, lacking)].into_iter().flatten()
}

/// The student's own files, without those that Visual Studio adds to a project.
fn own_files(answer: &Answer) -> impl Iterator<Item = &SourceFile> {
    let is_added = |file: &SourceFile| {
        let stem = file.name().split('.').next().unwrap_or_default().to_lowercase();
        STAND_INS.iter().any(|added| added.name.strip_suffix(".h") == Some(&stem))
    };
    answer.files.iter().filter(move |file| !is_added(file))
}

fn comment(answer: &Answer) -> Option<Checked> {
    let check = |file: &SourceFile| {
        let mut lines = file.text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
        let is_first = lines.peek().is_some_and(|line| is_comment(line));
        let follows_directives = lines.find(|line| !line.starts_with('#')).is_some_and(is_comment);
        let name = file.name();
        match (is_first, follows_directives) {
            (true, _) => None,
            (_, true) => Some(
                COMMENT.for_review(format!("the first comment of {name} is below its # lines")),
            ),
            _ => Some(COMMENT.broken(format!(
                "{name} has no comment on top, with a name, the class and the assignment"
            ))),
        }
    };
    own_files(answer).filter_map(check).min_by_key(|checked| checked.status)
}

fn two_files(answer: &Answer) -> Option<Checked> {
    let is_other = |name: &String| {
        !name.eq_ignore_ascii_case(HEADER) && !name.eq_ignore_ascii_case("Project2.cpp")
    };
    let others = joined(own_files(answer).map(SourceFile::original_name).filter(is_other), ", ");
    (!others.is_empty()).then(|| {
        TWO_FILES.for_review(format!(
            "it uses {others}, where only {HEADER} and Project2.cpp are handed in"
        ))
    })
}

fn visual_studio(answer: &Answer, lacking: Option<String>) -> Option<Checked> {
    let is_foreign = |name: &str| FOREIGN_HEADERS.iter().any(|foreign| name.starts_with(foreign));
    let foreign_in = |file: &SourceFile| {
        Some(includes(&file.text).find(|include| is_foreign(include.name))?.name.to_owned())
    };
    let header = own_files(answer).find_map(foreign_in).map(|name| format!("the header {name}"));
    let message = format!("it uses {}, which Visual Studio 2017 lacks", lacking.or(header)?);
    // Visual Studio may be given other code than we were.
    let chooses = |file: &SourceFile| {
        ["_WIN32", "_WIN64", "_MSC_VER", "__linux", "__GNUC", "__APPLE", "__unix"]
            .iter()
            .any(|name| file.text.contains(name))
    };
    Some(if own_files(answer).any(chooses) {
        VISUAL_STUDIO.for_review(message)
    } else {
        VISUAL_STUDIO.broken(message)
    })
}
