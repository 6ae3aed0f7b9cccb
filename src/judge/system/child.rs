//! A child process that takes all its descendants with it when it ends.

use std::io;
use std::process::{ChildStdin, ChildStdout, Command};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::cleanup::leftovers;
use super::family;
use super::usage::{Ended, Usage};
use crate::kernels::child_setup;
pub use crate::kernels::child_setup::Walls;
use crate::kernels::system::{Reaped, reap};

/// The leader of a session of its own. Dropping it ends it.
pub struct Child {
    process: std::process::Child,
    /// A peak of memory up to this may be ours, from before the child's `exec`.
    inherited_bytes: u64,
    is_reaped: bool,
}

impl Child {
    /// The child also ends if the calling thread does.
    pub fn spawn(mut command: Command, walls: Option<Walls>) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        child_setup::prepare(&mut command, walls);
        let mut leftovers = leftovers();
        let inherited_bytes = family::own_resident_bytes();
        let process = command.spawn()?;
        leftovers.children.push(process.id());
        leftovers.end_all = end_all;
        Ok(Self { process, inherited_bytes, is_reaped: false })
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
        family::usage(self.process.id())
    }

    /// Whether it is neither running nor waiting to.
    pub fn is_asleep(&self) -> bool {
        !family::is_runnable(self.process.id())
    }

    pub fn end(&mut self) -> io::Result<Ended> {
        self.is_reaped = true;
        let mut leftovers = leftovers();
        leftovers.children.retain(|&id| id != self.process.id());
        let Reaped { status, processor_time, peak_bytes } =
            end_session(self.process.id(), &leftovers.children)?;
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

/// Ends these children, as the judge is about to exit.
fn end_all(mut children: Vec<u32>) {
    while let Some(id) = children.pop() {
        let _ = end_session(id, &children);
    }
}

fn end_session(leader: u32, running: &[u32]) -> io::Result<Reaped> {
    // It fails only if there is nothing left to end. A session's leader cannot leave its group.
    Pid::from_raw(leader as i32).map(|group| kill_process_group(group, Signal::KILL));
    let reaped = reap(leader);
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let has_children = waitid(WaitId::All, options).is_ok();
    if has_children {
        family::end_orphans(running);
    }
    reaped
}
