//! A program under test, and the verdict on one run of it.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::process::{self, Excess, Limits};
use super::subjects::Subject;
use super::{compare, style};
use crate::filter::{Error, Input, Result, quoted};

const NUMBER: &str = "{x}";
const INPUT: &str = "{in}";
const OUTPUT: &str = "{out}";

/// What a run came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    Crashed,
}

impl Verdict {
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    pub fn name(self) -> &'static str {
        ["passed", "wrong answer", "time limit", "memory limit", "crashed"][self as usize]
    }
}

/// A verdict and the evidence for it.
pub struct Outcome {
    pub verdict: Verdict,
    /// What went wrong.
    pub detail: String,
    pub answer: Vec<u8>,
    pub time: Duration,
    pub memory: Option<u64>,
}

/// What an answer is held to.
#[derive(Clone, Copy)]
pub enum Expected<'a> {
    /// These very bytes.
    Bytes(&'a [u8]),
    /// These values, or an answer that is as good.
    Values(&'a [u8]),
    /// The values that our program gives.
    Ours,
}

/// A command, with a scratch folder for its files.
pub struct Solution {
    words: Vec<OsString>,
    limits: Limits,
    scratch: TempDir,
}

impl Solution {
    /// `words` is a command and its arguments. No shell ever sees them.
    pub fn new(words: Vec<OsString>, limits: Limits) -> Result<Self> {
        // From here on, Ctrl-C lets the scratch folder be removed.
        stop_if_interrupted()?;
        let scratch = tempfile::Builder::new().prefix("testcase-").tempdir();
        Ok(Self {
            words,
            limits,
            scratch: scratch.map_err(|error| Error::io("the temporary folder", &error))?,
        })
    }

    /// The number that the command will use whatever a test asks for, because it has no `{x}`.
    pub fn fixed_number(&self, subject: Option<&Subject>) -> Result<Option<i64>> {
        match subject.map(|subject| (subject.program.name, &subject.program.number)) {
            Some((name, None)) if self.has(NUMBER) => Err(Error::Usage(format!(
                "{name} takes no number, so COMMAND cannot have {NUMBER}"
            ))),
            Some((name, Some(number))) if !self.has(NUMBER) => {
                let missing = || {
                    Error::Usage(format!(
                        "{name} takes {}: put {NUMBER} in COMMAND where it goes",
                        number.name
                    ))
                };
                number
                    .default
                    .and_then(|default| default.parse().ok())
                    .map(Some)
                    .ok_or_else(missing)
            }
            _ => Ok(None),
        }
    }

    /// Runs the command on `input`. That is dropped first, as our memory would count as its own.
    pub fn judge(
        &self,
        subject: Option<&Subject>,
        number: Option<i64>,
        input: Vec<u8>,
        expected: Expected,
    ) -> Result<Outcome> {
        // The command gets a copy of its own, which it may spoil.
        let [kept, given, answer, stdout, stderr] =
            ["kept", "input.txt", "output.txt", "stdout", "stderr"]
                .map(|name| self.scratch.path().join(name));
        let in_scratch = |error| Error::io(self.scratch.path().display(), &error);
        [&kept, &given].iter().try_for_each(|path| fs::write(path, &input)).map_err(in_scratch)?;
        let known = if let Expected::Bytes(text) | Expected::Values(text) = expected {
            text.len()
        } else {
            0
        };
        let most_output = (64 << 20) + 8 * (input.len() + known) as u64;
        drop(input);
        let _ = fs::remove_file(&answer);

        let number_text = number.map_or(String::new(), |number| number.to_string());
        let stand_ins = [
            (NUMBER, number_text.as_ref()),
            (INPUT, given.as_os_str()),
            (OUTPUT, answer.as_os_str()),
        ];
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| substituted(word, &stand_ins)));
        command.stdin(if self.has(INPUT) {
            Stdio::null()
        } else {
            File::open(&given).map_err(in_scratch)?.into()
        });
        command
            .stdout(File::create(&stdout).map_err(in_scratch)?)
            .stderr(File::create(&stderr).map_err(in_scratch)?);
        let run =
            process::run(&mut command, self.limits, &[&answer, &stdout, &stderr], most_output)
                .map_err(|error| {
                    Error::Usage(format!(
                        "cannot start {}: {error}",
                        quoted(self.words[0].as_encoded_bytes())
                    ))
                })?;
        stop_if_interrupted()?;

        let answer = head_of(
            if self.has(OUTPUT) { &answer } else { &stdout },
            if run.excess.is_some() { 4096 } else { most_output },
        );
        let (verdict, detail) = match run.excess {
            Some(Excess::Time) => (
                Verdict::TimeLimit,
                format!("it ran for over {} s", self.limits.time.as_secs_f64()),
            ),
            Some(Excess::Memory) => (
                Verdict::MemoryLimit,
                format!("it used over {} MiB", self.limits.memory.unwrap_or(0) >> 20),
            ),
            Some(Excess::Output) => (
                Verdict::WrongAnswer,
                format!("it was stopped after over {} MiB of output", most_output >> 20),
            ),
            None if !run.status.success() => (
                Verdict::Crashed,
                format!(
                    "{}, and on stderr:\n{}",
                    run.status,
                    style::excerpt(&head_of(&stderr, 1 << 16))
                ),
            ),
            None => match fault_in(&answer, subject, number, kept, expected)? {
                Some(fault) => (Verdict::WrongAnswer, fault),
                None => (Verdict::Passed, String::new()),
            },
        };
        Ok(Outcome { verdict, detail, answer, time: run.time, memory: run.memory })
    }

    /// The arguments after `testcase check …` that run this command within these limits.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = Vec::new();
        if self.limits.time != Limits::DEFAULT_TIME {
            words.extend(["--time-limit".into(), self.limits.time.as_secs_f64().to_string()]);
        }
        words.extend(
            self.limits
                .memory
                .iter()
                .flat_map(|bytes| ["--memory-limit".into(), (bytes >> 20).to_string()]),
        );
        words.push("--".into());
        words.extend(self.words.iter().map(|word| word.to_string_lossy().into_owned()));
        words
    }

    fn has(&self, placeholder: &str) -> bool {
        self.words[1..]
            .iter()
            .any(|word| word.to_str().is_some_and(|word| word.contains(placeholder)))
    }
}

