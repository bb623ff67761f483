//! Turns the newest plan into one block of sound after another.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use fearless_simd::{Simd, dispatch};
use sereno_rules::internal::Acoustics;
use sereno_rules::{Plan, SoundId, World};

use super::clock::Clock;
use super::handover::{self, Terms};
use super::limiter::Limiter;
use super::strip::{Pace, Strip};
use crate::airflow::{Airflow, Weathervane};
use crate::dsp::{Eased, SimdLevel, peak};
use crate::link::Link;
use crate::slot::MAX_SLOTS;
use crate::voice::{BED_FADE_SECONDS, BLOCK_FRAMES, Block, Entry, Moment, Voice};
use crate::voices::MISSED_SECONDS;

const STOP_SECONDS: f32 = 0.06;
const TURN_EASE_SECONDS: f32 = 0.05;
/// The slots are shown once in this many blocks: at 48 kHz, faster than any screen.
const BLOCKS_PER_SHOWING: u64 = 4;

#[derive(Debug)]
pub(super) struct Mixer {
    pub strips: Vec<Strip>,
    pub mix: Block,
    pub world: Arc<World>,
    pub sample_rate_hz: u32,
    /// How the first sounds enter. Nothing once they have.
    pub opening: Option<Entry>,
    pub bed_fade_seconds: f32,
    pub link: Arc<Link>,
    plan: Option<Plan>,
    acoustics: Acoustics,
    thunder_strip: Option<usize>,
    clock: Clock,
    jumped: bool,
    made_frames: u64,
    airflow: Airflow,
    heading_deg: f32,
    turn_to_go_deg: Eased,
    limiter: Limiter,
    /// Falls from 1 to 0 once the game has said stop.
    running: f32,
    stopped: bool,
    simd: SimdLevel,
}

impl Mixer {
    pub fn new(
        world: Arc<World>,
        voices: Vec<(String, Box<dyn Voice>)>,
        sample_rate_hz: u32,
        simd: SimdLevel,
        link: Arc<Link>,
    ) -> Self {
        let mut mixer = Self {
            thunder_strip: voices.iter().position(|(name, _)| name == "thunder"),
            strips: voices.into_iter().map(|(name, voice)| Strip::new(name, voice)).collect(),
            mix: Block::SILENCE,
            world,
            sample_rate_hz,
            opening: Some(Entry::Settled),
            bed_fade_seconds: BED_FADE_SECONDS,
            link,
            plan: None,
            acoustics: Acoustics::default(),
            clock: Clock::new(sample_rate_hz, 0.0),
            jumped: false,
            made_frames: 0,
            airflow: Airflow::default(),
            heading_deg: 0.0,
            turn_to_go_deg: Eased::default(),
            limiter: Limiter::new(),
            running: 1.0,
            stopped: false,
            simd,
        };
        mixer.find_sounds();
        mixer
    }

    /// Starts again at another rate, from the last plan. This allocates.
    pub fn restart(&mut self, sample_rate_hz: u32) {
        self.clock = Clock::new(sample_rate_hz, self.clock.seconds_at(self.made_frames));
        (self.sample_rate_hz, self.made_frames, self.mix) = (sample_rate_hz, 0, Block::SILENCE);
        (self.opening, self.airflow, self.limiter) =
            (Some(Entry::Settled), Airflow::default(), Limiter::new());
        for strip in &mut self.strips {
            strip.reset();
            strip.voice.prepare(sample_rate_hz);
        }
    }

    pub fn change_world(&mut self, world: Arc<World>) {
        self.world = world;
        self.find_sounds();
    }

    fn find_sounds(&mut self) {
        for strip in &mut self.strips {
            let named = |sound: &SoundId| self.world.name(*sound).eq_ignore_ascii_case(&strip.name);
            strip.sound = self.world.ids::<SoundId>().find(named);
        }
    }

    /// Follows `plan`, which came when the host had taken `played_frames`.
    pub fn adopt(&mut self, plan: &Plan, played_frames: u64) {
        self.jumped |= self.clock.steer(played_frames, plan.real_seconds());
        self.acoustics = self.world.acoustics(plan.conditions());
        let turn_deg = plan.heading_deg() - self.heading_deg + self.turn_to_go_deg.value();
        self.heading_deg = plan.heading_deg();
        // The short way round, so that passing north is no event.
        self.turn_to_go_deg.jump(if self.plan.is_some() {
            libm::remainderf(turn_deg, 360.0)
        } else {
            0.0
        });
        for strip in &mut self.strips {
            let part =
                plan.playing().iter().enumerate().find(|(_, part)| Some(part.sound) == strip.sound);
            strip.rank = part.map(|(rank, _)| rank);
            if let Some((_, part)) = part {
                strip.cue = *part;
            }
            if let Some(sound) = strip.sound {
                strip.target_volume = plan.master_volume() * plan.volume(sound);
            }
        }
        self.plan = Some(*plan);
    }

