//! Forecasts, their search, and the picker behind them.

use sereno_rules::{Period, Simulation};

use crate::support::*;

fn names(simulation: &Simulation, count: usize) -> String {
    let names =
        simulation.forecast().take(count).map(|period| simulation.world().name(period.weather));
    names.collect::<Vec<_>>().join(" ")
}

/// A release that changes one of these has moved a player's weather, and is a break.
#[test]
fn the_forecasts_of_the_built_in_worlds_never_move() {
    for line in include_str!("pinned_forecasts.txt").lines() {
        let [name, zone, seconds, wanted] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let mut simulation = start(name, zone);
        simulation.at(seconds.parse().unwrap());
        assert_eq!(names(&simulation, 16), wanted, "{name} {zone} {seconds}");
    }
}

#[test]
fn a_forecast_starts_with_the_period_that_holds_now_and_comes_true() {
    let mut simulation = start("alfaria", "guzria");
    simulation.set_seed(7);
    simulation.at(MONDAY + 1000.0);
    for (count, period) in (1..500).zip(simulation.forecast()) {
        assert_eq!(
            (period.start_seconds, period.end_seconds - period.start_seconds),
            (MONDAY + 900.0 * f64::from(count), 900.0)
        );
        let then = simulation.at(period.start_seconds);
        assert_eq!(
            (period.weather, period.phase, period.season, period.day),
            (then.weather, then.phase, then.season, then.day)
        );
    }
}

#[test]
fn a_search_finds_the_first_moment_of_each_storm_at_night() {
    let mut simulation = start("alfaria", "guzria");
    simulation.at(MONDAY);
    let found: Vec<Period> = simulation
        .forecast()
        .with_weather("storm")
        .unwrap()
        .with_phase("night")
        .unwrap()
        .take(20)
        .collect();
    let times = (0..)
        .map(|step| MONDAY + 300.0 * f64::from(step))
        .take_while(|&seconds| seconds < found[19].end_seconds);
    for seconds in times {
        let is_listed = found
            .iter()
            .any(|period| (period.start_seconds..period.end_seconds).contains(&seconds));
        assert_eq!(
            simulation.weather_at(seconds) == "storm" && simulation.phase_at(seconds) == "night",
            is_listed
        );
    }
}

#[test]
fn a_search_for_what_never_comes_ends() {
    assert_eq!(start("alfaria", "ditram").forecast().with_weather("storm").unwrap().next(), None);
}

#[test]
fn candidates_are_filtered_and_then_normalised_and_an_empty_list_falls_back() {
    let text = "extends = 'alfaria'\nforecast.fallback = 'cloudy'\nweather.aurora = { phases = 'night', seasons = 'summer' }\n\
                zone.pole.odds = { aurora = 0.001 }\nzone.fell = { odds = { aurora = 30, fog = 10 }, never = 'snow' }";
    let mut simulation = Simulation::new(world(text));
    simulation.set_zone("pole", 0.0).unwrap();
    let seen =
        [0.0, 7200.0, WEEK, WEEK + 7200.0].map(|seconds| simulation.weather_at(MONDAY + seconds));
    assert_eq!(seen, ["cloudy", "cloudy", "cloudy", "aurora"]);
    let world = simulation.world();
    let chance = |season: Option<&str>, weather| {
        let odds =
            world.odds(world.zone("fell").unwrap(), season.map(|name| world.season(name).unwrap()));
        odds.into_iter().find(|&(id, _)| world.name(id) == weather).unwrap().1
    };
    assert!(
        (chance(None, "aurora") - 0.75 * 100.0 / 240.0).abs() < 1e-9
            && (chance(Some("winter"), "fog") - 1.0).abs() < 1e-9
    );
}

#[test]
fn a_zones_own_odds_for_a_season_are_rolled_as_they_stand_and_move_no_other_season() {
    let plain = "extends = 'alfaria'\nweather.aurora.phases = 'night'\n";
    let own = world(&format!(
        "{plain}zone.route-1.never = 'storm'\nzone.route-1.odds_in.winter = {{ fog = 3, rain = 1, storm = 9 }}\n\
         zone.ditram.odds_in.winter.aurora = 1"
    ));
    let plain = world(&format!("{plain}zone.route-1.never = 'storm'"));
    let week = |world: &sereno_rules::World, zone, week: f64| -> Vec<String> {
        let mut simulation = Simulation::new(world.clone());
        simulation.set_zone(zone, 0.0).unwrap();
        simulation.at(MONDAY + week * WEEK);
        simulation.forecast().take(672).map(|it| world.name(it.weather).to_owned()).collect()
    };
    for other in [0.0, 1.0, 2.0] {
        assert_eq!(week(&own, "route-1", other), week(&plain, "route-1", other));
    }
    let count = |zone, weather| week(&own, zone, 3.0).iter().filter(|it| *it == weather).count();
    let (fog, rain) = (count("route-1", "fog"), count("route-1", "rain"));
    assert!(fog + rain == 672 && (470..540).contains(&fog), "{fog} {rain}");
    // Seven of a day's sixteen periods start at night, and the rest fall back.
    assert_eq!([count("ditram", "aurora"), count("ditram", "clear")], [42 * 7, 42 * 9]);
    let odds = own.odds(own.default_zone(), own.season("winter").ok());
    let odds: Vec<_> =
        odds.iter().filter(|it| it.1 > 0.0).map(|it| (own.name(it.0), it.1)).collect();
    assert_eq!(odds, [("rain", 0.25), ("fog", 0.75)]);
}

#[test]
fn adding_a_thousand_zones_moves_no_other_zones_weather() {
    let zones: String =
        (0..1000).map(|at| format!("zone.z{at}.odds = {{ clear = 1, rain = 1 }}\n")).collect();
    let mut crowded =
        Simulation::new(world(&format!("extends = 'alfaria'\nwithout = 'zone.ditram'\n{zones}")));
    assert_eq!(names(&crowded, 100), names(&start("alfaria", "route-1"), 100));
    let [one, other] = ["z998", "Z999"]
        .map(|zone| crowded.set_zone(zone, 0.0).map(|()| names(&crowded, 100)).unwrap());
    assert_ne!(one, other);
}
