//! What `part0` to `part4` share: one list, and X as the number.

mod naive;
mod part0;
mod part1;
mod part2;
mod part3;
mod part4;

pub use self::part0::PART0;
pub use self::part1::PART1;
pub use self::part2::PART2;
pub use self::part3::PART3;
pub use self::part4::PART4;
use super::list_shapes::{
    ANY_LISTS, BILLION, CHAINS, KEPT_TWICE, MILLION, MIXED_LENGTHS, NEGATIVE, ORDERS, REPEATS,
};
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list, round_numbers, write_lists};
use crate::judge::entry::{Entry, JavaEntry, JavaValues};
use crate::judge::facts::{Bound, Facts, Mistake, Number, Pace, Probe, Sizes, Structure};
use crate::judge::problem::Problem;
use crate::judge::requirement::*;
use crate::judge::run::Run;
use crate::judge::shape::{Maker, Shape};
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

const X: Option<Number> = Some(Number { name: "X", default: Some(2402) });
const SHAPES: &[&[Shape]] = &[ORDERS, &[NEGATIVE, REPEATS, MIXED_LENGTHS], CHAINS, FEW_STEPS];
/// `doIt` is called once a process, so it need not be right on a second call.
const REQUIREMENTS: &[Requirement] = &[PACKAGE, PUBLIC, MAIN, FOLDER];

const fn entry(class: &'static str, parameters: usize) -> Entry {
    let package = "comp2402w22a3";
    Entry::Java(JavaEntry {
        class,
        method: "doIt",
        parameters,
        has_main: true,
        returns: "void",
        package,
        signs: &["doIt"],
    })
}

const LINEAR_IN_X: Probe = Probe {
    noun: "steps",
    bound: Bound::Linear { nanoseconds: 3000 },
    reason: "a step must not take longer as the chain grows",
    least: 1 << 8,
    greatest: 1 << 18,
    make: |maker, size| {
        let path = maker.path(size, 0);
        Case { number: size as i64, ..maker.enriched(path) }
    },
    last_test: None,
};

const STOPS_READING: Probe = Probe {
    noun: "lines, with X = 0,",
    bound: Bound::Constant,
    reason: "the assignment's hint asks \"can I cut out early\", and we read that as not reading what the answer does not need",
    least: 1 << 10,
    greatest: 1 << 16,
    make: |maker, size| (ORDERS[0].make)(maker, size),
    last_test: None,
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
        let around =
            |round: i32| [vec![round], vec![round, round.wrapping_sub(1)], vec![round, round, 120]];
        let rounds: Vec<Vec<i32>> = round_numbers(MIN..=MAX).into_iter().flat_map(around).collect();
        cases.extend(self.combine(&rounds, &[5]));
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

    fn work(&self, case: &Case) -> u64 {
        case.integers() as u64 + case.number.unsigned_abs()
    }

    fn java_call(&self, target: &str, values: &JavaValues) -> Option<String> {
        let x = self.facts.number.map_or(String::new(), |_| format!("{}, ", values.case.number));
        let lines = values.lines(0, values.case.lists[0].iter());
        Some(format!(
            "byte[] input = String.join(\"\\n\", {lines}).getBytes();\n\
             PrintWriter w = new PrintWriter(System.out);\n\
             {target}.doIt({x}new BufferedReader(new InputStreamReader(new ByteArrayInputStream(input))), w); w.flush();"
        ))
    }

    fn hints(&self, _: &Case, run: &Run) -> Vec<String> {
        let printed = "It prints to System.out, where the course's server does not look: write the answer to w.";
        let read = "It reads System.in, which may hold nothing on the course's server: read the lines from r.";
        let has_printed = run.is_method && run.answer.is_empty() && !run.printed.is_empty();
        let hints =
            has_printed.then_some(printed).into_iter().chain(run.has_read_stdin.then_some(read));
        hints.map(String::from).collect()
    }

    /// It keeps a value's place in the chain, and whether 5 and 24 divide it.
    fn period(&self, length: usize) -> i64 {
        120 * length as i64
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        match &case.lists[0][..] {
            list if self.facts.number.is_none() => {
                Some(list.iter().map(|&value| value.into()).collect())
            }
            list => Some(vec![(self.naive)(list, case.number, made)?.into()]),
        }
    }

    fn mistakes_decide(&self, case: &Case) -> bool {
        case.integers() > 0 && case.number <= self.most_steps.promised as i64
    }
}
