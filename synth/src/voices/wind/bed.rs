//! The broad part of the wind: buffet at the ears, the roar of the land, and the sough and
//! rush of what stands on it.

use super::choir::Note;
use super::{Blow, Eddy};
use crate::dsp::{Dice, LANES};
use crate::voice::Moment;

/// A band of noise. Pairs of figures are for a calm and for a blizzard.
struct Layer {
    hz: [f32; 2],
    q: f32,
    share: [f32; 2],
    /// The power of the air speed that its amplitude follows.
    steepness: f32,
    /// How far local eddies move its level, in nepers, and how long they last.
    flutter: f32,
    flutter_seconds: f32,
}

const BUFFET: Layer = Layer {
    hz: [56.0, 70.0],
    q: 0.7,
    share: [1.05, 1.2],
    steepness: 2.3,
    flutter: 0.55,
    flutter_seconds: 0.22,
};
const ROAR: Layer = Layer {
    hz: [190.0, 280.0],
    q: 0.5,
    share: [0.65, 0.55],
    steepness: 1.6,
    flutter: 0.12,
    flutter_seconds: 0.5,
};
const SOUGH: Layer = Layer {
    hz: [600.0, 760.0],
    q: 0.65,
    share: [0.52, 0.44],
    steepness: 2.6,
    flutter: 0.18,
    flutter_seconds: 0.6,
};
const RUSH: Layer = Layer {
    hz: [1000.0, 1350.0],
    q: 0.55,
    share: [0.16, 0.15],
    steepness: 3.0,
    flutter: 0.22,
    flutter_seconds: 0.4,
};

/// Each layer at its places in the stereo field, where a gust reaches them in turn.
const PLACES: [(&Layer, f32); LANES] = [
    (&BUFFET, -0.88),
    (&BUFFET, 0.88),
    (&ROAR, -1.0),
    (&ROAR, 0.0),
    (&ROAR, 1.0),
    (&SOUGH, -1.0),
    (&RUSH, 0.0),
    (&SOUGH, 1.0),
];
/// The windward side is this much louder than the middle, in nepers.
const WINDWARD_LIFT: f32 = 0.12;

#[derive(Clone, Debug)]
pub(super) struct Bed {
    eddies: [Eddy; LANES],
    round_seconds: f32,
}

impl Bed {
    /// Each lane will be asked for a note every `round_seconds`.
    pub fn new(round_seconds: f32) -> Self {
        Self { eddies: Default::default(), round_seconds }
    }

    pub fn note(&mut self, lane: usize, blow: Blow, moment: &Moment<'_>, dice: &mut Dice) -> Note {
        let (layer, pan) = PLACES[lane];
        let gust = moment.airflow.gust_at(pan);
        let eddy = self.eddies[lane].drift(self.round_seconds / layer.flutter_seconds, dice);
        // Unlike a logarithm, this levels off, which keeps the rarest gusts from startling.
        let surge = 2.0 * (gust - 1.0) / (gust + 1.0) / (1.0 + 0.5 * (gust - 1.0).max(0.0));
        // For the same reason, the strongest eddies are kept out of the strongest gusts.
        let strongest_eddy = 1.6 - 3.0 * surge;
        let lift = layer.steepness * surge
            + layer.flutter * eddy.min(strongest_eddy)
            + WINDWARD_LIFT * pan * moment.airflow.source_pan();
        Note {
            hz: blow.between(layer.hz) * gust.sqrt() * (1.0 + 0.3 * layer.flutter * eddy),
            q: layer.q,
            rms: blow.gain * blow.between(layer.share) * libm::expf(lift),
            pan,
        }
    }
}
