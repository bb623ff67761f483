//! A storm through kira: `cargo run -p sereno-synth --features kira-0_12/cpal --example kira`.

use std::time::Duration;

use kira_0_12::{AudioManager, AudioManagerSettings, DefaultBackend};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut manager = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default())?;
    let (mut ambience, renderer) = sereno_synth::new(sereno_synth::World::default(), 48_000)?;
    manager.play(renderer)?;
    ambience.set_weather("storm", 0.0)?;
    loop {
        ambience.update_now();
        std::thread::sleep(Duration::from_millis(16));
    }
}
