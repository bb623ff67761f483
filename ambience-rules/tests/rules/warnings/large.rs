//! Worlds that are too large to try whole.

use super::*;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

/// 64 weathers in 24 seasons and 24 phases, and 25 sounds of 32 `when` tables that nothing meets.
fn many_weathers_and_rules(zones: usize) -> String {
    let odds = lines(57, |at| format!("odds.w{at} = 2"));
    let never =
        "{ fog = { above = 0.5 }, phase = 'p1', day_progress = { above = 0.9 } },".repeat(32);
    [
        "extends = 'earth'\nwithout = ['season', 'phase', 'zone']\nallow_silence = false\n"
            .to_owned(),
        lines(57, |at| format!("weather.w{at}.wind_mps = 9")),
        lines(24, |at| format!("season.s{at} = {{}}\nphase.p{at}.starts = {at}")),
        lines(25, |at| format!("sound.c{at} = {{ custom = true, when = [{never}] }}")),
        lines(zones, |at| format!("[zone.z{at}]\n{odds}")),
    ]
    .concat()
}

#[test]
fn the_survey_stops_within_a_zone_and_claims_nothing_that_it_has_not_tried() {
    let found = warnings_with(&many_weathers_and_rules(2), &[]);
    assert_only(
        &found,
        "too large to try whole: `z0` and the zones after it were not tried to the end",
    );
    assert_only(&found, "of its rules, masks and tags were not seen to apply, but still may");
}

#[test]
fn the_most_zones_are_checked_whole_where_silence_is_allowed() {
    let zones = lines(4091, |at| format!("zone.z{at}.odds.clear = 100"));
    let found = warnings(&format!("{zones}zone.last = {{ odds.clear = 100, temperature_c = 30 }}"));
    assert_only(&found, "snow can fall in `last`");
}

#[test]
fn warnings_of_one_kind_are_counted_past_the_first_twenty() {
    let found = warnings(&lines(50, |at| format!("zone.z{at}.odds.clear = 1")));
    assert_eq!(
        (found.len(), found[20].as_str()),
        (21, "30 more warnings of this kind are not shown")
    );
}

#[test]
fn a_misspelt_name_is_still_recognised_among_thousands() {
    let zones = lines(4000, |at| format!("zone.field-{at} = {{}}"));
    for slip in ["feild-3917", "ield-3917", "field-3917x"] {
        let refusal =
            crate::support::refusal(format!("extends = 'earth'\ndefault_zone = '{slip}'\n{zones}"));
        assert!(refusal.ends_with("did you mean `field-3917`?"), "{refusal}");
    }
}
