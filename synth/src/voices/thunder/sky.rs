//! Turns shocks into sound.
//!
//! Each lane of a filter bank is the shape of a shock from one range, from a far thud to a near
//! crack. A shock rings the lane that suits it, and leaves energy there which sounds as noise: the
//! same wave scattered by rough air and by the land, later and duller.

use std::array::from_fn;
use std::f32::consts::PI;

use fearless_simd::{dispatch, f32x8, prelude::*};
use sereno_rules::internal::Hash;

use super::bolt::Shock;
use super::echoes::Echoes;
use super::tear::Tear;
use crate::dsp::{
    Bank, Channel, Dice, LANES, Lanes, LowBand, Noise, SimdLevel, Tuning, flush, pan_gains,
};
use crate::voice::{BLOCK_FRAMES, Moment};

/// The dullest lane's cutoff, as a base-2 logarithm of hertz (150 Hz), and the step to the next.
const LOWEST_OCTAVE: f32 = 7.23;
const LANE_OCTAVES: f32 = 0.68;
/// Where each lane's spectrum peaks. A shock lengthens as it travels, so far ones are deeper.
const BODY_HZ: Lanes = [50.0, 80.0, 110.0, 130.0, 150.0, 160.0, 160.0, 160.0];
const BODY_Q: f32 = 0.95;
/// Two sections that make a fourth-order low-pass with a round shoulder.
const AIR_Q: [f32; 2] = [0.55, 0.9];
/// The energy of a shock of size 1, as mean square times seconds.
const SHOCK_ENERGY: f32 = 3.4e-4;
/// The share of that which arrives as one clean wave.
const CLEAN_SHARE: f32 = 0.38;

/// A faint part of each shock finds a clearer path, and is this many lanes brighter.
const FRINGE_SHARE: f32 = 0.06;
const FRINGE_LANES: usize = 2;

/// The slow heave of the whole channel, which goes to the deepest lane from any range.
const BOOM_SHARE: f32 = 0.12;

/// One way in which a shock is drawn out.
struct Scatter {
    share: f32,
    seconds: f32,
    /// How many lanes duller it is.
    dulling: usize,
    /// How much of it has lost its direction.
    diffusion: f32,
}

/// By rough air, by the ground nearby, and by hills and cloud.
const SCATTERS: [Scatter; 3] = [
    Scatter { share: 0.4, seconds: 0.02, dulling: 0, diffusion: 0.0 },
    Scatter { share: 0.17, seconds: 0.2, dulling: 0, diffusion: 0.4 },
    Scatter { share: 0.12, seconds: 0.9, dulling: 1, diffusion: 0.9 },
];
/// Once the last bolt is over, what is left drains at least this fast, and then is cut.
const DRAIN_SECONDS: f32 = 0.03;
const DRAINED_SECONDS: f32 = 0.5;
/// Shocks shrink as the mean square nears this, so that the greatest claps still fit.
const CROWDED_POWER: f32 = 0.055;
/// The middle and side gains for a correlation of 0.5 between the ears' noises.
const MIDDLE_AND_SIDE: [f32; 2] = [0.866, 0.5];
/// Thick fog lowers every cutoff by this much.
const FOG_OCTAVES: f32 = 0.5;

#[derive(Clone, Debug)]
struct Ear {
    stages: [Bank; 3],
    /// The mean square in each lane, for each kind of scatter.
    powers: [Lanes; SCATTERS.len()],
    /// This block's clean waves.
    impulses: [Lanes; BLOCK_FRAMES],
}

impl Ear {
    const QUIET: Self = Self {
        stages: [Bank::QUIET; 3],
        powers: [[0.0; LANES]; SCATTERS.len()],
        impulses: [[0.0; LANES]; BLOCK_FRAMES],
    };
}

