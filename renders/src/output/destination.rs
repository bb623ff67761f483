//! Where an output's path leads: to a file that will be replaced, or to a stream.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::optional;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
const STANDARD_OUTPUT: i32 = 1;

pub(super) enum Destination {
    /// A file, which need not exist yet. Links are followed even if they dangle.
    File(PathBuf),
    /// What the process already has open, such as `-` or `/dev/stderr`, whatever lies behind it.
    Descriptor(i32),
    /// A pipe, a device, or what another process has open.
    Special(PathBuf),
}

/// Whether `path` is written in place, and only forwards.
pub(crate) fn is_stream(path: &Path) -> bool {
    Destination::of(path).is_ok_and(|it| !matches!(it, Destination::File(_)))
}

fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Descriptor(STANDARD_OUTPUT));
        }
        // The pipes and devices of Windows lie in no folder.
        if cfg!(windows) && is_special(path) {
            return Ok(Self::Special(path.to_owned()));
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return optional::canonicalize(&path).map(Self::File);
            };
            let folder = optional::canonicalize(folder).map_err(|cause| match cause.kind() {
                io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
                _ => cause,
            })?;
            let entry = folder.join(name);
            if let Some(descriptor) = Self::of_descriptor(&entry) {
                return match entry.exists() {
                    true => Ok(descriptor),
                    false => Err(io::Error::other("that descriptor is not open")),
                };
            }
            match fs::read_link(&path) {
                Ok(link) => path = folder.join(link),
                Err(_) if is_special(&entry) => return Ok(Self::Special(entry)),
                Err(_) => return Ok(Self::File(path.canonicalize().unwrap_or(entry))),
            }
        }
        Err(io::Error::other("its links run in a circle"))
    }

    /// Recognises the name of an open descriptor, once the links in its folder are followed.
    fn of_descriptor(path: &Path) -> Option<Self> {
        let parts: Vec<&str> = path.to_str()?.split('/').collect();
        match parts[..] {
            ["", "dev", "fd", number] => number.parse().ok().map(Self::Descriptor),
            ["", "proc", process, "fd", number]
            | ["", "proc", process, "task", _, "fd", number] => {
                match fs::read_link("/proc/self").is_ok_and(|own| own == Path::new(process)) {
                    true => number.parse().ok().map(Self::Descriptor),
                    false => Some(Self::Special(path.to_owned())),
                }
            }
            _ => None,
        }
    }

    /// The same for two destinations whose bytes would land in one place.
    pub fn identity(self) -> PathBuf {
        let path = match self {
            Self::File(path) => return path,
            Self::Descriptor(number) => format!("/dev/fd/{number}").into(),
            Self::Special(path) => path,
        };
        // Linux shows the file or the pipe behind a descriptor as a link.
        fs::read_link(&path).unwrap_or(path)
    }
}

/// A second handle that shares the first one's position, so that what the shell set up holds.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a descriptor from the shell is only a number")]
pub(super) fn duplicate(descriptor: i32) -> io::Result<File> {
    use std::os::fd::FromRawFd;

    // SAFETY: the call touches no memory, and fails if the descriptor is not open.
    match unsafe { libc::fcntl(descriptor, libc::F_DUPFD_CLOEXEC, 0) } {
        -1 => Err(io::Error::last_os_error()),
        // SAFETY: it was opened just now, and has no other owner.
        copy => Ok(unsafe { File::from_raw_fd(copy) }),
    }
}

/// Windows has a name for standard output alone.
#[cfg(windows)]
pub(super) fn duplicate(_descriptor: i32) -> io::Result<File> {
    use std::os::windows::io::AsHandle;

    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}
