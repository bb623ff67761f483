//! A pipe is read if something writes to it, and is never waited on for ever.

use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use crate::workshop::{SERENO, Workshop, text};

#[test]
fn a_pipe_that_nothing_writes_to_is_refused_wherever_it_is_named() {
    let workshop = Workshop::new();
    workshop.run("mkfifo", "pipe.toml");
    std::thread::scope(|scope| {
        let lines = ["extends = '@'", "extends = 'earth'\nspecies_files = '@'", "world = '@'"];
        for (nth, line) in lines.into_iter().enumerate() {
            workshop.write(&format!("{nth}.toml"), line.replace('@', "pipe.toml"));
            let workshop = &workshop;
            scope.spawn(move || {
                let message = workshop.refusal(&format!("check {nth}.toml"));
                assert!(message.contains("nothing writes to"), "{message}");
            });
        }
        for arguments in ["check pipe.toml", "explain pipe.toml", "odds --world pipe.toml"] {
            scope.spawn(|| assert!(workshop.refusal(arguments).contains("nothing writes to")));
        }
        let refusal = sereno_synth::load_world(workshop.path("pipe.toml")).unwrap_err();
        assert!(refusal.to_string().contains("nothing writes to"));
    });
}

#[test]
fn a_pipe_is_read_whole_however_slow_its_writer_is() {
    let mut command = Workshop::new().command(SERENO, "check /dev/stdin");
    command.current_dir("/").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // The first pause is longer than the wait for a writer that is not there.
    for (pause_ms, part) in [(2500, "extends = "), (50, "'earth'")] {
        std::thread::sleep(Duration::from_millis(pause_ms));
        input.write_all(part.as_bytes()).unwrap();
    }
    drop(input);
    assert_eq!(text(&child.wait_with_output().unwrap().stdout), "/dev/stdin: a valid world\n");
}

#[test]
fn a_file_may_name_a_pipe() {
    let workshop = Workshop::new();
    for (line, kind) in [("extends = '/dev/stdin'", "world"), ("world = '/dev/stdin'", "scene")] {
        workshop.write("a.toml", line);
        let mut command = workshop.command(SERENO, "check a.toml");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"extends = 'earth'").unwrap();
        let said = text(&child.wait_with_output().unwrap().stdout);
        assert_eq!(said, format!("a.toml: a valid {kind}\n"));
    }
}
