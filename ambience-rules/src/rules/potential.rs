//! Whether a rule could let its sound play here, if the sky were different.
//!
//! This tells a sound that is turned off from one whose weather has merely ended. Tests of the sky
//! count as "maybe", and tests of the place and of the game's own conditions as they stand.

use super::gate::{Amount, Clause, Factor, Gate, Test};
use super::{AUDIBLE_LEVEL, Rule};
use crate::conditions::Conditions;
use crate::ids::{Id, Kind, NumberId, TagId, Tags};
use crate::number::Number;

/// Ordered so that "and" is the least of its parts, and "or" the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    No,
    Maybe,
    Yes,
}

impl Truth {
    fn not(self) -> Self {
        [Self::Yes, Self::Maybe, Self::No][self as usize]
    }
}

/// What is allowed to differ from the present conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Varying {
    Weather,
    WeatherAndTime,
}

/// The present place, under any sky.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AnySky<'a> {
    conditions: &'a Conditions,
    varying: Varying,
    varying_tags: Tags,
}

impl<'a> AnySky<'a> {
    pub fn new(conditions: &'a Conditions, varying: Varying, tags: &[Gate]) -> Self {
        let mut sky = Self { conditions, varying, varying_tags: Tags::default() };
        for (at, gate) in tags.iter().enumerate() {
            if sky.is_open(gate) == Truth::Maybe {
                sky.varying_tags.insert(TagId::from_index(at));
            }
        }
        sky
    }

    /// The highest level that `rule` could give. It is 0 if the rule turns its sound off here.
    pub fn highest_level(&self, rule: &Rule) -> f32 {
        if rule.is_declared && self.is_open(&rule.gate) == Truth::No {
            return 0.0;
        }
        Some(self.highest(&rule.level)).filter(|&level| level >= AUDIBLE_LEVEL).unwrap_or(0.0)
    }

    /// The level of a strike or a call that comes when its rule does not ask for one.
    pub fn level_on_demand(&self, rule: &Rule) -> f32 {
        let (highest, present) = (self.highest_level(rule), rule.level.at(self.conditions));
        if present >= AUDIBLE_LEVEL { present.min(highest) } else { highest }
    }

    fn name_varies(&self, kind: Kind) -> bool {
        match kind {
            Kind::Weather | Kind::Event => true,
            Kind::Phase | Kind::Season => self.varying == Varying::WeatherAndTime,
            _ => false,
        }
    }

    fn number_varies(&self, number: NumberId) -> bool {
        match Number::of(number) {
            Ok(Number::Daylight | Number::DayProgress | Number::Hour | Number::Day) => {
                self.varying == Varying::WeatherAndTime
            }
            Ok(Number::ShelterAmount | Number::Foliage) | Err(_) => false,
            Ok(_) => true,
        }
    }

    fn passes(&self, test: &Test) -> Truth {
        let varies = match test {
            Test::OneOf(kind, _) => self.name_varies(*kind),
            Test::AnyTag(tags) => {
                let always_holds = |&tag: &TagId| {
                    self.conditions.tags.contains(tag) && !self.varying_tags.contains(tag)
                };
                tags.iter().any(|&tag| self.varying_tags.contains(tag))
                    && !tags.iter().any(always_holds)
            }
            Test::Raining(_) => true,
            Test::Indoors(_) => false,
            Test::Equals(number, _) | Test::Between { number, .. } => self.number_varies(*number),
        };
        match varies {
            true => Truth::Maybe,
            false if test.holds(self.conditions) => Truth::Yes,
            false => Truth::No,
        }
    }

    fn is_open(&self, gate: &Gate) -> Truth {
        let holds = |clause: &Clause| {
            clause.tests.iter().map(|test| self.passes(test)).min().unwrap_or(Truth::Yes)
        };
        let any = |clauses: &[Clause]| clauses.iter().map(holds).max().unwrap_or(Truth::No);
        any(&gate.when).min(any(&gate.unless).not())
    }

    fn highest(&self, amount: &Amount) -> f32 {
        let highest = |factor: &Factor| match factor {
            // A name that the table leaves out has a factor of 1.
            Factor::Name(kind, values) if self.name_varies(*kind) => {
                values.iter().copied().fold(1.0, f32::max)
            }
            Factor::Tag(tag, value) if self.varying_tags.contains(*tag) => value.max(1.0),
            Factor::Number(number, curve) if self.number_varies(*number) => {
                curve.points().iter().map(|point| point.1).fold(0.0, f32::max)
            }
            _ => factor.at(self.conditions),
        };
        (amount.base * amount.factors.iter().map(highest).product::<f32>()).min(1.0)
    }
}
