//! Which sounds play, and why the others do not.

use super::Simulation;
use crate::conditions::Conditions;
use crate::easing::lerp_each;
use crate::few::Few;
use crate::ids::{Id, SoundId, ZoneId};
use crate::plan::Playing;
use crate::rules::{AUDIBLE_LEVEL, AnySky, MAX_SOUNDS, RAIN, Rule, THUNDER, Varying, Wish};

/// Why a sound that wished to play does not, or why a call or a strike is not heard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Another sound covers it.
    #[default]
    Masked,
    /// More important sounds have all the slots.
    Capped,
    /// Its rule or the game has turned the sound off. Only a [`Dropped`](super::Dropped) says this.
    Off,
    /// Too many came at once, and nearer ones were kept. Only a [`Dropped`](super::Dropped) says this.
    TooMany,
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
    /// By id: the most that is heard of what each sound still has to finish.
    pub tail_levels: [f32; MAX_SOUNDS],
}

impl Verdict {
    /// Why `sound` is not heard, if it is not.
    pub fn why_silent(&self, sound: SoundId) -> Option<Reason> {
        let silenced = self.silenced.iter().find(|silenced| silenced.sound == sound);
        let plays = self.playing.iter().any(|playing| playing.sound == sound);
        (!plays).then(|| silenced.map_or(Reason::Off, |silenced| silenced.reason))
    }
}

/// What the rules of one zone say, or of two that are blended. Both lists are by id.
struct Ruling {
    wishes: [Wish; MAX_SOUNDS],
    tail_levels: [f32; MAX_SOUNDS],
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
        let Ruling { wishes, tail_levels } = self.blended_ruling(conditions);
        let (rules, summoned) = (&self.world.definition().rules, self.summoned_sounds());
        let (cap, verdict) = (self.cap(), &mut self.verdict);
        verdict.tail_levels = tail_levels;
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
                        verdict.tail_levels[at] = 1.0;
                        verdict.playing.push(Playing { sound, level, intensity, species, directed })
                    }
                }
            }
        }
    }

    /// One bit for each sound that has a call by hand under way.
    fn summoned_sounds(&self) -> u32 {
        let sounds = self.mix.summonses.iter().filter_map(|call| self.world.sound_of(call.species));
        sounds.fold(0, |bits, sound| bits | 1 << sound.index())
    }

    /// On a border each zone has its own say, so that its sounds fade with its share.
    fn blended_ruling(&self, conditions: &Conditions) -> Ruling {
        let share = conditions.neighbour_share;
        if share == 0.0 {
            return self.ruling(conditions);
        }
        let ruling_in = |zone: ZoneId| {
            let mut there = *conditions;
            if self.listener.blend.is_some() {
                there.shelter = self.shelter_in(zone).map(|(shelter, _)| shelter);
            }
            self.name_zone(&mut there, zone, self.now);
            self.ruling(&there)
        };
        let [own, other] = [conditions.zone, conditions.neighbour_zone].map(ruling_in);
        Ruling {
            wishes: std::array::from_fn(|at| own.wishes[at].blend(other.wishes[at], share)),
            tail_levels: lerp_each(own.tail_levels, other.tail_levels, share),
        }
    }

    fn ruling(&self, conditions: &Conditions) -> Ruling {
        let world = self.world.definition();
        let has_animals = &world.zones[conditions.zone.index()].has_animals;
        let any_weather = AnySky::new(conditions, Varying::Weather, &world.tags);
        let any_sky = AnySky::new(conditions, Varying::WeatherAndTime, &world.tags);
        let is_stopped = |at: usize| self.mix.directions[at].is_some_and(|it| it.level == 0.0);
        let ruled = world.rules.wishes(conditions, |sound, rule, level| match sound.index() {
            at if is_stopped(at) => 0.0,
            THUNDER if !self.lightning.in_flight.is_empty() => {
                if self.rule_decides_thunder(rule, conditions) {
                    level
                } else {
                    self.level_on_demand(rule, &any_weather)
                }
            }
            at if !self.mix.rules_enabled || has_animals.get(at) == Some(&false) => 0.0,
            _ => level,
        });

        let mut ruling = Ruling { wishes: ruled.of, tail_levels: [0.0; MAX_SOUNDS] };
        let summoned = self.summoned_sounds();
        for (at, rule) in world.rules.rules.iter().enumerate() {
            // A call by hand comes whatever the hour, the weather and the masks, and alone.
            let plays =
                self.mix.directions[at].is_some() || matches!(ruling.wishes[at], Wish::Play { .. });
            if summoned >> at & 1 == 1 && !plays {
                ruling.wishes[at] = match self.level_on_demand(rule, &any_sky) {
                    0.0 => Wish::None,
                    level => Wish::Play { level, intensity: Some(0.0) },
                };
            }
            ruling.tail_levels[at] = match at {
                _ if is_stopped(at) || !self.mix.rules_enabled => 0.0,
                THUNDER if self.rule_decides_thunder(rule, conditions) => 0.0,
                // These would go on for a minute, where the others end within a few seconds.
                RAIN | THUNDER if ruled.unmasked[at] < AUDIBLE_LEVEL => 0.0,
                RAIN | THUNDER => any_weather.highest_level(rule),
                _ => any_sky.highest_level(rule),
            };
        }
        ruling
    }

    /// While there is lightning, what the rule says of thunder is final. Lightning that the game
    /// sets in a weather that has none is not bound by a rule that waits for a storm.
    fn rule_decides_thunder(&self, rule: &Rule, conditions: &Conditions) -> bool {
        let weather = &self.world.definition().weathers[conditions.weather.index()];
        self.mix.rules_enabled
            && conditions.lightning_per_minute > 0.0
            && (weather.layer.lightning_per_minute > 0.0 || rule.gate.is_open(conditions))
    }

    /// Without the rules, no rule can turn a strike or a call off.
    fn level_on_demand(&self, rule: &Rule, sky: &AnySky<'_>) -> f32 {
        match sky.level_on_demand(rule) {
            0.0 if !self.mix.rules_enabled => 1.0,
            level => level,
        }
    }
}
