//! An output that names an open descriptor goes where the shell sent that, and replaces nothing.

use crate::workshop::{Workshop, text};

const RENDER: &str = "sereno render storm --at 2026-03-02 --seconds 5 --rate 8000";

#[test]
fn events_sent_to_a_descriptor_take_their_place_in_its_log() {
    let workshop = Workshop::new();
    workshop.script(&format!("{RENDER} --events events -o a.wav; ln -s /dev/stdout link"));
    let events = text(&workshop.read("events"));
    assert!(events.contains("lightning"));
    let mut paths = vec![("-", 1), ("/dev/stdout", 1), ("link", 1), ("/dev/fd/5", 5)];
    if cfg!(target_os = "linux") {
        paths.extend([("/proc/self/fd/1", 1), ("/proc/thread-self/fd/7", 7)]);
    }
    for (path, number) in paths {
        let render = format!("{RENDER} --events {path} -o a.wav");
        let both = format!("{{ {render}; echo middle >&{number}; {render}; }} {number}> log");
        workshop.script(&format!("{both}; {render} {number}>> log"));
        assert_eq!(
            text(&workshop.read("log")),
            format!("{events}middle\n{events}{events}"),
            "{path}"
        );
    }
    workshop.script(&format!("echo first > log; {RENDER} --events /dev/stderr -o a.wav 2>> log"));
    assert!(text(&workshop.read("log")).starts_with(&format!("first\n{events}a.wav: ")));
    if cfg!(target_os = "linux") {
        let render = format!("{RENDER} --events /proc/$$/fd/4 -o a.wav");
        workshop.script(&format!("exec 4> log; echo first >&4; {render}; true"));
        assert_eq!(text(&workshop.read("log")), format!("first\n{events}"));
    }
}

#[test]
fn the_mix_and_the_picture_can_be_added_to_a_file_too() {
    let workshop = Workshop::new();
    for flags in ["-o", "--format flac -o", "-o a.wav --picture"] {
        let piped = workshop.script(&format!("{RENDER} {flags} -")).stdout;
        workshop.script(&format!("echo first > log; {RENDER} {flags} /dev/stdout >> log"));
        assert!(
            piped.len() > 1000 && workshop.read("log") == [b"first\n", &piped[..]].concat(),
            "{flags}"
        );
    }
}

#[test]
fn two_names_for_one_stream_are_refused_and_so_is_a_closed_descriptor() {
    let workshop = Workshop::new();
    let mut cases = vec![
        ("--events /dev/stdout -o -", "both the mix and the events"),
        ("--stems stems --events /dev/fd/3 -o a.wav 3>&-", "not open"),
    ];
    if cfg!(target_os = "linux") {
        workshop.write("world.toml", "extends = 'earth'");
        cases.push(("--world /dev/stdin --events world.toml -o b.wav < world.toml", "an input"));
        cases.push(("--events /dev/fd/3 -o - 3>&1", "both the mix and the events"));
        cases.push(("--events - -o a.wav >> a.wav", "both the mix and the events"));
    }
    for (flags, cause) in cases {
        let output = workshop.shell(&format!("{RENDER} {flags}")).output().unwrap();
        assert!(output.stdout.is_empty() && text(&output.stderr).contains(cause), "{flags}");
    }
    workshop.script(&format!("{RENDER} --events /dev/null -o - > /dev/null"));
}
