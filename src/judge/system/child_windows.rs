//! A child process in a job object, which counts what its descendants use and takes them with it when
//! it ends. The system ends the job when the judge's handle closes, so also when the judge is killed.

use std::any::Any;
use std::io;
use std::os::windows::io::AsHandle;
use std::process::{ChildStdin, ChildStdout, Command};
use std::time::{Duration, Instant};

use process_wrap::std::{
    ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild, JobObjectHandle,
    KillOnDrop,
};

use super::cleanup::leftovers;
use super::usage::{Ended, Usage};
use crate::kernels::windows;

/// Windows has none that we use.
pub enum Restrictions {}

/// The children that are running.
pub struct Children(Vec<(u32, JobObjectHandle)>);

impl Children {
    pub const NONE: Self = Self(Vec::new());

    /// The system ends them without help.
    pub fn guard(&mut self, _scratch: &std::path::Path) {}

    /// Ends them all, as the judge is about to exit.
    pub fn end_all(&mut self) {
        self.0.drain(..).for_each(|(_, job)| end_job(&job));
    }
}

/// Dropping it ends it.
pub struct Child {
    process: Box<dyn ChildWrapper>,
    job: JobObjectHandle,
}

impl Child {
    pub fn spawn(command: Command, _: Option<Restrictions>) -> io::Result<Self> {
        // In a group of its own it does not get the console's Ctrl-C, which would look like a crash.
        let flags = CreationFlags(windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP);
        let mut leftovers = leftovers();
        let process =
            CommandWrap::from(command).wrap(flags).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let outermost: &dyn Any = &*process;
        let in_job = outermost.downcast_ref::<JobObjectChild>().expect("the job wraps it last");
        let job = in_job.job_handle().clone();
        leftovers.children.0.push((process.id(), job.clone()));
        Ok(Self { process, job })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        let stdin = self.process.stdin().take();
        stdin.zip(self.process.stdout().take())
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.process.inner_mut().try_wait(), Ok(None))
    }

    /// Its memory is the most that it has had in use.
    pub fn usage(&self) -> Option<Usage> {
        let job = windows::job_usage(self.job.as_handle())?;
        let own = windows::process_usage(self.process.process_handle()?)?;
        // A job counts memory that was only asked for, which a process alone need not be charged.
        let resident_bytes = if job.processes > 1 { job.peak_bytes } else { 0 }.max(own.peak_bytes);
        let processor_time = job.processor_time.max(own.processor_time);
        Some(Usage { processor_time, resident_bytes, processes: job.processes })
    }

    /// Windows does not tell sleeping from waiting for a core, so only the clock ends a sleeper.
    pub fn is_asleep(&self) -> bool {
        false
    }

    pub fn end(&mut self) -> io::Result<Ended> {
        let mut leftovers = leftovers();
        leftovers.children.0.retain(|&(id, _)| id != self.process.id());
        let usage = self.usage();
        end_job(&self.job);
        Ok(Ended {
            status: self.process.inner_mut().wait()?,
            processor_time: usage.map(|usage| usage.processor_time),
            peak_bytes: usage.map(|usage| usage.resident_bytes),
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Waits until the job is empty, as a folder cannot be removed while a process is in it.
fn end_job(job: &JobObjectHandle) {
    const PATIENCE: Duration = Duration::from_secs(5);
    let start = Instant::now();
    let is_running = || windows::job_usage(job.as_handle()).is_some_and(|job| job.processes > 0);
    let _ = job.terminate(1);
    while is_running() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(1));
    }
}
