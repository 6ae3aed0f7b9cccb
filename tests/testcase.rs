//! The `testcase` program, with shell scripts as solutions.
#![cfg(unix)]

mod common;

use std::path::Path;

use common::{Ran, programs, run, script};
use tempfile::tempdir;

const SAMPLE: &str = "mkdir d; echo 3 > d/a.in; echo 3 > d/a.out";

fn in_scratch(text: &str) -> Ran {
    script(text, tempdir().unwrap().path())
}

#[test]
fn every_sample_passes_in_the_checkout_and_outside_it() {
    let inside = script("testcase check", Path::new(env!("CARGO_MANIFEST_DIR"))).answer();
    assert!(inside.ends_with(" passed, 0 failed\n"));
    assert_eq!(in_scratch("testcase check").answer().lines().last(), inside.lines().last());
    assert_eq!(
        in_scratch("for n in 01 02 03 04 05 06; do testcase $n; done").answer(),
        "true\nfalse\n".repeat(3)
    );
}

#[test]
fn our_programs_are_held_to_the_byte_and_need_samples() {
    let ran = in_scratch(
        "mkdir -p io-samples/part0; cd io-samples/part0; echo 1 2 > a.in; printf '1\\n2 \\n' > a.out; cd ../..; testcase check",
    );
    assert!(
        ran.stdout.contains(r#"line 2: expected "2 \n", found "2\n""#)
            && ran.stdout.contains("no samples"),
        "{ran:?}"
    );
    let summary = format!("0 passed, {} failed\n", programs().len() - 1);
    assert!(ran.code == Some(1) && ran.stdout.ends_with(&summary), "{ran:?}");
}

#[test]
fn a_course_folder_is_taken_as_it_is() {
    let folder = "mkdir -p io/sample_output; cd io; echo 5 4 > part1a-use-x-3.in; printf '14\\r\\n' > part1a-use-x-3.ans; \
        echo 7 > part1b-use-x-2.in; echo bad! 1 > part2a.in; cd ..";
    assert!(
        in_scratch(&format!("{folder}; testcase check part1 --dir io"))
            .answer()
            .ends_with("2 passed, 0 failed\n")
    );
    assert!(
        in_scratch(&format!("{folder}; testcase check part1 --dir io -- part1"))
            .answer()
            .ends_with("2 passed, 0 failed\n")
    );
    let queens = "mkdir sample_output; echo a1 > TestCase01-input.txt; echo Hooray > sample_output/TestCase01-output.txt";
    assert!(
        in_scratch(&format!("{queens}; testcase check sneaky-queens --dir . -- echo true"))
            .answer()
            .ends_with("1 passed, 0 failed\n")
    );
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    let cases = [
        ("-- echo 4", "wrong answer", "expected \"3\", found \"4\""),
        ("-- yes", "wrong answer", "flood of output on stdout"),
        ("-- sh -c 'echo oops >&2; exit 3'", "crashed", "oops"),
        ("--time-limit 0.1 -- sleep 100", "time limit", "over 0.1 s"),
        ("--memory-limit 50 -- part3 30000000", "memory limit", "over 50 MiB"),
    ];
    for (arguments, verdict, detail) in cases {
        let ran = in_scratch(&format!(
            "{SAMPLE}; testcase check part0 --dir d --gradescope r.json --trust {arguments}; echo $?; cat r.json >&2"
        ));
        assert!(
            ran.stdout.starts_with(verdict)
                && ran.stdout.contains(detail)
                && ran.stdout.ends_with("1 failed\n1\n"),
            "{ran:?}"
        );
        let results: serde_json::Value = serde_json::from_str(&ran.stderr).unwrap();
        assert_eq!(
            (&results["tests"][0]["score"], &results["tests"][0]["status"]),
            (&0.0.into(), &"failed".into())
        );
    }
}

#[test]
fn children_are_ended_and_ctrl_c_cleans_up() {
    // Reading the FIFO ends only once every process that holds it open is gone.
    let leaves_a_child = format!(
        "{SAMPLE}; mkfifo held; testcase check part0 --dir d -- sh -c 'exec 3> held; sleep 999 & cat' > log & cat held; wait $!"
    );
    assert_eq!(in_scratch(&leaves_a_child).answer(), "");
    let interrupted = "mkfifo held; mkdir tmp; TMPDIR=tmp testcase stress part0 --time-limit 999 -- sh -c 'sleep 999 > held' & \
        exec 3< held; kill -INT $!; cat <&3; wait $!; echo $?; ls -A tmp";
    assert_eq!(in_scratch(interrupted).answer(), "130\n");
    let killed = interrupted
        .replace("-INT", "-KILL")
        .replace("ls -A tmp", "until rmdir tmp 2> e; do sleep 0.1; done");
    assert_eq!(in_scratch(&killed.replace("999 > held", "999 > held & wait")).answer(), "137\n");
}

#[test]
fn bad_usage_is_exit_2() {
    in_scratch("testcase stress part0 -- ./missing").fails(2, "cannot start");
    in_scratch("testcase stress part7 -- cat").fails(2, "put {x} in COMMAND");
    in_scratch("testcase stress part0 -- cat {x}").fails(2, "takes no number");
    run("testcase gen part0 --shape odd", "").fails(2, "uniform, small");
    run("testcase gen bus-swaps --shape repeats", "").fails(2, "--beyond");
    run("testcase gen coin-change --size 101", "").fails(2, "--beyond");
    run("testcase driver part1", "").fails(2, "its own main");
    in_scratch("testcase check --dir nowhere").fails(1, "nowhere: No such file");
    run("testcase 07", "").fails(2, "01 to 06");
}

#[test]
fn a_command_never_meets_a_shell_and_saved_files_never_overwrite() {
    let text = "mkdir part0-failure-1; testcase stress part0 -- echo '$(touch x); y' > log; sh -c \"$(tail -1 log)\" | tail -1; ls -d *; ls part0-failure-1";
    assert_eq!(
        in_scratch(text).answer(),
        "0 passed, 1 failed\nlog\npart0-failure-1\npart0-failure-2\n"
    );
}

#[test]
fn a_seed_gives_the_same_input_everywhere() {
    assert_eq!(run("testcase gen eight-queens --size 4", "").answer(), "4\n");
    // SplitMix64's first output for seed 0 is 0xe220a8397b1dcdaf.
    assert_eq!(
        run("testcase gen part0 --size 1 --seed 0", "").answer(),
        format!("{}\n", 0xe220_a839_i64 - (1 << 31))
    );
}

#[test]
fn a_suite_passes_its_own_check_and_is_not_overwritten() {
    let ran = in_scratch(
        "testcase suite sneaky-queens s && testcase check sneaky-queens --dir s && testcase suite sneaky-queens s",
    );
    assert!(ran.stdout.contains(" (--seed ") && ran.stdout.ends_with(" passed, 0 failed\n"));
    ran.fails(1, "nothing was written");
}

#[test]
fn the_usual_layouts_are_paired_at_any_depth() {
    let layouts = [
        "a/secret/big/1.in a/secret/big/1.ans",
        "b/in/x.in b/out/x.out",
        "c/1.in c/1.a",
        "d/input1.txt d/output1.txt",
        "e/input/input00.txt e/output/output00.txt",
        "f/01 f/01.a",
        "g/in/1.txt g/out/1.txt",
    ];
    let write = |files: &str| {
        format!(
            "set -- {files}; mkdir -p t/$(dirname $1) t/$(dirname $2); echo 3 1 2 > t/$1; printf '# why\\r\\n7\\r\\n' | iconv -t UTF-16 > t/$2; "
        )
    };
    let ran = in_scratch(&format!(
        "{} echo 2 1 > t/alone.in; testcase check bus-swaps --dir t -- echo 7",
        layouts.map(write).concat()
    ));
    assert!(
        ran.stdout.contains("bus-swaps/a/secret/big/1\n")
            && ran.stdout.contains("alone (against our answer)"),
        "{ran:?}"
    );
    assert!(ran.stdout.ends_with("7 passed, 1 failed\n"), "{ran:?}");
    assert!(
        in_scratch("mkdir t; testcase check part0 --dir t")
            .stdout
            .contains("input1.txt with output1.txt")
    );
}

/// Format 1: the pairs that the first release saved, whose first value may look like a length.
#[test]
fn samples_saved_by_the_first_release_still_pass() {
    let saved = "mkdir t; printf '3\\n30\\n10\\n20\\n' > t/failure.in; echo 2 > t/failure.out; printf '1\\n5\\n' > t/alone.in";
    let ran = in_scratch(&format!(
        "{saved}; testcase check bus-swaps --dir t && testcase check bus-swaps --dir t -- bus-swaps --counted=no"
    ));
    assert_eq!(ran.answer().matches("2 passed, 0 failed").count(), 2);
    let saved = "mkdir t; printf '2\\n9\\n8\\n' > t/f-use-x-1.in; echo 2 > t/f-use-x-1.out";
    in_scratch(&format!("{saved}; testcase check part8 --dir t")).answer();
}

#[test]
fn a_failed_example_is_shown_with_the_format_and_both_streams() {
    let ran =
        in_scratch("testcase stress bus-swaps -- sh -c 'echo debug; echo trace >&2; bus-swaps'");
    let shown = [
        "the assignment's own example",
        "one integer a line",
        "Yours:\n  debug\n  2\n",
        "On stderr:\n  trace\n",
    ];
    assert!(shown.iter().all(|text| ran.stdout.contains(text)), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn signals_and_stray_children_are_handled() {
    let cases = [
        // A child in a session of its own holds the FIFO open.
        (
            "mkfifo held; testcase check part0 --dir d -- sh -c 'exec 3> held; setsid sleep 999 & cat' > log & cat held; wait $!; tail -1 log",
            "1 passed, 0 failed\n",
        ),
        (
            "trap '' HUP; testcase check part0 --dir d -- sh -c 'kill -HUP $PPID; sleep 0.1; cat' | tail -1",
            "1 passed, 0 failed\n",
        ),
        // The judge is stopped, as by Ctrl-Z, for longer than the limit.
        (
            "testcase check part0 --dir d --time-limit 2 -- sh -c 'kill -STOP $PPID; sleep 3; kill -CONT $PPID; cat' | tail -1",
            "1 passed, 0 failed\n",
        ),
        (
            "testcase check part0 --dir d -- sh -c 'test $(ulimit -s) -ge 65536 && cat' | tail -1",
            "1 passed, 0 failed\n",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(in_scratch(&format!("{SAMPLE}; {text}")).answer(), expected, "{text}");
    }
}

/// In a container the judge's session may have been started outside, and then its id is 0.
#[test]
#[cfg(target_os = "linux")]
fn stray_children_are_ended_inside_a_container() {
    let container = "unshare --map-root-user --pid --fork --mount-proc";
    if in_scratch(&format!("{container} true")).code != Some(0) {
        return eprintln!("skipped: this system does not allow `{container}`");
    }
    let inside = "mkfifo held; \
        testcase check part0 --dir d -- sh -c 'exec 3> held; setsid sleep 999 & cat' > log & \
        cat held; wait $!; tail -1 log";
    let ran = in_scratch(&format!("{SAMPLE}; {container} sh << 'END'\n{inside}\nEND"));
    assert_eq!(ran.answer(), "1 passed, 0 failed\n");
}

#[test]
fn every_program_gets_a_man_page_and_completions() {
    let counts = in_scratch("testcase manuals s; ls s/man/man1/part1.1 s/man/man1/testcase-stress.1; ls s/zsh/* | grep -c _").answer();
    let programs = programs().len();
    assert_eq!(counts, format!("s/man/man1/part1.1\ns/man/man1/testcase-stress.1\n{programs}\n"));
}
