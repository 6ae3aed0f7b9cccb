//! Which functions of a C++ program call which, by their names and their numbers of arguments.
//!
//! That cannot tell all overloads apart. So a call is certain or only possible, and only what follows
//! from either kind alone is held against a program.

use std::collections::HashMap;

use super::outline::Function;
use super::syntax::Code;

/// Which calls are followed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    Possible,
    Certain,
}

/// For each function, by its index, those that it calls.
pub struct Calls(Vec<Vec<(usize, Likelihood)>>);

impl Calls {
    pub fn new(codes: &[Code], functions: &[Function]) -> Self {
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, function) in
            functions.iter().enumerate().filter(|(_, function)| function.has_body)
        {
            by_name.entry(function.name).or_default().push(index);
        }
        let calls_of = |caller: &Function| {
            let code = &codes[caller.file];
            let mut calls = Vec::new();
            for at in caller.rest.clone().filter(|_| caller.has_body) {
                let Some(named) = by_name.get(code.text(at)) else { continue };
                let count = (code.text(at + 1) == "(").then(|| code.arguments(at + 1));
                // The defaults may stand with a declaration.
                let takes = |&index: &usize| {
                    let is_twin = |other: &&Function| {
                        other.name == functions[index].name && other.most == functions[index].most
                    };
                    let least =
                        functions.iter().filter(is_twin).map(|twin| twin.least).min().unwrap_or(0);
                    count.is_some_and(|count| (least..=functions[index].most).contains(&count))
                };
                let fitting: Vec<usize> = named.iter().copied().filter(takes).collect();
                // `size()` in `size` may be a vector's, but no library has a name with a queen in it.
                let is_on_another = matches!(code.before(at), "." | "->" | "::")
                    && !matches!(code.before(at - 1), "this" | ")")
                    && code.before(at - 1) != caller.owner
                    && !code.text(at).to_lowercase().contains("queen");
                let is_certain = fitting.len() == 1 && !is_on_another;
                let likelihood =
                    if is_certain { Likelihood::Certain } else { Likelihood::Possible };
                let is_own_name = |&index: &usize| std::ptr::eq(&functions[index], caller);
                let targets = if fitting.is_empty() { named } else { &fitting };
                let targets = targets
                    .iter()
                    .filter(|index| !(is_on_another || count.is_none()) || !is_own_name(index));
                calls.extend(targets.map(|&index| (index, likelihood)));
            }
            calls
        };
        Self(functions.iter().map(calls_of).collect())
    }

    /// The functions that `starts` call, directly or not.
    pub fn reached_from(
        &self,
        starts: impl IntoIterator<Item = usize>,
        least: Likelihood,
    ) -> Vec<usize> {
        let mut is_reached = vec![false; self.0.len()];
        let mut waiting: Vec<usize> = starts.into_iter().collect();
        while let Some(caller) = waiting.pop() {
            for &(called, likelihood) in &self.0[caller] {
                if likelihood >= least && !std::mem::replace(&mut is_reached[called], true) {
                    waiting.push(called);
                }
            }
        }
        (0..is_reached.len()).filter(|&index| is_reached[index]).collect()
    }

    pub fn is_recursive(&self, function: usize, least: Likelihood) -> bool {
        self.reached_from([function], least).contains(&function)
    }
}
