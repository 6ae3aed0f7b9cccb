//! The generators keep their promises, and the tests catch every known mistake.

use super::queen_shapes::squares;
use super::{ALL, named};
use crate::filter::Input;
use crate::judge::case::Case;
use crate::judge::examine::plan::TestPlan;
use crate::judge::problem::Problem;
use crate::judge::run::Run;
use crate::judge::shape::Maker;
use crate::judge::suite;
use crate::problems::chain::index_of;
use crate::problems::coins::change;
use crate::problems::sneaky_queens::{Line, Square, lines_of};

fn plan(problem: &'static dyn Problem, seed: u64) -> TestPlan {
    TestPlan::new(problem, seed, false)
}

#[test]
fn every_shape_is_legal_and_is_read_back_as_it_was_written() {
    for (problem, beyond) in ALL.into_iter().flat_map(|problem| [(problem, false), (problem, true)])
    {
        for shape in problem.shapes(beyond) {
            for (seed, size) in (0..).zip((1..=12).cycle().take(60).chain([100, 1001])) {
                let size = size.min(problem.facts().largest.get(beyond));
                let case = problem.generate(&mut Maker::new(seed, beyond), shape, size);
                let what = format!("{} {} {size} {beyond}", problem.name(), shape.name);
                assert!(problem.is_legal(&case, beyond), "{what}");
                let text = problem.text(&case).unwrap();
                assert_eq!(
                    problem
                        .parse(
                            &mut Input::new("text", &text[..]),
                            case.number,
                            crate::read::rules::Lengths::Guessed
                        )
                        .expect(&what),
                    [case],
                    "{what}"
                );
            }
        }
    }
}

#[test]
fn each_naive_solver_without_mistakes_agrees_with_our_program() {
    for problem in ALL {
        let plan = plan(problem, 1);
        for case in [plan.examples(), plan.tiny(), plan.edges(), plan.small()].concat() {
            let expected = problem.expected(&case).unwrap();
            let run = if problem.mistakes_decide(&case) {
                problem.mistaken_run(&case, &[])
            } else {
                Run { answer: expected.clone(), ..Run::default() }
            };
            assert!(
                problem.check(&case, &expected, &run).is_empty(),
                "{} {case:?}",
                problem.name()
            );
        }
    }
}

#[test]
fn grades_and_suites_catch_every_known_mistake_on_many_seeds() {
    for (problem, seed) in
        ALL.into_iter().flat_map(|problem| (0..5).map(move |seed| (problem, seed)))
    {
        let plan = plan(problem, seed);
        let tests = suite::tests(plan);
        for &mistake in problem.facts().mistakes {
            let mut graded = [plan.examples(), plan.edges(), plan.tiny()]
                .into_iter()
                .flatten()
                .chain(plan.small())
                .chain(plan.large());
            assert!(
                graded.any(|case| suite::catches(plan, &case, mistake)),
                "grade {} {seed}: {mistake:?}",
                problem.name()
            );
            let is_caught = tests.iter().any(|test| suite::catches(plan, &test.case, mistake));
            assert!(is_caught, "suite {} {seed}: {mistake:?}", problem.name());
        }
    }
}

/// The indices of a chain up to its first repeat, and the one that repeats.
fn chain_of(list: &[i32]) -> (Vec<usize>, usize) {
    let mut visited = vec![0];
    loop {
        let next = index_of(list[visited[visited.len() - 1]], list.len());
        if visited.contains(&next) {
            return (visited, next);
        }
        visited.push(next);
    }
}

