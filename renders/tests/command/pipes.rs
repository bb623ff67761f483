//! A pipe is read if something writes to it, and is never waited on for ever.

use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use crate::workshop::{SERENO, Workshop, text};

#[test]
fn a_pipe_that_nothing_writes_to_is_refused_wherever_it_is_named() {
    let workshop = Workshop::new();
    workshop.run("mkfifo", "pipe.toml");
    for line in ["extends = '@'", "extends = 'earth'\nspecies_files = '@'", "world = '@'"] {
        workshop.write("a.toml", line.replace('@', "pipe.toml"));
        let message = workshop.refusal("check a.toml");
        assert!(message.contains("a.toml:") && message.contains("it is a pipe"), "{message}");
    }
    std::thread::scope(|scope| {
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
