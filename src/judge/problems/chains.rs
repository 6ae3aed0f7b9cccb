//! `part0` to `part4`: one list, and X as the number.

use super::list_shapes::{
    CHAINS, KEPT_TWICE, LIST_FACTS, MILLION, MIXED_LENGTHS, NEGATIVE, ORDERS, REPEATS,
};
use super::naive_chains::{
    self as naive, PART1_MISTAKES, PART2_MISTAKES, PART3_MISTAKES, PART4_MISTAKES,
};
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list};
use crate::judge::problem::{
    Bound, Entry, Facts, Mistake, Number, Probe, Problem, Sizes, write_lists,
};
use crate::judge::shape::{Maker, Shape};
use crate::message::joined;
use crate::programs::{part0, part1, part2, part3, part4};
use crate::read::rules::{Lengths, Rules};

const MAX: i32 = i32::MAX;
const MIN: i32 = i32::MIN;

/// One of the parts.
pub struct Part {
    facts: Facts,
    /// The greatest X in a test, within the assignment's promises and beyond them.
    most_steps: Sizes,
    examples: &'static [(i64, &'static [i32])],
    answer: fn(Vec<i32>, u64, bool, &mut Output) -> Result,
    naive: fn(&[i32], i64, &[Mistake]) -> Option<i64>,
}

/// Shapes that fix X, whatever their list.
const FEW_STEPS: &[Shape] = &[
    Shape::new("no-steps", "any values, with X = 0", |maker, size| (ORDERS[0].make)(maker, size)),
    Shape::new("one-step", "any values, with X = 1", |maker, size| (ORDERS[0].make)(maker, size)),
];

const CHAIN_FACTS: Facts = Facts {
    number: Some(Number { name: "X", default: Some(2402) }),
    shapes: &[ORDERS, &[NEGATIVE, REPEATS, MIXED_LENGTHS], CHAINS, FEW_STEPS],
    hardest: &["uniform", "long-tail"],
    ..LIST_FACTS
};

const LINEAR_IN_X: Probe = Probe {
    noun: "steps",
    bound: Bound::Linear { nanoseconds: 3000 },
    requirement: "a step must not take longer as the chain grows",
    least: 1 << 8,
    greatest: 1 << 18,
    make: |maker, size| {
        let path = maker.path(size, 0);
        Case { number: size as i64, ..maker.enriched(path) }
    },
    finale: None,
};

const STOPS_READING: Probe = Probe {
    noun: "lines, with X = 0,",
    bound: Bound::Constant,
    requirement: "the assignment's hint is to stop early where the answer needs no more input",
    least: 1 << 10,
    greatest: 1 << 16,
    make: |maker, size| (ORDERS[0].make)(maker, size),
    finale: None,
};

pub const PART0: Part = Part {
    facts: LIST_FACTS,
    most_steps: Sizes::both(0),
    examples: &[(0, &[3, 50, 4, 13])],
    answer: |list, _, explain, output| part0::answer(&list, explain, output),
    naive: |_, _, _| None,
};

pub const PART1: Part = Part {
    facts: Facts {
        name: "part1",
        marks: 10,
        entry: Entry::JavaMain("Part1"),
        probes: &[
            STOPS_READING,
            Probe {
                noun: "lines, with X = 1,",
                make: |maker, size| Case { number: 1, ..(ORDERS[0].make)(maker, size) },
                ..STOPS_READING
            },
            Probe {
                noun: "steps, on a list of 7,",
                bound: Bound::Constant,
                requirement: "X may be 2^31 - 1, and the assignment's hint is to stop early once the chain repeats",
                least: 1 << 18,
                greatest: 1 << 24,
                make: |_, size| Case::with(size as i64, [&[10, 19, 4, 9, -1, 3, 12]]),
                finale: Some(|maker| Case { number: MAX.into(), ..(CHAINS[2].make)(maker, 1000) }),
            },
        ],
        mistakes: PART1_MISTAKES,
        ..CHAIN_FACTS
    },
    most_steps: Sizes { promised: MILLION, beyond: MAX as usize },
    examples: &[(3, &[5, 4, 8, 10, 2, 6]), (3, &[5, 4, 8, 10, 2, 7])],
    answer: part1::answer,
    naive: naive::part1,
};

pub const PART2: Part = Part {
    facts: Facts {
        name: "part2",
        marks: 10,
        entry: Entry::JavaMain("Part2"),
        probes: &[LINEAR_IN_X],
        mistakes: PART2_MISTAKES,
        ..CHAIN_FACTS
    },
    // A `TreeSet` of a million takes over a third of the time limit on a busy machine.
    most_steps: Sizes { promised: 500_000, beyond: MAX as usize },
    examples: &[(3, &[5, 4, 8, 10, 2, 6]), (3, &[5, 4, 8, 10, 2, 1])],
    answer: part2::answer,
    naive: naive::part2,
};

