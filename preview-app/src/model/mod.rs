//! All that the app knows and does, with no window in it.

pub mod analyser;
pub mod disk;
pub mod export;
mod history;
pub mod outlook;
pub mod script;
pub mod session;
mod toml_text;
pub mod transport;
pub mod tweak;
pub mod world_file;
