//! Shorthand that the tests share.

use std::collections::BTreeSet;

use sereno_rules::{Conditions, Simulation, Strike, World};

/// 2026-03-02T00:00:00Z, a Monday: the start of alfaria's first day and first spring.
pub const MONDAY: f64 = 1_772_409_600.0;
pub const WEEK: f64 = 604_800.0;
pub const SEASONS: [&str; 4] = ["spring", "summer", "autumn", "winter"];
pub const PHASES: [&str; 4] = ["dawn", "day", "dusk", "night"];

pub fn world(text: &str) -> World {
    World::parse("test.toml", text).unwrap()
}

/// What `text` is refused with.
pub fn refusal(text: impl AsRef<[u8]>) -> String {
    World::parse("test.toml", text).unwrap_err().to_string()
}

/// A built-in world, with the listener in `zone`.
pub fn start(name: &str, zone: &str) -> Simulation {
    let mut simulation = Simulation::new(World::builtin(name).unwrap());
    simulation.set_zone(zone, 0.0).unwrap();
    simulation
}

pub trait Shorthand: Sized {
    /// Updates with both clocks at `seconds`.
    fn at(&mut self, seconds: f64) -> Conditions;
    /// Holds the season, the phase and the weather, and updates once.
    fn staged(self, season: &str, phase: &str, weather: &str) -> Self;
    fn weather_at(&mut self, seconds: f64) -> String;
    fn phase_at(&mut self, seconds: f64) -> String;
    /// The names of what plays, in alphabetical order.
    fn sounds(&self) -> String;
    /// The level of `sound`, or 0.
    fn level(&self, sound: &str) -> f32;
    fn has_tag(&self, tag: &str) -> bool;
    /// The flashes of updates `step` apart, over `seconds` from `from`.
    fn flashes(&mut self, from: f64, seconds: f64, step: f64) -> Vec<Strike>;
}

impl Shorthand for Simulation {
    fn at(&mut self, seconds: f64) -> Conditions {
        self.update(seconds, seconds).conditions
    }

    fn staged(mut self, season: &str, phase: &str, weather: &str) -> Self {
        self.set_season(season, 0.0).unwrap();
        self.set_phase(phase, 0.0).unwrap();
        self.set_weather(weather, 0.0).unwrap();
        self.at(MONDAY);
        self
    }

    fn weather_at(&mut self, seconds: f64) -> String {
        let weather = self.at(seconds).weather;
        self.world().name(weather).to_owned()
    }

    fn phase_at(&mut self, seconds: f64) -> String {
        let phase = self.at(seconds).phase;
        self.world().name(phase).to_owned()
    }

    fn sounds(&self) -> String {
        let names: BTreeSet<_> =
            self.explain().playing.iter().map(|playing| self.world().name(playing.sound)).collect();
        Vec::from_iter(names).join(" ")
    }

    fn level(&self, sound: &str) -> f32 {
        let sound = self.world().sound(sound).unwrap();
        self.explain()
            .playing
            .iter()
            .find(|playing| playing.sound == sound)
            .map_or(0.0, |playing| playing.level)
    }

    fn has_tag(&self, tag: &str) -> bool {
        self.conditions().tags.contains(self.world().tag(tag).unwrap())
    }

    fn flashes(&mut self, from: f64, seconds: f64, step: f64) -> Vec<Strike> {
        let times = (0..=(seconds / step).round() as u32).map(|tick| from + f64::from(tick) * step);
        times.flat_map(|time| self.update(time, time).flashes().to_vec()).collect()
    }
}

/// The time of the first change from `before` to `after` in the forecast from `from`.
pub fn change(simulation: &Simulation, from: f64, before: &str, after: &str) -> f64 {
    let mut simulation = simulation.clone();
    simulation.at(from);
    let world = simulation.world();
    let pairs = simulation.forecast().zip(simulation.forecast().skip(1));
    let mut pairs = pairs.take(100_000).map(|(one, next)| (one.weather, next));
    pairs
        .find(|(one, next)| world.name(*one) == before && world.name(next.weather) == after)
        .unwrap()
        .1
        .start_seconds
}

/// Every number that a game draws, each scaled so that 1 is about its whole range.
pub fn drawn(conditions: &Conditions) -> Vec<f32> {
    let c = conditions;
    let (bearing, sun) = (c.wind_bearing_deg.to_radians(), c.day_progress * std::f32::consts::TAU);
    let scalars = [
        c.daylight,
        c.cloud_darkness,
        c.fog,
        c.rain_mm_h / 60.0,
        c.drop_density / 4.0,
        c.rain_slant_deg / 90.0,
        c.snowfall,
        c.wind_mps / 20.0,
        c.temperature_c / 30.0,
        c.wetness / 30.0,
        c.shelter_amount,
        bearing.sin() / 3.0,
        bearing.cos() / 3.0,
        sun.sin() / 3.0,
        sun.cos() / 3.0,
    ];
    [&scalars[..], &c.sky_color, &c.season_tint].concat()
}

/// The largest difference between what is drawn at two moments.
pub fn step(one: &Conditions, other: &Conditions) -> f32 {
    drawn(one).iter().zip(drawn(other)).map(|(one, other)| (one - other).abs()).fold(0.0, f32::max)
}
