//! A living world on the speakers.

fn main() -> Result<(), sereno_synth::Error> {
    let world = sereno_synth::World::builtin("alfaria")?;
    let (mut ambience, renderer) = sereno_synth::new(world, 48_000)?;
    let _player = sereno_synth::Player::start(renderer)?;
    ambience.set_zone("guzria", 0.0)?;
    loop {
        let now = ambience.update_now(); // Once a frame.
        println!("sky {:.2?}, flashes {:?}", now.conditions.sky_color, now.flashes());
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
}
