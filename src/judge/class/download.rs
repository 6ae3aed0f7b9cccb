//! Finds the students of a download, and the files of each one's latest attempt.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use yaml_rust2::{Yaml, YamlLoader};

use super::platforms::{GRADESCOPE_METADATA, Named, OWN_FILES, Platform, named};
use crate::judge::submission::tree::{Item, Tree};
use crate::judge::submission::{Gatherer, Submission, is_source, without_copy_mark};

/// The names of folders inside one student's project. A folder that has one is no class.
const PROJECT_FOLDERS: [&str; 14] = [
    "src", "app", "bin", "out", "build", "target", "test", "main", "old", "backup", "copy",
    "template", "skeleton", "starter",
];

/// Who handed something in, and what the download says of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Student {
    /// The same in every download that has this student.
    pub key: String,
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// Later attempts sort later.
    pub attempt: String,
    /// The student's files and folders at the top of the download.
    pub entries: Vec<String>,
}

/// A student and the work, or why that cannot be read.
pub struct HandedIn {
    pub student: Student,
    pub work: Result<Submission, String>,
}

/// One file of one student.
struct Piece<'a> {
    item: &'a Item,
    /// Its path in the download, without a wrapping folder.
    path: &'a str,
    named: Option<Named>,
}

/// Reads a folder or a zip, but for the files and folders that are `left_out`.
pub fn read(download: &Path, left_out: &[&Path]) -> io::Result<Vec<HandedIn>> {
    let mut tree = Tree::of_a_class(download)?;
    let root = dunce::canonicalize(download)?;
    let inside =
        |path: &&Path| Some(dunce::canonicalize(path).ok()?.strip_prefix(&root).ok()?.to_owned());
    let left_out: Vec<_> =
        left_out.iter().filter_map(inside).filter(|path| *path != Path::new("")).collect();
    tree.items.retain(|item| !left_out.iter().any(|path| Path::new(&item.path).starts_with(path)));

    let wrapper = wrapper_of(&tree.items);
    let mut by_student: BTreeMap<String, Vec<Piece>> = BTreeMap::new();
    for item in &tree.items {
        let Some(path) = item.path.strip_prefix(&wrapper).filter(|path| is_a_students(path)) else {
            continue;
        };
        let named = named(path);
        let key = match &named {
            Some(named) if !named.id.is_empty() => format!("{:?} {}", named.platform, named.id),
            _ => top_of(path).to_owned(),
        };
        by_student.entry(key).or_default().push(Piece { item, path, named });
    }
    let metadata =
        tree.items.iter().find(|item| item.path == format!("{wrapper}{GRADESCOPE_METADATA}"));
    let metadata = metadata.map(|item| tree.text_of(item)).transpose()?.unwrap_or_default();
    let metadata = YamlLoader::load_from_str(&metadata)
        .map_err(|error| io::Error::other(format!("{GRADESCOPE_METADATA}: {error}")))?;
    let title = blackboard_title(by_student.values().filter_map(|pieces| pieces[0].named.as_ref()));

    let mut class = Vec::new();
    for (key, mut pieces) in by_student {
        let mut student = student_of(key, &pieces);
        keep_latest(&mut pieces);
        let platform = pieces[0].named.as_ref().map(|named| named.platform);
        if platform == Some(Platform::Blackboard) {
            name_from_receipt(&mut student, &title, &pieces, &tree);
        }
        let mut submitters = submitters_in(metadata.first(), &student);
        submitters.extend(submitters.is_empty().then_some(student));
        let work = work_of(&pieces, &tree);
        class
            .extend(submitters.into_iter().map(|student| HandedIn { student, work: work.clone() }));
    }
    Ok(class)
}

