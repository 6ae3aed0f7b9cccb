//! The assignments' data structures, as collections in their own right.

mod btree;
mod counted_list;
mod heap;
pub(crate) mod int_bst;
mod iter;
pub(crate) mod search_tree;

pub(crate) use counted_list::{CountedList, Tree as Inserts};
pub use heap::BinaryHeap;
pub use int_bst::{IntBst, SumOverflow, ZeroModulus};
pub use iter::{Iter, Range};
pub use search_tree::{BinarySearchTree, BlockDoesNotFit};
