//! The top of the wind: air through grass and twigs, and grains of driven snow.

use fearless_simd::prelude::*;

use super::{Blow, Eddy};
use crate::dsp::{Channel, Dice, Eased, Filter, Noise, SILENT, STEPS, load, store};
use crate::voice::{BLOCK_FRAMES, Moment};

/// The middle of the hiss without snow and with it.
const AIR_HZ: f32 = 2100.0;
const SNOW_HZ: f32 = 3600.0;
const Q: f32 = 0.7;
/// Gains on white noise at 48 kHz, as shares of the wind's level.
const AIR_SHARE: [f32; 2] = [0.37, 0.55];
const SNOW_SHARE: f32 = 0.36;
/// Grains that strike near enough to be told apart, each second at each ear, and their size.
const GRAINS_PER_SECOND: f32 = 900.0;
const GRAIN_SIZE: f32 = 6.0;
/// Snow comes in sheets: how far they move its level, in nepers, and how long they last.
const SHEET_DEPTH: f32 = 0.3;
const SHEET_SECONDS: f32 = 0.3;
const AIR_FLUTTER: f32 = 0.12;
const GLIDE_SECONDS: f32 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
struct Ear {
    band: Filter,
    sheet: Eddy,
    aim: f32,
    gain: Eased,
    grain_gain: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Hiss {
    ears: [Ear; 2],
    tuned_hz: f32,
    sample_rate_hz: f32,
    round_seconds: f32,
}

impl Hiss {
    /// It will be steered every `round_seconds`.
    pub fn new(sample_rate_hz: f32, round_seconds: f32) -> Self {
        Self { ears: Default::default(), tuned_hz: 0.0, sample_rate_hz, round_seconds }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.sample_rate_hz, self.round_seconds);
    }

    pub fn steer(&mut self, blow: Blow, moment: &Moment<'_>, dice: &mut Dice) {
        let hz = (AIR_HZ + (SNOW_HZ - AIR_HZ) * blow.snow).min(0.35 * self.sample_rate_hz);
        let retune = (hz - self.tuned_hz).abs() > 0.01 * hz;
        if retune {
            self.tuned_hz = hz;
        }
        let density_gain = Noise::density_gain(self.sample_rate_hz);
        for (ear, pan) in self.ears.iter_mut().zip([-1.0, 1.0]) {
            if retune {
                ear.band.tune_bandpass(hz, Q, self.sample_rate_hz);
            }
            let gust = moment.airflow.gust_at(pan).min(1.5);
            let sheet = ear.sheet.drift(self.round_seconds / SHEET_SECONDS, dice);
            let snow = SNOW_SHARE * blow.snow * libm::expf(SHEET_DEPTH * sheet);
            let gain = blow.gain * gust * gust * gust * density_gain;
            let air =
                blow.between(AIR_SHARE) * (1.0 - 0.5 * blow.snow) * (1.0 + AIR_FLUTTER * sheet);
            ear.aim = gain * (air * air + snow * snow).sqrt();
            ear.grain_gain = gain * snow * GRAIN_SIZE * density_gain;
        }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, noise: &mut Noise, out: [&mut Channel; 2]) {
        let glide = BLOCK_FRAMES as f32 / self.sample_rate_hz / GLIDE_SECONDS;
        let grain_chance = GRAINS_PER_SECOND / self.sample_rate_hz;
        let mut source = *noise;
        for (ear, out) in self.ears.iter_mut().zip(out) {
            let (gain, mut hiss) = (ear.gain.follow(ear.aim, glide), SILENT);
            for step in 0..STEPS {
                // The rare samples at either end of the noise's range are the grains.
                let white = source.next(simd);
                let size = ((white.abs() - 1.0) * (1.0 / grain_chance) + 1.0).max(0.0);
                store(white * (size * size * ear.grain_gain + gain), &mut hiss, step);
            }
            ear.band.run(simd, &mut hiss);
            for step in 0..STEPS {
                store(load(simd, out, step) + load(simd, &hiss, step), out, step);
            }
        }
        *noise = source;
    }
}
