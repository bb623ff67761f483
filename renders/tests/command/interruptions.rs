//! Whatever stops a render, the earlier files are as they were.

use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Output, Stdio};

use crate::workshop::{SERENO, Workshop, text};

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

/// Signals a long render, once the events that it prints show that it is well under way.
fn interrupt(workshop: &Workshop, signal: &str) -> Output {
    let arguments = "render storm --set lightning_per_minute=60 --seconds 100h --rate 8000 --stems stems --picture a.png --events - -o a.wav";
    let mut command = workshop.command(SERENO, arguments);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    workshop.run("sh", &format!("-c kill~-{signal}~{}", child.id()));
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
        let script = format!(
            "trap '' XFSZ; ulimit -f 16; exec \"$0\" render storm --seconds {seconds} {outputs}"
        );
        let output = workshop.command("sh", "-c").args([&script, SERENO]).output().unwrap();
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
