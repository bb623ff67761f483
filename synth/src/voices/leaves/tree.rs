//! One tree: where it stands, and how it answers the wind.

use std::f32::consts::TAU;

use sereno_rules::internal::Hash;

use super::contacts::{Contacts, Touch};
use crate::dsp::{Arrivals, Bands, Dice, Eased, pan_powers, ratio_of};
use crate::voice::Moment;

/// Under this air speed, leaves hang all but still.
const STIRRING_MPS: f32 = 1.5;
/// A speed this far over that has a draught of 1.
const BREEZE_MPS: f32 = 3.0;
/// What is left of the draught in a calm, so that the voice is never silent.
const CALM_DRAUGHT: f32 = 0.28;
/// The dullest and the brightest kinds of leaf, as power in each band.
const BROAD_LEAF: Bands = Bands([0.0, 0.0, 0.0, 0.03, 0.2, 0.5, 0.25, 0.02]);
const SMALL_LEAF: Bands = Bands([0.0, 0.0, 0.0, 0.01, 0.06, 0.32, 0.54, 0.07]);
/// What the air leaves of the farthest tree.
const FAR_AWAY: Bands = Bands([1.0, 1.0, 1.0, 1.0, 0.9, 0.7, 0.4, 0.15]);
/// The air itself in the twigs, against the nearest tree's rustle: in a breeze, and in a gale.
const MURMUR: Bands = Bands([0.11, 0.11, 0.05, 0.005, 0.0, 0.0, 0.0, 0.0]);
const ROAR: Bands = Bands([0.06, 0.13, 0.22, 0.17, 0.06, 0.0, 0.0, 0.0]);
/// The draught at which the one is half way to the other.
const HALF_ROAR_DRAUGHT: f32 = 7.0;
/// A bough swings for a beat or two after it is pushed.
const SWAY_DAMPING: f32 = 0.7;
const EDDY_SECONDS: f32 = 0.15;
/// How far the swing and the eddies move the nearest tree's stir, in doublings.
const SWAY_DEPTH: f32 = 0.55;
const EDDY_DEPTH: f32 = 0.27;
/// The nearest tree's contacts that are heard apart from the rest, at a stir of 1.
const SCRAPES_PER_SECOND: f32 = 75.0;
const FLUTTERS_PER_SECOND: f32 = 3.5;
/// The flutters' share of the power of those contacts.
const FLUTTER_SHARE: f32 = 0.55;

/// One step of the wind, and the state of the leaves that it blows through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wind {
    pub mean_mps: f32,
    pub seconds: f32,
    /// The trees go straight to where the wind has them.
    pub settling: bool,
    /// The power of the nearest tree's rustle at a stir of 1.
    pub power: f32,
    pub tint: Bands,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tree {
    colour: Bands,
    /// From 1 for the tree overhead, down towards 0.
    nearness: f32,
    bearing_deg: f32,
    lag_seconds: f32,
    sway_hz: f32,
    gust: Eased,
    /// The boughs' swing and its speed, each with a deviation near 1.
    sway: [f32; 2],
    /// The small eddies that reach this tree and no other.
    eddy: f32,
    scrapes: Arrivals,
    flutters: Arrivals,
    scrapes_per_second: f32,
    scrape: Touch,
}

impl Tree {
    /// The tree that is `rank`th nearest of `count`. The same seed plants the same wood.
    pub fn plant(seed: Hash, rank: usize, count: usize) -> Self {
        // Steps of the golden angle leave no side bare. The two nearest stand east and west, one
        // at each ear of a listener who never turns.
        let side = 1.0_f32.copysign(seed.named("side").bell());
        let bearing_deg = side * (seed.between(85.0, 135.0) + 137.5 * rank as f32);
        let (own, farness) = (seed.with(rank as u64), rank as f32 / (count - 1) as f32);
        let leaf = BROAD_LEAF.towards(SMALL_LEAF, own.named("leaf").unit());
        Self {
            colour: leaf * Bands::FLAT.towards(FAR_AWAY, farness),
            nearness: 1.0 / (1.0 + 0.35 * (rank * rank) as f32),
            bearing_deg,
            lag_seconds: own.named("lag").between(0.2, 0.5) + farness,
            sway_hz: own.named("sway").between(0.3, 0.8),
            ..Self::default()
        }
    }

    /// Moves on by a step, and gives the power at each ear of all that merges into one sound.
    pub fn blow(
        &mut self,
        moment: &Moment<'_>,
        wind: &Wind,
        contacts: &mut Contacts,
        dice: &mut Dice,
    ) -> [Bands; 2] {
        let pan = moment.pan(self.bearing_deg);
        let ease = if wind.settling { 1.0 } else { wind.seconds / self.lag_seconds };
        let gust = self.gust.follow(moment.airflow.gust_at(pan), ease);
        // A crown is in the thick of the eddies, where gusts are far deeper than on open ground.
        let speed_mps = wind.mean_mps * gust * gust * gust.min(1.15);
        let draught = (speed_mps - STIRRING_MPS).max(0.0) / BREEZE_MPS + CALM_DRAUGHT * gust;
        // A far tree is many boughs at once, so it is steadier.
        let stir = draught * ratio_of(self.nearness * self.shake(wind.seconds, dice));

        let power = wind.power * self.nearness * stir * (stir * stir.clamp(0.3, 1.5)).sqrt();
        // The harder it blows and the farther the tree, the more its contacts merge.
        let apart = self.nearness / (1.0 + 0.15 * stir);
        let (colour, pace) = (self.colour * wind.tint, self.nearness * (0.3 + stir.min(2.0)));
        let touch = |share: f32, per_second: f32| Touch {
            colour,
            pan,
            energy: power * apart * share / (per_second * pace),
        };
        self.scrapes_per_second = SCRAPES_PER_SECOND * pace;
        self.scrape = touch(1.0 - FLUTTER_SHARE, SCRAPES_PER_SECOND);
        for _ in 0..self.flutters.count(FLUTTERS_PER_SECOND * pace * wind.seconds, dice) {
            contacts.flutter(touch(FLUTTER_SHARE, FLUTTERS_PER_SECOND));
        }

        let air = MURMUR.towards(ROAR, draught / (draught + HALF_ROAR_DRAUGHT));
        let merged =
            colour * (power * (1.0 - apart)) + air * (wind.power * 0.7 * draught * draught.sqrt());
        pan_powers(0.8 * pan).map(|ear| merged * ear)
    }

    /// Swings the boughs for `seconds`, and gives what that adds to the stir, in doublings.
    fn shake(&mut self, seconds: f32, dice: &mut Dice) -> f32 {
        let (turn, fade) = (TAU * self.sway_hz * seconds, seconds / EDDY_SECONDS);
        let [swing, speed] = &mut self.sway;
        let push = (2.0 * SWAY_DAMPING * turn).sqrt() * dice.bell();
        *speed += push - turn * (*swing + SWAY_DAMPING * *speed);
        *swing += turn * *speed;
        self.eddy += (2.0 * fade).sqrt() * dice.bell() - fade * self.eddy;
        (SWAY_DEPTH * *swing + EDDY_DEPTH * self.eddy).min(1.2)
    }

    /// Starts the scrapes of the next `seconds`.
    #[inline]
    pub fn rustle(&mut self, seconds: f32, contacts: &mut Contacts, dice: &mut Dice) {
        for _ in 0..self.scrapes.count(self.scrapes_per_second * seconds, dice) {
            contacts.scrape(self.scrape);
        }
    }
}
