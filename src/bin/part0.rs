//! `part0`, whose work is in `programs::part0`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part0;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part0::run)
}
