//! The reports that programs read: our own JSON, and Gradescope's.

use serde_json::{Value, json};

use super::style::Medium;
use super::text;
use crate::judge::finding::{Finding, Graded, Question, as_marks, total};
use crate::judge::requirement::Checked;
use crate::judge::verdict::Verdict;

/// The file of `--json`.
pub fn report(seed: u64, questions: &[Question]) -> Value {
    json!({"seed": seed, "questions": Vec::from_iter(questions.iter().map(question))})
}

/// The copy that counts, with the others inside it.
pub fn question(question: &Question) -> Value {
    let mut counted = answer(question.counted());
    counted["copies"] = question.copies[1..].iter().map(answer).collect();
    counted
}

fn answer(graded: &Graded) -> Value {
    let finding = |finding: &Finding| {
        let evidence = finding.shown_evidence();
        let case = evidence.and_then(|evidence| evidence.case.as_ref());
        json!({
            "verdict": finding.fault.verdict().name(),
            "message": text::message(finding),
            "input": evidence.map(|evidence| String::from_utf8_lossy(&evidence.input)),
            "number": evidence.and_then(|evidence| evidence.number),
            "values": case.map_or(0, |case| graded.problem.values(case)),
        })
    };
    let requirement = |checked: &Checked| json!({"name": checked.requirement.name, "status": checked.status.name(), "message": checked.message});
    json!({
        "program": graded.problem.name(),
        "file": graded.file,
        "verdict": graded.verdict().name(),
        "marks": as_marks(graded.marks.hundredths),
        "of": graded.problem.facts().marks,
        "tests": graded.test_count(),
        "findings": Vec::from_iter(graded.findings.iter().map(finding)),
        "requirements": Vec::from_iter(graded.marks.requirements.iter().map(requirement)),
        "saved": graded.saved_in.as_ref().map(|folder| folder.to_string_lossy()),
    })
}

/// One row of Gradescope's `results.json`.
pub fn gradescope_test(name: &str, score: f64, most: u32, output: &str) -> Value {
    json!({
        "name": name,
        "name_format": "text",
        "score": score,
        "max_score": most,
        "status": if score == f64::from(most) { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    })
}

/// Gradescope's `results.json`. What the autograder itself printed, with the seed, stays hidden.
pub fn gradescope(score: f64, tests: Vec<Value>, remark: &str) -> Value {
    json!({
        "score": score,
        "output": remark,
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    })
}

/// The same for the `questions` of an assignment, which hold no secrets.
pub fn gradescope_questions(questions: &[Question], remark: &str) -> Value {
    let told = |graded: &Graded| {
        let summary = format!(
            "{}: {}\n{}",
            graded.verdict().name(),
            text::coverage(graded),
            text::requirements(graded)
        );
        match graded.verdict() {
            Verdict::Missing => summary,
            Verdict::Passed => format!("{}\n{summary}", text::title(graded)),
            _ => format!("{}\n{summary}", text::details(graded, Medium::File)),
        }
    };
    let test = |question: &Question| {
        let counted = question.counted();
        let output = Vec::from_iter(question.copies.iter().map(told))
            .join("\nAnother copy, which does not count: ");
        let score = as_marks(counted.marks.hundredths);
        gradescope_test(
            counted.problem.name(),
            score,
            counted.problem.facts().marks,
            output.trim_end(),
        )
    };
    gradescope(total(questions), questions.iter().map(test).collect(), remark)
}
