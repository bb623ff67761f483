//! Trying every situation of a world, to warn of silence and of rules that never play.

use super::overrides::SunOverride;
use super::{Now, Simulation};
use crate::conditions::Conditions;
use crate::error::Diagnostic;
use crate::hash::Hash;
use crate::ids::{EventId, Id, NumberId, SeasonId, ShelterId, SoundId, WeatherId, ZoneId};
use crate::number::Number;
use crate::rules::Gate;
use crate::world::World;

/// Where in each phase the sun is tried, and the wind's roll that goes with it.
const SAMPLES: [(f32, f32); 6] =
    [(0.5, 0.0), (0.5, 1.0), (0.01, 0.0), (0.01, 0.5), (0.99, 0.0), (0.99, 0.5)];
/// A survey stops after the zone in which it has tried this many moments.
const MAX_TRIALS: usize = 500_000;
/// How many times what the game controls is drawn at random, in search of a rule's moment.
const GAME_TRIALS: u64 = 20_000;
const MAX_SILENT_ZONES: usize = 20;

impl World {
    /// What is probably a mistake, though the world runs: a situation that is left silent, a rule
    /// that can never play, or a zone that mixes continents.
    ///
    /// It tries every zone, season, weather and phase, so it belongs in tools and not in a frame.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut survey = Survey::new(self);
        let mut zones = self.ids::<ZoneId>();
        while survey.trials < MAX_TRIALS
            && let Some(zone) = zones.next()
        {
            survey.visit(zone);
        }
        match zones.next() {
            None => survey.warn_of_idle_rules(),
            Some(zone) => {
                let cause = format!(
                    "the world is too large to try whole: `{}` and the zones after it were not tried",
                    self.name(zone)
                );
                survey.warnings.push(
                    self.definition().zones[zone.index()].place.locate(Diagnostic::new(cause)),
                );
            }
        }
        [self.definition().warnings.clone(), survey.warnings].concat()
    }
}

