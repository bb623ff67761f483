//! A storm in Bevy: `cargo run -p sereno-synth --features bevy-0_19 --example bevy`.
//!
//! A game would write `use bevy::prelude::*` and add `DefaultPlugins`.

use std::time::Duration;

use bevy_app::{App, ScheduleRunnerPlugin, Startup, Update};
use bevy_ecs::prelude::{MessageReader, Res, ResMut, Result};
use sereno_synth::bevy_0_19::{Ambience, Flash, SerenoPlugin};

fn main() -> Result<(), sereno_synth::Error> {
    App::new()
        .add_plugins(ScheduleRunnerPlugin::run_loop(Duration::from_millis(16)))
        .add_plugins(SerenoPlugin::new(sereno_synth::new(sereno_synth::World::default(), 48_000)?))
        .add_systems(Startup, call_up_a_storm)
        .add_systems(Update, draw_flashes)
        .run();
    Ok(())
}

fn call_up_a_storm(mut ambience: ResMut<Ambience>) -> Result {
    Ok(ambience.set_weather("storm", 0.0)?)
}

fn draw_flashes(ambience: Res<Ambience>, mut flashes: MessageReader<Flash>) {
    for Flash { strike, .. } in flashes.read() {
        println!(
            "a flash {:.0} m off, in a sky of {:.2?}",
            strike.distance_m,
            ambience.conditions().sky_color
        );
    }
}
