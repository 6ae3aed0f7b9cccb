//! `testcase grade --class`: the same tests for every student of a download, in a run that OUT remembers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::grade;
use super::grader::{Grader, Hidden, each_at_once, write_json};
use super::options::{Answered, answered};
use crate::filter::{Error, Output, Result, write_to};
use crate::judge::class::download::{self, HandedIn};
use crate::judge::class::gradebook::{self, Gradebook, Row};
use crate::judge::class::memory::{Entry, Marked, Memory, Run};
use crate::judge::class::roster::Roster;
use crate::judge::evidence::Effort;
use crate::judge::finding::Finding;
use crate::judge::problem::Problem;
use crate::judge::random::Random;
use crate::judge::report::style::Medium;
use crate::judge::report::{json, text};
use crate::judge::requirement::Status;
use crate::judge::submission::fingerprint;
use crate::judge::system::capacity;
use crate::judge::{language, problems};
use crate::message::{counted, escaped};

#[derive(clap::Args)]
#[group(id = "class")]
pub struct Arguments {
    /// Grade each student of this download instead, a folder or a zip, and keep the tests hidden
    #[arg(long = "class", value_name = "DOWNLOAD", requires = "out", conflicts_with = "path")]
    download: Option<PathBuf>,
    /// The folder for a class's gradebook and feedback, which remembers the run
    #[arg(long, requires = "download")]
    out: Option<PathBuf>,
    /// The platform's export of its gradebook, to write back as OUT/import.csv
    #[arg(long, value_name = "FILE", requires = "download")]
    roster: Option<PathBuf>,
    /// The roster's column to fill
    #[arg(long, value_name = "COLUMN", requires = "roster")]
    into: Option<String>,
}

impl Arguments {
    /// DOWNLOAD and OUT, if a class is to be graded.
    pub fn paths(&self) -> Option<(&Path, &Path)> {
        self.download.as_deref().zip(self.out.as_deref())
    }
}

/// Says whether all passed.
pub fn run(
    arguments: &grade::Arguments,
    download: &Path,
    out: &Path,
    output: &mut Output,
) -> Result<bool> {
    let Arguments { roster: roster_path, into, .. } = &arguments.class;
    let roster =
        roster_path.as_deref().map(|path| Roster::read(path, into.as_deref())).transpose()?;
    let left_out: Vec<&Path> =
        [out].into_iter().chain(roster_path.as_deref()).chain(arguments.json.as_deref()).collect();
    let class = download::read(download, &left_out)
        .map_err(|error| Error::Usage(Error::io(download.display(), &error).to_string()))?;
    let mut memory = Memory::open(out)?;
    let known_seed = memory.run.as_ref().map(|run| run.seed);
    let seed = arguments.given_seed()?.or(known_seed).unwrap_or_else(Random::fresh_seed);
    let secrets =
        [download, out].into_iter().chain(roster_path.as_deref()).map(PathBuf::from).collect();
    let grader = arguments.grader(seed, Some(secrets))?;
    let questions = begin_run(arguments, &class, download, seed, &mut memory)?;
    class.into_iter().try_for_each(|handed_in| memory.take(handed_in))?;
    grade_what_is_new(&grader, &questions, &mut memory, out, output)?;

    let book = Gradebook::write(out, &mut memory)?;
    output.line(format_args!("\n{}", gradebook::summary(&memory, &book.rows)))?;
    if let Some(copy) = &book.earlier_copy {
        output.line(format_args!(
            "the gradebook that was there is not as we wrote it, and is kept as {}",
            shown(copy)
        ))?;
    }
    if let Some(roster) = roster {
        let filled = roster.filled(&book.rows);
        let path = out.join("import.csv");
        write_to(Some(&path), |file| file.bytes(&filled.bytes))?;
        filled.remarks.iter().try_for_each(|remark| output.line(remark))?;
        output.line(format_args!("wrote {}", shown(&path)))?;
    }
    if let Some(path) = &arguments.json {
        write_json(
            path,
            &serde_json::json!({"seed": seed, "students": Vec::from_iter(book.rows.iter().map(Row::json))}),
        )?;
    }
    output.line(format_args!("wrote {} (--seed {seed})", shown(&book.path)))?;
    let has_passed = |entry: &Entry| {
        entry.obstacle.is_none()
            && entry.results.values().all(|marked| matches!(&*marked.verdict, "passed" | "missing"))
    };
    Ok(memory.entries.values().all(has_passed))
}

fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// Settles the one assignment and its questions, and has them remembered before anything is graded.
fn begin_run(
    arguments: &grade::Arguments,
    class: &[HandedIn],
    download: &Path,
    seed: u64,
    memory: &mut Memory,
) -> Result<Vec<&'static dyn Problem>> {
    let candidates = arguments.questions.candidates()?;
    let holders = |assignment: &str| {
        let questions =
            || candidates.iter().filter(|problem| problem.facts().assignment == assignment);
        let works = class.iter().filter_map(|handed_in| handed_in.work.as_ref().ok());
        works
            .filter(|work| questions().any(|&problem| !language::answers(work, problem).is_empty()))
            .count()
    };
    let counts: Vec<(&str, usize)> =
        problems::assignments().into_iter().map(|name| (name, holders(name))).collect();
    let commonest = counts
        .iter()
        .rev()
        .max_by_key(|(_, count)| count)
        .filter(|(_, count)| *count > 0)
        .map(|(name, _)| *name);
    let is_named = arguments.questions.assignment.is_some() || arguments.questions.only.is_some();
    let named = is_named.then(|| candidates[0].facts().assignment);
    let known = memory.run.as_ref().map(|run| run.assignment.clone());
    let is_held = |known: &&str| counts.iter().any(|&(name, count)| name == *known && count > 0);
    let Some(assignment) =
        named.or(known.as_deref().filter(is_held)).or(commonest).or(known.as_deref())
    else {
        let nothing = answered(&Default::default(), &candidates).err().unwrap_or_default();
        return Err(Error::Usage(format!("{}: {nothing}", shown(download))));
    };
    if let Some(known) = known.as_ref().filter(|&known| known != assignment) {
        return Err(Error::Usage(format!(
            "OUT has the marks of {known}, and this is {assignment}; give another OUT"
        )));
    }
    let run = memory.run.clone().unwrap_or_default();
    let is_wanted = |problem: &&dyn Problem| {
        let is_asked = candidates.iter().any(|other| other.name() == problem.name());
        problem.facts().assignment == assignment
            && (is_asked || run.questions.iter().any(|name| name == problem.name()))
    };
    let questions: Vec<&dyn Problem> = problems::ALL.into_iter().filter(is_wanted).collect();
    let names = questions.iter().map(|problem| problem.name().to_owned()).collect();
    memory.save_run(Run { seed, assignment: assignment.into(), questions: names, ..run })?;
    Ok(questions)
}

/// One student's questions, where any result is missing or no longer holds.
struct Job {
    entry: Entry,
    stale: Vec<Answered>,
}

