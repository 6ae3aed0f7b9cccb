//! A class from its download to its import file, and the run that OUT remembers.
#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::path::Path;

use common::script;
use common::submissions::{Variant, copy, right};
use tempfile::tempdir;

const GRADE: &str = "testcase grade --class download.zip --out out --only coin-change";

/// Zips the `A2_Q2.java` of each student as Canvas names it. Some are wrong.
fn download(folder: &Path, students: &[(&str, bool)]) {
    let wrong = tempdir().unwrap();
    Variant::named("coin-change", "a table that stops at the greatest coin").write(wrong.path());
    let files = tempdir().unwrap();
    for (prefix, is_right) in students {
        let work = if *is_right { right("comp251-a2") } else { wrong.path().into() };
        let target = files.path().join(format!("{prefix}_A2_Q2.java"));
        fs::copy(work.join("app/src/main/java/a2/A2_Q2.java"), target).unwrap();
    }
    script(&format!("jar cfM download.zip -C '{}' .", files.path().display()), folder).answer();
}

fn gradebook(folder: &Path) -> String {
    fs::read_to_string(folder.join("out/gradebook.csv")).unwrap().replace("\r\n", "\n")
}

#[test]
fn a_killed_run_goes_on_to_the_same_files_and_takes_late_work() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let students = [("aa_11_1", true), ("bb_12_2", false), ("bb_13_3", true), ("cc_14_4", false)];
    download(folder, &students);
    let killed = format!(
        "{GRADE} --seed 5 > log & until grep -qs '^.1/' log || ! kill -0 $!; do sleep 0.02; done; kill -9 $!; wait"
    );
    script(&killed, folder);
    script(GRADE, folder);
    script(&format!("{} --seed 5", GRADE.replace("out out", "out whole")), folder);
    script("diff -r out whole", folder).answer();
    assert!(script(GRADE, folder).stdout.contains("4 students, 0 to grade"));

    download(folder, &[("dd_LATE_15_5", true)]);
    let roster = "Student,ID,Section,A2 (77)\n    Points Possible,,,20\n\"Bb, X\",13,S1,\n\"Ee, Y\",016,S1,\n";
    fs::write(folder.join("roster.csv"), roster).unwrap();
    let late = script(&format!("{GRADE} --roster roster.csv"), folder).stdout;
    assert!(late.contains("5 students, 1 to grade") && late.contains("Ee, Y"), "{late}");
    let rows = "aa,20,20,11,no,graded\nbb,0,0,12,no,graded\nbb,20,20,13,no,graded\n\
        cc,0,0,14,no,graded\ndd,20,20,15,yes,graded\n";
    assert_eq!(gradebook(folder), format!("name,coin-change,total,id,late,status\n{rows}"));
    let import = fs::read_to_string(folder.join("out/import.csv")).unwrap();
    assert_eq!(import, roster.replace("13,S1,", "13,S1,20"));
}

/// `tests/stored` has each format as it was released. Never write those files again.
#[test]
fn what_earlier_releases_stored_opens_whole() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for (name, rows) in [
        ("gradebook-1", ["\n'=a,20,20,,no,graded\n", "\n\"b, c\",0,0,,no,"]),
        ("run-1", ["\naa,20,20,11,no,graded\n", "\nbb,0,0,12,yes,graded\n"]),
    ] {
        let folder = tempdir().unwrap();
        copy(&stored.join(name), &folder.path().join("out"));
        download(folder.path(), &[("zz_99_9", true)]);
        let ran = script(GRADE, folder.path());
        let book = gradebook(folder.path());
        assert!(rows.iter().all(|row| book.contains(row)), "{book} {ran:?}");
        assert!(book.ends_with("zz,20,20,99,no,graded\n"), "{book}");
        assert!(name != "run-1" || ran.stdout.contains("(--seed 7)"), "{ran:?}");
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_autograder_grades_its_assignment_alone() {
    let folder = tempdir().unwrap();
    let submission = folder.path().join("submission");
    Variant::named("coin-change", "a table that stops at the greatest coin").write(&submission);
    copy(&right("sneaky-queens"), &submission);
    let text = "set -e; testcase autograder comp251-a2 a.zip > /dev/null; mkdir source; cd source; jar xf ../a.zip; \
        sed -i \"s|/autograder|$OLDPWD|g\" setup.sh run_autograder; bash setup.sh; bash run_autograder";
    script(text, folder.path()).answer();
    let results = fs::read(folder.path().join("results/results.json")).unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&results).unwrap()["score"], 80.0);
}
