//! Finds the C++ compiler, learns what it can do, and words its command lines.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};

use crate::filter::{Error, Result};
use crate::judge::executor::process::Process;
use crate::judge::language::compiler::{self, Report};
use crate::judge::system::cleanup::in_scratch;
use crate::judge::system::isolation::Isolation;
use crate::judge::system::workspace::Workspace;
use crate::message::{escaped, mismatch};

/// It is linked into every program, and makes each crash show as one.
const RUNTIME: (&str, &str) = ("testcase_runtime.cpp", include_str!("support/runtime.cpp"));
const STACK: &str = "268435456";

/// Out-of-bounds use and a missing `return` end the run. Other undefined behaviour is only told of.
const SANITIZERS: [&str; 4] = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=bounds,null,return",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_SANITIZE_VECTOR",
];

/// Which C++ a program is taken to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    /// What Visual Studio 2017 assumes.
    Of2014,
    /// What it has as an option.
    Of2017,
    Newest,
}

/// Which options a compiler takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// Those of g++, which clang++ takes too.
    Gnu,
    /// The same, but with Microsoft's linker behind it.
    GnuForMsvc,
    /// Those of `cl`.
    Msvc,
}

/// The compiler.
pub struct Toolchain {
    program: PathBuf,
    /// What `cl` needs to find its headers.
    environment: Vec<(OsString, OsString)>,
    dialect: Dialect,
    has_sanitizers: bool,
}

