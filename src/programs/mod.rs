//! The programs: each says what its arguments are, reads, calls the library, and writes.

mod bus_swaps;
mod chains;
mod coin_change;
pub mod eight_queens;
mod homework_plan;
mod peg_game;
mod sets;
mod sneaky_queens;

pub use bus_swaps::BUS_SWAPS;
pub use chains::{PART0, PART1, PART2, PART3, PART4};
pub use coin_change::COIN_CHANGE;
pub use homework_plan::{HOMEWORK_PLAN, read_homework};
pub use peg_game::PEG_GAME;
pub use sets::{PART5, PART6, PART7, PART8};
pub use sneaky_queens::{QueenToken, SNEAKY_QUEENS, write_squares};

/// Values as a message shows them.
fn spaced(values: &[impl ToString]) -> String {
    values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
