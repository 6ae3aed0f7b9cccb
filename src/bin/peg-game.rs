//! `peg-game`, whose work is in `programs::peg_game`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::peg_game;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(peg_game::run)
}
