//! Ctrl-C, and the signals that ask a process to end.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use crate::output::remove_temporaries;

/// What shells expect of a program that Ctrl-C ended.
pub(crate) const EXIT_INTERRUPTED: u8 = 130;
/// The number of SIGINT.
const CTRL_C: usize = 2;
const WATCH_EVERY: Duration = Duration::from_millis(100);

/// The number of the signal that has come, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Keeps Ctrl-C, SIGTERM and SIGHUP from leaving unfinished files behind. Call it once.
///
/// After one of them the process has `patience` to end by itself. Then its temporary files are
/// removed and it is ended, even if it is waiting for a pipe or a sound server.
pub fn catch_signals(patience: Duration) {
    let watch = move || {
        while !is_asked_to_end() {
            thread::sleep(WATCH_EVERY);
        }
        thread::sleep(patience);
        let _no_more_files = remove_temporaries();
        pass_on_signal();
        std::process::exit(EXIT_INTERRUPTED.into())
    };
    // A signal that is not caught still ends the process, and harms no earlier file.
    if thread::Builder::new().name("sereno-signals".to_owned()).spawn(watch).is_ok() {
        let _ = ctrlc::set_handler(|| RECEIVED.store(CTRL_C, Ordering::Relaxed));
        #[cfg(unix)]
        unix::catch();
    }
}

pub(crate) fn is_asked_to_end() -> bool {
    RECEIVED.load(Ordering::Relaxed) != 0
}

/// Ends the process by SIGTERM or SIGHUP if one was caught, so that its parent sees why it ended.
pub(crate) fn pass_on_signal() {
    #[cfg(unix)]
    unix::pass_on(RECEIVED.load(Ordering::Relaxed));
}

#[cfg(unix)]
mod unix {
    use libc::{SIGHUP, SIGTERM, SIGXFSZ, c_int};
    use signal_hook::{flag, low_level};

    use super::{Arc, RECEIVED};

    const ENDINGS: [c_int; 2] = [SIGTERM, SIGHUP];

    pub fn catch() {
        // `nohup` works by having SIGHUP ignored, and catching it would undo that.
        for signal in ENDINGS.into_iter().filter(|signal| !is_ignored(*signal)) {
            let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
        }
        // Once this is caught, a write past `ulimit -f` fails as it would on a full disk.
        let _ = flag::register(SIGXFSZ, Arc::default());
    }

    pub fn pass_on(received: usize) {
        if let Some(signal) = ENDINGS.into_iter().find(|signal| *signal as usize == received) {
            let _ = low_level::emulate_default_handler(signal);
        }
    }

    #[expect(unsafe_code, reason = "only the C library can tell")]
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros are a valid `sigaction`. With no new action, the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }
}
