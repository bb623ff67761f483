//! Changes the rate by a whole factor, for a context that is too fast or too slow for the engine.
//!
//! A game chooses its context's rate, and Chromium allows any from 3 to 768 kHz.

use std::f32::consts::PI;

use sereno_synth::SAMPLE_RATES_HZ;

/// A faster context is fed at about this rate, which holds all that can be heard.
const USUAL_HZ: u32 = 48_000;
/// The filter's length, in frames of the lower rate. It is flat to 20 kHz at [`USUAL_HZ`].
const FILTER_FRAMES: usize = 32;
const INPUT_FRAMES: usize = 64;

type Frame = [f32; 2];

/// A polyphase filter that makes `up` frames out of every `down`. One of the two is 1.
pub struct Resampler {
    input_hz: u32,
    up: usize,
    down: usize,
    /// A row for each of the `up` places between two input frames, to lay over the input.
    weights: Vec<f32>,
    /// Input frames, oldest first.
    input: Vec<Frame>,
    /// Where the next output frame's stretch of `input` starts, in `up`ths of a frame.
    position: usize,
}

impl Resampler {
    /// Gives nothing for a rate that the engine has, and for zero, which it refuses.
    pub fn for_output(output_hz: u32) -> Option<Self> {
        if output_hz == 0 || SAMPLE_RATES_HZ.contains(&output_hz) {
            return None;
        }
        let up = (output_hz / USUAL_HZ).max(1);
        let down = SAMPLE_RATES_HZ.start().div_ceil(output_hz);
        // What is rounded away here is far less than a sound card's drift.
        let input_hz = output_hz * down / up;
        let (up, down) = (up as usize, down as usize);
        let taps = FILTER_FRAMES * down;
        let weights = (0..up * taps).map(|index| {
            let (place, tap) = (index / taps, index % taps);
            let from_middle = (tap + 1) as f32 - (taps / 2) as f32 - place as f32 / up as f32;
            low_pass(from_middle / down as f32) / down as f32
        });
        let input = vec![[0.0; 2]; taps + INPUT_FRAMES];
        let position = (INPUT_FRAMES + 1) * up;
        Some(Self { input_hz, up, down, weights: weights.collect(), input, position })
    }

    pub fn input_hz(&self) -> u32 {
        self.input_hz
    }

    /// Forgets the input that it holds.
    pub fn clear(&mut self) {
        self.input.fill([0.0; 2]);
    }

    /// Overwrites `samples` with interleaved stereo, and calls `render` for more input as needed.
    pub fn fill(&mut self, samples: &mut [f32], mut render: impl FnMut(&mut [f32])) {
        let taps = FILTER_FRAMES * self.down;
        for frame in samples.as_chunks_mut().0 {
            while self.position / self.up > INPUT_FRAMES {
                self.input.copy_within(INPUT_FRAMES.., 0);
                render(self.input[taps..].as_flattened_mut());
                self.position -= INPUT_FRAMES * self.up;
            }
            let weights = &self.weights[self.position % self.up * taps..][..taps];
            let mut sum: Frame = [0.0; 2];
            for (weight, [left, right]) in
                weights.iter().zip(&self.input[self.position / self.up..])
            {
                sum = [sum[0] + weight * left, sum[1] + weight * right];
            }
            *frame = sum;
            self.position += self.down;
        }
    }
}

/// A sinc that cuts at half the lower rate, under a Blackman window, `frames` from its middle.
fn low_pass(frames: f32) -> f32 {
    let sinc = if frames == 0.0 { 1.0 } else { (PI * frames).sin() / (PI * frames) };
    let angle = 2.0 * PI * frames / FILTER_FRAMES as f32;
    sinc * (0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos())
}