impl Toolchain {
    /// The first call tries it out, under the `isolation` that all programs will have.
    pub fn get(isolation: Option<Arc<Isolation>>) -> Result<&'static Self> {
        static FOUND: OnceLock<Result<Toolchain>> = OnceLock::new();
        let found = FOUND.get_or_init(|| Self::find()?.tried_out(isolation));
        found.as_ref().map_err(|error| Error::Usage(error.to_string()))
    }

    fn find() -> Result<Self> {
        let mut environment = Vec::new();
        let program = match std::env::var_os("CXX").filter(|name| !name.is_empty()) {
            Some(name) => which::which(&name).map_err(|_| {
                let expected = "the name or the path of a C++ compiler, without options";
                Error::Usage(format!("CXX: {}", mismatch(name.as_encoded_bytes(), expected)))
            })?,
            None => ["c++", "g++", "clang++", "cl"]
                .into_iter()
                .find_map(|name| which::which(name).ok())
                .or_else(|| installed_cl(&mut environment))
                .ok_or(Error::Usage(
                    "no C++ compiler was found: install g++, clang++ or Visual Studio, or name one in CXX"
                        .into(),
                ))?,
        };
        let name = program.file_stem().unwrap_or_default().to_ascii_lowercase();
        let targets_msvc = || {
            let asked = Command::new(&program).arg("-dumpmachine").output();
            asked.is_ok_and(|answer| answer.stdout.trim_ascii().ends_with(b"msvc"))
        };
        let dialect = match name.to_str() {
            Some("cl" | "clang-cl") => Dialect::Msvc,
            _ if cfg!(windows) && targets_msvc() => Dialect::GnuForMsvc,
            _ => Dialect::Gnu,
        };
        Ok(Self { program, environment, dialect, has_sanitizers: dialect == Dialect::Gnu })
    }

    /// A compiler that does not work is no fault of a student's. Sanitizers may be absent, or not start.
    fn tried_out(mut self, isolation: Option<Arc<Isolation>>) -> Result<Self> {
        loop {
            let workspace = Workspace::new(isolation.clone())?;
            let folder = workspace.new_folder()?.keep();
            fs::write(folder.join("trial.cpp"), "int main() {}\n").map_err(in_scratch)?;
            let units = ["trial.cpp".into()];
            let report = self.compile(&workspace, &folder, &units, Standard::Of2014, None)?;
            if report.has_succeeded && Process::starts(&Self::program_in(&folder), &workspace) {
                return Ok(self);
            }
            if !std::mem::take(&mut self.has_sanitizers) {
                let name = self.program.display();
                let problem =
                    format!("{name} makes no C++ program that runs: {}", report.said.trim());
                return Err(Error::Usage(escaped(&problem)));
            }
        }
    }

    pub fn program_in(folder: &Path) -> PathBuf {
        folder.join(format!("solution{EXE_SUFFIX}"))
    }

    /// Compiles the `units` in `folder`, each with the `prelude` before it.
    pub fn compile(
        &self,
        workspace: &Workspace,
        folder: &Path,
        units: &[String],
        standard: Standard,
        prelude: Option<&str>,
    ) -> Result<Report> {
        fs::write(folder.join(RUNTIME.0), RUNTIME.1).map_err(in_scratch)?;
        let mut command = Command::new(&self.program);
        // MinGW's own tools find their libraries beside it, on the path.
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = self
            .program
            .parent()
            .map(PathBuf::from)
            .into_iter()
            .chain(std::env::split_paths(&path));
        command.env("PATH", std::env::join_paths(folders).unwrap_or(path));
        command.envs(self.environment.iter().cloned());
        command.envs(["TMP", "TEMP"].map(|name| (name, folder)));
        let words = match self.dialect {
            Dialect::Msvc => msvc_options(standard, prelude),
            _ => self.gnu_options(standard, prelude),
        };
        command.args(words).args(units).arg(RUNTIME.0);
        let report =
            compiler::run(workspace, command, folder, &[compiler::home_of(&self.program)])?;
        // An isolated linker cannot do this itself.
        #[cfg(unix)]
        if report.has_succeeded {
            let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o700);
            fs::set_permissions(Self::program_in(folder), runnable).map_err(in_scratch)?;
        }
        Ok(report)
    }

    fn gnu_options(&self, standard: Standard, prelude: Option<&str>) -> Vec<String> {
        let standard = ["-std=gnu++14", "-std=gnu++1z", "-std=gnu++2a"][standard as usize];
        let program = format!("solution{EXE_SUFFIX}");
        // g++ is made lenient by the first of these, and clang++ by the second.
        let mut words = vec!["-fpermissive", "-fms-extensions", "-Wno-narrowing"];
        words.extend(["-Wreturn-type", "-Wvla", "-fdiagnostics-color=never"]);
        words.extend([standard, "-g1", "-o", &program]);
        words.extend(prelude.into_iter().flat_map(|prelude| ["-include", prelude]));
        words.extend(SANITIZERS.iter().filter(|_| self.has_sanitizers));
        // Older sanitizers crash at random where a new kernel places a program anywhere.
        words.extend((self.has_sanitizers && cfg!(target_os = "linux")).then_some("-no-pie"));
        let stack = match self.dialect {
            Dialect::GnuForMsvc => format!("-Wl,/stack:{STACK}"),
            _ => format!("-Wl,--stack,{STACK}"),
        };
        words.extend(["-static", &stack].into_iter().filter(|_| cfg!(windows)));
        words.into_iter().map(String::from).collect()
    }
}

fn msvc_options(standard: Standard, prelude: Option<&str>) -> Vec<String> {
    let standard = ["/std:c++14", "/std:c++17", "/std:c++latest"][standard as usize];
    let usual = ["/nologo", "/EHsc", "/MT", "/utf-8", "/I.", "/Fesolution.exe", standard];
    let prelude = prelude.map(|prelude| format!("/FI{prelude}"));
    usual.into_iter().map(String::from).chain([format!("/F{STACK}")]).chain(prelude).collect()
}

/// Visual Studio's compiler, which is on the path only in its own command prompt.
#[cfg(windows)]
fn installed_cl(environment: &mut Vec<(OsString, OsString)>) -> Option<PathBuf> {
    let tool = find_msvc_tools::find_tool(std::env::consts::ARCH, "cl.exe")?;
    environment.extend(tool.env().into_iter().cloned());
    Some(tool.path().into())
}

#[cfg(not(windows))]
fn installed_cl(_: &mut Vec<(OsString, OsString)>) -> Option<PathBuf> {
    None
}
