//! What people type that TOML does not take, and what they are told to type instead.

use crate::support::*;

#[track_caller]
fn assert_advice(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(lines, advice)| {
        let message = refusal(format!("extends = 'earth'\n{lines}\n"));
        let is_right = message.contains(advice) && !message.contains('\n');
        (!is_right).then(|| format!("{lines}\n  wanted: {advice}\n  got: {message}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_number_is_spelt_out_as_toml_wants_it() {
    assert_advice(&[
        ("air = 30%", "test.toml:2: cannot read `30%`: write `0.3`"),
        ("air = 33,3 % # a third", "write `0.333`"),
        ("air = '30%'", "not \"30%\": write `0.3`"),
        ("air = '0.3'", "take out the quotes"),
        ("air = 1,5", "cannot read `1,5`: write `1.5`"),
        ("zone.a = { fog = 0,5, foliage = 1 }", "write `0.5`"),
        ("air = .5", "write `0.5`"),
        ("air = 1.", "write `1`"),
        ("zone.a.temperature_c = −5", "write `-5`"),
        ("zone.a.temperature_c = – .5", "write `-0.5`"),
        ("seed = 007", "write `7`"),
        ("seed = 1 000", "write `1000`"),
        ("seed = 1\u{202F}000", "write `1000`"),
        ("seed = 1'000", "write `1000`"),
        ("seed = 1,000,000", "write `1000000`"),
        ("seed = 1.000,5", "write `1000.5`"),
        ("seed = 1,500", "write `1500`, or `1.500` for a fraction"),
        ("air = 0,500", "write `0.500`"),
        ("air = 1/2", "a fraction with a point"),
        ("zone.a.wind_mps = 2-5", "write a range as `[2, 5]`"),
        ("zone.a.wind_mps = 2..5", "write a range as `[2, 5]`"),
        (
            "sky.daylight = [\n  [0, 0], # night\n\n  [.5, 1],\n]",
            ":5: cannot read `.5`: write `0.5`",
        ),
    ]);
}

#[test]
fn a_unit_is_simply_dropped_only_if_it_is_the_keys_own() {
    assert_advice(&[
        ("zone.a.rain_mm_h = 4 mm/h", "write `4`, without the unit"),
        ("zone.a.temperature_c = -5°C", "write `-5`, without the unit"),
        ("zone.a.wind_mps = [2 m/s, 5 m/s]", "write `2`, without the unit"),
        ("zone.a.wind_mps = 20 km/h", "leave out `km/h`, and convert"),
        ("shelter.a.lowpass_hz = 3kHz", "leave out `kHz`, and convert"),
        ("event.a.seconds = 10m", "write a number of seconds, or in a scene"),
    ]);
}

#[test]
fn text_switches_times_and_paths_are_spelt_out_too() {
    assert_advice(&[
        ("default_zone = forest", "write \"forest\""),
        ("name = Rob's night wood", "write \"Rob's night wood\""),
        ("zone.a.never = [fog, rain]", "write \"fog\""),
        ("name = “moor”", "use straight quotes"),
        ("name = \"moor”", "use straight quotes"),
        ("name = \"moor", "lacks its closing \""),
        ("allow_silence = True", "write `true`"),
        ("allow_silence = no", "write `false`"),
        ("allow_silence = 'yes'", "write `true`"),
        ("clock.morning = 6:00", "in quotes, as \"6:00\""),
        ("clock.first_day = 06/07/2026", "like 2026-03-02"),
        ("clock.first_day = 2026-7-6", "like 2026-03-02"),
        ("clock.first_day = 20260706", "a date such as 2026-03-02"),
        ("sky.fog_color = #aabbcc", "write \"#aabbcc\""),
        (r#"species_files = ["birds\tern.toml"]"#, "write \"birds/tern.toml\""),
        (r#"species_files = ["birds\owl.toml"]"#, "write \"birds/owl.toml\""),
        (r#"species_files = "C:\Users\me\owl.toml""#, "write \"C:/Users/me/owl.toml\""),
    ]);
}

#[test]
fn the_habits_of_other_formats_are_named() {
    assert_advice(&[
        ("seed: 4", "write `seed =`"),
        ("zone.a.odds = { fog: 1 }", "write `fog =`"),
        ("seed 4", "write `key = value`"),
        ("seed == 4", "one `=`"),
        ("seed =", "`seed` needs a value"),
        ("seed = 4;", "take out the `;`"),
        ("seed = 4,", "take out the comma"),
        ("// a note", "a comment starts with `#`"),
        ("seed = 4 // lucky", "a comment starts with `#`"),
        ("zone.a.never = 'fog', 'rain'", "a list in square brackets"),
        ("zone.a.wind_mps = [1 2]", "a comma between"),
        ("[zone.old town]", "write \"old town\""),
        ("[zone.forêt]", "write \"forêt\""),
        ("seed\u{A0}= 4", "no-break or invisible space (U+00A0) beside `seed`"),
        ("seed = 4\u{200B}", "(U+200B)"),
        ("default_zone = 'old\u{A0}town'", "it holds a no-break space"),
        ("seed = 4\rcap = 2", "save them with LF or CRLF"),
        ("```toml", "Markdown"),
        // Where the parser's words are right, they stay.
        ("zone.a.odds = { fog = 1 rain = 2 }", "expected `,`"),
        ("extends = \"a, b = #\\\"c\" # again", "duplicate key"),
    ]);
}
