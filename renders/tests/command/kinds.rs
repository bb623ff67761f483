//! Telling a world, a scene and a species apart, and saying so when one is given for another.

use sereno::{Scene, World};
use sereno_rules::internal::animals::Species;
use sereno_rules::internal::reader::FileKind;

use crate::workshop::{Workshop, text};

const BIRD: &str = "sound = 'birds'\nsong.pattern = 'a'\nnotes.a = { ms = 100, hz = 3000 }";

/// Every text that is made of some of `lines`.
fn subsets(lines: &str) -> impl Iterator<Item = String> {
    (1..1_u32 << lines.lines().count()).map(move |chosen| {
        let kept = lines.lines().zip(0..).filter(|(_, at)| chosen >> at & 1 == 1);
        kept.map(|(line, _)| format!("{line}\n")).collect()
    })
}

fn assert_valid_subsets_are(kind: FileKind, lines: &str, is_valid: impl Fn(&str) -> bool) {
    let valid: Vec<_> = subsets(lines).filter(|file| is_valid(file)).collect();
    assert!(valid.len() > 100, "{kind:?}: {}", valid.len());
    for file in valid {
        // What fits no kind is read as a scene.
        assert_eq!(FileKind::of(file.as_bytes()).unwrap_or(FileKind::Scene), kind, "{file}");
    }
}

#[test]
fn every_valid_file_is_told_rightly_whichever_keys_it_leaves_out() {
    let species = format!("{BIRD}\nversion = 1\nname = 'x'\nat_once = 2\nlevel_db = 1\n")
        + "distance_m = 9\nactivity = {}\nhabitats = 'open'";
    assert_valid_subsets_are(FileKind::Species, &species, |file| {
        Species::parse("a.toml", file.as_bytes()).is_ok()
    });
    let world = "Extends = 'earth'\nzone.a = {}\nweather.clear = {}\nphase.day.starts = 9\n\
        seed = 1\ncap = 2\nair = 1\nname = 'x'\nsound.rain = {}";
    assert_valid_subsets_are(FileKind::World, world, |file| World::parse("a.toml", file).is_ok());

    let own =
        "condition = { extends = {}, song = {}, notes = {}, air = {}, extend = {}, sea = {} }";
    let world = World::parse("a.toml", format!("extends = 'earth'\n{own}")).unwrap();
    let scene = "extends = 1\nsong = 1\nnotes = 0\nair = 0.5\nextend = 1\nsea = 1\n\
        sound = 'birds'\nseed = 1\nindoors = true\nstrike.after = 1";
    assert_valid_subsets_are(FileKind::Scene, scene, |file| {
        Scene::parse("a", file, &world).is_ok()
    });
}

#[test]
fn a_file_with_a_slip_is_still_told_rightly() {
    for (file, kind) in [
        ("extneds = 'earth'\ncap = 2\nseed = 1", Some(FileKind::World)),
        ("extends = 'earth'\nzone = 'forest'\nweather = 'rain'", Some(FileKind::World)),
        ("extends = 'earth'\ncpa = 2\nsead = 3\nfog = 1", Some(FileKind::World)),
        ("cap = 30%\n[zone.moor]\nodds = { fog = 1 }", Some(FileKind::World)),
        ("[zones.moor]\nfoliage = 1", Some(FileKind::World)),
        ("sound = 'birds'\n[sogn]\npattern = 'a'\n[note]\na = {}", Some(FileKind::Species)),
        ("sound = birds\n[song]\npattern = 'a'", Some(FileKind::Species)),
        (
            "# For isle.toml, which extends earth\nname = 'Owl'\nsound = 'owl'",
            Some(FileKind::Species),
        ),
        ("wether = 'rain'", Some(FileKind::Scene)),
        ("name = 'Ambush'\nweather = 'rain'\nseconds = 5", Some(FileKind::Scene)),
        ("<!doctype html>\n<html></html>", None),
        ("", None),
    ] {
        assert_eq!(FileKind::of(file.as_bytes()), kind, "{file}");
    }
}

#[test]
fn a_file_of_one_kind_that_is_given_for_another_is_named_as_what_it_is() {
    let workshop = Workshop::new();
    for (name, contents) in [
        ("bird.toml", BIRD),
        ("world.toml", "extends = 'earth'"),
        ("scene.toml", "weather = 'rain'\nseconds = 5"),
        ("on-bird.toml", "extends = 'bird.toml'"),
        ("on-scene.toml", "extends = 'scene.toml'"),
        ("in-bird.toml", "world = 'bird.toml'"),
        ("with-world.toml", "extends = 'earth'\nspecies_files = 'world.toml'"),
    ] {
        workshop.write(name, contents);
    }
    assert_eq!(text(&workshop.sereno("check bird.toml").stdout), "bird.toml: a valid species\n");
    for (arguments, cause) in [
        ("explain bird.toml", "bird.toml: this is a species, not a scene; list it in"),
        ("explain world.toml", "world.toml is a world, not a scene; use --world"),
        ("odds --world bird.toml", "bird.toml: this is a species, not a world"),
        ("odds --world scene.toml", "scene.toml is a scene, not a world; give it without"),
        ("check on-bird.toml", "bird.toml: this is a species, not a world"),
        ("check on-scene.toml", "scene.toml: this is a scene, not a world"),
        ("check in-bird.toml", "bird.toml: this is a species, not a world"),
        ("check with-world.toml", "world.toml: this is a world, not a species"),
    ] {
        let message = workshop.refusal(arguments);
        assert!(message.contains(cause) && message.lines().count() == 1, "{arguments}: {message}");
    }
    let refusal = Scene::load(workshop.path("world.toml")).unwrap_err().to_string();
    assert!(refusal.ends_with("this is a world, not a scene"), "{refusal}");
}
