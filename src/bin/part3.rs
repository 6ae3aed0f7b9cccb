//! `part3`, whose work is in `programs::part3`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part3;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part3::run)
}
