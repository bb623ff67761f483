//! Rain on a mix of surfaces: single drops near by, over the wash of the far ones.

use fearless_simd::Simd;
use sereno_rules::internal::Hash;

use super::grade::Grade;
use super::surface::{SURFACE_COUNT, Surface, WINDOW};
use crate::dsp::{
    Arrivals, Bands, Bursts, Channel, Dice, Eased, Hiss, Tick, Ticks, pan_powers, ratio_of,
};
use crate::voice::BLOCK_FRAMES;

const SPLASH_RISE_SECONDS: f32 = 0.001;
const SPLASH_FALL_SECONDS: f32 = 0.002;
/// A big drop bursts, and its spray takes longer to come down.
const SPRAY_RISE_SECONDS: f32 = 0.005;
const SPRAY_FALL_SECONDS: f32 = 0.016;
/// The deviation of a drop's strength, in doublings.
const SIZE_SPREAD: f32 = 0.8;
/// Bigger drops than this many deviations break up as they fall.
const LARGEST_SIZE: f32 = 2.6;
/// Drops weaker than this, against a middling one underfoot, lose their click in the wash.
const CLICK_FROM: f32 = 0.5;
/// Drops stronger than this throw droplets that are heard landing.
const DROPLETS_FROM: f32 = 1.3;
const MOST_DROPLETS: u32 = 4;
/// When those land, and how loud.
const DROPLET_SECONDS: [f32; 2] = [0.004, 0.045];
const DROPLET_GAINS: [f32; 2] = [0.1, 0.4];
/// The share of the stereo field that the window takes up.
const WINDOW_WIDTH: f32 = 0.3;

/// The rain as one patter meets it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shower {
    pub grade: Grade,
    /// How the gusts share it between the ears, from -1 (all left) to 1.
    pub lean: f32,
    /// The share of the single drops that is worth making, nearest first.
    pub detail: f32,
    pub window_pan: f32,
    /// How much more than usual the wind throws at the window.
    pub window_drive: f32,
}

/// One drop, as it reaches the listener.
#[derive(Clone, Copy, Debug)]
pub(super) struct Impact {
    pub surface: usize,
    pub strength: f32,
    /// Its strength against a middling drop underfoot, which decides how much of it is heard.
    pub prominence: f32,
    pub pan: f32,
    pub knock_hz: f32,
    pub ring_hz: Option<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Patter {
    pub surfaces: [Surface; SURFACE_COUNT],
    shares: [Eased; SURFACE_COUNT],
    shower: Shower,
    /// The running total of drops a second, surface by surface.
    rates: [f32; SURFACE_COUNT],
    /// The sum of the shares, as a gain.
    presence: f32,
    wash: [Bands; 2],
    arrivals: Arrivals,
    dice: Dice,
    ticks: Ticks,
    splashes: Bursts,
    sprays: Bursts,
    hiss: Hiss,
    block_seconds: f32,
}

impl Patter {
    pub fn new(surfaces: [Surface; SURFACE_COUNT], sample_rate_hz: f32) -> Self {
        Self {
            surfaces,
            shares: Default::default(),
            shower: Shower::default(),
            rates: Default::default(),
            presence: 0.0,
            wash: Default::default(),
            arrivals: Arrivals::default(),
            dice: Dice::default(),
            ticks: Ticks::new(sample_rate_hz),
            splashes: Bursts::new(SPLASH_RISE_SECONDS, SPLASH_FALL_SECONDS, sample_rate_hz),
            sprays: Bursts::new(SPRAY_RISE_SECONDS, SPRAY_FALL_SECONDS, sample_rate_hz),
            hiss: Hiss::new(sample_rate_hz),
            block_seconds: BLOCK_FRAMES as f32 / sample_rate_hz,
        }
    }

    pub fn restart(&mut self, seed: Hash) {
        self.dice = Dice::new(seed.named("drops"));
        self.arrivals = Arrivals::default();
        self.ticks.clear();
        self.splashes.clear();
        self.sprays.clear();
        self.hiss.restart(seed.named("wash"));
    }

    /// Takes up `shower`, and glides towards `shares` of the power for `time_constants`.
    pub fn follow(&mut self, shower: Shower, shares: [f32; SURFACE_COUNT], time_constants: f32) {
        let (mut wash, mut total, mut density) = (Bands::SILENT, 0.0, 0.0);
        for (index, surface) in self.surfaces.iter().enumerate() {
            let share = self.shares[index].follow(shares[index], time_constants);
            let drive = if index == WINDOW { shower.window_drive } else { 1.0 };
            wash = wash + surface.wash * (share * drive);
            total += share;
            density += share * drive * surface.density;
            self.rates[index] = density;
        }
        let per_share = shower.grade.drops_per_second * shower.detail / total.max(1e-6);
        self.rates = self.rates.map(|density| density * per_share);
        self.presence = total.sqrt();
        self.wash = pan_powers(shower.lean).map(|ear| (wash * shower.grade.wash * ear).flushed());
        self.shower = shower;
    }

