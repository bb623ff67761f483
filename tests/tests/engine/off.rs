//! Off means off, a storm that merely ends plays itself out, and a teleport leaves all behind.

use sereno_synth::Direction;
use sereno_tests::{Stage, Take, clicks, peak, rms_db};

use crate::{SPRING_DAY, STORM};

const RATE_HZ: u32 = 16_000;
const SECOND: usize = RATE_HZ as usize;
const CLEAR_DAY: [&str; 3] = ["clear", "day", "summer"];

type Act = fn(&mut Stage);

/// `earth` with a condition for the game to set, and `rules` laid over it.
fn earth(rules: &str, situation: [&str; 3]) -> Stage {
    let text = format!("extends = 'earth'\ncondition.combat = {{}}\n{rules}");
    Stage::in_world(&text, RATE_HZ).held_at(situation)
}

fn assert_gone_within_a_second(take: &Take, sound: &str, case: &str) {
    assert!(take.last_frame(sound).is_none_or(|frame| frame < SECOND), "{sound}: {case}");
    assert_eq!(clicks(&take.mix, RATE_HZ), [0.0; 0], "{case}");
}

#[test]
fn a_thunder_rule_that_comes_to_nothing_gives_flashes_and_no_thunder() {
    for rule in [
        "level_by.zone = { meadow = 0 }",
        "level = 0",
        "level_by.weather = { storm = 0 }",
        "level_by.rain_mm_h = [[20, 1], [40, 0]]",
        "when = false",
        "when = { phase = 'day' }",
        "unless = { weather = 'storm' }",
        "unless = { season = 'summer' }",
    ] {
        let mut stage = earth(&format!("[sound.thunder]\n{rule}"), STORM);
        stage.game.strike(300.0, 0.0);
        let mut take = stage.play(25.0);
        stage.cut_to(["clear", "night", "summer"]);
        stage.play_into(&mut take, 10.0);
        assert!(take.flashes.len() > 1 && take.heard().contains(&"rain"), "{rule}");
        assert_eq!((take.first_frame("thunder"), take.thunders().len()), (None, 0), "{rule}");
    }
}

#[test]
fn turning_a_sound_off_silences_what_is_in_flight_or_dripping() {
    let rules = "[tag.fighting]\nwhen = { combat = true }\n\
        [sound.thunder]\nunless = [{ indoors = true }, { tag = 'fighting' }]\nlevel_by.zone.town = 0\n\
        [sound.rain]\nunless = [{ indoors = true }, { tag = 'fighting' }]\nlevel_by.zone.town = 0";
    let acts: [(&str, Act); 5] = [
        ("nothing", |_| ()),
        ("indoors", |stage| stage.game.set_indoors(true, 0.0)),
        ("combat", |stage| stage.game.set_number("combat", 1.0, 0.0).unwrap()),
        ("zone", |stage| stage.game.set_zone("town", 0.0).unwrap()),
        ("directed", |stage| {
            stage.game.direct("rain", Direction::OFF).unwrap();
            stage.game.direct("thunder", Direction::OFF).unwrap();
        }),
    ];
    for (case, act) in acts {
        let mut stage = earth(rules, STORM);
        // No leaver is hurried out for the sake of its slot.
        stage.game.set_cap(7);
        stage.game.strike(300.0, 0.0);
        stage.game.strike(3000.0, 0.0);
        stage.play(1.0);
        stage.cut_to(CLEAR_DAY);
        stage.play(1.0);
        act(&mut stage);
        let take = stage.play(10.0);
        if case == "nothing" {
            assert!(peak(&take.stem("thunder")[2 * 7 * SECOND..]) > 0.05, "its last thunder");
            assert!(peak(&take.stem("rain")[2 * 7 * SECOND..]) > 0.005, "its drips");
        } else {
            assert_gone_within_a_second(&take, "thunder", case);
            assert_gone_within_a_second(&take, "rain", case);
        }
    }
}

#[test]
fn turning_the_rules_off_silences_the_storm_and_any_sound_can_be_turned_off() {
    let mut stage = earth("", STORM);
    stage.game.set_number("lightning_per_minute", 30.0, 0.0).unwrap();
    assert!(peak(&stage.play(20.0).stem("thunder")[2 * 19 * SECOND..]) > 0.01);
    stage.game.set_rules_enabled(false);
    assert_gone_within_a_second(&stage.play(20.0), "thunder", "rules");

    let mut stage = earth("[sound.owl]\nunless = { combat = true }", CLEAR_DAY);
    stage.game.call("tawny-owl", 40.0, 0.0).unwrap();
    assert!(stage.play(0.4).heard().contains(&"owl"));
    stage.game.set_number("combat", 1.0, 0.0).unwrap();
    assert_gone_within_a_second(&stage.play(6.0), "owl", "combat");
}

