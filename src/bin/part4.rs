//! `part4`, whose work is in `programs::part4`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part4;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part4::run)
}
