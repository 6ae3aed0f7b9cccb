//! What all programs share: arguments, files, pipes and limits.
#![cfg(unix)]

mod common;

use std::fs;

use common::{command, feed, programs, run, script};
use tempfile::tempdir;

#[test]
fn every_help_has_an_example_that_holds() {
    for program in programs() {
        assert_eq!(
            run(&format!("{program} --version"), "").answer(),
            format!("{program} {}\n", env!("CARGO_PKG_VERSION"))
        );
        let help = run(&format!("{program} --help"), "").answer();
        let (line, answer) = help.split_once("Example:\n  $ ").unwrap().1.split_once('\n').unwrap();
        if program != "testcase" {
            let folder = tempdir().unwrap();
            let expected: String =
                answer.lines().map(|line| format!("{}\n", line.trim())).collect();
            assert_eq!(script(line, folder.path()).answer(), expected);
            let explained = script(&format!("{line} --explain"), folder.path()).answer();
            let working = explained.strip_suffix(&expected).expect("the answer comes last");
            assert!(
                !working.is_empty() && working.lines().all(|line| line.starts_with("# ")),
                "{explained}"
            );
        }
    }
}

#[test]
fn a_long_working_is_cut_to_its_ends() {
    let explained = run("part4 1000000000000000000 --explain", "10 20 5 3 2 24").answer();
    assert!(
        explained.contains("# step 1: index 0 holds 10")
            && explained.contains("# step 1000000000000000000: index 5")
    );
    assert_eq!(explained.lines().count(), 19);
}

#[test]
fn bad_usage_is_exit_2() {
    run("part1 data.txt", "").fails(2, "X comes first");
    run("part1 -1", "").fails(2, "from 0 to");
    run("part0 a b c", "").fails(2, "unexpected argument 'c'");
    run("part7", "").fails(2, "<Y>");
    feed(command("part0").env("ALGOFILTERS_SIMD", "avx3"), b"")
        .fails(2, "ALGOFILTERS_SIMD: found \"avx3\"");
    feed(command("part0").env("ALGOFILTERS_THREADS", "0"), b"").fails(2, "ALGOFILTERS_THREADS");
    run("part7 0", "").fails(2, "modulus is 0");
    run("eight-queens 13", "").fails(2, "4 to 12");
    run("eight-queens --count 21", "").fails(2, "1 to 20");
    run("eight-queens --squares 3", "").fails(2, "1, or 4 to");
}

#[test]
fn the_time_goes_to_stderr_only_when_asked_for() {
    assert!(run("part0 --time", "1").stderr.starts_with("Execution time: 0."));
    assert_eq!(run("part0", "1").stderr, "");
}

