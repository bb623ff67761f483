//! What the game asks for is heard, or the game is told that it is not.

use sereno_synth::rules::Reason;
use sereno_synth::{Direction, Event};
use sereno_tests::{Stage, rms_db};

use crate::SPRING_DAY;

const WINTER_DAY: [&str; 3] = ["clear", "day", "winter"];

/// One update, and what it says was dropped.
fn dropped(stage: &mut Stage) -> Vec<(String, Reason, u32)> {
    let update = stage.game.update(stage.world_seconds, stage.real_seconds);
    let name = |sound| stage.game.world().name(sound).to_owned();
    update.dropped().iter().map(|it| (name(it.sound), it.reason, it.count)).collect()
}

fn distances_m(events: &[Event]) -> Vec<f32> {
    let distance_m = |event: &Event| match event {
        Event::Call { distance_m, .. } => *distance_m,
        Event::Thunder { strike, .. } => strike.distance_m,
        _ => f32::NAN,
    };
    let mut distances: Vec<f32> = events.iter().map(distance_m).collect();
    distances.sort_by(f32::total_cmp);
    distances
}

#[test]
fn of_too_many_calls_or_strikes_at_once_the_nearest_are_heard_and_the_rest_are_counted() {
    for (sound, count) in [("birds", 12), ("birds", 40), ("thunder", 12), ("thunder", 40)] {
        let mut stage = Stage::new(WINTER_DAY, 16_000);
        // In no order of distance.
        for distance_m in (0..count).map(|nth| (10 + nth * 7 % count) as f32) {
            match sound {
                "birds" => stage.game.call("robin", distance_m, 0.0).unwrap(),
                _ => stage.game.strike(distance_m, 0.0),
            }
        }
        let heard = count.min(32);
        let too_many = (count > heard).then(|| (sound.to_owned(), Reason::TooMany, count - heard));
        assert_eq!(dropped(&mut stage), Vec::from_iter(too_many));
        let nearest: Vec<f32> = (10..10 + heard).map(|metres| metres as f32).collect();
        assert_eq!(distances_m(&stage.play(1.0).events), nearest, "{sound}");
        assert_eq!(dropped(&mut stage), []);
    }
}

#[test]
fn every_one_of_many_calls_adds_its_sound_even_from_one_perch() {
    let [one, many] = [1, 24].map(|count| {
        let mut stage = Stage::new(WINTER_DAY, 16_000);
        (0..count).for_each(|_| stage.game.call("cuckoo", 300.0, 0.0).unwrap());
        rms_db(stage.play(1.0).stem("birds"))
    });
    // Twenty-four that are out of phase have 13.8 dB more than one.
    assert!(many - one > 10.0, "{one} {many}");
}

#[test]
fn a_call_or_a_strike_whose_sound_is_off_or_has_no_slot_is_reported() {
    let world = "extends = 'earth'\nsound.owl.level_by.zone.meadow = 0\nsound.thunder.level = 0";
    let mut stage = Stage::in_world(world, 8_000).held_at(SPRING_DAY);
    stage.game.call("tawny-owl", 40.0, 0.0).unwrap();
    stage.game.strike(100.0, 0.0);
    let off = |sound: &str| (sound.to_owned(), Reason::Off, 1);
    assert_eq!(dropped(&mut stage), [off("owl"), off("thunder")]);

    let mut stage = Stage::new(SPRING_DAY, 8_000);
    stage.game.set_cap(1);
    stage.game.direct("wind", Direction::new()).unwrap();
    stage.game.call("robin", 40.0, 0.0).unwrap();
    stage.game.strike(0.0, 0.0);
    let capped = |sound: &str| (sound.to_owned(), Reason::Capped, 1);
    assert_eq!(dropped(&mut stage), [capped("birds"), capped("thunder")]);
}

#[test]
fn events_that_the_game_leaves_untaken_are_counted_once_they_no_longer_fit() {
    let mut stage = Stage::new(WINTER_DAY, 8_000);
    for _ in 0..10 {
        (0..30).for_each(|_| stage.game.call("house-sparrow", 20.0, 0.0).unwrap());
        for _ in 0..150 {
            stage.update();
            stage.renderer.fill_interleaved(&mut [0.0; 320], 2);
        }
    }
    assert_eq!((stage.game.events().count(), stage.game.lost_events()), (256, 44));
}

#[test]
fn the_faintest_of_thirty_two_calls_is_heard() {
    let [without, with] = [31, 32].map(|count| {
        let mut stage = Stage::new(WINTER_DAY, 16_000);
        (0..count).for_each(|nth| stage.game.call("cuckoo", 100.0 + nth as f32, 0.0).unwrap());
        stage.play(0.1).mix
    });
    let difference: Vec<f32> = with.iter().zip(&without).map(|(a, b)| a - b).collect();
    assert!(rms_db(&difference) > -60.0);
}
