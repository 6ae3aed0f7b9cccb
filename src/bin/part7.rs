//! `part7`, whose work is in `programs::part7`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part7;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part7::run)
}
