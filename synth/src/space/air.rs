//! The faint hush of far-off air, so that a pause between calls is not digital silence.

use fearless_simd::Simd;
use fundsp::prelude32::{BufferMut, BufferRef, U0, U2};
use sereno_rules::internal::Hash;

use crate::dsp::{
    Eased, Filter, Kernel, Noise, Ramp, SILENT, STEPS, channels_mut, db_to_gain, load, store,
};
use crate::voice::{BLOCK_FRAMES, Moment};

/// This band is flat from 60 to 240 Hz, and falls by 6 dB an octave on either side.
const CENTRE_HZ: f32 = 120.0;
const Q: f32 = 0.65;
/// Brings that band of noise to a deviation of 1.
const MAKE_UP_GAIN: f32 = 15.8;
/// The middle and side gains for a correlation of 0.5 between the ears.
const MIDDLE_AND_SIDE: [f32; 2] = [0.866, 0.5];

#[derive(Clone, Debug)]
pub(crate) struct Air {
    noise: Noise,
    bands: [Filter; 2],
    full_gain: f32,
    amount: Eased,
    gain: Ramp,
    ease: f32,
}

impl Air {
    /// A bed whose RMS is `level_db` under full scale, or none.
    pub fn new(level_db: Option<f32>, sample_rate_hz: f32) -> Self {
        let mut band = Filter::default();
        band.tune_bandpass(CENTRE_HZ, Q, sample_rate_hz);
        Self {
            noise: Noise::default(),
            bands: [band; 2],
            full_gain: level_db.map_or(0.0, db_to_gain)
                * MAKE_UP_GAIN
                * Noise::density_gain(sample_rate_hz),
            amount: Eased::default(),
            gain: Ramp::default(),
            ease: BLOCK_FRAMES as f32 / sample_rate_hz / 0.3,
        }
    }

    pub fn enter(&mut self, moment: &Moment<'_>, seed: Hash) {
        self.noise = Noise::new(seed);
        self.bands.iter_mut().for_each(Filter::clear);
        self.amount.jump(moment.acoustics.air);
        self.gain.jump(0.0);
    }

    pub fn control(&mut self, moment: &Moment<'_>) {
        let amount = self.amount.follow(moment.acoustics.air, self.ease);
        // It breathes with the same gusts as everything else.
        self.gain.aim(self.full_gain * amount * moment.bed_gain * moment.airflow.gust_at(0.0));
    }
}

impl Kernel for Air {
    type Inputs = U0;
    type Outputs = U2;

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, _: &BufferRef, output: &mut BufferMut) {
        let [left, right] = channels_mut(output);
        if self.gain.holds(0.0) {
            (*left, *right) = (SILENT, SILENT);
            return;
        }
        let mut parts = [SILENT; 2];
        for ((part, band), share) in parts.iter_mut().zip(&mut self.bands).zip(MIDDLE_AND_SIDE) {
            self.noise.fill(simd, share, part);
            band.run(simd, part);
        }
        for step in 0..STEPS {
            let (middle, side) = (load(simd, &parts[0], step), load(simd, &parts[1], step));
            store((middle + side) * self.gain.at(simd, step), left, step);
            store((middle - side) * self.gain.at(simd, step), right, step);
        }
    }
}
