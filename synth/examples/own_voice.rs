//! Surf as a voice of the game's own, which the world file names, masks and caps like any other.

use std::f32::consts::TAU;

use sereno_synth::{Block, Builder, Moment, Player, Voice, World};

const COAST: &str = include_str!("coast.toml");

const WAVE_SECONDS: f64 = 9.0;

/// Noise that swells and brightens with each wave.
#[derive(Debug, Default)]
struct Surf {
    sample_rate_hz: f32,
    noise: u32,
    lowpassed: [f32; 2],
}

impl Voice for Surf {
    fn prepare(&mut self, sample_rate_hz: u32) {
        self.sample_rate_hz = sample_rate_hz as f32;
    }

    fn render(&mut self, moment: &Moment<'_>, out: &mut Block) {
        // From the real clock, so that all players hear the same wave break.
        let turn = (moment.real_seconds() / WAVE_SECONDS).fract() as f32;
        let swell = (0.5 - 0.5 * (TAU * turn).cos()).powi(2);
        let follow = TAU * (250.0 + 900.0 * swell) / self.sample_rate_hz;
        // It rides the same gusts as the wind and the leaves.
        let roughness = (0.6 + 0.05 * moment.air_speed_mps()).min(1.5);
        let gain = (0.15 + 0.3 * swell) * roughness * moment.bed_gain();
        for (channel, lowpassed) in
            [&mut out.left, &mut out.right].into_iter().zip(&mut self.lowpassed)
        {
            for sample in channel {
                self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                *lowpassed += (self.noise as i32 as f32 / i32::MAX as f32 - *lowpassed) * follow;
                *sample = *lowpassed * gain;
            }
        }
    }
}

fn main() -> Result<(), sereno_synth::Error> {
    let world = World::parse("coast.toml", COAST)?;
    let (mut ambience, renderer) =
        Builder::new(world, 48_000).voice("surf", Surf::default()).build()?;
    let _player = Player::start(renderer)?;
    ambience.set_number("near-sea", 0.8, 0.0)?;
    loop {
        ambience.update_now();
        std::thread::sleep(std::time::Duration::from_millis(16));
    }
}
