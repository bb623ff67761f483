//! Measurements of sounds that are made of many small events.

use crate::measure::{RATE_HZ, envelope_db};

pub const SECOND: usize = RATE_HZ as usize;

/// The differences between frames, which leave mostly what lies over 3 kHz.
pub fn highs(samples: &[f32]) -> Vec<f32> {
    samples.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The value that `share` of `values` lie under.
pub fn quantile(values: &[f32], share: f32) -> f32 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted[(share * sorted.len() as f32) as usize]
}

/// The median kurtosis of the highs over quarter seconds: 3 for noise, more for separate impacts.
pub fn graininess(samples: &[f32]) -> f32 {
    let kurtosis = |piece: &[f32]| {
        let squares = piece.iter().map(|&sample| f64::from(sample * sample));
        let (second, fourth) = squares.fold((0.0, 0.0), |(a, b), x| (a + x, b + x * x));
        (piece.len() as f64 * fourth / (second * second)) as f32
    };
    quantile(&highs(samples).chunks_exact(SECOND / 4).map(kurtosis).collect::<Vec<_>>(), 0.5)
}

/// How often the highs leap by `leap_db` from one 2 ms to the next.
pub fn onsets_per_second(samples: &[f32], leap_db: f32) -> f32 {
    let levels = envelope_db(&highs(samples), SECOND / 500);
    let leaps = levels.windows(2).filter(|pair| pair[1] - pair[0] > leap_db).count();
    (leaps * SECOND) as f32 / samples.len() as f32
}

/// How far the highs move, on average, from one 20 ms to the next.
pub fn flicker_db(samples: &[f32]) -> f32 {
    let levels = envelope_db(&highs(samples), SECOND / 50);
    levels.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f32>() / levels.len() as f32
}

/// How far the right channel is over the left, in each run of `frames`.
pub fn balance_db([left, right]: &[Vec<f32>; 2], frames: usize) -> Vec<f32> {
    envelope_db(right, frames).iter().zip(envelope_db(left, frames)).map(|(r, l)| r - l).collect()
}

/// The distance between the loud and the quiet runs of `frames`.
pub fn swing_db(samples: &[f32], frames: usize) -> f32 {
    let levels = envelope_db(samples, frames);
    quantile(&levels, 0.95) - quantile(&levels, 0.05)
}
