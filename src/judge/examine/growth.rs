//! Measures how a solution's cost grows with its input.
//!
//! A count is the same on every machine, so it decides wherever there is one. Time decides only if it
//! is both long and growing far faster than allowed, in the best of several runs. So neither a poor
//! constant nor a busy machine is enough.

use std::time::Duration;

use super::plan::Series;
use super::session::Session;
use crate::filter::Result;
use crate::judge::facts::{Bound, Probe};
use crate::judge::records::{Group, Record};
use crate::judge::run::{Cost, Ending};
use crate::judge::verdict::Kind;

/// A run of this length that looks too slow needs no larger one.
const LONG_ENOUGH: Duration = Duration::from_millis(100);
/// After a run of this length, the next could pass the time limit.
const LONG: Duration = Duration::from_millis(1250);

/// What can be measured, the most certain first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    CharactersRead,
    ElementsMoved,
    Comparisons,
    BytesAllocated,
    Nanoseconds,
}

impl Measure {
    const ALL: [Self; 5] = [
        Self::CharactersRead,
        Self::ElementsMoved,
        Self::Comparisons,
        Self::BytesAllocated,
        Self::Nanoseconds,
    ];

    fn of(self, cost: Cost) -> u64 {
        match self {
            Self::CharactersRead => cost.characters_read,
            Self::ElementsMoved => cost.elements_moved,
            Self::Comparisons => cost.comparisons,
            Self::BytesAllocated => cost.allocated_bytes,
            Self::Nanoseconds => cost.time.as_nanos() as u64,
        }
    }

    /// Up to this much at `size`, nothing is held against a solution.
    fn allowance(self, bound: Bound, size: usize) -> u64 {
        match (bound, self) {
            (Bound::Constant, Self::Comparisons) => 2000,
            (Bound::Constant, Self::Nanoseconds) => 400_000,
            (Bound::Constant, _) => 100_000,
            (Bound::Linear { nanoseconds }, Self::Nanoseconds) => nanoseconds * size as u64,
            (Bound::Linear { .. }, _) => 2000 * size as u64,
        }
    }

    fn shown(self, amount: u64) -> String {
        match self {
            Self::Nanoseconds if amount < 10_000_000 => format!("{:.3} ms", amount as f64 / 1e6),
            Self::Nanoseconds => format!("{} ms", grouped(amount / 1_000_000)),
            _ => grouped(amount),
        }
    }
}

/// The cost at one size.
struct Point {
    size: usize,
    record: Record,
}

impl Point {
    /// A run that was stopped cost at least its limit.
    fn cost(&self) -> Cost {
        let cost = self.record.run.cost;
        match self.record.run.ending {
            Ending::TimeLimit(time) => Cost { time, ..cost },
            Ending::MemoryLimit { mebibytes } => Cost { allocated_bytes: mebibytes << 20, ..cost },
            _ => cost,
        }
    }

    fn is_too_long_to_go_on(&self) -> bool {
        self.record.run.ending != Ending::Returned || self.cost().time > LONG
    }

    fn is_past_allowance(&self, measure: Measure, bound: Bound) -> bool {
        measure.of(self.cost()) > measure.allowance(bound, self.size)
    }

    /// Runs it again, and keeps the lesser cost by `measure`. A wrong run stays a test.
    fn repeat(&mut self, session: &mut Session, measure: Measure) -> Result {
        let again =
            Self { record: session.attempt(Group::Efficiency, self.record.case.clone())?, ..*self };
        if again.record.has_failed() && !again.record.has_passed_a_limit() {
            session.keep(again.record);
        } else if measure.of(again.cost()) < measure.of(self.cost()) {
            let slower = std::mem::replace(self, again).record;
            if !slower.faults.is_empty() && !slower.has_passed_a_limit() {
                session.keep(slower);
            }
        }
        Ok(())
    }
}

/// Whether the cost grew by the square root of the growth in size, on top of what `bound` allows.
fn is_excessive(measure: Measure, bound: Bound, small: &Point, large: &Point) -> bool {
    let span = (large.size / small.size) as f64;
    let allowed = if bound == Bound::Constant { 1.0 } else { span } * span.sqrt();
    large.is_past_allowance(measure, bound)
        && measure.of(large.cost()) as f64 >= allowed * measure.of(small.cost()) as f64
}

/// Which of the `smaller` points the next is compared with: those of a 64th and a 16th of its size.
fn compared_with(smaller: &[Point]) -> impl Iterator<Item = usize> + use<> {
    let count = smaller.len();
    [3, 2].into_iter().filter_map(move |back| count.checked_sub(back))
}

