//! The survival world: one roll for all zones, wind of its own, events and tags.

use sereno_rules::World;

use crate::support::*;

fn bad_rolls(zone: &str) -> Vec<bool> {
    let simulation = start("fjords", zone);
    let bad = simulation.world().tag("bad").unwrap();
    simulation.forecast().take(100_000).map(|period| period.tags.contains(bad)).collect()
}

#[test]
fn a_day_takes_30_minutes_and_a_roll_666_seconds_of_the_games_clock() {
    let (world, mut simulation) = (World::builtin("fjords").unwrap(), start("fjords", "meadows"));
    assert!(!world.follows_utc());
    assert_eq!(
        [0.0, 1799.9, 1800.0].map(|seconds| simulation.update(seconds, MONDAY).conditions.day),
        [1, 1, 2]
    );
    simulation.at(world.seconds_at(1000, 6.0));
    let periods: Vec<_> =
        simulation.forecast().take(2).map(|period| (period.start_seconds, period.day)).collect();
    assert_eq!(periods, [(1_798_200.0, 1000), (1_798_866.0, 1000)]);
}

#[test]
fn bad_weather_comes_to_most_zones_at_once() {
    let meadows = bad_rolls("meadows");
    for (zone, wanted, tolerance) in [
        ("plains", 1.0, 0.0),
        ("forest", 0.95, 0.015),
        ("marsh", 0.85, 0.015),
        ("ocean", 0.5, 0.015),
    ] {
        let together: Vec<bool> = bad_rolls(zone)
            .into_iter()
            .zip(&meadows)
            .filter(|(_, bad)| **bad)
            .map(|(bad, _)| bad)
            .collect();
        let share = together.iter().filter(|&&bad| bad).count() as f64 / together.len() as f64;
        assert!((share - wanted).abs() <= tolerance, "{zone}: {share}");
    }
}

#[test]
fn wind_is_new_every_125_seconds_and_eased_between() {
    let mut simulation = start("fjords", "meadows");
    simulation.set_weather("clear", 0.0).unwrap();
    let mut quarters = [false; 4];
    for roll in 0..200 {
        let winds =
            [0.0, 0.5, 62.5, 125.0].map(|into| simulation.at(125.0 * f64::from(roll) + into));
        let [from, just_after, middle, to] = winds.map(|wind| wind.wind_mps);
        assert!(
            from != to
                && (just_after - from).abs() < 0.001
                && (middle - (from + to) / 2.0).abs() < 0.001
        );
        quarters[winds[0].wind_bearing_deg as usize / 90] = true;
    }
    assert_eq!(quarters, [true; 4]);
}

#[test]
fn wind_is_at_most_60_percent_when_clear_and_at_least_80_in_a_storm() {
    let world = World::builtin("fjords").unwrap();
    for zone in world.ids::<sereno_rules::ZoneId>() {
        for (weather, allowed) in [("clear", 0.0..=0.6), ("storm", 0.8..=1.0)] {
            let mut simulation = start("fjords", world.name(zone));
            simulation.set_weather(weather, 0.0).unwrap();
            assert!((0..1000).all(|roll| {
                allowed.contains(&simulation.at(125.0 * f64::from(roll)).wind_strength)
            }));
        }
    }
}

#[test]
fn some_zones_have_a_fixed_weather_and_gloom_is_never_clear() {
    let seen = |zone| {
        let simulation = start("fjords", zone);
        let names = simulation
            .forecast()
            .take(5000)
            .map(|period| simulation.world().name(period.weather).to_owned());
        Vec::from_iter(names.collect::<std::collections::BTreeSet<_>>()).join(" ")
    };
    assert_eq!(
        ["arena", "crypt", "ash-sea", "gloom"].map(seen),
        ["cloudy", "fog", "storm", "cloudy downpour fog rain storm"]
    );
}

#[test]
fn an_event_brings_its_weather_for_a_while_but_not_to_a_zone_with_a_fixed_one() {
    let calm = change(&start("fjords", "meadows"), 0.0, "clear", "clear");
    for (zone, during, after) in [("meadows", "storm", "clear"), ("arena", "cloudy", "cloudy")] {
        let mut simulation = start("fjords", zone);
        simulation.at(calm);
        simulation.start_event("raid").unwrap();
        assert_eq!([119.9, 120.0].map(|into| simulation.weather_at(calm + into)), [during, after]);
        assert_eq!(simulation.at(calm + 300.0), start("fjords", zone).at(calm + 300.0));
    }
}

#[test]
fn sleeping_skips_to_the_next_morning_and_a_command_sets_the_time_either_way() {
    let mut simulation = start("fjords", "meadows");
    let read = |simulation: &mut sereno_rules::Simulation| {
        (simulation.at(1234.567).day, simulation.conditions().hour)
    };
    read(&mut simulation);
    for day in [2, 3] {
        simulation.sleep();
        assert_eq!(read(&mut simulation), (day, 6.0));
    }
    for time in [(90, 21.0), (2, 12.0)] {
        simulation.set_time(time.0, time.1.into());
        assert_eq!(read(&mut simulation), time);
    }
    simulation.reset_clock();
    assert_eq!(simulation.clock_seconds(), 1234.567);
}

#[test]
fn sleeping_or_setting_the_clock_leaves_storms_as_frequent() {
    let storm_share = |act: fn(&mut sereno_rules::Simulation, i64)| {
        let storms = |seed| {
            let mut simulation = start("fjords", "meadows");
            simulation.set_seed(seed);
            let is_storm = |&turn: &i64| {
                act(&mut simulation, turn);
                simulation.weather_at(turn as f64 * 1000.0) == "storm"
            };
            (0..40).filter(is_storm).count()
        };
        (0..1000).map(storms).sum::<usize>() as f64 / 40_000.0
    };
    let shares = [
        storm_share(|_, _| {}),
        storm_share(|it, _| it.sleep()),
        storm_share(|it, turn| it.set_time(500 - 7 * turn, 9.0)),
    ];
    assert!(shares.iter().all(|share| (share - 0.04).abs() < 0.004), "{shares:?}");
}

#[test]
fn tags_mark_rain_night_snow_and_the_mountain() {
    let tags = |zone, phase, weather| {
        let simulation = start("fjords", zone).staged("summer", phase, weather);
        simulation
            .conditions()
            .tags
            .iter()
            .map(|tag| simulation.world().name(tag))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(tags("meadows", "day", "clear"), "");
    assert_eq!(tags("meadows", "night", "rain"), "bad wet cold");
    assert_eq!(tags("meadows", "day", "snow"), "bad freezing");
    assert_eq!(tags("mountain", "day", "clear"), "freezing");
}
