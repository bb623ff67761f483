//! A file that does not take its name until it is whole.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::destination::{self, Destination};
use super::optional;
use super::temporary::Temporary;
use crate::error::{Error, Result};

const BUFFER_BYTES: usize = 1 << 17;

/// An output under way. Dropping it leaves nothing behind.
pub(crate) struct Draft {
    shown: PathBuf,
    file: File,
    /// `None` for a stream.
    target: Option<PathBuf>,
    /// `None` while the file has no name at all.
    name: Option<Temporary>,
}

/// A whole output that waits for the others of its batch.
pub(crate) struct Finished {
    pub(super) shown: PathBuf,
    /// Its hidden name and its target. A stream has neither.
    pub(super) pending: Option<(Temporary, PathBuf)>,
}

impl Draft {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| Error::writing(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let shown = if path == Path::new("-") { "standard output".into() } else { path.to_owned() };
        let file = match Destination::of(path)? {
            Destination::File(target) => return Self::beside(target, shown),
            Destination::Descriptor(number) => destination::duplicate(number)?,
            // Another process's descriptor may stand for its log, which is added to.
            Destination::Special(it) => {
                File::options().write(true).append(it.is_file()).open(it)?
            }
        };
        Ok(Self { shown, file, target: None, name: None })
    }

    fn beside(target: PathBuf, shown: PathBuf) -> io::Result<Self> {
        let permissions = permissions_to_keep(&target)?;
        let (file, name) = match nameless::create(folder_of(&target)) {
            Some(file) => (file, None),
            None => hidden_file(folder_of(&target)).map(|(file, name)| (file, Some(name)))?,
        };
        if let Some(permissions) = permissions {
            optional::set_permissions(&file, permissions)?;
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
            optional::sync(&file)?;
            let name = name.map_or_else(|| give_name(file, folder_of(&target)), Ok)?;
            io::Result::Ok((name, target))
        });
        let pending = pending.transpose().map_err(|cause| Error::writing(&shown, cause))?;
        Ok(Finished { shown, pending })
    }
}

pub(super) fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

pub(super) fn hidden_file(folder: &Path) -> io::Result<(File, Temporary)> {
    Temporary::file(folder, |name| File::create_new(name))
}

/// Gives a nameless file a hidden name, or copies it to one where there are no links.
fn give_name(mut file: File, folder: &Path) -> io::Result<Temporary> {
    let linked = Temporary::file(folder, |name| nameless::link(&file, name));
    if let Some(((), name)) = optional::if_permitted(linked)? {
        return Ok(name);
    }
    let (mut copy, name) = hidden_file(folder)?;
    optional::set_permissions(&copy, file.metadata()?.permissions())?;
    file.rewind()?;
    io::copy(&mut file, &mut copy)?;
    optional::sync(&copy).map(|()| name)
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

/// Linux can hold a file with no name, so that even a kill leaves no gigabytes lying about.
#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, PathBuf, io};

    fn handle_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        handle_path(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle_path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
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
