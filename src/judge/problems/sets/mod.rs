//! What `part5` to `part7` share: trees, whose values go in in the order of their list.

mod part5;
mod part6;
mod part7;

use std::collections::BTreeSet;

pub use self::part5::Sum;
pub use self::part6::InsertBlock;
pub use self::part7::CountMultiples;
use super::list_shapes::{BILLION, DISTINCT, MILLION, ORDERS, are_distinct, distinct};
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list, round_numbers, write_lists};
use crate::judge::entry::{Entry, JavaEntry, JavaValues};
use crate::judge::facts::{Bound, Facts, Mistake, Number, Pace, Probe, Sizes, Structure};
use crate::judge::problem::Problem;
use crate::judge::requirement::*;
use crate::judge::shape::{Maker, Shape};
use crate::problems::sets::Set;
use crate::programs::two_sets;
use crate::read::rules::{Lengths, Rules};

const MAX: i32 = i32::MAX;
const MIN: i32 = i32::MIN;

const TWO_LISTS: &str = "two lists of one integer a line, with a line of -- between them";
/// Adding a million values to a tree takes over a third of the time limit on a busy machine.
const LARGEST: Sizes = Sizes { promised: 400_000, beyond: MILLION };

fn are_sets(case: &Case) -> bool {
    case.lists.iter().all(|list| are_distinct(list))
}

fn both(case: &Case) -> [Vec<i32>; 2] {
    [0, 1].map(|index| case.lists[index].clone())
}

fn every_pair(firsts: &[Vec<i32>], seconds: &[Vec<i32>]) -> Vec<Case> {
    firsts
        .iter()
        .flat_map(|first| seconds.iter().map(|second| Case::with(0, [first, second])))
        .collect()
}

/// A statement that makes a tree of this class and name, from the list of this `index`.
fn java_tree(class: &str, name: &str, values: &JavaValues, index: usize) -> String {
    format!(
        "{class} {name} = {class}.emptyBST(); for (int v : {}) {name}.add(v);",
        values.array(index)
    )
}

fn java_call_on_two(class: &str, method: &str, values: &JavaValues) -> Option<String> {
    let set = java_tree(class, "s", values, 0);
    let other = java_tree(class, "other", values, 1);
    Some(format!("{set}\n{other}\ns.{method}(other); System.out.println(s);"))
}

/// `size` distinct values whose sums fit in 32 bits, in any order.
fn addends(maker: &mut Maker, size: usize) -> Vec<i32> {
    maker.narrow((MIN / 2).into()..=(MAX / 2).into());
    distinct(maker, &ORDERS[0], size)
}
