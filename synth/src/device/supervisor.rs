//! The thread that opens the device, watches it, and opens it again.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::PlayerStatus;
use super::stream::Stream;
use crate::{BLOCK_FRAMES, Renderer};

const WATCH_EVERY: Duration = Duration::from_millis(20);
const RETRY_EVERY: Duration = Duration::from_secs(1);

pub(super) struct Supervisor {
    pub device: Option<String>,
    pub chosen: Receiver<Option<String>>,
    pub status: Arc<Mutex<PlayerStatus>>,
    pub notify: Sender<PlayerStatus>,
    /// The player has chosen a device, and hears the outcome even if nothing changes.
    pub owes_notice: bool,
}

/// What the player asked for while the supervisor waited.
#[derive(PartialEq)]
enum Request {
    Nothing,
    Reopen,
    End,
}

impl Supervisor {
    pub fn run(mut self, mut renderer: Renderer) {
        loop {
            let (request, returned) = match Stream::open(renderer, self.device.as_deref()) {
                Ok(stream) => self.watch(stream),
                Err((cause, returned)) => {
                    self.announce(PlayerStatus::Waiting { cause });
                    (Request::Nothing, returned)
                }
            };
            let Some(returned) = returned else {
                return self.announce(PlayerStatus::Waiting {
                    cause: "the sound card's driver hung".to_owned(),
                });
            };
            renderer = returned;
            let request = if request == Request::Nothing {
                self.play_unheard(&mut renderer)
            } else {
                request
            };
            if request == Request::End {
                return;
            }
        }
    }

    /// Plays until the stream fails or the player asks for something.
    fn watch(&mut self, mut stream: Stream) -> (Request, Option<Renderer>) {
        self.announce(stream.status());
        loop {
            let request = self.wait();
            if request != Request::Nothing {
                stream.fade_out();
                return (request, stream.close());
            }
            if let Some(cause) = stream.fault() {
                self.announce(PlayerStatus::Waiting { cause });
                return (request, stream.close());
            }
        }
    }

    /// Keeps the renderer at the pace of real time until the next try is due.
    fn play_unheard(&mut self, renderer: &mut Renderer) -> Request {
        let (started, mut played_frames) = (Instant::now(), 0);
        while started.elapsed() < RETRY_EVERY {
            let request = self.wait();
            if request != Request::Nothing {
                return request;
            }
            let due_seconds = started.elapsed().min(2 * RETRY_EVERY).as_secs_f64();
            while (played_frames as f64) < due_seconds * f64::from(renderer.sample_rate_hz()) {
                renderer.fill_interleaved(&mut [0.0; BLOCK_FRAMES], 1);
                played_frames += BLOCK_FRAMES;
            }
        }
        Request::Nothing
    }

    fn wait(&mut self) -> Request {
        match self.chosen.recv_timeout(WATCH_EVERY) {
            Ok(device) => {
                (self.device, self.owes_notice) = (device, true);
                Request::Reopen
            }
            Err(RecvTimeoutError::Timeout) => Request::Nothing,
            Err(RecvTimeoutError::Disconnected) => Request::End,
        }
    }

    fn announce(&mut self, status: PlayerStatus) {
        let mut current = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::take(&mut self.owes_notice) || *current != status {
            current.clone_from(&status);
            let _ = self.notify.try_send(status);
        }
    }
}
