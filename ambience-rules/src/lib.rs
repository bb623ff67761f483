//! Weather, hour, season and the rules for what is heard, worked out from a clock.
//!
//! This crate is pure: no audio, threads, system clock or file system. A server needs only this.

mod acoustics;
mod animals;
mod conditions;
mod curve;
mod error;
mod gust;
mod hash;
mod ids;
mod picker;
mod reader;
mod strike;

pub use conditions::Conditions;
pub use error::{Diagnostic, Error};
pub use ids::{PhaseId, SeasonId, ShelterId, SoundId, SpeciesId, TagId, Tags, WeatherId, ZoneId};
pub use strike::Strike;

/// What the other Sereno crates share. It is no part of the API and changes with any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::acoustics::{Acoustics, Sheltering, Surfaces};
    pub use crate::curve::Curve;
    pub use crate::gust::gust;
    pub use crate::hash::Hash;
    pub use crate::ids::Id;
    pub use crate::picker::pick;

    /// The TOML reader.
    pub mod reader {
        pub use crate::reader::*;
    }

    /// Species, their songs and who calls when.
    pub mod animals {
        pub use crate::animals::*;
    }
}
