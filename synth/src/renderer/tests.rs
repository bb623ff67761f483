//! What only a renderer's own counters can show.

use crate::{Event, World};

const RATE_HZ: u32 = 16_000;
const START_SECONDS: f64 = 1_772_445_600.0;
const YEAR_SECONDS: u64 = 365 * 86_400;

/// Twenty seconds from the same moment, by a renderer that has counted `age_seconds` of frames.
fn play_at_age(weather: &str, age_seconds: u64) -> (Vec<f32>, Vec<Event>) {
    let (mut game, mut renderer) = crate::new(World::default(), RATE_HZ).unwrap();
    game.set_weather(weather, 0.0).and(game.set_phase("day", 0.0)).unwrap();
    game.update(START_SECONDS, START_SECONDS - age_seconds as f64);
    renderer.take_plan();
    assert!(renderer.mixer.time.take_jump(), "the first plan sets the clock");
    // A year cannot be played here, so it is only counted.
    let age_frames = age_seconds * u64::from(RATE_HZ);
    if age_frames > 0 {
        renderer.played_frames = age_frames;
        renderer.mixer.made_frames = age_frames;
        renderer.mixer.link.add_played(age_seconds as f64);
    }
    let (mut samples, mut events) = (vec![0.0; 2 * 20 * RATE_HZ as usize], Vec::new());
    for (step, piece) in samples.chunks_mut(2 * RATE_HZ as usize / 50).enumerate() {
        if step == 50 {
            game.strike(700.0, 0.0);
        }
        game.update(START_SECONDS, START_SECONDS + step as f64 / 50.0);
        renderer.take_plan();
        assert!(!renderer.mixer.time.take_jump(), "the clock was set again at step {step}");
        if step == 0 && age_frames > 0 {
            // The block of look-ahead, which a new renderer makes by itself.
            renderer.mixer.make_block();
        }
        renderer.fill_interleaved(piece, 2);
        events.extend(game.events());
    }
    assert_eq!(game.clock_fault(), None);
    (samples, events)
}

#[test]
fn a_renderer_that_has_counted_a_year_of_frames_plays_what_a_new_one_does() {
    for weather in ["clear", "storm"] {
        let [(old, old_events), (new, new_events)] =
            [YEAR_SECONDS, 0].map(|age_seconds| play_at_age(weather, age_seconds));
        assert!(!new_events.is_empty(), "{weather}");
        assert_eq!(old_events, new_events);
        let energy =
            |samples: &mut dyn Iterator<Item = f32>| samples.map(|it| it * it).sum::<f32>();
        let difference = energy(&mut old.iter().zip(&new).map(|(old, new)| old - new));
        assert!(difference < 1e-3 * energy(&mut new.iter().copied()), "{weather}: {difference}");
    }
}
