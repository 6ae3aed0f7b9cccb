//! The process around a program: its command line, its messages and its exit code.

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::Parser;

use super::destination::write_to;
use super::error::{Error, Result};
use super::progress;
pub use crate::kernels::memory::Allocator;
use crate::kernels::{simd, threads};
use crate::message::{escaped, mismatch};

/// The programs' allocator.
pub const ALLOCATOR: Allocator = Allocator { exhausted: out_of_memory };

static NAME: OnceLock<String> = OnceLock::new();

/// Parses the process's arguments and calls `run`. Errors become messages and exit codes here.
pub fn main<A: Parser, T: std::process::Termination>(run: fn(&A) -> Result<T>) -> ExitCode {
    let command = A::command();
    let name = NAME.get_or_init(|| command.get_name().into());
    let result = match command.try_get_matches().and_then(|matches| A::from_arg_matches(&matches)) {
        Ok(arguments) => check_environment().and_then(|()| {
            progress::begin(name);
            run(&arguments).map(T::report)
        }),
        Err(help) if !help.use_stderr() => {
            write_to(None, |output| output.bytes(help.to_string().as_bytes()))
                .map(|()| ExitCode::SUCCESS)
        }
        Err(error) => {
            let text = error.to_string();
            let lines: Vec<String> =
                text.trim_start_matches("error: ").lines().map(escaped).collect();
            Err(Error::Usage(lines.join("\n")))
        }
    };
    progress::end();
    result.unwrap_or_else(|error| {
        if error != Error::ClosedPipe {
            let _ = io::stderr().write_all(format!("{name}: {error}\n").as_bytes());
        }
        error.exit_code().into()
    })
}

/// A setting that is misspelled would otherwise change nothing, and say nothing.
fn check_environment() -> Result {
    let check = |variable: &str, is_known: fn(&str) -> bool, expected: &str| {
        let value = std::env::var_os(variable).unwrap_or_default();
        match value.is_empty() || value.to_str().is_some_and(is_known) {
            true => Ok(()),
            false => Err(Error::Usage(format!(
                "{variable}: {}",
                mismatch(value.as_encoded_bytes(), expected)
            ))),
        }
    };
    check(simd::VARIABLE, |name| simd::NAMES.contains(&name), "avx512, avx2, sse4.2 or baseline")?;
    check(
        threads::VARIABLE,
        |count| count.parse::<NonZero<usize>>().is_ok(),
        "a number of threads from 1",
    )
}

/// Says that memory has run out, and ends the process. A half-written OUT has no name yet.
fn out_of_memory() -> ! {
    // Held to the end, so that a second thread that runs out says nothing.
    let mut stderr = io::stderr().lock();
    let _ = writeln!(stderr, "{}: out of memory", NAME.get().map_or("algofilters", |name| name));
    std::process::exit(1)
}
