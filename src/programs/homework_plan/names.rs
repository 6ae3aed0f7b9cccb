//! Tells the weights from the deadlines by their names, in a header, a title or a label.

use crate::read::rules::{Choice, Header};
use crate::read::sink::Halt;

/// What a column or a list holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Weights,
    Deadlines,
}

impl Role {
    pub fn other(self) -> Self {
        if self == Self::Weights { Self::Deadlines } else { Self::Weights }
    }
}

/// A word that names a role.
#[derive(Clone, Copy)]
struct Name {
    role: Role,
    /// Whether it is the assignment's own word, which settles the matter beside a loose one.
    is_exact: bool,
}

fn words_in(text: &str) -> impl Iterator<Item = String> {
    text.split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

fn names_in(text: &str) -> impl Iterator<Item = Name> {
    const LIKE_WEIGHT: [&str; 9] =
        ["value", "point", "mark", "score", "profit", "priorit", "grade", "worth", "reward"];
    words_in(text).filter_map(|word| {
        let is_like_weight =
            |name: &&str| word.starts_with(name) || word.trim_end_matches('s').ends_with(name);
        let (role, is_exact) = match &*word {
            "d" | "due" | "duedate" => (Role::Deadlines, false),
            "w" => (Role::Weights, false),
            "remark" | "remarks" => return None,
            _ if word.contains("deadline") => (Role::Deadlines, true),
            _ if word.contains("weight") => (Role::Weights, true),
            _ => LIKE_WEIGHT.iter().any(is_like_weight).then_some((Role::Weights, false))?,
        };
        Some(Name { role, is_exact })
    })
}

/// The role that a label names first.
pub fn role_of_label(label: &str) -> Option<Role> {
    Some(names_in(label.lines().next_back()?).next()?.role)
}

/// Whether `line` has a name for the weights and one for the deadlines.
pub fn names_both(line: &str) -> bool {
    [Role::Weights, Role::Deadlines]
        .iter()
        .all(|&role| names_in(line).any(|name| name.role == role))
}

/// Whether `name` is that of a column which only numbers the rows.
pub fn is_id(name: &str) -> bool {
    const IDS: [&str; 10] =
        ["id", "ids", "index", "indices", "idx", "no", "nr", "number", "row", "unnamed"];
    name.trim() == "#" || words_in(name).last().is_some_and(|word| IDS.contains(&&*word))
}

/// Whether two words are a title, as `Homework weights` is, and not two columns' names.
fn is_phrase(first: &str) -> bool {
    const OPENINGS: [&str; 7] =
        ["homework", "homeworks", "assignment", "assignments", "my", "the", "all"];
    OPENINGS.contains(&&*first.to_lowercase())
}

/// The columns of the weights and of the deadlines.
pub fn choose(header: &Header) -> Choice {
    let name_of = |cell: &String| names_in(cell).min_by_key(|name| !name.is_exact);
    let names: Vec<Option<Name>> = header.names.iter().map(name_of).collect();
    let columns_for = |role: Role| {
        let named = |is_exact: bool| -> Vec<usize> {
            let fits = |name: Name| name.role == role && name.is_exact == is_exact;
            (0..names.len()).filter(|&column| names[column].is_some_and(fits)).collect()
        };
        Some(named(true)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| named(false))
    };
    let weights = columns_for(Role::Weights);
    let deadlines = columns_for(Role::Deadlines);
    match (&weights[..], &deadlines[..]) {
        (&[weight], &[deadline]) => Choice::Columns(vec![weight, deadline]),
        _ if names.len() > 2 || header.names.iter().any(String::is_empty) => Choice::Unclear,
        _ if header.is_spaced && is_phrase(&header.names[0]) => Choice::NoTable,
        _ if header.names.iter().any(|name| is_id(name)) => Choice::Unclear,
        ([], []) | ([0], []) | ([], [1]) => Choice::Columns(vec![0, 1]),
        ([1], []) | ([], [0]) => Choice::Columns(vec![1, 0]),
        _ => Choice::Unclear,
    }
}

/// What comes first in the rows under `titles`, which were not found to be a table's header.
pub fn first_under(titles: &str) -> Result<Role, Box<Halt>> {
    if let Some(header) = titles.lines().rfind(|line| names_both(line)) {
        return Ok(role_of_label(header).unwrap_or_default());
    }
    // Two names are a header above a single row too.
    let last = titles.lines().next_back().unwrap_or_default();
    let names: Vec<String> = last.split_whitespace().map(String::from).collect();
    let header = Header { names, has_index: false, is_spaced: true };
    match (header.names.len() == 2).then(|| choose(&header)) {
        Some(Choice::Columns(columns)) if columns[0] == 0 => return Ok(Role::Weights),
        Some(Choice::Columns(_)) => return Ok(Role::Deadlines),
        Some(Choice::Unclear) => {
            return Halt::refuse(last, "a header that names the weights and the deadlines");
        }
        _ => {}
    }
    let starts_with_deadlines =
        |line: &&str| line.split(' ').next().and_then(role_of_label) == Some(Role::Deadlines);
    match titles.lines().rfind(starts_with_deadlines) {
        Some(unclear) => {
            Halt::refuse(unclear, "a header that names the weights too, or # before a title")
        }
        None => Ok(Role::Weights),
    }
}
