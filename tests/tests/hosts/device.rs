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
fn each_device_of_a_name_is_tried_and_an_unknown_name_lists_the_known() {
    let sink = NullSink::start();
    Game::start(&sink, GAME, &["second card"]).wait_for("playing on Second card");
    let refused = sink.connect(Command::new(GAME).arg("third card")).output().unwrap();
    let message = String::from_utf8(refused.stderr).unwrap();
    assert!(!refused.status.success() && message.lines().count() == 1, "{message}");
    assert!(message.contains("\"third card\"") && message.contains("\"Second card\""), "{message}");
    assert!(!message.contains("Discard all samples"), "{message}");
}

#[test]
fn a_frozen_server_does_not_hold_up_dropping_starting_or_listing() {
    let sink = NullSink::start();
    let mut playing = Game::start(&sink, GAME, &[]);
    playing.wait_for("playing on");
    sink.set_frozen(true);
    let [mut starting, mut listing] = [&[][..], &["--list"]].map(|it| Game::start(&sink, GAME, it));
    assert_eq!(playing.end(), Some(0));
    assert_eq!(listing.end(), Some(0));
    assert_eq!(starting.end(), Some(1));
}

#[test]
fn a_server_that_freezes_is_reported_and_heard_again_once_it_runs_on() {
    let sink = NullSink::start();
    let game = Game::start(&sink, GAME, &[]);
    game.wait_for("playing on");
    sink.set_frozen(true);
    game.wait_for("has gone");
    sink.set_frozen(false);
    game.wait_for("playing on");
    assert_is_a_downpour(&sink.record(2.0), NullSink::RATE_HZ);
}

#[test]
fn a_configuration_that_alsa_cannot_read_is_an_error_and_no_panic() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("alsa.conf");
    std::fs::write(&config, "pcm.!default {").unwrap();
    let refused = Command::new(GAME).env("ALSA_CONFIG_PATH", config).output().unwrap();
    let message = String::from_utf8(refused.stderr).unwrap();
    assert!(message.contains("no sound card") && message.lines().count() == 1, "{message}");
}
