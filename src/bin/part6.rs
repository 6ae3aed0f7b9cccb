//! `part6`, whose work is in `programs::part6`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::part6;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(part6::run)
}
