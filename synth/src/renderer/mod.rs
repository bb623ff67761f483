//! The half of the engine that lives on the audio thread.

mod clock;
mod handover;
mod limiter;
mod mixer;
mod strip;
mod tap;
#[cfg(test)]
mod tests;
mod timekeeper;

use std::ops::Range;
use std::sync::Arc;

use sereno_rules::internal::reader::same_name;
use sereno_rules::{Plan, World};

use crate::builder::check_sample_rate;
use crate::dsp::SimdLevel;
use crate::error::Error;
use crate::event::Event;
use crate::link::Link;
use crate::slot::Slot;
use crate::voice::{BLOCK_FRAMES, Block, Entry, Voice};
pub(crate) use clock::GAP_SECONDS;
use mixer::Mixer;
pub use tap::Tap;

/// Makes the sound that the newest plan asks for. It is silent until the first plan.
///
/// Only [`set_sample_rate`](Renderer::set_sample_rate) and dropping it allocate or free; nothing
/// locks, blocks or panics. Buffers may have any length, which has no effect on the samples.
#[derive(Debug)]
pub struct Renderer {
    mixer: Box<Mixer>,
    /// How much of the mixer's block the host has had.
    taken_frames: usize,
    played_frames: u64,
    tap: Option<Arc<tap::Ring>>,
}

impl Renderer {
    pub(crate) fn new(
        world: Arc<World>,
        voices: Vec<(String, Box<dyn Voice>)>,
        sample_rate_hz: u32,
        simd: SimdLevel,
        link: Arc<Link>,
    ) -> Self {
        let mixer = Box::new(Mixer::new(world, voices, sample_rate_hz, simd, link));
        Self { mixer, taken_frames: BLOCK_FRAMES, played_frames: 0, tap: None }
    }

    pub(crate) fn voice_names(&self) -> Vec<String> {
        self.mixer.strips.iter().map(|strip| strip.name.clone()).collect()
    }

    /// Overwrites `samples` with frames of `channels` samples each.
    ///
    /// One channel is a mono mix. Past the first two, which are left and right, channels are
    /// silent, as is a last frame that is not whole.
    pub fn fill_interleaved(&mut self, samples: &mut [f32], channels: usize) {
        self.fill_buses(samples, &mut [], channels);
    }

    /// Overwrites two separate channels. What one has beyond the other's length is silent.
    pub fn fill_planar(&mut self, left: &mut [f32], right: &mut [f32]) {
        let frames = left.len().min(right.len());
        self.pull(frames, |mixer, part, at| {
            left[at..][..part.len()].copy_from_slice(&mixer.mix.left[part.clone()]);
            right[at..][..part.len()].copy_from_slice(&mixer.mix.right[part]);
        });
        left[frames..].fill(0.0);
        right[frames..].fill(0.0);
    }

    /// As [`fill_interleaved`](Renderer::fill_interleaved), and gives each named sound a bus.
    ///
    /// Buses are laid out like `mix`, and those of all the sounds add up to it. The bus of a sound
    /// that is not playing, or is not known, is silent.
    ///
    /// ```
    /// # let (mut ambience, mut renderer) = sereno_synth::new(Default::default(), 48_000)?;
    /// ambience.set_weather("rain", 0.0)?;
    /// ambience.update_now();
    /// let [mut mix, mut rain, mut birds] = [[0.0; 512]; 3];
    /// renderer.fill_buses(&mut mix, &mut [("rain", &mut rain), ("birds", &mut birds)], 2);
    /// assert!(rain.iter().any(|sample| *sample != 0.0) && birds == [0.0; 512]);
    /// # Ok::<(), sereno_synth::Error>(())
    /// ```
    pub fn fill_buses(
        &mut self,
        mix: &mut [f32],
        buses: &mut [(&str, &mut [f32])],
        channels: usize,
    ) {
        let frames = mix.len().checked_div(channels).unwrap_or(0);
        self.pull(frames, |mixer, part, at| {
            interleave(&mixer.mix, part.clone(), &mut mix[at * channels..], channels);
            for (name, bus) in buses.iter_mut() {
                // Folding a name is slow, and most games spell theirs as the world does.
                let strip = mixer.strips.iter().find(|strip| strip.name == *name);
                let strip =
                    strip.or_else(|| mixer.strips.iter().find(|it| same_name(&it.name, name)));
                let block = strip.map_or(&Block::SILENCE, |strip| strip.output());
                interleave(
                    block,
                    part.clone(),
                    bus.get_mut(at * channels..).unwrap_or_default(),
                    channels,
                );
            }
        });
        for samples in buses.iter_mut().map(|(_, bus)| &mut **bus).chain([mix]) {
            let whole_frames = samples.len().checked_div(channels).unwrap_or(0).min(frames);
            samples[whole_frames * channels..].fill(0.0);
        }
    }

    /// Hands `deliver` each next part of a block, and how many frames came before it.
    fn pull(&mut self, frames: usize, mut deliver: impl FnMut(&Mixer, Range<usize>, usize)) {
        self.take_plan();
        let mut done_frames = 0;
        while done_frames < frames {
            if self.taken_frames == BLOCK_FRAMES {
                if self.played_frames == 0 {
                    // The limiter looks a block ahead. Making it now keeps that from being a delay.
                    self.mixer.make_block();
                }
                self.mixer.make_block();
                self.taken_frames = 0;
                if let Some(tap) = &self.tap {
                    tap.write(&self.mixer.mix, self.mixer.sample_rate_hz);
                }
            }
            let count = (BLOCK_FRAMES - self.taken_frames).min(frames - done_frames);
            deliver(&self.mixer, self.taken_frames..self.taken_frames + count, done_frames);
            self.taken_frames += count;
            self.played_frames += count as u64;
            done_frames += count;
        }
        self.mixer.link.add_played(frames as f64 / f64::from(self.mixer.sample_rate_hz));
    }

