//! A voice of the game's own is named, masked, capped and sheltered like the rest.

use sereno_synth::{Block, Builder, Moment, Voice, World};
use sereno_tests::{Stage, peak, rms_db};

use crate::{CEILING, CLEAR_NIGHT, STORM};

const WITH_A_BELL: &str = r#"
extends = "alfaria"

[sound.bell]
custom = true
priority = 1
when = { phase = "night" }
masks = ["crickets"]
"#;

/// A 2 kHz sine.
#[derive(Debug, Default)]
struct Bell {
    gain: f32,
    turns_per_frame: f32,
    turns: f32,
}

impl Voice for Bell {
    fn prepare(&mut self, sample_rate_hz: u32) {
        self.turns_per_frame = 2000.0 / sample_rate_hz as f32;
    }

    fn render(&mut self, moment: &Moment<'_>, out: &mut Block) {
        out.left.fill_with(|| {
            self.turns = (self.turns + self.turns_per_frame).fract();
            self.gain * moment.bed_gain() * (self.turns * std::f32::consts::TAU).sin()
        });
        out.right = out.left;
    }
}

fn builder() -> Builder {
    Builder::new(World::parse("bell.toml", WITH_A_BELL).unwrap(), 16_000)
}

fn stage(gain: f32, situation: [&str; 3]) -> Stage {
    Stage::built(builder().voice("bell", Bell { gain, ..Bell::default() })).held_at(situation)
}

fn slots(stage: &Stage) -> Vec<&str> {
    stage.game.slots().map(|slot| stage.game.world().name(slot.sound)).collect()
}

#[test]
fn it_masks_is_muffled_by_a_house_and_gives_way_to_the_cap() {
    let mut stage = stage(0.3, CLEAR_NIGHT);
    stage.game.set_volume("owl", 0.0).unwrap();
    let open_db = rms_db(&stage.play(1.0).mix);
    assert_eq!(slots(&stage), ["owl", "bell"]);
    stage.game.set_indoors(true, 0.0);
    stage.play(1.0);
    assert!(open_db > -16.0 && rms_db(&stage.play(1.0).mix) < open_db - 15.0);
    stage.game.set_indoors(false, 0.0);
    stage.cut_to(STORM);
    stage.play(2.0);
    assert!(!slots(&stage).contains(&"bell"));
}

#[test]
fn one_that_is_far_too_loud_or_not_finite_is_held_under_the_ceiling() {
    for gain in [40.0, f32::NAN, f32::INFINITY] {
        let take = stage(gain, CLEAR_NIGHT).play(1.0);
        assert!((1e-4..CEILING).contains(&peak(&take.mix)), "{gain}");
    }
}

#[test]
fn a_misspelt_name_is_refused_with_the_nearest() {
    let error = builder().voice("bel", Bell::default()).build().unwrap_err();
    assert!(error.to_string().contains("`bell`"), "{error}");
}

#[test]
fn the_world_of_the_surf_example_plays_its_voice_near_the_sea() {
    let world =
        World::parse("coast.toml", include_str!("../../../synth/examples/coast.toml")).unwrap();
    let mut stage = Stage::built(Builder::new(world, 16_000).voice("surf", Bell::default()))
        .held_at(CLEAR_NIGHT);
    stage.play(0.1);
    assert!(!slots(&stage).contains(&"surf"));
    stage.game.set_number("near-sea", 0.8, 0.0).unwrap();
    stage.play(2.0);
    assert!(slots(&stage).contains(&"surf"));
}
