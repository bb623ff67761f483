//! The neutral world, whose rules read numbers.

use sereno_rules::{Simulation, World, ZoneId};

use crate::support::*;

/// A game with a sky of its own, on a still, mild noon but for `numbers`.
fn own_sky(zone: &str, weather: &str, numbers: &[(&str, f32)]) -> Simulation {
    let mut simulation = start("earth", zone);
    simulation.set_weather(weather, 0.0).unwrap();
    let mild = [
        ("rain_mm_h", 0.0),
        ("wind_mps", 0.0),
        ("temperature_c", 18.0),
        ("hour", 12.0),
        ("lightning_per_minute", 0.0),
    ];
    mild.iter()
        .chain(numbers)
        .for_each(|&(name, value)| simulation.set_number(name, value, 0.0).unwrap());
    simulation.at(MONDAY);
    simulation
}

#[test]
fn it_has_a_24_hour_day_four_zones_and_the_calendars_seasons() {
    let (world, mut simulation) = (World::builtin("earth").unwrap(), start("earth", "meadow"));
    let zones: Vec<_> = world.ids::<ZoneId>().map(|zone| world.name(zone)).collect();
    assert_eq!(
        (zones, world.day_seconds()),
        (vec!["meadow", "forest", "town", "barren"], 86_400.0)
    );
    // 1900-01-15 at noon, and 9999-07-15 at 18:00.
    for (seconds, season, hour) in
        [(-2_207_736_000.0, "winter", 12.0), (253_387_677_600.0, "summer", 18.0)]
    {
        let now = simulation.at(seconds);
        assert_eq!((world.name(now.season), now.hour), (season, hour));
    }
}

#[test]
fn sounds_follow_the_numbers_whatever_the_weather_is_called() {
    for weather in ["clear", "storm", "snow"] {
        let sounds = |numbers: &[(&str, f32)]| own_sky("forest", weather, numbers).sounds();
        assert_eq!(sounds(&[]), "birds");
        assert_eq!(sounds(&[("rain_mm_h", 0.3)]), "birds rain");
        assert_eq!(sounds(&[("rain_mm_h", 10.0)]), "rain");
        assert_eq!(sounds(&[("wind_mps", 2.5)]), "birds leaves");
        assert_eq!(sounds(&[("wind_mps", 14.0), ("rain_mm_h", 10.0)]), "leaves rain wind");
        assert_eq!(sounds(&[("day_progress", 0.0)]), "crickets owl");
        assert_eq!(sounds(&[("daylight", 0.0), ("temperature_c", 5.0)]), "owl");
    }
}

#[test]
fn silence_is_allowed() {
    assert_eq!(own_sky("barren", "clear", &[("wind_mps", 2.5)]).sounds(), "");
}

#[test]
fn a_number_that_the_game_sets_moves_what_follows_from_it_and_nothing_else() {
    let mut simulation = start("earth", "meadow").staged("spring", "day", "clear");
    let before = *simulation.conditions();
    simulation.set_number("rain_mm_h", 25.0, 0.0).unwrap();
    simulation.set_number("wind_bearing_deg", -90.0, 0.0).unwrap();
    let after = simulation.at(MONDAY);
    assert!(
        after.raining
            && after.drop_density > 0.4
            && after.wetness == 1.0
            && after.wind_bearing_deg == 270.0
    );
    assert_eq!((after.wind_mps, after.temperature_c), (before.wind_mps, before.temperature_c));
    simulation.set_number("hour", 23.0, 0.0).unwrap();
    assert_eq!(simulation.phase_at(MONDAY), "night");
    assert!((simulation.conditions().hour - 23.0).abs() < 0.001);
}
