//! The one gusting wind that everything outdoors moves in.

use crate::hash::Hash;

/// Seconds between turns and weight of each size of eddy: the slow ones carry most of the power.
const EDDIES: [(f64, f32); 4] = [(19.0, 0.42), (5.3, 0.62), (1.6, 0.57), (0.41, 0.33)];

/// How far the air speed is from its mean at `real_seconds`, in standard deviations.
pub fn gust(seed: u64, real_seconds: f64) -> f32 {
    let root = Hash::new(seed).named("gust");
    let eddy = |(size, (seconds, weight)): (u64, (f64, f32))| {
        weight * root.with(size).wander(real_seconds / seconds)
    };
    (0..).zip(EDDIES).map(eddy).sum()
}
