//! Weather that makes no sense where it falls.

use super::*;

/// The tables and keys that `warning` tells the designer to write.
fn mend(warning: &str) -> String {
    let quoted = warning.split('`').skip(1).step_by(2);
    let lines = quoted.filter(|text| text.starts_with('[') || text.contains(" = "));
    lines.collect::<Vec<_>>().join("\n")
}

/// Checks that `text` has one warning, and none once that warning's own lines are laid over it.
#[track_caller]
fn assert_mends_itself(text: &str, wanted: &str) {
    let found = warnings_with(text, &[]);
    assert_only(&found, wanted);
    let mended = format!("extends = 'faulty.toml'\n{}", mend(&found[0]));
    assert_none(&warnings_with(&mended, &[("faulty.toml", text)]));
}

#[test]
fn a_hot_zone_is_warned_of_its_snow_and_told_what_to_write() {
    assert_eq!(
        warnings("[zone.jungle]\nodds = { clear = 1, rain = 1 }\ntemperature_c = 22"),
        ["test.toml:2: snow can fall in `jungle` at 21 °C, in winter when the weather is `snow`: \
          in `[zone.jungle]` set `never = [\"snow\"]`"]
    );
}

#[test]
fn snow_in_warmth_and_rain_in_deep_frost_are_found_whatever_brings_them() {
    for (zone, wanted) in [
        ("odds.clear = 100, temperature_c = 22, never = 'fog'", r#"never = ["fog", "snow"]"#),
        ("odds = { clear = 90, snow = 10 }", "`odds_in.summer = { clear = 126 }`"),
        ("odds = { clear = 90, snow = 10 }, temperature_c = 30", "`odds.snow = 0`, `never"),
        ("odds.clear = 100, odds_in.summer = { clear = 1, snow = 1 }", "`odds_in.summer.snow = 0`"),
        ("weather = 'snow'", "at 18 °C, in summer"),
        ("fallback = 'snow'", "`temperature_c = -10`"),
        ("odds.clear = 100, snowfall = 0.3", "`temperature_c = -18`"),
        ("odds = { clear = 80, rain = 15, storm = 5 }, temperature_c = -40", "`odds.storm = 0`"),
        (
            "odds = { clear = 80, rain = 20 }, temperature_c = -15",
            "rain can fall in `là bas` at -18",
        ),
        ("weather = 'rain', temperature_c = -30", "`temperature_c = -9`"),
    ] {
        assert_mends_itself(&format!("extends = 'earth'\nzone.'là bas' = {{ {zone} }}"), wanted);
    }
}

#[test]
fn a_seasons_own_flakes_and_an_events_weather_count_too() {
    assert_mends_itself(
        "extends = 'alfaria'\nzone.ditram.temperature_c = 20",
        "and in `[season.winter]` set `snowfall = 0`",
    );
    let flurry = "event.flurry = { weather = 'snow', seconds = 60 }";
    assert_mends_itself(
        &format!(
            "extends = 'earth'\n{flurry}\nzone.town = {{ temperature_c = 22, odds_in.winter.clear = 1 }}"
        ),
        "`never = [\"snow\"]`",
    );
    assert_none(&warnings(flurry));
}

#[test]
fn a_seasons_added_weight_that_swamps_small_odds_is_warned_of() {
    for (zone, wanted) in [
        ("odds = { cloudy = 5, fog = 3, rain = 2 }", "`moor` has 59% `snow` in winter"),
        ("odds = { clear = 0.7, rain = 0.3 }", "`odds = { clear = 70, rain = 30 }`"),
        ("", "`moor` has 100% `snow` in winter"),
    ] {
        for without in ["", "without = 'zone'\n"] {
            assert_mends_itself(
                &format!("extends = 'earth'\n{without}[zone.moor]\n{zone}"),
                wanted,
            );
        }
    }
}

#[test]
fn weather_that_is_unusual_but_meant_is_not_warned_of() {
    for change in [
        "zone.jungle = { odds.rain = 1, temperature_c = 22, odds_in.winter = { clear = 1, rain = 3 } }",
        "zone.moor = { odds.fog = 1, odds_in.winter = { fog = 1, snow = 9 } }",
        "zone.peak = { odds = { clear = 1, snow = 99 }, temperature_c = -20 }",
        "zone.peak = { odds = { clear = 1, snow = 4 }, temperature_c = -20 }",
        "season.winter.odds_plus.snow = 300",
        "without = 'zone'\nseason.winter.odds_plus.snow = 3\nzone.moor.odds = { clear = 2, fog = 1 }",
        "sky.temperature_c = [[0.2, -4], [0.5, 18], [0.8, -4]]\nseason.winter.temperature_c = 0\n\
         weather.frost = { snowfall = 0.1, phases = 'night' }\nzone.barren.odds.frost = 5\n\
         weather.snow.temperature_c = -12",
    ] {
        assert_none(&warnings(change));
    }
}
