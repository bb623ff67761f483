//! The individuals of one voice in one zone, and which of them are minded to call.
//!
//! The seats run from the keenest to the shyest, and an individual calls while its species' share
//! is above its shyness. So as dawn comes or the leaves dry, they join one at a time.

use super::fauna::{Company, Fauna, MAX_COMPANY};
use super::individual::Individual;
use super::species::Kind;
use super::within;
use crate::conditions::Conditions;
use crate::hash::Hash;
use crate::ids::{SpeciesId, ZoneId};
use crate::picker::pick;

/// The most individuals of one voice in a zone.
pub const MAX_SEATS: usize = 24;
/// At this share or under, a species is silent.
pub const FAINTEST_SHARE: f32 = 0.004;
/// The share that calls when a sound is asked for with no intensity.
const DIRECTED_SHARE: f32 = 0.5;
/// Steps round a circle that never meet, so that perches spread evenly and in no pattern.
const DISTANCE_STEP: f32 = 0.618_034;
const BEARING_STEP: f32 = 0.414_214;
/// A caller played alone sits this far through its species' distances, and within this of north.
const SOLO_REMOTENESS: f32 = 0.12;
const SOLO_BEARING_DEG: f32 = 30.0;
/// The whole chorus rises and falls over about this long, by about this share.
const SWELL_SECONDS: f64 = 70.0;
const SWELL_DEPTH: f32 = 0.22;
/// The weariness, in deviations, at which one rests: from a thin chorus to a full one.
const STAMINA: (f32, f32) = (-0.6, 0.8);
/// The watch changes this often, and the relief comes this much early so that there is no gap.
const WATCH_SECONDS: f64 = 110.0;
const RELIEF_SECONDS: f64 = 25.0;
/// Each further keeper of the watch needs this much more share.
const SHARE_PER_KEEPER: f32 = 0.07;

/// How a voice's animals live together.
struct Society {
    seats: usize,
    /// How many keep watch: they call through their rests, so that the voice never falls silent.
    keepers: usize,
    /// About how long a spell of calling or of resting lasts.
    spell_seconds: f64,
}

const fn society(kind: Kind) -> Society {
    match kind {
        Kind::Bird => Society { seats: MAX_SEATS, keepers: 3, spell_seconds: 40.0 },
        Kind::Cricket => Society { seats: 10, keepers: 2, spell_seconds: 70.0 },
        Kind::Owl => Society { seats: 4, keepers: 1, spell_seconds: 90.0 },
    }
}

/// Whom a roster is drawn from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cast {
    /// A zone's own animals.
    Zone(ZoneId),
    /// The same, or stand-ins if it has none for this voice.
    ZoneOrStandIns(ZoneId),
    /// One near individual, which never rests.
    Solo(SpeciesId),
}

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

#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    individual: Individual,
    shyness: f32,
    /// The seat of the first of its species.
    first_of_kin: usize,
}

/// The animals that can be heard. Drawing one does not allocate.
#[derive(Clone, Debug)]
pub struct Roster {
    seats: [Seat; MAX_SEATS],
    len: usize,
    kind: Kind,
    hash: Hash,
}

impl Roster {
    /// Nobody.
    pub fn empty(kind: Kind) -> Self {
        Self { seats: [Seat::default(); MAX_SEATS], len: 0, kind, hash: Hash::default() }
    }

    /// The same individuals for everyone with this world and `seed`.
    pub fn draw(fauna: &Fauna, seed: u64, kind: Kind, cast: Cast) -> Self {
        let mut roster = Self { hash: Hash::new(seed).named(kind.sound()), ..Self::empty(kind) };
        match cast {
            Cast::Zone(zone) => {
                fauna.company(zone).into_iter().for_each(|own| roster.fill(fauna, own))
            }
            Cast::ZoneOrStandIns(zone) => roster.fill(fauna, fauna.company_with(zone, kind)),
            Cast::Solo(species) => {
                let bearing_deg = roster.hash.between(-SOLO_BEARING_DEG, SOLO_BEARING_DEG);
                roster.seat(fauna, species, 0, true);
                roster.perch(fauna, 0, SOLO_REMOTENESS, bearing_deg);
            }
        }
        roster
    }

