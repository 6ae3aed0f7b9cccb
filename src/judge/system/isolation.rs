//! Keeps a stranger's code from our secrets, from other files, from the network and from living on.
//!
//! A system call filter does the last two. Files are guarded by Landlock or, in a container that
//! lacks it, by a user of the code's own who may not write at all.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};

use super::child::Restrictions;
use super::cleanup;
use super::system_calls::{self, Forbidden};
use super::usage::Needs;
use crate::filter::{Error, Result};
use crate::message::escaped;

/// The newest rights that are asked for. An older kernel enforces those that it has.
const RIGHTS: ABI = ABI::V5;
/// Where programs and libraries are.
const SYSTEM: [&str; 8] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/sys/devices/system/cpu"];
/// How the names start of what they need in `/etc`.
const SETTINGS: [&str; 5] = ["ld.so.", "java", "alternatives", "localtime", "timezone"];
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
/// Ids from here on belong to nobody on usual systems.
const FIRST_USER: u32 = 61_184;
const USERS: u32 = 4000;

enum Means {
    Landlock { guards_signals: bool },
    OwnUser,
}

/// The way in which this machine isolates.
pub struct Isolation {
    means: Means,
    /// What may not be read, even inside a folder that may.
    secrets: Vec<PathBuf>,
}

impl Isolation {
    /// Fails if this machine cannot keep `secrets`, our programs or, if they are secret, our arguments.
    pub fn new(mut secrets: Vec<PathBuf>, has_secret_arguments: bool) -> Result<Self> {
        let refusal = |reason: &str| {
            Error::Usage(format!(
                "the solution cannot be isolated: {reason}; or give --trust to run it with your own rights"
            ))
        };
        let filter = system_calls::filter(Forbidden::default())
            .map_err(|error| refusal(&error.to_string()))?;
        let trial = std::thread::spawn(move || seccompiler::apply_filter(&filter).is_ok());
        if !trial.join().unwrap_or(false) {
            return Err(refusal("the kernel has no seccomp filters, so use one that has"));
        }
        secrets.extend(our_programs());
        let mut secrets: Vec<PathBuf> = secrets.iter().flat_map(fs::canonicalize).collect();
        let root = cleanup::scratch_root()?;

        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if strict().handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok() {
            let guards_signals = strict().scope(Scope::Signal).and_then(Ruleset::create).is_ok();
            // Other runs of the judge have their scratch space beside ours.
            let beside = fs::read_dir(super::folders::temporary()).into_iter().flatten().flatten();
            let others = beside
                .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"testcase-"));
            secrets.extend(others.map(|entry| entry.path()).chain([
                root,
                "/proc".into(),
                "/dev".into(),
            ]));
            return Ok(Self { means: Means::Landlock { guards_signals }, secrets });
        }
        if !rustix::process::geteuid().is_root() {
            return Err(refusal(
                "the kernel has no Landlock, so run as root, which can use another user",
            ));
        }
        if has_secret_arguments {
            return Err(refusal("without Landlock every user can read --seed, so leave it out"));
        }
        if let Some(open) = secrets.iter().find(|secret| is_open_to_all(secret)) {
            let path = escaped(&open.to_string_lossy());
            return Err(refusal(&format!(
                "the kernel has no Landlock and every user can read {path}, so close it with chmod go="
            )));
        }
        fs::set_permissions(root, PermissionsExt::from_mode(0o711)).map_err(cleanup::in_scratch)?;
        Ok(Self { means: Means::OwnUser, secrets })
    }

    /// Prepares `command` to run under the restrictions that this returns.
    pub fn confine(&self, command: &mut Command, needs: &Needs) -> Result<Restrictions> {
        let failed = |error: &dyn std::fmt::Display| {
            Error::Usage(format!("the solution cannot be isolated: {error}"))
        };
        command
            .env_clear()
            .envs(["PATH", "LANG"].iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("HOME", needs.scratch).env("TMPDIR", needs.scratch);
        let mut forbidden =
            Forbidden { new_processes: !needs.starts_processes, ..Forbidden::default() };
        let files = match self.means {
            Means::Landlock { guards_signals } => {
                forbidden.signals = !guards_signals;
                Some(self.ruleset(needs).map_err(|error| failed(&error))?)
            }
            Means::OwnUser => {
                forbidden.writes = !needs.must_write;
                let user = hand_over(needs).map_err(cleanup::in_scratch)?;
                command.uid(user).gid(user);
                None
            }
        };
        Ok(Restrictions {
            files,
            system_calls: system_calls::filter(forbidden).map_err(|error| failed(&error))?,
        })
    }

    /// Whether a solution can be let to write in its scratch folder, and only there.
    pub fn allows_files(&self) -> bool {
        matches!(self.means, Means::Landlock { .. })
    }

    fn ruleset(&self, needs: &Needs) -> std::result::Result<RulesetCreated, RulesetError> {
        let read = AccessFs::from_read(RIGHTS);
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
            SETTINGS
                .iter()
                .any(|start| entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
        });
        let system = SYSTEM.iter().map(PathBuf::from).chain(settings.map(|entry| entry.path()));
        let mut rules: Vec<(PathBuf, BitFlags<AccessFs>)> = Vec::new();
        for path in system.chain(needs.reads.iter().cloned()).flat_map(fs::canonicalize) {
            rules.extend(self.without_secrets(path).into_iter().map(|path| (path, read)));
        }
        // A command of the user's own looks for its files by listing folders, which shows only names.
        rules.extend(
            needs
                .reads
                .iter()
                .filter(|path| path.parent().is_none())
                .map(|root| (root.clone(), AccessFs::ReadDir.into())),
        );
        rules.extend(DEVICES.map(|device| {
            (device.into(), AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate)
        }));
        rules.push((needs.home.into(), read));
        rules.push((needs.scratch.into(), AccessFs::from_all(RIGHTS)));

        let mut ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(RIGHTS))?
            .scope(Scope::Signal)?
            .create()?;
        for (path, access) in rules {
            let access = if path.is_dir() { access } else { access & AccessFs::from_file(RIGHTS) };
            if let Ok(opened) = PathFd::new(path) {
                ruleset = ruleset.add_rule(PathBeneath::new(opened, access))?;
            }
        }
        Ok(ruleset)
    }

    /// Landlock only allows, so a folder with a secret in it is allowed piece by piece.
    fn without_secrets(&self, path: PathBuf) -> Vec<PathBuf> {
        if self.secrets.contains(&path) {
            return Vec::new();
        }
        if !self.secrets.iter().any(|secret| secret.starts_with(&path)) {
            return vec![path];
        }
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let real = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
        real.flat_map(|entry| self.without_secrets(entry.path())).collect()
    }
}

