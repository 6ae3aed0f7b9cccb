//! Which tests there are. A case depends only on the seed, its series and its index.
//!
//! Most tests of a grade are the same on every seed, so that a mark is too. The others keep a solution
//! from being fitted to the tests.

use crate::judge::case::Case;
use crate::judge::problem::Problem;
use crate::judge::random::Random;
use crate::judge::records::Group;
use crate::judge::shape::{Maker, Shape};

/// The most values in a small input, and the furthest that they are from 0.
pub const SMALL: usize = 10;
const SMALL_VALUE: i64 = 1000;
/// Every shape is graded at these sizes, as far as they are below the problem's largest.
const LADDER: [usize; 4] = [30, 300, 3000, 70_000];
/// The seed of the tests that are always the same.
const FIXED_SEED: u64 = 0x616c_676f;
/// One small random test in so many depends on the seed.
const SEEDED_EVERY: usize = 8;

/// The series of random tests.
#[derive(Clone, Copy)]
pub enum Series {
    Small,
    Middling,
    Largest,
    Ladder,
    Probe,
    /// A few values of any size.
    Wide,
}

impl Series {
    pub fn group(self) -> Group {
        match self {
            Self::Small => Group::Small,
            Self::Wide => Group::Edges,
            Self::Middling | Self::Largest | Self::Ladder => Group::Large,
            Self::Probe => Group::Efficiency,
        }
    }
}

/// The tests of one problem.
#[derive(Clone, Copy)]
pub struct TestPlan {
    pub problem: &'static dyn Problem,
    pub seed: u64,
    pub beyond: bool,
    /// The only number that the solution can be given, if it cannot be told one.
    pub fixed_number: Option<i64>,
}

impl TestPlan {
    pub fn new(problem: &'static dyn Problem, seed: u64, beyond: bool) -> Self {
        Self { problem, seed, beyond, fixed_number: None }
    }

    /// The same plan, for the tests that no seed changes.
    pub fn fixed(self) -> Self {
        Self { seed: FIXED_SEED, ..self }
    }

    pub fn is_legal(&self, case: &Case) -> bool {
        self.fixed_number.is_none_or(|number| case.number == number)
            && self.problem.allows(case, self.beyond)
    }

    fn fitted(&self, case: Case) -> Case {
        Case { number: self.fixed_number.unwrap_or(case.number), ..case }
    }

    fn legal(&self, cases: impl IntoIterator<Item = Case>) -> Vec<Case> {
        let mut seen = foldhash::HashSet::default();
        let fitted = cases.into_iter().map(|case| self.fitted(case));
        fitted.filter(|case| self.is_legal(case) && seen.insert(case.clone())).collect()
    }

    pub fn examples(&self) -> Vec<Case> {
        self.legal(self.problem.examples())
    }

    pub fn tiny(&self) -> Vec<Case> {
        self.legal(self.problem.tiny())
    }

    /// The boundary cases, and random ones that have a few values of any size.
    pub fn edges(&self) -> Vec<Case> {
        let wide = self.mostly_fixed(Series::Wide, self.problem.facts().random_tests / 4);
        self.legal(self.problem.edges().into_iter().chain(wide))
    }

    /// The small random tests of a grade.
    pub fn small(&self) -> Vec<Case> {
        self.mostly_fixed(Series::Small, self.problem.facts().random_tests).collect()
    }

    fn mostly_fixed(self, series: Series, count: usize) -> impl Iterator<Item = Case> {
        (0..count).map(move |index| match index % SEEDED_EVERY {
            1 => self.random(series, index / SEEDED_EVERY),
            _ => self.fixed().random(series, index),
        })
    }

    pub fn maker(&self, series: Series, index: usize) -> Maker {
        Maker::new(Random::for_test(self.seed, series as u64, index as u64).0, self.beyond)
    }

    /// A random test. Each series takes the shapes in turn.
    pub fn random(&self, series: Series, index: usize) -> Case {
        let shapes = self.problem.shapes(self.beyond);
        let shape = shapes[(index + (self.seed % 64) as usize) % shapes.len()];
        let largest = self.problem.facts().largest.get(self.beyond);
        let mut maker = self.maker(series, index);
        let random = &mut maker.random;
        let size = match series {
            Series::Small | Series::Wide if random.one_in(8) => shape.tiny_size.unwrap_or(1),
            Series::Small | Series::Wide => shape.tiny_size.unwrap_or(2 + random.index(SMALL - 1)),
            Series::Middling => {
                (SMALL + random.index(SMALL))
                    << random.index(largest.ilog2().saturating_sub(6) as usize)
            }
            _ => largest,
        };
        if matches!(series, Series::Small) {
            maker.narrow(-SMALL_VALUE..=SMALL_VALUE);
        }
        self.fitted(self.problem.generate(&mut maker, shape, size.min(largest)))
    }

    /// The large tests of a grade, the smallest first. Each is made when it is needed.
    pub fn large(self) -> impl Iterator<Item = Case> {
        let facts = self.problem.facts();
        let largest = facts.largest.get(self.beyond);
        let shapes = self.problem.shapes(self.beyond);
        let sizes = LADDER.into_iter().filter(|&size| size < largest);
        let ladder: Vec<(&Shape, usize)> =
            sizes.flat_map(|size| shapes.iter().map(move |&shape| (shape, size))).collect();
        let hardest = shapes.into_iter().filter(|shape| facts.hardest.contains(&shape.name));
        let make = |plan: Self, series| {
            move |(index, (shape, size))| {
                plan.fitted(plan.problem.generate(&mut plan.maker(series, index), shape, size))
            }
        };
        let extremes =
            std::iter::once_with(move || self.legal(self.problem.large_edges())).flatten();
        let hardest = hardest.map(move |shape| (shape, largest)).enumerate();
        let ladder = ladder.into_iter().enumerate().map(make(self.fixed(), Series::Ladder));
        ladder.chain(extremes).chain(hardest.map(make(self, Series::Largest)))
    }
}
