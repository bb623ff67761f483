//! The edits that a designer can make to a world, and the keys of its file that each one sets.

use sereno_rules::internal::SURFACE_NAMES;
use sereno_rules::{NumberId, SeasonId, SoundId, SpeciesId, WeatherId, World, ZoneId};
use toml_edit::{InlineTable, Value};

use super::toml_text::{Assignment, number};

#[derive(Clone, Copy, Debug)]
pub enum Tweak {
    Cap(usize),
    Level(SoundId, f32),
    Priority(SoundId, f32),
    /// How much of the second sound the first takes away.
    Mask(SoundId, SoundId, f32),
    /// The mask holds only above this value of a number. At 0 it always holds.
    MaskAbove(SoundId, SoundId, NumberId, f32),
    /// A weight in the zone's own odds for a season, or else in its `odds`.
    Odds(ZoneId, Option<SeasonId>, WeatherId, f32),
    /// One surface's share. The others make room for it.
    Surface(ZoneId, usize, f32),
    Animal(ZoneId, SpeciesId, f32),
    Pitch(SpeciesId, f32),
    Pace(SpeciesId, f32),
}

impl Tweak {
    /// What Undo calls it.
    pub fn name(self, world: &World) -> String {
        match self {
            Self::Cap(_) => "the cap".to_owned(),
            Self::Level(sound, _) => format!("level of {}", world.name(sound)),
            Self::Priority(sound, _) => format!("priority of {}", world.name(sound)),
            Self::Mask(sound, victim, _) | Self::MaskAbove(sound, victim, ..) => {
                format!("{} masking {}", world.name(sound), world.name(victim))
            }
            Self::Odds(zone, _, weather, _) => {
                format!("{} in {}", world.name(weather), world.name(zone))
            }
            Self::Surface(zone, ..) => format!("surfaces of {}", world.name(zone)),
            Self::Animal(zone, species, _) => {
                format!("{} in {}", world.name(species), world.name(zone))
            }
            Self::Pitch(species, _) => format!("pitch of {}", world.name(species)),
            Self::Pace(species, _) => format!("pace of {}", world.name(species)),
        }
    }

    pub(super) fn assignments(self, world: &World) -> Vec<Assignment> {
        let set = |keys: &[&str], value: Value| vec![Assignment::new(keys, value)];
        match self {
            Self::Cap(cap) => set(&["cap"], number(cap as f32)),
            Self::Level(sound, level) => set(&["sound", world.name(sound), "level"], number(level)),
            Self::Priority(sound, rank) => {
                set(&["sound", world.name(sound), "priority"], number(rank))
            }
            Self::Mask(sound, victim, amount) => {
                let keys = ["sound", world.name(sound), "masks", world.name(victim), "amount"];
                let is_plain = world.mask(sound, victim).is_none_or(|mask| mask.is_plain());
                match amount {
                    0.0 | 1.0 if is_plain => set(&keys[..4], (amount == 1.0).into()),
                    _ => set(&keys, number(amount)),
                }
            }
            Self::MaskAbove(sound, victim, measure, above) => {
                let table =
                    |key: &str, value: Value| Value::from(InlineTable::from_iter([(key, value)]));
                let test = table(world.name(measure), table("above", number(above)));
                let keys = ["sound", world.name(sound), "masks", world.name(victim), "when"];
                set(&keys, if above > 0.0 { test } else { true.into() })
            }
            Self::Odds(zone, Some(season), weather, weight) => {
                let (zone, season) = (world.name(zone), world.name(season));
                set(&["zone", zone, "odds_in", season, world.name(weather)], number(weight))
            }
            Self::Odds(zone, None, weather, weight) => {
                set(&["zone", world.name(zone), "odds", world.name(weather)], number(weight))
            }
            Self::Surface(zone, surface, share) => {
                let earlier = world.surface_shares(zone);
                let shares =
                    make_room(earlier, surface, share).into_iter().zip(earlier).zip(SURFACE_NAMES);
                let present = shares.filter(|((share, earlier), _)| share + earlier > 0.0);
                let keys = |name| ["zone", world.name(zone), "surfaces", name];
                present.flat_map(|((share, _), name)| set(&keys(name), number(share))).collect()
            }
            Self::Animal(zone, species, weight) => {
                set(&["zone", world.name(zone), "animals", world.name(species)], number(weight))
            }
            Self::Pitch(species, ratio) => {
                set(&["species", world.name(species), "pitch"], number(ratio))
            }
            Self::Pace(species, ratio) => {
                set(&["species", world.name(species), "pace"], number(ratio))
            }
        }
    }

    /// Naming one animal or mask can put aside, or bring back, others that the file left unsaid.
    /// These edits say them.
    pub(super) fn repairs(self, before: &World, after: &World) -> Vec<Self> {
        match self {
            Self::Animal(zone, edited, _) => {
                let weight = |world: &World, species| world.fauna().weight_in(zone, species);
                let others = before
                    .ids()
                    .filter(|&it| it != edited && weight(before, it) != weight(after, it));
                others.map(|species| Self::Animal(zone, species, weight(before, species))).collect()
            }
            Self::Mask(sound, edited, _) | Self::MaskAbove(sound, edited, ..) => {
                let is_new =
                    |it| before.mask(sound, it).is_none() && after.mask(sound, it).is_some();
                let others = before.ids().filter(|&it| it != edited && is_new(it));
                others.map(|victim| Self::Mask(sound, victim, 0.0)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// `shares`, still adding up to 1, with the one at `chosen` set to `share`.
fn make_room<const N: usize>(mut shares: [f32; N], chosen: usize, share: f32) -> [f32; N] {
    shares[chosen] = 0.0;
    if shares.iter().all(|&other| other == 0.0) {
        shares[usize::from(chosen == 0)] = 1.0;
    }
    let scale = (1.0 - share) / shares.iter().sum::<f32>();
    shares = shares.map(|other| other * scale);
    shares[chosen] = share;
    shares
}
