//! A class's gradebook, and the summary of how it did.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::memory::{Entry, Memory, Run};
use super::sheet::Sheet;
use crate::filter::{Error, Result, write_to};
use crate::judge::finding::as_marks;
use crate::judge::problems;
use crate::judge::submission::fingerprint;
use crate::judge::verdict::Verdict;
use crate::message::{escaped, joined};

/// One student.
#[derive(Default)]
pub struct Row {
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// `graded`, or else `review` or `not graded` with the reason.
    pub status: String,
    /// By program. Work that is not graded has no marks, so that no zero looks earned.
    pub marks: BTreeMap<String, f64>,
    pub total: Option<f64>,
    /// The staff's results, as `--json` has them.
    pub questions: Vec<Value>,
}

impl Row {
    pub fn of(Entry { student, work, obstacle, results, .. }: &Entry) -> Self {
        let reviews =
            work.unopened.iter().chain(results.values().flat_map(|marked| &marked.reviews));
        let status = match (obstacle, joined(reviews, "; ")) {
            (Some(obstacle), _) => format!("not graded: {obstacle}"),
            (None, reviews) if reviews.is_empty() => "graded".into(),
            (None, reviews) => format!("review: {reviews}"),
        };
        let in_order = problems::ALL.into_iter().filter_map(|problem| results.get(problem.name()));
        Self {
            name: student.name.clone(),
            id: student.id.clone(),
            is_late: student.is_late,
            status,
            marks: results
                .iter()
                .map(|(name, marked)| (name.clone(), as_marks(marked.hundredths)))
                .collect(),
            total: obstacle
                .is_none()
                .then(|| as_marks(results.values().map(|marked| marked.hundredths).sum())),
            questions: in_order.map(|marked| marked.json.clone()).collect(),
        }
    }

    /// A row of an earlier gradebook. Version 0.2.0 gave 0 to work that it could not grade, too.
    fn kept(cells: &BTreeMap<String, String>) -> Self {
        let cell = |column: &str| cells.get(column).map_or("", String::as_str);
        let text =
            |column: &str| cell(column).strip_prefix('\'').unwrap_or(cell(column)).to_owned();
        let is_question = |column: &&String| problems::named(column).is_some();
        let marks = cells
            .keys()
            .filter(is_question)
            .filter_map(|column| Some((column.clone(), cell(column).parse().ok()?)));
        let total = cell("total").parse().ok();
        let status = match cell("status") {
            "" if total.is_some_and(|total| total > 0.0) => "graded",
            "" => {
                "review: kept from an earlier gradebook, which does not say whether its 0 was earned"
            }
            status => status,
        };
        let is_late = cell("late") == "yes";
        Self {
            name: text("name"),
            id: text("id"),
            is_late,
            status: status.into(),
            marks: marks.collect(),
            total,
            questions: Vec::new(),
        }
    }

    /// Its name for a message.
    pub fn title(&self) -> String {
        escaped(&if self.id.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.id)
        })
    }

    pub fn json(&self) -> Value {
        let Self { name, id, is_late, status, total, questions, .. } = self;
        json!({"name": name, "id": id, "late": is_late, "status": status, "total": total, "questions": questions})
    }
}

/// The gradebook that has been written.
pub struct Gradebook {
    pub path: PathBuf,
    pub rows: Vec<Row>,
    /// Where the one before it is kept, if that was not as we had written it.
    pub earlier_copy: Option<PathBuf>,
}

impl Gradebook {
    /// Writes a row for each student whom `memory` has, and for each other in the gradebook that is there.
    pub fn write(out: &Path, memory: &mut Memory) -> Result<Self> {
        let path = out.join("gradebook.csv");
        let mut run = memory.run.clone().unwrap_or_default();
        let earlier = fs::read(&path).ok().filter(|bytes| fingerprint([bytes]) != run.gradebook);
        let earlier_copy =
            earlier.as_ref().map(|bytes| keep_copy(bytes, memory.folder())).transpose()?;
        if let Some(bytes) = earlier {
            adopt(&Sheet::new(&bytes), &mut run);
        }
        let is_replaced = |row: &Row| {
            memory.entries.values().map(|entry| &entry.student).any(|student| {
                match row.id.is_empty() {
                    true => {
                        student.name == row.name && student.id.is_empty()
                            || student.entries.contains(&row.name)
                    }
                    false => student.id == row.id,
                }
            })
        };
        run.kept_rows.retain(|cells| !is_replaced(&Row::kept(cells)));
        let mut rows: Vec<Row> = memory
            .entries
            .values()
            .map(Row::of)
            .chain(run.kept_rows.iter().map(Row::kept))
            .collect();
        rows.sort_by(|first, second| (&first.name, &first.id).cmp(&(&second.name, &second.id)));
        let text = csv(&rows, &run.questions);
        // The rows that only the old file has are remembered before it goes.
        memory.save_run(run.clone())?;
        write_to(Some(&path), |file| file.bytes(text.as_bytes()))?;
        memory.save_run(Run { gradebook: fingerprint([text]), ..run })?;
        Ok(Self { path, rows, earlier_copy })
    }
}