fn top_of(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

fn is_a_students(path: &str) -> bool {
    !path.is_empty() && !OWN_FILES.iter().any(|own| own.eq_ignore_ascii_case(path))
}

/// The folder around all students, with its `/`, or nothing. One folder alone may also be one student's.
fn wrapper_of(items: &[Item]) -> String {
    let mut paths = items.iter().map(|item| &*item.path).filter(|path| is_a_students(path));
    let wrapper = paths.clone().next().map_or(String::new(), |first| format!("{}/", top_of(first)));
    if !paths.clone().all(|path| path.starts_with(&wrapper) && named(path).is_none()) {
        return String::new();
    }
    let inside: Vec<&str> = paths.by_ref().map(|path| &path[wrapper.len()..]).collect();
    let has_project_folder = inside.iter().any(|path| {
        let name = top_of(path).to_lowercase();
        let mut words = name.split(|sign: char| !sign.is_alphabetic());
        is_source(&name) || words.any(|word| PROJECT_FOLDERS.contains(&word))
    });
    // Students have files of the same names, or archives, where one student's folders have different ones.
    let sources = inside.iter().filter(|path| Gatherer::wants(path));
    let name_of = |path: &str| {
        if is_source(path) { path.rsplit('/').next().unwrap_or_default() } else { "" }.to_owned()
    };
    let owned: HashSet<(&str, String)> =
        sources.map(|path| (top_of(path), name_of(path))).collect();
    let names: HashSet<&String> = owned.iter().map(|(_, name)| name).collect();
    let is_class = inside.iter().any(|path| named(path).is_some())
        || !has_project_folder && names.len() < owned.len();
    if is_class { wrapper } else { String::new() }
}

fn student_of(key: String, pieces: &[Piece]) -> Student {
    let mut entries: Vec<String> =
        pieces.iter().map(|piece| top_of(piece.path).to_owned()).collect();
    entries.dedup();
    let all = || pieces.iter().filter_map(|piece| piece.named.as_ref());
    match all().max_by_key(|named| &named.attempt) {
        None => Student { name: key.clone(), key, entries, ..Student::default() },
        Some(latest) => Student {
            key,
            name: latest.name.clone(),
            id: latest.id.clone(),
            is_late: all().any(|named| named.is_late),
            attempt: latest.attempt.clone(),
            entries,
        },
    }
}

/// Canvas numbers each file, and there a later upload replaces only the file of its own name.
fn keep_latest(pieces: &mut Vec<Piece>) {
    let slot_of = |named: &Named| match (named.platform, &named.file) {
        (Platform::Canvas, Some(file)) => without_copy_mark(file),
        (Platform::Canvas, None) => "/".into(),
        _ => String::new(),
    };
    let mut latest: BTreeMap<String, String> = BTreeMap::new();
    for named in pieces.iter().filter_map(|piece| piece.named.as_ref()) {
        let attempt = latest.entry(slot_of(named)).or_default();
        *attempt = named.attempt.clone().max(attempt.clone());
    }
    pieces.retain(|piece| {
        piece.named.as_ref().is_none_or(|named| latest[&slot_of(named)] == named.attempt)
    });
}

fn work_of(pieces: &[Piece], tree: &Tree) -> Result<Submission, String> {
    let mut gatherer = Gatherer::default();
    for Piece { item, path, named } in pieces {
        if item.is_link() && !path.contains('/') {
            return Err("it is a link, which could lead to someone else's work".into());
        }
        let own_path = match named {
            Some(Named { platform: Platform::Canvas, file: Some(file), .. }) if is_source(file) => {
                without_copy_mark(file)
            }
            Some(named) => named.file.clone().unwrap_or_default(),
            None => path.split_once('/').map_or(*path, |(_, inside)| inside).to_owned(),
        };
        tree.give(item, &own_path, &mut gatherer)
            .map_err(|error| format!("{own_path}: {error}"))?;
    }
    Ok(gatherer.finish())
}

/// The `Title_` before every user name. Either may have underscores of its own.
fn blackboard_title<'a>(all: impl Iterator<Item = &'a Named>) -> String {
    let ids: Vec<&str> = all
        .filter(|named| named.platform == Platform::Blackboard)
        .map(|named| &*named.id)
        .collect();
    let first = ids.first().copied().unwrap_or_default();
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles.find(|title| ids.iter().all(|id| id.starts_with(title))).unwrap_or_default().to_owned()
}

/// A receipt starts with `Name: First Last (username)`.
fn name_from_receipt(student: &mut Student, title: &str, pieces: &[Piece], tree: &Tree) {
    let receipt =
        pieces.iter().find(|piece| piece.named.as_ref().is_some_and(|named| named.file.is_none()));
    let text = receipt.and_then(|receipt| tree.text_of(receipt.item).ok()).unwrap_or_default();
    let stated = text
        .lines()
        .next()
        .and_then(|line| line.trim().strip_prefix("Name: ")?.strip_suffix(')')?.rsplit_once(" ("));
    let user = student.id.strip_prefix(title).unwrap_or(&student.id);
    let (name, id) = stated.unwrap_or((user, user));
    *student = Student { name: name.into(), id: id.into(), ..student.clone() };
}

/// The students whom Gradescope's `metadata` names for the folder that `found` stands for.
fn submitters_in(metadata: Option<&Yaml>, found: &Student) -> Vec<Student> {
    let submitter = |about: &Yaml| {
        let field = |name: &str| match &about[name] {
            Yaml::String(text) | Yaml::Real(text) => text.clone(),
            Yaml::Integer(number) => number.to_string(),
            _ => String::new(),
        };
        let known_by = [field(":sid"), field(":email"), found.key.clone()]
            .into_iter()
            .find(|it| !it.is_empty());
        let key = format!("Gradescope {} {}", known_by.unwrap_or_default(), field(":name"));
        Student { key, name: field(":name"), id: field(":sid"), ..found.clone() }
    };
    let listed = metadata.and_then(|metadata| metadata[&*found.key][":submitters"].as_vec());
    listed.into_iter().flatten().map(submitter).collect()
}
