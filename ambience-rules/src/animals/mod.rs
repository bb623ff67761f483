//! Species, their songs, and who calls when.

use serde::{Deserialize, Serialize};

use crate::ids::SpeciesId;

/// A world's species and each zone's company of them.
#[derive(Clone, Debug, Default)]
pub struct Fauna {}

/// A call that the game asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summons {
    /// Tells it from the others in a plan, and chooses the song.
    pub id: u64,
    /// Who calls.
    pub species: SpeciesId,
    /// The real time at which the call starts.
    pub start_seconds: f64,
    /// How far away the caller is.
    pub distance_m: f32,
    /// Its direction, clockwise from north.
    pub bearing_deg: f32,
}
