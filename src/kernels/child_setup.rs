//! What a child process does to itself between `fork` and `exec`.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, setsid};

/// Native code gets this much stack, as on contest judges.
const STACK: u64 = 256 << 20;

/// What confines a stranger's code.
#[cfg(target_os = "linux")]
pub struct Restrictions {
    pub files: Option<landlock::RulesetCreated>,
    pub system_calls: seccompiler::BpfProgram,
}

/// No other system has any.
#[cfg(not(target_os = "linux"))]
pub enum Restrictions {}

/// Gives the child a session of its own and a large stack, and puts it under `restrictions`.
pub fn prepare(command: &mut Command, mut restrictions: Option<Restrictions>) {
    let setup = move || {
        setsid()?;
        let maximum = getrlimit(Resource::Stack).maximum;
        // A system that refuses only leaves the stack as it was.
        let _ = setrlimit(
            Resource::Stack,
            Rlimit { current: Some(maximum.unwrap_or(STACK).min(STACK)), maximum },
        );
        restrictions.as_mut().map_or(Ok(()), enter)
    };
    // SAFETY: the closure only makes system calls on values that were built before the fork. It takes
    // no lock and allocates nothing.
    unsafe { command.pre_exec(setup) };
}

#[cfg(target_os = "linux")]
fn enter(restrictions: &mut Restrictions) -> io::Result<()> {
    use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
    const LARGEST_FILE: u64 = 1 << 30;
    let refused = || io::Error::from(io::ErrorKind::PermissionDenied);
    for (resource, most) in [(Resource::Fsize, LARGEST_FILE), (Resource::Core, 0)] {
        let most = Some(getrlimit(resource).maximum.unwrap_or(most).min(most));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // With no new privileges, root does not get its capabilities back at `exec`.
    set_no_new_privs(true)?;
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    if let Some(mut files) = restrictions.files.take() {
        use landlock::{AccessFs, PathBeneath, RulesetCreatedAttr};
        use rustix::fs::{Mode, OFlags, open};
        // A sanitizer must read its own process's maps. The rule holds while the folder stays open.
        if let Ok(own) = open(c"/proc/self", OFlags::PATH, Mode::empty()) {
            let rule = PathBeneath::new(&own, AccessFs::ReadFile | AccessFs::ReadDir);
            files = files.add_rule(rule).map_err(|_| refused())?;
            std::mem::forget(own);
        }
        let status = files.restrict_self().map_err(|_| refused())?;
        if status.ruleset == landlock::RulesetStatus::NotEnforced {
            return Err(refused());
        }
    }
    seccompiler::apply_filter(&restrictions.system_calls).map_err(|_| refused())
}

#[cfg(not(target_os = "linux"))]
fn enter(restrictions: &mut Restrictions) -> io::Result<()> {
    match *restrictions {}
}
