//! `part3`: a chain through a list that grows.

use super::*;
use crate::programs::part3;

// An `ArrayList` moves half of itself at every insert, and the assignment does not ask for better.
pub const PART3: Part = Part {
    facts: Facts {
        name: "part3",
        assignment: "comp2402-a3",
        marks: 8,
        entry: entry("Part3", 3),
        number: X,
        format: "one integer a line",
        shapes: SHAPES,
        largest: Sizes::both(MILLION),
        limit: Sizes::both(BILLION),
        hardest: &["uniform"],
        random_tests: 1000,
        pace: Pace::Quick,
        has_own_examples: true,
        structure: Structure::Lists,
        may_be_counted: false,
        probes: &[Probe {
            bound: Bound::Linear { nanoseconds: 30_000 },
            reason: "a step must not walk or copy the list, beyond what an ArrayList's insert does",
            least: 1 << 7,
            greatest: 1 << 15,
            make: |maker, size| Case { number: size as i64, ..(ORDERS[0].make)(maker, size) },
            ..LINEAR_IN_X
        }],
        mistakes: naive::PART3_MISTAKES,
        requirements: REQUIREMENTS,
    },
    most_steps: Sizes { promised: 2402, beyond: MILLION },
    examples: &[(3, &[8, 4, 7, 10, 2, 9])],
    answer: part3::answer,
    naive: naive::part3,
};
