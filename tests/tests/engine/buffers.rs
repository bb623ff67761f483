//! However a host asks for sound, it gets the same samples.

use sereno_synth::rules::{Plan, Simulation};
use sereno_synth::{Builder, Error, World};
use sereno_tests::{START_SECONDS, Stage, rms_db};

use crate::{CLEAR_NIGHT, STORM};

/// Three seconds of a storm that gives way to night, pulled through `fill`.
fn pulled(mut fill: impl FnMut(&mut Stage, &mut [f32])) -> Vec<f32> {
    let mut stage = Stage::new(STORM, 48_000);
    stage.game.strike(100.0, 0.0);
    let mut samples = vec![f32::NAN; 2 * 3 * 48_000];
    for (step, piece) in samples.chunks_mut(2 * stage.step_frames()).enumerate() {
        if step == 50 {
            stage.cut_to(CLEAR_NIGHT);
        }
        stage.update();
        fill(&mut stage, piece);
    }
    samples
}

fn in_blocks_of(frames: usize) -> Vec<f32> {
    pulled(|stage, piece| {
        piece.chunks_mut(2 * frames).for_each(|block| stage.renderer.fill_interleaved(block, 2))
    })
}

#[test]
fn block_size_changes_no_bit() {
    let reference = in_blocks_of(4096);
    assert!(rms_db(&reference) > -40.0);
    for frames in [1, 64, 441] {
        assert!(in_blocks_of(frames) == reference, "{frames}");
    }
}

#[test]
fn planar_mono_and_surround_carry_the_same_sound() {
    let reference = in_blocks_of(4096);
    let planar = pulled(|stage, piece| {
        let (mut left, mut right) = (vec![0.0; piece.len() / 2], vec![0.0; piece.len() / 2]);
        stage.renderer.fill_planar(&mut left, &mut right);
        piece
            .iter_mut()
            .zip(left.into_iter().zip(right).flat_map(<[f32; 2]>::from))
            .for_each(|(out, sample)| *out = sample);
    });
    assert!(planar == reference);
    let regrouped = |channels: usize| {
        pulled(|stage, piece| {
            let mut frames = vec![1.0; piece.len() / 2 * channels];
            stage.renderer.fill_interleaved(&mut frames, channels);
            for (out, frame) in piece.chunks_mut(2).zip(frames.chunks(channels)) {
                out.copy_from_slice(&[frame[0], frame[1 % channels]]);
                assert!(frame.iter().skip(2).all(|sample| *sample == 0.0));
            }
        })
    };
    assert!(regrouped(6) == reference);
    assert!(
        regrouped(1)
            .chunks(2)
            .zip(reference.chunks(2))
            .all(|(mono, stereo)| mono[0] == 0.5 * (stereo[0] + stereo[1]))
    );
}

#[test]
fn buffers_of_odd_shapes_are_filled_with_sound_or_silence() {
    let mut stage = Stage::new(STORM, 48_000);
    stage.play(0.2);
    let (mut mix, mut short, mut long) = ([f32::NAN; 201], [f32::NAN; 7], [f32::NAN; 300]);
    stage.renderer.fill_buses(&mut mix, &mut [("rain", &mut short), ("wind", &mut long)], 2);
    assert!(
        mix[199] != 0.0
            && mix[200] == 0.0
            && short[5] != 0.0
            && short[6] == 0.0
            && long[200..] == [0.0; 100]
    );
    stage.renderer.fill_interleaved(&mut mix, 0);
    assert_eq!(mix, [0.0; 201]);
}

#[test]
fn muting_one_sound_leaves_the_others_as_they_were() {
    let [whole, muted] = [1.0, 0.0].map(|volume| {
        let mut stage = Stage::new(STORM, 24_000);
        stage.game.set_volume("thunder", volume).unwrap();
        (0..3).for_each(|_| stage.game.strike(50.0, 0.0));
        stage.play(3.0)
    });
    assert_eq!(
        (whole.heard(), muted.heard()),
        (vec!["rain", "wind", "thunder"], vec!["rain", "wind"])
    );
    assert!(whole.stem("rain") == muted.stem("rain") && whole.stem("wind") == muted.stem("wind"));
}

#[test]
fn a_renderer_alone_plays_plans_that_came_as_text() {
    let mut stage = Stage::new(STORM, 24_000);
    let mut alone = Builder::new(World::default(), 24_000).build_renderer().unwrap();
    for _ in 0..50 {
        let expected = stage.play(0.02).mix;
        let plan: Plan =
            serde_json::from_str(&serde_json::to_string(&stage.game.plan()).unwrap()).unwrap();
        let mut samples = vec![0.0; expected.len()];
        assert!(alone.feed(&plan));
        alone.fill_interleaved(&mut samples, 2);
        assert!(samples == expected && rms_db(&samples) > -80.0);
    }
    let mut elsewhere = Simulation::new(World::builtin("earth").unwrap());
    elsewhere.update(START_SECONDS, START_SECONDS);
    assert!(!alone.feed(&elsewhere.plan()));
}

#[test]
fn an_edited_world_is_swapped_in_without_a_restart() {
    let [kept, swapped] = [false, true].map(|swap| {
        let mut stage = Stage::new(["clear", "dawn", "spring"], 24_000);
        stage.play(2.0);
        if swap {
            stage.game.set_world(World::parse("same.toml", "extends = \"alfaria\"").unwrap());
        }
        stage.play(2.0).mix
    });
    assert!(rms_db(&kept) > -45.0 && kept == swapped);
}

#[test]
fn a_rate_out_of_range_is_refused() {
    let error = sereno_synth::new(World::default(), 4000).unwrap_err();
    assert!(
        matches!(error, Error::SampleRate(4000)) && error.to_string().contains("8000 to 192000")
    );
}
