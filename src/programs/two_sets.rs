//! The input of `part5` and `part6`: two lists, which the labels `s` and `other` may put in order.

use crate::filter::{Input, Result};
use crate::kernels::memory::LongList;
use crate::read::rules::{Choice, Lengths, Rules, Tables};
use crate::read::sink::{Flow, Form, Halt, List, Sink};

/// Reads `s` and `other`.
pub fn read(input: &mut Input, lengths: Lengths) -> Result<[Vec<i32>; 2]> {
    let advice = "write each set as a list, with a line of \"--\" between the two";
    let tables = Tables { choose: |_| Choice::Unclear, advice, ..Tables::one_column(None, None) };
    let mut sets = TwoSets::default();
    input
        .read_into(Rules { lists: 2, tables: Some(tables), lengths, ..Rules::PLAIN }, &mut sets)?;
    let is_swapped = sets.names[0] == Some(Name::Other) || sets.names[1] == Some(Name::S);
    sets.lists.rotate_left(is_swapped.into());
    Ok(sets.lists.map(Vec::from))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Name {
    S,
    Other,
}

#[derive(Default)]
struct TwoSets {
    lists: [LongList<i32>; 2],
    names: [Option<Name>; 2],
    ended: usize,
}

impl Sink for TwoSets {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        self.lists[self.ended].extend_from_slice(numbers);
        Ok(())
    }

    fn first_value(&mut self, value: i32) -> Flow {
        self.lists[self.ended].insert(0, value);
        Ok(())
    }

    fn begin_list(&mut self, list: List) -> Flow {
        self.names[self.ended] = name_of(list);
        match self.names {
            [Some(first), Some(second)] if first == second => {
                Halt::refuse(list.label, "one set labelled s and one labelled other")
            }
            _ => Ok(()),
        }
    }

    fn end_list(&mut self) -> Flow {
        self.ended += 1;
        Ok(())
    }
}

/// The last word before `=` or `:`, or else the last of all. A title must be that word alone.
fn name_of(List { form, label }: List) -> Option<Name> {
    let declared = label.lines().next_back()?.split(['=', ':']).find(|part| !part.is_empty())?;
    let mut words =
        declared.rsplit(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let name = words.next().filter(|_| form != Form::Bare || words.next().is_none())?;
    match &*name.to_lowercase() {
        "s" | "this" => Some(Name::S),
        "other" => Some(Name::Other),
        _ => None,
    }
}
