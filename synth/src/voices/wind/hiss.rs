//! The top of the wind: air through grass and twigs, and grains of driven snow.

use fearless_simd::prelude::*;

use super::{Blow, Eddy};
use crate::dsp::{Channel, Delay, Dice, Eased, Filter, Noise, SILENT, STEPS, load, store};
use crate::voice::{BLOCK_FRAMES, Moment};

/// The middle of the hiss without snow and with it.
const AIR_HZ: f32 = 2100.0;
const SNOW_HZ: f32 = 3600.0;
const Q: f32 = 0.7;
/// Gains on white noise at 48 kHz, as shares of the wind's level: for the air in a calm and in a
/// blizzard, and for snow.
const AIR_SHARE: [f32; 2] = [0.37, 0.62];
const SNOW_SHARE: f32 = 0.35;
/// Grains that strike near enough to be told apart, and the size of the largest over the hiss.
const GRAINS_PER_SECOND: f32 = 300.0;
const GRAIN_SIZE: f32 = 7.0;
/// Snow comes in sheets: how far they move its level, in nepers, and how long they last.
const SHEET_DEPTH: f32 = 0.3;
const SHEET_SECONDS: f32 = 0.3;
/// How far the same eddies move the level of the air.
const AIR_FLUTTER: f32 = 0.12;
/// Hiss follows the cube of the speed up to this gust, beyond which it would be harsh.
const STRONGEST_GUST: f32 = 1.5;
const GLIDE_SECONDS: f32 = 0.03;
/// The right ear gets the left's noise this much later, which is as good as noise of its own.
const APART_SECONDS: f32 = 0.07;

#[derive(Clone, Copy, Debug, Default)]
struct Ear {
    sheet: Eddy,
    aim: f32,
    gain: Eased,
}

#[derive(Clone, Debug)]
pub(super) struct Hiss {
    band: Filter,
    tuned_hz: f32,
    earlier: Delay,
    apart_frames: usize,
    ears: [Ear; 2],
    grain_size: f32,
    sample_rate_hz: f32,
    round_seconds: f32,
}

impl Hiss {
    /// It will be steered every `round_seconds`.
    pub fn new(sample_rate_hz: f32, round_seconds: f32) -> Self {
        let apart_frames = (APART_SECONDS * sample_rate_hz) as usize;
        Self {
            band: Filter::default(),
            tuned_hz: 0.0,
            earlier: Delay::new(apart_frames),
            apart_frames,
            ears: Default::default(),
            grain_size: 0.0,
            sample_rate_hz,
            round_seconds,
        }
    }

    pub fn clear(&mut self) {
        self.band.clear();
        self.earlier.clear();
        (self.ears, self.tuned_hz) = Default::default();
    }

    pub fn steer(&mut self, blow: Blow, moment: &Moment<'_>, dice: &mut Dice) {
        let hz = (AIR_HZ + (SNOW_HZ - AIR_HZ) * blow.snow).min(0.35 * self.sample_rate_hz);
        if (hz - self.tuned_hz).abs() > 0.01 * hz {
            self.tuned_hz = hz;
            self.band.tune_bandpass(hz, Q, self.sample_rate_hz);
        }
        let density_gain = Noise::density_gain(self.sample_rate_hz);
        self.grain_size = GRAIN_SIZE * blow.snow * density_gain;
        // Lying snow smothers the grass.
        let air_share = blow.between(AIR_SHARE) * (1.0 - 0.5 * blow.snow);
        for (ear, pan) in self.ears.iter_mut().zip([-1.0, 1.0]) {
            let gust = moment.airflow.gust_at(pan).min(STRONGEST_GUST);
            let sheet = ear.sheet.drift(self.round_seconds / SHEET_SECONDS, dice);
            let snow = SNOW_SHARE * blow.snow * libm::expf(SHEET_DEPTH * sheet);
            let air = air_share * (1.0 + AIR_FLUTTER * sheet);
            let share = (air * air + snow * snow).sqrt();
            ear.aim = blow.gain * share * gust * gust * gust * density_gain;
        }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, noise: &mut Noise, out: [&mut Channel; 2]) {
        let frames_per_grain = self.sample_rate_hz / GRAINS_PER_SECOND;
        let (mut source, mut hiss) = (*noise, SILENT);
        for step in 0..STEPS {
            // The rare samples at either end of the noise's range are the grains.
            let white = source.next(simd);
            let size = (white.abs() * frames_per_grain + (1.0 - frames_per_grain)).max(0.0);
            store(white * (size * size * self.grain_size + 1.0), &mut hiss, step);
        }
        *noise = source;
        self.band.run(simd, &mut hiss);
        let glide = BLOCK_FRAMES as f32 / self.sample_rate_hz / GLIDE_SECONDS;
        let heard = [&hiss, self.earlier.read(self.apart_frames)];
        for ((ear, out), heard) in self.ears.iter_mut().zip(out).zip(heard) {
            let gain = ear.gain.follow(ear.aim, glide);
            for step in 0..STEPS {
                store(load(simd, out, step) + load(simd, heard, step) * gain, out, step);
            }
        }
        self.earlier.push(&hiss);
    }
}
