//! The files of a folder or of a zip, by their paths, each read only when it is asked for.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::{Gatherer, is_hidden};
use crate::message::joined;

pub const MOST_ENTRIES: usize = 100_000;

/// A folder or a zip.
pub struct Tree {
    /// Its files that are not hidden, by path.
    pub items: Vec<Item>,
    zip: Option<RefCell<ZipArchive<BufReader<File>>>>,
}

/// One file.
pub struct Item {
    /// With `/` between the parts, and after that of a folder.
    pub path: String,
    place: Place,
}

enum Place {
    OnDisk(PathBuf),
    InZip(usize),
    /// It is not followed, as it could lead to the tests or to a neighbour's work.
    Link,
    Folder,
}

impl Item {
    pub fn is_link(&self) -> bool {
        matches!(self.place, Place::Link)
    }
}

impl Tree {
    /// The files down to this `depth`.
    pub fn folder(folder: &Path, depth: usize) -> io::Result<Self> {
        Self::folder_of_at_most(folder, depth, MOST_ENTRIES)
    }

    /// A folder or a zip with the files of many students.
    pub fn of_a_class(path: &Path) -> io::Result<Self> {
        if path.metadata()?.is_dir() {
            return Self::folder_of_at_most(path, usize::MAX, usize::MAX);
        }
        let zip = ZipArchive::new(BufReader::new(File::open(path)?))
            .map_err(|error| io::Error::other(format!("expected a folder or a zip; {error}")))?;
        let item = |(index, path)| Item { path, place: Place::InZip(index) };
        let mut items: Vec<Item> = zip_items(&zip)?.into_iter().map(item).collect();
        items.sort_by(|first, second| first.path.cmp(&second.path));
        Ok(Self { items, zip: Some(zip.into()) })
    }

    /// The text of a platform's own file.
    pub fn text_of(&self, item: &Item) -> io::Result<String> {
        const LONGEST: u64 = 256 << 20;
        let mut bytes = Vec::new();
        match (&item.place, &self.zip) {
            (Place::OnDisk(file), _) => File::open(file)?.take(LONGEST).read_to_end(&mut bytes)?,
            (Place::InZip(index), Some(zip)) => {
                zip.borrow_mut().by_index(*index)?.take(LONGEST).read_to_end(&mut bytes)?
            }
            _ => 0,
        };
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    fn folder_of_at_most(folder: &Path, depth: usize, most: usize) -> io::Result<Self> {
        let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).into_iter();
        let shown = walk.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
        let mut items = Vec::new();
        for (entry, count) in shown.flatten().zip(1..) {
            if count > most {
                return Err(too_many_entries());
            }
            let inside = entry.path().strip_prefix(folder).map_err(io::Error::other)?;
            let path = joined(inside.iter().map(|part| part.to_string_lossy()), "/");
            if entry.file_type().is_symlink() {
                items.push(Item { path, place: Place::Link });
            } else if entry.file_type().is_dir() {
                items.push(Item { path: path + "/", place: Place::Folder });
            } else if entry.file_type().is_file() {
                items.push(Item { path, place: Place::OnDisk(entry.into_path()) });
            }
        }
        items.sort_by(|first, second| first.path.cmp(&second.path));
        Ok(Self { items, zip: None })
    }

    /// Gives `item` to `gatherer` under another `path`, if it can matter.
    pub fn give(&self, item: &Item, path: &str, gatherer: &mut Gatherer) -> io::Result<()> {
        match (&item.place, &self.zip) {
            _ if !Gatherer::wants(path) => Ok(()),
            (Place::OnDisk(file), _) => gatherer.add(path, File::open(file)?),
            (Place::InZip(index), Some(zip)) => {
                gatherer.add_packed(path, zip.borrow_mut().by_index(*index).map_err(Into::into))
            }
            _ => Ok(()),
        }
    }
}

pub fn too_many_entries() -> io::Error {
    io::Error::other("expected at most 100,000 files")
}

/// A path from an archive, without `.`, `..` or a root. Some Windows tools write backslashes.
pub fn plain_path(name: &str) -> String {
    joined(name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")), "/")
}

/// The index and the path of each file of `zip` that is not hidden.
pub fn zip_items(zip: &ZipArchive<impl Read + Seek>) -> io::Result<Vec<(usize, String)>> {
    let mut items = Vec::new();
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).ok_or(io::ErrorKind::InvalidData)??;
        let path = plain_path(&name);
        if !name.ends_with(['/', '\\']) && !is_hidden(&path) {
            items.push((index, path));
        }
    }
    Ok(items)
}
