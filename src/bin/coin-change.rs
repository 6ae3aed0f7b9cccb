//! `coin-change`, whose work is in `programs::coin_change`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::coin_change;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(coin_change::run)
}