    /// Seats one of each species and then fills up to their caps, drawing by weight.
    fn fill(&mut self, fauna: &Fauna, company: &Company) {
        self.hash = self.hash.with(company.hash.bits());
        let (mut members, mut count) = ([(SpeciesId::default(), 0.0, 0, 0); MAX_COMPANY], 0);
        for (member, (id, weight)) in members.iter_mut().zip(fauna.members(company, self.kind)) {
            *member = (id, weight, 0, fauna.species(id).map_or(0, |species| species.at_once));
            count += 1;
        }
        for seat in 0..society(self.kind).seats {
            let open = members[..count]
                .iter()
                .enumerate()
                .filter(|&(_, &(.., seated, cap))| seated < if seat < count { 1 } else { cap });
            let roll = self.hash.named("species").with(seat as u64).unit();
            let Some(drawn) = pick(open.map(|(at, member)| (at, member.1)), roll) else { break };
            let (id, _, seated, _) = &mut members[drawn];
            self.seat(fauna, *id, *seated, false);
            *seated += 1;
        }
        for seat in 0..self.len {
            let (rank, hash) = (seat as f32 / self.len as f32, self.hash.with(seat as u64));
            // The keen sit nearer on the whole, so a thin chorus is not also a faint one.
            // There is more ground far off than near, so few of them are near.
            let remoteness =
                0.75 * ((0.12 + seat as f32 * DISTANCE_STEP) % 1.0).sqrt() + 0.35 * rank - 0.1;
            let turns = self.hash.unit() + seat as f32 * BEARING_STEP + hash.between(-0.06, 0.06);
            self.perch(fauna, seat, remoteness + 0.02 * hash.with(0).bell(), 360.0 * turns);
            self.seats[seat].shyness = rank + hash.with(1).unit() / self.len as f32;
        }
    }

    fn seat(&mut self, fauna: &Fauna, id: SpeciesId, nth: u8, solo: bool) {
        let Some(resident) = fauna.resident(id) else { return };
        let kin = self.individuals().position(|individual| individual.species == id);
        let individual = Individual::new(id, resident, self.hash, nth, solo);
        self.seats[self.len] =
            Seat { individual, shyness: 0.0, first_of_kin: kin.unwrap_or(self.len) };
        self.len += 1;
    }

    fn perch(&mut self, fauna: &Fauna, seat: usize, remoteness: f32, bearing_deg: f32) {
        let individual = &mut self.seats[seat].individual;
        let Some(species) = fauna.species(individual.species) else { return };
        let (nearest, farthest) = species.distance_m;
        individual.distance_m =
            nearest * libm::powf(farthest / nearest, remoteness.clamp(0.0, 1.0));
        individual.bearing_deg = (bearing_deg + 360.0) % 360.0;
    }

    /// Everyone, from the keenest.
    pub fn individuals(&self) -> impl ExactSizeIterator<Item = &Individual> + Clone {
        self.seats[..self.len].iter().map(|seat| &seat.individual)
    }

    /// The one in `seat`.
    pub fn individual(&self, seat: usize) -> Option<&Individual> {
        self.seats[..self.len].get(seat).map(|seat| &seat.individual)
    }

    /// Whether the one in `seat` would call at `real_seconds`, if it had a turn.
    pub fn is_minded(&self, seat: usize, real_seconds: f64, occasion: &Occasion<'_>) -> bool {
        let Some(Seat { individual, shyness, .. }) = self.seats[..self.len].get(seat) else {
            return false;
        };
        let share = occasion.share(individual.species);
        if share <= FAINTEST_SHARE {
            return false;
        }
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
                shares[at] / (seats[at].shyness + lots.with(at as u64).between(0.1, 0.6))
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
