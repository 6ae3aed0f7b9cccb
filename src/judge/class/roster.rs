//! A platform's export of its gradebook, which is written back with one column filled.

use std::collections::BTreeMap;
use std::path::Path;

use super::gradebook::Row;
use super::sheet::Sheet;
use crate::filter::{Error, Result};
use crate::message::{escaped, joined, quoted};

/// The columns that may hold the id which a download has.
const IDS: [&str; 6] = ["ID", "Identifier", "OrgDefinedId", "SID", "Username", "Student ID"];
const WHOLE_NAMES: [&str; 3] = ["Student", "Full name", "Name"];

pub struct Roster {
    sheet: Sheet,
    column: usize,
    people: Vec<Person>,
}

/// One of its rows that is a student's.
struct Person {
    row: usize,
    name: String,
    ids: Vec<String>,
}

/// The file to import, and what its reader should know, a line each.
pub struct Filled {
    pub bytes: Vec<u8>,
    pub remarks: Vec<String>,
}

impl Roster {
    /// `into` names the column to fill, where the platform's names do not settle it.
    pub fn read(path: &Path, into: Option<&str>) -> Result<Self> {
        let bytes = std::fs::read(path)
            .map_err(|error| Error::Usage(Error::io(path.display(), &error).to_string()))?;
        Self::new(Sheet::new(&bytes), into).map_err(|problem| {
            Error::Usage(format!("{}: {problem}", escaped(&path.to_string_lossy())))
        })
    }

    pub(super) fn new(sheet: Sheet, into: Option<&str>) -> std::result::Result<Self, String> {
        let names = sheet.names();
        let columns_where = |is_wanted: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..names.len()).filter(|&at| is_wanted(names[at])))
        };
        let among = |wanted: &[&str]| {
            columns_where(&|name| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(name)))
        };
        let listed = || format!("found the columns {}", joined(names.iter().map(quoted), ", "));
        let targets = match into {
            Some(into) => {
                Some(among(&[into.trim()])).filter(|exact| !exact.is_empty()).unwrap_or_else(|| {
                    columns_where(&|name| {
                        is_for_marks(name) && name.starts_with(&format!("{into} "))
                    })
                })
            }
            None => columns_where(&is_for_marks),
        };
        let &[column] = &targets[..] else {
            return Err(format!("{}; name the one to fill with --into COLUMN", listed()));
        };
        let id_columns = among(&IDS);
        let whole_names = among(&WHOLE_NAMES).into_iter().take(1).collect::<Vec<_>>();
        let name_columns = if whole_names.is_empty() {
            among(&["Last Name", "Surname", "First Name"])
        } else {
            whole_names
        };
        if id_columns.is_empty() && name_columns.is_empty() {
            return Err(format!(
                "{}, expected the platform's own export, with its students' ids or names",
                listed()
            ));
        }
        let person = |row: usize| {
            let id = |&column: &usize| match sheet.cell(row, column) {
                // Moodle writes "Participant 123", in its user's language.
                id if names[column] == "Identifier" => {
                    id.trim_start_matches(|sign: char| !sign.is_ascii_digit())
                }
                id => id.trim_start_matches('#'),
            };
            let name = joined(name_columns.iter().map(|&column| sheet.cell(row, column)), " ");
            Person {
                row,
                name,
                ids: id_columns
                    .iter()
                    .map(id)
                    .filter(|id| !id.is_empty())
                    .map(String::from)
                    .collect(),
            }
        };
        let is_student = |person: &Person| {
            person.name != "Points Possible"
                && !(person.name.trim().is_empty() && person.ids.is_empty())
        };
        let people = (1..sheet.rows.len()).map(person).filter(is_student).collect();
        Ok(Self { sheet, column, people })
    }

    pub fn filled(&self, rows: &[Row]) -> Filled {
        let keys: Vec<String> = self.people.iter().map(|person| name_key(&person.name)).collect();
        let only = |is_wanted: &dyn Fn(usize) -> bool| {
            let mut found = (0..self.people.len()).filter(|&at| is_wanted(at));
            found.next().filter(|_| found.next().is_none())
        };
        let person_of = |row: &Row| {
            let key = name_key(&row.name);
            let by_id = only(&|at| self.people[at].ids.contains(&row.id));
            let by_name = only(&|at| keys[at] == key);
            // Brightspace's download has other ids than its gradebook, and two may be equal by chance.
            by_id.filter(|&at| keys[at] == key || by_name.is_none()).or(by_name)
        };
        let mut claims: BTreeMap<usize, Vec<&Row>> = BTreeMap::new();
        let mut remarks = Vec::new();
        let no_match =
            |row: &Row| format!("matches no one on the roster, or not only one: {}", row.title());
        for row in rows {
            match person_of(row) {
                Some(at) => claims.entry(at).or_default().push(row),
                None => remarks.push(no_match(row)),
            }
        }
        let mut marks = Vec::new();
        for (at, person) in self.people.iter().enumerate() {
            let claiming = claims.remove(&at).unwrap_or_default();
            let has_id = |row: &&Row| person.ids.contains(&row.id);
            let (with_id, others): (Vec<&Row>, Vec<&Row>) =
                claiming.iter().copied().partition(has_id);
            let (owners, others) =
                if with_id.is_empty() { (others, Vec::new()) } else { (with_id, others) };
            remarks.extend(others.into_iter().map(no_match));
            match owners[..] {
                [] => remarks.push(format!(
                    "handed in nothing that we can match: {}",
                    escaped(&person.name)
                )),
                [&Row { total: Some(total), .. }] => marks.push((person.row, total)),
                [row] => {
                    remarks.push(format!("left as it was, as it is not graded: {}", row.title()))
                }
                _ => remarks.extend(owners.into_iter().map(no_match)),
            }
        }
        Filled { bytes: self.sheet.with_column(self.column, marks.into_iter()), remarks }
    }
}

/// Moodle's `Grade`, Brightspace's `TITLE Points Grade`, or Canvas's `TITLE (77)`.
fn is_for_marks(name: &str) -> bool {
    let number =
        name.strip_suffix(')').and_then(|name| name.rsplit_once(" (")).map(|(_, number)| number);
    name == "Grade"
        || name.contains(" Points Grade")
        || number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// The same for `Lee, Zoé`, `Zoe Lee` and `zoe_lee.zip`.
fn name_key(name: &str) -> String {
    let plain =
        deunicode::deunicode(name.trim_end_matches(".zip")).to_lowercase().replace('\'', "");
    let mut words: Vec<&str> =
        plain.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}
