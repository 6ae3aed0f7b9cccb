//! The report that a person reads.

use super::style::{Medium, excerpt, indented};
use crate::judge::finding::{Evidence, Finding, Graded, Question, as_marks};
use crate::judge::language::java::Caller;
use crate::judge::problem::Problem;
use crate::judge::records::Group;
use crate::judge::requirement::Status;
use crate::judge::run::Run;
use crate::judge::verdict::{Kind, Verdict};
use crate::message::{counted, escaped, joined};

/// Every question's findings, and then the scorecard.
pub fn report(questions: &[Question], medium: Medium) -> String {
    questions.iter().map(|question| failures(question, medium)).collect::<String>()
        + &scorecard(questions, medium)
}

/// The findings of each copy that has not passed.
pub fn failures(question: &Question, medium: Medium) -> String {
    question
        .copies
        .iter()
        .filter(|copy| !copy.is_acceptable())
        .map(|copy| details(copy, medium) + "\n")
        .collect()
}

/// The findings of one answer, under its name.
pub fn details(graded: &Graded, medium: Medium) -> String {
    format!("{}\n\n{}", title(graded), indented(&findings(graded, medium)))
}

pub fn title(graded: &Graded) -> String {
    let file = graded.file.as_ref().map_or(String::new(), |file| format!(", in {}", escaped(file)));
    format!("{}{file}", graded.problem.name())
}

/// The rows of all questions, and the total.
pub fn scorecard(questions: &[Question], medium: Medium) -> String {
    let counted = || questions.iter().map(Question::counted);
    let total = total_row(
        counted().map(|graded| graded.marks.hundredths).sum(),
        counted().map(|graded| graded.problem),
    );
    questions.iter().map(|question| rows(question, medium)).chain([total]).collect()
}

pub fn total_row<'a>(hundredths: u32, problems: impl Iterator<Item = &'a dyn Problem>) -> String {
    let most: u32 = problems.map(|problem| problem.facts().marks).sum();
    format!("{:28} {:>10}\n", "total", format!("{} / {most}", as_marks(hundredths)))
}

/// A row for each copy, with the requirements that are not met under it.
pub fn rows(question: &Question, medium: Medium) -> String {
    let mut text = String::new();
    for (index, copy) in question.copies.iter().enumerate() {
        let verdict = medium
            .coloured(&format!("{:13}", copy.verdict().name()), copy.verdict() == Verdict::Passed);
        let marks = format!("{} / {}", as_marks(copy.marks.hundredths), copy.problem.facts().marks);
        let name = if index == 0 { copy.problem.name() } else { "  also" };
        let file = copy.file.as_deref().map(escaped);
        let about =
            joined(file.into_iter().chain(Some(coverage(copy)).filter(|it| !it.is_empty())), ": ");
        text +=
            &format!("{name:14} {verdict} {marks:>10}  {about}\n{}", indented(&requirements(copy)));
    }
    if question.copies.len() > 1 {
        text += &indented(&format!(
            "These {} copies differ, and the first counts. Keep only one.",
            question.copies.len()
        ));
    }
    text
}

/// A line for each requirement that is broken or for review.
pub fn requirements(graded: &Graded) -> String {
    let unmet = graded.marks.requirements.iter().filter(|checked| checked.status != Status::Met);
    let line = |checked: &crate::judge::requirement::Checked| {
        let cost = match checked.status {
            Status::Broken => format!(" (-{}%)", checked.requirement.penalty.percent()),
            _ => String::new(),
        };
        format!(
            "{} {}{cost}: {}\n",
            checked.status.name(),
            checked.requirement.name,
            escaped(&checked.message)
        )
    };
    unmet.map(line).collect()
}

