//! `part0` to `part4`.

use crate::filter::arguments::time_option;
use crate::filter::reader::Halt;
use crate::filter::{Arguments, Input, Number, Output, Program, Result, abridged};
use crate::problems::chain::{self, Chain, Growth, MODULUS, NO_MULTIPLE, index_of, reduced};

const X: Option<Number> = Some(Number {
    name: "X",
    help: "How many steps to take",
    range: 0..=i64::MAX,
    default: Some("2402"),
});

/// Copies integers.
pub const PART0: Program = Program {
    name: "part0",
    about: "Print every integer again, one a line, in canonical form",
    example: "$ echo '{+3, 050, 4.0}' | part0\n3\n50\n4",
    number: None,
    options: time_option,
    run: |arguments, input, output| {
        if !arguments.explain {
            return input.stream(|values| Ok(output.values(values)?));
        }
        let list = input.list()?;
        output.explain_steps(list.len() as u64, |index| {
            format!("index {index}: {}", list[index as usize])
        })?;
        output.values(&list)
    },
};

/// Sums a chain.
pub const PART1: Program = Program {
    name: "part1",
    about: "Sum X values of the chain in which each value is the next index, modulo 2402",
    example: "$ echo 5 4 8 10 2 6 | part1 3\n16",
    number: X,
    options: time_option,
    run: |arguments, input, output| {
        run_chain(arguments, input, output, Chain::sum, |chain, step| {
            format!("add {}", chain.value(step))
        })
    },
};

/// Sums the ceilings along a chain.
pub const PART2: Program = Program {
    name: "part2",
    about: "Sum, for X values of the chain, the least earlier value at or above each, modulo 2402",
    example: "$ echo 5 4 8 10 2 1 | part2 3\n10",
    number: X,
    options: time_option,
    run: |arguments, input, output| {
        run_chain(arguments, input, output, Chain::sum_of_ceilings, |chain, step| {
            match chain.ceiling(step) {
                Some(ceiling) => format!("add {ceiling}, the least earlier value at or above it"),
                None => "no earlier value is at or above it".into(),
            }
        })
    },
};

/// Sums a chain through a growing list.
pub const PART3: Program = Program {
    name: "part3",
    about: "Sum X values of the chain while each step inserts into the list, modulo 2402",
    example: "$ echo 8 4 7 10 2 9 | part3 3\n26",
    number: X,
    options: time_option,
    run: |arguments, input, output| {
        let (list, x) = read_chain(arguments, input)?;
        let sum = match arguments.explain {
            true => explain_growth(list, x, output)?,
            false => chain::part3(list, x),
        };
        output.value(sum.map_err(|error| input.error(error))?)
    },
};

/// Sums the least multiple of 5 along a chain.
pub const PART4: Program = Program {
    name: "part4",
    about: "Sum, for X steps of the chain, the least multiple of 5 kept so far, modulo 2402",
    example: "$ echo 10 20 5 3 2 24 | part4 5\n35",
    number: X,
    options: time_option,
    run: |arguments, input, output| {
        run_chain(arguments, input, output, Chain::sum_of_least_multiples, |chain, step| {
            let least = chain.sum_of_least_multiples(step + 1) - chain.sum_of_least_multiples(step);
            let (value, is_empty) = (chain.value(step), least == NO_MULTIPLE.into());
            let added =
                if is_empty { "no multiple of 5 is kept".into() } else { format!("add {least}") };
            let removed = if value % 24 == 0 && !is_empty {
                format!("; remove {least}")
            } else {
                String::new()
            };
            let kept = if value % 5 == 0 { format!("; keep {value}") } else { String::new() };
            added + &removed + &kept
        })
    },
};

/// Reads as much of the list as X steps can depend on.
fn read_chain(arguments: &Arguments, input: &mut Input) -> Result<(Vec<i32>, u64)> {
    let mut list = Vec::new();
    match arguments.number {
        0 => {}
        1 => input.stream(|values| {
            list.extend(values.first());
            Halt::done()
        })?,
        _ => list = input.list()?,
    }
    Ok((list, arguments.number.unsigned_abs()))
}

/// Runs a part that leaves its list as it is. `action` says what a step adds.
fn run_chain(
    arguments: &Arguments,
    input: &mut Input,
    output: &mut Output,
    sum: fn(&Chain, u64) -> i128,
    action: fn(&Chain, u64) -> String,
) -> Result {
    let (list, x) = read_chain(arguments, input)?;
    let length = list.len();
    let chain = Chain::new(list.into(), x);
    if arguments.explain {
        explain_walk(output, if length == 0 { 0 } else { x }, |step| {
            let index = step.checked_sub(1).map_or(0, |last| index_of(chain.value(last), length));
            (index, chain.value(step), action(&chain, step), sum(&chain, step + 1))
        })?;
    }
    output.value(reduced(sum(&chain, x)))
}

fn explain_growth(
    list: Vec<i32>,
    x: u64,
    output: &mut Output,
) -> Result<std::result::Result<u32, chain::ListTooLong>> {
    let (shown, mut steps): (Vec<u64>, _) = (abridged(x).flatten().collect(), Vec::new());
    let sum = chain::grow(
        list.into(),
        x,
        |step| shown.binary_search(&step).is_ok(),
        |step| steps.push(step),
    );
    if sum.is_ok() {
        explain_walk(output, if steps.is_empty() { 0 } else { x }, |step| {
            let Growth { index, value, inserted, length, sum } =
                steps[shown.partition_point(|&other| other < step)];
            let (from, to) = (length - 1 - index, (index + 1) % length);
            (
                index,
                value,
                format!("add {value}; insert {inserted}, from index {from}, at index {to}"),
                sum.into(),
            )
        })?;
    }
    Ok(sum)
}

/// `describe` gives a step's index, its value, what it does, and the sum with it.
fn explain_walk(
    output: &mut Output,
    steps: u64,
    describe: impl Fn(u64) -> (usize, i32, String, i128),
) -> Result {
    output.explain(format_args!("a chain of {steps} steps, summed modulo {MODULUS}"))?;
    output.explain_steps(steps, |step| {
        let (index, value, action, sum) = describe(step);
        format!("step {}: index {index} holds {value}; {action}; sum {}", step + 1, reduced(sum))
    })
}
