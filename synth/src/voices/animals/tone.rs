//! The oscillator: a sine that follows a note's contours, with its harmonics.
//!
//! Pitch and level are worked out every eight frames, a whole block's worth in one vector, and the
//! wave glides between those points. A tone holds a copy of its note, so it outlives any world.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};
use sereno_rules::internal::Hash;
use sereno_rules::internal::animals::{Contour, MAX_OVERTONES, Note};

use super::path::Path;
use crate::dsp::{Channel, LANES, Ramp, SILENT, STEPS, flush, load, pan_gains, sine, store};
use crate::voice::{BLOCK_FRAMES, Moment};
use crate::voices::Buses;

const MAX_TONES: usize = 20;
/// Every note fades in and out over at least this long, and at least this many cycles.
const EDGE_SECONDS: f32 = 0.0015;
const EDGE_CYCLES: f32 = 4.0;
/// A note that is joined in the middle fades in over this long.
const JOIN_SECONDS: f32 = 0.01;
/// Partials fade out between these shares of the sample rate, and so never alias.
const TOP_BAND: (f32, f32) = (0.41, 0.47);
/// A harmonic under -84 dB is not worth making.
const FAINTEST_OVERTONE: f32 = 6e-5;
/// The rates of the fast and the slow noise, as shares of the pitch.
const ROUGHNESS_RATE: f32 = 0.22;
const WAVER_RATE: f32 = 0.02;
/// The same noises move the level this many times as far as the pitch, up to a limit.
const ROUGHNESS_ON_LEVEL: f32 = 9.0;
const WAVER_ON_LEVEL: f32 = 30.0;
const MAX_NOISE_ON_LEVEL: f32 = 0.8;
/// How far the slow noise moves the timing of vibrato and tremolo, the depth, and the harmonics.
const SWING_SLIP_TURNS: f32 = 0.12;
const VIBRATO_UNSTEADINESS: f32 = 0.4;
const BRIGHTNESS_FLICKER: f32 = 0.6;
/// How far the echo off the ground ripples the level.
const GROUND_RIPPLE: f32 = 0.18;

/// A note to play, and how.
pub(super) struct Cue {
    pub note: Note,
    pub path: Path,
    /// How long ago it started: negative if it starts within the coming block.
    pub age_seconds: f32,
    pub hash: Hash,
    /// Whether it rises and falls with the voice's bed.
    pub in_bed: bool,
}

#[derive(Clone, Debug)]
struct Tone {
    note: Note,
    path: Path,
    in_bed: bool,
    mean_hz: f32,
    noise_seed: u32,
    overtones: usize,
    /// Its age at the start of the block is `first_seconds` plus that many blocks.
    first_seconds: f32,
    blocks: u32,
    fade_in_per_second: f32,
    fade_out_per_second: f32,
    /// Where the last block left the phase, the turns a frame and the level.
    turns: f32,
    last_stride: f32,
    last_level: f32,
    sides: [Ramp; 2],
}

/// A note at the end of each of a block's vectors.
struct Shape<S: Simd> {
    hz: f32x8<S>,
    level: f32x8<S>,
    /// What the harmonics are multiplied by.
    brightness: f32x8<S>,
}

/// All the notes that are sounding.
#[derive(Clone, Debug)]
pub(super) struct Tones {
    tones: Box<[Option<Tone>]>,
    len: usize,
    gain: f32,
    bed_gain: f32,
    heading_deg: f32,
    frame_seconds: f32,
}

