//! Follows the clock, and tells each animal when to start.

use sereno_rules::internal::Hash;
use sereno_rules::internal::animals::{
    Cast, FAINTEST_SHARE, Individual, Kind, MAX_SEATS, Occasion, Roster, Species, Summons,
};
use sereno_rules::{Conditions, ZoneId};

use super::singer::{Call, Reason};
use super::stage::Stage;
use crate::event::Event;
use crate::voice::{Entry, Moment};

/// More seats than this that are due at once wait for the next block, so that none is costly.
const MAX_PROMPTS_PER_BLOCK: usize = 3;
/// An animal in a bout is asked this often whether it goes on, and stops if it is not asked.
const REVIEW_SECONDS: f64 = 1.0;
const LEASE_SECONDS: f64 = 1.25;
/// If an entry has brought less sound than this after this long, somebody opens out of turn.
const OPENING_SOUND_SECONDS: f32 = 0.02;
const PATIENCE_SECONDS: f64 = 0.3;
/// A summons may have to wait for the voice to get a slot.
const MAX_SUMMONS_DELAY_SECONDS: f64 = 3.0;
const REMEMBERED_SUMMONSES: usize = 32;

/// All that a roster is drawn from.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Draw {
    fauna: Hash,
    seed: u64,
    cast: Cast,
}

/// One zone's animals.
#[derive(Clone, Debug)]
struct Wing {
    draw: Option<Draw>,
    roster: Roster,
    /// When each seat next needs a decision, and the earliest of those.
    due_seconds: [f64; MAX_SEATS],
    soonest_seconds: f64,
    /// Whether each seat was calling after its last.
    calling: [bool; MAX_SEATS],
    /// What began before this is not news.
    since_seconds: f64,
    /// Whether to come in on songs that began before then.
    joins_songs: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Prompter {
    kind: Kind,
    /// The listener's zone, and the one that is blended with it.
    wings: [Wing; 2],
    /// When somebody must open if nobody has been heard.
    opening_seconds: Option<f64>,
    /// What the game last asked for past the rules.
    direction: Option<Draw>,
    answered: [Option<u64>; REMEMBERED_SUMMONSES],
}

impl Prompter {
    pub fn new(kind: Kind) -> Self {
        let wing = Wing {
            draw: None,
            roster: Roster::empty(kind),
            due_seconds: [f64::MAX; MAX_SEATS],
            soonest_seconds: f64::MAX,
            calling: [false; MAX_SEATS],
            since_seconds: 0.0,
            joins_songs: false,
        };
        let answered = [None; REMEMBERED_SUMMONSES];
        Self { kind, wings: [wing.clone(), wing], opening_seconds: None, direction: None, answered }
    }

    pub fn enter(&mut self, moment: &Moment<'_>, entry: Entry) {
        self.cast(moment);
        let settled = entry == Entry::Settled;
        self.wings.iter_mut().for_each(|wing| wing.restart(moment.real_seconds, settled));
        // An owl comes now and then. The others are heard from the start.
        let opens = settled && self.kind != Kind::Owl;
        self.opening_seconds = opens.then_some(moment.real_seconds + PATIENCE_SECONDS);
        self.direction = None;
    }

    /// The animals of whichever blended zone `roll` lands on, as they are in the heart of it.
    pub fn some_zone<'a>(&self, moment: &Moment<'a>, roll: f32) -> (&Roster, Occasion<'a>) {
        let main = occasion(moment, 0);
        (&self.wings[usize::from(roll >= main.presence)].roster, Occasion { presence: 1.0, ..main })
    }

    /// Starts whatever begins in this block.
    pub fn prompt(&mut self, moment: &Moment<'_>, stage: &mut Stage) {
        self.cast(moment);
        if moment.jumped {
            self.wings.iter_mut().for_each(|wing| wing.restart(moment.real_seconds, false));
            self.opening_seconds = None;
        }
        for (side, wing) in self.wings.iter_mut().enumerate() {
            for _ in 0..MAX_PROMPTS_PER_BLOCK {
                if wing.soonest_seconds < moment.real_seconds + stage.block_seconds {
                    wing.prompt(moment, &occasion(moment, side), stage);
                }
            }
        }
        self.open(moment, stage);
        for summons in moment.summonses {
            self.answer(moment, summons, stage);
        }
    }

