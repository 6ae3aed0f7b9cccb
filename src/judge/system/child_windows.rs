//! A child process in a job object, which takes all its descendants with it when it ends.

use std::io;
use std::process::{ChildStdin, ChildStdout, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

use super::usage::{Ended, Usage};

type Job = Mutex<Box<dyn ChildWrapper>>;

static JOBS: Mutex<Vec<Weak<Job>>> = Mutex::new(Vec::new());

/// Windows has none that we use.
pub enum Walls {}

/// Dropping it ends it.
pub struct Child(Arc<Job>);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Child {
    pub fn spawn(command: Command, _: Option<Walls>) -> io::Result<Self> {
        let job = Arc::new(Mutex::new(CommandWrap::from(command).wrap(JobObject).spawn()?));
        super::cleanup::leftovers().end_all = end_all;
        let mut jobs = locked(&JOBS);
        jobs.retain(|job| job.strong_count() > 0);
        jobs.push(Arc::downgrade(&job));
        Ok(Self(job))
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        let mut job = locked(&self.0);
        let stdin = job.stdin().take();
        stdin.zip(job.stdout().take())
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(locked(&self.0).inner_mut().try_wait(), Ok(None))
    }

    pub fn usage(&self) -> Option<Usage> {
        None
    }

    pub fn is_asleep(&self) -> bool {
        false
    }

    pub fn end(&mut self) -> io::Result<Ended> {
        let _unless_signalled = super::cleanup::leftovers();
        let mut job = locked(&self.0);
        let _ = job.start_kill();
        Ok(Ended { status: job.inner_mut().wait()?, processor_time: None, peak_bytes: None })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Ends all children, as the judge is about to exit.
fn end_all(_: Vec<u32>) {
    locked(&JOBS).iter().filter_map(Weak::upgrade).for_each(|job| _ = locked(&job).start_kill());
}
