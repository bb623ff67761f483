//! File systems that lack a call or fail at it. strace stands in for them.

use std::process::Output;

use crate::workshop::{Workshop, text};

const RENDER: &str =
    "sereno render rain --at 2026-03-02 --seconds 0.1 --stems stems --events e.jsonl -o a.wav";
const EARLIER: [&str; 3] = ["a.wav", "e.jsonl", "stems/rain.wav"];

/// Renders over earlier files. Each fault is a list of system calls and the way that they fail.
fn render_with(faults: &[&str]) -> (Workshop, Output) {
    let workshop = Workshop::new();
    EARLIER.iter().for_each(|name| workshop.write(name, "earlier"));
    let flags: String = faults.iter().map(|fault| format!(" -e 'inject={fault}'")).collect();
    let output = workshop.shell(&format!("strace -o trace{flags} {RENDER}")).output().unwrap();
    assert!(text(&workshop.read("trace")).contains("(INJECTED)"), "{faults:?}");
    assert_eq!(workshop.names_in("."), ["a.wav", "e.jsonl", "stems", "trace"], "{faults:?}");
    assert_eq!(workshop.names_in("stems"), ["rain.wav"], "{faults:?}");
    (workshop, output)
}

#[test]
fn a_render_needs_no_syncing_permissions_or_hard_links() {
    let usual = Workshop::new();
    usual.script(RENDER);
    for fault in [
        "fsync,fchmod,linkat:error=EOPNOTSUPP",
        "fsync,fchmod,linkat:error=EINVAL",
        "fsync,fchmod,linkat:error=ENOTTY",
        "fsync,fchmod,linkat:error=ENOSYS",
        "fchmod,linkat:error=EPERM",
    ] {
        let (workshop, output) = render_with(&[fault]);
        assert!(output.status.success(), "{fault}: {}", text(&output.stderr));
        assert!(EARLIER.iter().all(|name| workshop.read(name) == usual.read(name)), "{fault}");
    }
}

#[test]
fn a_disk_that_fails_is_reported_and_keeps_the_earlier_files() {
    for faults in [
        &["fsync:error=EIO"][..],
        &["fsync:error=ENOSPC:when=3"],
        &["fchmod:error=EIO"],
        &["linkat:error=ENOSPC"],
        // With no links, the third file fails when the first two have taken their names.
        &["linkat:error=EPERM", "/^rename:error=EIO:when=5"],
    ] {
        let (workshop, output) = render_with(faults);
        assert!(text(&output.stderr).starts_with("error: cannot write "), "{faults:?}");
        assert!(EARLIER.iter().all(|name| workshop.read(name) == b"earlier"), "{faults:?}");
    }
}