    /// Draws the rosters anew if the world, seed or zones have changed.
    fn cast(&mut self, moment: &Moment<'_>) {
        let cast = |zone| match moment.species {
            Some(species) => Cast::Solo(species),
            None if moment.directed => Cast::ZoneOrStandIns(zone),
            None => Cast::Zone(zone),
        };
        let draw =
            |zone| Draw { fauna: moment.fauna.fingerprint(), seed: moment.seed, cast: cast(zone) };
        let draws = blend(moment).map(|(zone, presence)| (presence > 0.0).then(|| draw(zone)));
        // Past the middle of a blend, the two zones change places.
        if draws[0] != self.wings[0].draw && draws[0] == self.wings[1].draw {
            self.wings.swap(0, 1);
        }
        for (wing, draw) in self.wings.iter_mut().zip(draws) {
            if std::mem::replace(&mut wing.draw, draw) != draw {
                let drawn =
                    |draw: Draw| Roster::draw(moment.fauna, draw.seed, self.kind, draw.cast);
                wing.roster = draw.map_or(Roster::empty(self.kind), drawn);
                wing.restart(moment.real_seconds, false);
            }
        }
    }

    /// Sees to it that a scene, or a sound that was asked for, does not start with a long wait.
    fn open(&mut self, moment: &Moment<'_>, stage: &mut Stage) {
        let (now, wing) = (moment.real_seconds, &self.wings[0]);
        let direction = wing.draw.filter(|_| moment.directed || moment.species.is_some());
        let direction = direction.map(|draw| Draw { fauna: Hash::default(), ..draw });
        if std::mem::replace(&mut self.direction, direction) != direction && direction.is_some() {
            self.opening_seconds = Some(now + PATIENCE_SECONDS);
        }
        let Some(due_seconds) = self.opening_seconds else { return stage.heard_seconds = 0.0 };
        if stage.heard_seconds >= OPENING_SOUND_SECONDS || moment.winding_down {
            self.opening_seconds = None;
        } else if now >= due_seconds {
            let occasion = occasion(moment, 0);
            // A lone caller may be resting within a song, or in a bout that it has yet to take up.
            let Some(individual) = wing.opener(&occasion, stage) else {
                return self.opening_seconds = None;
            };
            let Some(species) = moment.fauna.species(individual.species) else { return };
            let turn = individual.turn_at(now).index;
            stage.start(moment, extra_call(individual, species, Reason::Opening, turn, 0.0));
            if direction.is_some() {
                report(moment, &individual, now);
            }
            self.opening_seconds = None;
        }
    }

    fn answer(&mut self, moment: &Moment<'_>, summons: &Summons, stage: &mut Stage) {
        let age_seconds = moment.real_seconds - summons.start_seconds;
        let Some(species) = moment.fauna.species(summons.species) else { return };
        let is_due = age_seconds > -stage.block_seconds && age_seconds < MAX_SUMMONS_DELAY_SECONDS;
        if !is_due || species.kind() != self.kind || self.answered.contains(&Some(summons.id)) {
            return;
        }
        let missed = moment.jumped && age_seconds > REVIEW_SECONDS;
        if moment.winding_down && !missed {
            return;
        }
        self.answered.rotate_right(1);
        self.answered[0] = Some(summons.id);
        let caller = Individual::summoned(moment.fauna, moment.seed, summons);
        if let Some(caller) = caller.filter(|_| !missed) {
            let (turn, age_seconds) = (summons.id as i64, age_seconds.min(0.0));
            stage.start(moment, extra_call(caller, species, Reason::Summons, turn, age_seconds));
            report(moment, &caller, summons.start_seconds);
        }
    }
}

impl Wing {
    fn restart(&mut self, now_seconds: f64, joins_songs: bool) {
        let seats = self.roster.individuals().len();
        self.due_seconds =
            std::array::from_fn(|seat| if seat < seats { now_seconds } else { f64::MAX });
        self.soonest_seconds = self.due_seconds[0];
        (self.since_seconds, self.joins_songs) = (now_seconds, joins_songs);
        self.calling = [false; MAX_SEATS];
    }

    /// Decides for the seat that is due soonest.
    fn prompt(&mut self, moment: &Moment<'_>, occasion: &Occasion<'_>, stage: &mut Stage) {
        let due_seconds = self.soonest_seconds;
        let seat = self.due_seconds.iter().position(|&due| due == due_seconds).unwrap_or_default();
        let next_seconds = self.decide(seat, moment, occasion, stage).unwrap_or(f64::MAX);
        // A clock too large for `f64` to step must not call the same turn for ever.
        self.due_seconds[seat] = if next_seconds > due_seconds { next_seconds } else { f64::MAX };
        self.soonest_seconds = self.due_seconds.into_iter().fold(f64::MAX, f64::min);
    }

