//! `testcase`, whose work is in `judge`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::judge;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(judge::run)
}
