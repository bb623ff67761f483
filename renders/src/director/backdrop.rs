//! The conditions that suit a sound that is played alone, where the scene states none.

use sereno_rules::World;

use crate::scene::Settings;

/// The first grade of rain.
const RAIN_MM_H: f32 = 4.0;

/// The season in which `sound` is at its best, if the world has it.
pub(super) fn season(sound: &str, world: &World) -> Option<&'static str> {
    let season = match sound {
        "leaves" => "autumn",
        "birds" | "rain" => "spring",
        _ => "summer",
    };
    world.season(season).is_ok().then_some(season)
}

/// A mild, still day, but for what `sound` needs. A stated weather has its own numbers.
pub(super) fn numbers(sound: &str, stated: &Settings) -> Vec<(&'static str, f32)> {
    if stated.weather.is_some() {
        return Vec::new();
    }
    let wind_mps = match sound {
        "wind" => 7.5,
        "leaves" => 4.5,
        _ => 1.5,
    };
    let is_rain = sound == "rain";
    let mut numbers = vec![
        ("rain_mm_h", if is_rain { RAIN_MM_H } else { 0.0 }),
        ("wetness", if is_rain { 1.0 } else { 0.0 }),
        ("wind_mps", wind_mps),
        ("snowfall", 0.0),
        ("fog", 0.0),
    ];
    if stated.season.is_none() {
        numbers.push(("temperature_c", 19.0));
    }
    numbers.retain(|(name, _)| !stated.numbers.contains_key(*name));
    numbers
}
