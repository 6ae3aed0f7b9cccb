//! A class's gradebook, and the summary of how it did.

use std::collections::BTreeMap;

use super::secrecy::described;
use crate::judge::finding::{Finding, Graded, total};
use crate::judge::problem::Problem;
use crate::judge::verdict::Verdict;

/// One entry of a class, and the questions that it was graded on.
pub struct Row {
    pub name: String,
    pub questions: Vec<Graded>,
}

impl Row {
    fn question(&self, problem: &dyn Problem) -> Option<&Graded> {
        self.questions.iter().find(|question| question.problem.name() == problem.name())
    }
}

/// The CSV, with a row for each entry and a column for each of `problems`.
pub fn csv(rows: &[Row], problems: &[&dyn Problem]) -> String {
    // Without the mark, Excel reads other letters in the system's code page.
    let mut text = String::from(if rows.iter().all(|row| row.name.is_ascii()) {
        "name"
    } else {
        "\u{feff}name"
    });
    text.extend(problems.iter().map(|problem| format!(",{}", problem.name())));
    text += ",total\r\n";
    for row in rows {
        text += &text_cell(&row.name);
        text.extend(
            problems
                .iter()
                .map(|&problem| format!(",{}", row.question(problem).map_or(0.0, Graded::marks))),
        );
        text += &format!(",{}\r\n", total(&row.questions));
    }
    text
}

/// A cell that no spreadsheet takes for a formula, a number, a date or a truth value.
fn text_cell(name: &str) -> String {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let lower = name.to_lowercase();
    let word = lower.trim_end_matches(|character: char| !character.is_alphabetic());
    let is_date =
        word.len() >= 3 && word != lower && MONTHS.iter().any(|month| month.starts_with(word));
    let is_text =
        name.starts_with(char::is_alphabetic) && !is_date && lower != "true" && lower != "false";
    let cell = if is_text { name.to_owned() } else { format!("'{name}") };
    // Where a semicolon or a tab is the separator, what follows one would start a cell of its own.
    if cell.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// For each of `problems`, how many passed and the commonest faults.
pub fn summary(rows: &[Row], problems: &[&dyn Problem]) -> String {
    const COMMONEST: usize = 5;
    let mut text = String::new();
    for &problem in problems {
        let passed = rows.iter().filter(|row| {
            row.question(problem).is_some_and(|question| question.verdict() == Verdict::Passed)
        });
        text += &format!("{}: {} of {} passed\n", problem.name(), passed.count(), rows.len());
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for row in rows {
            let name = |finding: &Finding| {
                let what = finding.mistake.map_or(described(&finding.fault), |mistake| mistake.0);
                format!("{}: {}", finding.fault.verdict.name(), what.replacen("your ", "the ", 1))
            };
            let mut names: Vec<String> = row
                .question(problem)
                .iter()
                .flat_map(|question| &question.findings)
                .map(name)
                .collect();
            names.dedup();
            names.into_iter().for_each(|name| *counts.entry(name).or_default() += 1);
        }
        let mut counts: Vec<(String, usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        text.extend(
            counts.iter().take(COMMONEST).map(|(name, count)| format!("  {count:4}  {name}\n")),
        );
    }
    text
}
