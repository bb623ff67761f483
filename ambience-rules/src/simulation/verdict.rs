//! Which sounds play, and why the others do not.

use super::Simulation;
use crate::conditions::Conditions;
use crate::few::Few;
use crate::ids::{Id, SoundId};
use crate::plan::Playing;
use crate::rules::{MAX_SOUNDS, Rule, THUNDER, Wish, Wishes};

/// Why a sound that wished to play does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Another sound covers it.
    #[default]
    Masked,
    /// More important sounds have all the slots.
    Capped,
}

/// A sound that wished to play and does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Silenced {
    /// Which sound.
    pub sound: SoundId,
    /// Why.
    pub reason: Reason,
    /// The sound that masks it, or the one that took the last slot.
    pub by: SoundId,
}

/// What is heard and what is not, each list with the most important first.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The sounds that play.
    pub playing: Vec<Playing>,
    /// The sounds that wished to, and do not.
    pub silenced: Vec<Silenced>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Verdict {
    pub playing: Few<Playing, MAX_SOUNDS>,
    pub silenced: Few<Silenced, MAX_SOUNDS>,
}

impl Simulation {
    /// What played at the last update, and why the rest did not.
    pub fn explain(&self) -> Explanation {
        Explanation {
            playing: self.verdict.playing.to_vec(),
            silenced: self.verdict.silenced.to_vec(),
        }
    }

    /// Applies the rules to `conditions`: wishes, then masks, then the cap.
    pub(super) fn judge(&mut self, conditions: &Conditions) {
        let (wishes, rules) = (self.blended_wishes(conditions), &self.world.definition().rules);
        let summoned =
            self.mix.summonses.iter().filter_map(|call| self.world.sound_of(call.species));
        let summoned = summoned.fold(0_u32, |bits, sound| bits | 1 << sound.index());
        let (cap, verdict) = (self.cap(), &mut self.verdict);
        verdict.playing.clear();
        verdict.silenced.clear();
        // What the game asked for is first in line.
        for asked_for in [true, false] {
            for &sound in &rules.by_priority {
                let at = sound.index();
                let (direction, is_summoned) = (self.mix.directions[at], summoned >> at & 1 == 1);
                if asked_for != (direction.is_some() || is_summoned) {
                    continue;
                }
                let ruled_intensity =
                    if let Wish::Play { intensity, .. } = wishes[at] { intensity } else { None };
                let (level, intensity) = match (direction, wishes[at]) {
                    (Some(direction), _) if direction.level == 0.0 => continue,
                    (Some(direction), _) => {
                        (direction.level, direction.intensity.or(ruled_intensity))
                    }
                    (None, Wish::Play { level, intensity }) => (level, intensity),
                    (None, _) if is_summoned => (rules.rules[at].level.base, Some(0.0)),
                    (None, Wish::Masked { by }) => {
                        verdict.silenced.push(Silenced { sound, reason: Reason::Masked, by });
                        continue;
                    }
                    (None, Wish::None) => continue,
                };
                let (species, directed) =
                    (direction.and_then(|direction| direction.species), direction.is_some());
                match verdict.playing.get(cap - 1) {
                    Some(last) => verdict.silenced.push(Silenced {
                        sound,
                        reason: Reason::Capped,
                        by: last.sound,
                    }),
                    None => {
                        verdict.playing.push(Playing { sound, level, intensity, species, directed })
                    }
                }
            }
        }
    }

    /// On a border each zone has its own say, so that its sounds fade with its share.
    fn blended_wishes(&self, conditions: &Conditions) -> Wishes {
        let mut wishes = self.wishes(conditions);
        if conditions.neighbour_share > 0.0 {
            let mut across = *conditions;
            self.name_zone(&mut across, conditions.neighbour_zone, self.now);
            for (wish, other) in wishes.iter_mut().zip(self.wishes(&across)) {
                *wish = wish.blend(other, conditions.neighbour_share);
            }
        }
        wishes
    }

    fn wishes(&self, conditions: &Conditions) -> Wishes {
        let world = self.world.definition();
        let has_animals = &world.zones[conditions.zone.index()].has_animals;
        world.rules.wishes(conditions, |sound, rule: &Rule, ruled| match sound.index() {
            at if self.mix.directions[at].is_some_and(|direction| direction.level == 0.0) => 0.0,
            THUNDER if !self.lightning.in_flight.is_empty() => rule.level_on_demand(conditions),
            at if !self.mix.rules_enabled || has_animals.get(at) == Some(&false) => 0.0,
            _ => ruled,
        })
    }
}
