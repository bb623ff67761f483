//! Short dying sines: the tick of a drop, the ring of a roof, the note of a bubble.

use fearless_simd::{f32x8, prelude::*};

use super::lanes::{Channel, LANES, STEPS, held_within, load, sine, store};
use crate::voice::BLOCK_FRAMES;

/// Twice as many as a cloudburst keeps sounding. Any more are left out.
const CAPACITY: usize = 96;
/// Anything shorter is a lone spike, heard as a fault in the audio and not as a drop. It is drawn out
/// to this with the same energy.
const SHORTEST_SECONDS: f32 = 0.0006;
const FEWEST_FRAMES: f32 = 24.0;

/// One impact. No two need share a pitch, so a crowd of them has no fixed resonances.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tick {
    /// From the start of the next block.
    pub delay_seconds: f32,
    pub hz: f32,
    /// Its length. Two cycles make a click, and fifty a note.
    pub cycles: f32,
    /// How far the pitch has risen by the end, as a share of `hz`. Most of it comes late.
    pub rise: f32,
    /// The height of its envelope at each ear.
    pub gains: [f32; 2],
}

/// A tick as a function of its progress from 0 to 1, so it has no state that could decay.
#[derive(Clone, Copy, Debug, Default)]
struct Sounding {
    age_frames: f32,
    frames: f32,
    progress_per_frame: f32,
    cycles: f32,
    extra_cycles: f32,
    gains: [f32; 2],
}

/// The ticks that are sounding or about to.
#[derive(Clone, Debug)]
pub(crate) struct Ticks {
    sounding: [Sounding; CAPACITY],
    count: usize,
    sample_rate_hz: f32,
}

impl Ticks {
    pub fn new(sample_rate_hz: f32) -> Self {
        Self { sounding: [Sounding::default(); CAPACITY], count: 0, sample_rate_hz }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Starts `tick`, unless it is too faint to hear or does not fit under Nyquist.
    #[inline]
    pub fn start(&mut self, tick: Tick) {
        let fits = tick.hz * (1.0 + tick.rise) < 0.46 * self.sample_rate_hz;
        let audible = tick.gains[0].abs().min(tick.gains[1].abs()) > 1e-7;
        if let Some(free) = self.sounding.get_mut(self.count).filter(|_| fits && audible) {
            let asked_frames = tick.cycles * self.sample_rate_hz / tick.hz;
            let frames =
                asked_frames.max(SHORTEST_SECONDS * self.sample_rate_hz).max(FEWEST_FRAMES);
            let stretch = frames / asked_frames;
            let cycles = tick.cycles * stretch;
            *free = Sounding {
                age_frames: -tick.delay_seconds * self.sample_rate_hz,
                frames,
                progress_per_frame: 1.0 / frames,
                cycles,
                extra_cycles: cycles * tick.rise * (1.0 / 3.0),
                gains: tick.gains.map(|gain| gain / stretch.sqrt()),
            };
            self.count += 1;
        }
    }

    /// Adds one block to both channels.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, [left, right]: &mut [&mut Channel; 2]) {
        let one = f32x8::splat(simd, 1.0);
        let lanes = f32x8::from_fn(simd, |lane| lane as f32);
        let mut kept = 0;
        for index in 0..self.count.min(CAPACITY) {
            let mut tick = self.sounding[index];
            let first_step = (-tick.age_frames) as u32 as usize / LANES;
            let last_step = (tick.frames - tick.age_frames) as u32 as usize / LANES;
            let mut ages = lanes + (tick.age_frames + (first_step * LANES) as f32);
            for step in first_step..(last_step + 1).min(STEPS) {
                let progress = held_within(ages * tick.progress_per_frame, 0.0, 1.0);
                let turns = progress * (progress * progress * tick.extra_cycles + tick.cycles);
                // The fourth power of what remains is near an exponential, and it ends.
                let squared = (one - progress) * (one - progress);
                let wave = sine(turns) * (squared * squared);
                store(load(simd, *left, step) + wave * tick.gains[0], *left, step);
                store(load(simd, *right, step) + wave * tick.gains[1], *right, step);
                ages += LANES as f32;
            }
            tick.age_frames += BLOCK_FRAMES as f32;
            self.sounding[kept] = tick;
            kept += usize::from(tick.age_frames < tick.frames);
        }
        self.count = kept;
    }
}
