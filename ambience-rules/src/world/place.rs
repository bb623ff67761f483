//! Zones and shelters, and how they sound together.

use super::World;
use super::climate::Layer;
use crate::acoustics::{Acoustics, Sheltering, Surfaces};
use crate::conditions::Conditions;
use crate::easing::lerp;
use crate::ids::{Id, SeasonId, ShelterId, WeatherId};
use crate::reader::Place;
use crate::rules::IdSet;

#[derive(Debug, Default)]
pub(crate) struct Zone {
    /// Tells its rolls from other zones', wherever it stands in the file.
    pub name_hash: u64,
    pub layer: Layer,
    /// In the file's order, and then the weathers that only a season brings.
    pub odds: Vec<(WeatherId, f32)>,
    /// The seasons in which it has other odds, which the season does not shift.
    pub odds_in: Vec<(SeasonId, Vec<(WeatherId, f32)>)>,
    pub odds_follow_phase: bool,
    pub fixed_weather: Option<WeatherId>,
    pub never: IdSet,
    pub fallback: WeatherId,
    /// How fast the clock runs here in single player.
    pub pace: f64,
    pub shelter: Option<ShelterId>,
    pub acoustics: Acoustics,
    /// Whether it has anyone to make each of the animal sounds.
    pub has_animals: [bool; crate::rules::ANIMAL_SOUNDS],
    pub allow_silence: bool,
    pub place: Place,
}

impl Zone {
    /// Its own odds for `season`, if it has any.
    pub fn own_odds(&self, season: SeasonId) -> Option<&[(WeatherId, f32)]> {
        self.odds_in.iter().find(|(listed, _)| *listed == season).map(|(_, odds)| &odds[..])
    }
}

/// A shelter, from deep inside.
#[derive(Debug)]
pub(crate) struct Shelter {
    /// What is left of the lows.
    pub low_gain: f32,
    pub inside: Sheltering,
}

/// What going indoors means.
#[derive(Debug, Default)]
pub(crate) struct Indoors {
    pub shelter: Option<ShelterId>,
    pub freezes_weather: bool,
    pub freezes_light: bool,
}

impl Shelter {
    fn by(&self, amount: f32) -> Sheltering {
        // Losses grow evenly in decibels on the way in.
        let leak_gain = libm::powf(self.inside.leak_gain, amount);
        Sheltering {
            wall_gain: (libm::powf(self.low_gain, amount) - leak_gain).max(0.0),
            leak_gain,
            room_gain: self.inside.room_gain * amount,
            overhead: blend_surfaces(&Surfaces::default(), &self.inside.overhead, amount),
            rain_gain: lerp(1.0, self.inside.rain_gain, amount),
            ..self.inside
        }
    }
}

fn blend_surfaces(from: &Surfaces, to: &Surfaces, share: f32) -> Surfaces {
    Surfaces {
        ground: lerp(from.ground, to.ground, share),
        leaves: lerp(from.leaves, to.leaves, share),
        water: lerp(from.water, to.water, share),
        roof: lerp(from.roof, to.roof, share),
        window: lerp(from.window, to.window, share),
    }
}

impl World {
    /// How the listener's surroundings sound. It does not allocate, and takes any ids.
    #[doc(hidden)]
    pub fn acoustics(&self, conditions: &Conditions) -> Acoustics {
        let world = self.definition();
        let [here, there] = [conditions.zone, conditions.neighbour_zone]
            .map(|zone| &world.zones.get(zone.index()).unwrap_or(&world.zones[0]).acoustics);
        let share = conditions.neighbour_share.clamp(0.0, 1.0);
        let shelter = conditions.shelter.and_then(|shelter| world.shelters.get(shelter.index()));
        let amount = conditions.shelter_amount.clamp(0.0, 1.0);
        Acoustics {
            surfaces: blend_surfaces(&here.surfaces, &there.surfaces, share),
            reverb: lerp(here.reverb, there.reverb, share),
            reverb_seconds: lerp(here.reverb_seconds, there.reverb_seconds, share),
            damping: lerp(here.damping, there.damping, share),
            foliage: lerp(here.foliage, there.foliage, share),
            air: lerp(here.air, there.air, share),
            shelter: shelter.map_or(Sheltering::OPEN, |shelter| shelter.by(amount)),
        }
    }
}
