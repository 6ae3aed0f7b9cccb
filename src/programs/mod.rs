//! The programs: each has its `Arguments`, and a `run` that reads, calls the library, and writes.
//!
//! Each also has an `answer` for values that are already read, which the judge calls.
#![allow(missing_docs, reason = "every program has the same few items")]

pub mod bus_swaps;
mod chain;
pub mod coin_change;
pub mod eight_queens;
pub mod homework_plan;
pub mod part0;
pub mod part1;
pub mod part2;
pub mod part3;
pub mod part4;
pub mod part5;
pub mod part6;
pub mod part7;
pub mod part8;
pub mod peg_game;
pub mod sneaky_queens;
pub(crate) mod squares;
pub(crate) mod two_sets;

use clap::{Command, CommandFactory};

/// The command line of each program.
pub const COMMANDS: [fn() -> Command; 15] = [
    part0::Arguments::command,
    part1::Arguments::command,
    part2::Arguments::command,
    part3::Arguments::command,
    part4::Arguments::command,
    part5::Arguments::command,
    part6::Arguments::command,
    part7::Arguments::command,
    part8::Arguments::command,
    sneaky_queens::Arguments::command,
    eight_queens::Arguments::command,
    peg_game::Arguments::command,
    coin_change::Arguments::command,
    homework_plan::Arguments::command,
    bus_swaps::Arguments::command,
];
