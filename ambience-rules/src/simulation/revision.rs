//! Putting shared states in order, so that a client can tell news from what has been overtaken.
//!
//! A revision counts the changes that one host has made. A host that starts afresh or loads a save
//! cannot know how far its clients have counted, so it begins a new *series*: the revision's high
//! bits. Revisions are compared only within a series.

use super::Now;
use super::state::SharedState;
use crate::hash::Hash;

const COUNT_BITS: u32 = 32;
/// With the count, this stays under the 53 bits that JSON carries whole.
const SERIES_BITS: u32 = 20;
/// A host that loads a save may begin two, and a state seldom outlasts two such loads on its way.
const REMEMBERED_SERIES: usize = 4;

fn series_of(revision: u64) -> u64 {
    revision >> COUNT_BITS
}

/// The first revision of a series that is not that of `revision`, and is unlikely to be any other.
pub(super) fn first_of_new_series(revision: u64, now: Now) -> u64 {
    let hash =
        Hash::new(revision).with(now.real_seconds.to_bits()).with(now.game_seconds.to_bits());
    // Series 0 is left to states from before there were series.
    let series = 1 + hash.bits() % ((1 << SERIES_BITS) - 2);
    (series + u64::from(series == series_of(revision))) << COUNT_BITS
}

/// What a client remembers of the states that it has taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Received {
    newest: Option<u64>,
    /// The series that it followed before, each with the real time at which it left it.
    left: [Option<(u64, f64)>; REMEMBERED_SERIES],
}

impl Received {
    /// For a client that has joined with `state`.
    pub fn starting_from(state: &SharedState) -> Self {
        Self { newest: Some(state.revision).filter(|&it| series_of(it) != 0), ..Self::default() }
    }

    pub fn is_overtaken(&self, state: &SharedState) -> bool {
        let series = series_of(state.revision);
        match self.newest {
            Some(newest) if series_of(newest) == series => state.revision <= newest,
            _ => self.left.iter().flatten().any(|&(left, left_seconds)| {
                left == series && state.changed_seconds <= left_seconds
            }),
        }
    }

    pub fn take(&mut self, state: &SharedState, real_seconds: f64) {
        let before = self.newest.replace(state.revision).map(series_of);
        if let Some(before) = before.filter(|&before| before != series_of(state.revision)) {
            self.left.rotate_right(1);
            self.left[0] = Some((before, real_seconds));
        }
    }
}
