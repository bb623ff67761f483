//! Stereo noise in eight bands, each with a power that may change every block.
//!
//! A splash or a leaf's scrape is then a few numbers added to an envelope, so thousands a second
//! cost little more than none.

use std::array::from_fn;
use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul};

use fearless_simd::{f32x4, f32x8, i32x8, prelude::*};
use fundsp::F32x;
use sereno_rules::internal::Hash;

use super::lanes::{Channel, LANES, STEPS, TINY, flush, load, store, twice};
use super::{Dice, Noise, db_to_gain};
use crate::voice::BLOCK_FRAMES;

const CENTRES_HZ: [f32; LANES] = [140.0, 280.0, 540.0, 1050.0, 2000.0, 3800.0, 6900.0, 11_500.0];
/// As narrow as they can be while neighbours join within 1.5 dB.
const Q: f32 = 1.8;
/// Waves this long reach both ears alike, so the ears share the noise of the lowest bands.
const SHARED_BANDS: usize = 2;
/// A power of -140 dB is silence.
const SILENT_POWER: f32 = 1e-14;

/// A power for each band. They lie near 0.14, 0.28, 0.5, 1, 2, 4, 7 and 12 kHz.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bands(pub [f32; LANES]);

impl Bands {
    pub const SILENT: Self = Self([0.0; LANES]);
    /// A factor that changes no band.
    pub const FLAT: Self = Self([1.0; LANES]);

    /// The powers of `levels_db`.
    pub fn from_db(levels_db: [f32; LANES]) -> Self {
        Self(levels_db.map(|db| db_to_gain(2.0 * db)))
    }

    /// The same shape with a total power of 1.
    pub fn normalised(self) -> Self {
        self * (1.0 / self.0.iter().sum::<f32>())
    }

    /// The straight line from this, at a `share` of 0, to `other`, at 1.
    #[inline]
    pub fn towards(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }

    /// Each band scaled by chance, by 1 on average, so that no two bursts have the same colour.
    #[inline]
    pub fn speckled(self, dice: &mut Dice) -> Self {
        const MEAN_SQUARE_OF_A_NIBBLE: f32 = 77.5;
        let bits = dice.bits();
        let nibbles = Self(from_fn(|band| ((bits >> (4 * band)) & 15) as f32));
        self * nibbles * nibbles * (1.0 / MEAN_SQUARE_OF_A_NIBBLE)
    }

    /// With whatever is too faint to hear set to zero.
    #[inline]
    pub fn flushed(self) -> Self {
        Self(from_fn(|band| if self.0[band] < SILENT_POWER { 0.0 } else { self.0[band] }))
    }
}

impl Add for Bands {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self((F32x::from_array(self.0) + F32x::from_array(other.0)).to_array())
    }
}

impl Mul for Bands {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self((F32x::from_array(self.0) * F32x::from_array(other.0)).to_array())
    }
}

impl Mul<f32> for Bands {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        self * Self([factor; LANES])
    }
}

/// The envelope of many bursts of noise, each swelling and dying away at the same pace.
#[derive(Clone, Debug)]
pub(crate) struct Bursts {
    /// For each ear, the energy yet to be let out, and the power that it is coming out at.
    stored: [Bands; 2],
    power: [Bands; 2],
    rise: f32,
    fall: f32,
    blocks_per_second: f32,
}

impl Bursts {
    pub fn new(rise_seconds: f32, fall_seconds: f32, sample_rate_hz: f32) -> Self {
        let blocks_per_second = sample_rate_hz / BLOCK_FRAMES as f32;
        let share = |seconds: f32| 1.0 - libm::expf(-1.0 / (seconds * blocks_per_second));
        Self {
            stored: Default::default(),
            power: Default::default(),
            rise: share(rise_seconds),
            fall: share(fall_seconds),
            blocks_per_second,
        }
    }

    pub fn clear(&mut self) {
        (self.stored, self.power) = Default::default();
    }

    /// Starts a burst. Its energy at each ear is in power × seconds.
    #[inline]
    pub fn add(&mut self, colour: Bands, [left, right]: [f32; 2]) {
        self.stored = [self.stored[0] + colour * left, self.stored[1] + colour * right];
    }

    /// The power at each ear in the next block.
    #[inline]
    pub fn next(&mut self) -> [Bands; 2] {
        for (stored, power) in self.stored.iter_mut().zip(&mut self.power) {
            let released = *stored * (self.rise * self.blocks_per_second);
            *power = power.towards(released, self.fall).flushed();
            *stored = (*stored * (1.0 - self.rise)).flushed();
        }
        self.power
    }
}

/// A resonator for each band and ear, with one band to a lane.
#[derive(Clone, Debug)]
pub(crate) struct Hiss {
    noise: Noise,
    feedback: [[f32; LANES]; 2],
    /// Turns a full-scale integer into noise that leaves its band with a power of 1.
    unit_gains: [f32; LANES],
    powers: [Bands; 2],
    /// For each ear, the last two outputs of every resonator, and of their sum.
    states: [[[f32; LANES]; 2]; 2],
    last_sums: [[f32; 2]; 2],
}

impl Hiss {
    pub fn new(sample_rate_hz: f32) -> Self {
        let (mut feedback, mut unit_gains) = ([[0.0; LANES]; 2], [0.0; LANES]);
        let fitting = CENTRES_HZ.into_iter().take_while(|&hz| hz < 0.48 * sample_rate_hz);
        for (band, hz) in fitting.enumerate() {
            let half_width = PI * hz / Q / sample_rate_hz;
            let damping = libm::tanf(half_width.min(1.0));
            feedback[0][band] = 2.0 * libm::cosf(TAU * hz / sample_rate_hz) / (1.0 + damping);
            feedback[1][band] = (damping - 1.0) / (1.0 + damping);
            // Even noise has a power of a third, and the band passes `half_width` of that.
            unit_gains[band] =
                damping / (1.0 + damping) * (3.0 / half_width).sqrt() / i32::MAX as f32;
        }
        Self {
            noise: Noise::default(),
            feedback,
            unit_gains,
            powers: Default::default(),
            states: Default::default(),
            last_sums: Default::default(),
        }
    }

