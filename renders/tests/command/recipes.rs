//! The commands in `docs/recipes.md` run, and make what the page says.

use crate::workshop::Workshop;

/// The same command, cut down to run in a moment.
fn shortened(command: &str) -> String {
    let mut words: Vec<&str> = command.split(' ').collect();
    if let Some(at) = words.iter().position(|word| *word == "--seconds") {
        words.drain(at..at + 2);
    }
    let flags = if words[1] == "pack" { "--seconds 1 --shots 1" } else { "--seconds 25" };
    words.splice(2..2, [flags, "--rate 8000"]);
    words.join(" ")
}

#[test]
fn every_recipe_runs_and_the_pack_is_one_that_wwise_can_import() {
    let workshop = Workshop::new();
    let page = include_str!("../../../docs/recipes.md");
    for command in page.lines().filter(|line| line.starts_with("sereno ")) {
        workshop.script(&shortened(command));
    }
    assert_eq!(workshop.probe("rain.m4a", "stream=codec_name"), "aac\n");
    assert_eq!(workshop.names_in("stems"), ["rain.wav", "thunder.wav", "wind.wav"]);
    let mut pack = workshop.names_in("guzria");
    for name in ["rain-loop-030.wav", "thunder-near-01.wav", "cardinal-call-01.wav"] {
        assert!(page.contains(name) && pack.contains(&name.to_owned()), "{name}");
    }
    pack.retain(|name| !name.ends_with(".wav"));
    assert_eq!(pack, ["manifest.json"]);
}
