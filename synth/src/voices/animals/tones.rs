//! The notes that are sounding, and their mix.

use fearless_simd::Simd;

use super::tone::{Cue, Tone};
use crate::dsp::{load, store};
use crate::voice::Moment;
use crate::voices::Buses;

/// Among this many notes, one that is fainter than all of them is not missed.
const CROWDED_TONES: usize = 20;
const MAX_SCHEDULED_TONES: usize = 24;
/// Every call by hand has room besides.
const MAX_TONES: usize = MAX_SCHEDULED_TONES + sereno_rules::internal::MAX_SUMMONSES;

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
        let by_hand = cue.by_hand;
        let tone = Tone::new(moment, cue, self.gain, self.frame_seconds);
        let is_fainter = |other: &Tone| other.heard_gain() <= tone.heard_gain();
        let matters = match self.len {
            _ if by_hand => true,
            ..CROWDED_TONES => true,
            MAX_SCHEDULED_TONES.. => false,
            _ => self.tones[..self.len].iter().flatten().any(is_fainter),
        };
        if let Some(free) = self.tones.get_mut(self.len).filter(|_| matters) {
            *free = Some(tone);
            self.len += 1;
        }
    }

    /// Drops the notes that are over, and follows the listener's heading.
    pub fn control(&mut self, moment: &Moment<'_>) {
        let turned =
            std::mem::replace(&mut self.heading_deg, moment.heading_deg) != moment.heading_deg;
        self.bed_gain = moment.bed_gain;
        for at in (0..self.len).rev() {
            let Some(tone) = &mut self.tones[at] else { continue };
            if tone.is_over(self.frame_seconds) {
                self.len -= 1;
                self.tones.swap(at, self.len);
            } else {
                tone.pan(moment, turned);
            }
        }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, buses: Buses<'_>) {
        let Buses { direct: [left, right], send, .. } = buses;
        for tone in &mut self.tones[..self.len] {
            let Some(tone) = tone else { continue };
            let wave = tone.run(simd, self.frame_seconds, self.bed_gain);
            let ([to_left, to_right], to_send) = (tone.sides, tone.path.send_gain);
            for (step, &wave) in wave.iter().enumerate() {
                store(load(simd, left, step) + wave * to_left.at(simd, step), left, step);
                store(load(simd, right, step) + wave * to_right.at(simd, step), right, step);
                store(load(simd, send, step) + wave * to_send, send, step);
            }
        }
    }
}
