//! Changes each key of the three file formats, and finds an effect that a user could notice.
//!
//! The keys come from the schemas and from the scene reader, so a new key fails here until it has a
//! case.

mod case;
mod formats;
mod observe;
mod rules;
mod scene;
mod species;
mod world;