    fn take_plan(&mut self) {
        if let Some(message) = self.mixer.link.take() {
            if !Arc::ptr_eq(&message.world, &self.mixer.world) {
                self.mixer.change_world(message.world);
            }
            if message.unheard_seconds > GAP_SECONDS {
                self.mixer.time.note_suspension();
            }
            self.mixer.adopt(&message.plan, self.played_frames);
        }
    }

    /// Follows a plan that came by some other way than a controller, from the next frame on.
    ///
    /// Returns `false`, and ignores it, if it was made for another world than this renderer's.
    /// A new world needs a new renderer.
    pub fn feed(&mut self, plan: &Plan) -> bool {
        let fits = plan.fingerprint() == self.mixer.world.fingerprint();
        if fits {
            self.mixer.adopt(plan, self.played_frames);
        }
        fits
    }

    /// The rate that it renders at.
    pub fn sample_rate_hz(&self) -> u32 {
        self.mixer.sample_rate_hz
    }

    /// Carries on at another rate, with the weather and the thunder in flight. This allocates.
    ///
    /// The sound dips for a tenth of a second, and does not click.
    ///
    /// # Errors
    ///
    /// If the rate is outside [`SAMPLE_RATES_HZ`](crate::SAMPLE_RATES_HZ).
    pub fn set_sample_rate(&mut self, sample_rate_hz: u32) -> Result<(), Error> {
        check_sample_rate(sample_rate_hz)?;
        if sample_rate_hz != self.mixer.sample_rate_hz {
            self.mixer.change_rate(sample_rate_hz, self.played_frames, self.taken_frames);
            self.taken_frames = BLOCK_FRAMES;
        }
        Ok(())
    }

    /// As [`Controller::slots`](crate::Controller::slots), for a renderer that has no controller.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.mixer.link.slots.read()
    }

    /// As [`Controller::events`](crate::Controller::events), for a renderer that has no controller.
    pub fn events(&mut self) -> impl Iterator<Item = Event> + use<> {
        self.mixer.link.events()
    }

    /// As [`Controller::lost_events`](crate::Controller::lost_events), for a renderer that has no
    /// controller.
    pub fn lost_events(&self) -> u32 {
        self.mixer.link.lost_events()
    }

    /// As [`Controller::stop`](crate::Controller::stop), for a renderer that has no controller.
    pub fn stop(&mut self) {
        self.mixer.link.stopping.store(true, std::sync::atomic::Ordering::Relaxed);
    }

    /// Whether it has faded out after being stopped.
    pub fn is_stopped(&self) -> bool {
        self.mixer.is_stopped()
    }

    /// Before the first frame: the first sounds rise from nothing, as a loop's must.
    ///
    /// Beds then rise, and later fall, in the usual time or in `longest_fade_seconds` if less.
    #[doc(hidden)]
    pub fn open_rising(&mut self, longest_fade_seconds: f32) {
        self.mixer.opening = Some(Entry::Rising);
        self.mixer.bed_fade_seconds =
            self.mixer.bed_fade_seconds.min(longest_fade_seconds.max(0.02));
    }

    /// Copies the mix from now on to a reader on another thread. This allocates.
    #[doc(hidden)]
    pub fn tap(&mut self) -> Tap {
        let tap = Tap::new(self.mixer.sample_rate_hz);
        self.tap = Some(Arc::clone(&tap.ring));
        tap
    }

    /// The host has stopped pulling for a while, and the next plan will say for how long.
    ///
    /// The renderer waits a moment for that plan in silence. If seconds have passed, it then starts
    /// afresh, and otherwise it fades back in where it was.
    #[doc(hidden)]
    pub fn skip_gap(&mut self) {
        self.played_frames += (BLOCK_FRAMES - self.taken_frames) as u64;
        self.taken_frames = BLOCK_FRAMES;
        self.mixer.skip_gap();
        // A plan that is waiting may be from before the gap, and then the next one is still needed.
        if self.mixer.has_plan() {
            self.take_plan();
            if !self.mixer.is_restarting() {
                self.mixer.skip_gap();
            }
        }
    }

    /// Winds every sound down, until the next plan. Strikes in the last plan still arrive.
    #[doc(hidden)]
    pub fn wind_down(&mut self) {
        self.take_plan();
        self.mixer.wind_down();
    }

    /// Whether every sound has finished and been handed over.
    #[doc(hidden)]
    pub fn is_silent(&self) -> bool {
        self.mixer.strips.iter().all(strip::Strip::is_silent)
    }
}

/// Writes `part` of `block` to the start of `samples`, as far as that has room.
fn interleave(block: &Block, part: Range<usize>, samples: &mut [f32], channels: usize) {
    let frames = block.left[part.clone()].iter().zip(&block.right[part]);
    match channels {
        1 => samples
            .iter_mut()
            .zip(frames)
            .for_each(|(mono, (left, right))| *mono = 0.5 * (left + right)),
        2 => samples
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(frames)
            .for_each(|(out, (left, right))| *out = [*left, *right]),
        _ => {
            for (out, (left, right)) in samples.chunks_exact_mut(channels).zip(frames) {
                out.fill(0.0);
                (out[0], out[1]) = (*left, *right);
            }
        }
    }
}
