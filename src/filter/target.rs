//! The OUT file, which is replaced only by a whole answer.
//!
//! The answer goes to a file with no name in OUT's folder, so even a killed program leaves nothing
//! behind. When it is whole it gets a name, and that is renamed over OUT.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use super::platform;

/// An OUT that is open for writing.
pub struct Target {
    /// Where the answer is written.
    pub file: File,
    /// The path that `file` will replace, unless it is written in place.
    replaces: Option<PathBuf>,
    old: Option<Metadata>,
}

impl Target {
    /// Prepares to write `path`, and changes nothing yet.
    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening what is there follows links and refuses what the user may not write.
        let in_place = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let old = in_place.as_ref().map(File::metadata).transpose()?;
        let is_replaceable = old.as_ref().is_none_or(Metadata::is_file);
        match (final_name(path).filter(|_| is_replaceable), in_place) {
            (Some(name), _) => Ok(Self {
                file: tempfile::tempfile_in(folder_of(&name))?,
                replaces: Some(name),
                old,
            }),
            (None, Some(file)) => Ok(Self { file, replaces: None, old }),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    /// Puts what was written in OUT's place.
    pub fn commit(self) -> io::Result<()> {
        let Some(path) = &self.replaces else { return Ok(()) };
        let inherit =
            |file| self.old.as_ref().map_or(Ok(()), |old| platform::inherit_access(file, old));
        inherit(&self.file)?;
        let create = |name: &Path| match platform::link(&self.file, name) {
            true => Ok(None),
            false => File::create_new(name).map(Some),
        };
        let (copy, name) = tempfile::Builder::new().make_in(folder_of(path), create)?.into_parts();
        if let Some(copy) = &copy {
            inherit(copy)?;
            (&self.file).rewind()?;
            io::copy(&mut &self.file, &mut &*copy)?;
        }
        Ok(name.persist(path)?)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows symbolic links, even to a file that is yet to exist. A name such as `/dev/stdout` leads
/// to an open descriptor, which has no name to replace.
fn final_name(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if folder_of(&path).ends_with("fd")
            && (path.starts_with("/dev") || path.starts_with("/proc"))
        {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Some(path),
        }
    }
    None
}
