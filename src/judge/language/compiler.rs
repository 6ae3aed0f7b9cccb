//! Runs a compiler, or asks it a question, within limits of its own.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::filter::Result;
use crate::judge::run::{Ending, Limits};
use crate::judge::system::cleanup::in_scratch;
use crate::judge::system::supervise::{Stream, head_of, supervise};
use crate::judge::system::workspace::{Role, Workspace};

pub const LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: Some(2 << 30) };

/// How a compiler ended.
pub struct Report {
    pub has_succeeded: bool,
    /// Its errors and warnings.
    pub said: String,
}

/// Runs a compiler in `folder`. It also `reads` these.
pub fn run(
    workspace: &Workspace,
    mut command: Command,
    folder: &Path,
    reads: &[PathBuf],
) -> Result<Report> {
    let log = folder.join("compiler.log");
    let file = File::create(&log).map_err(in_scratch)?;
    command.stdin(Stdio::null()).stdout(file.try_clone().map_err(in_scratch)?).stderr(file);
    let child = workspace.spawn(command, Role::Compiler, folder, reads)?;
    let streams = [Stream { name: "stderr", path: &log }];
    let (ending, _) = supervise(child, LIMITS, &streams, 1 << 20).map_err(in_scratch)?;
    let mut said = String::from_utf8_lossy(&head_of(&log, 16 << 10)).into_owned();
    let explains_itself = matches!(ending, Ending::Crashed { .. }) && !said.is_empty();
    if let Some(fault) = ending.fault().filter(|_| !explains_itself) {
        said = format!("the compiler was stopped: {}", fault.message);
    }
    Ok(Report { has_succeeded: ending == Ending::Returned, said })
}

/// The folder that a program is installed under, past any links to it.
pub fn home_of(program: &Path) -> PathBuf {
    dunce::canonicalize(program).unwrap_or_default().ancestors().nth(2).unwrap_or(program).into()
}