// An `ArrayList` moves half of itself at every insert, and the assignment does not ask for better.
pub const PART3: Part = Part {
    facts: Facts {
        name: "part3",
        marks: 8,
        entry: Entry::JavaMain("Part3"),
        hardest: &["uniform"],
        probes: &[Probe {
            bound: Bound::Linear { nanoseconds: 30_000 },
            requirement: "a step must not walk or copy the list, beyond what an ArrayList's insert does",
            least: 1 << 7,
            greatest: 1 << 15,
            make: |maker, size| Case { number: size as i64, ..(ORDERS[0].make)(maker, size) },
            ..LINEAR_IN_X
        }],
        mistakes: PART3_MISTAKES,
        ..CHAIN_FACTS
    },
    most_steps: Sizes { promised: 2402, beyond: MILLION },
    examples: &[(3, &[8, 4, 7, 10, 2, 9])],
    answer: part3::answer,
    naive: naive::part3,
};

pub const PART4: Part = Part {
    facts: Facts {
        name: "part4",
        marks: 8,
        entry: Entry::JavaMain("Part4"),
        shapes: &[ORDERS, &[NEGATIVE, REPEATS, MIXED_LENGTHS], CHAINS, &[KEPT_TWICE], FEW_STEPS],
        probes: &[LINEAR_IN_X],
        mistakes: PART4_MISTAKES,
        ..CHAIN_FACTS
    },
    most_steps: PART1.most_steps,
    examples: &[(5, &[10, 20, 5, 3, 2, 24])],
    answer: part4::answer,
    naive: naive::part4,
};

impl Part {
    /// Each list with each X, or for `part0` with none.
    fn combine(&self, lists: &[Vec<i32>], steps: &[i64]) -> Vec<Case> {
        let steps = if self.facts.number.is_some() { steps } else { &[0] };
        lists.iter().flat_map(|list| steps.iter().map(|&x| Case::with(x, [list]))).collect()
    }
}

impl Problem for Part {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    /// X is mostly a few laps of the list, and at least what the shape asks for.
    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        if self.facts.number.is_none() {
            return (shape.make)(maker, size);
        }
        let length = size as i64;
        let most = self.most_steps.get(maker.beyond) as i64;
        let x = match maker.random.index(12) {
            0 if size <= 10 => maker.random.between(0, 2),
            1 if maker.beyond => most,
            1 => length.max(2402),
            _ => maker.random.between(length, 4 * length + 8),
        };
        let case = (shape.make)(maker, size);
        let fixed = FEW_STEPS.iter().position(|few| few.name == shape.name);
        Case { number: fixed.map_or(x.max(case.number).min(most), |x| x as i64), ..case }
    }

    fn examples(&self) -> Vec<Case> {
        self.examples.iter().map(|&(x, list)| Case::with(x, [list])).collect()
    }

    fn tiny(&self) -> Vec<Case> {
        self.combine(&every_list(&[0, 1, -1, 5, 24, -10], 1..=3), &[2, 3, 6])
    }

    fn edges(&self) -> Vec<Case> {
        let mut cases =
            self.combine(&every_list(&[MAX, MIN, MAX - 7, -2402], 1..=2), &[0, 1, 2, 5]);
        let lists =
            [vec![], vec![7, 3, 9], vec![120], vec![2401, MAX, MAX], vec![5, 1, 1, 96, 1, 10, 1]];
        cases.extend(self.combine(&lists, &[0, 1, 6, 2402]));
        cases
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        (0..=MAX.into()).contains(&case.number) && (beyond || case.integers() > 0)
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        write_lists(case, output)
    }

    fn parse(&self, input: &mut Input, number: i64, _: Lengths) -> Result<Vec<Case>> {
        Ok(vec![Case {
            number,
            lists: vec![input.read(Rules::one_list(None), |reader| reader.list())?],
        }])
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        (self.answer)(case.lists[0].clone(), case.number.unsigned_abs(), explain, output)
    }

    fn java_call(&self, case: &Case) -> Option<String> {
        let x = self.facts.number.map_or(String::new(), |_| format!("{}, ", case.number));
        let text = joined(&case.lists[0], "\\n");
        let reader =
            format!("new InputStreamReader(new ByteArrayInputStream(\"{text}\".getBytes()))");
        Some(format!("doIt({x}new BufferedReader({reader}), new PrintWriter(System.out, true))"))
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        match &case.lists[0][..] {
            list if self.facts.number.is_none() => {
                Some(list.iter().map(|&value| value.into()).collect())
            }
            list => Some(vec![(self.naive)(list, case.number, made)?.into()]),
        }
    }

    fn is_telling(&self, case: &Case) -> bool {
        case.integers() > 0 && case.number <= self.most_steps.promised as i64
    }
}
