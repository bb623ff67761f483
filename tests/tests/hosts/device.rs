//! The player, through cpal into a PulseAudio null sink.

use std::process::Command;

use sereno_tests::NullSink;

use crate::{Game, assert_is_a_downpour};

const GAME: &str = env!("CARGO_BIN_EXE_device_game");

#[test]
fn the_sound_card_gets_the_level_and_spectrum_of_the_scene() {
    let sink = NullSink::start();
    let game = Game::start(&sink, GAME, &[]);
    game.wait_for("playing on");
    assert_is_a_downpour(&sink.record(3.0), NullSink::RATE_HZ);
}

#[test]
fn a_card_that_vanishes_is_reported_and_reopened_with_the_thunder_still_in_flight() {
    let mut sink = NullSink::start();
    let mut game = Game::start(&sink, GAME, &[]);
    game.wait_for("playing on");
    game.tell("5000");
    sink.kill();
    game.wait_for("has gone");
    sink.restart(44_100);
    game.wait_for("playing on");
    assert_is_a_downpour(&sink.record(2.0), NullSink::RATE_HZ);
    game.wait_for("thunder");
}

#[test]
fn a_card_is_chosen_by_name_and_an_unknown_name_lists_the_known() {
    let sink = NullSink::start();
    Game::start(&sink, GAME, &["second card"]).wait_for("playing on Second card");
    let refused = sink.connect(Command::new(GAME).arg("third card")).output().unwrap();
    let message = String::from_utf8(refused.stderr).unwrap();
    assert!(!refused.status.success() && message.lines().count() == 1, "{message}");
    assert!(message.contains("\"third card\"") && message.contains("\"Second card\""), "{message}");
}