#[derive(Clone, Debug)]
pub(super) struct Sky {
    ears: [Ear; 2],
    tunings: [Tuning; 3],
    /// The input that gives each lane a mean square of 1, if it is white with a deviation of 1.
    drives: Lanes,
    keeps: [f32; SCATTERS.len()],
    noise: Noise,
    dice: Dice,
    low_band: LowBand,
    echoes: Echoes,
    tear: Tear,
    /// The mean square of all that is scattered, at the louder ear.
    power: f32,
    idle_seconds: f32,
    block_seconds: f32,
}

impl Sky {
    pub fn new(sample_rate_hz: f32) -> Self {
        let low_band = LowBand::new(sample_rate_hz);
        let rate_hz = low_band.tick_rate_hz();
        let cutoff_hz: Lanes =
            from_fn(|lane| libm::exp2f(LOWEST_OCTAVE + LANE_OCTAVES * lane as f32));
        let tune = |(hz, q)| dispatch!(SimdLevel::new(), simd => Tuning::new(simd, hz, [q; LANES], rate_hz));
        let passed_hz = |lane: usize| {
            let band_hz = 0.5 * PI * BODY_HZ[lane] * BODY_Q;
            band_hz * cutoff_hz[lane] / (cutoff_hz[lane] + 1.5 * BODY_HZ[lane])
        };
        Self {
            ears: [Ear::QUIET; 2],
            tunings: [(BODY_HZ, BODY_Q), (cutoff_hz, AIR_Q[0]), (cutoff_hz, AIR_Q[1])].map(tune),
            // Each of the two low-passes doubles what it is given.
            drives: from_fn(|lane| 0.25 * (0.5 * rate_hz / passed_hz(lane)).sqrt()),
            keeps: [0.0; SCATTERS.len()],
            noise: Noise::default(),
            dice: Dice::default(),
            low_band,
            echoes: Echoes::new(sample_rate_hz),
            tear: Tear::new(sample_rate_hz),
            power: 0.0,
            idle_seconds: DRAINED_SECONDS,
            block_seconds: BLOCK_FRAMES as f32 / sample_rate_hz,
        }
    }

    pub fn enter(&mut self, seed: Hash) {
        (self.noise, self.dice) = (Noise::new(seed), Dice::new(seed.named("shocks")));
        self.echoes.reseed(seed.named("echoes"));
        self.fall_silent();
    }

    fn fall_silent(&mut self) {
        (self.ears, self.power, self.idle_seconds) = ([Ear::QUIET; 2], 0.0, DRAINED_SECONDS);
        self.low_band.clear();
        self.echoes.clear();
        self.tear.clear();
    }

    #[inline(always)]
    pub fn is_silent(&self) -> bool {
        self.idle_seconds >= DRAINED_SECONDS
    }

    /// Adds a shock to the next block.
    pub fn receive(&mut self, shock: Shock, moment: &Moment<'_>) {
        let octave = shock.cutoff_octave - FOG_OCTAVES * moment.conditions.fog;
        // Choosing at random between the two nearest lanes makes all the ranges in between.
        let place = (octave - LOWEST_OCTAVE) / LANE_OCTAVES + self.dice.unit();
        let lane = (place as usize).min(LANES - 1);
        let ticks = self.low_band.ticks_per_block();
        let tick = ((shock.offset * ticks as f32) as usize).min(ticks - 1);
        let crowding = self.power / CROWDED_POWER;
        let energy = SHOCK_ENERGY * shock.size * shock.size / (1.0 + crowding * crowding);
        let sign = if self.dice.bits() & 1 == 0 { 1.0 } else { -1.0 };
        let clean = sign * (CLEAN_SHARE * energy * self.low_band.tick_rate_hz()).sqrt();
        let gains = pan_gains(moment.pan(shock.bearing_deg));
        // Woods and streets throw back more than open country does.
        let reflection = 0.6 + 0.6 * moment.acoustics.reverb;
        for (ear, gain) in self.ears.iter_mut().zip(gains) {
            ear.impulses[tick][lane] += clean * gain * self.drives[lane];
            for (powers, scatter) in ear.powers.iter_mut().zip(&SCATTERS) {
                let heard =
                    gain * gain * (1.0 - scatter.diffusion) + 0.5 * scatter.diffusion * reflection;
                let power = energy * heard * (scatter.share / scatter.seconds);
                let lane = lane.saturating_sub(scatter.dulling);
                powers[lane] += power;
                powers[(lane + FRINGE_LANES).min(LANES - 1)] += FRINGE_SHARE * power;
            }
            ear.powers[1][0] += energy * gain * gain * (BOOM_SHARE / SCATTERS[1].seconds);
        }
        self.tear.receive(energy, octave, gains);
    }

