//! `bus-swaps`, whose work is in `programs::bus_swaps`.

use std::process::ExitCode;

use algofilters::filter::shell;
use algofilters::programs::bus_swaps;

#[global_allocator]
static ALLOCATOR: shell::Allocator = shell::ALLOCATOR;

fn main() -> ExitCode {
    shell::main(bus_swaps::run)
}
