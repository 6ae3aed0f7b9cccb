//! `testcase check`: runs samples, against our programs, a submission or a command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::{Answered, LimitOptions, Programs, SolutionOptions, answered_at};
use super::results::{Results, UNFINISHED};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::executor::process::Process;
use crate::judge::language::java::Caller;
use crate::judge::language::{Builder, Built};
use crate::judge::problem::Problem;
use crate::judge::problems;
use crate::judge::report::style::{Medium, excerpt, indented};
use crate::judge::report::{json, text};
use crate::judge::sample_run::{Outcome, Solution, Trial};
use crate::judge::samples::{LAYOUTS, NUMBER_MARK, Sample, SampleSet};
use crate::judge::system::isolation::Isolation;
use crate::judge::system::workspace::Workspace;
use crate::judge::verdict::{Kind, Verdict};
use crate::message::{escaped, joined};

const SAMPLES: &str = "io-samples";

/// Run samples against our programs, a submission or a COMMAND
#[derive(clap::Args)]
#[command(after_help = example("$ testcase check part1 my-assignment --dir a3-io\n$ testcase check bus-swaps -- python3 swaps.py"))]
pub struct Arguments {
    /// The problem. Without it, all that PATH answers, or all of ours
    program: Option<OsString>,
    #[command(flatten)]
    solution: SolutionOptions,
    /// The samples; io-samples if there is one, and else built-in ones
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Write Gradescope's results.json here, and keep the samples hidden
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// With --gradescope, run the solution with your own rights, and not in isolation
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

/// One line of the report.
struct Row {
    name: String,
    verdict: &'static str,
    cost: String,
    /// The evidence, for whoever runs the command.
    detail: String,
    /// What a student may be told.
    public: String,
}

impl Row {
    fn not_run(name: String, detail: String) -> Self {
        Self {
            name,
            verdict: "not run",
            cost: String::new(),
            detail,
            public: "the test could not be run".into(),
        }
    }

    fn of(name: String, problem: &dyn Problem, caller: Option<&Caller>, outcome: Outcome) -> Self {
        let Outcome { evidence, findings } = outcome;
        let cost = evidence.run.cost;
        let memory = cost
            .resident_bytes
            .map_or("-".into(), |bytes| format!("{:.1}", bytes as f64 / f64::from(1 << 20)));
        let first = findings.first().map(|finding| &finding.fault);
        Self {
            name,
            verdict: first.map_or(Verdict::Passed, |fault| fault.verdict()).name(),
            cost: format!("{:6.3} s {memory:>7} MiB", cost.time.as_secs_f64()),
            public: first.map(|fault| fault.kind.described()).unwrap_or_default(),
            detail: joined(
                findings
                    .iter()
                    .map(|finding| text::finding(problem, caller, finding, Medium::Stdout)),
                "\n",
            ),
        }
    }

    fn not_built(name: String, said: &str) -> Self {
        let said = excerpt(said.as_bytes(), Medium::File);
        Self {
            verdict: Verdict::CompileError.name(),
            public: format!("\n{said}"),
            ..Self::not_run(name, said)
        }
    }

    fn has_passed(&self) -> bool {
        self.verdict == Verdict::Passed.name()
    }
}

/// Prints each row as it comes, and keeps Gradescope's file up to date.
struct Report<'a, 'b, 'c> {
    rows: Vec<Row>,
    output: &'a mut Output<'b>,
    results: &'a mut Results<'c>,
}

impl Report<'_, '_, '_> {
    fn add(&mut self, row: Row) -> Result {
        let verdict = Medium::Stdout.coloured(&format!("{:12}", row.verdict), row.has_passed());
        self.rows.push(row);
        self.write_results(UNFINISHED)?;
        let Row { cost, name, detail, .. } = &self.rows[self.rows.len() - 1];
        self.output
            .bytes(format!("{verdict} {cost:20}  {name}\n{}", indented(detail)).as_bytes())?;
        self.output.flush()
    }

    fn passed(&self) -> usize {
        self.rows.iter().filter(|row| row.has_passed()).count()
    }

    fn write_results(&mut self, remark: &str) -> Result {
        let score = self.passed() as f64;
        let test = |row: &Row| {
            // The number is part of the hidden input.
            let name = row.name.split(NUMBER_MARK).next().unwrap_or_default();
            let output = if row.has_passed() {
                row.verdict.into()
            } else {
                format!("{}: {}", row.verdict, row.public)
            };
            json::gradescope_test(name, u8::from(row.has_passed()).into(), 1, &output)
        };
        self.results
            .update(|| json::gradescope(score, self.rows.iter().map(test).collect(), remark))
    }
}

impl Arguments {
    /// The problems that are named, and the submission. A first word that is no PROGRAM is the PATH.
    fn programs_and_path(&self) -> Result<(Option<Programs>, Option<&Path>)> {
        let SolutionOptions { path, command } = &self.solution;
        let Some(first) = &self.program else { return Ok((None, None)) };
        match Programs::named(first) {
            Ok(programs) => Ok((Some(programs), path.as_deref())),
            Err(_) if path.is_none() && command.is_empty() && Path::new(first).exists() => {
                Ok((None, Some(Path::new(first))))
            }
            Err(problem) => Err(Error::Usage(problem)),
        }
    }
}