    /// Readies the next block, after its shocks. `rolling` is whether any bolt is under way.
    pub fn control(&mut self, rolling: bool) {
        if self.is_silent() && !rolling {
            return;
        }
        self.idle_seconds = if rolling { 0.0 } else { self.idle_seconds + self.block_seconds };
        if self.is_silent() {
            return self.fall_silent();
        }
        let longest_seconds = if rolling { f32::MAX } else { DRAIN_SECONDS };
        for (keep, scatter) in self.keeps.iter_mut().zip(&SCATTERS) {
            let seconds = scatter.seconds.min(longest_seconds);
            *keep = (seconds - 0.5 * self.block_seconds) / (seconds + 0.5 * self.block_seconds);
        }
        self.echoes.control();
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, [left, right]: [&mut Channel; 2]) {
        if self.is_silent() {
            return;
        }
        self.ring(simd);
        self.low_band.raise(simd, 0, left);
        self.low_band.raise(simd, 1, right);
        self.tear.add(simd, &mut self.noise, [left, right]);
        self.echoes.run(simd, [left, right]);
    }

    /// Lets one ear's scattered energy decay by a block, and gives the gain of its noise.
    #[inline(always)]
    fn scatter<S: Simd>(&mut self, simd: S, side: usize) -> f32x8<S> {
        let mut total = f32x8::splat(simd, 0.0);
        for (powers, keep) in self.ears[side].powers.iter_mut().zip(self.keeps) {
            let power = f32x8::load_array(simd, *powers);
            total += power;
            *powers = flush(power * keep).to_array();
        }
        self.power = self.power.max(total.reduce_sum());
        // The noise is even over ±1, so its mean square is a third.
        (total * 3.0).sqrt() * f32x8::load_array(simd, self.drives)
    }

    #[inline(always)]
    fn ring<S: Simd>(&mut self, simd: S) {
        self.power = 0.0;
        let gains = [self.scatter(simd, 0), self.scatter(simd, 1)];
        let ([left, right], [body, first, second]) = (&mut self.ears, &self.tunings);
        let mut banks = [
            [
                left.stages[0].open(simd, body),
                left.stages[1].open(simd, first),
                left.stages[2].open(simd, second),
            ],
            [
                right.stages[0].open(simd, body),
                right.stages[1].open(simd, first),
                right.stages[2].open(simd, second),
            ],
        ];
        let shares =
            [f32x8::splat(simd, MIDDLE_AND_SIDE[0]), f32x8::splat(simd, MIDDLE_AND_SIDE[1])];
        let mut noise = self.noise;
        for tick in 0..self.low_band.ticks_per_block() {
            let [middle, apart] = noise.pair(simd, shares);
            let noises = [middle + apart, middle - apart];
            for side in 0..2 {
                let impulses = std::mem::take(&mut self.ears[side].impulses[tick % BLOCK_FRAMES]);
                let [body, first, second] = &mut banks[side];
                let [_, wave] =
                    body.tick(noises[side] * gains[side] + f32x8::load_array(simd, impulses));
                self.low_band.put(side, tick, second.tick_steeply(first.tick_steeply(wave)));
            }
        }
        self.noise = noise;
        for (ear, [body, first, second]) in self.ears.iter_mut().zip(banks) {
            ear.stages[0].close(body);
            ear.stages[1].close(first);
            ear.stages[2].close(second);
        }
    }
}
