//! The first reflections from the ground and what stands nearby, and the ceiling on the sum.
//!
//! They comb the spectrum into the shifting ridges that give a roll its hollow, vowel-like colour.

use fearless_simd::{f32x8, prelude::*};
use sereno_rules::internal::Hash;

use crate::dsp::{Channel, Delay, STEPS, held_within, load, store};
use crate::voice::BLOCK_FRAMES;

const TAPS: usize = 4;
/// Each ear's delays. The nearest are almost shared, and none is under a block at 8 kHz.
const TAP_SECONDS: [[f32; TAPS]; 2] =
    [[0.0087, 0.0139, 0.0233, 0.0371], [0.0089, 0.0143, 0.0227, 0.0383]];
/// The deviation of each reflection's gain, which changes as the sound moves across the sky.
const DEPTH: f32 = 0.3;
const TURN_SECONDS: f64 = 5.0;
const BLOCKS_PER_STEP: u64 = 4;
/// Peaks are left alone up to the knee, and rounded off towards the ceiling of -4 dBFS.
const KNEE: f32 = 0.36;
const CEILING: f32 = 0.63;

#[derive(Clone, Debug)]
pub(super) struct Echoes {
    lines: [Delay; 2],
    tap_frames: [[usize; TAPS]; 2],
    gains: [f32; TAPS],
    /// Keeps the power of the sum the same for any gains.
    scale: f32,
    seed: Hash,
    blocks: u64,
    turns_per_block: f64,
}

impl Echoes {
    pub fn new(sample_rate_hz: f32) -> Self {
        let frames = |seconds: f32| ((seconds * sample_rate_hz) as usize).max(BLOCK_FRAMES);
        let tap_frames = TAP_SECONDS.map(|taps| taps.map(frames));
        Self {
            lines: tap_frames.map(|taps| Delay::new(taps[TAPS - 1])),
            tap_frames,
            gains: [0.0; TAPS],
            scale: 1.0,
            seed: Hash::default(),
            blocks: 0,
            turns_per_block: BLOCK_FRAMES as f64 / f64::from(sample_rate_hz) / TURN_SECONDS,
        }
    }

    pub fn reseed(&mut self, seed: Hash) {
        (self.seed, self.blocks) = (seed, 0);
        (0..TAPS as u64).for_each(|tap| self.move_tap(tap));
    }

    pub fn clear(&mut self) {
        self.lines.iter_mut().for_each(Delay::clear);
    }

    /// Moves one reflection on, by a step far too small to hear.
    pub fn control(&mut self) {
        self.blocks += 1;
        if self.blocks.is_multiple_of(BLOCKS_PER_STEP) {
            self.move_tap(self.blocks / BLOCKS_PER_STEP % TAPS as u64);
        }
    }

    fn move_tap(&mut self, tap: u64) {
        let turns = self.blocks as f64 * self.turns_per_block;
        self.gains[tap as usize] = DEPTH * self.seed.with(tap).wander(turns);
        self.scale = 1.0 / (1.0 + self.gains.iter().map(|gain| gain * gain).sum::<f32>()).sqrt();
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, channels: [&mut Channel; 2]) {
        for (side, channel) in channels.into_iter().enumerate() {
            let (dry, line) = (*channel, &mut self.lines[side]);
            let mut taps = [&dry; TAPS];
            for (tap, frames) in taps.iter_mut().zip(self.tap_frames[side]) {
                *tap = line.read(frames);
            }
            for step in 0..STEPS {
                let mut sum = load(simd, &dry, step);
                for (tap, gain) in taps.iter().zip(self.gains) {
                    sum += load(simd, *tap, step) * gain;
                }
                store(round_off(sum * self.scale), channel, step);
            }
            line.push(&dry);
        }
    }
}

/// A straight line, then a parabola that levels out at the ceiling.
#[inline(always)]
fn round_off<S: Simd>(samples: f32x8<S>) -> f32x8<S> {
    const BEND: f32 = 2.0 * (CEILING - KNEE);
    let held = held_within(samples, -KNEE - BEND, KNEE + BEND);
    let over = held - held_within(held, -KNEE, KNEE);
    held - over * over.abs() * (0.5 / BEND)
}
