//! The one error that the library returns.

use std::fmt::{self, Display};
use std::path::Path;

/// Why something was refused or did not finish. Its text is written for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    cancelled: bool,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), cancelled: false }
    }

    pub(crate) fn cancelled() -> Self {
        Self { message: "stopped; no file was changed".into(), cancelled: true }
    }

    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot write {}: {cause}", path.display()))
    }

    pub(crate) fn reading(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot read {}: {cause}", path.display()))
    }

    /// Whether the work stopped because the caller asked it to.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns early with a formatted [`Error`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::new(format!($($message)*)))
    };
}
pub(crate) use refuse;

impl From<sereno_rules::Error> for Error {
    fn from(error: sereno_rules::Error) -> Self {
        Self::new(error)
    }
}

impl From<sereno_synth::Error> for Error {
    fn from(error: sereno_synth::Error) -> Self {
        Self::new(error)
    }
}
