//! The system calls that a stranger's code may not make. Each fails as if the kernel lacked it.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// What is forbidden besides the calls that always are.
#[derive(Clone, Copy, Default)]
pub struct Forbidden {
    /// Where nothing else keeps them from other processes.
    pub signals: bool,
    /// Where nothing else keeps them inside the scratch folder.
    pub writes: bool,
    pub new_processes: bool,
}

/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, which have one number everywhere.
const NEWER_METADATA: [c_long; 4] = [452, 463, 466, 469];

#[rustfmt::skip]
const ALWAYS: &[c_long] = &[
    // The network, and ways around this filter.
    SYS_socket, SYS_io_uring_setup, SYS_openat2, SYS_clone3, SYS_unshare, SYS_setns,
    // Leaving the process group, by which it is ended.
    SYS_setsid, SYS_setpgid,
    // Other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_setpriority,
    SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setattr,
    // Storage that outlives it.
    SYS_shmget, SYS_shmat, SYS_msgget, SYS_semget, SYS_mq_open, SYS_add_key, SYS_keyctl,
    // The changes to a file that Landlock does not govern.
    SYS_truncate, SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_setxattr,
    SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
];
const SIGNALS: &[c_long] = &[
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    SYS_rt_sigqueueinfo,
    SYS_rt_tgsigqueueinfo,
    SYS_pidfd_send_signal,
];
const WRITES: &[c_long] =
    &[SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat];

/// The older forms of the same calls, which only x86-64 has.
#[cfg(target_arch = "x86_64")]
mod older {
    use libc::*;
    pub const ALWAYS: &[c_long] =
        &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
    pub const WRITES: &[c_long] = &[
        SYS_creat,
        SYS_mkdir,
        SYS_rmdir,
        SYS_mknod,
        SYS_unlink,
        SYS_rename,
        SYS_renameat,
        SYS_link,
        SYS_symlink,
    ];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const OPEN: Option<c_long> = Some(SYS_open);
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    use libc::c_long;
    pub const ALWAYS: &[c_long] = &[];
    /// `renameat`.
    pub const WRITES: &[c_long] = &[38];
    pub const FORKS: &[c_long] = &[];
    pub const OPEN: Option<c_long> = None;
}

/// The rule that matches when the bits of `mask` in an argument are `value`.
fn masked(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    let operator = SeccompCmpOp::MaskedEq(mask as u64);
    SeccompRule::new(vec![SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        operator,
        value as u64,
    )?])
}

pub fn filter(forbidden: Forbidden) -> Result<BpfProgram, BackendError> {
    let mut calls = [ALWAYS, older::ALWAYS, &NEWER_METADATA].concat();
    let mut rules: BTreeMap<c_long, Vec<SeccompRule>> = BTreeMap::new();
    if forbidden.signals {
        calls.extend(SIGNALS);
        rules.insert(SYS_fcntl, vec![masked(1, -1, F_SETOWN)?]);
    }
    if forbidden.writes {
        calls.extend([WRITES, older::WRITES].concat());
    }
    if forbidden.new_processes {
        calls.extend(older::FORKS);
        rules.insert(SYS_clone, vec![masked(0, CLONE_THREAD, 0)?]);
    }
    for (call, flags) in older::OPEN.map(|open| (open, 1)).into_iter().chain([(SYS_openat, 2)]) {
        // Landlock's first versions let a file be emptied by opening it to read.
        let mut opens = vec![masked(flags, O_ACCMODE | O_TRUNC, O_TRUNC)?];
        for flag in [O_WRONLY, O_RDWR, O_CREAT].into_iter().filter(|_| forbidden.writes) {
            opens.push(masked(flags, flag, flag)?);
        }
        rules.insert(call, opens);
    }
    let other_process = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, 0)?;
    rules.insert(SYS_prlimit64, vec![SeccompRule::new(vec![other_process])?]);
    rules.extend(calls.into_iter().map(|call| (call, Vec::new())));
    if cfg!(target_arch = "x86_64") {
        const X32_BIT: c_long = 1 << 30;
        rules.extend(rules.clone().into_iter().map(|(call, rule)| (call | X32_BIT, rule)));
    }
    let action = SeccompAction::Errno(ENOSYS as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, action, std::env::consts::ARCH.try_into()?)?
        .try_into()
}
