//! `part5` to `part8`.

use crate::filter::arguments::time_option;
use crate::filter::{Error, Number, Program};
use crate::problems::sets::{Multiples, Set, Smallest};

/// Adds one set to another.
pub const PART5: Program = Program {
    name: "part5",
    about: "Add the second set, repeated, to the first, least to least (IntBST.sum)",
    example: "$ echo 's={4,6,8,10} other={1,2,5}' | part5\n5\n8\n11\n13",
    number: None,
    options: time_option,
    run: |arguments, input, output| {
        let [set, other] = input.lists()?.map(Set::from);
        if arguments.explain {
            let (values, addends) = (set.values(), other.values());
            output.explain(format_args!(
                "sets of {} and {} distinct values, each ascending",
                values.len(),
                addends.len()
            ))?;
            output.explain_steps(
                if addends.is_empty() { 0 } else { values.len() as u64 },
                |rank| {
                    let (value, addend) =
                        (values[rank as usize], addends[rank as usize % addends.len()]);
                    format!("{value} + {addend} = {}", i64::from(value) + i64::from(addend))
                },
            )?;
        }
        set.sum_by_sign(&other).iter().try_for_each(|(offset, part)| {
            output.values_as(part.values(), |value| offset + i64::from(value))
        })
    },
};

/// Puts one set in a gap of another.
pub const PART6: Program = Program {
    name: "part6",
    about: "Put the second set into one gap of the first (insertSingleBlock)",
    example: "$ echo '{10,20,30} {21,24}' | part6\n10\n20\n21\n24\n30",
    number: None,
    options: time_option,
    run: |arguments, input, output| {
        let [set, block] = input.lists()?.map(Set::from);
        let parts = set.with_block(&block).map_err(|error| input.error(error))?;
        if arguments.explain {
            for (name, part) in
                ["before the block", "the block", "after the block"].iter().zip(parts)
            {
                output.explain(match part {
                    [] => format!("{name}: nothing"),
                    [only] => format!("{name}: {only}"),
                    [first, .., last] => {
                        format!("{name}: {} values, from {first} to {last}", part.len())
                    }
                })?;
            }
        }
        parts.iter().try_for_each(|part| output.values(part))
    },
};

/// Counts multiples.
pub const PART7: Program = Program {
    name: "part7",
    about: "Count the distinct values that are multiples of Y (numDescendantsMod)",
    example: "$ echo 9 4 -6 9 0 | part7 3\n3",
    number: Some(Number {
        name: "Y",
        help: "The modulus, which is not 0",
        range: i64::MIN..=i64::MAX,
        default: None,
    }),
    options: time_option,
    run: |arguments, input, output| {
        let y = arguments.number;
        let mut multiples = Multiples::of(y)
            .map_err(|error| Error::Usage(format!("{error}, expected any other Y")))?;
        input.stream(|values| {
            multiples.extend(values);
            Ok(())
        })?;
        let set = multiples.into_set();
        let count = set.values().len() as u64;
        if arguments.explain {
            output.explain(format_args!("the distinct multiples of {y}, ascending"))?;
            output.explain_steps(count, |rank| {
                let value = i64::from(set.values()[rank as usize]);
                format!("{value} = {} * {y}", value / y)
            })?;
        }
        output.line(count)
    },
};

/// Selects by rank.
pub const PART8: Program = Program {
    name: "part8",
    about: "Print the K-th smallest value, counting repeats (BinaryHeap.smallest)",
    example: "$ echo 'h=[4,10,20,12,12,30,24]' | part8 3\n12",
    number: Some(Number {
        name: "K",
        help: "The rank, from 1 to the number of values",
        range: 1..=i64::MAX,
        default: None,
    }),
    options: time_option,
    run: |arguments, input, output| {
        let k = arguments.number;
        let (mut smallest, mut length) = (Smallest::new(k.try_into().unwrap_or(usize::MAX)), 0);
        input.stream(|values| {
            smallest.extend(values);
            length += values.len();
            Ok(())
        })?;
        let too_few = || {
            input.error(format_args!(
                "K is {k}, expected at most the number of values, which is {length}"
            ))
        };
        let answer = smallest.kth().ok_or_else(too_few)?;
        if arguments.explain {
            let mut least = smallest.into_values();
            least.sort_unstable();
            output.explain_steps(k.unsigned_abs(), |rank| {
                format!("smallest({}) = {}", rank + 1, least[rank as usize])
            })?;
        }
        output.value(answer)
    },
};
