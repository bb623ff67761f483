//! The highest point of the wave between its samples.
//!
//! Oversampling everything would cost as much as the synthesis. A new peak can only lie beside a
//! sample that is high already, so only those places are looked at.

use std::f32::consts::PI;

const TAPS: usize = 32;
/// Samples are ruled out this many at a time.
const RUN: usize = 64;
const OVERSAMPLING: usize = 8;
/// A sine's crest is within 3 dB of a sample up to a quarter of the rate, and within 8 dB up to
/// three eighths.
const WORTH_A_LOOK: f32 = 0.38;

pub(super) struct TruePeak {
    channels: usize,
    /// For each tap, its weight at each point from one sample towards the next.
    kernel: [[f32; OVERSAMPLING]; TAPS],
    /// Interleaved: the frames that earlier windows still need, then the new ones.
    recent: Vec<f32>,
    peak: f32,
}

impl TruePeak {
    pub fn new(channels: usize) -> Self {
        let weight = |tap: usize, point: usize| {
            let offset = tap as f32 - (TAPS / 2 - 1) as f32 - point as f32 / OVERSAMPLING as f32;
            let hann = 0.5 + 0.5 * (2.0 * PI * offset / TAPS as f32).cos();
            if offset == 0.0 { 1.0 } else { hann * (PI * offset).sin() / (PI * offset) }
        };
        let kernel = std::array::from_fn(|tap| std::array::from_fn(|point| weight(tap, point)));
        Self { channels, kernel, recent: vec![0.0; (TAPS - 1) * channels], peak: 0.0 }
    }

    pub fn add(&mut self, interleaved: &[f32]) {
        self.recent.extend_from_slice(interleaved);
        let middle = (TAPS / 2 - 1) * self.channels;
        for first in (0..interleaved.len()).step_by(RUN) {
            let starts = first..interleaved.len().min(first + RUN);
            let run = &self.recent[middle + starts.start..middle + starts.end + self.channels];
            let threshold = self.peak * WORTH_A_LOOK;
            let is_high = |sample: &f32| sample.abs() > threshold;
            // Unlike `any`, a fold does not branch, and is vectorised.
            if run.iter().fold(false, |found, sample| found | is_high(sample)) {
                let pairs = run.iter().zip(&run[self.channels..]).zip(starts);
                let high = pairs.filter(|((before, after), _)| is_high(before) || is_high(after));
                let crests = high.map(|(_, start)| self.highest_in_window(start));
                self.peak = crests.fold(self.peak, f32::max);
            }
        }
        self.recent.drain(..interleaved.len());
    }

    fn highest_in_window(&self, start: usize) -> f32 {
        let mut points = [0.0_f32; OVERSAMPLING];
        let window = self.recent[start..].iter().step_by(self.channels);
        for (weights, sample) in self.kernel.iter().zip(window) {
            for (point, weight) in points.iter_mut().zip(weights) {
                *point += weight * sample;
            }
        }
        points.iter().fold(0.0, |highest, point| highest.max(point.abs()))
    }

    pub fn finish(mut self) -> f32 {
        self.add(&vec![0.0; TAPS * self.channels]);
        self.peak
    }
}

#[cfg(test)]
mod tests {
    use super::{PI, TruePeak};

    #[test]
    fn a_crest_that_falls_between_samples_is_found_in_either_channel() {
        let swell = |frame: usize| (PI * frame as f32 / 2000.0).sin();
        let wave = |frame: usize| 0.5 * swell(frame) * (PI * (frame as f32 / 2.0 + 0.25)).sin();
        let stereo: Vec<f32> = (0..2000).flat_map(|frame| [0.0, wave(frame)]).collect();
        assert!(stereo.iter().all(|sample| sample.abs() < 0.36));

        let mut meter = TruePeak::new(2);
        stereo.chunks(14).for_each(|chunk| meter.add(chunk));
        assert!((meter.finish() - 0.5).abs() < 0.003);
    }
}
