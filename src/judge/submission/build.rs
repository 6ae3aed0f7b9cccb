//! Compiles one answer by itself, in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::questions::Answer;
use super::toolchain::{Toolchain, compile, home_of, javac_command};
use super::visual_studio::{PRELUDE, VOID_MAIN, refuses_void_main};
use crate::filter::Result;
use crate::judge::executor::Executor;
use crate::judge::executor::jvm::Jvm;
use crate::judge::executor::process::Process;
use crate::judge::problem::{Entry, Problem};
use crate::judge::run::Limits;
use crate::judge::system::cleanup::in_scratch;
use crate::judge::system::isolation::Isolation;
use crate::judge::system::workspace::Workspace;

/// The memory of a program that we compile, unless a limit is given.
const USUAL_MEMORY: u64 = 512 << 20;

/// How answers are compiled and run.
pub struct Builder {
    pub toolchain: Toolchain,
    pub isolation: Option<Isolation>,
    pub limits: Limits,
}

/// What came of compiling.
pub enum Built<'a> {
    Ready(Box<dyn Executor + 'a>),
    /// The compiler said this.
    Failed(String),
}

impl Builder {
    pub fn build(&self, problem: &'static dyn Problem, answer: &Answer) -> Result<Built<'_>> {
        let workspace = Workspace::new(self.isolation.as_ref())?;
        let folder = workspace.new_folder()?.keep();
        for (path, text) in &answer.files {
            let path = folder.join(path);
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(path, text))
                .map_err(in_scratch)?;
        }
        match problem.facts().entry {
            Entry::Cpp(_) => self.build_cpp(problem, answer, &folder, workspace),
            _ => self.build_java(problem, answer, &folder, workspace),
        }
    }

    fn build_java<'a>(
        &'a self,
        problem: &'static dyn Problem,
        answer: &Answer,
        folder: &Path,
        workspace: Workspace<'a>,
    ) -> Result<Built<'a>> {
        let jdk = self.toolchain.jdk()?;
        let attempt = |also: &[PathBuf]| {
            let mut command = javac_command(jdk);
            command.args(&answer.roots).args(also);
            compile(&workspace, command, folder, std::slice::from_ref(&jdk.home))
        };
        let mut compiled = attempt(&[])?;
        // `javac` finds a class only in a file of its name, unless it is given the file.
        let lacks_a_class =
            compiled.as_ref().is_err_and(|said| said.contains("cannot find symbol"));
        if lacks_a_class && !answer.neighbours.is_empty() && attempt(&answer.neighbours)?.is_ok() {
            compiled = Ok(());
        }
        Ok(match compiled {
            Err(said) => Built::Failed(said),
            Ok(()) if !folder.join(answer.class.replace('.', "/") + ".class").is_file() => {
                Built::Failed(format!(
                    "the file declares no class {}",
                    problem.facts().entry.name()
                ))
            }
            Ok(()) => Built::Ready(Box::new(Jvm::new(
                problem,
                jdk,
                folder.into(),
                answer.class.clone(),
                self.limits,
                workspace,
            ))),
        })
    }

    fn build_cpp<'a>(
        &self,
        problem: &'static dyn Problem,
        answer: &Answer,
        folder: &Path,
        workspace: Workspace<'a>,
    ) -> Result<Built<'a>> {
        let compiler = self.toolchain.cpp_compiler()?;
        let program = folder.join(format!("solution{}", std::env::consts::EXE_SUFFIX));
        let attempt = |options: &[&str], roots: &[PathBuf]| {
            let mut command = Command::new(&compiler);
            command.args(["-fpermissive", "-O1", "-w", "-I."]).args(options).args(roots);
            command.arg(format!("-DTESTCASE_PROGRAM=\"{}\"", answer.roots[0].display()));
            command.arg("-o").arg(&program);
            command.args(cfg!(windows).then_some("-Wl,--stack,268435456"));
            compile(&workspace, command, folder, &[home_of(&compiler)])
        };
        let has_errors = |compiled: &std::result::Result<(), String>| {
            compiled.as_ref().is_err_and(|said| said.contains("error:"))
        };
        // The assignment is for Visual Studio 2017, which has C++14 and is lenient.
        let mut roots = answer.roots.clone();
        let mut compiled = attempt(&["-std=gnu++14"], &roots)?;
        if compiled.as_ref().is_err_and(|said| refuses_void_main(said)) {
            roots[0] = VOID_MAIN.name.into();
            compiled = attempt(&["-std=gnu++14"], &roots)?;
        }
        if has_errors(&compiled) {
            compiled = attempt(&["-std=gnu++14", "-include", PRELUDE.name], &roots)?;
        }
        if has_errors(&compiled)
            && attempt(&["-std=gnu++2a", "-include", PRELUDE.name], &roots)?.is_ok()
        {
            compiled = Ok(());
        }
        if let Err(said) = compiled {
            return Ok(Built::Failed(said));
        }
        // An isolated linker cannot do this itself.
        #[cfg(unix)]
        fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .map_err(in_scratch)?;
        let limits = Limits { memory: self.limits.memory.or(Some(USUAL_MEMORY)), ..self.limits };
        Ok(Built::Ready(Box::new(Process::built(problem, program, limits, workspace))))
    }
}