/// Says whether all passed.
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<bool> {
    Results::keeping(arguments.gradescope.as_deref(), |results| {
        let folder = arguments
            .dir
            .as_deref()
            .or(Some(Path::new(SAMPLES)).filter(|samples| samples.is_dir()));
        let set = folder.map_or(SampleSet::BuiltIn, |folder| SampleSet::Folder(folder.into()));
        let (programs, path) = arguments.programs_and_path()?;
        let command = &arguments.solution.command;
        let is_ours = path.is_none() && command.is_empty();
        let named_by_folder = || Programs::named(folder?.file_name()?).ok();
        let candidates = match programs.or_else(named_by_folder) {
            Some(Programs(problems)) => problems,
            None if is_ours => problems::ALL.to_vec(),
            None if path.is_some() => problems::questions(),
            None => {
                return Err(Error::Usage(
                    "name the PROGRAM that COMMAND solves: testcase check PROGRAM -- COMMAND"
                        .into(),
                ));
            }
        };
        let mut questions = match path {
            Some(path) => answered_at(path, &candidates)?.0,
            None => candidates
                .into_iter()
                .map(|problem| Answered { problem, answers: Vec::new() })
                .collect(),
        };
        questions.retain(|question| path.is_none() || !question.answers.is_empty());
        let isolate = |results| {
            Isolation::new([set.real_paths()?, vec![results]].concat(), false).map(Arc::new)
        };
        let isolation =
            results.secret().filter(|_| !is_ours && !arguments.trust).map(isolate).transpose()?;
        let builder = Builder::new(arguments.limits.limits(), isolation);

        let mut report = Report { rows: Vec::new(), output, results };
        let mut skipped = 0;
        for question in &questions {
            let mut samples = set.samples(question.problem.name(), questions.len() == 1)?;
            skipped += samples
                .extract_if(.., |sample| sample.is_beyond() && !arguments.limits.beyond && !is_ours)
                .count();
            Checker { builder: &builder, set: &set, samples, report: &mut report }
                .check(question, command)?;
        }
        report.write_results("")?;
        if skipped > 0 {
            report.output.line(format_args!(
                "{skipped} more samples go past the assignment's promises; --beyond runs them too"
            ))?;
        }
        let mut files: Vec<&str> = questions
            .iter()
            .flat_map(|question| &question.answers)
            .map(|answer| answer.path())
            .collect();
        files.dedup();
        report.output.line(match path {
            Some(_) => format!("This ran your {}.", escaped(&joined(files, ", "))),
            None if is_ours => "This ran our own programs, and no code of yours. For that, give its PATH: testcase check .".into(),
            None => "This ran your COMMAND.".into(),
        })?;
        let passed = report.passed();
        report
            .output
            .line(format_args!("{passed} passed, {} failed", report.rows.len() - passed))?;
        Ok(passed == report.rows.len())
    })
}

/// Runs the samples of one problem.
struct Checker<'a, 'b, 'c, 'd> {
    builder: &'a Builder,
    set: &'a SampleSet,
    samples: Vec<Sample>,
    report: &'a mut Report<'b, 'c, 'd>,
}

impl Checker<'_, '_, '_, '_> {
    /// Each answer is run. Where there is none, `command` is, or else our own program.
    fn check(
        &mut self,
        &Answered { problem, ref answers }: &Answered,
        command: &[OsString],
    ) -> Result {
        let name = problem.name();
        if self.samples.is_empty() {
            return self.report.add(Row::not_run(
                name.into(),
                format!("no samples; the names that are read are {LAYOUTS}"),
            ));
        }
        if !command.is_empty() {
            let workspace = Workspace::new(self.builder.isolation.clone())?;
            let process =
                Process::command(problem, command.into(), self.builder.limits.memory, workspace);
            return self.run_samples(problem, Solution::Command(process), None, "");
        }
        for answer in answers {
            let copy = if answers.len() > 1 {
                format!(" in {}", escaped(answer.path()))
            } else {
                String::new()
            };
            match self.builder.build(problem, answer)? {
                Built::Ready(ready) => self.run_samples(
                    problem,
                    Solution::Submission(ready.executor),
                    ready.caller,
                    &copy,
                )?,
                Built::Failed(said) => {
                    self.report.add(Row::not_built(format!("{name}{copy}"), &said))?
                }
            }
        }
        if answers.is_empty() {
            self.run_samples(problem, Solution::Ours, None, "")
        } else {
            Ok(())
        }
    }

    fn run_samples(
        &mut self,
        problem: &'static dyn Problem,
        mut solution: Solution,
        caller: Option<Caller>,
        copy: &str,
    ) -> Result {
        for sample in &self.samples {
            let mut name = format!("{}/{}{copy}", problem.name(), escaped(&sample.name));
            let outcome =
                Trial::of_sample(problem, &solution, self.set, sample).and_then(|trial| {
                    name.extend(trial.answer.is_none().then_some(" (against our answer)"));
                    trial.run(problem, &mut solution, self.builder.limits)
                });
            let first_fault = outcome
                .iter()
                .flat_map(|outcome| &outcome.findings)
                .map(|finding| &finding.fault)
                .next();
            // No sample has anything to do with a missing method.
            if let Some(fault) = first_fault.filter(|fault| fault.kind == Kind::Unusable) {
                return self
                    .report
                    .add(Row::not_built(format!("{}{copy}", problem.name()), &fault.message));
            }
            self.report.add(match outcome {
                Ok(outcome) => Row::of(name, problem, caller.as_ref(), outcome),
                Err(Error::Failed(problem)) => Row::not_run(name, problem),
                Err(error) => return Err(error),
            })?;
        }
        Ok(())
    }
}