/// Our programs, beside this one and wherever the path has them. Cargo's folder has second links.
fn our_programs() -> Vec<PathBuf> {
    let own = std::env::current_exe().unwrap_or_default();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain(own.parent().map(PathBuf::from));
    let commands = crate::programs::COMMANDS.map(|command| command().get_name().to_owned());
    let in_folder = |folder: PathBuf| -> Vec<PathBuf> {
        let is_cargos = folder.join(".cargo-lock").exists();
        let names = commands
            .iter()
            .map(String::as_str)
            .chain(["testcase"])
            .chain(is_cargos.then_some("deps"));
        names.map(|name| folder.join(name)).collect()
    };
    folders.flat_map(in_folder).chain([own.clone()]).collect()
}

fn is_open_to_all(path: &Path) -> bool {
    let others_may = |path: &Path, rights: u32| {
        path.metadata().is_ok_and(|metadata| metadata.mode() & rights != 0)
    };
    others_may(path, 0o005) && path.ancestors().skip(1).all(|folder| others_may(folder, 0o001))
}

/// Gives the command's home to a user of its own, and lets all read the rest of what it needs.
fn hand_over(needs: &Needs) -> std::io::Result<u32> {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let user = match needs.home.metadata()?.uid() {
        0 => FIRST_USER + NEXT.fetch_add(1, Ordering::Relaxed) % USERS,
        user => user,
    };
    for entry in walkdir::WalkDir::new(needs.home) {
        std::os::unix::fs::lchown(entry?.path(), Some(user), Some(user))?;
    }
    let ours = needs.reads.iter().filter(|path| path.parent() == needs.home.parent());
    for entry in ours.flat_map(walkdir::WalkDir::new) {
        fs::set_permissions(entry?.path(), PermissionsExt::from_mode(0o755))?;
    }
    Ok(user)
}