    /// The surface at `place`, from 0 to 1, along a line that they share.
    pub fn surface_at(&self, place: f32) -> usize {
        let mut left = place * self.presence * self.presence;
        let found = self.shares.iter().position(|share| {
            left -= share.value();
            left < 0.0
        });
        found.unwrap_or_default()
    }

    /// Decides the next block: the rain at `gain`, over a steady `floor`.
    pub fn control(&mut self, gain: f32, floor: Bands) {
        if self.presence > 0.0 {
            let expected = self.rates[SURFACE_COUNT - 1] * self.block_seconds;
            for _ in 0..self.arrivals.count(expected, &mut self.dice) {
                let impact = self.draw_drop(gain);
                self.land(impact);
            }
        }
        let (splashes, sprays) = (self.splashes.next(), self.sprays.next());
        let power =
            |ear: usize| self.wash[ear] * (gain * gain) + splashes[ear] + sprays[ear] + floor;
        self.hiss.set_powers([power(0), power(1)]);
    }

    #[inline]
    fn draw_drop(&mut self, gain: f32) -> Impact {
        let (dice, shower) = (&mut self.dice, &self.shower);
        let pick = dice.unit() * self.rates[SURFACE_COUNT - 1];
        let index = self.rates[..SURFACE_COUNT - 1].iter().filter(|&&rate| rate <= pick).count();
        let surface = &self.surfaces[index];
        let size = dice.bell().min(LARGEST_SIZE);
        // Drops fall evenly over the area, so it is the square of the distance that is even.
        let distance = (1.0 + shower.grade.reach * shower.detail * dice.unit()).sqrt();
        let prominence = ratio_of(SIZE_SPREAD * size) / distance;
        let around = dice.between(-1.0, 1.0);
        let pan = if index == WINDOW {
            (1.0 - WINDOW_WIDTH) * shower.window_pan + WINDOW_WIDTH * around
        } else {
            around + 0.5 * shower.lean * (1.0 - around * around)
        };
        Impact {
            surface: index,
            strength: prominence * shower.grade.drop_strength * gain,
            prominence,
            pan,
            knock_hz: surface.knock.draw_hz(dice) * shower.grade.pitch,
            ring_hz: (dice.unit() < surface.ring_chance).then(|| surface.ring.draw_hz(dice)),
        }
    }

    /// Sounds `impact` at some time in the next block.
    #[inline]
    pub fn land(&mut self, impact: Impact) {
        let (dice, surface) = (&mut self.dice, &self.surfaces[impact.surface]);
        let evening_out = (surface.most_prominence / impact.prominence).min(1.0);
        let strength = impact.strength * self.presence * evening_out;
        let powers = pan_powers(impact.pan);
        // Either sign, so that a crowd of drops has no DC.
        let signed = strength.copysign(dice.between(-1.0, 1.0));
        let ears = powers.map(|power| signed * power.sqrt());
        let at_seconds = dice.unit() * self.block_seconds;
        let mut sound = |after_seconds: f32, hz: f32, cycles: f32, gain: f32, rise: f32| {
            let (delay_seconds, gains) = (at_seconds + after_seconds, ears.map(|ear| ear * gain));
            self.ticks.start(Tick { delay_seconds, hz, cycles, rise, gains });
        };

        let Surface { click, knock, ring, .. } = surface;
        // A lower knock lasts longer, so it is softer for the same energy.
        let softening = (impact.knock_hz / knock.hz).min(1.5).sqrt();
        sound(0.0, impact.knock_hz, knock.cycles, knock.gain * softening, 0.0);
        if impact.prominence > CLICK_FROM {
            sound(0.0, click.draw_hz(dice), click.cycles, click.gain, 0.0);
        }
        if let Some(hz) = impact.ring_hz {
            let rise = surface.ring_rise * dice.between(0.2, 1.6);
            // A bubble is pinched off only when the crater closes.
            let after_seconds = surface.ring_rise * dice.between(0.005, 0.03);
            sound(after_seconds, hz, ring.cycles * dice.between(0.6, 1.3), ring.gain, rise);
        }
        if impact.prominence > DROPLETS_FROM {
            for _ in 0..dice.bits() % (MOST_DROPLETS + 1) {
                let [after_seconds, gain] =
                    [DROPLET_SECONDS, DROPLET_GAINS].map(|[low, high]| dice.between(low, high));
                sound(after_seconds, click.draw_hz(dice), 2.0 * click.cycles, gain, 0.0);
            }
            let energy = strength * strength * self.shower.grade.film * dice.between(0.0, 4.0);
            self.sprays.add(surface.splash.speckled(dice), powers.map(|power| power * energy));
        }
        let energy = strength * strength * dice.between(0.0, 2.0);
        self.splashes.add(surface.splash.speckled(dice), powers.map(|power| power * energy));
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, out: &mut [&mut Channel; 2]) {
        self.hiss.add(simd, out);
        self.ticks.add(simd, out);
    }
}