fn grade_what_is_new(
    grader: &Grader,
    questions: &[&'static dyn Problem],
    memory: &mut Memory,
    out: &Path,
    output: &mut Output,
) -> Result {
    let job_of = |entry: &Entry| {
        let found = answered(&entry.work, questions);
        let is_unread = entry.obstacle.is_some() && entry.work == Default::default();
        let obstacle =
            if is_unread { entry.obstacle.clone() } else { found.as_ref().err().cloned() };
        let mut stale = found.unwrap_or_default();
        stale.retain(|question| {
            !entry
                .results
                .get(question.problem.name())
                .is_some_and(|marked| holds(marked, grader, question))
        });
        let results = if obstacle.is_some() { BTreeMap::new() } else { entry.results.clone() };
        let is_done =
            stale.is_empty() && obstacle == entry.obstacle && results.len() == entry.results.len();
        let is_told = fs::read(feedback_path(out, entry)).is_ok();
        (!is_done || !is_told)
            .then(|| Job { entry: Entry { obstacle, results, ..entry.clone() }, stale })
    };
    let jobs: Vec<Job> = memory.entries.values().filter_map(job_of).collect();
    let assignment = questions[0].facts().assignment;
    output.line(format_args!(
        "{assignment}: {}, {} to grade",
        counted(memory.entries.len(), "student"),
        jobs.len()
    ))?;
    output.flush()?;
    let staff = memory.folder().to_owned();
    let mut done = 0;
    let threads = capacity::solutions_at_once(grader.limits.memory_of_a_submission());
    each_at_once(
        &jobs,
        threads,
        |job| grade_job(grader, job, &staff),
        |_, entry| {
            let entry = entry?;
            write_to(Some(&feedback_path(out, &entry)), |file| {
                file.bytes(feedback(&entry, questions).as_bytes())
            })?;
            let row = Row::of(&entry);
            memory.save_entry(entry)?;
            done += 1;
            let total = row.total.map_or(String::new(), |total| format!("{total}, "));
            output.line(format_args!(
                "[{done}/{}] {}: {total}{}",
                jobs.len(),
                row.title(),
                escaped(&row.status)
            ))?;
            output.flush()
        },
    )
}

fn feedback_path(out: &Path, entry: &Entry) -> PathBuf {
    out.join(format!("{}.txt", entry.file_name))
}

fn feedback(entry: &Entry, questions: &[&dyn Problem]) -> String {
    if let Some(obstacle) = &entry.obstacle {
        return format!("This could not be graded: {obstacle}\n");
    }
    let results = || questions.iter().filter_map(|problem| entry.results.get(problem.name()));
    let unopened = entry.work.unopened.iter().map(|cause| format!("{cause}\n\n"));
    let mut text: String =
        unopened.chain(results().map(|marked| marked.feedback.clone())).collect();
    text.extend(results().map(|marked| &*marked.scorecard));
    text + &text::total_row(
        results().map(|marked| marked.hundredths).sum(),
        questions.iter().copied(),
    )
}

/// It changes with anything that could change a result, but for what is waived.
fn fingerprint_of(grader: &Grader, question: &Answered) -> String {
    let Grader { limits, seed, beyond, .. } = grader;
    let settings = format!(
        "{} {seed} {beyond} {} {:?}",
        env!("CARGO_PKG_VERSION"),
        limits.time.as_nanos(),
        limits.memory
    );
    let files = question.answers.iter().flat_map(|answer| &answer.files);
    fingerprint([&*settings].into_iter().chain(files.flat_map(|file| [&*file.path, &*file.text])))
}

/// Waiving a requirement that was met changes nothing.
fn holds(marked: &Marked, grader: &Grader, question: &Answered) -> bool {
    let is_waived =
        |name: &String| grader.waived.iter().any(|requirement| requirement.name == name);
    marked.fingerprint == fingerprint_of(grader, question)
        && marked.waived.iter().all(is_waived)
        && !marked.unmet.iter().any(is_waived)
}

/// Nothing that is started here serves another student.
fn grade_job(grader: &Grader, job: &Job, staff: &Path) -> Result<Entry> {
    let mut entry = job.entry.clone();
    let builder = grader.builder();
    builder
        .compile_all(job.stale.iter().map(|question| (question.problem, &question.answers[..])))?;
    for question in &job.stale {
        let hidden = grader.grade_hidden(&builder, question, Effort::GRADE)?;
        let folder = staff.join(&entry.file_name).join(question.problem.name());
        super::failures::replace(&hidden.for_staff, &folder)?;
        entry.results.insert(question.problem.name().into(), marked(grader, question, &hidden));
    }
    Ok(entry)
}

fn marked(
    grader: &Grader,
    question: &Answered,
    Hidden { for_staff, for_student }: &Hidden,
) -> Marked {
    let counted = for_student.counted();
    let name = question.problem.name();
    let requirements = &counted.marks.requirements;
    let copies = (for_student.copies.len() > 1).then(|| {
        format!("{name} has {} copies that differ, and the best counts", for_student.copies.len())
    });
    let doubts = requirements.iter().filter(|checked| checked.status == Status::Doubtful);
    let doubts =
        doubts.map(|checked| format!("{name}, {}: {}", checked.requirement.name, checked.message));
    let fault = |finding: &Finding| {
        let what =
            finding.mistake.map_or(finding.fault.kind.described(), |mistake| mistake.0.into());
        format!("{}: {what}", finding.fault.verdict().name())
    };
    let mut faults: Vec<String> = counted.findings.iter().map(fault).collect();
    faults.dedup();
    let all_checked = for_student.copies.iter().flat_map(|copy| &copy.marks.requirements);
    let unmet = all_checked.filter(|checked| checked.status != Status::Met);
    let waived = grader
        .waived
        .iter()
        .filter(|waived| question.problem.facts().requirements.contains(waived));
    Marked {
        fingerprint: fingerprint_of(grader, question),
        waived: waived.map(|requirement| requirement.name.into()).collect(),
        unmet: unmet.map(|checked| checked.requirement.name.into()).collect(),
        verdict: counted.verdict().name().into(),
        hundredths: counted.marks.hundredths,
        reviews: copies.into_iter().chain(doubts).collect(),
        faults,
        feedback: text::failures(for_student, Medium::File),
        scorecard: text::rows(for_student, Medium::File),
        json: json::question(for_staff),
    }
}
