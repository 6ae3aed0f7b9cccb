//! Tells when a source file may have been saved.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::filter::{Error, Result};
use crate::judge::submission::Gatherer;

/// A save is several changes, which are over when none has come for so long.
const QUIET: Duration = Duration::from_millis(12);
/// Some file systems tell of no change, as a Windows drive does inside WSL. So it looks anyway.
const LONGEST_WAIT: Duration = Duration::from_millis(700);

/// The changes under a folder.
pub struct Saves {
    changes: Receiver<()>,
    has_come: Arc<AtomicBool>,
    _watcher: Option<RecommendedWatcher>,
}

impl Saves {
    /// A file is watched through its folder, as an editor may save it by renaming another over it.
    pub fn in_place_of(path: &Path) -> Result<Self> {
        let metadata = path
            .metadata()
            .map_err(|error| Error::Usage(Error::io(path.display(), &error).to_string()))?;
        let (folder, depth) = match metadata.is_dir() {
            true => (path.to_owned(), RecursiveMode::Recursive),
            false => (path.with_file_name("."), RecursiveMode::NonRecursive),
        };
        let (sender, changes) = mpsc::channel();
        let has_come = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_come);
        let take = move |event: notify::Result<notify::Event>| {
            let matters = |event: notify::Event| {
                let is_source =
                    |path: &std::path::PathBuf| Gatherer::wants(&path.to_string_lossy());
                !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(is_source)
            };
            if event.is_ok_and(matters) {
                flag.store(true, Relaxed);
                let _ = sender.send(());
            }
        };
        let mut watcher = notify::recommended_watcher(take).ok();
        watcher.as_mut().map(|watcher| watcher.watch(&folder, depth));
        Ok(Self { changes, has_come, _watcher: watcher })
    }

    /// Whether one has come since the last wait.
    pub fn has_come(&self) -> bool {
        self.has_come.load(Relaxed)
    }

    /// Returns when a save is over, or when it is time to look anyway.
    pub fn wait(&self) {
        if self.changes.recv_timeout(LONGEST_WAIT) == Err(mpsc::RecvTimeoutError::Disconnected) {
            std::thread::sleep(LONGEST_WAIT);
        }
        let mut later = std::iter::from_fn(|| self.changes.recv_timeout(QUIET).ok()).take(100);
        while later.next().is_some() {}
        self.has_come.store(false, Relaxed);
    }
}
