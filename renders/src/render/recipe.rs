//! What a file records about how it was made.

use std::path::Path;

use sereno_rules::World;

use super::{DEFAULT_SECONDS, RenderOptions};
use crate::cli::sound_arguments;
use crate::output::{Format, Header, Tags};
use crate::scene::{Scene, is_world_file};

/// A world file is named without its folder, which is nobody else's business.
pub(crate) fn world_name(scene: &Scene, world: &World) -> String {
    match scene.world.as_deref().filter(|source| is_world_file(source)) {
        Some(path) => Path::new(path).file_name().unwrap_or_default().to_string_lossy().into(),
        None => world.title().to_owned(),
    }
}

/// The header of a render of a pinned scene. Nothing in it depends on paths or on `--block`.
pub(crate) fn header(
    scene: &Scene,
    world: &World,
    options: &RenderOptions,
    format: Format,
) -> Header {
    let (seconds, seed) =
        (scene.seconds.unwrap_or(DEFAULT_SECONDS), scene.seed.unwrap_or_default());
    let name = world_name(scene, world);
    let whole = Scene { world: Some(name.clone()), seconds: Some(seconds), ..scene.clone() };
    let recipe = format!(
        "# sereno {}. To render it again, save this as SCENE.toml and run:\n\
         # sereno render SCENE.toml {} -o FILE\n{}",
        env!("CARGO_PKG_VERSION"),
        sound_arguments(options).join(" "),
        whole.to_toml(),
    );
    let time = scene.at.map(|at| at.to_string()).unwrap_or_default();
    Header {
        format,
        rate_hz: options.rate_hz,
        channels: options.channels(),
        bits: options.bits,
        frames: options.frames_in(seconds),
        looping: options.looping,
        tags: Tags { world: name, time, seed, recipe },
        dither_seed: seed,
    }
}

/// One line that says what a pinned scene is.
pub(super) fn title(scene: &Scene, world: &World) -> String {
    let start = &scene.start;
    let names =
        [&start.zone, &start.season, &start.phase, &start.weather, &start.sound, &start.species];
    let mut parts = vec![world_name(scene, world)];
    parts.extend(names.into_iter().flatten().cloned());
    parts.extend(scene.at.map(|at| at.to_string()));
    parts.extend(scene.seed.map(|seed| format!("seed {seed}")));
    parts.join(", ")
}
