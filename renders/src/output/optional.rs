//! Calls that some file systems lack. Lacking one is no failure, but failing at one is.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The ways to say "not supported" that the standard library gives no kind of their own.
#[cfg(unix)]
const UNSUPPORTED_CODES: &[i32] = &[libc::ENOTSUP, libc::ENOTTY];
/// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
#[cfg(not(unix))]
const UNSUPPORTED_CODES: &[i32] = &[1, 50];

fn is_unsupported(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cause.raw_os_error().is_some_and(|code| UNSUPPORTED_CODES.contains(&code))
}

/// Gives `None` if the file system lacks the call.
fn if_supported<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(cause) if is_unsupported(&cause) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The same for links and permissions, which FAT and many shares refuse as "not permitted".
pub(super) fn if_permitted<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => Ok(None),
        outcome => if_supported(outcome),
    }
}

/// Waits until `file` is on the disk, since a full or broken disk may show only then.
pub(super) fn sync(file: &File) -> io::Result<()> {
    if if_supported(file.sync_all())?.is_none() {
        // On a Mac `sync_all` asks for more than `fsync`, which a network share does have.
        #[cfg(unix)]
        if_supported(rustix::fs::fsync(file).map_err(io::Error::from))?;
    }
    Ok(())
}

pub(super) fn set_permissions(file: &File, permissions: Permissions) -> io::Result<()> {
    if_permitted(file.set_permissions(permissions)).map(drop)
}

/// The real path. Some RAM disks and cloud drives on Windows cannot tell it.
pub(super) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    if_supported(fs::canonicalize(path))?.map_or_else(|| std::path::absolute(path), Ok)
}

#[cfg(test)]
mod tests {
    use super::{if_supported, io};

    #[test]
    fn a_missing_call_is_passed_over_and_a_failed_one_is_not() {
        #[cfg(unix)]
        let (missing, failed) = (
            [libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL, libc::ENOTTY, libc::ENOSYS],
            [libc::EIO, libc::ENOSPC, libc::EDQUOT, libc::EROFS],
        );
        // An invalid function, no support, an invalid parameter and no implementation.
        // Then a write fault, a full disk and a lost network.
        #[cfg(not(unix))]
        let (missing, failed) = ([1, 50, 87, 120], [29, 112, 64]);

        let outcome = |code| if_supported::<()>(Err(io::Error::from_raw_os_error(code)));
        assert!(missing.into_iter().all(|code| matches!(outcome(code), Ok(None))));
        assert!(failed.into_iter().all(|code| outcome(code).is_err()));
    }
}
