//! The seven built-in voices.

mod animals;
mod graph;
mod guest;
mod leaves;
mod rain;
mod thunder;
mod wind;

use crate::voice::Voice;
pub(crate) use graph::{Buses, GraphVoice, Source};
pub(crate) use guest::Guest;
pub(crate) use thunder::MISSED_SECONDS;

/// Every built-in voice, with its name in world files.
pub(crate) fn built_in(sample_rate_hz: u32) -> Vec<(&'static str, Box<dyn Voice>)> {
    fn voice<T: Source>(sample_rate_hz: u32) -> (&'static str, Box<dyn Voice>) {
        (T::NAME, Box::new(GraphVoice::<T>::new(sample_rate_hz)))
    }
    vec![
        voice::<animals::Chorus<animals::Birds>>(sample_rate_hz),
        voice::<animals::Chorus<animals::Crickets>>(sample_rate_hz),
        voice::<animals::Chorus<animals::Owls>>(sample_rate_hz),
        voice::<rain::Rain>(sample_rate_hz),
        voice::<leaves::Leaves>(sample_rate_hz),
        voice::<wind::Wind>(sample_rate_hz),
        voice::<thunder::Thunder>(sample_rate_hz),
    ]
}
