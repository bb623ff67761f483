//! The neutral world, whose rules read numbers.

use sereno_rules::{SeasonId, Simulation, WeatherId, World, ZoneId};

use crate::support::*;

/// A game with a sky of its own, on a still, mild noon but for `numbers`.
fn own_sky(zone: &str, weather: &str, numbers: &[(&str, f32)]) -> Simulation {
    let mut simulation = start("earth", zone);
    simulation.set_weather(weather, 0.0).unwrap();
    let mild = [
        ("rain_mm_h", 0.0),
        ("snowfall", 0.0),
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

/// Fails if what plays does not suit the numbers.
fn assert_sensible(simulation: &Simulation, situation: impl std::fmt::Debug) {
    let now = simulation.conditions();
    let is_harsh = now.rain_mm_h >= 4.0 || now.snowfall >= 0.5 || now.wind_mps >= 12.0;
    let out_of_place = [
        ("birds", is_harsh || now.daylight == 0.0 || now.temperature_c <= -25.0),
        ("crickets", is_harsh || now.snowfall >= 0.1 || now.temperature_c <= 9.0),
        ("owl", is_harsh || now.daylight > 0.5),
        ("leaves", now.wind_mps <= 1.5 || now.foliage == 0.0 || now.snowfall == 1.0),
        ("rain", now.rain_mm_h == 0.0),
        ("thunder", now.lightning_per_minute == 0.0),
    ];
    for (sound, is_out_of_place) in out_of_place {
        assert!(!is_out_of_place || simulation.level(sound) == 0.0, "{sound} in {situation:?}");
    }
    let due = [
        ("rain", now.rain_mm_h > 0.0),
        ("wind", now.wind_mps >= 5.0),
        ("thunder", now.lightning_per_minute > 0.0),
    ];
    for (sound, is_due) in due {
        assert!(!is_due || simulation.level(sound) > 0.0, "no {sound} in {situation:?}");
    }
}

#[test]
fn its_rules_make_sense_in_any_weather_that_a_game_forces_and_so_do_those_of_its_heirs() {
    let games_own: [&[(&str, f32)]; 9] = [
        &[],
        &[("wind_mps", 0.0)],
        &[("wind_mps", 4.0)],
        &[("wind_mps", 30.0)],
        &[("wind_mps", 2.0), ("snowfall", 0.15)],
        &[("wind_mps", 4.0), ("snowfall", 1.0), ("temperature_c", 20.0)],
        &[("temperature_c", -40.0)],
        &[("temperature_c", 35.0)],
        &[("rain_mm_h", 8.0), ("daylight", 0.0)],
    ];
    for name in ["earth", "fjords", "valley"] {
        let world = World::builtin(name).unwrap();
        let names = |zone: ZoneId, season: SeasonId, weather: WeatherId| {
            [world.name(zone), world.name(season), world.name(weather)]
        };
        let places = world.ids().flat_map(|zone| world.ids().map(move |season| (zone, season)));
        let all =
            places.flat_map(|(zone, season)| world.ids().map(move |it| names(zone, season, it)));
        for [zone, season, weather] in all {
            for (phase, numbers) in PHASES.into_iter().flat_map(|it| games_own.map(|own| (it, own)))
            {
                let mut simulation = start(name, zone);
                numbers.iter().for_each(|it| simulation.set_number(it.0, it.1, 0.0).unwrap());
                let situation = (name, zone, season, phase, weather, numbers);
                assert_sensible(&simulation.staged(season, phase, weather), situation);
            }
        }
    }
}

#[test]
fn snow_muffles_the_leaves_which_still_follow_the_wind() {
    let leaves = |snowfall, wind_mps| {
        own_sky("forest", "snow", &[("snowfall", snowfall), ("wind_mps", wind_mps)]).level("leaves")
    };
    assert_eq!([leaves(0.0, 9.0), leaves(0.6, 1.0)], [1.0, 0.0]);
    assert!((leaves(0.6, 9.0) - 0.5).abs() < 0.01);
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