#[test]
fn a_strike_by_hand_sounds_in_clear_weather_and_with_the_rules_or_the_lightning_off() {
    let cases: [(&str, [&str; 3], Act); 6] = [
        ("", CLEAR_DAY, |_| ()),
        ("[sound.thunder]\nwhen = { weather = 'storm' }", CLEAR_DAY, |_| ()),
        ("[sound.thunder]\nlevel_by.rain_mm_h = [[0, 0], [60, 1]]", CLEAR_DAY, |_| ()),
        ("without = 'sound.thunder'", CLEAR_DAY, |_| ()),
        ("[sound.thunder]\nlevel = 0", STORM, |stage| stage.game.set_rules_enabled(false)),
        ("", STORM, |stage| stage.game.set_number("lightning_per_minute", 0.0, 0.0).unwrap()),
    ];
    for (rules, situation, act) in cases {
        let mut stage = earth(rules, situation);
        act(&mut stage);
        stage.game.strike(300.0, 0.0);
        assert!(peak(stage.play(2.0).stem("thunder")) > 0.1, "{rules}");
    }
}

#[test]
fn a_teleport_leaves_thunder_drips_and_calls_behind_and_opens_on_the_new_place() {
    let zones = "zone.wet.weather = 'storm'\nzone.dry.weather = 'clear'";
    for ease_seconds in [0.0, 30.0] {
        let mut stage = Stage::in_world(&format!("extends = 'earth'\n{zones}"), RATE_HZ);
        stage.game.set_zone("wet", 0.0).unwrap();
        stage.game.set_cap(7);
        stage.game.strike(100.0, 0.0);
        stage.game.strike(3000.0, 0.0);
        stage.game.call("tawny-owl", 40.0, 0.0).unwrap();
        let mut whole = stage.play(0.6);
        assert_eq!(whole.heard().len(), 5);
        let cut_frame = whole.mix.len() / 2;
        stage.game.set_zone("dry", ease_seconds).unwrap();
        stage.game.teleport();
        stage.play_into(&mut whole, 12.0);
        for sound in ["thunder", "rain", "owl"] {
            assert!(whole.last_frame(sound).unwrap() < cut_frame + SECOND / 20, "{sound}");
        }
        assert!(rms_db(&whole.stem("birds")[2 * cut_frame..][..2 * SECOND]) > -50.0);
        assert_eq!((clicks(&whole.mix, RATE_HZ), whole.allocator_calls), (vec![], 0));
    }
}

#[test]
fn what_is_asked_for_in_the_frame_of_a_teleport_is_heard_in_the_new_place() {
    let mut stage = Stage::new(["clear", "day", "winter"], RATE_HZ);
    stage.game.strike(100.0, 0.0);
    stage.game.call("robin", 10.0, 0.0).unwrap();
    stage.play(0.5);
    stage.game.strike(0.0, 0.0);
    stage.game.call("wren", 10.0, 0.0).unwrap();
    stage.game.teleport();
    let take = stage.play(2.0);
    assert_eq!((take.thunders().len(), take.call_count()), (1, 1));
    assert!(peak(&take.stem("birds")[2 * SECOND..]) > 0.01);
}

#[test]
fn a_sleeper_does_not_wake_to_last_nights_thunder() {
    let mut stage = Stage::new(SPRING_DAY, RATE_HZ);
    stage.game.strike(1000.0, 0.0);
    stage.play(0.2);
    stage.game.sleep();
    assert_eq!(stage.play(5.0).heard(), ["birds"]);
}

#[test]
fn a_host_that_was_suspended_does_not_carry_on_with_the_old_clap() {
    for (game_runs_on, gap_seconds) in [(true, 40), (false, 40), (true, 1), (false, 1)] {
        let mut stage = Stage::new(SPRING_DAY, RATE_HZ);
        stage.game.strike(100.0, 0.0);
        assert!(peak(stage.play(0.6).stem("thunder")) > 0.1);
        let mut take = Take::default();
        if game_runs_on {
            (0..50 * gap_seconds).for_each(|_| drop(stage.update()));
        } else {
            // This plan is still waiting when the host comes back.
            stage.update();
            stage.pass_frames(gap_seconds * SECOND);
            stage.renderer.skip_gap();
            stage.pull_into(&mut take, SECOND / 10);
            assert_eq!(peak(&take.mix), 0.0, "nothing stale plays before the next plan");
        }
        let take = stage.play(2.0);
        let rolls_on = take.last_frame("thunder").is_some_and(|frame| frame > SECOND / 20);
        assert_eq!(rolls_on, gap_seconds == 1, "{game_runs_on}");
        assert!(take.heard().contains(&"birds"));
    }
}
