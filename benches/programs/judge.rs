//! Times `testcase` beside plain `javac` on the same sources.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Choice;
use crate::timing::{self, ours};

const COINS: &str = "comp251-a2/app/src/main/java/a2/A2_Q2.java";
const TURNS: usize = 5;
const LIMIT: f64 = 5000.0;

fn submissions() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/submissions")
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times: Vec<f64> = times.collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

struct Milliseconds {
    wall: f64,
    processor: f64,
}

/// The medians for a shell command in `folder`, with its descendants' processor time.
fn time(text: &str, folder: &Path, turns: usize) -> Milliseconds {
    let once = |_| {
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("TIMEFORMAT='%R %U %S'; time {text} > /dev/null 2>&1")]);
        shell.arg(env!("CARGO_BIN_EXE_testcase")).env("LC_NUMERIC", "C").current_dir(folder);
        let said = String::from_utf8(shell.output().unwrap().stderr).unwrap();
        said.split_whitespace().map(|word| 1000.0 * word.parse::<f64>().unwrap()).collect()
    };
    let runs: Vec<Vec<f64>> = (0..turns).map(once).collect();
    Milliseconds {
        wall: median(runs.iter().map(|run| run[0])),
        processor: median(runs.iter().map(|run| run[1] + run[2])),
    }
}

/// From each save of a `wrong` text to the failure that `watch` shows.
fn save_to_failure(folder: &Path, wrong: &str) -> f64 {
    let mut watch =
        ours("testcase watch").current_dir(folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut wait_for = |text: &str| lines.find(|line| line.contains(text)).unwrap();
    let time = median((0..TURNS).map(|turn| {
        wait_for("Waiting");
        std::thread::sleep(Duration::from_secs(1));
        let start = Instant::now();
        fs::write(folder.join("A2_Q2.java"), format!("{wrong}// {turn}\n")).unwrap();
        wait_for("wrong answer");
        start.elapsed().as_secs_f64() * 1000.0
    }));
    watch.kill().and_then(|()| watch.wait()).unwrap();
    time
}

pub fn all(choice: &Choice) {
    if !choice.wants("judge", "testcase", "") {
        return;
    }
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let right = fs::read_to_string(submissions().join(COINS)).unwrap();
    let wrong = right.replace("+ coins[coins.length - 2]", "+ 1");
    let row = |name: &str, ours: f64, base: f64| {
        println!("| {name} | {ours:.0} | {base:.0} | {:.1} |", ours / base);
    };
    timing::print_head(&["Case", "Ours, ms", "`javac`, ms", "Ratio"], 1);

    fs::write(folder.join("A2_Q2.java"), &wrong).unwrap();
    let javac = time("javac -d classes A2_Q2.java", folder, TURNS);
    row("Save to failure under `watch`, wall", save_to_failure(folder, &wrong), javac.wall);
    let graded = time("\"$0\" grade --only coin-change", folder, TURNS);
    row("`grade --only` on a wrong answer, wall", graded.wall, javac.wall);

    let whole = submissions().join("comp2402-a3");
    let javac = time(&format!("javac -d '{}' */*.java", folder.display()), &whole, TURNS);
    let graded = time("\"$0\" grade", &whole, 3);
    row("`grade` of a right comp2402-a3, processor time", graded.processor, javac.processor);

    fs::write(folder.join("A2_Q2.java"), right.replace("return -1;", "while (true) {}")).unwrap();
    row(
        "An endless loop, against one time limit",
        time("\"$0\" grade --only coin-change", folder, 1).wall,
        LIMIT,
    );
}
