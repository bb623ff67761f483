//! Bounding a survey by the work that it counts, so that its result is the same on any machine.
//!
//! The unit of work is one step along a list, such as the points of a curve.

use super::{amounts, gates};
use crate::rules::{Amount, Factor, Gate, Test};
use crate::world::World;

/// The work that the tour of the zones may do, and that each search for the rules' moments may.
pub(super) const TOUR_WORK: u64 = 1_200_000_000;
pub(super) const SEARCH_WORK: u64 = 300_000_000;
/// A table of tests and each test in it lie apart in memory, and so cost more than a step.
const CLAUSE_WORK: usize = 6;
const TEST_WORK: usize = 3;
/// Setting a simulation up and working out its conditions, before any rule.
const MOMENT_WORK: u64 = 1500;
/// About how often a moment goes through the rules, in the simulation and then in the survey.
const PASSES: u64 = 4;

/// There was no work left to do what was asked.
#[derive(Debug)]
pub(super) struct Spent;

pub(super) struct Budget {
    left: u64,
    moment_work: u64,
}

impl Budget {
    pub fn new(world: &World, allowed_work: u64) -> Self {
        let work: usize = gates(world).map(gate_work).chain(amounts(world).map(amount_work)).sum();
        Self { left: allowed_work, moment_work: MOMENT_WORK + PASSES * work as u64 }
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Spent> {
        self.left = self.left.saturating_sub(work);
        if self.left > 0 { Ok(()) } else { Err(Spent) }
    }

    /// Pays for the most that trying one moment of this world can take.
    pub fn spend_on_a_moment(&mut self) -> Result<(), Spent> {
        self.spend(self.moment_work)
    }
}

fn gate_work(gate: &Gate) -> usize {
    let test_work = |test: &Test| {
        if let Test::AnyTag(tags) = test { TEST_WORK + tags.len() } else { TEST_WORK }
    };
    CLAUSE_WORK * (gate.when.len() + gate.unless.len()) + gate.tests().map(test_work).sum::<usize>()
}

fn amount_work(amount: &Amount) -> usize {
    let factor_work = |factor: &Factor| match factor {
        Factor::Number(_, curve) => TEST_WORK + curve.points().len(),
        Factor::Name(..) | Factor::Tag(..) => TEST_WORK,
    };
    1 + amount.factors.iter().map(factor_work).sum::<usize>()
}
