//! The scratch space, and what is done to it and to our children when a signal ends the judge.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::TempDir;

use super::child::Children;
use super::folders;
use crate::filter::{Error, Result, progress};

/// What would be left behind.
pub struct Leftovers {
    pub children: Children,
    root: Option<PathBuf>,
}

static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers { children: Children::NONE, root: None });

impl Leftovers {
    /// Another thread may still be making files, and Windows lets go of a program's a little late.
    fn remove(&mut self) {
        const TRIES: usize = 100;
        self.children.end_all();
        let Some(root) = self.root.take() else { return };
        for _ in 0..TRIES {
            if fs::remove_dir_all(&root).is_ok() || !root.exists() {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

/// After a signal this never returns, so a child that was ended for it gets no verdict.
pub fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The folder that holds all scratch folders.
pub fn scratch_root() -> Result<PathBuf> {
    let mut leftovers = leftovers();
    if let Some(root) = &leftovers.root {
        return Ok(root.clone());
    }
    watch_signals();
    let made = private_folder().prefix("testcase-").tempdir_in(folders::temporary());
    let root = made.map_err(in_scratch)?.keep();
    // Isolation compares real paths. On Windows those are long, with a prefix that Java rejects.
    let root = if cfg!(unix) { fs::canonicalize(root).map_err(in_scratch)? } else { root };
    leftovers.children.guard(&root);
    Ok(leftovers.root.insert(root).clone())
}

/// A new folder in `parent`, which goes when it is dropped.
pub fn folder_in(parent: &std::path::Path) -> Result<TempDir> {
    private_folder().tempdir_in(parent).map_err(in_scratch)
}

/// An error in making or using a scratch file.
pub fn in_scratch(error: std::io::Error) -> Error {
    Error::io("the temporary folder", &error)
}

/// Ends all children, and removes the scratch space.
pub fn finish() {
    leftovers().remove();
}

fn private_folder() -> tempfile::Builder<'static, 'static> {
    #[allow(unused_mut, reason = "only Unix has modes")]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder
}

/// A thread of its own does the cleaning, so that a signal stops whatever else is going on.
fn watch_signals() {
    let is_signalled = Arc::new(AtomicBool::new(false));
    let mut signals = signal_hook::consts::TERM_SIGNALS.to_vec();
    #[cfg(unix)]
    signals.extend(
        Some(signal_hook::consts::SIGHUP)
            .filter(|&hang_up| !crate::kernels::system::is_ignored(hang_up)),
    );
    #[cfg(windows)]
    signals.push(signal_hook::consts::SIGBREAK);
    let flag = Arc::clone(&is_signalled);
    let watcher = std::thread::Builder::new().spawn(move || {
        while !flag.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(10));
        }
        let mut leftovers = leftovers();
        leftovers.remove();
        progress::end();
        let _no_half_written_file = crate::filter::hold_commits();
        std::process::exit(130);
    });
    // Without a handler a signal still ends the judge, only less tidily.
    signals.retain(|_| watcher.is_ok());
    signals
        .into_iter()
        .for_each(|signal| _ = signal_hook::flag::register(signal, Arc::clone(&is_signalled)));
}
