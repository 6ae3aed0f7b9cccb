//! Runs the real binaries.
#![allow(dead_code, reason = "each test file uses some of these")]

pub mod submissions;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The folder of the binaries.
pub fn binaries() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_testcase")).parent().unwrap()
}

/// The name of each binary.
pub fn programs() -> Vec<String> {
    let sources = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin")).unwrap();
    sources
        .map(|entry| entry.unwrap().path().file_stem().unwrap().to_str().unwrap().into())
        .collect()
}

/// What a run left.
#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// One of our programs, with arguments that are separated by spaces.
pub fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(binaries().join(words.next().unwrap()));
    command.args(words);
    command
}

/// A shell script that has our programs on its path.
pub fn script(text: &str, folder: &Path) -> Ran {
    let path = format!("{}:{}", binaries().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    // Saved failures stay out of the user's own cache.
    shell.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    feed(shell.args(["-c", text]).env("PATH", path).current_dir(folder), b"")
}

/// Runs `command` with `input` on a pipe.
pub fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran { code: output.status.code(), stdout, stderr }
}

/// Runs a command line on `input`.
pub fn run(line: &str, input: impl AsRef<[u8]>) -> Ran {
    feed(&mut command(line), input.as_ref())
}

impl Ran {
    /// Asserts success, and gives stdout.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    /// Asserts this exit code, and a message that has `text`.
    #[track_caller]
    pub fn fails(&self, code: i32, text: &str) {
        assert!(
            self.code == Some(code) && self.stderr.contains(text),
            "expected exit {code} and {text:?}: {self:?}"
        );
    }
}
