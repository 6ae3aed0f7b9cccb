//! `part5`, whose work is in `programs::part5`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part5;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part5::run)
}
