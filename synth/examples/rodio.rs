//! A storm through rodio: `cargo run -p sereno-synth --features rodio-0_23/playback --example rodio`.

use std::time::Duration;

use rodio_0_23::DeviceSinkBuilder;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sink = DeviceSinkBuilder::open_default_sink()?;
    let sample_rate_hz = sink.config().sample_rate().get();
    let (mut ambience, renderer) =
        sereno_synth::new(sereno_synth::World::default(), sample_rate_hz)?;
    sink.mixer().add(sereno_synth::Samples::new(renderer));
    ambience.set_weather("storm", 0.0)?;
    loop {
        ambience.update_now();
        std::thread::sleep(Duration::from_millis(16));
    }
}
