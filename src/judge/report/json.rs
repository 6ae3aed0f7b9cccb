//! The reports that programs read: our own JSON, and Gradescope's.

use serde_json::{Value, json};

use super::style::Medium;
use super::text;
use crate::judge::finding::{Finding, Graded, total};
use crate::judge::verdict::Verdict;

/// The file of `--json`.
pub fn report(seed: u64, questions: &[Graded]) -> Value {
    let question = |question: &Graded| {
        let finding = |finding: &Finding| {
            let evidence = finding.evidence.as_ref();
            json!({
                "verdict": finding.fault.verdict.name(),
                "message": text::message(finding),
                "input": evidence.map(|evidence| String::from_utf8_lossy(&evidence.input)),
                "number": evidence.and_then(|evidence| question.problem.argument(&evidence.case)),
                "values": evidence.map_or(0, |evidence| question.problem.values(&evidence.case)),
            })
        };
        json!({
            "program": question.problem.name(),
            "verdict": question.verdict().name(),
            "marks": question.marks(),
            "of": question.problem.facts().marks,
            "tests": question.test_count(),
            "findings": question.findings.iter().map(finding).collect::<Vec<_>>(),
        })
    };
    json!({"seed": seed, "questions": questions.iter().map(question).collect::<Vec<_>>()})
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
pub fn gradescope_questions(questions: &[Graded], remark: &str) -> Value {
    let test = |question: &Graded| {
        let output = match question.verdict() {
            Verdict::Passed => format!("passed: {}", text::coverage(question)),
            Verdict::Missing => format!("missing: {}", text::coverage(question)),
            _ => {
                format!("{}\n{}", text::findings(question, Medium::File), text::coverage(question))
            }
        };
        gradescope_test(
            question.problem.name(),
            question.marks(),
            question.problem.facts().marks,
            output.trim_end(),
        )
    };
    gradescope(total(questions), questions.iter().map(test).collect(), remark)
}
