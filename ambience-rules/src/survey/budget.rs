//! Bounding a survey by the work that it counts, so that its result is the same on any machine.
//!
//! The unit of work is one test of a rule, or one point of a curve.

use super::{amounts, gates};
use crate::rules::{Amount, Factor, Gate, Test};
use crate::world::World;

/// The work that each of the survey's three stages may do.
const STAGE_WORK: u64 = 400_000_000;
/// Setting a simulation up and working out its conditions, before any rule.
const MOMENT_WORK: u64 = 1500;
/// The simulation goes through the rules, and the survey does so again.
const PASSES: u64 = 2;

/// There was no work left to do what was asked.
#[derive(Debug)]
pub(super) struct Spent;

pub(super) struct Budget {
    left: u64,
    moment_work: u64,
}

impl Budget {
    pub fn for_one_stage(world: &World) -> Self {
        let work: usize = gates(world).map(gate_work).chain(amounts(world).map(amount_work)).sum();
        Self { left: STAGE_WORK, moment_work: MOMENT_WORK + PASSES * work as u64 }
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
    let test_work = |test: &Test| if let Test::AnyTag(tags) = test { 1 + tags.len() } else { 1 };
    gate.when.len() + gate.unless.len() + gate.tests().map(test_work).sum::<usize>()
}

fn amount_work(amount: &Amount) -> usize {
    let factor_work = |factor: &Factor| match factor {
        Factor::Number(_, curve) => 1 + curve.points().len(),
        Factor::Name(..) | Factor::Tag(..) => 1,
    };
    1 + amount.factors.iter().map(factor_work).sum::<usize>()
}
