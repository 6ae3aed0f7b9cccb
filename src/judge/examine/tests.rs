//! The whole examination, on solutions that are closures.

use std::time::Duration;

use super::plan::Plan;
use super::{Detail, examine, shrink};
use crate::judge::case::Case;
use crate::judge::executor::mock::{Mock, mistaken, right};
use crate::judge::finding::Graded;
use crate::judge::problem::{Problem, Structure};
use crate::judge::problems::{ALL, named};
use crate::judge::run::{Ending, Run};
use crate::judge::verdict::Verdict;

const PATIENCE: Duration = Duration::from_secs(600);

fn graded(
    problem: &'static dyn Problem,
    detail: Detail,
    solve: impl FnMut(&Case) -> Run,
) -> Graded {
    examine(
        Plan {
            problem,
            seed: 3,
            beyond: false,
            limit: crate::judge::run::Limits::USUAL.time,
            fixed_number: None,
        },
        &mut Mock(solve),
        detail,
    )
    .unwrap()
}

#[test]
fn a_right_solution_gets_all_marks_and_a_constant_at_most_a_tenth() {
    for problem in ALL {
        let full = f64::from(problem.facts().marks);
        assert_eq!(
            graded(problem, Detail::Verdict, |case| right(problem, case)).marks(),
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
        for answer in
            constants.into_iter().take(if problem.name().starts_with("part") { 1 } else { 4 })
        {
            let marks = graded(problem, Detail::Verdict, |_| Run {
                answer: answer.clone(),
                ..Run::default()
            })
            .marks();
            assert!(marks <= full / 10.0, "{} {marks}", problem.name());
        }
    }
}

#[test]
fn each_known_mistake_is_named_and_no_other_is() {
    for problem in ALL {
        for &mistake in problem.facts().mistakes {
            let graded =
                graded(problem, Detail::Verdict, |case| mistaken(problem, case, &[mistake]));
            let named: Vec<_> = graded.findings.iter().map(|finding| finding.mistake).collect();
            assert_eq!(named, [Some(mistake)], "{}", problem.name());
        }
    }
}

#[test]
fn a_failure_that_does_not_show_again_accuses_nobody() {
    let problem = named("coin-change").unwrap();
    let mut runs = 0;
    let graded = graded(problem, Detail::Shrunk(PATIENCE), |case| {
        runs += 1;
        match runs {
            7 => Run { ending: Ending::TimeLimit(PATIENCE), ..Run::default() },
            20 => Run::default(),
            _ => right(problem, case),
        }
    });
    assert_eq!((graded.verdict(), graded.marks()), (Verdict::Passed, 20.0));
}

#[test]
fn growth_is_told_from_a_poor_constant() {
    let problem = named("sneaky-queens").unwrap();
    let with_cost = |nanoseconds: fn(u64) -> u64| {
        graded(problem, Detail::Verdict, |case| {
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

#[test]
fn shrinking_keeps_the_input_legal_and_the_kind_of_failure() {
    let problem = named("coin-change").unwrap();
    let graded = graded(problem, Detail::Shrunk(PATIENCE), |case| match &case.lists[0][..] {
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
        .map(|evidence| &evidence.case.lists[0][..])
        .collect();
    assert_eq!(shrunk, [&[1, 2, 1000][..], &[1, 2]]);
}

#[test]
fn shrinking_finds_the_two_values_that_matter_among_thousands() {
    let mut columns: Vec<i32> = (1..30_000).collect();
    columns[777] = 50_000;
    columns[20_001] = 55_555;
    let case = Case { number: 60_000, lists: vec![columns.clone(), columns] };
    let mut fails = |case: &Case| {
        Ok(case.number >= case.reach().into()
            && case.lists[0].iter().filter(|&&column| column > 46_340).count() >= 2)
    };
    let simplest = shrink::simplest(case, Structure::Columns, PATIENCE, &mut fails).unwrap();
    assert_eq!(simplest, Case::with(46_341, [&[46_341, 46_341], &[0, 0]]));
}
