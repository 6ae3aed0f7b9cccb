//! Real Java, through the drivers: planted bugs are found and shrunk, and right solutions pass.
#![cfg(unix)]

mod common;

use std::fs;

use common::{Ran, script};
use tempfile::{TempDir, tempdir};

/// A folder with the solutions and the driver compiled, and the command that runs them.
fn compiled(program: &str, bug: &str) -> (TempDir, String) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("Planted.java"), include_str!("java/Planted.java")).unwrap();
    let class = match program {
        "part1" | "part4" => format!("Chains {} {{x}} {{in}} {{out}}", &program[4..]),
        _ => {
            script(&format!("testcase driver {program} > Driver.java"), folder.path()).answer();
            format!("Driver{}", if matches!(program, "part7" | "part8") { " {x}" } else { "" })
        }
    };
    script("javac *.java", folder.path()).answer();
    (folder, format!("java -cp . -Dbug={bug} {class}"))
}

/// Asserts that the bug is found, saved and reproduced. Returns the saved input's line count.
fn lines_of_counterexample(program: &str, bug: &str, options: &str, verdict: &str) -> usize {
    let (folder, command) = compiled(program, bug);
    let Ran { code, stdout, .. } = script(
        &format!("testcase stress {program} --seed 1 --seconds 120 {options} -- {command}"),
        folder.path(),
    );
    assert!(
        code == Some(1) && stdout.starts_with(verdict) && stdout.contains("Working:\n  # "),
        "{stdout}"
    );
    let again = script(stdout.lines().last().unwrap(), folder.path());
    assert!(
        again.stdout.starts_with(verdict) && again.stdout.ends_with("0 passed, 1 failed\n"),
        "{again:?}"
    );
    script(&format!("cat {program}-failure-1/*.in"), folder.path()).answer().lines().count()
}

macro_rules! logic_bugs {
    ($($name:ident: $program:literal $bug:literal $options:literal $verdict:literal;)*) => {$(
        #[test]
        fn $name() {
            assert!(lines_of_counterexample($program, $bug, $options, $verdict) <= 10);
        }
    )*};
}

logic_bugs! {
    a_wrapping_sum: "part1" "wrapping" "" "wrong answer";
    abs_for_floor_mod: "part1" "abs" "" "wrong answer";
    remainder_for_floor_mod: "part1" "remainder" "" "crashed";
    a_set_for_the_multiset: "part4" "set" "" "wrong answer";
    keeping_before_removing: "part4" "keep-first" "" "wrong answer";
    ties_counted_as_swaps: "bus-swaps" "ties" "--beyond" "wrong answer";
    a_missed_anti_diagonal: "sneaky-queens" "anti-diagonal" "" "wrong answer";
    the_earliest_slot_for_the_latest: "homework-plan" "earliest" "" "wrong answer";
}

#[test]
fn a_32_bit_swap_count() {
    // No line of up to 65,536 needs 2^31 swaps.
    assert!(lines_of_counterexample("bus-swaps", "narrow", "", "wrong answer") > 65_536);
}

#[test]
fn a_quadratic_solution() {
    assert!(
        lines_of_counterexample("bus-swaps", "quadratic", "--time-limit 3", "time limit") > 10_000
    );
}

#[test]
fn right_solutions_pass() {
    let programs = [
        "part1",
        "part4",
        "part5",
        "part6",
        "part7",
        "part8",
        "sneaky-queens",
        "peg-game",
        "coin-change",
        "homework-plan",
    ];
    // Counting ties is right for as long as priorities are distinct, as the assignment promises.
    for (program, bug) in
        programs.map(|program| (program, "none")).into_iter().chain([("bus-swaps", "ties")])
    {
        let (folder, command) = compiled(program, bug);
        for action in ["check", "stress --seed 2 --seconds 2"] {
            let report = script(
                &format!("testcase {action} {program} --time-limit 100 -- {command}"),
                folder.path(),
            )
            .answer();
            assert!(report.contains("passed"), "{report}");
        }
    }
}