    pub fn skip_gap(&mut self) {
        self.clock.forget_plans();
    }

    /// Lets every sound finish, until the next plan.
    pub fn wind_down(&mut self) {
        self.strips.iter_mut().for_each(|strip| strip.rank = None);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Makes a block, and puts the one before it in `mix` and in each strip's output.
    pub fn make_block(&mut self) {
        let block_seconds = BLOCK_FRAMES as f32 / self.sample_rate_hz as f32;
        self.stopped = self.running == 0.0;
        if self.stopped {
            self.strips.iter_mut().for_each(Strip::reset);
        } else {
            self.render_voices(block_seconds);
        }
        if self.link.stopping.load(Ordering::Relaxed) {
            self.running = (self.running - block_seconds / STOP_SECONDS).max(0.0);
        }
        dispatch!(self.simd, simd => self.limit_and_mix(simd, block_seconds));
        self.made_frames += BLOCK_FRAMES as u64;
        if self.stopped || self.made_frames.is_multiple_of(BLOCKS_PER_SHOWING * BLOCK_FRAMES as u64)
        {
            self.show_slots();
        }
    }

    fn render_voices(&mut self, block_seconds: f32) {
        let Some(plan) = &self.plan else { return };
        self.clock.slew(f64::from(block_seconds));
        let real_seconds = self.clock.seconds_at(self.made_frames);
        let heading_deg =
            self.heading_deg - self.turn_to_go_deg.follow(0.0, block_seconds / TURN_EASE_SECONDS);
        let conditions = plan.conditions();
        let vane = Weathervane {
            seed: plan.seed(),
            real_seconds,
            mean_mps: conditions.wind_mps,
            relative_bearing_deg: conditions.wind_bearing_deg - heading_deg,
        };
        self.airflow.advance(vane, block_seconds);

        let waiting_thunder = self.thunder_strip.filter(|strip| self.strips[*strip].is_waiting());
        let thunder_due = waiting_thunder
            .and_then(|strip| Some((strip, thunder_due_seconds(plan, real_seconds)?)));
        handover::arrange(
            &mut self.strips,
            Terms { cap: plan.cap(), opening: self.opening.take(), thunder_due },
        );

        let moment = Moment {
            real_seconds,
            seed: plan.seed(),
            conditions,
            acoustics: &self.acoustics,
            fauna: self.world.fauna(),
            strikes: plan.strikes(),
            summonses: plan.summonses(),
            airflow: &self.airflow,
            heading_deg,
            intensity: None,
            directed: false,
            species: None,
            winding_down: false,
            bed_gain: 1.0,
            jumped: std::mem::take(&mut self.jumped),
            simd: self.simd,
            events: &self.link.events.0,
        };
        let pace = Pace { block_seconds, bed_fade_seconds: self.bed_fade_seconds };
        self.strips.iter_mut().for_each(|strip| strip.render(&moment, pace));
    }

    #[inline(always)]
    fn limit_and_mix<S: Simd>(&mut self, simd: S, block_seconds: f32) {
        let mut magnitudes = Block::SILENCE;
        for strip in &mut self.strips {
            strip.apply_level(simd, &mut magnitudes, block_seconds);
        }
        let next_peak = peak(simd, &magnitudes.left).max(peak(simd, &magnitudes.right));
        let gain = self.limiter.gain(next_peak, block_seconds) * self.running * self.running;
        self.mix = Block::SILENCE;
        for strip in &mut self.strips {
            strip.play(simd, gain, &mut self.mix, block_seconds);
        }
    }

    fn show_slots(&self) {
        let mut shown = [false; MAX_SLOTS];
        for slot in self.strips.iter().filter_map(Strip::slot) {
            self.link.slots.show(slot);
            shown[slot.index] = true;
        }
        (0..MAX_SLOTS)
            .filter(|index| !shown[*index])
            .for_each(|index| self.link.slots.clear(index));
    }
}

fn thunder_due_seconds(plan: &Plan, real_seconds: f64) -> Option<f32> {
    let waits = plan.strikes().iter().map(|strike| strike.thunder_seconds() - real_seconds);
    waits.filter(|wait| *wait > -MISSED_SECONDS).reduce(f64::min).map(|wait| wait as f32)
}
