//! Noticing that files have changed.

use std::io;
use std::path::{Path, PathBuf};

use sereno_synth::read_limited;

/// Some files as they were when last read. Contents are compared, since times of change are coarse.
#[derive(Clone, Default)]
pub struct Snapshot(Vec<(PathBuf, Option<Vec<u8>>)>);

impl Snapshot {
    /// Reads a file and remembers what it held, or that it was missing.
    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = read_limited(path);
        self.0.retain(|(known, _)| known != path);
        self.0.push((path.to_owned(), bytes.as_ref().ok().cloned()));
        bytes
    }

    pub fn is_stale(&self) -> bool {
        self.0.iter().any(|(path, bytes)| read_limited(path).ok() != *bytes)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|(path, _)| path.as_path())
    }
}

/// The last part of `path`, to show.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
