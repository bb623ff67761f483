//! A program can tell errors apart without reading their text, in each of the three crates.

use std::ops::ControlFlow;

use sereno::{ErrorKind, RenderOptions, Scene, World};
use sereno_rules::{ListenerState, Simulation};

use crate::workshop::Workshop;

#[test]
fn a_control_or_a_state_is_refused_with_the_kind_of_its_fault() {
    let mut simulation = Simulation::new(World::default());
    assert_eq!(World::builtin("eart").unwrap_err().kind(), ErrorKind::UnknownName);
    assert_eq!(simulation.set_zone("moon", 0.0).unwrap_err().kind(), ErrorKind::UnknownName);
    let derived = simulation.set_number("day", 1.0, 0.0);
    assert_eq!(derived.unwrap_err().kind(), ErrorKind::InvalidArgument);

    let saved = serde_json::to_value(simulation.listener_state()).unwrap();
    for (key, value, kind) in [
        ("zone", serde_json::json!("moon"), ErrorKind::InvalidState),
        ("shelter", serde_json::json!(["cave", 7.0]), ErrorKind::InvalidState),
        ("version", serde_json::json!(99), ErrorKind::UnsupportedVersion),
    ] {
        let mut state = saved.clone();
        state[key] = value;
        let state: ListenerState = serde_json::from_value(state).unwrap();
        assert_eq!(simulation.set_listener_state(&state).unwrap_err().kind(), kind, "{key}");
    }
}

#[test]
fn a_file_is_refused_with_the_same_kind_by_the_synth_and_by_a_scene() {
    let workshop = Workshop::new();
    workshop.write("newer.toml", "version = 2");
    workshop.write("scene.toml", "world = 'world.toml'");
    let kinds = || {
        let synth = sereno_synth::load_world(workshop.path("world.toml")).unwrap_err();
        [synth.kind(), Scene::load(workshop.path("scene.toml")).unwrap_err().kind()]
    };
    assert_eq!(kinds(), [ErrorKind::UnreadableFile; 2]);
    for (world, kind) in [
        ("cap = ", ErrorKind::InvalidFile),
        ("extends = 'eart'", ErrorKind::InvalidFile),
        ("extends = 'earth'\ndefault_zone = 'moon'", ErrorKind::InvalidFile),
        ("seconds = 5", ErrorKind::InvalidFile),
        ("extends = 'missing.toml'", ErrorKind::UnreadableFile),
        ("extends = 'earth'\ncap = 0\nspecies_files = 'missing.toml'", ErrorKind::UnreadableFile),
        ("extends = 'newer.toml'", ErrorKind::UnsupportedVersion),
    ] {
        workshop.write("world.toml", world);
        assert_eq!(kinds(), [kind; 2], "{world}");
    }
}

#[test]
fn a_render_that_does_not_happen_has_the_kind_of_its_cause() {
    let (workshop, world) = (Workshop::new(), World::default());
    let kind = |name: &str, edit: fn(&mut Scene)| {
        let (mut scene, options) = (Scene::default(), RenderOptions::new(workshop.path(name)));
        edit(&mut scene);
        sereno::render(&scene, &world, &options, |_| ControlFlow::Break(())).unwrap_err().kind()
    };
    assert_eq!(kind("a.wav", |_| ()), ErrorKind::Cancelled);
    assert_eq!(kind("missing/a.wav", |_| ()), ErrorKind::UnwritableFile);
    assert_eq!(kind("a.wav", |it| it.start.zone = Some("moon".into())), ErrorKind::UnknownName);
    assert_eq!(kind("a.wav", |it| it.seconds = Some(-1.0)), ErrorKind::InvalidArgument);
    assert_eq!(Scene::builtin("strom").unwrap_err().kind(), ErrorKind::UnknownName);
    let too_slow = sereno_synth::new(world.clone(), 5).err().map(|error| error.kind());
    assert_eq!(too_slow, Some(ErrorKind::InvalidArgument));
}
