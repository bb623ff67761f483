//! One tree: where it stands, and how it answers the wind.

use std::f32::consts::TAU;

use sereno_rules::internal::Hash;

use crate::dsp::{Arrivals, Bands, Dice, Eased, pan_powers, ratio_of};
use crate::voice::Moment;

/// Under this air speed, leaves hang still.
const STIRRING_MPS: f32 = 1.0;
/// A speed this far over that has a stir of 1.
const BREEZE_MPS: f32 = 3.0;
/// The dullest and the brightest kinds of leaf, as power in each band.
const BROAD_LEAF: Bands = Bands([0.0, 0.002, 0.02, 0.11, 0.27, 0.34, 0.21, 0.05]);
const SMALL_LEAF: Bands = Bands([0.0, 0.0, 0.005, 0.03, 0.10, 0.29, 0.40, 0.18]);
/// What the air leaves of the farthest tree.
const FAR_AWAY: Bands = Bands([1.0, 1.0, 1.0, 1.0, 0.9, 0.7, 0.4, 0.15]);
/// A bough swings for a few beats after it is pushed.
const SWAY_DAMPING: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tree {
    /// Its share of the power, by band.
    pub colour: Bands,
    /// From 1 for the tree overhead, down towards 0.
    pub nearness: f32,
    pub ear_powers: [f32; 2],
    /// How hard its leaves are moving: 1 in a gentle breeze.
    pub stir: f32,
    pub contacts: Arrivals,
    bearing_deg: f32,
    lag_seconds: f32,
    sway_hz: f32,
    gust: Eased,
    /// The boughs' swing and its speed, each with a deviation near 1.
    sway: [f32; 2],
    /// The small eddies that reach this tree and no other.
    eddy: f32,
}

impl Tree {
    /// The tree that is `rank`th nearest of `count`. The same seed plants the same wood.
    pub fn plant(seed: Hash, rank: usize, count: usize) -> Self {
        // Steps of the golden angle leave no side bare, and set the two nearest far apart.
        let bearing_deg = seed.between(0.0, 360.0) + 137.5 * rank as f32;
        let (own, farness) = (seed.with(rank as u64), rank as f32 / (count - 1) as f32);
        let nearness = 1.0 / (1.0 + 0.45 * rank as f32);
        let leaf = BROAD_LEAF.towards(SMALL_LEAF, own.named("leaf").unit());
        Self {
            colour: leaf * Bands([1.0; 8]).towards(FAR_AWAY, farness) * nearness,
            nearness,
            bearing_deg,
            lag_seconds: own.named("lag").between(0.25, 0.6) + 1.3 * farness,
            sway_hz: own.named("sway").between(0.5, 1.3),
            ..Self::default()
        }
    }

    /// Moves on by `seconds`, or goes straight to where the wind has it if `settling`.
    pub fn blow(&mut self, moment: &Moment<'_>, wind: Wind, dice: &mut Dice) {
        let pan = moment.pan(self.bearing_deg);
        self.ear_powers = pan_powers(0.9 * pan);
        let ease = if wind.settling { 1.0 } else { wind.seconds / self.lag_seconds };
        let gust = self.gust.follow(moment.airflow.gust_at(pan), ease);

        let turn = TAU * self.sway_hz * wind.seconds;
        let [swing, speed] = &mut self.sway;
        *speed += (2.0 * SWAY_DAMPING * turn).sqrt() * dice.bell()
            - turn * (*swing + SWAY_DAMPING * *speed);
        *swing += turn * *speed;
        let fade = wind.seconds / 0.12;
        self.eddy += (2.0 * fade).sqrt() * dice.bell() - fade * self.eddy;

        let speed_mps = wind.mean_mps * gust;
        let steady = (speed_mps - STIRRING_MPS).max(0.0) / BREEZE_MPS + 0.1 * gust;
        // A far tree is many boughs at once, so it is steadier.
        self.stir = steady * ratio_of(self.nearness * (0.3 * *swing + 0.2 * self.eddy));
    }
}

/// One step of the wind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wind {
    pub mean_mps: f32,
    pub seconds: f32,
    pub settling: bool,
}
