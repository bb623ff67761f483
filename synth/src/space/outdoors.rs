//! The reverberation of woods, fields and streets.

use fearless_simd::Simd;
use fundsp::prelude32::{BufferMut, BufferRef, U2, U3};

use super::reverb::Reverb;
use crate::dsp::{Eased, Kernel, Ramp, channels, channels_mut, peak};
use crate::voice::{BLOCK_FRAMES, Moment};

/// Trunks and walls some 8 m apart.
const MEAN_LINE_SECONDS: f32 = 0.048;
const EASE_SECONDS: f32 = 0.3;
/// With no ceiling to keep it in, most of the scattered sound comes at once and the tail is faint.
const EARLY_GAIN: f32 = 0.82;
const LATE_GAIN: f32 = 0.57;
/// After this long and this many decay times, what is left is 90 dB down.
const EARLY_SECONDS: f32 = 0.3;
const TAIL_DECAYS: f32 = 1.5;

/// Takes left, right and a send, and adds the send's reverberation to the other two.
#[derive(Clone, Debug)]
pub(crate) struct Outdoors {
    reverb: Option<Reverb>,
    /// Amount, decay time and damping.
    eased: [Eased; 3],
    early_gain: Ramp,
    late_gain: Ramp,
    ease: f32,
    /// How long nothing has been sent for. Once the tail is gone, the lines need not run.
    idle_seconds: f32,
    block_seconds: f32,
}

impl Outdoors {
    /// Without `reverberant` it holds no delay lines and drops the send.
    pub fn new(reverberant: bool, sample_rate_hz: f32) -> Self {
        Self {
            reverb: reverberant.then(|| Reverb::new(MEAN_LINE_SECONDS, sample_rate_hz)),
            eased: Default::default(),
            early_gain: Ramp::default(),
            late_gain: Ramp::default(),
            ease: BLOCK_FRAMES as f32 / sample_rate_hz / EASE_SECONDS,
            idle_seconds: 0.0,
            block_seconds: BLOCK_FRAMES as f32 / sample_rate_hz,
        }
    }

    pub fn enter(&mut self, moment: &Moment<'_>) {
        self.reverb.iter_mut().for_each(Reverb::clear);
        self.follow(moment, 1.0);
    }

    pub fn control(&mut self, moment: &Moment<'_>) {
        self.follow(moment, self.ease);
    }

    fn follow(&mut self, moment: &Moment<'_>, ease: f32) {
        let Some(reverb) = &mut self.reverb else { return };
        let place = moment.acoustics;
        let [amount, seconds, damping] = &mut self.eased;
        let amount = amount.follow(place.reverb, ease);
        self.early_gain.aim(EARLY_GAIN * amount);
        self.late_gain.aim(LATE_GAIN * amount);
        let dullness = (place.damping + 0.5 * moment.conditions.fog).min(1.0);
        reverb.tune(seconds.follow(place.reverb_seconds, ease), damping.follow(dullness, ease));
    }
}

impl Kernel for Outdoors {
    type Inputs = U3;
    type Outputs = U2;

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, input: &BufferRef, output: &mut BufferMut) {
        let ([dry_left, dry_right, send], [left, right]) = (channels(input), channels_mut(output));
        (*left, *right) = (*dry_left, *dry_right);
        let Some(reverb) = &mut self.reverb else { return };
        self.idle_seconds =
            if peak(simd, send) > 0.0 { 0.0 } else { self.idle_seconds + self.block_seconds };
        if self.idle_seconds < EARLY_SECONDS + TAIL_DECAYS * self.eased[1].value() {
            reverb.add_early(simd, self.early_gain, [left, right]);
            reverb.add(simd, send, self.late_gain, [left, right]);
        }
    }
}
