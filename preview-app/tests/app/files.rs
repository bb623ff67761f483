//! Files that change, break and fail, and the work that must outlive that.

use eframe::App;
use eframe::egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use sereno_tests::rms_db;

use crate::desk::{Desk, Memory};

fn with_unsaved_cap() -> Desk {
    let mut desk = Desk::with_alfaria_file();
    desk.click("Edit");
    desk.set("Cap", 2.0);
    desk
}

fn asks_of_the_window(desk: &Desk, command: &ViewportCommand) -> bool {
    desk.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
}

#[test]
fn a_file_that_is_broken_from_outside_plays_on_and_reloads_once_mended() {
    let mut desk = Desk::with_alfaria_file();
    desk.click("Storm");
    let good = desk.read("world.toml");
    let line = good.lines().position(|line| line.starts_with("cap = ")).unwrap() + 1;

    desk.write("world.toml", &good.replace("cap = 3", "capp = 1"));
    desk.expect(&format!("world.toml:{line}: unknown key `capp`"));
    desk.expect("wind: plays");
    assert!(rms_db(&desk.listen(0.5)) > -40.0);
    desk.press(Modifiers::COMMAND, Key::S);
    assert!(desk.read("world.toml").contains("capp"));

    desk.write("world.toml", &good.replace("cap = 3", "cap = 2"));
    assert!(!desk.shows("unknown key"));
    desk.expect("wind: capped");
}

#[test]
fn a_file_that_is_broken_at_the_start_opens_once_mended_and_its_base_is_followed() {
    let mut desk = Desk::with_world("extends = \"base.toml\"\n");
    desk.expect("base.toml");
    desk.write("base.toml", "extends = \"alfaria\"\n");
    desk.expect("Slot 3");
    assert!(!desk.shows("last good world"));
    desk.write("base.toml", "extends = \"alfaria\"\ncap = 4\n");
    desk.expect("Slot 4");
}

#[test]
fn a_change_on_disk_waits_for_a_choice_and_both_changes_can_be_kept() {
    let mut desk = with_unsaved_cap();
    let theirs = desk.read("world.toml").replace("seed = 1", "seed = 7 # lucky");
    desk.write("world.toml", &theirs);
    desk.click("Save");
    assert_eq!(desk.read("world.toml"), theirs);

    desk.click("Keep both");
    desk.click("Save");
    assert_eq!(desk.read("world.toml"), theirs.replace("cap = 3", "cap = 2"));
}

#[test]
fn edits_that_were_given_up_for_the_file_come_back_with_undo() {
    let mut desk = with_unsaved_cap();
    desk.write("world.toml", &desk.read("world.toml").replace("cap = 3", "cap = 5"));
    desk.click("Take the file's");
    desk.expect("Slot 5");
    desk.click("Undo");
    desk.click("Save");
    assert!(desk.read("world.toml").contains("cap = 2"));
}

#[test]
fn closing_waits_until_a_save_has_worked() {
    let mut desk = Desk::new();
    desk.click("Edit");
    desk.set("Cap", 2.0);
    let window = desk.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    window.events.push(ViewportEvent::Close);
    desk.harness.step();
    assert!(asks_of_the_window(&desk, &ViewportCommand::CancelClose));

    desk.harness.run_steps(2);
    desk.click("Save first");
    desk.pick("no-such-folder/mine.toml");
    desk.expect("cannot write");
    desk.expect("The world has unsaved edits");
    assert!(!asks_of_the_window(&desk, &ViewportCommand::Close));

    desk.click("Save first");
    desk.pick("mine.toml");
    assert!(desk.read("mine.toml").contains("cap = 2"));
    assert!(asks_of_the_window(&desk, &ViewportCommand::Close));
}

#[test]
fn neither_opening_nor_saving_as_replaces_work_unasked() {
    let mut desk = with_unsaved_cap();
    desk.choose("Choose the world", "fjords");
    desk.expect("world.toml (edited)");

    desk.write("other.toml", "precious");
    desk.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    desk.pick("other.toml");
    assert_eq!(desk.read("other.toml"), "precious");
    desk.click("Replace");
    assert!(desk.read("other.toml").contains("cap = 2"));
}

#[test]
fn the_layout_and_unsaved_edits_outlive_a_kill() {
    let (mut desk, mut memory) = (with_unsaved_cap(), Memory::default());
    desk.harness.state_mut().save(&mut memory);

    let theirs = desk.read("world.toml").replace("seed = 1", "seed = 7");
    std::fs::write(desk.path("world.toml"), &theirs).unwrap();

    let mut desk = Desk::start(desk.folder, None, &memory);
    desk.expect("Rule of rain");
    desk.click("Recover it");
    desk.click("Save");
    assert_eq!(desk.read("world.toml"), theirs.replace("cap = 3", "cap = 2"));
}

#[test]
fn unsaved_edits_are_recovered_though_their_file_is_gone() {
    let (mut desk, mut memory) = (with_unsaved_cap(), Memory::default());
    desk.harness.state_mut().save(&mut memory);
    std::fs::remove_file(desk.path("world.toml")).unwrap();

    let mut desk = Desk::start(desk.folder, None, &memory);
    desk.click("Recover it");
    desk.press(Modifiers::COMMAND, Key::S);
    assert!(desk.read("world.toml").contains("cap = 2"));
}

#[test]
fn undo_brings_back_the_start_of_a_scene_that_a_named_one_replaced() {
    let mut desk = Desk::new();
    desk.click("Blizzard");
    desk.click("+ Strike");
    desk.click("Why");
    desk.click("Spring day");
    desk.expect("birds: plays");
    desk.press(Modifiers::COMMAND, Key::Z);
    desk.expect("wind: plays");
}

#[test]
fn a_species_that_is_opened_is_named_as_one() {
    let bird = "sound = 'birds'\nsong.pattern = 'a'\nnotes.a = { ms = 100, hz = 3000 }";
    Desk::with_world(bird).expect("this is a species, not a world; list it in");
}

#[test]
fn a_world_with_the_largest_seed_is_edited_and_keeps_it() {
    let text = format!("extends = 'alfaria'\nseed = {}\ncap = 3\n", u64::MAX - 1);
    let mut desk = Desk::with_world(&text);
    desk.click("Edit");
    desk.set("Cap", 2.0);
    desk.click("Save");
    assert_eq!(desk.read("world.toml"), text.replace("cap = 3", "cap = 2"));
}

#[test]
fn a_scene_with_the_largest_seed_is_edited_and_keeps_it() {
    let seed = format!("seed = {}\n", u64::MAX - 1);
    let mut desk = Desk::with_world(&format!("{seed}weather = 'rain'\n"));
    desk.click("+ Strike");
    desk.press(Modifiers::COMMAND, Key::D);
    desk.pick("scene.toml");
    assert!(desk.read("scene.toml").contains(&seed) && desk.read("scene.toml").contains("strike"));
}

#[cfg(unix)]
#[test]
fn a_pipe_that_takes_a_files_place_is_reported_and_not_waited_on() {
    let mut desk = Desk::with_alfaria_file();
    std::fs::remove_file(desk.path("world.toml")).unwrap();
    let made = std::process::Command::new("mkfifo").arg(desk.path("world.toml")).status();
    assert!(made.unwrap().success());
    desk.listen(0.75);
    desk.expect("it is a pipe");
}
