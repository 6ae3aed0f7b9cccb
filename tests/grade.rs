//! `testcase` on real Java and C++: right submissions pass, and planted faults get their verdicts.
#![cfg(unix)]

mod common;

use std::fs;
use std::path::Path;

use common::script;
use common::submissions::{Variant, copy, right};
use serde_json::Value;
use tempfile::tempdir;

fn json_in(folder: &Path, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.join(name)).unwrap()).unwrap()
}

/// What is untrue in the grade of a variant.
fn flaws_of(variant: &Variant, seed: &str) -> Option<String> {
    let folder = tempdir().unwrap();
    variant.write(folder.path());
    let start = std::time::Instant::now();
    let ran = script(
        &format!("testcase grade --only {} --seed {seed} --json r.json", variant.program),
        folder.path(),
    );
    println!("{:5.1} s  {}: {}", start.elapsed().as_secs_f64(), variant.program, variant.name);
    let question = &json_in(folder.path(), "r.json")["questions"][0];
    let findings = question["findings"].as_array().unwrap();
    let messages: Vec<&str> =
        findings.iter().map(|finding| finding["message"].as_str().unwrap()).collect();
    let named = messages.iter().filter(|message| message.contains("likely cause: "));
    let share = question["marks"].as_f64().unwrap() / question["of"].as_f64().unwrap();
    let is_true = question["verdict"] == variant.verdict
        && ran.code == Some((variant.verdict != "passed").into())
        && findings.iter().all(|finding| finding["values"].as_u64() <= Some(variant.most_values))
        && variant.marked('?').iter().all(|text| ran.stdout.contains(text))
        && variant
            .marked('!')
            .iter()
            .all(|text| messages.iter().any(|message| message.contains(text)))
        && named.count() == variant.marked('!').len()
        && match variant.verdict {
            "passed" => share == 1.0,
            "inefficient" => (0.5..=0.8).contains(&share),
            "broken rule" => (0.5..=0.95).contains(&share),
            _ => share < 0.85,
        };
    (!is_true)
        .then(|| format!("{}, {}:\n{}{}", variant.program, variant.name, ran.stdout, ran.stderr))
}

fn assert_verdicts(is_wanted: impl Fn(&Variant) -> bool) {
    let seed = std::env::var("GRADE_SEED").unwrap_or("1".into());
    let variants: Vec<Variant> = Variant::all().into_iter().filter(is_wanted).collect();
    let flaws: Vec<String> =
        variants.iter().filter_map(|variant| flaws_of(variant, &seed)).collect();
    assert!(!variants.is_empty() && flaws.is_empty(), "{}", flaws.join("\n"));
}

#[test]
fn faults_in_the_parts_get_their_verdicts() {
    assert_verdicts(|variant| {
        !variant.is_slow && variant.verdict != "passed" && variant.program.starts_with("part")
    });
}

#[test]
fn faults_in_the_other_questions_get_their_verdicts() {
    assert_verdicts(|variant| {
        !variant.is_slow && variant.verdict != "passed" && !variant.program.starts_with("part")
    });
}

#[test]
#[ignore = "for make test-slow"]
fn slow_faults_get_their_verdicts() {
    assert_verdicts(|variant| variant.is_slow);
}

#[test]
fn right_solutions_in_other_styles_pass() {
    assert_verdicts(|variant| variant.verdict == "passed");
}

#[test]
fn right_submissions_get_full_marks_from_a_folder_a_zip_or_a_file() {
    let folder = tempdir().unwrap();
    for assignment in ["comp2402-a3", "comp251-a2", "sneaky-queens", "eight-queens"] {
        copy(&right(assignment), &folder.path().join(assignment));
    }
    let as_saved_on_windows = "iconv -t UTF-16 sneaky-queens/SneakyQueens.java > 'SneakyQueens (1).java'; testcase grade Sneaky*.java";
    let cases = [
        ("cd comp2402-a3; testcase grade", "74 / 74"),
        ("jar cfM a2.zip comp251-a2; testcase grade a2.zip", "100 / 100"),
        (as_saved_on_windows, "100 / 100"),
        ("testcase grade eight-queens/Project2.cpp", "100 / 100"),
    ];
    for (text, total) in cases {
        let report = script(text, folder.path()).answer();
        assert!(
            report.lines().any(|line| line.starts_with("total") && line.ends_with(total)),
            "{report}"
        );
    }
}

