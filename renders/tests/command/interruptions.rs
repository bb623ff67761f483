//! Whatever stops a render or a pack, the earlier files are as they were.

use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Output, Stdio};
use std::time::Duration;

use crate::workshop::{SMALL_PACK, Workshop, text};

const EARLIER: [&str; 3] = ["a.png", "a.wav", "stems/rain.wav"];

fn with_earlier_files() -> Workshop {
    let workshop = Workshop::new();
    EARLIER.iter().for_each(|name| workshop.write(name, "earlier"));
    workshop
}

fn assert_untouched(workshop: &Workshop) {
    EARLIER.iter().for_each(|name| assert_eq!(workshop.read(name), b"earlier", "{name}"));
}

fn assert_no_litter(workshop: &Workshop) {
    assert_eq!(workshop.names_in("."), ["a.png", "a.wav", "stems"]);
    assert_eq!(workshop.names_in("stems"), ["rain.wav"]);
}

/// The signals that ask a process to end, and how its parent then sees it end: a code or a signal.
const ENDINGS: [(&str, Option<i32>, Option<i32>); 3] =
    [("INT", Some(130), None), ("TERM", None, Some(15)), ("HUP", None, Some(1))];
const LONG_RENDER: &str = "sereno render storm --set lightning_per_minute=60 --seconds 100h --rate 8000 --picture a.png --events - -o a.wav";

/// Starts a script as a terminal would. Under `nohup` it would otherwise inherit an ignored signal.
#[expect(unsafe_code, reason = "a shell cannot restore a signal that it was started without")]
fn start(workshop: &Workshop, script: &str) -> Child {
    let mut shell = workshop.shell(script);
    // SAFETY: `signal` is async-signal-safe, so it may be called between fork and exec.
    unsafe {
        shell.pre_exec(|| {
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        });
    }
    shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a command, and waits until what it prints shows that it is well under way.
fn under_way(workshop: &Workshop, command: &str) -> Child {
    let mut child = start(workshop, &format!("exec {command}"));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn send(workshop: &Workshop, signal: &str, child: &Child) {
    workshop.script(&format!("kill -{signal} {}", child.id()));
}

fn interrupt(workshop: &Workshop, signal: &str) -> Output {
    let child = under_way(workshop, &format!("{LONG_RENDER} --stems stems"));
    send(workshop, signal, &child);
    child.wait_with_output().unwrap()
}

#[test]
fn ctrl_c_leaves_the_earlier_files_and_nothing_else() {
    let workshop = with_earlier_files();
    let output = interrupt(&workshop, "INT");
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(text(&output.stderr), "stopped; no file was changed\n");
    assert_untouched(&workshop);
    assert_no_litter(&workshop);
}

#[test]
fn a_pack_that_is_ended_while_it_writes_leaves_nothing() {
    for (name, code, signal) in ENDINGS {
        let workshop = Workshop::new();
        // Its last file is a pipe that nobody reads, so it cannot finish or stop by itself.
        workshop.script("mkdir pack && mkfifo pack/wind-loop-100.wav");
        let mut child = start(&workshop, &format!("exec sereno {SMALL_PACK} -o pack"));
        while !workshop.names_in("pack").iter().any(|name| name.starts_with(".sereno-")) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        // `timeout` and a closing terminal both send theirs twice.
        workshop.script(&format!("kill -{name} {0}; kill -{name} {0}", child.id()));
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), (code, signal), "{name}");
        assert_eq!(workshop.names_in("pack"), ["wind-loop-100.wav"], "{name}");
    }
}

#[test]
fn a_render_that_waits_for_its_reader_still_ends_when_asked_and_leaves_nothing() {
    for (name, code, signal) in ENDINGS {
        let workshop = Workshop::new();
        let mut child = under_way(&workshop, "sereno render rain --stems new/stems -o -");
        send(&workshop, name, &child);
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), (code, signal), "{name}");
        assert!(workshop.names_in(".").is_empty(), "{name}");
    }
}

#[test]
fn a_render_under_nohup_outlives_its_terminal() {
    let workshop = Workshop::new();
    let child = under_way(&workshop, "nohup sereno render rain --seconds 5 --stems stems -o -");
    send(&workshop, "HUP", &child);
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(workshop.samples("stems/rain.wav").len(), 5 * 48_000 * 2);
}

#[test]
fn a_closed_pipe_is_reported_and_leaves_the_earlier_files_and_nothing_else() {
    let workshop = with_earlier_files();
    let mut child = under_way(&workshop, &format!("{LONG_RENDER} --stems new/stems"));
    child.stdout = None;
    let message = text(&child.wait_with_output().unwrap().stderr);
    assert!(message.starts_with("error: cannot write standard output"), "{message}");
    assert_untouched(&workshop);
    assert_no_litter(&workshop);
}

#[test]
fn a_kill_leaves_the_earlier_files() {
    let workshop = with_earlier_files();
    assert_eq!(interrupt(&workshop, "KILL").status.code(), None);
    assert_untouched(&workshop);
}

/// A limit on file size makes writes fail just as a full disk does, and needs no privileges.
#[test]
fn a_full_disk_is_reported_and_leaves_the_earlier_files_and_nothing_else() {
    let workshop = with_earlier_files();
    // The short ones fail only when their last buffer is flushed.
    for (seconds, outputs) in [
        (10.0, "--stems stems --picture a.png -o a.wav"),
        (0.2, "--stems new/stems -o a.wav"),
        (0.2, "-o a.flac"),
        (1.0, "-o a.ogg"),
    ] {
        let script =
            format!("ulimit -f 16; exec sereno render storm --seconds {seconds} {outputs}");
        let output = workshop.shell(&script).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{outputs}");
        assert!(text(&output.stderr).starts_with("error: cannot write "), "{outputs}");
        assert_untouched(&workshop);
        assert_no_litter(&workshop);
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_the_links_to_it() {
    let workshop = with_earlier_files();
    let mode = || workshop.path("a.wav").metadata().unwrap().permissions().mode() & 0o777;
    let set_mode = |mode| {
        std::fs::set_permissions(workshop.path("a.wav"), PermissionsExt::from_mode(mode)).unwrap()
    };
    symlink("a.wav", workshop.path("link.wav")).unwrap();
    assert!(workshop.refusal("render rain --events a.wav -o link.wav").contains("both"));
    set_mode(0o444);
    assert!(workshop.refusal("render rain -o link.wav").contains("read-only"));

    set_mode(0o640);
    workshop.sereno("render rain --seconds 0.1 -o link.wav");
    assert!(workshop.path("link.wav").is_symlink() && workshop.read("a.wav").starts_with(b"RIFF"));
    assert_eq!(mode(), 0o640);
    assert_eq!(workshop.names_in("."), ["a.png", "a.wav", "link.wav", "stems"]);
}
