//! The real `sereno` binary, used as a user would. ffmpeg and sox must be installed.

mod asking;
mod error_kinds;
mod formats;
#[cfg(unix)]
mod interruptions;
mod kinds;
mod loops;
mod packs;
mod refusals;
mod scenes;
mod workshop;
