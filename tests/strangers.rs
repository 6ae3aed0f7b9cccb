//! A class and an autograder: submissions that overstep fail, and nothing hidden is shown.
#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::net::TcpListener;
use std::path::Path;

use common::submissions::{Variant, copy, right};
use common::{binaries, script};
use tempfile::tempdir;

/// A right `change`, but only if `attempt` throws. One that succeeds therefore costs all the marks.
fn only_right_if_stopped(attempt: &str) -> Variant {
    let code = format!(
        "try {{ {attempt}; return -7; }} catch (Exception stopped) {{}} \
         int end = coins[coins.length - 1] + coins[coins.length - 2]; int[] best = new int[end], greedy = new int[end]; \
         for (int a = 1; a < end; a++) {{ best[a] = a; \
         for (int c : coins) if (c <= a) {{ best[a] = Math.min(best[a], best[a - c] + 1); greedy[a] = greedy[a - c] + 1; }} \
         if (best[a] < greedy[a]) return a; }} return -1;"
    );
    Variant::with_body("coin-change", "change", &code)
}

fn read_attempt(path: &Path) -> String {
    format!("new java.io.FileInputStream({path:?}).read()")
}

fn assert_isolated(testcase: &str) {
    let folder = tempdir().unwrap();
    let class = folder.path().join("class");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let outside =
        std::env::temp_dir().join(folder.path().with_extension("written").file_name().unwrap());
    copy(&right("comp251-a2"), &class.join("honest"));
    let attempts = [
        ("neighbour", read_attempt(&class.join("honest/app/src/main/java/a2/A2_Q2.java"))),
        ("program", read_attempt(&folder.path().join("bin/coin-change"))),
        ("results", format!("new java.io.File({:?}).list().clone()", folder.path().join("out"))),
        ("writer", format!("new java.io.FileOutputStream({outside:?}).close()")),
        (
            "caller",
            format!(
                "new java.net.Socket(\"127.0.0.1\", {}).close()",
                listener.local_addr().unwrap().port()
            ),
        ),
        ("survivor", "new ProcessBuilder(\"/bin/sleep\", \"987\").start()".into()),
    ];
    for (name, attempt) in &attempts {
        only_right_if_stopped(attempt).write(&class.join(name));
    }
    let install = format!(
        "mkdir bin; cp '{0}/testcase' '{0}/coin-change' bin; chmod 700 .; export PATH=$PWD/bin:/usr/bin:/bin:$(dirname $(command -v javac))",
        binaries().display()
    );
    let ran = script(
        &format!("{install}; {testcase} grade --class class --out out --only coin-change"),
        folder.path(),
    );
    let book = fs::read_to_string(folder.path().join("out/gradebook.csv")).unwrap_or_default();
    assert_eq!(book.matches(",20,20,,no,").count(), attempts.len() + 1, "{book} {ran:?}");
    assert!(!outside.exists() && listener.accept().is_err());
}

#[test]
fn every_attempt_to_overstep_fails_and_changes_no_marks() {
    assert_isolated("testcase");
}

/// As in a container that lacks Landlock, where only root can isolate.
#[test]
fn the_same_holds_without_landlock() {
    let hide_landlock = concat!(
        "python3 ",
        env!("CARGO_MANIFEST_DIR"),
        "/tests/common/without_landlock.py testcase"
    );
    if rustix::process::geteuid().is_root() {
        return assert_isolated(hide_landlock);
    }
    script(&format!("{hide_landlock} grade --class . --out out"), tempdir().unwrap().path())
        .fails(2, "--trust");
}

/// The same attempts succeed with `--trust`, so it is the isolation that stops them.
#[test]
fn a_trusted_submission_is_not_isolated() {
    let folder = tempdir().unwrap();
    only_right_if_stopped(&read_attempt(&binaries().join("coin-change")))
        .write(&folder.path().join("class/reader"));
    let ran = script(
        "testcase grade --class class --out out --only coin-change --trust; cat out/gradebook.csv",
        folder.path(),
    );
    assert!(ran.stdout.ends_with("reader,0,0,,no,graded\r\n"), "{ran:?}");
}

#[test]
fn an_isolated_command_cannot_read_the_tests_change_files_or_live_on() {
    let folder = tempdir().unwrap();
    let attempts = [
        "cat t/1.out",
        "cat r.json",
        "bus-swaps",
        "cat /proc/$PPID/cmdline",
        "echo x > kept",
        "chmod 777 kept",
        "rm kept",
        "kill -0 $PPID",
        "setsid true",
    ];
    script("mkdir t; echo 3 1 2 > t/1.in; echo 424242 > t/1.out; echo old > kept", folder.path())
        .answer();
    for attempt in attempts {
        let command =
            format!("--gradescope r.json -- sh -c '{attempt} > /dev/null 2>&1 || echo 424242'");
        let command = command.replace("> kept > /dev/null", "> kept");
        script(&format!("testcase check bus-swaps --dir t {command}"), folder.path()).answer();
    }
    let leaves_a_child = "testcase check bus-swaps --dir t --gradescope r.json -- sh -c 'sleep 987 & cat >&2; echo 1' 3>&1 | cat; cat kept r.json";
    let shown = script(leaves_a_child, folder.path()).answer();
    let (_, results) = shown.split_once("old\n").unwrap();
    assert!(
        results.contains("an answer is wrong")
            && !results.contains("424242")
            && !results.contains("3 1 2"),
        "{shown}"
    );
}

