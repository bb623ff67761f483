//! The numbers among the conditions, by name: what rules test and what a game may set.

use std::ops::RangeInclusive;

use crate::conditions::Conditions;
use crate::ids::{Id, NumberId};

/// The most conditions that a world may define for its game.
pub(crate) const MAX_OWN_CONDITIONS: usize = 16;

macro_rules! numbers {
    ($($variant:ident $field:ident $range:expr;)*) => {
        /// A number that every world has. The world's own conditions follow these among its ids.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Number {
            $($variant),*
        }

        impl Number {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($field)),*
                }
            }

            pub fn range(self) -> RangeInclusive<f32> {
                match self {
                    $(Self::$variant => $range),*
                }
            }

            fn read(self, conditions: &Conditions) -> f32 {
                match self {
                    $(Self::$variant => conditions.$field as f32),*
                }
            }
        }
    };
}

numbers! {
    Rain rain_mm_h 0.0..=200.0;
    Snowfall snowfall 0.0..=1.0;
    Fog fog 0.0..=1.0;
    Cloud cloud_darkness 0.0..=1.0;
    Wind wind_mps 0.0..=60.0;
    Temperature temperature_c -60.0..=60.0;
    Lightning lightning_per_minute 0.0..=60.0;
    Daylight daylight 0.0..=1.0;
    Wetness wetness 0.0..=1.0;
    WindBearing wind_bearing_deg 0.0..=360.0;
    DayProgress day_progress 0.0..=1.0;
    Hour hour 0.0..=24.0;
    Day day -1e9..=1e9;
    WindStrength wind_strength 0.0..=1.0;
    DropDensity drop_density 0.0..=1.0;
    RainSlant rain_slant_deg 0.0..=90.0;
    ShelterAmount shelter_amount 0.0..=1.0;
    Foliage foliage 0.0..=1.0;
}

impl Number {
    /// The built-in number that `id` stands for, or else which of the world's own it is.
    pub fn of(id: NumberId) -> Result<Self, usize> {
        Self::ALL.get(id.index()).copied().ok_or_else(|| id.index() - Self::ALL.len())
    }

    pub fn id(self) -> NumberId {
        NumberId::from_index(self as usize)
    }

    /// Where it wraps round to 0, if it does.
    pub fn turn(self) -> Option<f32> {
        matches!(self, Self::WindBearing | Self::DayProgress | Self::Hour)
            .then(|| *self.range().end())
    }

    /// Whether it follows from other things, so that a game cannot set it.
    pub fn is_derived(self) -> bool {
        self as usize >= Self::Day as usize
    }

    pub fn clamp(self, value: f32) -> f32 {
        value.clamp(*self.range().start(), *self.range().end())
    }
}

impl Conditions {
    /// Any number by its id, including the conditions that the world defines for its game.
    pub fn number(&self, id: NumberId) -> f32 {
        match Number::of(id) {
            Ok(number) => number.read(self),
            Err(own) => self.own.get(own).copied().unwrap_or(0.0),
        }
    }
}
