//! What lies between a source and the ear: reverberation, the bed of air, and shelter.

mod air;
mod outdoors;
mod reverb;
mod shelter;
mod tail;

pub(crate) use air::Air;
pub(crate) use outdoors::Outdoors;
pub(crate) use shelter::Shelter;
pub(crate) use tail::Tail;
