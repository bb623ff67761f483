//! Plain measurements of a sound.

use realfft::RealFftPlanner;

pub const RATE_HZ: u32 = 48_000;

pub fn mono([left, right]: &[Vec<f32>; 2]) -> Vec<f32> {
    left.iter().zip(right).map(|(left, right)| 0.5 * (left + right)).collect()
}

pub fn rms_db(samples: &[f32]) -> f32 {
    let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    10.0 * (energy / samples.len() as f64 + 1e-30).log10() as f32
}

/// The level of each run of `frames`.
pub fn envelope_db(samples: &[f32], frames: usize) -> Vec<f32> {
    samples.chunks_exact(frames).map(rms_db).collect()
}

/// Pearson's correlation.
pub fn correlation(first: &[f32], second: &[f32]) -> f32 {
    let centred = |values: &[f32]| -> Vec<f64> {
        let mean = values.iter().map(|&value| f64::from(value)).sum::<f64>() / values.len() as f64;
        values.iter().map(|&value| f64::from(value) - mean).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (first, second) = (centred(first), centred(second));
    (dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()) as f32
}

/// Mean power by frequency.
pub struct Spectrum {
    power: Vec<f32>,
    bin_hz: f32,
}

impl Spectrum {
    pub fn of(samples: &[f32], sample_rate_hz: u32) -> Self {
        let size = samples.len().min(4096);
        let fft = RealFftPlanner::<f32>::new().plan_fft_forward(size);
        let hann: Vec<f32> = (0..size)
            .map(|at| (std::f32::consts::PI * at as f32 / size as f32).sin().powi(2))
            .collect();
        let (mut bins, mut power) = (fft.make_output_vec(), vec![0.0; size / 2 + 1]);
        let scale = 16.0 / 3.0 / (size * size * (samples.len() / size)) as f32;
        for piece in samples.chunks_exact(size) {
            let mut windowed: Vec<f32> = piece.iter().zip(&hann).map(|(a, b)| a * b).collect();
            fft.process(&mut windowed, &mut bins).unwrap();
            power.iter_mut().zip(&bins).for_each(|(sum, bin)| *sum += bin.norm_sqr() * scale);
        }
        Self { power, bin_hz: sample_rate_hz as f32 / size as f32 }
    }

    fn bins(&self) -> impl Iterator<Item = (f32, f32)> {
        self.power.iter().enumerate().map(|(bin, &power)| (bin as f32 * self.bin_hz, power))
    }

    /// The RMS of what lies in a band.
    pub fn band_db(&self, low_hz: f32, high_hz: f32) -> f32 {
        let inside = self.bins().filter(|(hz, _)| (low_hz..high_hz).contains(hz));
        10.0 * (inside.map(|(_, power)| power).sum::<f32>() + 1e-30).log10()
    }

    pub fn peak_hz(&self) -> f32 {
        self.bins().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    }

    pub fn centroid_hz(&self) -> f32 {
        self.bins().map(|(hz, power)| hz * power).sum::<f32>() / self.power.iter().sum::<f32>()
    }
}
