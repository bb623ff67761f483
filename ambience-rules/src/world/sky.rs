//! The light, and how rain looks.

use crate::curve::Curve;
use crate::easing::{lerp, lerp_each};

/// How bright cloud and fog are at night, beside their colour by day.
const NIGHT_GLOW: f32 = 0.1;
/// Even the thickest fog lets some of the sky through.
const FOG_COVER: f32 = 0.8;

/// Curves over the day's progress, and the colours that weather lays over them.
#[derive(Debug)]
pub(crate) struct Sky {
    pub daylight: Curve,
    pub temperature_c: Curve,
    pub color: [Curve; 3],
    pub cloud_color: [f32; 3],
    pub fog_color: [f32; 3],
}

impl Sky {
    pub fn color(
        &self,
        day_progress: f32,
        daylight: f32,
        cloud_darkness: f32,
        fog: f32,
    ) -> [f32; 3] {
        let lit = |color: [f32; 3]| color.map(|channel| channel * lerp(NIGHT_GLOW, 1.0, daylight));
        let clear = self.color.each_ref().map(|channel| channel.at(day_progress));
        let clouded = lerp_each(clear, lit(self.cloud_color), cloud_darkness);
        lerp_each(clouded, lit(self.fog_color), fog * FOG_COVER)
    }
}

/// How many drops to draw: their count grows about as the root of the rate.
pub(crate) fn drop_density(rain_mm_h: f32) -> f32 {
    const DENSEST_MM_H: f32 = 80.0;
    // The offset gives the first drops a finite slope, so that they do not pop into view.
    const OFFSET_MM_H: f32 = 1.0;
    let root = |rate: f32| libm::sqrtf(rate + OFFSET_MM_H) - libm::sqrtf(OFFSET_MM_H);
    (root(rain_mm_h) / root(DENSEST_MM_H)).min(1.0)
}

/// The angle at which drops fall through a wind.
pub(crate) fn rain_slant_deg(wind_mps: f32) -> f32 {
    /// The big drops are the ones that show, and they fall about this fast.
    const FALL_MPS: f32 = 9.0;
    libm::atanf(wind_mps / FALL_MPS).to_degrees()
}
