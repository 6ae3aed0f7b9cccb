//! The student's loop: `watch`, `run`, and the failures that `grade` saves.
#![cfg(unix)]

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use common::submissions::{Variant, copy, right};
use common::{command, script};
use serde_json::Value;
use tempfile::tempdir;

const COINS: &str = "app/src/main/java/a2/A2_Q2.java";
const SHORT_TABLE: &str = "a table that stops at the greatest coin";

struct Watch(Child);

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn watch_follows_saves_that_rename_and_needs_no_terminal() {
    let folder = tempdir().unwrap();
    Variant::named("coin-change", SHORT_TABLE).write(folder.path());
    let mut watching = command("testcase watch --only A2_Q2 --time-limit 1");
    let mut watch = Watch(watching.current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(watch.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut report =
        || lines.by_ref().take_while(|line| !line.starts_with("Waiting")).collect::<String>();
    assert!(report().contains("change(new int[]{1, "));

    let right_text = fs::read_to_string(right("comp251-a2").join(COINS)).unwrap();
    for (old, new, shown) in [
        ("return -1;", "return -1", "';' expected"),
        ("return -1;", "while (true) {}", "likely an endless loop"),
        ("", "", "All passed"),
        ("return -1;", "return coins[-1];", "(A2_Q2.java:16)"),
    ] {
        fs::write(folder.path().join("swap~"), right_text.replace(old, new)).unwrap();
        fs::rename(folder.path().join("swap~"), folder.path().join(COINS)).unwrap();
        let report = report();
        assert!(report.contains(shown), "{report}");
    }
}

#[test]
fn run_shows_an_answer_and_its_prints_beside_ours() {
    let folder = tempdir().unwrap();
    Variant::with_body("coin-change", "change", "System.out.println(\"hello\"); return -1;")
        .write(folder.path());
    let wrong = script("echo 3 1 3 4 | testcase run A2_Q2 .", folder.path());
    assert_eq!(wrong.code, Some(1), "{wrong:?}");
    assert!(["hello", "6", "-1"].iter().all(|text| wrong.stdout.contains(text)), "{wrong:?}");
    script("echo 2 1 5 > in; testcase run coin-change . --input in", folder.path()).answer();
    let sum = script("echo 4 1 7 | testcase run part1 . --x 3", &right("comp2402-a3")).answer();
    assert!(sum.contains('6'), "{sum}");
}

#[test]
fn a_saved_failure_has_a_repro_that_compiles_and_gives_the_wrong_answer() {
    for (program, name) in [
        ("coin-change", SHORT_TABLE),
        ("bus-swaps", "a 32-bit count"),
        ("homework-plan", "the earliest slot"),
        ("peg-game", "a missed diagonal"),
        ("sneaky-queens", "a missed diagonal"),
        ("part2", "higher for ceiling"),
        ("part5", "emptying other"),
        ("part8", "unfinished"),
    ] {
        let folder = tempdir().unwrap();
        Variant::named(program, name).write(folder.path());
        script(&format!("testcase grade --only {program} --json r"), folder.path());
        let report: Value =
            serde_json::from_slice(&fs::read(folder.path().join("r")).unwrap()).unwrap();
        let saved = report["questions"][0]["saved"].as_str().unwrap();
        let printed = script(
            &format!(
                "javac -nowarn -d classes $(find . -name '*.java') '{saved}/Repro.java' 2> log || cat log; \
                 java -cp classes $(cd classes; find * -name Repro.class | sed 's/.class$//')"
            ),
            folder.path(),
        );
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '-');
            words.filter(|word| !word.is_empty()).map(String::from).collect()
        };
        let first = "cat failure.yours || cat failure-use-x-*.yours";
        let yours = script(first, saved.as_ref()).stdout;
        assert!(!yours.is_empty(), "{program}");
        let shown = words(&printed.answer());
        assert!(
            words(&yours).iter().all(|word| shown.contains(word)),
            "{program}: {yours} {shown:?}"
        );
    }
}

#[test]
fn the_line_where_the_time_goes_is_named() {
    let folder = tempdir().unwrap();
    copy(&right("comp2402-a3"), folder.path());
    let text =
        "sed -i.old 's/new ArrayList/new LinkedList/' */Part2.java; testcase grade --only part2";
    let report = script(text, folder.path()).stdout;
    assert!(report.contains("time goes at comp2402w22a3.Part2.doIt(Part2.java:13)"), "{report}");
}

#[test]
fn copies_that_differ_are_all_graded() {
    let folder = tempdir().unwrap();
    copy(&right("comp251-a2"), folder.path());
    Variant::named("coin-change", SHORT_TABLE).write(&folder.path().join("backup"));
    let ran = script("testcase grade --only coin-change", folder.path());
    assert_eq!(ran.code, Some(1));
    assert!(ran.stdout.contains(&format!(" backup/{COINS}")), "{ran:?}");
    assert!(ran.stdout.contains(&format!(" {COINS}")), "{ran:?}");
}
