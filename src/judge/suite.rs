//! A graded set of tests, to be saved as files.

use super::case::Case;
use super::examine::plan::{Series, TestPlan};
use super::facts::Mistake;
use super::random::Random;
use super::samples::name_with;
use super::shape::Maker;

/// The sizes, as far as the problem allows.
const GRADES: [usize; 5] = [3, 10, 100, 10_000, 1_000_000];

/// A test and the name of its files.
pub struct Test {
    pub name: String,
    pub case: Case,
}

/// Every shape at every size, the smallest first, and then an edge case for each known mistake that
/// the smaller of those happen to miss.
pub fn tests(plan: TestPlan) -> Vec<Test> {
    let problem = plan.problem;
    let mut random = Random(plan.seed);
    let mut cases: Vec<(String, Case)> = Vec::new();
    for size in GRADES.map(|size| size.min(problem.facts().largest.get(plan.beyond))) {
        for shape in problem.shapes(plan.beyond) {
            let case = problem.generate(&mut Maker::new(random.next(), plan.beyond), shape, size);
            cases.push((format!("{}-{size}", shape.name), case));
        }
    }
    for &mistake in problem.facts().mistakes {
        if !cases.iter().any(|(_, case)| case.is_readable() && catches(plan, case, mistake)) {
            let random =
                (0..problem.facts().random_tests).map(|index| plan.random(Series::Wide, index));
            let found = plan
                .edges()
                .into_iter()
                .chain(plan.tiny())
                .chain(random)
                .find(|case| catches(plan, case, mistake));
            cases.extend(found.map(|case| ("edge".into(), case)));
        }
    }
    let test = |((name, case), count): ((String, Case), usize)| Test {
        name: name_with(&format!("{count:02}-{name}"), problem.argument(&case)),
        case,
    };
    cases.into_iter().zip(1..).map(test).collect()
}

/// Whether a solution with this `mistake` fails `case`.
pub fn catches(TestPlan { problem, .. }: TestPlan, case: &Case, mistake: Mistake) -> bool {
    problem.mistakes_decide(case)
        && problem.expected(case).is_ok_and(|expected| {
            !problem.check(case, &expected, &problem.mistaken_run(case, &[mistake])).is_empty()
        })
}
