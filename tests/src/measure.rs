//! Plain measurements of interleaved stereo sound.

use ebur128::{EbuR128, Mode};
use realfft::RealFftPlanner;

/// The largest magnitude, or NaN if there is one.
pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample.abs()).max_by(f32::total_cmp).unwrap_or(0.0)
}

/// The level against full scale.
pub fn rms_db(samples: &[f32]) -> f32 {
    let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    10.0 * (energy / samples.len() as f64 + 1e-30).log10() as f32
}

/// Integrated loudness.
pub fn loudness_lufs(samples: &[f32], sample_rate_hz: u32) -> f64 {
    let mut meter = EbuR128::new(2, sample_rate_hz, Mode::I).expect("a supported rate");
    meter.add_frames_f32(samples).expect("whole frames");
    meter.loudness_global().expect("integrated mode")
}

/// The seconds at which the waveform breaks: bends far harder than anywhere in the 5 ms around.
///
/// A raindrop or a crack is no click by this measure, since it rings on after its onset.
pub fn clicks(samples: &[f32], sample_rate_hz: u32) -> Vec<f64> {
    const FAINTEST: f32 = 1e-3;
    const STANDS_OUT: f32 = 5.0;
    const OWN_FRAMES: usize = 3;
    let reach = (sample_rate_hz as usize / 200).max(100);
    let mut found = Vec::new();
    for side in 0..2 {
        let channel: Vec<f32> = samples[side..].iter().step_by(2).copied().collect();
        let bends: Vec<f32> =
            channel.windows(3).map(|w| (w[0] - 2.0 * w[1] + w[2]).abs()).collect();
        for at in reach..bends.len().saturating_sub(reach) {
            let mut around = bends[at + OWN_FRAMES..at + reach]
                .iter()
                .chain(&bends[at - reach..at - OWN_FRAMES]);
            if bends[at] > FAINTEST && around.all(|bend| bend * STANDS_OUT < bends[at]) {
                found.push(at as f64 / f64::from(sample_rate_hz));
            }
        }
    }
    found
}

/// Mean power by frequency, of the mono mix.
pub struct Spectrum {
    power: Vec<f32>,
    bin_hz: f32,
}

const WINDOW_FRAMES: usize = 1024;

impl Spectrum {
    /// That of each `piece_frames` of `samples`.
    pub fn of_pieces(samples: &[f32], sample_rate_hz: u32, piece_frames: usize) -> Vec<Self> {
        let fft = RealFftPlanner::<f32>::new().plan_fft_forward(WINDOW_FRAMES);
        let angle = |at: usize| std::f32::consts::PI * at as f32 / WINDOW_FRAMES as f32;
        let hann: Vec<f32> = (0..WINDOW_FRAMES).map(|at| angle(at).sin().powi(2)).collect();
        let mut bins = fft.make_output_vec();
        let scale = 16.0 / 3.0 / (WINDOW_FRAMES.pow(2) * (piece_frames / WINDOW_FRAMES)) as f32;
        let of_piece = |piece: &[f32]| {
            let mut power = vec![0.0; bins.len()];
            for window in piece.chunks_exact(2 * WINDOW_FRAMES) {
                let mono = window
                    .chunks_exact(2)
                    .zip(&hann)
                    .map(|(frame, hann)| 0.5 * (frame[0] + frame[1]) * hann);
                fft.process(&mut mono.collect::<Vec<_>>(), &mut bins)
                    .expect("buffers of the planned size");
                power.iter_mut().zip(&bins).for_each(|(sum, bin)| *sum += bin.norm_sqr() * scale);
            }
            Self { power, bin_hz: sample_rate_hz as f32 / WINDOW_FRAMES as f32 }
        };
        samples.chunks_exact(2 * piece_frames).map(of_piece).collect()
    }

    /// That of all of `samples`.
    pub fn of(samples: &[f32], sample_rate_hz: u32) -> Self {
        Self::of_pieces(samples, sample_rate_hz, samples.len() / 2).remove(0)
    }

    /// The level of what lies in a band.
    pub fn band_db(&self, low_hz: f32, high_hz: f32) -> f32 {
        let inside = (0..)
            .zip(&self.power)
            .filter(|(bin, _)| (low_hz..high_hz).contains(&(*bin as f32 * self.bin_hz)));
        10.0 * (inside.map(|(_, power)| power).sum::<f32>() + 1e-30).log10()
    }
}

/// A coarse spectrogram: for each `piece_frames`, the level between each two of `edges_hz`.
pub fn band_envelopes_db(
    samples: &[f32],
    sample_rate_hz: u32,
    piece_frames: usize,
    edges_hz: &[f32],
) -> Vec<Vec<f32>> {
    let bands = |piece: &Spectrum| {
        edges_hz.windows(2).map(|edges| piece.band_db(edges[0], edges[1])).collect()
    };
    Spectrum::of_pieces(samples, sample_rate_hz, piece_frames).iter().map(bands).collect()
}

#[cfg(test)]
mod tests {
    use super::clicks;

    #[test]
    fn a_tone_that_changes_level_at_once_clicks_and_a_steady_one_does_not() {
        let tone = |frame: usize| 0.05 * (frame as f32 * 0.1).sin();
        let stereo = |gain: fn(usize) -> f32| {
            (0..9600).flat_map(|at| [tone(at) * gain(at); 2]).collect::<Vec<_>>()
        };
        assert!(clicks(&stereo(|_| 1.0), 48_000).is_empty());
        assert!(!clicks(&stereo(|at| if at < 4790 { 1.0 } else { 0.8 }), 48_000).is_empty());
    }
}