#[test]
fn a_broken_or_missing_file_costs_one_question_and_nothing_is_stale() {
    let folder = tempdir().unwrap();
    Variant::named("coin-change", "a syntax error").write(folder.path());
    let ran = script(
        "cd app/src/main/java/a2; rm A2_Q1.java; echo stale > A2_Q4.class; cd -; testcase grade --json r.json",
        folder.path(),
    );
    let report = json_in(folder.path(), "r.json");
    let verdicts: Vec<&Value> = report["questions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|question| &question["verdict"])
        .collect();
    assert_eq!(verdicts, ["missing", "compile error", "passed", "passed"], "{ran:?}");
    script("mkdir empty; testcase grade empty", folder.path()).fails(2, "no question was found");
    script("PATH=$(dirname $(command -v testcase)) JAVA_HOME= testcase grade", folder.path())
        .fails(2, "no javac");
    script("head -c 5000000 /dev/zero > A2_Q4.java; jar cfM big.zip A2_Q4.java; testcase grade big.zip", folder.path()).fails(2, "4 MiB");
}

#[test]
fn stress_on_a_submission_saves_a_failure_that_check_runs_again() {
    let folder = tempdir().unwrap();
    Variant::named("coin-change", "a table that stops at the greatest coin").write(folder.path());
    let found = script("testcase stress coin-change . --seed 1", folder.path());
    assert!(found.code == Some(1) && found.stdout.starts_with("wrong answer"), "{found:?}");
    let again = script(found.stdout.lines().last().unwrap(), folder.path());
    assert!(
        again.stdout.starts_with("wrong answer") && again.stdout.ends_with("0 passed, 1 failed\n"),
        "{again:?}"
    );
    let passed = script(
        "testcase stress homework-plan . --seconds 1 && testcase check homework-plan .",
        folder.path(),
    )
    .answer();
    assert!(
        passed.contains("passed: no failure in ") && passed.ends_with(" passed, 0 failed\n"),
        "{passed}"
    );
}

#[test]
fn every_driver_works_on_the_real_classes() {
    let cases = [
        ("comp2402-a3", "part5 part6", "Driver"),
        ("comp2402-a3", "part7 part8", "Driver {x}"),
        ("comp251-a2", "peg-game coin-change homework-plan bus-swaps", "Driver"),
        ("sneaky-queens", "sneaky-queens", "Driver"),
    ];
    for (assignment, programs, command) in cases {
        let folder = tempdir().unwrap();
        copy(&right(assignment), folder.path());
        let text = format!(
            "set -e; for program in {programs}; do testcase driver $program > Driver.java; \
             javac --release 8 -nowarn -d . $(find . -name '*.java'); testcase check $program -- java -cp . {command}; done"
        );
        assert!(script(&text, folder.path()).answer().ends_with(" passed, 0 failed\n"));
    }
}

/// Grades `variant` with this `setting` before the command, and asserts that it passes.
fn assert_passes_with(variant: &Variant, setting: &str) {
    let folder = tempdir().unwrap();
    variant.write(&folder.path().join("work"));
    script(&format!("{setting} testcase grade work --only {}", variant.program), folder.path())
        .answer();
}

#[test]
fn java_is_graded_whatever_the_users_settings_are() {
    let accents = Variant::named("coin-change", "names with accents");
    let source = "work/app/src/main/java/a2/A2_Q2.java";
    // As with mise, `javac` is a link to one program that acts by the name that it is called by.
    let manager = "mkdir bin; printf '#!/bin/sh\\nexec %s/$(basename $0) \"$@\"' $(dirname $(command -v javac)) > manager; \
        chmod +x manager; ln -s ../manager bin/javac; PATH=$PWD/bin:$PATH";
    let settings = format!(
        "iconv -t WINDOWS-1252 -f UTF-8 {source} > old; mv old {source}; mkdir Şule李; {manager} \
         TMPDIR=$PWD/Şule李 XDG_CACHE_HOME=$PWD/cache LANG= LC_ALL= JDK_JAVAC_OPTIONS=--wrong"
    );
    assert_passes_with(&accents, &settings);
}

#[test]
fn cpp_is_graded_with_each_compiler_in_any_language() {
    let in_windows_1252 =
        "iconv -t WINDOWS-1252 -f UTF-8 work/Project2.cpp > old; mv old work/Project2.cpp;";
    let french = "LANG=C.UTF-8 LANGUAGE=fr";
    for name in ["Visual Studio's extensions", "as Visual Studio takes it"] {
        let variant = Variant::named("eight-queens", name);
        assert_passes_with(&variant, &format!("{in_windows_1252} {french} CXX=g++"));
        assert_passes_with(&variant, "CXX=$(command -v clang++)");
    }
    let folder = right("eight-queens");
    script("CXX=g+++ testcase grade", &folder).fails(2, "CXX: found \"g+++\"");
    script("CXX=false testcase grade", &folder).fails(2, "makes no C++ program that runs");
}

#[test]
fn archives_are_opened_whatever_their_method_and_depth() {
    let folder = tempdir().unwrap();
    copy(&right("sneaky-queens"), folder.path());
    let pack = "python3 -c 'import zipfile; zipfile.ZipFile(\"inner.zip\", \"w\", zipfile.ZIP_BZIP2).write(\"SneakyQueens.java\")'; \
        tar czf work.tar.gz inner.zip; mkdir in; jar cfM in/outer.zip work.tar.gz";
    let report = script(&format!("{pack}; testcase grade in"), folder.path()).answer();
    assert!(report.contains("100 / 100"), "{report}");
    // Deflate64 is method 9, and a stream that is only stored blocks is the same in it.
    let deflate64 = "python3 -c 'import zipfile; z = zipfile.ZipFile(\"w.zip\", \"w\", 8, compresslevel=0); z.write(\"SneakyQueens.java\"); z.close(); \
        b = bytearray(open(\"w.zip\", \"rb\").read()); b[8] = b[b.rfind(b\"PK\\1\\2\") + 10] = 9; open(\"w.zip\", \"wb\").write(b)'";
    script(&format!("{deflate64}; testcase grade w.zip"), folder.path()).answer();
}
