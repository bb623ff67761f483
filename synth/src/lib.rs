//! Game ambience synthesized live from oscillators and noise.
#![allow(dead_code)]

mod airflow;
mod dsp;
mod event;
mod space;
mod voice;
mod voices;

pub use event::Event;
pub use voice::{BLOCK_FRAMES, Block, Entry, Moment, Voice};

#[doc(hidden)]
pub mod rig;
