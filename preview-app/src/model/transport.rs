//! The two clocks: the world's, which may pause, race or jump, and real time, which sound keeps to.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transport {
    pub world_seconds: f64,
    pub paused: bool,
    /// World seconds to a real one.
    pub speed: f64,
    /// How far into the scene it is, while that plays.
    pub scene_seconds: Option<f64>,
    utc_seconds: f64,
    /// Real time less UTC.
    real_offset_seconds: f64,
}

impl Transport {
    pub fn live(utc_seconds: f64) -> Self {
        Self {
            world_seconds: utc_seconds,
            paused: false,
            speed: 1.0,
            scene_seconds: None,
            utc_seconds,
            real_offset_seconds: 0.0,
        }
    }

    pub fn utc_seconds(&self) -> f64 {
        self.utc_seconds
    }

    pub fn real_seconds(&self) -> f64 {
        self.utc_seconds + self.real_offset_seconds
    }

    /// Whether it shows the moment that players have now.
    pub fn is_live(&self) -> bool {
        !self.paused && self.speed == 1.0 && (self.world_seconds - self.utc_seconds).abs() < 0.5
    }

    pub fn advance_to(&mut self, utc_seconds: f64) {
        let passed_seconds = utc_seconds - std::mem::replace(&mut self.utc_seconds, utc_seconds);
        if !self.paused {
            self.world_seconds += passed_seconds * self.speed;
            self.scene_seconds = self.scene_seconds.map(|at| (at + passed_seconds).max(0.0));
        }
    }

    /// Runs on from `seconds` with both clocks as one, as they are in a render.
    pub fn start_at(&mut self, seconds: f64) {
        let real_offset_seconds = seconds - self.utc_seconds;
        *self =
            Self { world_seconds: seconds, real_offset_seconds, ..Self::live(self.utc_seconds) };
    }
}
