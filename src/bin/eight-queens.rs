//! `eight-queens`, whose work is in `programs::eight_queens`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::eight_queens;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(eight_queens::run)
}
