//! The `Copy` ids that a world's names resolve to.

use serde::{Deserialize, Serialize};

/// An id is a position in one of a world's lists.
pub trait Id: Copy {
    /// The id of the entry at `index`.
    fn from_index(index: usize) -> Self;
    /// The entry's position.
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($name:ident: $what:literal),* $(,)?) => {$(
        #[doc = concat!("One ", $what, " of a world. It means nothing in another world: store names.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name(u16);

        impl Id for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u16)
            }

            fn index(self) -> usize {
                usize::from(self.0)
            }
        }
    )*};
}

ids! {
    ZoneId: "zone",
    WeatherId: "weather",
    PhaseId: "phase of the day",
    SeasonId: "season",
    SoundId: "sound",
    SpeciesId: "species",
    ShelterId: "shelter",
    TagId: "tag",
}

/// The tags that hold at a moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tags(u32);

impl Tags {
    /// Whether `tag` holds.
    pub fn contains(self, tag: TagId) -> bool {
        self.0.checked_shr(u32::from(tag.0)).is_some_and(|bits| bits & 1 == 1)
    }
}
