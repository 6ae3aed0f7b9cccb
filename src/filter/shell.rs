//! The process around a program: its files, its messages and its exit code.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Instant;

use clap::{ArgMatches, Command};

use super::arguments::{file, matches_of};
use super::target::Target;
use super::{Error, Input, Output, Program, Result, escaped, platform, progress};

static NAME: OnceLock<String> = OnceLock::new();

/// Defines `main` as an expression that gives an exit code, on the programs' allocator.
#[doc(hidden)]
#[macro_export]
macro_rules! main {
    ($run:expr) => {
        #[global_allocator]
        static ALLOCATOR: $crate::kernels::memory::Allocator =
            $crate::kernels::memory::Allocator { exhausted: $crate::filter::shell::out_of_memory };

        fn main() -> std::process::ExitCode {
            $run
        }
    };
}

/// Says that memory has run out, and ends the process. A half-written OUT has no name yet.
pub fn out_of_memory() -> ! {
    // Held to the end, so that a second thread that runs out says nothing.
    let mut stderr = io::stderr().lock();
    let _ = writeln!(stderr, "{}: out of memory", NAME.get().map_or("algofilters", |name| name));
    std::process::exit(1)
}

/// Parses the process's arguments and calls `run`. Errors become messages and exit codes here.
pub fn run_command(command: Command, run: impl FnOnce(ArgMatches) -> Result<ExitCode>) -> ExitCode {
    let name = NAME.get_or_init(|| command.get_name().into());
    let result = match matches_of(command, std::env::args_os()) {
        Ok(matches) => run(matches),
        Err(help) => help
            .and_then(|text| write_to(None, |output| output.bytes(text.as_bytes())))
            .map(|()| ExitCode::SUCCESS),
    };
    result.unwrap_or_else(|error| {
        if error != Error::ClosedPipe {
            let _ = io::stderr().write_all(format!("{name}: {error}\n").as_bytes());
        }
        error.exit_code().into()
    })
}

/// Standard output, which may be a narrow pipe, or the screen that shows the progress line.
struct Stdout {
    is_widened: bool,
}

impl Write for Stdout {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        const PIPE: usize = 64 << 10;
        if text.len() > PIPE && !std::mem::replace(&mut self.is_widened, true) {
            platform::widen_pipe(io::stdout());
        }
        progress::hidden(|| io::stdout().write(text))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Runs `write` on the file at `path`, which changes only if all goes well, or on stdout.
pub fn write_to<T>(path: Option<&Path>, write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let Some(path) = path else {
        return Output::with("stdout", &mut Stdout { is_widened: false }, write);
    };
    let name = path.to_string_lossy();
    if name.to_lowercase().ends_with(".in") && path.is_file() {
        return Err(Error::Usage(format!(
            "{} is named like an input, so it will not be overwritten; give one IN and then one OUT",
            escaped(&name)
        )));
    }
    let mut target = Target::open(path).map_err(|error| Error::io(&name, &error))?;
    let value = Output::with(&name, &mut target.file, write)?;
    target.commit().map_err(|error| Error::io(&name, &error))?;
    Ok(value)
}

impl Program {
    /// Runs as the whole process.
    pub fn main(&self) -> ExitCode {
        let start = Instant::now();
        run_command(self.command(), |matches| {
            let arguments = self.arguments(matches)?;
            let (mut input, out) =
                (Input::open(file(&arguments.matches, "IN"))?, file(&arguments.matches, "OUT"));
            if input.is_stdout && out.is_none() {
                return Err(
                    input.error("the output is redirected to the input; name it as OUT instead")
                );
            }
            let remarks = progress::shown(self.name, || {
                write_to(out, |output| {
                    (self.run)(&arguments, &mut input, output)?;
                    Ok(std::mem::take(&mut output.remarks))
                })
            })?;
            let mut stderr = io::stderr();
            for remark in remarks {
                let _ = writeln!(stderr, "{}: {remark}", self.name);
            }
            let is_timed = arguments.matches.ids().any(|id| id == "time");
            if arguments.flag("time") || is_timed && stderr.is_terminal() {
                let _ = writeln!(stderr, "Execution time: {:.9}", start.elapsed().as_secs_f64());
            }
            Ok(ExitCode::SUCCESS)
        })
    }
}