fn attacks(case: &Case) -> Vec<(usize, Line)> {
    let queens: Vec<Square> = squares(case).collect();
    let pairs = (0..queens.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    pairs
        .filter_map(|(earlier, later)| {
            Some((later, Line::between(queens[earlier], queens[later])?))
        })
        .collect()
}

/// Whether a case of 59 values has what its shape is named for.
fn has_property(program: &str, shape: &str, case: &Case) -> bool {
    let list = &case.lists[0];
    let distinct = |list: &[i32]| std::collections::HashSet::<_>::from_iter(list).len();
    let only_attack = |line: Line| matches!(attacks(case)[..], [(_, found)] if found == line);
    let counterexample = || change(list).unwrap().map(|amount| amount as i32);
    let slots = || *case.lists[1].iter().max().unwrap();
    match (program, shape) {
        ("sneaky-queens", "safe") => attacks(case).is_empty(),
        ("sneaky-queens", "wide") => attacks(case).is_empty() && case.reach() > 26,
        ("sneaky-queens", "column") => only_attack(Line::Column),
        ("sneaky-queens", "row") => only_attack(Line::Row),
        ("sneaky-queens", "diagonal") => only_attack(Line::Diagonal),
        ("sneaky-queens", "anti-diagonal") => only_attack(Line::AntiDiagonal),
        ("sneaky-queens", "anywhere") => attacks(case).len() == 1,
        ("sneaky-queens", "same-square") => squares(case).next() == squares(case).last(),
        ("sneaky-queens", "near-miss") => {
            let is_near = |first: Square, second: Square| {
                lines_of(first)[3].abs_diff(lines_of(second)[3]).is_power_of_two()
            };
            attacks(case).is_empty()
                && squares(case).any(|first| squares(case).any(|second| is_near(first, second)))
        }
        ("peg-game", "every-hole") => {
            let holes = case.lists[..15]
                .iter()
                .map(|board| board.iter().position(|&peg| peg == 0).unwrap() as i32);
            distinct(&holes.collect::<Vec<_>>()) == 15
        }
        ("peg-game", "uniform") => case.reach() <= 100,
        ("peg-game", "ties") => case.reach() <= 3,
        ("peg-game", "extremes") => list.iter().all(|peg| [0, 98, 99, 100].contains(peg)),
        ("peg-game", "huge") => case.reach() > 100_000,
        ("peg-game", "in-progress") => {
            case.lists.iter().flatten().filter(|&&peg| peg == 0).count() > case.lists.len()
        }
        ("coin-change", "uniform") => counterexample() < Some(list[list.len() - 1]),
        ("coin-change", "canonical") => counterexample().is_none(),
        ("coin-change", "late") => counterexample() > Some(list[list.len() - 1]),
        ("coin-change", "latest") => counterexample() >= Some(2 * list[1]),
        ("homework-plan", "uniform") => (45..=60).contains(&slots()),
        ("homework-plan", "tight") => slots() < 30,
        ("homework-plan", "loose") => slots() > 60,
        ("homework-plan", "ties") => distinct(list) <= 4,
        ("homework-plan", "same-deadline") => distinct(&case.lists[1]) == 1,
        (_, "uniform") => case.reach() > 1 << 29,
        (_, "small") => case.reach() <= 122,
        (_, "extremes") => list.contains(&i32::MAX) && list.contains(&i32::MIN),
        (_, "sorted") => list.is_sorted(),
        (_, "reversed") => list.iter().rev().is_sorted(),
        (_, "nearly-sorted") => list.windows(2).filter(|pair| pair[0] > pair[1]).count() <= 2,
        (_, "negative") => list.iter().all(|&value| value < 0),
        (_, "repeats") => distinct(list) <= 8,
        (_, "mixed-lengths") => {
            distinct(&list.iter().map(|value| value.to_string().len() as i32).collect::<Vec<_>>())
                > 6
        }
        (_, "one-cycle") => matches!(chain_of(list), (visited, 0) if visited.len() == list.len()),
        (_, "multiples") => {
            chain_of(list).0.len() == list.len()
                && [5, 24].iter().all(|by| list.iter().any(|value| value % by == 0))
        }
        (_, "long-tail") => {
            matches!(chain_of(list), (visited, again) if !visited[..list.len() / 2 - 1].contains(&again))
        }
        (_, "kept-twice") => {
            let part4 = named("part4").unwrap();
            let as_a_set = part4
                .facts()
                .mistakes
                .iter()
                .find(|mistake| mistake.0.contains("as a set"))
                .unwrap();
            suite::catches(plan(part4, 0), case, *as_a_set)
        }
        (_, "no-steps") => case.number == 0,
        (_, "one-step") => case.number == 1,
        _ => panic!("{program} {shape} has no property to test"),
    }
}

#[test]
fn every_shape_has_the_property_that_it_is_named_for() {
    // The other problems on lists share the shapes of part4.
    for program in ["part4", "sneaky-queens", "peg-game", "coin-change", "homework-plan"] {
        let problem = named(program).unwrap();
        for (shape, seed) in problem
            .shapes(true)
            .into_iter()
            .flat_map(|shape| (0..10).map(move |seed| (shape, seed)))
        {
            let case = problem.generate(
                &mut Maker::new(seed, false),
                shape,
                shape.tiny_size.unwrap_or(59),
            );
            assert!(has_property(program, shape.name, &case), "{program} {} {seed}", shape.name);
        }
    }
}

#[test]
fn any_safe_board_in_any_frame_is_right_and_no_other_is() {
    let problem = named("eight-queens").unwrap();
    let flaws = |answer: &str| {
        problem
            .check(&Case::with(0, [&[4]]), b"", &Run { answer: answer.into(), ..Run::default() })
            .iter()
            .filter(|fault| fault.kind == crate::judge::verdict::Kind::Value)
            .count()
    };
    let framed = "+---+\n| . | Q | . | . |\n-----\n| . | . | . | Q |\n| Q | . | . | . |\n| . | . | Q | . |\nBye.\n";
    for right in [
        framed,
        "Four Queens: 0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0\n",
        "Queens\n  Q\n      Q\nQ\n    Q\n",
        "Size of the box? X X Q X\r\nQ X X X\r\nX X X Q\r\nX Q X X\r\n",
        "board: X X Q X Q X X X X X X Q X Q X X",
        "XXXX\nXXXX\nXXXX\nXXXX\n\nXQXX\nXXXQ\nQXXX\nXXQX\n",
    ] {
        assert_eq!(flaws(right), 0, "{right}");
    }
    for wrong in ["", "XQXX\nXXXQ\nQXXX\n", "QXXX\nXXXQ\nXQXX\nXXQX\n", "XQXX\nXXXQ\nQXXX\nXXXX\n"]
    {
        assert_eq!(flaws(wrong), 1, "{wrong}");
    }
}
