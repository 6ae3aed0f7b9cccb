//! Times every program, whole process, beside `peer.cpp` and beside `wc -l` as the floor.
//!
//! Arguments pick rows by name. `--shapes=SIZE` runs every generator shape at that size instead of
//! the headline rows, and `--pipe` feeds each input through `cat`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const M: usize = 1_000_000;

/// A command, and the shape and size of its input.
type Row = (String, String, usize);

const HEADLINES: [(&str, &str, usize); 26] = [
    ("part0", "uniform", 10 * M),
    ("part0", "mixed-lengths", 10 * M),
    ("part1 3", "uniform", 6),
    ("part1 2000000000", "uniform", 10 * M),
    ("part1 2000000000", "one-cycle", 10 * M),
    ("part2 2000000000", "uniform", 10 * M),
    ("part2 2000000000", "one-cycle", 10 * M),
    ("part3 2402", "uniform", 10 * M),
    ("part3 1000000", "uniform", M),
    ("part3 5000000", "uniform", 5 * M),
    ("part4 100000000", "uniform", M),
    ("part4 10000000", "one-cycle", 10 * M),
    ("part5", "uniform", 10 * M),
    ("part6", "uniform", 10 * M),
    ("part7 3", "uniform", 10 * M),
    ("part8 1000", "uniform", 10 * M),
    ("part8 5000000", "uniform", 10 * M),
    ("sneaky-queens", "safe", 30_000),
    ("sneaky-queens", "safe", 6 * M),
    ("eight-queens --count 15", "", 0),
    ("peg-game", "uniform", 2000),
    ("coin-change", "canonical", 200_000),
    ("coin-change --method dp", "canonical", 2000),
    ("homework-plan", "tight", 10 * M),
    ("bus-swaps", "uniform", M),
    ("bus-swaps", "uniform", 10 * M),
];

fn ours(line: &str) -> Command {
    let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let mut command =
        Command::new(Path::new(env!("CARGO_BIN_EXE_testcase")).with_file_name(program));
    command.args(arguments.split_whitespace());
    command
}

fn peers(line: &str) -> Command {
    let line = line.replace("eight-queens --count", "count-queens").replace(" --method ", "-");
    let mut command = Command::new(scratch("peer"));
    command.args(line.split(' '));
    command
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn every_shape(size: usize) -> Vec<Row> {
    let laps = 2 * size;
    let half = size / 2;
    let lines = format!(
        "part0,part1 {laps},part2 {laps},part3 {half},part4 {laps},part5,part6,part7 1,part7 3,part8 10,part8 {half},\
         sneaky-queens,peg-game,coin-change,homework-plan,bus-swaps"
    );
    let mut rows = Vec::new();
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
        rows.extend(shapes.map(|shape| (line.into(), shape.into(), size)));
    }
    rows
}

/// Milliseconds for one run.
fn time(mut command: Command, is_piped: bool, output: Stdio) -> f64 {
    let input = File::open(scratch("input")).unwrap();
    let start = Instant::now();
    let mut cat = None;
    let stdin = match is_piped {
        true => cat
            .insert(Command::new("cat").stdin(input).stdout(Stdio::piped()).spawn().unwrap())
            .stdout
            .take()
            .unwrap()
            .into(),
        false => Stdio::from(input),
    };
    assert!(
        command.stdin(stdin).stdout(output).stderr(Stdio::null()).status().unwrap().success(),
        "{command:?} failed"
    );
    let elapsed = start.elapsed();
    drop(command);
    cat.map(|mut cat| cat.wait());
    elapsed.as_secs_f64() * 1000.0
}

fn race((line, shape, size): &Row, is_piped: bool) {
    let input = File::create(scratch("input")).unwrap();
    if *size > 0 {
        let program = line.split(' ').next().unwrap();
        let mut generate =
            ours(&format!("testcase gen {program} --shape {shape} --size {size} --beyond"));
        assert!(generate.stdout(input.try_clone().unwrap()).status().unwrap().success());
        // Writing back later would take a core from the timed runs.
        input.sync_all().unwrap();
    }
    let mut first = 0.0;
    let [our_answer, peer_answer] = [ours, peers].map(|side| {
        first = time(side(line), is_piped, File::create(scratch("answer")).unwrap().into());
        fs::read(scratch("answer")).unwrap()
    });
    assert!(our_answer == peer_answer, "{line} on {shape} differs from the peer");

    let count_lines = |_: &str| {
        let mut command = Command::new("wc");
        command.arg("-l");
        command
    };
    let sides = [ours, peers, count_lines];
    let turns = match first {
        ..5.0 => 101,
        ..2500.0 => 5,
        _ => 1,
    };
    let times: Vec<_> =
        (0..turns).map(|_| sides.map(|side| time(side(line), is_piped, Stdio::null()))).collect();
    let [our_time, peer_time, floor] = [0, 1, 2].map(|side| {
        let mut times: Vec<f64> = times.iter().map(|turn| turn[side]).collect();
        *times.select_nth_unstable_by(turns / 2, f64::total_cmp).1
    });
    println!(
        "| `{line}` | {shape} | {size} | {our_time:.1} | {peer_time:.1} | {:.1} | {floor:.1} |",
        peer_time / our_time
    );
}

fn main() {
    let (options, wanted): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let rows = match options.iter().find_map(|option| option.strip_prefix("--shapes=")) {
        Some(size) => every_shape(size.parse().expect("a size")),
        None => HEADLINES.map(|(line, shape, size)| (line.into(), shape.into(), size)).into(),
    };
    let mut compile = Command::new(std::env::var_os("CXX").unwrap_or("g++".into()));
    compile
        .args(["-std=c++17", "-O3", "-march=native", "benches/peer.cpp", "-o"])
        .arg(scratch("peer"));
    assert!(compile.status().expect("a C++ compiler, as g++ or CXX").success());

    println!(
        "| Command | Shape | Size | Ours, ms | Peer, ms | Peer / ours | `wc -l`, ms |\n|---|---|--:|--:|--:|--:|--:|"
    );
    let is_wanted = |(line, shape, _): &&Row| {
        wanted.is_empty() || wanted.iter().any(|word| line.contains(word) || shape == word)
    };
    rows.iter()
        .filter(is_wanted)
        .for_each(|row| race(row, options.iter().any(|option| option == "--pipe")));
    for name in ["input", "answer"] {
        let _ = fs::remove_file(scratch(name));
    }
}
