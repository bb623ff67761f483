//! Reading a pipe without waiting for ever for someone to write to it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Long enough for a writer that a script starts alongside the reader.
const WRITER_PATIENCE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(2);

pub(super) struct Pipe {
    file: File,
    opened: Instant,
    has_had_writer: bool,
}

impl Pipe {
    /// Gives `None` if `path` is no pipe.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        if !fs::metadata(path)?.file_type().is_fifo() {
            return Ok(None);
        }
        // A plain `open` does not return until there is a writer.
        let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
        Ok(Some(Self { file, opened: Instant::now(), has_had_writer: false }))
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            // With no writer it gives 0 bytes, and with a writer that is slow, `WouldBlock`.
            match self.file.read(buffer) {
                Ok(0) if !self.has_had_writer => {
                    if self.opened.elapsed() > WRITER_PATIENCE {
                        return Err(io::Error::other("it is a pipe that nothing writes to"));
                    }
                }
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {
                    self.has_had_writer = true;
                }
                result => {
                    self.has_had_writer = true;
                    return result;
                }
            }
            sleep(POLL);
        }
    }
}
