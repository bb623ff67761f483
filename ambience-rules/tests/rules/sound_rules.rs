//! Wishes, masks and the cap, in small worlds made for the purpose.

use sereno_rules::{Reason, Simulation};

use crate::support::*;

/// `earth` with the custom sounds `a` to `e` in the place of its own, and `rules` for them.
fn with_rules(rules: &str) -> Simulation {
    let sounds =
        ["a", "b", "c", "d", "e"].map(|name| format!("sound.{name}.custom = true\n")).concat();
    let text = format!("extends = 'earth'\nwithout = 'sound'\n{sounds}{rules}");
    Simulation::new(world(&text)).staged("spring", "day", "clear")
}

fn silenced(simulation: &Simulation) -> Vec<(&str, Reason, &str)> {
    let name = |sound| simulation.world().name(sound);
    simulation
        .explain()
        .silenced
        .iter()
        .map(|it| (name(it.sound), it.reason, name(it.by)))
        .collect()
}

#[test]
fn the_cap_keeps_the_highest_priorities_and_ties_follow_file_order() {
    let mut simulation = with_rules("sound.e.priority = 1");
    assert_eq!(simulation.sounds(), "a b e");
    assert_eq!(silenced(&simulation), [("c", Reason::Capped, "b"), ("d", Reason::Capped, "b")]);
    simulation.set_cap(0);
    simulation.at(MONDAY);
    assert_eq!(simulation.sounds(), "e");
    assert_eq!(with_rules("cap = 4").sounds(), "a b c d");
}

#[test]
fn a_masked_sound_masks_nothing_and_takes_no_slot() {
    let simulation = with_rules("sound.a.masks = 'b'\nsound.e.masks = 'a'");
    assert_eq!(simulation.sounds(), "b c d");
    assert_eq!(silenced(&simulation), [("a", Reason::Masked, "e"), ("e", Reason::Capped, "d")]);
}

#[test]
fn levels_and_masks_may_be_curves_over_the_games_own_conditions() {
    let mut simulation = with_rules(
        "condition.near-sea = {}\ncondition.combat = {}\nsound.a.level_by.near-sea = [[0, 0], [1, 0.8]]\n\
         sound.a.masks.b.amount_by.near-sea = [[0, 0], [1, 1]]\nsound.c.unless = { combat = true }\n\
         sound.d.when = false\nsound.e.when = false",
    );
    assert_eq!(simulation.sounds(), "b c");
    simulation.set_number("near-sea", 1.0, 4.0).unwrap();
    simulation.set_number("combat", 7.0, 0.0).unwrap();
    let now = simulation.at(MONDAY + 1.0);
    assert_eq!(["a", "b", "c"].map(|sound| simulation.level(sound)), [0.2, 0.75, 0.0]);
    assert_eq!(now.number(simulation.world().number("combat").unwrap()), 1.0);
    simulation.at(MONDAY + 4.0);
    assert_eq!(silenced(&simulation), [("b", Reason::Masked, "a")]);
}

#[test]
fn a_range_and_a_curve_of_hours_wrap_past_midnight() {
    let mut simulation = with_rules(
        "sound.a.when.hour = { above = 22, below = 2 }\nsound.b.level_by.hour = [[2, 1], [22, 0.2]]",
    );
    simulation.release_phase(0.0);
    let levels = [-3.0, -1.0, 0.0, 1.0, 2.0].map(|hour| {
        simulation.at(MONDAY + hour * 3600.0);
        ["a", "b"].map(|sound| (simulation.level(sound) * 100.0).round())
    });
    assert_eq!(levels, [[0.0, 24.0], [100.0, 40.0], [100.0, 60.0], [100.0, 80.0], [0.0, 100.0]]);
}

#[test]
fn rules_read_tags_shelters_and_being_indoors() {
    let mut simulation = with_rules(
        "cap = 5\ntag.snug.when = { indoors = true }\nsound.a.when.tag = 'snug'\nsound.b.when.shelter = 'cave'\n\
         sound.c.level_by.tag.snug = 0.5\nsound.d.intensity_by.shelter.house = 0.25",
    );
    assert_eq!(simulation.sounds(), "c d e");
    simulation.set_indoors(true, 0.0);
    simulation.at(MONDAY);
    assert!(
        simulation.has_tag("snug")
            && simulation.sounds() == "a c d e"
            && simulation.level("c") == 0.5
    );
    assert_eq!(simulation.explain().playing[2].intensity, Some(0.25));
}

#[test]
fn one_mask_of_an_inherited_list_can_be_changed_alone() {
    let edited = world("extends = 'alfaria'\nsound.rain.masks.birds.unless.weather = 'rain'");
    let sounds =
        |weather| Simulation::new(edited.clone()).staged("spring", "dawn", weather).sounds();
    assert_eq!(["rain", "downpour"].map(sounds), ["birds rain", "rain"]);
}

#[test]
fn the_built_in_worlds_have_no_warnings() {
    for name in sereno_rules::World::builtin_names() {
        assert_eq!(sereno_rules::World::builtin(name).unwrap().warnings(), []);
    }
}

#[test]
fn silence_idle_rules_and_mixed_continents_are_warned_of_with_their_line() {
    for (change, wanted) in [
        (
            "sound.owl.when = { season = 'summer', weather = 'snow' }",
            "`owl` can never play by this `when`",
        ),
        ("sound.owl.when = { weather = 'rain' }", "`owl` can never play: wherever"),
        (
            "zone.ditram.animals.cardinal = 1",
            "the zone `ditram` mixes animals of different continents",
        ),
        (
            "zone.moor = { odds.cloudy = 100, animals = ['robin'] }",
            "`moor` can be silent in spring, ",
        ),
    ] {
        let warnings = world(&format!("extends = 'alfaria'\n{change}")).warnings();
        assert!(
            warnings.len() == 1
                && warnings[0].to_string().starts_with(&format!("test.toml:2: {wanted}")),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_rule_that_waits_for_the_game_is_not_idle() {
    let text = "extends = 'alfaria'\ncondition.combat = {}\nweather.eerie = {}\n[sound.drums]\ncustom = true\npriority = 99\n\
                when = [{ combat = true, indoors = true }, { wind_mps = { above = 30 } }, { weather = 'eerie' }]";
    assert_eq!(world(text).warnings(), []);
}

#[test]
fn a_zone_has_the_natives_of_its_habitats_as_its_animals_key_amends_them() {
    let sounds = |zone: &str| {
        let mut simulation =
            Simulation::new(world(&format!("extends = 'alfaria'\nzone.moor = {{ {zone} }}")));
        simulation.set_zone("moor", 0.0).unwrap();
        ["day", "night"].map(|phase| simulation.clone().staged("spring", phase, "clear").sounds())
    };
    assert_eq!(sounds(""), ["birds", "crickets owl"]);
    assert_eq!(sounds("habitats = []"), ["", ""]);
    assert_eq!(sounds("animals = 'Strix aluco'"), ["", "owl"]);
    assert_eq!(
        sounds("habitats = 'woods', continent = 'north-america', animals.great-horned-owl = 0"),
        ["birds", "crickets"]
    );
}
