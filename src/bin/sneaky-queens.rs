//! `sneaky-queens`, whose work is in `programs::sneaky_queens`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::sneaky_queens;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(sneaky_queens::run)
}
