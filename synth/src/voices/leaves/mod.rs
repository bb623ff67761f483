//! Leaves: trees around the listener, whose single contacts crowd into a roar as gusts arrive.

mod tree;

use fearless_simd::Simd;
use sereno_rules::internal::Hash;

use super::{Buses, Source};
use crate::dsp::{Bands, Bursts, Dice, Eased, Hiss, SlowClock, Tick, Ticks, db_to_gain, ratio_of};
use crate::voice::{Entry, Moment};
use tree::{Tree, Wind};

const TREES: usize = 6;
/// The wind at an intensity of 1: whole trees in motion.
const FULL_INTENSITY_MPS: f32 = 14.0;
const EASE_SECONDS: f32 = 0.3;
/// The nearest tree's rustle, in a gentle breeze.
const RUSTLE_DB: f32 = -40.0;
/// That tree's contacts that are heard singly, in the same breeze.
const CONTACTS_PER_SECOND: f32 = 60.0;
/// A leaf slides on its neighbour. A sharper start than this is heard as a raindrop.
const SCRAPE_RISE_SECONDS: f32 = 0.005;
const SCRAPE_FALL_SECONDS: f32 = 0.012;
/// The air itself in twigs and crowns, against the rustle.
const ROAR: Bands = Bands([0.16, 0.3, 0.3, 0.14, 0.03, 0.0, 0.0, 0.0]);
/// What dry and sodden leaves do to the power in each band.
const DRY: Bands = Bands([1.0, 1.0, 0.8, 0.8, 0.9, 1.1, 1.3, 1.6]);
const SODDEN: Bands = Bands([1.0, 1.0, 1.2, 1.1, 0.8, 0.5, 0.25, 0.12]);
/// Leaves are green at the first temperature and dead at the second.
const GREEN_AND_DEAD_C: [f32; 2] = [20.0, 6.0];

#[derive(Clone, Debug)]
pub(crate) struct Leaves {
    trees: [Tree; TREES],
    /// For each tree, its contacts a second and the energy of a middling one.
    contacts: [(f32, f32); TREES],
    /// Wind speed, foliage, dryness and dampness.
    eased: [Eased; 4],
    tint: Bands,
    crispness: f32,
    steady: [Bands; 2],
    scrapes: Bursts,
    crackles: Ticks,
    hiss: Hiss,
    dice: Dice,
    clock: SlowClock,
    settling: bool,
}

impl Leaves {
    /// Works out what changes slowly.
    fn step(&mut self, moment: &Moment<'_>) {
        let (seconds, settling) = (self.clock.step_seconds, std::mem::take(&mut self.settling));
        let ease = if settling { 1.0 } else { seconds / EASE_SECONDS };
        let (sky, [green_c, dead_c]) = (moment.conditions, GREEN_AND_DEAD_C);
        let [mean_mps, foliage, dry, damp] = &mut self.eased;
        let asked_mps = moment.intensity.map_or(sky.wind_mps, |share| share * FULL_INTENSITY_MPS);
        let wind = Wind { mean_mps: mean_mps.follow(asked_mps.min(30.0), ease), seconds, settling };
        let foliage = foliage.follow(moment.acoustics.foliage, ease);
        let deadness = (green_c - sky.temperature_c) / (green_c - dead_c);
        let dry = dry.follow(deadness.clamp(0.0, 1.0), ease);
        let damp = damp.follow(sky.wetness.max(0.7 * sky.fog), ease);
        self.tint = Bands([1.0; 8]).towards(DRY, dry).towards(SODDEN, damp);
        self.crispness = (0.4 + 0.6 * dry) * (1.0 - damp);

        // A real gale is 20 dB over a breeze. This takes most of that back, but none of the gusts.
        let headroom = 1.0 / (0.7 + wind.mean_mps * wind.mean_mps / 54.0);
        let level = db_to_gain(2.0 * RUSTLE_DB) * (0.25 + foliage) * headroom;
        self.steady = Default::default();
        for (tree, contacts) in self.trees.iter_mut().zip(&mut self.contacts) {
            tree.blow(moment, wind, &mut self.dice);
            let power = level * tree.stir * tree.stir.sqrt() * tree.stir.min(1.0).sqrt().max(0.5);
            // The harder it blows and the farther the tree, the more the contacts merge.
            let single = tree.nearness / (1.0 + 0.5 * tree.stir);
            let per_second = CONTACTS_PER_SECOND * tree.nearness * (0.1 + tree.stir.min(3.0));
            *contacts = (per_second, power * single / per_second);
            let roar = ROAR * (0.25 + 0.1 * tree.stir.min(6.0)) * 0.6;
            let merged = (tree.colour * self.tint * (1.0 - single) + roar) * power;
            for (steady, ear) in self.steady.iter_mut().zip(tree.ear_powers) {
                *steady = (*steady + merged * ear).flushed();
            }
        }
    }