    pub fn restart(&mut self, seed: Hash) {
        self.noise = Noise::new(seed);
        (self.powers, self.states, self.last_sums) = Default::default();
    }

    /// Sets the next block's power at each ear. It scales what feeds the bands, so it cannot click.
    #[inline]
    pub fn set_powers(&mut self, [left, right]: [Bands; 2]) {
        self.powers = [left.flushed(), right.flushed()];
    }

    /// Adds one block to both channels.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, out: &mut [&mut Channel; 2]) {
        if self.last_sums == [[0.0; 2]; 2] && self.powers == [Bands::SILENT; 2] {
            return;
        }
        let mut sums = [[0.0; BLOCK_FRAMES + 2]; 2];
        self.resonate(simd, &mut sums);
        for ear in 0..2 {
            let sums = &mut sums[ear];
            [sums[0], sums[1]] = self.last_sums[ear];
            self.last_sums[ear] = [sums[BLOCK_FRAMES], sums[BLOCK_FRAMES + 1]]
                .map(|sum| if sum.abs() < TINY { 0.0 } else { sum });
            // Every band has the same zeros, at DC and Nyquist, so they are applied once.
            for step in 0..STEPS {
                let passed = load(simd, &sums[2..], step) - load(simd, sums, step);
                store(load(simd, out[ear], step) + passed, out[ear], step);
            }
        }
    }

    /// Writes the sum of each ear's resonators, after two places left for the last block's.
    #[inline(always)]
    fn resonate<S: Simd>(&mut self, simd: S, sums: &mut [[f32; BLOCK_FRAMES + 2]; 2]) {
        let zero = f32x8::splat(simd, 0.0);
        let (mut gains, mut newer, mut older) = ([zero; 2], [zero; 2], [zero; 2]);
        twice!(|ear| {
            gains[ear] = f32x8::load_array(simd, self.powers[ear].0).sqrt()
                * f32x8::load_array(simd, self.unit_gains);
            newer[ear] = f32x8::load_array(simd, self.states[ear][0]);
            older[ear] = f32x8::load_array(simd, self.states[ear][1]);
        });
        let first = f32x8::load_array(simd, self.feedback[0]);
        let second = f32x8::load_array(simd, self.feedback[1]);
        let shared = i32x8::from_fn(simd, |band| band as i32).simd_lt(SHARED_BANDS as i32);
        let mut noise = self.noise;
        for start in (2..BLOCK_FRAMES + 2).step_by(4) {
            let mut folded = [[f32x4::splat(simd, 0.0); 2]; 4];
            for frame in &mut folded {
                // The high half of each word goes to one ear, and the low half to the other.
                let bits: i32x8<S> = noise.bits(simd).bitcast();
                let inputs = [bits, shared.select(bits, bits << 16)];
                twice!(|ear| {
                    let fed = inputs[ear].to_float::<f32x8<S>>() * gains[ear];
                    let output = (fed + older[ear] * second) + newer[ear] * first;
                    (older[ear], newer[ear]) = (newer[ear], output);
                    let (low, high) = output.split();
                    frame[ear] = low + high;
                });
            }
            twice!(|ear| {
                let early = add_pairs(folded[0][ear], folded[1][ear]);
                let late = add_pairs(folded[2][ear], folded[3][ear]);
                add_pairs(early, late).store_slice(&mut sums[ear][start..start + 4]);
            });
        }
        self.noise = noise;
        twice!(|ear| {
            self.states[ear] = [flush(newer[ear]).to_array(), flush(older[ear]).to_array()];
        });
    }
}

/// The sums of neighbouring lanes. Unlike `reduce_sum`, its order is the same on every path.
#[inline(always)]
fn add_pairs<S: Simd>(first: f32x4<S>, second: f32x4<S>) -> f32x4<S> {
    first.unzip_low(second) + first.unzip_high(second)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dsp::SILENT;
    use fearless_simd::{Level, dispatch};

    #[test]
    fn a_band_comes_out_at_the_power_that_was_set() {
        for band in 0..LANES - 1 {
            let (mut hiss, mut energy) = (Hiss::new(96_000.0), 0.0);
            hiss.set_powers([Bands(from_fn(|at| f32::from(at == band))), Bands::SILENT]);
            for _ in 0..6000 {
                let (mut left, mut right) = (SILENT, SILENT);
                dispatch!(Level::new(), simd => hiss.add(simd, &mut [&mut left, &mut right]));
                energy += left.iter().map(|sample| sample * sample).sum::<f32>();
                assert_eq!(right, SILENT);
            }
            let power = energy / (6000 * BLOCK_FRAMES) as f32;
            assert!((0.8..1.2).contains(&power), "band {band}: {power}");
        }
    }

    #[test]
    fn a_burst_lets_out_its_energy_at_any_rate_and_then_stops() {
        for sample_rate_hz in [8000.0, 192_000.0] {
            let mut bursts = Bursts::new(0.003, 0.007, sample_rate_hz);
            bursts.add(Bands::FLAT, [1.0, 0.0]);
            let sum: f32 = (0..3000).map(|_| bursts.next()[0].0[0]).sum();
            assert!((sum * BLOCK_FRAMES as f32 / sample_rate_hz - 1.0).abs() < 0.01);
            assert_eq!(bursts.next(), [Bands::SILENT; 2]);
        }
    }
}
