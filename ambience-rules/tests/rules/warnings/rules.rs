//! Rules, masks and tags that can never apply.

use super::*;

#[test]
fn a_rule_a_mask_or_a_tag_that_never_applies_is_warned_of() {
    assert_warned_until_mended(&[
        (
            "tag.white.when = { weather = 'snow', season = '?' }",
            ["summer", "winter"],
            "test.toml:2: the tag `white` can never hold",
        ),
        (
            "tag.odd = { when.indoors = true, unless = ? }",
            ["true", "false"],
            "`odd` can never hold",
        ),
        (
            "sound.owl.when.phase = 'night'\nsound.birds.when.phase = '?'\nsound.owl.masks = 'birds'\n\
             sound.birds.level_by.daylight = 1",
            ["day", "night"],
            "test.toml:4: `owl` can never mask `birds`",
        ),
        (
            "sound.rain.masks.leaves.when.foliage.below = ?",
            ["0.01", "0.5"],
            "can never mask `leaves`",
        ),
        (
            "condition.depth.range = [0, ?]\nsound.wind.when.depth = true",
            ["0.3", "1"],
            "`wind` can never play by this `when`",
        ),
        (
            "event.raid = { weather = 'storm', seconds = 9, zones = 'town' }\n\
             sound.wind.when = { event = 'raid', zone = '?' }",
            ["forest", "town"],
            "`wind` can never play by this `when`",
        ),
        ("sound.leaves.level = ?", ["0", "0.1"], "it is at level 0 (raise"),
        (
            "cap = 1\nsound.hum = { custom = true, priority = ?, when.weather = 'rain', level = 1 }",
            ["0", "95"],
            "`hum` can never play: wherever it wishes to, it has no slot",
        ),
    ]);
}

#[test]
fn a_rule_that_needs_many_things_at_once_is_not_taken_for_one_that_never_applies() {
    let zones: String = (0..200).map(|at| format!("zone.z{at}.odds.clear = 100\n")).collect();
    let own: String = (0..8).map(|at| format!("condition.c{at} = {{}}\n")).collect();
    for when in [
        "{ zone = 'z177', hour = { above = 3, below = 3.01 }, season = 'winter', weather = 'snow' }",
        "{ c0 = true, c1 = true, c2 = true, c3 = true, c4 = true, c5 = false, c6 = 0.25, c7 = 0.125 }",
        "{ weather = 'storm', c0 = true, shelter = 'cave', shelter_amount = { above = 0.999 } }",
        "{ day = 7777, temperature_c = 21, wind_strength = { above = 0.5, below = 0.501 } }",
        "{ tag = 'rare', phase = 'dawn', wind_bearing_deg = { above = 359.9, below = 0.1 } }",
    ] {
        let all_used = (0..8).map(|at| format!("c{at} = true")).collect::<Vec<_>>().join(", ");
        assert_none(&warnings(&format!(
            "{zones}{own}tag.rare.when = {{ zone = 'z3', fog = 0.42, {all_used} }}\n\
             sound.bell = {{ custom = true, priority = 200, when = {when} }}"
        )));
    }
}

#[test]
fn what_is_turned_off_or_only_guards_against_forced_weather_is_not_warned_of() {
    for change in [
        "sound.owl.when = false",
        "sound.rain.masks.birds.amount = 0",
        "tag.unused.when = false",
        "sound.owl.when.weather = 'clear'\nsound.rain.masks.owl = true",
    ] {
        assert_none(&warnings(change));
    }
}
