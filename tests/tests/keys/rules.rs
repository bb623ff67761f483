//! The keys of a world's sounds, masks and tags.

use sereno::World;
use sereno_rules::{NumberId, Simulation};

use crate::case::{Case, assert_effects};
use crate::observe::Effect::{self, *};
use crate::observe::PLAYING;
use crate::world::case;

/// A world in which `a` half masks `b`, and which has two of everything that a rule can test.
const WORLD: &str = "without = 'sound'\nsound.a.custom = true\nsound.b.custom = true\n\
    sound.a.masks.b.amount = 0.5\ncondition.depth.default = 0.5\ntag.on.when = true\n\
    tag.off.when = false\nevent.raid = { weather = 'rain', seconds = 60 }\n\
    event.lull = { weather = 'clear', seconds = 60 }";
/// With it, no number is at an end of its range.
const SCENE: &str = "weather = 'rain'\nsnowfall = 0.5\nfog = 0.5\nlightning_per_minute = 1\n\
    daylight = 0.5\nwetness = 0.5";
/// Each kind of name, with the one that holds in that scene and one that does not.
const NAMES: [(&str, [&str; 2]); 7] = [
    ("zone", ["meadow", "town"]),
    ("weather", ["rain", "fog"]),
    ("phase", ["day", "night"]),
    ("season", ["spring", "winter"]),
    ("shelter", ["cave", "house"]),
    ("event", ["raid", "lull"]),
    ("tag", ["on", "off"]),
];

fn staged(key: &str, values: [impl ToString; 2], effect: Effect) -> Case {
    let act = |game: &mut Simulation| {
        game.set_shelter("cave", 0.5, 0.0).and(game.start_event("raid")).unwrap();
    };
    case(key, values, effect).world(WORLD).scene(SCENE).after(act)
}

/// Each number's name, lowest value and highest.
fn numbers() -> Vec<(String, f32, f32)> {
    let world = World::parse("", format!("extends = 'earth'\n{WORLD}")).unwrap();
    let described = |number: NumberId| {
        let (low, high) = world.number_range(number).into_inner();
        (world.name(number).to_owned(), low, high)
    };
    world.ids().map(described).collect()
}

/// Every test, in the `when` or the `unless` at `path`.
fn tests(path: &str, effect: Effect) -> Vec<Case> {
    let test = |key: &str, values: [String; 2]| staged(&format!("{path}.{key}"), values, effect);
    let names = NAMES.map(|(kind, names)| test(kind, names.map(|name| format!("'{name}'"))));
    let switches =
        ["raining", "indoors"].map(|key| test(key, [true, false].map(|it| it.to_string())));
    let limits = numbers().into_iter().flat_map(|(name, low, high)| {
        ["above", "below"]
            .map(|end| test(&format!("{name}.{end}"), [low, high].map(|it| it.to_string())))
    });
    names.into_iter().chain(switches).chain(limits).collect()
}

/// Every factor, in the table at `path`.
fn factors(path: &str) -> Vec<Case> {
    let names = NAMES
        .map(|(kind, [name, _])| staged(&format!("{path}.{kind}.{name}"), [1.0, 0.5], Explanation));
    let curves = numbers().into_iter().map(|(name, low, high)| {
        let curves = [1, 0].map(|start| format!("[[{low}, {start}], [{high}, 1]]"));
        staged(&format!("{path}.{name}"), curves, Explanation)
    });
    names.into_iter().chain(curves).collect()
}

/// A level or an intensity that only `explain` showed would be no use, so these must be heard.
fn of_each_sound() -> Vec<Case> {
    let keys = ["level", "level_by.tag.on", "intensity", "intensity_by.tag.on"];
    let of_sound = |(sound, scene)| {
        keys.map(|key| {
            case(&format!("sound.{sound}.{key}"), [0.9, 0.1], Samples)
                .world("tag.on = {}")
                .scene(scene)
        })
    };
    PLAYING.into_iter().flat_map(of_sound).collect()
}

pub fn cases() -> Vec<Case> {
    let mut cases = vec![
        staged("sound.a.custom", [true, false], Refusal),
        staged("sound.b.priority", [-1, 1], Explanation).world("cap = 1"),
        staged("sound.a.masks.b.amount", [0.2, 0.8], Explanation),
    ];
    for gate in ["when", "unless"] {
        cases.extend(tests(&format!("sound.a.{gate}"), Explanation));
        cases.extend(tests(&format!("sound.a.masks.b.{gate}"), Explanation));
        cases.extend(tests(&format!("tag.tested.{gate}"), Conditions));
    }
    for path in ["sound.a.level_by", "sound.a.intensity_by", "sound.a.masks.b.amount_by"] {
        cases.extend(factors(path));
    }
    [cases, of_each_sound()].concat()
}

#[test]
fn each_key_of_a_rule_has_an_effect() {
    assert_effects(&cases());
}
