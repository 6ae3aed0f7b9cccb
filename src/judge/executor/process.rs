//! A solution that is a command: one process a case, with text in and text out.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::interface::{Executor, RunOptions};
use crate::filter::{Error, Result};
use crate::judge::case::Case;
use crate::judge::problem::Problem;
use crate::judge::run::{Ending, Limits, Run};
use crate::judge::system::cleanup::in_scratch;
use crate::judge::system::supervise::{Stream, head_of, supervise};
use crate::judge::system::workspace::{Role, Workspace};

pub const NUMBER: &str = "{x}";
const INPUT: &str = "{in}";
const OUTPUT: &str = "{out}";
/// So much of what is no answer is kept.
const EXCERPT: u64 = 16 << 10;

/// A command and its arguments. No shell ever sees them.
pub struct Process {
    problem: &'static dyn Problem,
    words: Vec<OsString>,
    /// Whether we compiled it, so that it needs nothing of the user's.
    is_built: bool,
    memory: Option<u64>,
    workspace: Workspace,
}

impl Process {
    /// A command of the user's.
    pub fn command(
        problem: &'static dyn Problem,
        words: Vec<OsString>,
        memory: Option<u64>,
        workspace: Workspace,
    ) -> Self {
        Self { problem, words, is_built: false, memory, workspace }
    }

    /// A program that was compiled in `workspace`.
    pub fn built(
        problem: &'static dyn Problem,
        program: PathBuf,
        memory: u64,
        workspace: Workspace,
    ) -> Self {
        Self {
            problem,
            words: vec![program.into()],
            is_built: true,
            memory: Some(memory),
            workspace,
        }
    }

    /// Whether a `program` that does nothing can do so in `workspace`.
    pub fn starts(program: &Path, workspace: &Workspace) -> bool {
        let run = || {
            let scratch = workspace.new_folder().ok()?;
            let mut command = Command::new(program);
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
            let child = workspace.spawn(command, Role::Solution, scratch.path(), &[]).ok()?;
            supervise(child, Limits::USUAL, &[], 0).ok()
        };
        matches!(run(), Some((Ending::Returned, _)))
    }

    /// The number that the command will use whatever a test asks for, because it has no `{x}`.
    pub fn fixed_number(&self) -> Result<Option<i64>> {
        let name = self.problem.name();
        match self.problem.facts().number {
            None if self.has(NUMBER) => Err(Error::Usage(format!(
                "{name} takes no number, so COMMAND cannot have {NUMBER}"
            ))),
            Some(number) if !self.has(NUMBER) => {
                let missing = || {
                    Error::Usage(format!(
                        "{name} takes {}: put {NUMBER} in COMMAND where it goes",
                        number.name
                    ))
                };
                number.default.map(Some).ok_or_else(missing)
            }
            _ => Ok(None),
        }
    }

    /// Runs the command on `input`, whose answer is known to take about so many bytes.
    pub fn run_text(
        &self,
        number: i64,
        input: &[u8],
        answer_length: usize,
        time: Duration,
    ) -> Result<Run> {
        let scratch = self.workspace.new_folder()?;
        let [given, answer, stdout, stderr] =
            ["input.txt", "output.txt", "stdout", "stderr"].map(|name| scratch.path().join(name));
        fs::write(&given, input).map_err(in_scratch)?;
        let number = number.to_string();
        let stand_ins =
            [(NUMBER, number.as_ref()), (INPUT, given.as_os_str()), (OUTPUT, answer.as_os_str())];
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| substituted(word, &stand_ins)));
        command.stdin(if self.has(INPUT) {
            Stdio::null()
        } else {
            File::open(&given).map_err(in_scratch)?.into()
        });
        command.stdout(File::create(&stdout).map_err(in_scratch)?);
        command.stderr(File::create(&stderr).map_err(in_scratch)?);

        let writes_a_file = self.has(OUTPUT);
        let child = match self.is_built {
            true => self.workspace.spawn(command, Role::Solution, scratch.path(), &[])?,
            false => self.workspace.spawn(
                command,
                Role::Command { writes_a_file },
                scratch.path(),
                &["/".into()],
            )?,
        };
        let most_output = (if self.is_built { 4 << 20 } else { 64 << 20 })
            + 8 * (input.len() + answer_length) as u64;
        let streams = [("its output file", &answer), ("stdout", &stdout), ("stderr", &stderr)];
        let streams = streams.map(|(name, path)| Stream { name, path });
        let limits = Limits { time, memory: self.memory };
        let (ending, cost) = supervise(child, limits, &streams, most_output).map_err(in_scratch)?;
        let most_answer =
            if matches!(ending, Ending::Flooded { .. }) { EXCERPT } else { most_output };
        Ok(Run {
            answer: head_of(if writes_a_file { &answer } else { &stdout }, most_answer),
            printed: if writes_a_file { head_of(&stdout, EXCERPT) } else { Vec::new() },
            stderr: head_of(&stderr, EXCERPT),
            ending,
            cost,
            ..Run::default()
        })
    }

    fn has(&self, placeholder: &str) -> bool {
        self.words[1..]
            .iter()
            .any(|word| word.to_str().is_some_and(|word| word.contains(placeholder)))
    }
}

impl Executor for Process {
    fn run(&mut self, cases: &[Case], options: RunOptions) -> Result<Vec<Run>> {
        Ok(vec![self.run_text(
            cases[0].number,
            &self.problem.text(&cases[0])?,
            0,
            options.limit,
        )?])
    }
}

/// `word` with its placeholders replaced, in one pass so that a replacement is never looked into.
fn substituted(word: &OsStr, stand_ins: &[(&str, &OsStr)]) -> OsString {
    let Some(mut rest) = word.to_str() else { return word.into() };
    let mut result = OsString::new();
    while let Some((at, (name, value))) =
        stand_ins.iter().filter_map(|pair| Some((rest.find(pair.0)?, pair))).min()
    {
        result.extend([rest[..at].as_ref(), *value]);
        rest = &rest[at + name.len()..];
    }
    result.push(rest);
    result
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::judge::problems;

    fn run(script: &str, seconds: f64) -> Run {
        let words = ["sh", "-c", script, "{x}", "{out}"].map(OsString::from).into();
        let options = RunOptions::within(Duration::from_secs_f64(seconds));
        let mut process = Process::command(
            problems::named("part1").unwrap(),
            words,
            None,
            Workspace::new(None).unwrap(),
        );
        process.run_one(&Case::with(3, [&[5, 4]]), options).unwrap()
    }

    #[test]
    fn the_answer_and_both_streams_are_kept_apart_and_each_ending_is_told() {
        let ran = run("cat > $1; echo $0; echo oops >&2", 60.0);
        assert_eq!(
            (ran.ending, &*ran.answer, &*ran.printed, &*ran.stderr),
            (Ending::Returned, &b"5\n4\n"[..], &b"3\n"[..], &b"oops\n"[..])
        );
        assert!(
            matches!(run("exit 3", 60.0).ending, Ending::Crashed { kind, .. } if kind == "status 3")
        );
        assert_eq!(run("yes >&2", 60.0).ending, Ending::Flooded { stream: "stderr" });
        for forever in ["sleep 999", "while :; do :; done"] {
            assert_eq!(run(forever, 0.05).ending, Ending::TimeLimit(Duration::from_millis(50)));
        }
    }
}
