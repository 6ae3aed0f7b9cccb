//! `part8`, whose work is in `programs::part8`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part8;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part8::run)
}
