//! Eight bands of noise, each with its own pitch, width, level and place.

use std::f32::consts::PI;

use fearless_simd::{f32x8, prelude::*};

use crate::dsp::{Bank, LANES, Lanes, LowBand, Noise, Tuning, flush};

/// Smooths the steps between one steering and the next.
const GLIDE_SECONDS: f32 = 0.02;

/// What one band is to sound like.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub hz: f32,
    pub q: f32,
    pub rms: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Choir {
    /// Pitch, Q, drive, left gain and right gain.
    aims: [Lanes; 5],
    glided: [Lanes; 5],
    stages: [Bank; 2],
    tick_rate_hz: f32,
    glide: f32,
}

impl Choir {
    pub fn new(tick_rate_hz: f32, block_seconds: f32) -> Self {
        Self {
            aims: [[1.0; LANES]; 5],
            glided: [[1.0; LANES]; 5],
            stages: Default::default(),
            tick_rate_hz,
            glide: block_seconds / (block_seconds + GLIDE_SECONDS),
        }
    }

    pub fn steer(&mut self, lane: usize, Note { hz, q, rms, pan }: Note) {
        // Both stages together pass π·hz·q³/4 hertz of the noise, whose power is a third.
        let drive = rms * (6.0 * self.tick_rate_hz / (PI * hz * q * q * q)).sqrt();
        let [left, right] = [(0.5 - 0.48 * pan).sqrt(), (0.5 + 0.48 * pan).sqrt()];
        for (aims, value) in self.aims.iter_mut().zip([hz, q, drive, left, right]) {
            aims[lane] = value;
        }
    }

    /// Forgets the past and goes straight to what it was last steered to.
    pub fn settle(&mut self) {
        (self.glided, self.stages) = (self.aims, Default::default());
    }

    /// Moves on by a block, and gives the tuning with the drive and the two gains.
    #[inline(always)]
    fn glide<S: Simd>(&mut self, simd: S) -> (Tuning, [f32x8<S>; 3]) {
        let mut values = [f32x8::splat(simd, 0.0); 5];
        for (index, value) in values.iter_mut().enumerate() {
            let last = f32x8::load_array(simd, self.glided[index]);
            *value = flush(last + (f32x8::load_array(simd, self.aims[index]) - last) * self.glide);
            self.glided[index] = value.to_array();
        }
        let tuning = Tuning::new(simd, self.glided[0], self.glided[1], self.tick_rate_hz);
        (tuning, [values[2], values[3], values[4]])
    }
}

/// Makes a block of the bed and the howls. Run together, each fills the other's waits.
#[inline(always)]
pub(super) fn sing<S: Simd>(
    simd: S,
    [bed, howls]: &mut [Choir; 2],
    noise: &mut Noise,
    out: &mut LowBand,
) {
    let (bed_tuning, [bed_drive, bed_left, bed_right]) = bed.glide(simd);
    let (howl_tuning, [howl_drive, howl_left, howl_right]) = howls.glide(simd);
    let mut bed_band = bed.stages[0].open(simd, &bed_tuning);
    let mut bed_top = bed.stages[1].open(simd, &bed_tuning);
    let mut howl_band = howls.stages[0].open(simd, &howl_tuning);
    let mut howl_top = howls.stages[1].open(simd, &howl_tuning);
    let mut source = *noise;
    for tick in 0..out.ticks_per_block() {
        let [bed_noise, howl_noise] = source.pair(simd, [bed_drive, howl_drive]);
        let [_, band] = bed_band.tick(bed_noise);
        let [rush, _] = bed_top.tick(band);
        let [_, band] = howl_band.tick(howl_noise);
        let [howl, _] = howl_top.tick(band);
        out.put(0, tick, rush * bed_left + howl * howl_left);
        out.put(1, tick, rush * bed_right + howl * howl_right);
    }
    *noise = source;
    bed.stages[0].close(bed_band);
    bed.stages[1].close(bed_top);
    howls.stages[0].close(howl_band);
    howls.stages[1].close(howl_top);
}
