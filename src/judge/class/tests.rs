//! Each platform's download and roster, as far as no solution has to run.

use std::fs;

use super::download::{HandedIn, read};
use super::gradebook::{Row, text_cell};
use super::roster::Roster;
use super::sheet::Sheet;

/// A line for each student of a download with these files, each of which holds its own path.
fn students(files: &[(&str, &str)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let line = |HandedIn { student, work }| {
        let files: Vec<String> =
            work.unwrap().files.iter().map(|file| format!("{}={}", file.path, file.text)).collect();
        format!("{}|{}|{}|{}", student.name, student.id, student.is_late, files.join(","))
    };
    read(folder.path(), &[]).unwrap().into_iter().map(line).collect()
}

#[test]
fn canvas_is_flat_and_renames_a_second_upload() {
    let found = students(&[
        ("submissions/leezoé_101_9001_Project2.cpp", "old"),
        ("submissions/leezoé_101_9007_Project2-1.cpp", "new"),
        ("submissions/leezoé_101_9002_Chessboard-2.hpp", "h"),
        ("submissions/leezoé_LATE_0102_9003_A2_Q2.java", "j"),
        ("submissions/o_neil_103_text.html", ""),
    ]);
    assert_eq!(
        found,
        [
            "leezoé|0102|true|A2_Q2.java=j",
            "leezoé|101|false|Chessboard.hpp=h,Project2.cpp=new",
            "o_neil|103|false|"
        ]
    );
}

#[test]
fn moodle_has_folders_or_is_flat() {
    let found = students(&[
        ("Zoé Lee_7_assignsubmission_file_/src/A.java", "1"),
        ("Zoé Lee_7_assignsubmission_onlinetext/onlinetext.html", ""),
        ("Zoé Lee_8_assignsubmission_file/A.java", "2"),
        ("Şule Ak_9_assignsubmission_file_A2_Q2.java", "3"),
    ]);
    assert_eq!(
        found,
        [
            "Zoé Lee|7|false|src/A.java=1",
            "Zoé Lee|8|false|A.java=2",
            "Şule Ak|9|false|A2_Q2.java=3"
        ]
    );
}

#[test]
fn brightspace_and_blackboard_count_the_latest_attempt() {
    let found = students(&[
        ("5-7 - Zoé Lee - Dec 9, 2024 1222 PM/B.java", "old"),
        ("5-7 - Zoé Lee - Jan 2, 2025 1205 AM/A.java", "old"),
        ("5-7 - Zoé Lee - Jan 2, 2025 905 AM/A.java", "new"),
        ("6-7 - Zoé Lee - Jan 2, 2025 905 AM/A.java", "other"),
        ("index.html", ""),
    ]);
    assert_eq!(found, ["Zoé Lee|5|false|A.java=new", "Zoé Lee|6|false|A.java=other"]);
    let found = students(&[
        ("Lab_2_a_lee_attempt_2025-10-09-10-22-00_A2_Q2.java", "old"),
        ("Lab_2_a_lee_attempt_2025-10-10-10-22-00_A2_Q2.java", "new"),
        (
            "Lab_2_a_lee_attempt_2025-10-10-10-22-00.txt",
            "Name: Zoé Lee (a_lee)\r\nAssignment: Lab_2\r\n",
        ),
        ("Lab_2_b_lee_attempt_2025-10-10-10-22-00_A2_Q2.java", "other"),
    ]);
    assert_eq!(found, ["Zoé Lee|a_lee|false|A2_Q2.java=new", "b_lee|b_lee|false|A2_Q2.java=other"]);
}

#[test]
fn gradescope_names_its_students_in_a_file_of_their_own() {
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: \"Zo\\xE9 Lee\"\n    :sid: '007'\n  - :name: Şule Ak\n    :sid: 8\n";
    let found = students(&[
        ("assignment_7_export/submission_metadata.yml", metadata),
        ("assignment_7_export/submission_1/A.java", "1"),
        ("assignment_7_export/submission_2/A.java", "2"),
    ]);
    assert_eq!(
        found,
        ["Zoé Lee|007|false|A.java=1", "Şule Ak|8|false|A.java=1", "submission_2||false|A.java=2"]
    );
}

#[test]
fn one_folder_wraps_a_class_only_if_it_is_no_project() {
    assert_eq!(students(&[("all/a/A.java", ""), ("all/b/src/A.java", "")]).len(), 2);
    assert_eq!(students(&[("a/src/A.java", ""), ("a/backup 2/A.java", "")]).len(), 1);
    assert_eq!(students(&[("a/q1/A.java", ""), ("a/q2/B.java", "")]).len(), 1);
}

#[test]
fn a_roster_gets_its_marks_and_keeps_every_other_byte() {
    let row = |name: &str, id: &str, total| Row {
        name: name.into(),
        id: id.into(),
        total,
        ..Row::default()
    };
    let filled =
        |roster: &[u8], rows: &[Row]| Roster::new(Sheet::new(roster), None).unwrap().filled(rows);
    let canvas = |first: &str| {
        format!(
            "\u{feff}Student,ID,Section,P2 (77)\r\n    Points Possible,,,100\r\n\"Lee, Zoé\",0101,\"S1\",{first}\r\n\"Lee, Zoé\",102,S1,3\r\n"
        )
    };
    let done = filled(
        canvas("\"\"").as_bytes(),
        &[row("leezoe", "0101", Some(7.5)), row("x", "9", Some(1.0))],
    );
    assert_eq!((done.bytes, done.remarks.len()), (canvas("7.5").into_bytes(), 2));

    let moodle = |grade: &str| {
        format!(
            "\u{feff}Identifier;Full name;Grade\nParticipant 7;Zoé Lee{grade}\nParticipant 8;Şule Ak;"
        )
    };
    let utf16 = |text: String| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let done =
        filled(&utf16(moodle("")), &[row("Zoé Lee", "7", Some(20.0)), row("Şule Ak", "8", None)]);
    assert_eq!(done.bytes, utf16(moodle(";20")));

    // Its ids are not the download's, and two students have one name.
    let brightspace = |mark: &str| {
        format!(
            "OrgDefinedId,Last Name,First Name,A2 Points Grade <Numeric>,End\n#5,Lee,Sam,,#\n#06,Lee,Sam,,#\n#07,Lée,Zoe,{mark},#\n"
        )
    };
    let done = filled(
        brightspace("").as_bytes(),
        &[row("Zoe Lee", "5", Some(9.0)), row("Sam Lee", "88", Some(1.0))],
    );
    assert_eq!(done.bytes, brightspace("9").into_bytes());
}

#[test]
fn every_name_in_a_gradebook_is_text() {
    let names = ["Ann", "=1+1", "007", "March1", "true"];
    assert_eq!(names.map(text_cell), ["Ann", "'=1+1", "'007", "'March1", "'true"]);
}
