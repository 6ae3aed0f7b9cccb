//! `homework-plan`, whose work is in `programs::homework_plan`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::homework_plan;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(homework_plan::run)
}