    /// Starts, prolongs or passes over a seat's call, and gives the time of its next decision.
    fn decide(
        &mut self,
        seat: usize,
        moment: &Moment<'_>,
        occasion: &Occasion<'_>,
        stage: &mut Stage,
    ) -> Option<f64> {
        let individual = *self.roster.individual(seat)?;
        let species = moment.fauna.species(individual.species)?;
        let (now, due_seconds) = (moment.real_seconds, self.due_seconds[seat]);
        let turn = individual.turn_at(due_seconds);
        let is_bout = species.bout().is_some();
        // Decisions fall at the same real times for everyone, whenever they joined.
        let reviews = libm::floor((due_seconds - turn.start_seconds) / REVIEW_SECONDS + 1e-3);
        let decided_seconds =
            turn.start_seconds + if is_bout { reviews * REVIEW_SECONDS } else { 0.0 };
        let is_news = decided_seconds >= self.since_seconds;
        let joins_song = !is_news && (self.joins_songs || stage.is_bed());
        let calls = (is_news || is_bout || joins_song)
            && due_seconds < turn.end_seconds
            && (stage.is_bed() || !moment.winding_down)
            && self.roster.is_minded(seat, decided_seconds, occasion);
        let was_calling = std::mem::replace(&mut self.calling[seat], calls) && reviews > 0.0;
        if calls {
            let left_seconds = turn.end_seconds - now;
            let call = Call {
                individual,
                reason: Reason::Turn,
                turn: turn.index,
                age_seconds: now - turn.start_seconds,
                allowed_seconds: if is_bout {
                    left_seconds.min(LEASE_SECONDS)
                } else {
                    left_seconds
                },
                joins_song,
            };
            if take_turn(moment, call, is_bout, stage) && is_news && !was_calling {
                report(moment, &individual, decided_seconds);
            }
        }
        let review_seconds = decided_seconds + REVIEW_SECONDS;
        Some(if is_bout && review_seconds < turn.end_seconds {
            review_seconds
        } else {
            turn.next_seconds
        })
    }

    /// The nearest of the keen that are not singing, among the species most minded to.
    fn opener(&self, occasion: &Occasion<'_>, stage: &mut Stage) -> Option<Individual> {
        let merit = |(seat, individual): (usize, &Individual)| {
            let share = occasion.share(individual.species);
            let nearness =
                occasion.fauna.species(individual.species)?.nearest_m() / individual.distance_m;
            let is_free = share > FAINTEST_SHARE && stage.call_of(individual).is_none();
            is_free.then_some((share * nearness / (4 + seat) as f32, *individual))
        };
        let merits = self.roster.individuals().enumerate().filter_map(merit);
        merits.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, individual)| individual)
    }
}

/// Starts or prolongs `call`, unless its singer is busy with a song that the game asked for.
fn take_turn(moment: &Moment<'_>, call: Call, is_bout: bool, stage: &mut Stage) -> bool {
    let asked_for = moment.directed || moment.species.is_some();
    match stage.call_of(&call.individual) {
        Some(sung) if is_bout && (sung.turn == call.turn || sung.reason == Reason::Opening) => {
            sung.allowed_seconds = call.allowed_seconds;
        }
        Some(sung) if asked_for && sung.reason == Reason::Opening => return false,
        _ => stage.start(moment, call),
    }
    true
}

/// A call that is not on the timetable: one song, or a short bout.
fn extra_call(
    individual: Individual,
    species: &Species,
    reason: Reason,
    turn: i64,
    age_seconds: f64,
) -> Call {
    let allowed_seconds = species.bout().map_or(f64::MAX, |_| species.short_bout_seconds().into());
    Call { individual, reason, turn, age_seconds, allowed_seconds, joins_song: false }
}

/// The zone that the listener is mostly in and the other one, each with its share.
fn blend(moment: &Moment<'_>) -> [(ZoneId, f32); 2] {
    let Conditions { zone, neighbour_zone, neighbour_share, .. } = *moment.conditions;
    let blends = moment.species.is_none() && neighbour_zone != zone;
    let share = if blends { neighbour_share.clamp(0.0, 1.0) } else { 0.0 };
    let (own, other) = ((zone, 1.0 - share), (neighbour_zone, share));
    if share > 0.5 { [other, own] } else { [own, other] }
}

/// What decides who calls in the main zone (`side` 0) or the other (1).
fn occasion<'a>(moment: &Moment<'a>, side: usize) -> Occasion<'a> {
    Occasion {
        fauna: moment.fauna,
        conditions: moment.conditions,
        directed: moment.directed,
        intensity: moment.intensity,
        presence: blend(moment)[side].1,
    }
}

fn report(moment: &Moment<'_>, individual: &Individual, real_seconds: f64) {
    let Individual { species, distance_m, bearing_deg, .. } = *individual;
    moment.report(Event::Call { real_seconds, species, distance_m, bearing_deg });
}
