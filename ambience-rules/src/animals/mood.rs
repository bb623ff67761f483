//! Which of a roster's individuals are minded to call.
//!
//! One calls while its species' share is above its shyness, so as dawn comes or the leaves dry they
//! join one at a time. Each also rests in spells, except for the few that keep watch.

use super::fauna::Fauna;
use super::roster::{MAX_SEATS, Roster, Seat, society};
use super::within;
use crate::conditions::Conditions;
use crate::ids::SpeciesId;

/// At this share or under, a species is silent.
pub const FAINTEST_SHARE: f32 = 1e-5;
/// The share that calls when a sound is asked for with no intensity.
const DIRECTED_SHARE: f32 = 0.5;
/// The whole chorus rises and falls over about this long, by about this share.
const SWELL_SECONDS: f64 = 70.0;
const SWELL_DEPTH: f32 = 0.22;
/// The weariness, in deviations, at which one rests: from a thin chorus to a full one.
const STAMINA: (f32, f32) = (-0.85, 1.3);
/// The watch changes this often, and the relief comes this much early so that there is no gap.
const WATCH_SECONDS: f64 = 110.0;
const RELIEF_SECONDS: f64 = 25.0;
/// Each further keeper of the watch needs this much more share.
const SHARE_PER_KEEPER: f32 = 0.07;
/// The luck that is added to each shyness when the watch is drawn.
const WATCH_LOTS: (f32, f32) = (0.1, 0.6);

/// What decides who calls.
#[derive(Clone, Copy, Debug)]
pub struct Occasion<'a> {
    /// The world's species.
    pub fauna: &'a Fauna,
    /// The hour, season and weather.
    pub conditions: &'a Conditions,
    /// Whether to ignore them.
    pub directed: bool,
    /// The share that calls, if a rule or the game says.
    pub intensity: Option<f32>,
    /// The zone's share of a blend. Only a zone with half or more keeps watch.
    pub presence: f32,
}

impl Occasion<'_> {
    /// The share of the individuals of a species that call.
    pub fn share(&self, species: SpeciesId) -> f32 {
        self.presence
            * if self.directed {
                self.intensity.unwrap_or(DIRECTED_SHARE)
            } else {
                self.intensity.unwrap_or(1.0) * self.fauna.share(species, self.conditions)
            }
    }
}

impl Roster {
    /// Whether the one in `seat` would call at `real_seconds`, if it had a turn.
    pub fn is_minded(&self, seat: usize, real_seconds: f64, occasion: &Occasion<'_>) -> bool {
        let Some(Seat { individual, shyness, crowding, .. }) = self.seats[..self.len].get(seat)
        else {
            return false;
        };
        let share = occasion.share(individual.species);
        if share <= FAINTEST_SHARE {
            return false;
        }
        // A sound that was asked for keeps its level.
        if occasion.directed && seat == 0 && occasion.presence >= 0.5 {
            return true;
        }
        let share = (share * crowding).min(1.0);
        let spells = real_seconds / society(self.kind).spell_seconds;
        // Half of it is the neighbour's too, so that one's singing sets the other off.
        let weariness = [individual.identity, individual.timetable.hash]
            .map(|hash| hash.named("rest").wander(spells + f64::from(hash.unit())));
        let rests = std::f32::consts::FRAC_1_SQRT_2 * (weariness[0] + weariness[1])
            > within(STAMINA, share);
        (*shyness < share * self.swell(real_seconds) && !rests)
            || self.keeps_watch(seat, real_seconds, occasion)
    }

    /// What every share is multiplied by at `real_seconds`.
    pub fn swell(&self, real_seconds: f64) -> f32 {
        1.0 + SWELL_DEPTH * self.hash.named("swell").wander(real_seconds / SWELL_SECONDS)
    }

    fn keeps_watch(&self, seat: usize, real_seconds: f64, occasion: &Occasion<'_>) -> bool {
        if occasion.presence < 0.5 {
            return false;
        }
        let (seats, mut shares) = (&self.seats[..self.len], [0.0; MAX_SEATS]);
        for (at, Seat { individual, first_of_kin, .. }) in seats.iter().enumerate() {
            let known = *first_of_kin < at;
            shares[at] =
                if known { shares[*first_of_kin] } else { occasion.share(individual.species) };
        }
        let places = society(self.kind).keepers.min(1 + (shares[seat] / SHARE_PER_KEEPER) as usize);
        let on_watch = |watch: i64| {
            let lots = self.hash.named("watch").at(watch);
            let zeal = |at: usize| {
                shares[at] / (seats[at].shyness + within(WATCH_LOTS, lots.with(at as u64).unit()))
            };
            let own = zeal(seat);
            let keener =
                (0..seats.len()).filter(|&at| shares[at] > FAINTEST_SHARE && zeal(at) > own);
            keener.take(places).count() < places
        };
        let [now, soon] = [0.0, RELIEF_SECONDS]
            .map(|ahead| libm::floor((real_seconds + ahead) / WATCH_SECONDS) as i64);
        on_watch(now) || (soon != now && on_watch(soon))
    }
}
