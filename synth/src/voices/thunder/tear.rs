//! The ripping top of a near strike, which the air has not yet had room to take away.

use fearless_simd::prelude::*;

use crate::dsp::{Channel, Filter, Noise, SILENT, STEPS, load, store};
use crate::voice::BLOCK_FRAMES;

/// Shocks tear from the first cutoff (1.3 kHz) and fully from the second (4.1 kHz), in octaves.
const CUTOFF_OCTAVES: [f32; 2] = [10.3, 12.0];
const CORNER_HZ: f32 = 3600.0;
const Q: f32 = 0.7;
/// Each shock makes a burst short enough to be heard apart from the next, and leaves a wash.
const DECAY_SECONDS: [f32; 2] = [0.004, 0.16];
/// Their energies, before the low-pass takes most of them, over the shock's.
const SHARES: [f32; 2] = [0.16, 0.14];
/// After the low-pass this is 90 dB down, and under a roll that is far louder.
const SILENT_POWER: f32 = 1e-8;

#[derive(Clone, Debug)]
pub(super) struct Tear {
    tops: [Filter; 2],
    /// Of the burst and the wash, at each ear.
    powers: [[f32; 2]; 2],
    keeps: [f32; 2],
    powers_per_energy: [f32; 2],
}

impl Tear {
    pub fn new(sample_rate_hz: f32) -> Self {
        let mut top = Filter::default();
        top.tune_lowpass(CORNER_HZ, Q, sample_rate_hz);
        let block_seconds = BLOCK_FRAMES as f32 / sample_rate_hz;
        let keeps = DECAY_SECONDS.map(|seconds| libm::expf(-block_seconds / seconds));
        let density = Noise::density_gain(sample_rate_hz);
        let scale = density * density / block_seconds;
        Self {
            tops: [top; 2],
            powers: Default::default(),
            keeps,
            powers_per_energy: [0, 1].map(|part| SHARES[part] * (1.0 - keeps[part]) * scale),
        }
    }

    pub fn clear(&mut self) {
        self.tops.iter_mut().for_each(Filter::clear);
        self.powers = Default::default();
    }

    pub fn receive(&mut self, energy: f32, cutoff_octave: f32, gains: [f32; 2]) {
        let [from, full] = CUTOFF_OCTAVES;
        let nearness = ((cutoff_octave - from) / (full - from)).clamp(0.0, 1.0);
        for (powers, gain) in self.powers.iter_mut().zip(gains) {
            for (power, per_energy) in powers.iter_mut().zip(self.powers_per_energy) {
                *power += energy * per_energy * (nearness * gain) * (nearness * gain);
            }
        }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, noise: &mut Noise, out: [&mut Channel; 2]) {
        for (side, out) in out.into_iter().enumerate() {
            let [burst, wash] = self.powers[side];
            if burst + wash == 0.0 {
                continue;
            }
            let mut rip = SILENT;
            noise.fill(simd, (burst + wash).sqrt(), &mut rip);
            self.tops[side].run(simd, &mut rip);
            for step in 0..STEPS {
                store(load(simd, out, step) + load(simd, &rip, step), out, step);
            }
            for (power, keep) in self.powers[side].iter_mut().zip(self.keeps) {
                *power = if *power < SILENT_POWER { 0.0 } else { *power * keep };
            }
        }
    }
}
