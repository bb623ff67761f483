//! Loudness and true peak after ITU-R BS.1770, in constant memory.

mod true_peak;

use std::fmt;

use ebur128::{EbuR128, Mode};

use true_peak::TruePeak;

/// How loud a file is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Levels {
    /// `None` if it is shorter than 0.4 s, or all of it is under -70 LUFS.
    pub lufs: Option<f64>,
    /// Minus infinity for silence.
    pub true_peak_db: f64,
}

impl fmt::Display for Levels {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let loudness = match self.lufs {
            Some(lufs) => format!("{lufs:.1} LUFS"),
            None => "too short or quiet for LUFS".into(),
        };
        write!(formatter, "{loudness}, peak {:.1} dBTP", self.true_peak_db)
    }
}

pub(crate) struct Meter {
    loudness: Option<EbuR128>,
    peak: TruePeak,
}

impl Meter {
    pub fn new(rate_hz: u32, channels: usize) -> Self {
        // Without the histogram, every 100 ms of the file would be remembered.
        let loudness = EbuR128::new(channels as u32, rate_hz, Mode::I | Mode::HISTOGRAM).ok();
        Self { loudness, peak: TruePeak::new(channels) }
    }

    pub fn add(&mut self, interleaved: &[f32]) {
        self.loudness.take_if(|loudness| loudness.add_frames_f32(interleaved).is_err());
        self.peak.add(interleaved);
    }

    pub fn finish(self) -> Levels {
        let lufs = self.loudness.and_then(|loudness| loudness.loudness_global().ok());
        let true_peak_db = 20.0 * f64::from(self.peak.finish()).log10();
        Levels { lufs: lufs.filter(|lufs| lufs.is_finite()), true_peak_db }
    }
}

pub(crate) fn gain_of_db(db: f64) -> f32 {
    10_f64.powf(db / 20.0) as f32
}