struct Survey<'a> {
    world: &'a World,
    probe: Simulation,
    trials: usize,
    /// By sound: whether it has played, and whether each of its `when` tables has let it wish to.
    played: Vec<bool>,
    wished: Vec<Vec<bool>>,
    /// By weather: whether any zone rolls it.
    rolled: Vec<bool>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Survey<'a> {
    fn new(world: &'a World) -> Self {
        let rules = &world.definition().rules.rules;
        let wished = rules.iter().map(|rule| vec![false; rule.gate.when.len()]).collect();
        let (probe, played) = (Simulation::new(world.clone()), vec![false; rules.len()]);
        let rolled = vec![false; world.definition().weathers.len()];
        Self { world, probe, trials: 0, played, wished, rolled, warnings: Vec::new() }
    }

    fn visit(&mut self, zone: ZoneId) {
        let (world, definition) = (self.world, self.world.definition());
        let mut silent = Vec::new();
        for season in world.ids::<SeasonId>() {
            for (weather, _) in
                world.odds(zone, Some(season)).into_iter().filter(|&(_, chance)| chance > 0.0)
            {
                self.rolled[weather.index()] = true;
                for phase in &definition.calendar.phases {
                    let samples = SAMPLES.map(|(share, wind_roll)| {
                        let progress = (phase.progress + share * phase.progress_span) % 1.0;
                        let conditions = self.stage(zone, season, weather, progress, wind_roll);
                        self.listen(&conditions)
                    });
                    if samples.contains(&false) {
                        silent.push([
                            world.name(season),
                            world.name(phase.id),
                            world.name(weather),
                        ]);
                    }
                }
            }
        }
        let place = &definition.zones[zone.index()];
        if let Some([season, phase, weather]) = silent.first()
            && !place.allow_silence
            && self.warnings.len() < MAX_SILENT_ZONES
        {
            let others = if silent.len() > 1 {
                format!(", and {} more situations", silent.len() - 1)
            } else {
                String::new()
            };
            let cause = format!(
                "`{}` can be silent in {season}, {phase}, {weather}{others} (if that is meant, set `allow_silence = true`)",
                world.name(zone)
            );
            self.warnings.push(place.place.locate(Diagnostic::new(cause)));
        }
    }

    fn stage(
        &mut self,
        zone: ZoneId,
        season: SeasonId,
        weather: WeatherId,
        progress: f32,
        wind_roll: f32,
    ) -> Conditions {
        let (probe, wind) = (&mut self.probe, Number::Wind as usize);
        probe.listener.zone = zone;
        (probe.shared.season.to, probe.shared.weather.to) = (Some(season), Some(weather));
        probe.shared.sun = Some(SunOverride::DayProgress(progress));
        probe.numbers[wind].to = Some(probe.climate_at(Now::default(), wind_roll).numbers[wind]);
        probe.conditions_at(Now::default())
    }

    /// Notes what the rules do in `conditions`, and tells whether anything is heard.
    fn listen(&mut self, conditions: &Conditions) -> bool {
        self.trials += 1;
        for (rule, wished) in self.world.definition().rules.rules.iter().zip(&mut self.wished) {
            for (clause, wished) in
                rule.gate.when.iter().zip(wished).filter(|(_, wished)| !**wished)
            {
                *wished = clause.holds(conditions) && rule.gate.is_open(conditions);
            }
        }
        self.probe.judge(conditions);
        let playing = self.probe.verdict.playing.iter().map(|playing| playing.sound);
        playing.clone().for_each(|sound| self.played[sound.index()] = true);
        playing
            .into_iter()
            .any(|sound| self.world.fauna().anyone_calls(self.world.name(sound), conditions))
    }

    /// A moment that the game might bring about, with the `free` numbers of its own choosing.
    fn game_moment(&mut self, trial: Hash, free: &[NumberId]) -> Option<Conditions> {
        fn any<I: Id>(world: &World, trial: Hash) -> Option<I> {
            let count = world.ids::<I>().len() as u64;
            trial
                .named(I::KIND.noun())
                .bits()
                .checked_rem(count)
                .map(|at| I::from_index(at as usize))
        }
        let world = self.world;
        let chance = |name| trial.named(name).unit();
        self.probe.numbers = [Default::default(); _];
        for &number in free {
            let at = number.index();
            let (range, roll) = (world.number_range(number), trial.with(at as u64));
            // Thresholds tend to lie low in a range, and switches at its ends.
            let share =
                [None, Some(0.0), Some(1.0), Some(roll.unit()), Some(roll.unit() * roll.unit())];
            let share = share[(roll.bits() % share.len() as u64) as usize];
            self.probe.numbers[at].to =
                share.map(|share| range.start() + share * (range.end() - range.start()));
        }
        self.probe.listener.indoors = chance("indoors") < 0.5;
        self.probe.listener.shelter = any::<ShelterId>(world, trial)
            .filter(|_| chance("sheltered") < 0.5)
            .map(|id| (id, chance("amount")));
        self.probe.shared.bearing_deg = Some(chance("bearing") * 360.0);
        let (zone, season, weather) = (any(world, trial), any(world, trial), any(world, trial));
        self.probe.listener.zone = zone.unwrap_or_default();
        (self.probe.shared.season.to, self.probe.shared.weather.to) = (season, weather);
        self.probe.shared.sun = Some(SunOverride::DayProgress(chance("sun")));
        let day = 1 + (chance("day") * chance("day") * 1000.0) as i64;
        let mut conditions = self.probe.conditions_at(Now::both(world.seconds_at(day, 12.0)));
        conditions.event = any::<EventId>(world, trial).filter(|_| chance("eventful") < 0.5);
        let at = conditions.weather.index();
        // A weather that is rolled nowhere is there for the game to set, anywhere.
        let is_possible = world.odds(conditions.zone, season)[at].1 > 0.0
            || !self.rolled[at]
            || conditions.event.is_some_and(|event| {
                world.definition().events[event.index()].weather == conditions.weather
            });
        is_possible.then_some(conditions)
    }

    /// The world's own conditions, and the numbers that the rules still unheard depend on.
    fn free_numbers(&self) -> Vec<NumberId> {
        let definition = self.world.definition();
        let is_idle = |at: &usize| !self.played[*at] || self.wished[*at].contains(&false);
        let idle = (0..self.played.len()).filter(is_idle).map(|at| &definition.rules.rules[at]);
        let tested =
            idle.clone().map(|rule| &rule.gate).chain(&definition.tags).flat_map(Gate::numbers);
        let asked: Vec<NumberId> =
            tested.chain(idle.flat_map(|rule| rule.level.numbers())).collect();
        let sources = |number: NumberId| match Number::of(number) {
            Ok(Number::WindStrength | Number::RainSlant) => {
                NumberId::from_index(Number::Wind as usize)
            }
            Ok(Number::DropDensity) => NumberId::from_index(Number::Rain as usize),
            _ => number,
        };
        let is_free = |&number: &NumberId| {
            Number::of(number).is_err() || asked.iter().any(|&asked| sources(asked) == number)
        };
        self.world.ids().filter(is_free).collect()
    }

    fn idle_rules(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (sound, rule) in self.world.ids::<SoundId>().zip(&self.world.definition().rules.rules) {
            let (name, wished) = (self.world.name(sound), &self.wished[sound.index()]);
            let mut warn = |place: &crate::reader::Place, cause| {
                warnings.push(place.locate(Diagnostic::new(cause)))
            };
            for (clause, _) in rule.gate.when.iter().zip(wished).filter(|(_, wished)| !**wished) {
                warn(
                    &clause.place,
                    format!("`{name}` can never play by this `when`: no situation meets it"),
                );
            }
            if wished.contains(&true) && !self.played[sound.index()] {
                let causes = if sound.index() < crate::rules::ANIMAL_SOUNDS {
                    "has no animals to make it, is"
                } else {
                    "is"
                };
                warn(
                    &rule.place,
                    format!(
                        "`{name}` can never play: wherever it wishes to, it {causes} masked, capped or at level 0"
                    ),
                );
            }
        }
        warnings
    }

    fn warn_of_idle_rules(&mut self) {
        if !self.idle_rules().is_empty() {
            let free = self.free_numbers();
            for trial in 0..GAME_TRIALS {
                if let Some(conditions) = self.game_moment(Hash::new(trial), &free) {
                    self.listen(&conditions);
                }
            }
        }
        self.warnings.extend(self.idle_rules());
    }
}
