//! `testcase check`: runs samples, against our programs or against a command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::process::Limits;
use super::samples::{Sample, Source};
use super::solution::{Expected, Outcome, Solution, Verdict};
use super::style::coloured;
use super::subjects::Subject;
use crate::filter::{Error, Output, Result, escaped, shell};

/// What to check.
pub struct Check<'a> {
    pub programs: Vec<&'a str>,
    pub source: Source,
    /// Empty for our own programs.
    pub command: Vec<OsString>,
    pub limits: Limits,
    pub beyond: bool,
    pub gradescope: Option<&'a Path>,
}

/// One line of the report.
struct Row {
    name: String,
    has_passed: bool,
    /// The verdict and, on later lines, the evidence.
    text: String,
}

impl Check<'_> {
    /// Reports each sample, and says whether all passed.
    pub fn run(&self, output: &mut Output) -> Result<bool> {
        let mut rows = Vec::new();
        let mut skipped = 0;
        for &program in &self.programs {
            let (mut samples, subject) =
                (self.source.samples(program, self.programs.len() == 1)?, Subject::named(program));
            skipped += samples
                .extract_if(.., |sample| {
                    sample.is_beyond() && !self.beyond && !self.command.is_empty()
                })
                .count();
            if samples.is_empty() {
                rows.push(report(program.into(), Err(Error::Failed("no samples".into())), output)?);
            }
            let solutions = [self.solution(program, false)?, self.solution(program, true)?];
            for sample in &samples {
                let has_number = subject
                    .map_or(sample.number().is_some(), |subject| subject.program.number.is_some());
                let outcome =
                    self.judge(&solutions[usize::from(has_number)], subject, program, sample);
                rows.push(report(format!("{program}/{}", escaped(&sample.name)), outcome, output)?);
            }
        }
        if let Some(path) = self.gradescope {
            let test = |row: &Row| {
                let status = if row.has_passed { "passed" } else { "failed" };
                json!({"name": row.name, "score": u8::from(row.has_passed), "max_score": 1, "status": status, "output": row.text, "output_format": "text"})
            };
            let results = json!({"tests": rows.iter().map(test).collect::<Vec<_>>()});
            shell::write_to(Some(path), |file| file.line(format_args!("{results:#}")))?;
        }
        if skipped > 0 {
            output.line(format_args!(
                "{skipped} more samples go past the assignment's promises; --beyond runs them too"
            ))?;
        }
        let passed = rows.iter().filter(|row| row.has_passed).count();
        output.line(format_args!("{passed} passed, {} failed", rows.len() - passed))?;
        Ok(passed == rows.len())
    }

    /// The command, or else our own program, which is installed beside this one.
    fn solution(&self, program: &str, has_number: bool) -> Result<Solution> {
        if !self.command.is_empty() {
            return Solution::new(self.command.clone(), self.limits);
        }
        let own: PathBuf =
            std::env::current_exe().map_err(|error| Error::io("testcase", &error))?;
        let program = own.with_file_name(format!("{program}{}", std::env::consts::EXE_SUFFIX));
        Solution::new(
            std::iter::once(program.into()).chain(has_number.then(|| "{x}".into())).collect(),
            self.limits,
        )
    }

    fn judge(
        &self,
        solution: &Solution,
        subject: Option<&Subject>,
        program: &str,
        sample: &Sample,
    ) -> Result<Outcome> {
        let wanted = subject.and_then(|subject| subject.program.number.as_ref());
        let named = sample.number().or(wanted.and_then(|number| number.default?.parse().ok()));
        let number = solution
            .fixed_number(subject)?
            .or(named)
            .filter(|_| wanted.is_some() || subject.is_none());
        if let (Some(wanted), None) = (wanted, number) {
            return Err(Error::Failed(format!(
                "its name does not give {}, as in example-use-x-3.in",
                wanted.name
            )));
        }
        // An answer file is for the number in its name.
        let answer = self.source.answer(sample)?.filter(|_| wanted.is_none() || number == named);
        let expected = match &answer {
            Some(answer) if self.command.is_empty() && self.source.has_folder_for(program) => {
                Expected::Bytes(answer)
            }
            Some(answer) => Expected::Values(answer),
            None => Expected::Ours,
        };
        solution.judge(subject, number, self.source.input(sample)?, expected)
    }
}

/// Prints a row. A sample that cannot be used fails, and other errors end the check.
fn report(name: String, outcome: Result<Outcome>, output: &mut Output) -> Result<Row> {
    let (verdict, has_passed, cost, detail) = match outcome {
        Ok(Outcome { verdict, detail, time, memory, .. }) => {
            let memory = memory
                .map_or("-".into(), |bytes| format!("{:.1}", bytes as f64 / f64::from(1 << 20)));
            (
                verdict.name(),
                verdict == Verdict::Passed,
                format!("{:6.3} s {memory:>7} MiB", time.as_secs_f64()),
                detail,
            )
        }
        Err(Error::Failed(problem)) => ("not run", false, String::new(), problem),
        Err(error) => return Err(error),
    };
    output.line(format_args!(
        "{} {cost:20}  {name}",
        coloured(&format!("{verdict:12}"), has_passed)
    ))?;
    detail.lines().try_for_each(|line| output.line(format_args!("    {line}")))?;
    output.flush()?;
    Ok(Row { name, has_passed, text: format!("{verdict} {}\n{detail}", cost.trim()).trim().into() })
}