impl Tones {
    pub fn new(gain: f32, sample_rate_hz: f32) -> Self {
        Self {
            tones: vec![None; MAX_TONES].into(),
            len: 0,
            gain,
            bed_gain: 0.0,
            heading_deg: 0.0,
            frame_seconds: 1.0 / sample_rate_hz,
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Whether any note sounds that the bed's fade would not end.
    pub fn any_outside_bed(&self) -> bool {
        self.tones[..self.len].iter().flatten().any(|tone| !tone.in_bed)
    }

    /// Starts a note, unless so many sound already that it would not be missed.
    pub fn start(&mut self, moment: &Moment<'_>, cue: Cue) {
        let Some(free) = self.tones.get_mut(self.len) else { return };
        let Cue { mut note, path, age_seconds, hash, in_bed } = cue;
        let mean_hz = note.pitch_hz.mean();
        // Strong harmonics share the note's level instead of adding to it.
        let power: f32 = note.overtones.iter().map(|gain| gain * gain).sum();
        note.gain *= self.gain / (1.0 + power).sqrt();
        let audible = |(index, gain): (usize, &f32)| {
            let hz = mean_hz * (index + 2) as f32;
            let arrives = (path.direct_gain + path.send_gain) / (1.0 + path.absorption * hz * hz);
            gain * note.gain * arrives > FAINTEST_OVERTONE
        };
        let overtones = note.overtones.iter().enumerate().rposition(audible).map_or(0, |at| at + 1);
        for wobble in [&mut note.vibrato, &mut note.tremolo] {
            if wobble.hz * self.frame_seconds * LANES as f32 > TOP_BAND.0 {
                wobble.depth = 0.0;
            }
        }
        let edge_seconds = EDGE_SECONDS.max(EDGE_CYCLES / mean_hz);
        let mut sides = [Ramp::default(); 2];
        for (side, gain) in sides.iter_mut().zip(side_gains(moment, &path)) {
            side.jump(gain);
        }
        *free = Some(Tone {
            note,
            path,
            in_bed,
            mean_hz,
            noise_seed: hash.bits() as u32,
            overtones,
            first_seconds: age_seconds,
            blocks: 0,
            fade_in_per_second: 1.0 / edge_seconds.max(age_seconds.min(JOIN_SECONDS)),
            fade_out_per_second: 1.0 / edge_seconds,
            turns: hash.unit(),
            last_stride: mean_hz * self.frame_seconds,
            last_level: 0.0,
            sides,
        });
        self.len += 1;
    }

    /// Drops the notes that are over, and follows the listener's heading.
    pub fn control(&mut self, moment: &Moment<'_>) {
        let turned =
            std::mem::replace(&mut self.heading_deg, moment.heading_deg) != moment.heading_deg;
        self.bed_gain = moment.bed_gain;
        for at in (0..self.len).rev() {
            let Some(tone) = &mut self.tones[at] else { continue };
            if tone.age_seconds(self.frame_seconds) >= tone.note.seconds && tone.last_level == 0.0 {
                self.len -= 1;
                self.tones.swap(at, self.len);
                continue;
            }
            let gains =
                if turned { side_gains(moment, &tone.path) } else { tone.sides.map(Ramp::end) };
            tone.sides.iter_mut().zip(gains).for_each(|(side, gain)| side.aim(gain));
        }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, buses: Buses<'_>) {
        let Buses { direct: [left, right], send, .. } = buses;
        for tone in &mut self.tones[..self.len] {
            let Some(tone) = tone else { continue };
            let mut wave = SILENT;
            tone.run(simd, self.frame_seconds, self.bed_gain, &mut wave);
            tone.sides[0].mix(simd, &wave, left);
            tone.sides[1].mix(simd, &wave, right);
            for step in 0..STEPS {
                let sent = load(simd, &wave, step) * tone.path.send_gain;
                store(load(simd, send, step) + sent, send, step);
            }
        }
    }
}

fn side_gains(moment: &Moment<'_>, path: &Path) -> [f32; 2] {
    pan_gains(moment.pan(path.bearing_deg)).map(|gain| gain * path.direct_gain)
}

impl Tone {
    #[inline(always)]
    fn age_seconds(&self, frame_seconds: f32) -> f32 {
        self.first_seconds + self.blocks as f32 * BLOCK_FRAMES as f32 * frame_seconds
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, frame_seconds: f32, bed_gain: f32, wave: &mut Channel) {
        let counts = f32x8::load_array(simd, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);
        let seconds = counts * (LANES as f32 * frame_seconds) + self.age_seconds(frame_seconds);
        let Shape { hz, level, brightness } = self.shape(seconds.max(0.0));
        let carried = self.carried(hz, frame_seconds);
        let levels = flush(level * carried * if self.in_bed { bed_gain } else { 1.0 }).to_array();
        let strides = (hz * frame_seconds).to_array();
        let mut overtones = [[0.0; STEPS]; MAX_OVERTONES];
        for index in 0..self.overtones {
            let kept = self.carried(hz * (index + 2) as f32, frame_seconds) / carried.max(1e-6);
            overtones[index] = (kept * brightness * self.note.overtones[index]).to_array();
        }
        let (ramp, glide) = (counts * 0.125, counts * (counts + 1.0) * 0.0625);
        for step in 0..STEPS {
            let (stride, level) = (strides[step], levels[step]);
            let turns =
                counts * self.last_stride + glide * (stride - self.last_stride) + self.turns;
            let mut sum = sine(turns);
            if self.overtones > 0 {
                // Each harmonic follows from the two below it.
                let twice_cosine = sine(turns + 0.25) * 2.0;
                let (mut lower, mut upper) = (f32x8::splat(simd, 0.0), sum);
                for gains in &overtones[..self.overtones] {
                    (lower, upper) = (upper, twice_cosine * upper - lower);
                    sum += upper * gains[step];
                }
            }
            store(sum * (ramp * (level - self.last_level) + self.last_level), wave, step);
            self.turns += 3.5 * self.last_stride + 4.5 * stride;
            (self.last_stride, self.last_level) = (stride, level);
        }
        self.turns -= self.turns as i32 as f32;
        self.blocks += 1;
    }

    /// The note as it leaves the singer, `seconds` into it.
    #[inline(always)]
    fn shape<S: Simd>(&self, seconds: f32x8<S>) -> Shape<S> {
        let note = &self.note;
        let place = (seconds * (1.0 / note.seconds)).min(1.0);
        let rough = noise(seconds * (ROUGHNESS_RATE * self.mean_hz), self.noise_seed);
        let waver = noise(seconds * (WAVER_RATE * self.mean_hz), !self.noise_seed);
        let mut bend = rough[0] * note.roughness + waver[0] * note.waver + 1.0;
        let effort = follow(&note.level, place);
        let mut level = effort
            * (rough[1] * (ROUGHNESS_ON_LEVEL * note.roughness).min(MAX_NOISE_ON_LEVEL) + 1.0)
            * (waver[1] * (WAVER_ON_LEVEL * note.waver).min(MAX_NOISE_ON_LEVEL) + 1.0);
        // No throat keeps perfect time, so the slow noise also pushes the swings about.
        let slip = waver[0] * SWING_SLIP_TURNS;
        if note.vibrato.depth > 0.0 {
            let depth = (waver[1] * VIBRATO_UNSTEADINESS + 1.0) * note.vibrato.depth;
            bend += sine(seconds * note.vibrato.hz + slip) * depth;
        }
        if note.tremolo.depth > 0.0 {
            let swing = sine(seconds * note.tremolo.hz + slip);
            level *= (swing - 1.0) * (0.5 * note.tremolo.depth) + 1.0;
        }
        let hz = follow(&note.pitch_hz, place) * bend;
        let fade_in = ease((seconds - self.first_seconds.max(0.0)) * self.fade_in_per_second);
        let fade_out = ease((seconds - note.seconds) * -self.fade_out_per_second);
        let ripple = sine(hz * self.path.ground_echo_seconds) * GROUND_RIPPLE + 1.0;
        // Harmonics grow faster than the fundamental with effort, and flicker.
        let brightness = (effort * 0.6 + 0.4) * (waver[0] * BRIGHTNESS_FLICKER + 1.0);
        Shape { hz, level: level * fade_in * fade_out * ripple * note.gain, brightness }
    }

    /// How much of a partial at `hz` survives the air and fits the sample rate.
    #[inline(always)]
    fn carried<S: Simd>(&self, hz: f32x8<S>, frame_seconds: f32) -> f32x8<S> {
        // (1 + x/4)⁻⁴ is near enough to e⁻ˣ.
        let root = hz * hz * (0.25 * self.path.absorption) + 1.0;
        let fits = ease((hz * frame_seconds - TOP_BAND.1) * (1.0 / (TOP_BAND.0 - TOP_BAND.1)));
        fits / ((root * root) * (root * root))
    }
}

/// From 0 to 1 along an S, and level outside.
#[inline(always)]
fn ease<S: Simd>(progress: f32x8<S>) -> f32x8<S> {
    let progress = progress.max(0.0).min(1.0);
    progress * progress * (progress * -2.0 + 3.0)
}

/// The values of `contour` at rising places.
#[inline(always)]
fn follow<S: Simd>(contour: &Contour, place: f32x8<S>) -> f32x8<S> {
    let (pieces, mut values) = (contour.pieces(), f32x8::splat(place.simd, 0.0));
    let mut at = 0;
    while at + 1 < pieces.len() && pieces[at + 1].start <= place[0] {
        at += 1;
    }
    while at < pieces.len() && pieces[at].start <= place[LANES - 1] {
        let (past, [a, b, c, d]) = (place - pieces[at].start, pieces[at].factors);
        values = past.simd_ge(0.0).select(((past * d + c) * past + b) * past + a, values);
        at += 1;
    }
    values
}

/// Two smooth noises between -1 and 1 that turn once a step of `position`, at any sample rate.
#[inline(always)]
fn noise<S: Simd>(position: f32x8<S>, seed: u32) -> [f32x8<S>; 2] {
    let knot: i32x8<S> = position.to_int();
    let blend = ease(position - knot.to_float::<f32x8<S>>());
    let knot: u32x8<S> = knot.bitcast();
    let (from, to) = (knots(knot + seed), knots(knot + seed.wrapping_add(1)));
    [from[0] + (to[0] - from[0]) * blend, from[1] + (to[1] - from[1]) * blend]
}

#[inline(always)]
fn knots<S: Simd>(index: u32x8<S>) -> [f32x8<S>; 2] {
    let bits = index * 0x9E37_79B1;
    let bits = (bits ^ (bits >> 15)) * 0x85EB_CA6B;
    let (high, low): (i32x8<S>, i32x8<S>) = (bits.bitcast(), (bits << 14).bitcast());
    const SCALE: f32 = 1.0 / 2_147_483_648.0;
    [high.to_float::<f32x8<S>>() * SCALE, low.to_float::<f32x8<S>>() * SCALE]
}
