//! Finds the compilers, each when it is first needed, and runs them.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use crate::filter::{Error, Result};
use crate::judge::executor::jvm::{JVM_OPTIONS, JVM_VARIABLES, Jdk};
use crate::judge::run::{Ending, Limits};
use crate::judge::system::cleanup::{self, in_scratch};
use crate::judge::system::supervise::{Stream, head_of, supervise};
use crate::judge::system::workspace::{Role, Workspace};
use crate::message::escaped;

/// The Java that the harness and the drivers share.
pub const CALLS: [(&str, &str); 3] = [
    ("AlgoCall.java", include_str!("../java/AlgoCall.java")),
    ("AlgoHeap.java", include_str!("../java/AlgoHeap.java")),
    ("AlgoTree.java", include_str!("../java/AlgoTree.java")),
];
const HARNESS: (&str, &str) = ("AlgoHarness.java", include_str!("../java/AlgoHarness.java"));
const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: Some(2 << 30) };

/// The compilers that have been looked for.
#[derive(Default)]
pub struct Toolchain {
    jdk: OnceLock<std::result::Result<Jdk, String>>,
}

impl Toolchain {
    pub fn jdk(&self) -> Result<&Jdk> {
        let found = self.jdk.get_or_init(|| prepare_jdk().map_err(|error| error.to_string()));
        found.as_ref().map_err(|problem| Error::Usage(problem.clone()))
    }

    pub fn cpp_compiler(&self) -> Result<PathBuf> {
        let names = std::env::var_os("CXX")
            .into_iter()
            .chain(["c++", "g++", "clang++"].map(OsString::from));
        names.filter_map(|name| on_path(name, None)).next().ok_or_else(|| {
            Error::Usage(
                "no C++ compiler was found: install g++ or clang++, or name one in CXX".into(),
            )
        })
    }
}

fn on_path(mut name: OsString, also: Option<PathBuf>) -> Option<PathBuf> {
    name.push(std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path)
        .chain(also)
        .map(|folder| folder.join(&name))
        .find(|program| program.is_file())
}

/// The folder that a program is installed under, past any links to it.
pub fn home_of(program: &Path) -> PathBuf {
    fs::canonicalize(program).unwrap_or_default().ancestors().nth(2).unwrap_or(program).into()
}

fn prepare_jdk() -> Result<Jdk> {
    let in_home = std::env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin"));
    let javac = on_path("javac".into(), in_home).ok_or_else(|| {
        Error::Usage("no javac was found: install a JDK, and put it on PATH or in JAVA_HOME".into())
    })?;
    // Its `java` is the one beside the file itself. On Windows that path has a prefix that Java rejects.
    let javac = if cfg!(unix) { fs::canonicalize(&javac).unwrap_or(javac) } else { javac };
    let harness = cleanup::folder_in(&cleanup::scratch_root()?)?.keep();
    let jdk = Jdk { home: home_of(&javac), javac, harness };
    let mut command = javac_command(&jdk);
    for (name, text) in CALLS.into_iter().chain([HARNESS]) {
        fs::write(jdk.harness.join(name), text).map_err(in_scratch)?;
        command.arg(name);
    }
    match compile(&Workspace::new(None)?, command, &jdk.harness, &[])? {
        Ok(()) => Ok(jdk),
        Err(said) => Err(Error::Usage(format!(
            "javac does not work, or is older than Java 8: {}",
            escaped(said.trim())
        ))),
    }
}

/// A `javac` that starts quickly, and runs nothing of what it compiles.
pub fn javac_command(jdk: &Jdk) -> Command {
    let mut command = Command::new(&jdk.javac);
    JVM_VARIABLES.iter().for_each(|variable| _ = command.env_remove(variable));
    command.args(
        JVM_OPTIONS
            .iter()
            .chain(&["-XX:TieredStopAtLevel=1", "-Xmx384m", "-Duser.language=en"])
            .map(|option| format!("-J{option}")),
    );
    command.args([
        "-proc:none",
        "-nowarn",
        "-g",
        "-encoding",
        "UTF-8",
        "-Xmaxerrs",
        "10",
        "-cp",
        ".",
        "-d",
        ".",
    ]);
    command
}

/// Runs a compiler in `folder`. The inner error is what it said.
pub fn compile(
    workspace: &Workspace,
    mut command: Command,
    folder: &Path,
    reads: &[PathBuf],
) -> Result<std::result::Result<(), String>> {
    let log = folder.join("compiler.log");
    let file = File::create(&log).map_err(in_scratch)?;
    command.stdin(Stdio::null()).stdout(file.try_clone().map_err(in_scratch)?).stderr(file);
    let child = workspace.spawn(command, Role::Compiler, folder, reads)?;
    let (ending, _) =
        supervise(child, COMPILER_LIMITS, &[Stream { name: "stderr", path: &log }], 1 << 20)
            .map_err(in_scratch)?;
    let said = String::from_utf8_lossy(&head_of(&log, 16 << 10)).into_owned();
    Ok(match (&ending, ending.fault()) {
        (_, None) => Ok(()),
        (Ending::Crashed { .. }, _) if !said.is_empty() => Err(said),
        (_, Some(fault)) => Err(format!("the compiler was stopped: {}", fault.message)),
    })
}
