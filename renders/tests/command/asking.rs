//! `explain`, `forecast` and `odds`, and the JSON that scripts depend on.

use serde_json::{Value, json};

use crate::workshop::{SERENO, Workshop, number, text};

fn sorted_sounds(list: &Value) -> String {
    let mut sounds: Vec<_> =
        list.as_array().unwrap().iter().map(|it| it["sound"].as_str().unwrap()).collect();
    sounds.sort_unstable();
    sounds.join(" ")
}

#[test]
fn each_named_scene_pins_its_conditions_and_plays_its_sounds() {
    let workshop = Workshop::new();
    for (scene, conditions, sounds) in [
        ("spring-day", ["spring", "day", "clear"], "birds"),
        ("clear-night", ["summer", "night", "clear"], "crickets owl"),
        ("rain", ["spring", "day", "rain"], "rain"),
        ("downpour", ["spring", "day", "downpour"], "rain"),
        ("storm", ["summer", "day", "storm"], "rain thunder wind"),
        ("autumn-dusk", ["autumn", "dusk", "clear"], "crickets leaves"),
        ("blizzard", ["winter", "day", "snow"], "wind"),
    ] {
        let told = workshop.json(&format!("explain {scene} --seed 9 --json"));
        assert_eq!(
            ["season", "phase", "weather"].map(|key| told[key].as_str().unwrap()),
            conditions
        );
        assert_eq!(
            (told["zone"].as_str(), sorted_sounds(&told["playing"])),
            (Some("route-1"), sounds.into())
        );
        assert!((0.1..=1.0).contains(&number(&told["playing"][0]["level"])));
    }
}

#[test]
fn flags_override_the_scene_and_explain_says_why_a_sound_is_silent() {
    let workshop = Workshop::new();
    let told = workshop.json("explain storm --phase Night --set cap=2 --json");
    assert_eq!(
        told["silenced"],
        json!([
            {"sound": "wind", "reason": "capped", "by": "rain"},
            {"sound": "crickets", "reason": "masked", "by": "rain"},
        ])
    );
    assert_eq!(workshop.json("explain spring-day --phase night --json")["phase"], "night");
    assert!(
        text(&workshop.sereno("explain storm --phase night").stdout)
            .contains("crickets  masked by rain")
    );
}

#[test]
fn the_season_changes_at_midnight_utc_whatever_the_time_zone() {
    let workshop = Workshop::new();
    for time_zone in ["UTC0", "NZDT-13", "HST10"] {
        let season = |at: &str| {
            let mut command = workshop.command(SERENO, &format!("explain --json --at {at}"));
            let output = command.env("TZ", time_zone).output().unwrap();
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["season"].clone()
        };
        for at in ["2026-03-08T23:59:59Z", "2026-03-09T05:29:59+05:30", "2026-03-08T23:59:59"] {
            assert_eq!(season(at), "spring", "{at} in {time_zone}");
        }
        for at in ["2026-03-09T00:00:00Z", "2026-03-08T16:00:00-08:00", "2026-03-09"] {
            assert_eq!(season(at), "summer", "{at} in {time_zone}");
        }
    }
}

#[test]
fn a_forecast_starts_with_the_period_that_holds_its_time_and_agrees_with_explain() {
    let workshop = Workshop::new();
    for day in ["1900-01-01", "2026-03-02", "9999-12-31"] {
        let periods =
            workshop.json(&format!("forecast --zone guzria --at {day}T10:07:00Z --count 3 --json"));
        assert_eq!(periods.as_array().unwrap().len(), 3);
        for (period, minute) in periods.as_array().unwrap().iter().zip(["00", "15", "30"]) {
            let start = format!("{day}T10:{minute}:00Z");
            let told = workshop.json(&format!("explain --zone guzria --at {start} --json"));
            assert_eq!(period["start"], start);
            ["weather", "phase", "season"]
                .iter()
                .for_each(|key| assert_eq!(period[key], told[key]));
        }
    }
    let periods = workshop.json("forecast --world fjords --at day~500~12:00 --count 2 --json");
    assert_eq!(number(&periods[1]["start"]) - number(&periods[0]["start"]), 666.0);
    assert_eq!(periods[0]["day"], 500);
}

#[test]
fn a_search_finds_the_first_match_of_the_full_forecast() {
    let workshop = Workshop::new();
    let forecast = |flags: &str| {
        workshop.json(&format!("forecast --zone guzria --at 2026-03-02 --json {flags}"))
    };
    let all = forecast("--count 2000");
    assert_eq!(
        forecast("--next storm")[0],
        *all.as_array().unwrap().iter().find(|it| it["weather"] == "storm").unwrap()
    );

    let found = forecast("--next storm,night");
    let told = workshop.json(&format!(
        "explain --zone guzria --json --at {}",
        found[0]["start"].as_str().unwrap()
    ));
    assert_eq!((&told["weather"], &told["phase"]), (&json!("storm"), &json!("night")));
    assert_eq!(workshop.json("forecast --zone ditram --next storm --json"), json!([]));
    assert!(workshop.refusal("forecast --next nigth").contains("did you mean `night`?"));
}

#[test]
fn a_search_keeps_to_every_name_that_it_is_given() {
    let workshop = Workshop::new();
    let found = workshop.json("forecast --world fjords --next wet,cold --count 5 --json");
    assert_eq!(found.as_array().unwrap().len(), 5);
    for period in found.as_array().unwrap() {
        assert_eq!(period["tags"], json!(["bad", "wet", "cold"]));
    }
    assert!(workshop.refusal("forecast --next storm,rain").contains("takes one weather"));
    assert!(workshop.refusal("forecast --next day,fog,night").contains("takes one phase"));
}

#[test]
fn a_forecast_ends_with_the_last_date_that_can_be_written() {
    let periods = Workshop::new().json("forecast --at 9999-12-31T23:30:00Z --json");
    assert_eq!(periods.as_array().unwrap().len(), 2);
    assert_eq!(periods[1]["start"], "9999-12-31T23:45:00Z");
}

#[test]
fn every_named_scene_suits_every_built_in_world() {
    let workshop = Workshop::new();
    for scene in sereno::Scene::builtin_names() {
        let weather = sereno::Scene::builtin(scene).unwrap().start.weather;
        for world in sereno::World::builtin_names() {
            let told = workshop.json(&format!("explain {scene} --world {world} --json"));
            assert_eq!(told["weather"].as_str(), weather.as_deref(), "{scene} in {world}");
        }
    }
}

#[test]
fn no_season_can_take_the_key_of_the_base_odds() {
    let workshop = Workshop::new();
    workshop.write("a.toml", "extends = 'earth'\n[season.base]");
    assert!(workshop.refusal("odds --world a.toml").contains("a.toml:2: `base` stands for"));
}

#[test]
fn odds_give_each_zone_and_season_probabilities_that_add_up_to_one() {
    let odds = Workshop::new().json("odds --json");
    assert!((number(&odds["guzria"]["base"]["cloudy"]) - 0.4).abs() < 1e-6);
    for zone in ["ditram", "route-1", "guzria"] {
        for season in ["base", "spring", "summer", "autumn", "winter"] {
            let sum: f64 = odds[zone][season].as_object().unwrap().values().map(number).sum();
            assert!((sum - 1.0).abs() < 1e-6, "{zone} in {season}");
        }
    }
}

#[test]
fn completions_and_help_know_the_flags() {
    let workshop = Workshop::new();
    assert!(text(&workshop.sereno("completions bash").stdout).contains("--fade-in"));
    assert!(
        text(&workshop.sereno("render --help").stdout).contains("sereno render storm -o storm.wav")
    );
}
