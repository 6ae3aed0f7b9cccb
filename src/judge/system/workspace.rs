//! The scratch folder of one solution, and the commands that are run for it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use tempfile::TempDir;

use super::child::Child;
use super::cleanup;
use super::isolation::Isolation;
use super::usage::Needs;
use crate::filter::{Error, Result};
use crate::message::quoted;

/// What a command is, which says what it is allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Compiler,
    /// What a compiler made.
    Solution,
    /// A command of the user's, which runs in the current folder.
    Command {
        writes_a_file: bool,
    },
}

/// A folder that goes when it is dropped, and the isolation, if any, of what runs in it.
pub struct Workspace {
    home: TempDir,
    isolation: Option<Arc<Isolation>>,
}

impl Workspace {
    pub fn new(isolation: Option<Arc<Isolation>>) -> Result<Self> {
        Ok(Self { home: cleanup::folder_in(&cleanup::scratch_root()?)?, isolation })
    }

    /// A new folder inside, for one command to write in.
    pub fn new_folder(&self) -> Result<TempDir> {
        cleanup::folder_in(self.home.path())
    }

    /// Starts `command`, which writes in `scratch` and also `reads` these.
    pub fn spawn(
        &self,
        mut command: Command,
        role: Role,
        scratch: &Path,
        reads: &[PathBuf],
    ) -> Result<Child> {
        let isolation = self.isolation.as_deref();
        let writes_a_file = role == Role::Command { writes_a_file: true };
        if writes_a_file && isolation.is_some_and(|isolation| !isolation.allows_files()) {
            return Err(Error::Usage(
                "without Landlock an isolated COMMAND cannot write {out}; let it print its answer"
                    .into(),
            ));
        }
        if !matches!(role, Role::Command { .. }) {
            command.current_dir(scratch);
        }
        let needs = Needs {
            home: self.home.path(),
            scratch,
            must_write: role == Role::Compiler,
            reads,
            starts_processes: role != Role::Solution,
        };
        let restrictions =
            isolation.map(|isolation| isolation.confine(&mut command, &needs)).transpose()?;
        let name = quoted(command.get_program().as_encoded_bytes());
        Child::spawn(command, restrictions)
            .map_err(|error| Error::Usage(format!("cannot start {name}: {error}")))
    }
}