    /// One leaf meets another: a scrape, and a stutter of tiny ticks if they are dry.
    fn touch(&mut self, index: usize, energy: f32) {
        let (tree, dice) = (&self.trees[index], &mut self.dice);
        let energy = energy * ratio_of(1.3 * dice.bell().min(2.5) - 0.55);
        let colour = Bands(std::array::from_fn(|_| dice.between(0.2, 1.8))) * tree.colour;
        self.scrapes.add(colour * self.tint, tree.ear_powers.map(|ear| ear * energy));
        if dice.unit() >= self.crispness * tree.nearness {
            return;
        }
        let (hz, mut delay_seconds) = (5500.0 * ratio_of(0.45 * dice.bell()), 0.0);
        let strength = 45.0 * (energy * tree.nearness).sqrt();
        for _ in 0..2 + dice.bits() % 4 {
            delay_seconds += dice.between(0.001, 0.009);
            let gain = strength * dice.between(-1.0, 1.0);
            self.crackles.start(Tick {
                delay_seconds,
                hz: hz * dice.between(0.7, 1.4),
                cycles: 3.0,
                rise: 0.0,
                gains: tree.ear_powers.map(|ear| gain * ear.sqrt()),
            });
        }
    }
}

impl Source for Leaves {
    const NAME: &'static str = "leaves";

    fn new(sample_rate_hz: f32) -> Self {
        Self {
            trees: Default::default(),
            contacts: Default::default(),
            eased: Default::default(),
            tint: Bands::SILENT,
            crispness: 0.0,
            steady: Default::default(),
            scrapes: Bursts::new(SCRAPE_RISE_SECONDS, SCRAPE_FALL_SECONDS, sample_rate_hz),
            crackles: Ticks::new(sample_rate_hz),
            hiss: Hiss::new(sample_rate_hz),
            dice: Dice::default(),
            clock: SlowClock::new(sample_rate_hz),
            settling: true,
        }
    }

    fn enter(&mut self, moment: &Moment<'_>, _: Entry) {
        let wood = Hash::new(moment.seed).named("trees");
        self.trees = std::array::from_fn(|rank| Tree::plant(wood, rank, TREES));
        let seed = moment.texture_seed(Self::NAME);
        self.dice = Dice::new(seed.named("contacts"));
        self.hiss.restart(seed.named("rustle"));
        self.scrapes.clear();
        self.crackles.clear();
        self.clock.restart();
        self.settling = true;
    }

    fn control(&mut self, moment: &Moment<'_>) {
        if self.clock.is_due() {
            self.step(moment);
        }
        let bed_power = moment.bed_gain * moment.bed_gain;
        for index in 0..TREES {
            let (per_second, energy) = self.contacts[index];
            let expected = per_second * self.clock.block_seconds;
            for _ in 0..self.trees[index].contacts.count(expected, &mut self.dice) {
                self.touch(index, energy * bed_power);
            }
        }
        let scrapes = self.scrapes.next();
        self.hiss.set_powers([0, 1].map(|ear| self.steady[ear] * bed_power + scrapes[ear]));
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, mut buses: Buses<'_>) {
        self.hiss.add(simd, &mut buses.direct);
        self.crackles.add(simd, &mut buses.direct);
    }

    fn is_finished(&self, moment: &Moment<'_>) -> bool {
        moment.bed_gain == 0.0
    }
}