#[test]
fn files_are_handled_with_care() {
    let cases = [
        ("echo +7 > f; part0 f f; cat f", "7\n"),
        ("echo 7 | part0 - out; part0 out -", "7\n"),
        (
            "echo old > f; chmod 640 f; ln -s f link; echo 7 | part0 - link; cat f; ls -l f link | cut -c1-7",
            "7\n-rw-r--\nlrwxrwx\n",
        ),
        ("ln -s new link; echo 7 | part0 - link; cat new", "7\n"),
        ("mkfifo pipe; cat pipe & echo 7 | part0 - pipe; wait; test -p pipe", "7\n"),
        ("echo old > f; echo 7 | part0 - /dev/stdout >> f; cat f", "old\n7\n"),
        ("echo 1 > a; { echo 0; part0 a /dev/stdout; echo 2; } > f; cat f", "0\n1\n2\n"),
        ("echo 1 > f; part0 f /dev/stdout >> f; part0 f /dev/fd/3 3>> f; echo $?; cat f", "1\n1\n"),
        ("echo 1 > a; echo 9 > k.in; ln -s k.in link; part0 a link; echo $?; cat k.in", "2\n9\n"),
        ("mkfifo pipe; part1 1 pipe & exec 3> pipe; echo 5 >&3; wait $!", "5\n"),
        ("{ echo x9; seq 99999; } > f; { read title; part8 1; cat; } < f", "1\n"),
        ("echo 1 > a.in; echo 2 > b.in; part0 *.in; echo $?; cat b.in", "2\n2\n"),
        (
            "echo 1 | part0 >&-; echo $?; part1 <&-; echo $?; echo 1 | part0 - f >&-; cat f",
            "1\n1\n1\n",
        ),
        (
            "(sleep 0.2; seq 99999) | python3 -c 'import os; os.set_blocking(0, False); os.set_blocking(1, False); \
             os.execvp(\"part0\", [\"part0\"])' | (sleep 0.4; wc -l) | tr -d ' '",
            "99999\n",
        ),
        ("echo 1 > f; part0 f >> f; echo $?; cat f", "1\n1\n"),
        ("echo x7 | part0 - out; part0 missing out; part0 . out; echo $?; ls -A", "1\n"),
        ("yes 5 | part1 1; yes a1 | sneaky-queens", "5\nfalse\n"),
        ("yes 5 | { part0 2>&1; echo $? > code; } | head -1; cat code", "5\n0\n"),
        ("eight-queens --squares 100000 | sneaky-queens --size 100000", "true\n"),
        // The FIFO holds the program in mid-write until it is killed.
        (
            "echo old > out; mkfifo in; part0 in out & exec 3> in; yes 5 | head -900000 >&3; kill -9 $!; wait; cat out; ls -A",
            "old\nin\nout\n",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(script(text, tempdir().unwrap().path()).answer(), expected, "{text}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_room_is_a_message() {
    let folder = tempdir().unwrap();
    script("echo 1 | part0 > /dev/full", folder.path()).fails(1, "No space left");
    script("echo old > out; ulimit -v 200000; yes 5 | part1 9 - out", folder.path())
        .fails(1, "part1: out of memory");
    script("trap '' XFSZ; ulimit -f 8; yes 5 | part0 - out", folder.path())
        .fails(1, "File too large");
    assert_eq!(script("ls -A; cat out", folder.path()).answer(), "out\nold\n");
}

#[test]
fn a_bad_line_in_a_large_file_is_found_and_out_is_untouched() {
    let folder = tempdir().unwrap();
    let values = run("testcase gen part0 --size 400000", "").answer();
    fs::write(folder.path().join("out"), "old").unwrap();
    for (line, ending) in
        [(1, "\n"), (187, "\r\n"), (11_916, "\n"), (250_001, "\r"), (400_000, "\r\n")]
    {
        let mut lines: Vec<&str> = values.lines().collect();
        lines[line - 1] = "12x";
        fs::write(folder.path().join("in"), lines.join(ending)).unwrap();
        for program in ["part0", "part1 5"] {
            script(&format!("{program} in out"), folder.path())
                .fails(1, &format!("in: line {line}: found \"12x\""));
            assert_eq!(fs::read(folder.path().join("out")).unwrap(), b"old");
        }
        assert_eq!(script("part0 in", folder.path()).stdout.lines().count(), line - 1);
    }
}

#[test]
fn a_long_pipe_is_read_whole_and_is_not_waited_for_once_the_answer_is_final() {
    let folder = tempdir().unwrap();
    let cases = [
        (
            "testcase gen part0 --size 2000000 > in; cat in | part0 | cmp - in && echo same",
            "same\n",
        ),
        // The writer stays open until the program has ended.
        (
            "mkfifo pipe; sneaky-queens pipe & exec 3> pipe; { eight-queens --squares 2000000; echo a1; } >&3; wait $!",
            "false\n",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(script(text, folder.path()).answer(), expected, "{text}");
    }
}

#[test]
fn many_coin_systems_are_answered_in_order() {
    let text = "3\n1 5 8\n2\n1 7\n3\n4 3 1\n".repeat(30_000);
    for line in ["coin-change", "coin-change --method dp"] {
        assert!(run(line, &text).answer() == "10\n-1\n6\n".repeat(30_000), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn out_keeps_its_access_control_list() {
    const NAME: &str = "system.posix_acl_access";
    let folder = tempdir().unwrap();
    let out = folder.path().join("out");
    fs::write(&out, "old").unwrap();
    // The version, and then a tag, permissions and an id for the owner, a user, the group, the mask and others.
    let entries: [[u32; 2]; 5] =
        [[0x6_0001, !0], [0x6_0002, 65534], [0x4, !0], [0x6_0010, !0], [0x20, !0]];
    let list: Vec<u8> =
        [2].iter().chain(entries.as_flattened()).flat_map(|word| word.to_le_bytes()).collect();
    if rustix::fs::setxattr(&out, NAME, &list, rustix::fs::XattrFlags::empty()).is_err() {
        return println!("this file system has no access control lists");
    }
    assert_eq!(script("echo 7 | part0 - out; cat out", folder.path()).answer(), "7\n");
    let mut kept = [0; 100];
    let length = rustix::fs::getxattr(&out, NAME, &mut kept[..]).unwrap();
    assert_eq!(kept[..length], list);
}
