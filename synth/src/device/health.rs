//! Telling from a stream's callbacks whether it is still playing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use cpal::ErrorKind;

/// A device that asks for nothing for this long is gone, though it may never say so.
const STALL: Duration = Duration::from_secs(3);
/// On a busy machine a sound server gives a burst of errors, and plays on. A dead one never stops.
const ERRING: Duration = Duration::from_millis(600);

/// What the callbacks and the supervisor tell each other.
#[derive(Debug, Default)]
pub(super) struct Signals {
    pub callbacks: AtomicU64,
    pub fade_out: AtomicBool,
    pub faded_out: AtomicBool,
    /// An error has ended the stream.
    pub ended: AtomicBool,
    /// Since the last look there has been an error that the stream may get over.
    pub erred: AtomicBool,
    /// Since the last look the system has moved the stream to a new default device.
    pub rerouted: AtomicBool,
}

impl Signals {
    /// It only sets a flag, since a dead server calls the error callback without pause.
    pub fn note_error(&self, kind: ErrorKind) {
        let flag = match kind {
            ErrorKind::Xrun | ErrorKind::RealtimeDenied => return,
            ErrorKind::DeviceChanged => &self.rerouted,
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => &self.ended,
            _ => &self.erred,
        };
        flag.store(true, Ordering::Relaxed);
    }
}

/// Why a stream is no longer playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    /// The system has ended it, which a mere change of default device does too.
    Ended,
    /// It has been silent for a while.
    Stalled,
}

pub(super) struct Health {
    pub signals: Arc<Signals>,
    /// The count of callbacks, and when it last rose.
    last_callback: (u64, Instant),
    erring_since: Option<Instant>,
}

impl Health {
    pub fn new(signals: Arc<Signals>) -> Self {
        Self { signals, last_callback: (0, Instant::now()), erring_since: None }
    }

    pub fn fault(&mut self, now: Instant) -> Option<Fault> {
        if self.signals.ended.load(Ordering::Relaxed) {
            return Some(Fault::Ended);
        }
        let callbacks = self.signals.callbacks.load(Ordering::Relaxed);
        if callbacks != self.last_callback.0 {
            self.last_callback = (callbacks, now);
        }
        let erred = self.signals.erred.swap(false, Ordering::Relaxed);
        self.erring_since = erred.then(|| self.erring_since.unwrap_or(now));
        let is_erring = self.erring_since.is_some_and(|since| now - since > ERRING);
        (is_erring || now - self.last_callback.1 > STALL).then_some(Fault::Stalled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first fault of a stream that gives `kind` at each of so many looks, 100 ms apart.
    fn fault_after(kind: ErrorKind, looks: u32) -> Option<Fault> {
        let (mut health, start) = (Health::new(Arc::default()), Instant::now());
        (0..looks).find_map(|look| {
            health.signals.callbacks.fetch_add(1, Ordering::Relaxed);
            health.signals.note_error(kind);
            health.fault(start + look * Duration::from_millis(100))
        })
    }

    #[test]
    fn a_stream_is_given_up_at_once_if_it_has_ended_and_otherwise_only_if_it_keeps_erring() {
        assert_eq!(fault_after(ErrorKind::StreamInvalidated, 1), Some(Fault::Ended));
        assert_eq!(fault_after(ErrorKind::DeviceNotAvailable, 1), Some(Fault::Ended));
        assert_eq!(fault_after(ErrorKind::BackendError, 5), None);
        assert_eq!(fault_after(ErrorKind::BackendError, 10), Some(Fault::Stalled));
        assert_eq!(fault_after(ErrorKind::Xrun, 100), None);
        assert_eq!(fault_after(ErrorKind::DeviceChanged, 100), None);
    }
}
