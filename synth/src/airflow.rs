//! The gusts as the listener meets them, worked out once for all voices.

use sereno_rules::internal::gust;

use crate::dsp::{Eased, pan_of};

/// The deviation of the speed's logarithm: between that over grass and that over woods.
const TURBULENCE: f32 = 0.19;
/// How long a gust from the side takes from the edge of the stereo field to its middle.
const CROSSING_SECONDS: f32 = 0.7;
/// The fastest eddy turns in 0.4 s, so this grid and a straight line between lose nothing.
const STEP_SECONDS: f64 = 0.04;

/// The air speed at the left, the middle and the right.
#[derive(Clone, Debug, Default)]
pub(crate) struct Airflow {
    mean_mps: Eased,
    from_pan: Eased,
    gusts: [f32; 3],
    slopes: [f32; 3],
    blocks_to_go: u32,
    started: bool,
}

/// What moves the air.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weathervane {
    pub seed: u64,
    pub real_seconds: f64,
    pub mean_mps: f32,
    /// Where the wind comes from, clockwise from straight ahead.
    pub relative_bearing_deg: f32,
}

impl Airflow {
    /// Moves on by one block.
    pub fn advance(&mut self, vane: Weathervane, block_seconds: f32) {
        if !self.started {
            self.mean_mps.jump(vane.mean_mps);
            self.from_pan.jump(pan_of(vane.relative_bearing_deg));
            self.gusts = self.gusts_at(vane.seed, vane.real_seconds);
            self.started = true;
        }
        self.mean_mps.follow(vane.mean_mps, block_seconds / 0.4);
        if self.blocks_to_go == 0 {
            self.blocks_to_go = (STEP_SECONDS as f32 / block_seconds) as u32 + 1;
            let step_seconds = self.blocks_to_go as f32 * block_seconds;
            self.from_pan.follow(pan_of(vane.relative_bearing_deg), step_seconds / 0.5);
            let next = self.gusts_at(vane.seed, vane.real_seconds + f64::from(step_seconds));
            // Real gusts stay under this; it eases a jump of the clock or the seed.
            let most = 2.0 * step_seconds;
            self.slopes = [0, 1, 2].map(|place| {
                (next[place] - self.gusts[place]).clamp(-most, most) / self.blocks_to_go as f32
            });
        }
        self.blocks_to_go -= 1;
        for (gust, slope) in self.gusts.iter_mut().zip(self.slopes) {
            *gust += slope;
        }
    }

    fn gusts_at(&self, seed: u64, real_seconds: f64) -> [f32; 3] {
        [-1.0, 0.0, 1.0].map(|pan: f32| {
            let ahead_seconds = pan * self.from_pan.value() * CROSSING_SECONDS;
            libm::expf(TURBULENCE * gust(seed, real_seconds + f64::from(ahead_seconds)))
        })
    }

    /// The mean speed, eased.
    pub fn mean_mps(&self) -> f32 {
        self.mean_mps.value()
    }

    /// The side that the wind comes from, from -1 (left) to 1 (right), eased.
    pub fn source_pan(&self) -> f32 {
        self.from_pan.value()
    }

    /// The speed over its mean at `pan`: about 1, and seldom outside 0.6 to 1.6.
    pub fn gust_at(&self, pan: f32) -> f32 {
        let [left, middle, right] = self.gusts;
        middle + pan.abs() * (if pan < 0.0 { left } else { right } - middle)
    }
}
