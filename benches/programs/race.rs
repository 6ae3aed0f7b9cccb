//! Races each program against `peer.cpp`, with `wc -l` as the floor.

use std::process::Command;
use std::time::Duration;

use crate::Choice;
use crate::timing::{self, Feed, ours, scratch};

const M: usize = 1_000_000;
/// After so long, a virtual machine has handed its idle memory back, as before a user's one run.
const IDLE: Duration = Duration::from_secs(4);
const COLUMNS: [&str; 7] =
    ["Command", "Shape", "Size", "Ours, ms", "Peer, ms", "Peer / ours", "`wc -l`, ms"];

/// A command, and the shape and size of its input.
#[derive(Clone, Copy)]
struct Row<'a> {
    line: &'a str,
    shape: &'a str,
    size: usize,
}

const fn row(line: &'static str, shape: &'static str, size: usize) -> Row<'static> {
    Row { line, shape, size }
}

const HEADLINES: [Row; 26] = [
    row("part0", "uniform", 10 * M),
    row("part0", "mixed-lengths", 10 * M),
    row("part1 3", "uniform", 6),
    row("part1 2000000000", "uniform", 10 * M),
    row("part1 2000000000", "one-cycle", 10 * M),
    row("part2 2000000000", "uniform", 10 * M),
    row("part2 2000000000", "one-cycle", 10 * M),
    row("part3 2402", "uniform", 10 * M),
    row("part3 1000000", "uniform", M),
    row("part3 5000000", "uniform", 5 * M),
    row("part4 100000000", "uniform", M),
    row("part4 10000000", "one-cycle", 10 * M),
    row("part5", "uniform", 10 * M),
    row("part6", "uniform", 10 * M),
    row("part7 3", "uniform", 10 * M),
    row("part8 1000", "uniform", 10 * M),
    row("part8 5000000", "uniform", 10 * M),
    row("sneaky-queens", "safe", 30_000),
    row("sneaky-queens", "safe", 6 * M),
    row("eight-queens --count 15", "", 0),
    row("peg-game", "uniform", 2000),
    row("coin-change", "canonical", 200_000),
    row("coin-change --method dp", "canonical", 2000),
    row("homework-plan", "tight", 10 * M),
    row("bus-swaps", "uniform", M),
    row("bus-swaps", "uniform", 10 * M),
];

const FIRST_RUNS: [Row; 3] = [
    row("part1 2000000000", "uniform", 10 * M),
    row("part8 5000000", "uniform", 10 * M),
    row("bus-swaps", "uniform", 10 * M),
];

pub fn compile_peer() {
    let mut compile = Command::new(std::env::var_os("CXX").unwrap_or("g++".into()));
    compile.args(["-std=c++17", "-O3", "-march=native", "benches/peer.cpp", "-o"]);
    let status = compile.arg(scratch("peer")).status().expect("a C++ compiler, as g++ or CXX");
    assert!(status.success());
}

fn peer(line: &str) -> Command {
    let line = line.replace("eight-queens --count", "count-queens").replace(" --method ", "-");
    let mut command = Command::new(scratch("peer"));
    command.args(line.split(' '));
    command
}

pub fn headlines(choice: &Choice) {
    table("race", &HEADLINES, choice, Duration::ZERO);
}

pub fn first_runs(choice: &Choice) {
    table("first", &FIRST_RUNS, choice, IDLE);
}

fn table(name: &str, rows: &[Row], choice: &Choice, pause: Duration) {
    let wanted = rows.iter().filter(|row| choice.wants(name, row.line, row.shape));
    for (at, &row) in wanted.enumerate() {
        if at == 0 {
            println!("\n{name}:");
            timing::print_head(&COLUMNS, 2);
        }
        race(row, choice.feed, pause);
    }
}

pub fn every_shape(size: usize, choice: &Choice) {
    let laps = 2 * size;
    let half = size / 2;
    let lines = format!(
        "part0,part1 {laps},part2 {laps},part3 {half},part4 {laps},part5,part6,part7 1,part7 3,part8 10,part8 {half},\
         sneaky-queens,peg-game,coin-change,homework-plan,bus-swaps"
    );
    timing::print_head(&COLUMNS, 2);
    for line in lines.split(',') {
        let program = line.split(' ').next().unwrap();
        let listed = String::from_utf8(
            ours(&format!("testcase gen {program} --list")).output().unwrap().stdout,
        )
        .unwrap();
        // Huge pegs overflow the peer, and a board or a coin costs far more than a value.
        let shapes = listed
            .lines()
            .filter_map(|line| line.split(' ').next())
            .filter(|&shape| shape != "huge");
        let size = match program {
            "peg-game" => size.div_ceil(1000),
            "coin-change" => size.div_ceil(10),
            _ => size,
        };
        for shape in shapes.filter(|shape| choice.wants("race", line, shape)) {
            race(Row { line, shape, size }, choice.feed, Duration::ZERO);
        }
    }
}

fn race(Row { line, shape, size }: Row, feed: Feed, pause: Duration) {
    timing::write_input(|input| {
        if size > 0 {
            let program = line.split(' ').next().unwrap();
            let mut generate =
                ours(&format!("testcase gen {program} --shape {shape} --size {size} --beyond"));
            assert!(generate.stdout(input.try_clone().unwrap()).status().unwrap().success());
        }
    });
    let our_answer = timing::answer(ours(line), feed);
    let peer_answer = timing::answer(peer(line), feed);
    assert!(our_answer.text == peer_answer.text, "{line} on {shape} differs from the peer");

    let turns = match peer_answer.milliseconds {
        _ if !pause.is_zero() => 3,
        ..5.0 => 101,
        ..2500.0 => 5,
        _ => 1,
    };
    let [our_time, peer_time, floor] =
        timing::medians([&|| ours(line), &|| peer(line), &timing::count_lines], feed, turns, pause);
    println!(
        "| `{line}` | {shape} | {size} | {our_time:.1} | {peer_time:.1} | {:.1} | {floor:.1} |",
        peer_time / our_time
    );
}
