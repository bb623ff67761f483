//! The individuals of one voice in one zone, seated from the keenest to the shyest.

use super::fauna::{Company, Fauna, MAX_COMPANY};
use super::individual::Individual;
use super::species::Kind;
use super::within;
use crate::hash::Hash;
use crate::ids::{SpeciesId, ZoneId};
use crate::picker::pick;

/// The most individuals of one voice in a zone.
pub const MAX_SEATS: usize = 24;
/// Steps round a circle that never meet, so that perches spread evenly and in no pattern.
const DISTANCE_STEP: f32 = 0.618_034;
const BEARING_STEP: f32 = 0.414_214;
const FIRST_SPOT: f32 = 0.12;
/// How far through its species' distances a spot lies, and what shyness and rarity add. The keen
/// sit nearer, so a thin chorus is not also a faint one, and every seed is about as loud.
const SPOT_REMOTENESS: (f32, f32) = (-0.1, 0.65);
const SHY_REMOTENESS: f32 = 0.35;
const RARE_REMOTENESS: f32 = 0.4;
const PERCH_PLAY: f32 = 0.04;
/// Between these, a seat comes to stand for a crowd.
const FAR_REMOTENESS: (f32, f32) = (0.55, 0.75);
/// A caller played alone sits this far through its species' distances, and within this of north.
const SOLO_REMOTENESS: f32 = 0.12;
const SOLO_BEARING_DEG: f32 = 30.0;

/// How a voice's animals live together.
pub(super) struct Society {
    pub seats: usize,
    /// How many keep watch: they call through their rests, so that the voice never falls silent.
    pub keepers: usize,
    /// About how long a spell of calling or of resting lasts.
    pub spell_seconds: f64,
    /// How many animals the farthest seats stand for. Far-off song fills the near ones' pauses.
    far_crowding: f32,
}

pub(super) const fn society(kind: Kind) -> Society {
    match kind {
        Kind::Bird => {
            Society { seats: MAX_SEATS, keepers: 3, spell_seconds: 40.0, far_crowding: 2.5 }
        }
        Kind::Cricket => Society { seats: 8, keepers: 2, spell_seconds: 70.0, far_crowding: 1.0 },
        Kind::Owl => Society { seats: 4, keepers: 1, spell_seconds: 90.0, far_crowding: 1.0 },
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seat {
    pub individual: Individual,
    pub shyness: f32,
    /// What its species' share is multiplied by.
    pub crowding: f32,
    /// The seat of the first of its species.
    pub first_of_kin: usize,
}

/// A species while the seats are being filled.
#[derive(Clone, Copy, Default)]
struct Member {
    id: SpeciesId,
    weight: f32,
    cap: u8,
    seated: u8,
}

/// The animals that can be heard. Drawing one does not allocate.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(super) seats: [Seat; MAX_SEATS],
    pub(super) len: usize,
    pub(super) kind: Kind,
    pub(super) hash: Hash,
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
        let (mut members, mut count) = ([Member::default(); MAX_COMPANY], 0);
        for (member, (id, weight)) in members.iter_mut().zip(fauna.members(company, self.kind)) {
            let cap = fauna.species(id).map_or(0, |species| species.at_once);
            *member = Member { id, weight, cap, seated: 0 };
            count += 1;
        }
        let members = &mut members[..count];
        let heaviest = members.iter().map(|member| member.weight).fold(0.0, f32::max);
        let mut rarities = [0.0; MAX_SEATS];
        for (seat, rarity) in rarities.iter_mut().enumerate().take(society(self.kind).seats) {
            let has_room =
                |member: &Member| member.seated < if seat < count { 1 } else { member.cap };
            let open = members.iter().enumerate().filter(|(_, member)| has_room(member));
            let roll = self.hash.named("species").with(seat as u64).unit();
            // The first seats are the keenest, and a rare species should seldom lead.
            let odds = |share: f32| {
                if seat < count { (share * share * share).max(f32::MIN_POSITIVE) } else { share }
            };
            let candidates = open.map(|(at, member)| (at, odds(member.weight / heaviest)));
            let Some(drawn) = pick(candidates, roll) else {
                break;
            };
            let member = &mut members[drawn];
            self.seat(fauna, member.id, member.seated, false);
            member.seated += 1;
            *rarity = 1.0 - member.weight / heaviest;
        }
        for (seat, rarity) in rarities.into_iter().enumerate().take(self.len) {
            self.place(fauna, seat, rarity);
        }
    }

    /// Gives a seat its perch and its shyness, once all are filled.
    fn place(&mut self, fauna: &Fauna, seat: usize, rarity: f32) {
        let (rank, hash) = (seat as f32 / self.len as f32, self.hash.with(seat as u64));
        // There is more ground far off than near, so few are near.
        let spot = ((FIRST_SPOT + seat as f32 * DISTANCE_STEP) % 1.0).sqrt();
        let remoteness = within(SPOT_REMOTENESS, spot)
            + SHY_REMOTENESS * rank
            + RARE_REMOTENESS * rarity * rarity
            + hash.named("distance").between(-PERCH_PLAY, PERCH_PLAY);
        let turns =
            self.hash.unit() + seat as f32 * BEARING_STEP + hash.between(-PERCH_PLAY, PERCH_PLAY);
        self.perch(fauna, seat, remoteness, 360.0 * turns);
        let far = ((remoteness - FAR_REMOTENESS.0) / (FAR_REMOTENESS.1 - FAR_REMOTENESS.0))
            .clamp(0.0, 1.0);
        self.seats[seat].crowding = within((1.0, society(self.kind).far_crowding), far);
        self.seats[seat].shyness = rank + hash.named("shyness").unit() / self.len as f32;
    }

    fn seat(&mut self, fauna: &Fauna, id: SpeciesId, nth: u8, solo: bool) {
        let Some(resident) = fauna.resident(id) else { return };
        let kin = self.individuals().position(|individual| individual.species == id);
        let individual = Individual::new(id, resident, self.hash, nth, solo);
        self.seats[self.len] =
            Seat { individual, shyness: 0.0, crowding: 1.0, first_of_kin: kin.unwrap_or(self.len) };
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
}
