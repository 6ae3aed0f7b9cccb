//! `part2`, whose work is in `programs::part2`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part2;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part2::run)
}
