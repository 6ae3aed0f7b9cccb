//! The report that a person reads.

use super::style::{Medium, excerpt, indented};
use crate::judge::finding::{Evidence, Finding, Graded, Group, total};
use crate::judge::problem::Problem;
use crate::judge::run::Run;
use crate::judge::verdict::Verdict;
use crate::message::{counted, escaped, joined};

/// Every question's findings, and then the scorecard.
pub fn report(questions: &[Graded], medium: Medium) -> String {
    let mut text = String::new();
    for question in questions.iter().filter(|question| !question.is_acceptable()) {
        let origin = question
            .origin
            .as_ref()
            .map_or(String::new(), |origin| format!(", in {}", escaped(origin)));
        text += &format!(
            "{}{origin}\n\n{}\n",
            question.problem.name(),
            indented(&findings(question, medium))
        );
    }
    for question in questions {
        let verdict = medium.coloured(
            &format!("{:13}", question.verdict().name()),
            question.verdict() == Verdict::Passed,
        );
        let marks = format!("{} / {}", question.marks(), question.problem.facts().marks);
        text +=
            format!("{:14} {verdict} {marks:>10}  {}", question.problem.name(), coverage(question))
                .trim_end();
        text += "\n";
    }
    let most: u32 = questions.iter().map(|question| question.problem.facts().marks).sum();
    text + &format!("{:28} {:>10}\n", "total", format!("{} / {most}", total(questions)))
}

/// What a pass rests on, or which groups lost their marks.
pub fn coverage(question: &Graded) -> String {
    let count = |group: Group| question.tests[group as usize];
    match question.verdict() {
        Verdict::Missing => question.findings[0].fault.message.clone(),
        Verdict::Passed => {
            let groups = Group::ALL.into_iter().filter(|&group| count(group) > 0);
            let groups =
                joined(groups.map(|group| format!("{} {}", group.name(), count(group))), ", ");
            format!(
                "{}, of sizes up to {} ({groups})",
                counted(question.test_count(), "test"),
                question.largest
            )
        }
        _ if question.passed_groups.is_empty() => String::new(),
        _ => {
            let lost =
                Group::ALL.into_iter().filter(|group| !question.passed_groups.contains(group));
            format!("no marks for {}", joined(lost.map(Group::name), ", "))
        }
    }
}

/// A question's findings, with a blank line between them.
pub fn findings(question: &Graded, medium: Medium) -> String {
    joined(question.findings.iter().map(|found| finding(question.problem, found, medium)), "\n")
}

/// What is wrong, in words, with the mistake if it is known.
pub fn message(finding: &Finding) -> String {
    match finding.mistake {
        Some(mistake) => format!("{}; {}", finding.fault.message, mistake.0),
        None => finding.fault.message.clone(),
    }
}

fn finding(problem: &dyn Problem, finding: &Finding, medium: Medium) -> String {
    let verdict = medium.coloured(finding.fault.verdict.name(), false);
    let message = message(finding);
    let mut text = match finding.fault.verdict == Verdict::CompileError && message.contains('\n') {
        true => format!("{verdict}:\n{}\n", excerpt(message.as_bytes())),
        false => format!("{verdict}: {}\n", escaped(&message)),
    };
    if let Some(evidence) = &finding.evidence {
        if finding.groups.contains(&Group::Examples) && finding.fault.verdict != Verdict::BrokenRule
        {
            text += "It fails the assignment's own example.";
            if !evidence.run.is_method {
                text += &format!(
                    " The input is {}, and the answer must be all of the output.",
                    problem.facts().format
                );
            }
            text += "\n";
        }
        text += &shown(problem, evidence);
    }
    text
}

fn shown(problem: &dyn Problem, evidence: &Evidence) -> String {
    let Evidence { case, input, expected, working, run, earlier } = evidence;
    let mut text =
        problem.reading(case).map_or(String::new(), |reading| format!("Note: {reading}.\n"));
    let argument = problem
        .facts()
        .number
        .map_or(String::new(), |number| format!(", with {} = {}", number.name, case.number));
    text += &format!("Input{argument}:\n{}\n", excerpt(input));
    text += &format!("Expected:\n{}\nYours:\n{}\n", excerpt(expected), excerpt(&run.answer));
    text += &section("Working", working);
    let calls: Vec<String> = earlier
        .iter()
        .chain([case])
        .filter(|case| case.is_readable())
        .filter_map(|case| problem.java_call(case))
        .collect();
    text += &section("In Java", calls.join(";\n").as_bytes());
    text + &streams(run)
}

/// Whatever a run left besides its answer.
pub fn streams(run: &Run) -> String {
    section("In your code", run.frames.as_bytes())
        + &section("On stdout", &run.printed)
        + &section("On stderr", &run.stderr)
}

/// A heading and someone's text, if there is any.
pub fn section(heading: &str, text: &[u8]) -> String {
    if text.is_empty() { String::new() } else { format!("{heading}:\n{}\n", excerpt(text)) }
}