fn keep_copy(bytes: &[u8], staff: &Path) -> Result<PathBuf> {
    let path = staff.join(format!("gradebook-{}.csv", &fingerprint([bytes])[..8]));
    fs::write(&path, bytes).map_err(|error| Error::io(path.display(), &error))?;
    Ok(path)
}

/// Takes the rows of a gradebook that we did not write, or not as it is now.
fn adopt(sheet: &Sheet, run: &mut Run) {
    let names = sheet.names();
    for row in (1..sheet.rows.len()).filter(|_| names.contains(&"name")) {
        let texts = sheet.rows[row].iter().map(|cell| cell.text.clone());
        let cells: BTreeMap<String, String> =
            names.iter().map(|&name| name.to_owned()).zip(texts).collect();
        let title = Row::kept(&cells).title();
        run.kept_rows.retain(|other| Row::kept(other).title() != title);
        run.kept_rows.push(cells);
    }
}

/// The CSV, with a column for each of `questions` and for each other that a row has marks in.
fn csv(rows: &[Row], questions: &[String]) -> String {
    let has_column = |name: &&str| {
        questions.iter().any(|question| question == name)
            || rows.iter().any(|row| row.marks.contains_key(*name))
    };
    let columns: Vec<&str> =
        problems::ALL.iter().map(|problem| problem.name()).filter(has_column).collect();
    let mut text = format!("name,{},total,id,late,status\r\n", columns.join(","));
    for row in rows {
        let number = |marks: Option<f64>| marks.map_or(String::new(), |marks| marks.to_string());
        let marks = columns
            .iter()
            .map(|&column| row.marks.get(column).copied())
            .chain([row.total])
            .map(number);
        // A spreadsheet shows a short number as it is, and takes the zeros off the front of any other.
        let is_number =
            row.id.parse::<u64>().is_ok_and(|id| id.to_string() == row.id && id < 100_000_000_000);
        let id = if is_number || row.id.is_empty() { row.id.clone() } else { text_cell(&row.id) };
        let late = if row.is_late { "yes" } else { "no" };
        let cells = [text_cell(&row.name)].into_iter().chain(marks).chain([
            id,
            late.into(),
            row.status.clone(),
        ]);
        text += &(joined(cells.map(quoted_cell), ",") + "\r\n");
    }
    // Without the mark, Excel reads other letters in the system's code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// Where a semicolon or a tab is the separator, what follows one would start a cell of its own.
fn quoted_cell(cell: String) -> String {
    if cell.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// A cell that no spreadsheet takes for a formula, a number, a date or a truth value.
pub fn text_cell(name: &str) -> String {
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
    if is_text { name.to_owned() } else { format!("'{name}") }
}

/// For each question, how many passed and the commonest faults. Then the rows that need a person.
pub fn summary(memory: &Memory, rows: &[Row]) -> String {
    const COMMONEST: usize = 5;
    let mut text = String::new();
    for question in memory.run.iter().flat_map(|run| &run.questions) {
        let results = || memory.entries.values().filter_map(|entry| entry.results.get(question));
        let passed = results().filter(|marked| marked.verdict == Verdict::Passed.name());
        text += &format!("{question}: {} of {} passed\n", passed.count(), memory.entries.len());
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        results()
            .flat_map(|marked| &marked.faults)
            .for_each(|fault| *counts.entry(fault).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        text.extend(
            counts.iter().take(COMMONEST).map(|(fault, count)| format!("  {count:4}  {fault}\n")),
        );
    }
    let count = |status: &str| rows.iter().filter(|row| row.status.starts_with(status)).count();
    text + &format!(
        "{} graded, {} for review, {} not graded\n",
        count("graded"),
        count("review"),
        count("not graded")
    )
}
