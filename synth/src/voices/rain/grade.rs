//! From a rain rate to how many drops are heard, how big, and over how much wash.

use crate::dsp::{Bands, db_to_gain};

/// Rain, downpour and storm: the intensity that asks for each, and its rate in mm/h.
const GRADES: [(f32, f32); 3] = [(0.3, 4.0), (0.7, 25.0), (1.0, 60.0)];
/// The wash of plain rain.
const WASH_DB: f32 = -33.0;
/// The strength of a middling drop underfoot, in plain rain.
const DROP_DB: f32 = -27.0;
/// Real rain gains 12 dB for ten times the rate. A game's mix has room for about 5.
const POWER_EXPONENT: f32 = 0.52;
/// The first drops fall before there is any rate to measure.
const FIRST_DROPS_PER_SECOND: f32 = 4.0;
/// Past this many, the ear takes further drops for wash.
const MOST_DROPS_PER_SECOND: f32 = 2000.0;
/// What the big drops of the heaviest rain do to the wash's power: more body, less fizz.
const HEAVY_COLOUR: Bands = Bands([2.4, 2.2, 1.7, 1.2, 0.95, 0.85, 0.8, 0.7]);

/// The rate that an intensity from 0 to 1 stands for.
pub(super) fn rate_of_intensity_mm_h(intensity: f32) -> f32 {
    let [rain, downpour, storm] = GRADES;
    if intensity <= rain.0 {
        return rain.1 * (intensity / rain.0) * (intensity / rain.0);
    }
    let (low, high) = if intensity <= downpour.0 { (rain, downpour) } else { (downpour, storm) };
    low.1 * libm::powf(high.1 / low.1, (intensity - low.0) / (high.0 - low.0))
}

/// The texture of rain at one rate.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grade {
    pub drops_per_second: f32,
    pub drop_strength: f32,
    /// Bigger drops knock lower.
    pub pitch: f32,
    /// Multiplies a surface's wash.
    pub wash: Bands,
}

impl Grade {
    pub fn at(rate_mm_h: f32) -> Self {
        let past = |knee_mm_h: f32| rate_mm_h / (rate_mm_h + knee_mm_h);
        let power = libm::powf((rate_mm_h + 0.5) / (GRADES[0].1 + 0.5), POWER_EXPONENT);
        let weight = past(30.0);
        // The wash comes in after the drops, so a shower opens with single ones.
        let wash_power = db_to_gain(2.0 * WASH_DB) * power * past(0.5) * past(0.5);
        Self {
            drops_per_second: FIRST_DROPS_PER_SECOND
                + MOST_DROPS_PER_SECOND * past(6.0) * past(0.4),
            drop_strength: db_to_gain(DROP_DB) * power.max(1.0).sqrt().sqrt(),
            pitch: 1.05 - 0.4 * weight,
            wash: Bands([1.0; 8]).towards(HEAVY_COLOUR, weight) * wash_power,
        }
    }
}
