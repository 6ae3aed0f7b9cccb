//! The OUT file, which is replaced only by a whole answer.
//!
//! The answer goes to a file with no name in OUT's folder, so even a killed program leaves nothing
//! behind. When it is whole it gets a name, and that is renamed over OUT.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::platform;
use crate::kernels::system;

/// An OUT that is open for writing.
pub struct Target {
    /// Where the answer is written.
    pub file: File,
    /// The path that `file` will replace, unless it is written in place.
    replaces: Option<PathBuf>,
    old: Option<File>,
}

impl Target {
    /// Prepares to write `path`, and changes nothing yet.
    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening what is there follows links and refuses what the user may not write.
        let old = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let name = final_name(path);
        if is_descriptor(&name) || old.as_ref().is_some_and(|old| !platform::is_regular(old)) {
            return Ok(Self {
                file: old.ok_or(io::ErrorKind::NotFound)?,
                replaces: None,
                old: None,
            });
        }
        Ok(Self { file: tempfile::tempfile_in(folder_of(&name))?, replaces: Some(name), old })
    }

    /// Puts what was written in OUT's place.
    ///
    /// For a moment the answer has a name of its own, which a signal must not leave behind.
    pub fn commit(self) -> io::Result<()> {
        let _one_at_a_time = hold_commits();
        system::uninterrupted(|| self.replace())
    }

    fn replace(self) -> io::Result<()> {
        let Self { mut file, replaces, old } = self;
        let Some(path) = replaces else { return system::close(file) };
        let inherit =
            |file: &File| old.as_ref().map_or(Ok(()), |old| platform::inherit_access(file, old));
        inherit(&file)?;
        let create = |name: &Path| match platform::link(&file, name) {
            true => Ok(None),
            false => File::create_new(name).map(Some),
        };
        let (copy, name) = tempfile::Builder::new().make_in(folder_of(&path), create)?.into_parts();
        if let Some(mut copy) = copy {
            inherit(&copy)?;
            file.rewind()?;
            io::copy(&mut file, &mut copy)?;
            file = copy;
        }
        system::close(file)?;
        #[cfg(windows)]
        if old.map(drop).is_some() {
            return crate::kernels::windows::replace_file(&path, &name);
        }
        Ok(name.persist(path)?)
    }
}

/// No OUT is replaced while this is held, so another thread may end the process.
pub fn hold_commits() -> MutexGuard<'static, ()> {
    static COMMITS: Mutex<()> = Mutex::new(());
    COMMITS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether `path` is a name for this process's standard output, as `/dev/stdout` is.
pub fn is_stdout(path: &Path) -> bool {
    let own = format!("/proc/{}/fd/1", std::process::id());
    let name = final_name(path);
    ["/dev/fd/1", "/proc/self/fd/1", &own].iter().any(|stdout| name == Path::new(stdout))
}

/// Whether `path` names an open descriptor, which has no name to replace.
fn is_descriptor(path: &Path) -> bool {
    folder_of(path).ends_with("fd") && (path.starts_with("/dev") || path.starts_with("/proc"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows symbolic links up to a descriptor or to a file, which may be yet to exist.
fn final_name(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 64;
    let next = |path: &PathBuf| {
        let link = fs::read_link(path).ok().filter(|_| !is_descriptor(path))?;
        Some(folder_of(path).join(link))
    };
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}
