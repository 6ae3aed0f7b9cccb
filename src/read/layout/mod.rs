//! The layouts. Each takes the blocks in order, and tells the sink of the lists in them.

mod commas;
mod label;
mod length;
mod list;
mod lists;
mod literal;
mod table;

pub use list::ListLayout;
pub use lists::{Layout, Lists, Step, Stop, no_more_lists, too_few_lists};
pub use literal::LiteralLayout;
pub use table::TableLayout;
