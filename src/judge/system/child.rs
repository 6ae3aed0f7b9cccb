//! A child process that takes all its descendants with it when it ends.

use std::io;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::cleanup::leftovers;
use super::family;
use super::guard::Guard;
use super::usage::{Ended, Usage};
use crate::kernels::child_setup;
pub use crate::kernels::child_setup::Restrictions;
use crate::kernels::system::{Reaped, reap};

/// The children that are running.
pub struct Children {
    ids: Vec<u32>,
    guard: Option<Guard>,
}

impl Children {
    pub const NONE: Self = Self { ids: Vec::new(), guard: None };

    /// Has them ended and `scratch` removed, should the judge be killed.
    pub fn guard(&mut self, scratch: &Path) {
        self.guard = Guard::start(scratch).ok();
    }

    /// Ends them all, as the judge is about to exit.
    pub fn end_all(&mut self) {
        while let Some(&id) = self.ids.last() {
            let _ = self.end(id);
        }
    }

    fn add(&mut self, id: u32) {
        self.ids.push(id);
        self.tell_guard();
    }

    fn end(&mut self, leader: u32) -> io::Result<Reaped> {
        // It fails only if there is nothing left to end. A session's leader cannot leave its group.
        Pid::from_raw(leader as i32).map(|group| kill_process_group(group, Signal::KILL));
        self.ids.retain(|&id| id != leader);
        self.tell_guard();
        let reaped = reap(leader);
        family::end_strays(leader, &self.ids);
        reaped
    }

    fn tell_guard(&mut self) {
        if let Some(guard) = &mut self.guard {
            guard.tell(&self.ids);
        }
    }
}

/// The leader of a session of its own. Dropping it ends it.
pub struct Child {
    process: std::process::Child,
    /// A peak of memory up to this may be ours, from before the child's `exec`.
    inherited_bytes: u64,
    is_reaped: bool,
}

impl Child {
    pub fn spawn(mut command: Command, restrictions: Option<Restrictions>) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        child_setup::prepare(&mut command, restrictions);
        let mut leftovers = leftovers();
        let inherited_bytes = family::own_resident_bytes();
        let process = command.spawn()?;
        leftovers.children.add(process.id());
        Ok(Self { process, inherited_bytes, is_reaped: false })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.process.stdin.take().zip(self.process.stdout.take())
    }

    /// Leaves the child unreaped, so that its id cannot pass to another process.
    pub fn has_ended(&mut self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.process)), options), Ok(None))
    }

    /// `None` where the system does not tell.
    pub fn usage(&self) -> Option<Usage> {
        family::usage(self.id())
    }

    /// Whether it is neither running nor waiting to.
    pub fn is_asleep(&self) -> bool {
        !family::is_runnable(self.id())
    }

    pub fn end(&mut self) -> io::Result<Ended> {
        self.is_reaped = true;
        let Reaped { status, processor_time, peak_bytes } = leftovers().children.end(self.id())?;
        let peak_bytes =
            (peak_bytes > self.inherited_bytes + self.inherited_bytes / 16).then_some(peak_bytes);
        Ok(Ended { status, processor_time: Some(processor_time), peak_bytes })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.is_reaped {
            let _ = self.end();
        }
    }
}