/// The measure by which `large` is too costly, and the index of the `smaller` point that shows it.
fn suspicion(bound: Bound, smaller: &[Point], large: &Point) -> Option<(Measure, usize)> {
    let with_each = |measure| compared_with(smaller).map(move |index| (measure, index));
    let mut pairs = Measure::ALL.into_iter().flat_map(with_each);
    pairs.find(|&(measure, index)| is_excessive(measure, bound, &smaller[index], large))
}

/// Runs the probe of this `index`. Its answers are tests like any other.
pub fn probe(session: &mut Session, probe: &Probe, index: usize) -> Result {
    let mut points: Vec<Point> = Vec::new();
    let mut too_costly = None;
    let sizes = std::iter::successors(Some(probe.least), |size| Some(4 * size));
    for size in sizes.take_while(|&size| size <= probe.greatest) {
        let case = (probe.make)(&mut session.plan.fixed().maker(Series::Probe, index), size);
        let point = Point { size, record: session.attempt(Group::Efficiency, case)? };
        let is_worth_judging = point.is_too_long_to_go_on()
            || point.cost().time > LONG_ENOUGH
            || 4 * size > probe.greatest;
        points.push(point);
        if is_worth_judging {
            too_costly = judge_last(session, probe, &mut points)?;
        }
        let is_done =
            too_costly.is_some() || points.last().is_some_and(Point::is_too_long_to_go_on);
        if is_done || (session.is_unwanted)() {
            break;
        }
    }
    let last_test = probe.last_test.filter(|_| too_costly.is_none());
    if let Some(record) = too_costly {
        session.keep(record);
        points.pop_if(|last| last.record.faults.is_empty());
    }
    for point in points {
        if !session.is_over() {
            session.record(point.record)?;
        }
    }
    if let Some(make) = last_test {
        let case = make(&mut session.plan.fixed().maker(Series::Probe, index));
        session.run_all(Group::Efficiency, &[case])?;
    }
    Ok(())
}

/// The record of the last point with the fault of its growth, if more runs bear that out.
fn judge_last(
    session: &mut Session,
    probe: &Probe,
    points: &mut [Point],
) -> Result<Option<Record>> {
    let Some((large, smaller)) = points.split_last_mut() else { return Ok(None) };
    let time = Measure::Nanoseconds;
    if suspicion(probe.bound, smaller, large).is_none()
        && large.is_past_allowance(time, probe.bound)
    {
        // On a busy machine the small sizes run before the code is compiled, which hides the growth.
        for index in compared_with(smaller) {
            smaller[index].repeat(session, time)?;
        }
    }
    let Some((measure, index)) = suspicion(probe.bound, smaller, large) else { return Ok(None) };
    let small = &mut smaller[index];
    let repeats = if measure != time || large.cost().time > LONG_ENOUGH { 0 } else { 4 };
    for _ in 0..repeats {
        large.repeat(session, measure)?;
    }
    session.executor.restart();
    for _ in 0..3 {
        small.repeat(session, measure)?;
    }
    large.repeat(session, measure)?;
    if !is_excessive(measure, probe.bound, small, large) {
        return Ok(None);
    }
    let mut record = large.record.clone();
    let message = format!("{}; {}", described(measure, probe.noun, small, large), probe.reason);
    record.faults.push(Kind::Growth(probe.bound, probe.reason).with(message));
    Ok(Some(record))
}

/// As in "64 times the queens took 4,000 times as long", with the figures.
fn described(measure: Measure, noun: &str, small: &Point, large: &Point) -> String {
    let [less, more] = [small, large].map(|point| measure.of(point.cost()));
    let factor = grouped(two_figures(more / less.max(1)));
    let over = if large.record.run.ending == Ending::Returned { "" } else { "over " };
    let growth = match measure {
        Measure::CharactersRead => format!("read {factor} times as many characters"),
        Measure::ElementsMoved => format!("moved {factor} times as many elements of the list"),
        Measure::Comparisons => format!("took {factor} times as many comparisons"),
        Measure::BytesAllocated => format!("allocated {over}{factor} times as many bytes"),
        Measure::Nanoseconds => format!("took {over}{factor} times as long"),
    };
    let figures = format!(
        "{} for {}, {over}{} for {}",
        measure.shown(less),
        grouped(small.size as u64),
        measure.shown(more),
        grouped(large.size as u64)
    );
    format!("{} times the {noun} {growth} ({figures})", large.size / small.size)
}

fn two_figures(number: u64) -> u64 {
    let unit = 10u64.pow(number.max(10).ilog10() - 1);
    number / unit * unit
}

/// `3,900`.
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
