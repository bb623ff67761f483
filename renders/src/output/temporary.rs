//! Files and folders that are removed unless their work is finished, even if a signal ends it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

const HIDDEN_PREFIX: &str = ".sereno-";
const HIDDEN_SUFFIX: &str = ".part";

/// Every temporary path of the process. A folder sorts before what it holds.
static PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
/// Held while files take their names, when a hidden file may be the only copy of earlier work.
static RENAMING: Mutex<()> = Mutex::new(());

fn lock<T>(mutex: &'static Mutex<T>) -> MutexGuard<'static, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file or an empty folder that is removed when this is dropped.
pub(super) struct Temporary(PathBuf);

impl Temporary {
    /// Has `make` put a file in `folder`, under a hidden name that is free.
    pub fn file<T>(
        folder: &Path,
        make: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Self)> {
        let mut paths = lock(&PATHS);
        let mut names = tempfile::Builder::new();
        names.prefix(HIDDEN_PREFIX).suffix(HIDDEN_SUFFIX).disable_cleanup(true);
        let (made, path) = names.make_in(folder, make)?.into_parts();
        paths.insert(path.to_path_buf());
        Ok((made, Self(path.to_path_buf())))
    }

    /// Makes a folder, or gives `None` if it is there already.
    pub fn folder(path: &Path) -> io::Result<Option<Self>> {
        let (path, mut paths) = (std::path::absolute(path)?, lock(&PATHS));
        match fs::create_dir(&path) {
            Ok(()) => {
                paths.insert(path.clone());
                Ok(Some(Self(path)))
            }
            Err(_) if path.is_dir() => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Leaves it where it is, for good.
    pub fn keep(self) {
        lock(&PATHS).remove(&self.0);
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut paths = lock(&PATHS);
        if paths.remove(&self.0) {
            remove(&self.0);
        }
    }
}

fn remove(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
}

/// Whether `name` is that of an output which was never finished.
pub(crate) fn is_unfinished(name: &str) -> bool {
    name.starts_with(HIDDEN_PREFIX) && name.ends_with(HIDDEN_SUFFIX)
}

/// Makes [`remove_temporaries`] wait for as long as the guard is kept.
pub(super) fn postpone_removal() -> MutexGuard<'static, ()> {
    lock(&RENAMING)
}

/// For a process that is about to end. No file is made or named while the guard is kept.
pub(crate) fn remove_temporaries() -> impl Sized {
    let renaming = postpone_removal();
    let paths = lock(&PATHS);
    // Files first, since a file may be known by another path than its folder is.
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    paths.iter().rev().for_each(|path| drop(fs::remove_dir(path)));
    (renaming, paths)
}
