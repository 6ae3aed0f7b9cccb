//! Which tests there are. A case depends only on the seed, its class and its index.

use crate::judge::case::Case;
use crate::judge::problem::Problem;
use crate::judge::random::Random;
use crate::judge::shape::{Maker, Shape};

/// The most values in a small input.
pub const SMALL: usize = 10;
/// Every shape is graded at these sizes, as far as they are below the problem's largest.
const LADDER: [usize; 4] = [30, 300, 3000, 70_000];

/// The series of random tests.
#[derive(Clone, Copy)]
pub enum Class {
    Small,
    Middling,
    Largest,
    Graded,
    Probe,
}

/// The tests of one problem.
#[derive(Clone, Copy)]
pub struct Plan {
    pub problem: &'static dyn Problem,
    pub seed: u64,
    pub beyond: bool,
    /// The time for one run.
    pub limit: std::time::Duration,
    /// The only number that the solution can be given, if it cannot be told one.
    pub fixed_number: Option<i64>,
}

impl Plan {
    pub fn is_legal(&self, case: &Case) -> bool {
        self.fixed_number.is_none_or(|number| case.number == number)
            && self.problem.allows(case, self.beyond)
    }

    fn fitted(&self, case: Case) -> Case {
        Case { number: self.fixed_number.unwrap_or(case.number), ..case }
    }

    fn legal(&self, cases: Vec<Case>) -> Vec<Case> {
        let mut seen = std::collections::HashSet::new();
        cases
            .into_iter()
            .map(|case| self.fitted(case))
            .filter(|case| self.is_legal(case) && seen.insert(case.clone()))
            .collect()
    }

    pub fn examples(&self) -> Vec<Case> {
        self.legal(self.problem.examples())
    }

    pub fn tiny(&self) -> Vec<Case> {
        self.legal(self.problem.tiny())
    }

    pub fn edges(&self) -> Vec<Case> {
        self.legal(self.problem.edges())
    }

    pub fn maker(&self, class: Class, index: usize) -> Maker {
        Maker::new(Random::for_test(self.seed, class as u64, index as u64).0, self.beyond)
    }

    /// A random test. Each class takes the shapes in turn.
    pub fn random(&self, class: Class, index: usize) -> Case {
        let shapes = self.problem.shapes(self.beyond);
        let shape = shapes[(index + (self.seed % 64) as usize) % shapes.len()];
        let largest = self.problem.facts().largest.get(self.beyond);
        let mut maker = self.maker(class, index);
        let random = &mut maker.random;
        let size = match class {
            Class::Small if random.one_in(8) => shape.tiny_size.unwrap_or(1),
            Class::Small => shape.tiny_size.unwrap_or(2 + random.index(SMALL - 1)),
            Class::Middling => {
                (SMALL + random.index(SMALL))
                    << random.index(largest.ilog2().saturating_sub(6) as usize)
            }
            _ => largest,
        };
        self.fitted(self.problem.generate(&mut maker, shape, size.min(largest)))
    }

    /// The small random tests of a grade.
    pub fn small(&self) -> Vec<Case> {
        (0..self.problem.facts().random_tests)
            .map(|index| self.random(Class::Small, index))
            .collect()
    }

    /// The large tests of a grade, the smallest first. Each is made when it is needed.
    pub fn large(self) -> impl Iterator<Item = Case> {
        let facts = self.problem.facts();
        let largest = facts.largest.get(self.beyond);
        let shapes = self.problem.shapes(self.beyond);
        let sizes = LADDER.into_iter().filter(|&size| size < largest);
        let mut tests: Vec<(&Shape, usize)> =
            sizes.flat_map(|size| shapes.iter().map(move |&shape| (shape, size))).collect();
        tests.extend(
            shapes
                .iter()
                .filter(|shape| facts.hardest.contains(&shape.name))
                .map(|&shape| (shape, largest)),
        );
        let make = move |(index, (shape, size))| {
            self.fitted(self.problem.generate(&mut self.maker(Class::Graded, index), shape, size))
        };
        tests.into_iter().enumerate().map(make)
    }
}
