//! `part1`, whose work is in `programs::part1`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part1;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part1::run)
}
