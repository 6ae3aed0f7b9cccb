//! The scratch space, and what is done to it and to our children when a signal ends the judge.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::TempDir;

use crate::filter::{Error, Result, progress};

/// What would be left behind.
pub struct Leftovers {
    /// The ids of the children that are running.
    pub children: Vec<u32>,
    /// Ends them. It is set when the first is started.
    pub end_all: fn(Vec<u32>),
    root: Option<PathBuf>,
}

static LEFTOVERS: Mutex<Leftovers> =
    Mutex::new(Leftovers { children: Vec::new(), end_all: drop, root: None });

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
    let made = private_folder()
        .prefix("testcase-")
        .tempdir()
        .and_then(|root| fs::canonicalize(root.keep()));
    Ok(leftovers.root.insert(made.map_err(in_scratch)?).clone())
}

/// A new folder in `parent`, which goes when it is dropped.
pub fn folder_in(parent: &std::path::Path) -> Result<TempDir> {
    private_folder().tempdir_in(parent).map_err(in_scratch)
}

/// An error in making or using a scratch file.
pub fn in_scratch(error: std::io::Error) -> Error {
    Error::io("the temporary folder", &error)
}

/// Removes the scratch space.
pub fn finish() {
    leftovers().root.take().map(fs::remove_dir_all);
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
    let flag = Arc::clone(&is_signalled);
    let watcher = std::thread::Builder::new().spawn(move || {
        while !flag.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(10));
        }
        let mut leftovers = leftovers();
        (leftovers.end_all)(std::mem::take(&mut leftovers.children));
        leftovers.root.take().map(fs::remove_dir_all);
        progress::end();
        std::process::exit(130);
    });
    // Without a handler a signal still ends the judge, only less tidily.
    signals.retain(|_| watcher.is_ok());
    signals
        .into_iter()
        .for_each(|signal| _ = signal_hook::flag::register(signal, Arc::clone(&is_signalled)));
}
