//! The vector half of the reader: passes over a block of text that have no branch on its values.
//!
//! [`classify`] turns each 64 bytes (a window) into bit masks. For `12 -7\n3.0 40\n`:
//!
//! ```text
//! text        1 2 _ - 7 \n 3 . 0 _ 4 0 \n
//! digits      1 1 . . 1 .  1 . 1 . 1 1 .
//! separators  . . 1 . . 1  . . . 1 . . 1
//! breaks      . . . . . 1  . . . . . . 1
//! ends        . . 1 . . 1  . . . 1 . . 1     a separator that follows a digit
//! odd         . . . . . .  . 1 . . . . .     whatever a plain integer cannot hold
//! ```
//!
//! A token with no odd bit is an integer in range, so checking a text needs no more than this. The
//! caller reads each odd token itself, here `3.0`, and mends `ends` where that is no value. Then
//! [`convert`] reads backwards from every end, a vector of numbers at a time, and gives
//! `12 -7 0 40`. The caller writes its 3 over the 0.

mod cells;
mod classify;
mod convert;
mod masks;
mod near;
mod search;
mod window;

pub use cells::{Cuts, find_cuts};
pub use classify::classify;
pub use convert::{MOST_NUMBERS, NOT_PLAIN, SPARE_NUMBERS, convert, convert_cells};
pub use near::find_near;
pub use search::{Commas, end_of_digits, find_commas, is_canonical, is_paired, token_start};
pub use window::{PADDING, Syntax, WINDOW, Windows, next_bit};
