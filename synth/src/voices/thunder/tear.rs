//! The ripping top of a near strike, which the air has not yet had room to take away.

use fearless_simd::prelude::*;

use crate::dsp::{Channel, Filter, Noise, SILENT, STEPS, load, store};
use crate::voice::BLOCK_FRAMES;

/// Shocks tear from the first cutoff (2 kHz) and fully from the second (5.8 kHz), in octaves.
const CUTOFF_OCTAVES: [f32; 2] = [10.3, 12.0];
const CORNER_HZ: f32 = 3600.0;
const Q: f32 = 0.7;
/// Each shock's burst is short enough to be heard apart from the next.
const BURST_SECONDS: f32 = 0.004;
/// The burst's energy, before the band takes most of it, over the shock's.
const SHARE: f32 = 0.2;
/// 120 dB down.
const SILENT_POWER: f32 = 1e-12;

#[derive(Clone, Debug)]
pub(super) struct Tear {
    bands: [Filter; 2],
    powers: [f32; 2],
    keep: f32,
    power_per_energy: f32,
}

impl Tear {
    pub fn new(sample_rate_hz: f32) -> Self {
        let mut band = Filter::default();
        band.tune_lowpass(CORNER_HZ, Q, sample_rate_hz);
        let block_seconds = BLOCK_FRAMES as f32 / sample_rate_hz;
        let keep = libm::expf(-block_seconds / BURST_SECONDS);
        let density = Noise::density_gain(sample_rate_hz);
        Self {
            bands: [band; 2],
            powers: [0.0; 2],
            keep,
            power_per_energy: SHARE * density * density * (1.0 - keep) / block_seconds,
        }
    }

    pub fn clear(&mut self) {
        self.bands.iter_mut().for_each(Filter::clear);
        self.powers = [0.0; 2];
    }

    pub fn receive(&mut self, energy: f32, cutoff_octave: f32, gains: [f32; 2]) {
        let [from, full] = CUTOFF_OCTAVES;
        let nearness = ((cutoff_octave - from) / (full - from)).clamp(0.0, 1.0);
        for (power, gain) in self.powers.iter_mut().zip(gains) {
            *power += energy * self.power_per_energy * (nearness * gain) * (nearness * gain);
        }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, noise: &mut Noise, out: [&mut Channel; 2]) {
        if self.powers[0] + self.powers[1] < SILENT_POWER {
            self.powers = [0.0; 2];
            return;
        }
        for (side, out) in out.into_iter().enumerate() {
            let mut burst = SILENT;
            noise.fill(simd, self.powers[side].sqrt(), &mut burst);
            self.bands[side].run(simd, &mut burst);
            for step in 0..STEPS {
                store(load(simd, out, step) + load(simd, &burst, step), out, step);
            }
            self.powers[side] *= self.keep;
        }
    }
}
