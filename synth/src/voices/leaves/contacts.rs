//! Leaves meeting leaves: single scrapes, and the runs of them that a fluttering spray makes.

use fearless_simd::Simd;
use sereno_rules::internal::Hash;

use crate::dsp::{Bands, Bursts, Channel, Dice, Hiss, Tick, Ticks, pan_powers, ratio_of};
use crate::voice::BLOCK_FRAMES;

/// A leaf slides on its neighbour. A sharper start than this is heard as a raindrop.
const SCRAPE_RISE_SECONDS: f32 = 0.006;
const SCRAPE_FALL_SECONDS: f32 = 0.012;
/// How far across the stereo field a crown reaches from its trunk.
const CROWN_WIDTH: f32 = 0.3;
const MOST_FLUTTERS: usize = 6;
/// The range of a leaf's flapping rate, and of the beats in one run.
const FLAP_HZ: [f32; 2] = [14.0, 38.0];
const BEATS: [f32; 2] = [4.0, 13.0];
/// The middle pitch of a dry leaf's crackle.
const CRACKLE_HZ: f32 = 5800.0;
/// The height of a crackle's ticks, over the root of the scrape's energy.
const CRACKLE_GAIN: f32 = 85.0;

/// What a tree offers to be heard.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touch {
    pub colour: Bands,
    pub pan: f32,
    /// The mean energy, in power × seconds.
    pub energy: f32,
}

/// A spray of leaves that an eddy has set flapping. It swells and dies away.
#[derive(Clone, Copy, Debug, Default)]
struct Flutter {
    colour: Bands,
    ear_powers: [f32; 2],
    peak_energy: f32,
    crackle_hz: f32,
    beat_seconds: f32,
    wait_seconds: f32,
    beats: u32,
    beats_to_go: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Contacts {
    flutters: [Flutter; MOST_FLUTTERS],
    scrapes: Bursts,
    crackles: Ticks,
    hiss: Hiss,
    dice: Dice,
    block_seconds: f32,
}

impl Contacts {
    pub fn new(sample_rate_hz: f32) -> Self {
        Self {
            flutters: Default::default(),
            scrapes: Bursts::new(SCRAPE_RISE_SECONDS, SCRAPE_FALL_SECONDS, sample_rate_hz),
            crackles: Ticks::new(sample_rate_hz),
            hiss: Hiss::new(sample_rate_hz),
            dice: Dice::default(),
            block_seconds: BLOCK_FRAMES as f32 / sample_rate_hz,
        }
    }

    pub fn restart(&mut self, seed: Hash) {
        self.flutters = Default::default();
        self.scrapes.clear();
        self.crackles.clear();
        self.hiss.restart(seed.named("rustle"));
        self.dice = Dice::new(seed.named("contacts"));
    }

    /// One leaf of the crown: its colour, its power at each ear, and its energy.
    fn pick_leaf(&mut self, touch: Touch) -> (Bands, [f32; 2], f32) {
        let dice = &mut self.dice;
        let pan = touch.pan * (1.0 - CROWN_WIDTH) + dice.between(-CROWN_WIDTH, CROWN_WIDTH);
        // Many faint and a few loud, with a mean of 1.
        let size = ratio_of(dice.bell().min(2.3) - 0.33);
        (touch.colour.speckled(dice), pan_powers(pan), touch.energy * size)
    }

    pub fn scrape(&mut self, touch: Touch) {
        let (colour, ear_powers, energy) = self.pick_leaf(touch);
        self.scrapes.add(colour, ear_powers.map(|ear| ear * energy));
    }

    /// Spreads the energy of `touch` over a run of beats, if there is room for another.
    pub fn flutter(&mut self, touch: Touch) {
        let (colour, ear_powers, energy) = self.pick_leaf(touch);
        let Some(free) = self.flutters.iter_mut().find(|run| run.beats_to_go == 0) else { return };
        let beats = self.dice.between(BEATS[0], BEATS[1]) as u32;
        *free = Flutter {
            colour,
            ear_powers,
            peak_energy: 2.0 * energy / beats as f32,
            crackle_hz: CRACKLE_HZ * ratio_of(0.3 * self.dice.bell()),
            beat_seconds: 1.0 / self.dice.between(FLAP_HZ[0], FLAP_HZ[1]),
            wait_seconds: 0.0,
            beats,
            beats_to_go: beats,
        };
    }

    /// Decides the next block: the contacts over a `steady` power at each ear, all at `gain`.
    pub fn control(&mut self, steady: [Bands; 2], crispness: f32, gain: f32) {
        for run in self.flutters.iter_mut().filter(|run| run.beats_to_go > 0) {
            run.wait_seconds -= self.block_seconds;
            if run.wait_seconds > 0.0 {
                continue;
            }
            let dice = &mut self.dice;
            let place = run.beats_to_go as f32 / (run.beats + 1) as f32;
            let arch = 4.0 * place * (1.0 - place);
            let energy = run.peak_energy * arch * arch * dice.between(0.3, 1.7);
            self.scrapes.add(run.colour, run.ear_powers.map(|ear| ear * energy));
            let height = CRACKLE_GAIN * crispness * gain * energy.sqrt();
            crackle(&mut self.crackles, run, height, dice);
            run.wait_seconds += run.beat_seconds * dice.between(0.6, 1.4);
            run.beats_to_go -= 1;
        }
        let scrapes = self.scrapes.next();
        self.hiss.set_powers([0, 1].map(|ear| (steady[ear] + scrapes[ear]) * (gain * gain)));
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, out: &mut [&mut Channel; 2]) {
        self.hiss.add(simd, out);
        self.crackles.add(simd, out);
    }
}

/// A stiff edge catches and slips a few times as it slides.
fn crackle(ticks: &mut Ticks, run: &Flutter, height: f32, dice: &mut Dice) {
    let (ears, mut delay_seconds) = (run.ear_powers.map(f32::sqrt), 0.0);
    for _ in 0..2 + dice.bits() % 4 {
        delay_seconds += dice.between(0.0005, 0.004);
        let gain = height * dice.between(-1.0, 1.0);
        let hz = run.crackle_hz * dice.between(0.7, 1.4);
        let gains = ears.map(|ear| ear * gain);
        ticks.start(Tick { delay_seconds, hz, cycles: 4.0, rise: 0.0, gains });
    }
}
