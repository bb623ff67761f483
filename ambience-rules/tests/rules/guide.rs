//! The manual's example worlds do what it says.

use sereno_rules::{Simulation, World};

use crate::support::*;

fn path(name: &str) -> String {
    format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap().replace('\r', "")
}

fn toml_blocks(page: &str) -> Vec<String> {
    read(page)
        .split("```toml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

fn desert(text: &str) -> World {
    World::parse_with(&path("desert/desert.toml"), text, |path| std::fs::read(path)).unwrap()
}

#[test]
fn the_guide_shows_the_whole_of_its_files() {
    let (species, world): (Vec<_>, Vec<_>) = toml_blocks("make-your-own-world.md")
        .into_iter()
        .partition(|block| block.contains("[song]"));
    assert_eq!(species, [read("desert/dune-piper.toml")]);
    assert_eq!(world.join("\n"), read("desert/desert.toml").split_once('\n').unwrap().1);
}

#[test]
fn the_desert_has_sandstorms_a_bird_of_its_own_and_no_warning() {
    let world = desert(&read("desert/desert.toml"));
    assert_eq!(world.warnings(), []);
    assert!(world.species("Dune piper").is_ok());
    let mut simulation = Simulation::new(world.clone());
    assert!(simulation.forecast().with_weather("sandstorm").unwrap().next().is_some());
    assert_eq!(simulation.clone().staged("spring", "day", "clear").sounds(), "birds wind");
    simulation.set_zone("oasis", 0.0).unwrap();
    let storm = simulation.staged("spring", "day", "sandstorm");
    let silenced: Vec<_> = storm
        .explain()
        .silenced
        .iter()
        .map(|it| [it.sound, it.by].map(|sound| world.name(sound)))
        .collect();
    assert_eq!(
        (storm.sounds().as_str(), silenced),
        ("wind", vec![["birds", "wind"], ["leaves", "wind"]])
    );
}

#[test]
fn without_its_wind_the_dunes_are_warned_of() {
    let warnings = desert(&read("desert/desert.toml").replace("wind_mps = [4, 7]", "")).warnings();
    assert!(
        warnings.len() == 1 && warnings[0].message().starts_with("`dunes` can be silent"),
        "{warnings:?}"
    );
}

#[test]
fn each_example_in_the_reference_is_a_change_to_earth_with_no_warning() {
    let blocks = toml_blocks("worlds.md");
    assert!(blocks.len() >= 4);
    for block in blocks {
        let world = world(&if block.contains("extends") {
            block
        } else {
            format!("extends = 'earth'\n{block}")
        });
        assert_eq!(world.warnings(), []);
    }
}

#[test]
fn the_example_species_and_its_marsh_have_no_warning() {
    let [species, marsh] = &toml_blocks("species.md")[..2] else { unreachable!() };
    let read = |_: &str| Ok::<_, String>(species.clone().into_bytes());
    assert_eq!(World::parse_with("marsh.toml", marsh, read).unwrap().warnings(), []);
}