fn stop_if_interrupted() -> Result {
    if process::is_interrupted() { Err(Error::Interrupted) } else { Ok(()) }
}

fn fault_in(
    answer: &[u8],
    subject: Option<&Subject>,
    number: Option<i64>,
    input: PathBuf,
    expected: Expected,
) -> Result<Option<String>> {
    let open = || Input::open(Some(&input)).map(|input| input.named("the input"));
    let ours;
    let expected = match (expected, subject) {
        (Expected::Bytes(expected), _) => return Ok(compare::bytes_difference(expected, answer)),
        (Expected::Values(expected), _) => expected,
        (Expected::Ours, Some(subject)) => {
            ours = subject.answer(number, open()?, false)?;
            &ours
        }
        (Expected::Ours, None) => return Err(Error::Failed("it has no answer file".into())),
    };
    let Some(difference) = compare::values_difference(expected, answer) else { return Ok(None) };
    // An answer file that is no right plan asks for something else, such as the total.
    match (
        subject.and_then(|subject| subject.fault_in),
        compare::integers(expected),
        compare::integers(answer),
    ) {
        (Some(fault_in), Some(expected), Some(found))
            if fault_in(open()?, &expected)?.is_none() =>
        {
            fault_in(open()?, &found)
        }
        _ => Ok(Some(difference)),
    }
}

/// Up to `most` bytes of a file. One that was never written is empty.
fn head_of(path: &Path, most: u64) -> Vec<u8> {
    let mut head = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut head));
    head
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
