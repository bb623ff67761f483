//! A file that does not take its name until it is whole.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

const BUFFER_BYTES: usize = 1 << 17;
const MAX_LINKS: usize = 40;

/// Whether `path` is standard output, a pipe or a device: written in place, and only forwards.
pub(crate) fn is_stream(path: &Path) -> bool {
    path == Path::new("-") || fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The file that writing to `path` would reach, with links followed even if they dangle.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return path.canonicalize();
        };
        let folder = folder.canonicalize().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
            _ => cause,
        })?;
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(path.canonicalize().unwrap_or_else(|_| folder.join(name))),
        }
    }
    Err(io::Error::other("its links run in a circle"))
}

/// Names the files that wait beside their targets.
pub(super) fn hidden_names() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".sereno-").suffix(".part");
    builder
}

/// An output under way. Dropping it leaves nothing behind.
pub(crate) struct Draft {
    shown: PathBuf,
    file: File,
    /// `None` for a stream.
    target: Option<PathBuf>,
    /// `None` while the file has no name at all.
    name: Option<TempPath>,
}

/// A whole output that waits for the others of its batch.
pub(crate) struct Finished {
    pub(super) shown: PathBuf,
    /// Its hidden name and its target. A stream has neither.
    pub(super) pending: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| Error::writing(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            let shown = "standard output".into();
            return Ok(Self { shown, file: standard_output()?, target: None, name: None });
        }
        let shown = path.to_owned();
        if is_stream(path) {
            let file = File::options().write(true).open(path)?;
            return Ok(Self { shown, file, target: None, name: None });
        }
        let target = resolve(path)?;
        let permissions = permissions_to_keep(&target)?;
        let folder = target.parent().unwrap_or(&target);
        let (file, name) = match nameless::create(folder) {
            Some(file) => (file, None),
            None => {
                let create = |name: &Path| File::create_new(name);
                let (file, name) = hidden_names().make_in(folder, create)?.into_parts();
                (file, Some(name))
            }
        };
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(permissions);
        }
        Ok(Self { shown, file, target: Some(target), name })
    }

    pub fn is_stream(&self) -> bool {
        self.target.is_none()
    }

    pub fn shown(&self) -> &Path {
        &self.shown
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// A buffered way in. Flush it before [`finish`](Self::finish).
    pub fn sink(&self) -> io::Result<Sink> {
        let writer = BufWriter::with_capacity(BUFFER_BYTES, self.file.try_clone()?);
        Ok(Sink { writer, is_stream: self.is_stream() })
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::writing(&self.shown, cause)
    }

    /// Writes a small file in one go.
    pub fn finish_with(mut self, bytes: &[u8]) -> Result<Finished> {
        self.file.write_all(bytes).map_err(|cause| self.error(cause))?;
        self.finish()
    }

    pub fn finish(self) -> Result<Finished> {
        let Self { shown, file, target, name } = self;
        let pending = target.map(|target| {
            // A full disk may show only now.
            file.sync_all()?;
            let folder = target.parent().unwrap_or(&target);
            io::Result::Ok((name.map_or_else(|| nameless::name(&file, folder), Ok)?, target))
        });
        let pending = pending.transpose().map_err(|cause| Error::writing(&shown, cause))?;
        Ok(Finished { shown, pending })
    }
}

/// Refuses what a rename would replace but a plain write would not.
fn permissions_to_keep(target: &Path) -> io::Result<Option<fs::Permissions>> {
    match fs::metadata(target) {
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(old) => File::options().write(true).open(target).map(|_| Some(old.permissions())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(cause),
    }
}

fn standard_output() -> io::Result<File> {
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    #[cfg(not(windows))]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    Ok(handle.into())
}

/// Linux can hold a file with no name, so that even a kill leaves no gigabytes lying about.
#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, PathBuf, TempPath, hidden_names, io};

    fn handle_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        handle_path(&file).exists().then_some(file)
    }

    pub fn name(file: &File, folder: &Path) -> io::Result<TempPath> {
        let link = |name: &Path| {
            Ok(rustix::fs::linkat(CWD, handle_path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
        };
        Ok(hidden_names().make_in(folder, link)?.into_temp_path())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, TempPath, io};

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn name(_file: &File, _folder: &Path) -> io::Result<TempPath> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// The buffered writing end of a [`Draft`].
pub(crate) struct Sink {
    writer: BufWriter<File>,
    pub is_stream: bool,
}

impl Sink {
    /// Flushes, and gives the file from its start unless it is a stream.
    pub fn read_back(mut self) -> io::Result<Option<File>> {
        self.flush()?;
        if self.is_stream {
            return Ok(None);
        }
        self.rewind()?;
        Ok(Some(self.writer.into_inner()?))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for Sink {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}
