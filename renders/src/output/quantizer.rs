//! From floats to integer samples, the same for WAV and FLAC.

use sereno_rules::internal::Hash;

pub(super) struct Quantizer {
    full_scale: f64,
    /// In steps. At 24 bits rounding is far below any noise in the sound, and gets no dither.
    dither_depth: f64,
    noise: Hash,
    position: u64,
    samples: Vec<i32>,
}

impl Quantizer {
    pub fn new(bits: u8, seed: u64) -> Self {
        Self {
            full_scale: f64::from(1_u32 << (bits - 1)),
            dither_depth: if bits == 16 { 1.0 } else { 0.0 },
            noise: Hash::new(seed),
            position: 0,
            samples: Vec::new(),
        }
    }

    pub fn convert(&mut self, floats: &[f32]) -> &[i32] {
        let Self { full_scale, dither_depth, noise, position, .. } = *self;
        self.samples.clear();
        self.samples.extend(floats.iter().zip(position..).map(|(&sample, position)| {
            let bits = noise.with(position).bits();
            let triangle = f64::from(i32::from(bits as u16) - i32::from((bits >> 16) as u16));
            // True silence stays silent, so that a stem shows when its sound plays.
            let dither = if sample == 0.0 { 0.0 } else { triangle * dither_depth / 65_536.0 };
            let steps = f64::from(sample) * full_scale + dither;
            // Truncating a positive number rounds without a call into the maths library.
            (steps.clamp(-full_scale, full_scale - 1.0) + full_scale + 0.5) as i32
                - full_scale as i32
        }));
        self.position += floats.len() as u64;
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
