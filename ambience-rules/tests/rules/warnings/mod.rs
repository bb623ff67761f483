//! What `World::warnings` tells a designer, and that doing as it says makes each warning go away.

mod animals;
mod ignored;
mod large;
mod rules;
mod weather;

use sereno_rules::World;

/// The warnings of the world `text`, whose other files are `files`.
fn warnings_with(text: &str, files: &[(&str, &str)]) -> Vec<String> {
    let read = |path: &str| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or("there is no such file")
    };
    let world = World::parse_with("test.toml", text, read).unwrap();
    world.warnings().iter().map(ToString::to_string).collect()
}

/// The warnings of `earth` with `change`, which starts on line 2.
fn warnings(change: &str) -> Vec<String> {
    warnings_with(&format!("extends = 'earth'\n{change}"), &[])
}

#[track_caller]
fn assert_only(warnings: &[String], wanted: &str) {
    assert!(matches!(warnings, [only] if only.contains(wanted)), "not `{wanted}`: {warnings:#?}");
}

#[track_caller]
fn assert_none(warnings: &[String]) {
    assert!(warnings.is_empty(), "{warnings:#?}");
}

/// Each of `cases` is a change to `earth` with a `?` in it, the warning that it gives with the
/// first text in that place, and a second text that mends it.
fn assert_warned_until_mended(cases: &[(&str, [&str; 2], &str)]) {
    for (change, [faulty, mended], wanted) in cases {
        assert_only(&warnings(&change.replace('?', faulty)), wanted);
        assert_none(&warnings(&change.replace('?', mended)));
    }
}

#[test]
fn a_world_that_only_extends_a_built_in_one_has_none() {
    for name in World::builtin_names() {
        assert_none(&warnings_with(&format!("extends = '{name}'"), &[]));
    }
}