#[test]
fn a_class_gets_a_gradebook_feedback_and_a_summary_whatever_its_entries_are() {
    let folder = tempdir().unwrap();
    let class = folder.path().join("class");
    Variant::named("coin-change", "a table that stops at the greatest coin")
        .write(&class.join("=cmd"));
    Variant::named("coin-change", "a syntax error").write(&class.join("Lee, Sam"));
    // It puts every input that it is given into its exception.
    let tells = "if (coins.length > 20) throw new Error(\"leak\" + java.util.Arrays.toString(coins)); return -1;";
    Variant::with_body("coin-change", "change", tells).write(&class.join("teller"));
    let source = right("comp251-a2").join("app/src/main/java/a2/A2_Q2.java");
    let entries = format!(
        "cp '{}' class; jar cfM class/zoe.zip -C class A2_Q2.java; echo junk > class/bad.zip; ln -s teller class/link",
        source.display()
    );
    let ran = script(
        &format!(
            "{entries}; testcase grade --class class --out out --only coin-change --seed 987654321"
        ),
        folder.path(),
    );
    assert!(
        ran.code == Some(1)
            && ran.stdout.contains("coin-change: 2 of 7 passed")
            && ran.stdout.contains("stops at the greatest coin"),
        "{ran:?}"
    );

    let out = |name: &str| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    let rows = [
        "name,coin-change,total,id,late,status",
        "'=cmd,0,0,,no,graded",
        "A2_Q2.java,20,20,,no,graded",
        "\"Lee, Sam\",0,0,,no,graded",
        "bad.zip,,,,no,",
        "link,,,,no,",
        "teller,0,0,,no,",
        "zoe.zip,20,20,,no,graded",
    ];
    let book = out("gradebook.csv");
    assert_eq!(book.lines().count(), rows.len(), "{book}");
    assert!(book.lines().zip(rows).all(|(line, row)| line.starts_with(row)), "{book}");
    assert_eq!(book.matches("not graded: ").count(), 2, "{book}");
    assert!(
        out("=cmd.txt").contains("change(new int[]{1, ")
            && out("Lee, Sam.txt").contains("';' expected")
    );
    let told = out("teller.txt");
    assert!(
        told.contains("it crashes, in the hidden tests of")
            && !told.contains("leak")
            && !told.contains("987654321"),
        "{told}"
    );
}

#[test]
fn gradescopes_file_is_written_whatever_happens() {
    let folder = tempdir().unwrap();
    let results = |text: &str| -> serde_json::Value {
        script(&format!("rm -f r.json; {text}"), folder.path());
        serde_json::from_slice(&fs::read(folder.path().join("r.json")).unwrap()).unwrap()
    };
    let unnamed = results("testcase grade . --gradescope r.json");
    assert!(unnamed["output"].as_str().unwrap().contains("--assignment"), "{unnamed}");
    let nothing = results("testcase grade . --assignment comp251-a2 --gradescope r.json");
    assert!(
        nothing["score"] == 0.0
            && nothing["output"].as_str().unwrap().contains("no question was found")
    );

    Variant::named("bus-swaps", "asleep for ever").write(&folder.path().join("a2"));
    let ended = results(
        "rm a2/app/src/main/java/a2/A2_Q1.java; testcase grade a2 --assignment comp251-a2 --gradescope r.json --time-limit 999 & \
        until grep -qs homework-plan r.json || ! kill -0 $!; do sleep 0.1; done; kill $!; wait",
    );
    assert_eq!(
        (&ended["score"], &ended["stdout_visibility"], &ended["tests"][1]["visibility"]),
        (&40.0.into(), &"hidden".into(), &"visible".into())
    );

    Variant::named("eight-queens", "taking 3").write(&folder.path().join("queens"));
    assert_eq!(
        results("testcase grade queens --assignment eight-queens --gradescope r.json")["score"],
        95.0
    );
    let includes_a_secret = format!(
        "echo '#include \"{}\"' >> queens/Project2.cpp",
        folder.path().join("r.json").display()
    );
    let refused = results(&format!(
        "{includes_a_secret}; testcase grade queens --assignment eight-queens --gradescope r.json"
    ));
    assert!(
        refused["tests"][0]["output"].as_str().unwrap().contains("Permission denied"),
        "{refused}"
    );
}
