//! The whole examination, on solutions that are closures.

use std::time::Duration;

use super::plan::TestPlan;
use super::{Session, run_grade};
use crate::judge::case::Case;
use crate::judge::evidence::{Effort, conclude};
use crate::judge::executor::mock::{Mock, mistaken, right};
use crate::judge::finding::Graded;
use crate::judge::problem::Problem;
use crate::judge::problems::{ALL, named};
use crate::judge::run::{Ending, Limits, Run};
use crate::judge::verdict::Verdict;

const SHRUNK: Effort = Effort { time: Duration::from_secs(600), ..Effort::STRESS };

fn graded(
    problem: &'static dyn Problem,
    effort: Effort,
    solve: impl FnMut(&Case) -> Run,
) -> Graded {
    let mut solution = Mock(solve);
    let mut session =
        Session::new(TestPlan::new(problem, 3, false), &mut solution, Limits::USUAL.time);
    run_grade(&mut session).unwrap();
    conclude(&mut session, effort, &[]).unwrap()
}

impl Graded {
    fn marks(&self) -> f64 {
        crate::judge::finding::as_marks(self.marks.hundredths)
    }
}

#[test]
fn a_right_solution_gets_all_marks_and_a_constant_at_most_a_tenth() {
    for problem in ALL {
        let full = f64::from(problem.facts().marks);
        assert_eq!(
            graded(problem, Effort::NONE, |case| right(problem, case)).marks(),
            full,
            "{}",
            problem.name()
        );
        let constants = [
            right(problem, &problem.examples()[0]).answer,
            b"0".into(),
            b"-1".into(),
            b"false".into(),
        ];
        for answer in constants {
            let constant =
                graded(problem, Effort::NONE, |_| Run { answer: answer.clone(), ..Run::default() });
            let marks = constant.marks();
            assert!(
                marks <= full / 10.0 && constant.verdict() == Verdict::WrongAnswer,
                "{} {marks}",
                problem.name()
            );
        }
    }
}

#[test]
fn each_known_mistake_is_named_and_no_other_is() {
    for problem in ALL {
        for &mistake in problem.facts().mistakes {
            let graded = graded(problem, Effort::NONE, |case| mistaken(problem, case, &[mistake]));
            let named: Vec<_> = graded.findings.iter().map(|finding| finding.mistake).collect();
            assert_eq!(named, [Some(mistake)], "{}", problem.name());
        }
    }
}

#[test]
fn an_answer_that_was_wrong_once_is_wrong_and_said_to_vary() {
    let problem = named("coin-change").unwrap();
    let mut runs = 0;
    let graded = graded(problem, SHRUNK, |case| {
        runs += 1;
        if runs == 20 { Run::default() } else { right(problem, case) }
    });
    assert_eq!((graded.verdict(), graded.marks()), (Verdict::WrongAnswer, 10.0));
    assert!(graded.findings[0].notes[0].starts_with("It varies between runs"));
}

#[test]
fn the_time_of_a_large_input_is_measured_twice_and_an_endless_loop_once() {
    let problem = named("coin-change").unwrap();
    let too_long = || Run { ending: Ending::TimeLimit(Limits::USUAL.time), ..Run::default() };
    let mut was_disturbed = false;
    let disturbed =
        graded(problem, SHRUNK, |case| match case.reach() > 900_000 && !was_disturbed {
            true => {
                was_disturbed = true;
                too_long()
            }
            false => right(problem, case),
        });
    assert_eq!((disturbed.verdict(), disturbed.marks()), (Verdict::Passed, 20.0));
    let mut runs = 0;
    let endless = graded(problem, SHRUNK, |_| {
        runs += 1;
        too_long()
    });
    assert_eq!((endless.verdict(), runs), (Verdict::TimeLimit, 1));
}

#[test]
fn growth_is_told_from_a_poor_constant() {
    let problem = named("sneaky-queens").unwrap();
    let with_cost = |nanoseconds: fn(u64) -> u64| {
        graded(problem, Effort::NONE, |case| {
            let mut run = right(problem, case);
            run.cost.time = Duration::from_nanos(nanoseconds(case.lists[0].len() as u64));
            run
        })
    };
    assert_eq!(with_cost(|n| 20_000 * n).verdict(), Verdict::Passed);
    assert_eq!(with_cost(|n| 300 * n * u64::from(n.ilog2())).verdict(), Verdict::Passed);
    let quadratic = with_cost(|n| n * n);
    assert!(
        quadratic.findings[0]
            .fault
            .message
            .starts_with("64 times the queens took 4,000 times as long")
    );
    assert_eq!((quadratic.verdict(), quadratic.marks()), (Verdict::Inefficient, 55.0));
}

/// The verdict on a bus-swaps that takes so many nanoseconds for a size, when it has had it before or not.
fn verdict_with_warming(nanoseconds: fn(u64, bool) -> u64) -> Verdict {
    let problem = named("bus-swaps").unwrap();
    let mut sizes = std::collections::HashSet::new();
    let solve = |case: &Case| {
        let size = case.lists[0].len() as u64;
        let mut run = right(problem, case);
        run.cost.time = Duration::from_nanos(nanoseconds(size, !sizes.insert(size)));
        run
    };
    graded(problem, Effort::NONE, solve).verdict()
}

#[test]
fn a_first_run_that_a_busy_machine_slows_moves_no_verdict() {
    let middle_is_slow = |n, is_warm: bool| n * n / if n == 1 << 15 && !is_warm { 2 } else { 20 };
    assert_eq!(verdict_with_warming(middle_is_slow), Verdict::Inefficient);
    let small_are_slow = |n, is_warm: bool| n * n / 20 + if is_warm { 0 } else { 30_000_000 };
    assert_eq!(verdict_with_warming(small_are_slow), Verdict::Inefficient);
    let linear = |n, is_warm: bool| n * if n > 30_000 && !is_warm { 30_000 } else { 100 };
    assert_eq!(verdict_with_warming(linear), Verdict::Passed);
}

#[test]
fn shrinking_keeps_the_input_legal_and_the_kind_of_failure() {
    let problem = named("coin-change").unwrap();
    let graded = graded(problem, SHRUNK, |case| match &case.lists[0][..] {
        [1, _] => Run {
            ending: Ending::Crashed { kind: "two".into(), message: String::new() },
            ..Run::default()
        },
        [1, .., (1000..)] => Run::default(),
        [1, ..] => right(problem, case),
        _ => panic!("{case:?} is not legal"),
    });
    let shrunk: Vec<&[i32]> = graded
        .findings
        .iter()
        .flat_map(|finding| &finding.evidence)
        .map(|evidence| &evidence.case.as_ref().unwrap().lists[0][..])
        .collect();
    assert_eq!(shrunk, [&[1, 2, 1000][..], &[1, 2]]);
}
