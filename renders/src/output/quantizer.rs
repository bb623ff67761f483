//! From floats to integer samples, the same for WAV and FLAC.

use sereno_rules::internal::Hash;

/// Knuth's 64-bit linear congruential generator. Its top half is plenty for dither.
const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INCREMENT: u64 = 1_442_695_040_888_963_407;
/// Adding this leaves the nearest integer in a float's low bits, far faster than `round`.
const ROUNDER: f64 = (3_u64 << 51) as f64;

pub(super) struct Quantizer {
    full_scale: f32,
    /// In steps. At 24 bits rounding is far below any noise in the sound, and gets no dither.
    dither_depth: f32,
    noise: u64,
    samples: Vec<i32>,
}

impl Quantizer {
    pub fn new(bits: u8, seed: u64) -> Self {
        Self {
            full_scale: (1_u32 << (bits - 1)) as f32,
            dither_depth: if bits == 16 { 1.0 } else { 0.0 },
            noise: Hash::new(seed).bits(),
            samples: Vec::new(),
        }
    }

    pub fn convert(&mut self, floats: &[f32]) -> &[i32] {
        // The noise comes first, by itself, so that the second loop can be vectorised.
        self.samples.resize(floats.len(), 0);
        let mut noise = self.noise;
        for triangle in &mut self.samples {
            noise = noise.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
            *triangle = i32::from((noise >> 48) as u16) - i32::from((noise >> 32) as u16);
        }
        self.noise = noise;

        let (full_scale, dither_scale) = (self.full_scale, self.dither_depth / 65_536.0);
        let (lowest, highest) = (-full_scale, full_scale - 1.0);
        for (slot, &sample) in self.samples.iter_mut().zip(floats) {
            // True silence stays silent, so that a stem shows when its sound plays.
            let dither = if sample == 0.0 { 0.0 } else { *slot as f32 * dither_scale };
            let steps = (sample * full_scale + dither).clamp(lowest, highest);
            *slot = (f64::from(steps) + ROUNDER).to_bits() as i32;
        }
        &self.samples
    }
}

#[cfg(test)]
mod tests {
    use super::Quantizer;

    #[test]
    fn dither_carries_a_level_smaller_than_one_step_and_leaves_silence_alone() {
        let mut quantizer = Quantizer::new(16, 1);
        let sum: i32 = quantizer.convert(&vec![0.25 / 32_768.0; 40_000]).iter().sum();
        assert!((9_600..10_400).contains(&sum), "{sum}");
        assert_eq!(quantizer.convert(&[0.0, 0.0, 2.0, -2.0]), [0, 0, 32_767, -32_768]);
    }
}