/// What a pass rests on, or which groups lost their marks.
pub fn coverage(graded: &Graded) -> String {
    let count = |group: Group| graded.counts[group as usize];
    let lost = Group::ALL.into_iter().filter(|group| !graded.marks.passed_groups.contains(group));
    let lost = joined(lost.map(Group::name), ", ");
    match graded.verdict() {
        Verdict::Missing => escaped(&graded.findings[0].fault.message),
        _ if graded.marks.passed_groups.is_empty() && graded.verdict() != Verdict::Passed => {
            String::new()
        }
        _ if !lost.is_empty() && graded.verdict() != Verdict::Passed => {
            format!("no marks for {lost}")
        }
        _ => {
            let groups = Group::ALL.into_iter().filter(|&group| count(group) > 0);
            let groups =
                joined(groups.map(|group| format!("{} {}", group.name(), count(group))), ", ");
            format!(
                "{}, of sizes up to {} ({groups})",
                counted(graded.test_count(), "test"),
                graded.largest
            )
        }
    }
}

/// An answer's findings, with a blank line between them.
pub fn findings(graded: &Graded, medium: Medium) -> String {
    let each = graded
        .findings
        .iter()
        .map(|found| finding(graded.problem, graded.caller.as_ref(), found, medium));
    joined(each, "\n") + &section("The compiler warns", graded.warnings.as_bytes(), medium)
}

/// What is wrong, in words, with the mistake if it is known.
fn headline(finding: &Finding) -> String {
    match finding.mistake {
        Some(mistake) => format!("{}; likely cause: {}", finding.fault.message, mistake.0),
        None => finding.fault.message.clone(),
    }
}

/// The same with its notes, on one line.
pub fn message(finding: &Finding) -> String {
    let notes = (!finding.notes.is_empty()).then(|| format!(". {}", finding.notes.join(" ")));
    headline(finding) + &notes.unwrap_or_default()
}

pub fn finding(
    problem: &dyn Problem,
    caller: Option<&Caller>,
    finding: &Finding,
    medium: Medium,
) -> String {
    let verdict = medium.coloured(finding.fault.verdict().name(), false);
    let headline = headline(finding);
    let mut text = match finding.fault.kind == Kind::Unusable && headline.contains('\n') {
        true => format!("{verdict}:\n{}\n", excerpt(headline.as_bytes(), medium)),
        false => format!("{verdict}: {}\n", escaped(&headline)),
    };
    text.extend(finding.notes.iter().map(|note| escaped(note) + "\n"));
    let shown =
        finding.shown_evidence().map(|evidence| evidence_text(problem, caller, evidence, medium));
    text + &shown.unwrap_or_default()
}

fn evidence_text(
    problem: &dyn Problem,
    caller: Option<&Caller>,
    evidence: &Evidence,
    medium: Medium,
) -> String {
    let Evidence { case, number, input, expected, working, run, earlier } = evidence;
    let argument = problem.facts().number.zip(*number);
    let argument = argument
        .map_or(String::new(), |(number, value)| format!(", with {} = {value}", number.name));
    // The input and the answers are in files of their own wherever a whole report is.
    let [input, expected, answer] =
        [input, expected, &run.answer].map(|text| excerpt(text, medium.abridged()));
    let mut text = format!("Input{argument}:\n{input}\nExpected:\n{expected}\nYours:\n{answer}\n");
    text += &section("Working", working, medium);
    let calls = caller.and_then(|caller| caller.statements(problem, earlier.iter().chain(case)));
    text += &section("In Java", calls.unwrap_or_default().as_bytes(), Medium::Whole);
    text + &streams(run, medium)
}

/// Whatever a run left besides its answer.
pub fn streams(run: &Run, medium: Medium) -> String {
    section("In your code", run.frames.as_bytes(), medium)
        + &section("On stdout", &run.printed, medium)
        + &section("On stderr", &run.stderr, medium)
}

/// A heading and someone's text, if there is any.
pub fn section(heading: &str, text: &[u8], medium: Medium) -> String {
    if text.is_empty() { String::new() } else { format!("{heading}:\n{}\n", excerpt(text, medium)) }
}
