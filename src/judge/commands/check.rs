//! `testcase check`: runs samples, against our programs, a submission or a command.

use std::path::{Path, PathBuf};

use super::options::{LimitOptions, Program, SolutionOptions, none_found, program, submission_at};
use super::results::{Results, UNFINISHED};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::executor::process::Process;
use crate::judge::language::{Builder, Built};
use crate::judge::problem::Problem;
use crate::judge::problems;
use crate::judge::report::style::{Medium, excerpt, indented};
use crate::judge::report::{json, secrecy, text};
use crate::judge::run::Ending;
use crate::judge::sample_run::{self, Outcome, Solution};
use crate::judge::samples::{LAYOUTS, NUMBER_MARK, Source};
use crate::judge::system::isolation::Isolation;
use crate::judge::system::workspace::Workspace;
use crate::judge::verdict::Verdict;
use crate::message::escaped;

const SAMPLES: &str = "io-samples";

/// Run samples against our programs, a submission or a COMMAND
#[derive(clap::Args)]
#[command(after_help = example("$ testcase check part1 my-assignment --dir a3-io\n$ testcase check bus-swaps -- python3 swaps.py"))]
pub struct Arguments {
    /// The problem; all of them if it is missing
    #[arg(value_parser = program())]
    program: Option<Program>,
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

    fn of(name: String, Outcome { run, faults, used_our_answer }: Outcome) -> Self {
        let memory = run
            .cost
            .resident_bytes
            .map_or("-".into(), |bytes| format!("{:.1}", bytes as f64 / f64::from(1 << 20)));
        let mut detail: String =
            faults.iter().map(|fault| escaped(&fault.message) + "\n").collect();
        if !faults.is_empty() {
            detail += &text::section(
                "Its output",
                if run.ending == Ending::Returned { &[] } else { &run.answer },
            );
            detail += &text::streams(&run);
        }
        Self {
            name: if used_our_answer { format!("{name} (against our answer)") } else { name },
            verdict: faults.first().map_or(Verdict::Passed, |fault| fault.verdict).name(),
            cost: format!("{:6.3} s {memory:>7} MiB", run.cost.time.as_secs_f64()),
            detail,
            public: faults.first().map_or("", secrecy::described).into(),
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

/// Says whether all passed.
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<bool> {
    Results::keeping(arguments.gradescope.as_deref(), |results| {
        let folder = arguments
            .dir
            .as_deref()
            .or(Some(Path::new(SAMPLES)).filter(|samples| samples.is_dir()));
        let source = folder.map_or(Source::BuiltIn, |folder| Source::Folder(folder.into()));
        let is_ours = arguments.solution.path.is_none() && arguments.solution.command.is_empty();
        let named_by_folder = || {
            problems::ALL
                .into_iter()
                .find(|problem| folder.is_some_and(|folder| folder.ends_with(problem.name())))
        };
        let chosen =
            match arguments.program.map(|Program(problem)| problem).or_else(named_by_folder) {
                Some(problem) => vec![problem],
                None if is_ours => problems::ALL.to_vec(),
                None => {
                    return Err(Error::Usage(
                        "name the PROGRAM that COMMAND solves: testcase check PROGRAM -- COMMAND"
                            .into(),
                    ));
                }
            };
        let isolation = match results.secret().filter(|_| !is_ours && !arguments.trust) {
            Some(results) => {
                Some(Isolation::new([source.real_paths()?, vec![results]].concat(), false)?)
            }
            None => None,
        };
        let builder = arguments.limits.builder(isolation);

        let mut report = Report { rows: Vec::new(), output, results };
        let mut skipped = 0;
        for &problem in &chosen {
            let mut samples = source.samples(problem.name(), chosen.len() == 1)?;
            skipped += samples
                .extract_if(.., |sample| sample.is_beyond() && !arguments.limits.beyond && !is_ours)
                .count();
            if samples.is_empty() {
                report.add(Row::not_run(
                    problem.name().into(),
                    format!("no samples; the names that are read are {LAYOUTS}"),
                ))?;
                continue;
            }
            let mut solution = match solution_for(problem, &arguments.solution, &builder)? {
                Ok(solution) => solution,
                Err(said) => {
                    let said = excerpt(said.as_bytes());
                    let row = Row::not_run(problem.name().into(), said.clone());
                    report.add(Row {
                        verdict: Verdict::CompileError.name(),
                        public: format!("\n{said}"),
                        ..row
                    })?;
                    continue;
                }
            };
            for sample in &samples {
                let name = format!("{}/{}", problem.name(), escaped(&sample.name));
                report.add(
                    match sample_run::run(problem, &mut solution, &source, sample, builder.limits) {
                        Ok(outcome) => Row::of(name, outcome),
                        Err(Error::Failed(problem)) => Row::not_run(name, problem),
                        Err(error) => return Err(error),
                    },
                )?;
            }
        }
        report.write_results("")?;
        if skipped > 0 {
            report.output.line(format_args!(
                "{skipped} more samples go past the assignment's promises; --beyond runs them too"
            ))?;
        }
        let passed = report.passed();
        report
            .output
            .line(format_args!("{passed} passed, {} failed", report.rows.len() - passed))?;
        Ok(passed == report.rows.len())
    })
}

/// The inner error is what the compiler said.
fn solution_for<'a>(
    problem: &'static dyn Problem,
    options: &SolutionOptions,
    builder: &'a Builder,
) -> Result<std::result::Result<Solution<'a>, String>> {
    let Some(path) = &options.path else {
        if options.command.is_empty() {
            return Ok(Ok(Solution::Ours));
        }
        let workspace = Workspace::new(builder.isolation.clone())?;
        return Ok(Ok(Solution::Command(Process::command(
            problem,
            options.command.clone(),
            builder.limits.memory,
            workspace,
        ))));
    };
    let submission = submission_at(path)?;
    let answer = crate::judge::language::answers(&submission, problem)
        .into_iter()
        .next()
        .ok_or_else(|| none_found(path, &[problem]))?;
    Ok(match builder.build(problem, &answer)? {
        Built::Ready(executor) => Ok(Solution::Submission(executor)),
        Built::Failed(said) => Err(said),
    })
}
