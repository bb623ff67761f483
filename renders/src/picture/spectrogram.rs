//! Power against time and pitch, gathered into a fixed grid however long the sound is.

use std::f32::consts::TAU;
use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};

pub(super) const COLUMNS: usize = 1400;
pub(super) const ROWS: usize = 560;
const LOWEST_HZ: f32 = 30.0;
const HIGHEST_HZ: f32 = 20_000.0;
/// Short enough to show the notes of a song, long enough to show an owl's pitch.
const WINDOW_SECONDS: f32 = 0.03;

pub(super) struct Spectrogram {
    rate_hz: f32,
    frames: u64,
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    hop_frames: usize,
    /// For each channel, the samples from the start of the next window on.
    waiting: Vec<Vec<f32>>,
    /// The frame in the middle of the next window.
    centre_frame: u64,
    windowed: Vec<f32>,
    spectrum: Vec<Complex<f32>>,
    /// The power in each bin, summed over the windows of the column under way.
    power: Vec<f32>,
    windows: usize,
    /// In dB, from the lowest pitch up.
    columns: Vec<[f32; ROWS]>,
}

impl Spectrogram {
    pub fn new(rate_hz: u32, channels: usize, frames: u64) -> Self {
        let size = ((rate_hz as f32 * WINDOW_SECONDS) as usize).next_power_of_two();
        let fft = RealFftPlanner::new().plan_fft_forward(size);
        // A Hann window, scaled so that a full-scale sine reads 0 dB.
        let hann = |at: usize| (1.0 - (TAU * at as f32 / size as f32).cos()) * 2.0 / size as f32;
        Self {
            rate_hz: rate_hz as f32,
            frames,
            window: (0..size).map(hann).collect(),
            hop_frames: (frames / COLUMNS as u64).clamp(1, size as u64 / 2) as usize,
            waiting: vec![vec![0.0; size / 2]; channels],
            centre_frame: 0,
            windowed: fft.make_input_vec(),
            spectrum: fft.make_output_vec(),
            power: vec![0.0; size / 2 + 1],
            windows: 0,
            columns: Vec::with_capacity(COLUMNS),
            fft,
        }
    }

    pub fn add(&mut self, interleaved: &[f32]) {
        let channels = self.waiting.len();
        for (channel, waiting) in self.waiting.iter_mut().enumerate() {
            waiting.extend(interleaved.iter().skip(channel).step_by(channels));
        }
        while self.waiting[0].len() >= self.window.len() && self.centre_frame < self.frames {
            self.analyse_window();
            self.centre_frame += self.hop_frames as u64;
            let whole_columns = (self.centre_frame * COLUMNS as u64 / self.frames) as usize;
            if whole_columns > self.columns.len() {
                let column = self.take_column();
                self.columns.resize(whole_columns.min(COLUMNS), column);
            }
        }
    }

    fn analyse_window(&mut self) {
        for waiting in &mut self.waiting {
            let weighted = waiting.iter().zip(&self.window).map(|(sample, weight)| sample * weight);
            self.windowed.iter_mut().zip(weighted).for_each(|(slot, sample)| *slot = sample);
            if self.fft.process(&mut self.windowed, &mut self.spectrum).is_ok() {
                let bins = self.power.iter_mut().zip(&self.spectrum);
                bins.for_each(|(power, bin)| *power += bin.norm_sqr());
                self.windows += 1;
            }
            waiting.drain(..self.hop_frames);
        }
    }

    fn take_column(&mut self) -> [f32; ROWS] {
        let last_bin = self.power.len() - 1;
        let bin_at = |row: f32| self.hz_at(row) * self.window.len() as f32 / self.rate_hz;
        let column = std::array::from_fn(|row| {
            let (low, high) = (bin_at(row as f32), bin_at(row as f32 + 1.0));
            let below = (low as usize).min(last_bin - 1);
            let power = if high - low < 1.0 {
                self.power[below] + (self.power[below + 1] - self.power[below]) * low.fract()
            } else {
                let bins = &self.power[below + 1..=(high as usize).clamp(below + 1, last_bin)];
                bins.iter().sum::<f32>() / bins.len() as f32
            };
            10.0 * (power / self.windows.max(1) as f32).max(1e-20).log10()
        });
        self.power.fill(0.0);
        self.windows = 0;
        column
    }

    fn octaves(&self) -> f32 {
        (HIGHEST_HZ.min(self.rate_hz / 2.0) / LOWEST_HZ).log2()
    }

    fn hz_at(&self, row: f32) -> f32 {
        LOWEST_HZ * (self.octaves() * row / ROWS as f32).exp2()
    }

    /// The row that shows `hz`, counted from the bottom.
    pub fn row_of(&self, hz: f32) -> Option<usize> {
        let row = ((hz / LOWEST_HZ).log2() / self.octaves() * ROWS as f32) as usize;
        (row <= ROWS).then_some(row.min(ROWS - 1))
    }

    pub fn finish(&mut self) -> &[[f32; ROWS]] {
        self.add(&vec![0.0; self.window.len() * self.waiting.len()]);
        &self.columns
    }
}
