//! Decides when each strike's thunder starts, and that it starts only once.

use sereno_rules::Strike;

use crate::voice::Moment;

/// Thunder that came this long before the voice entered, or before the clock landed, is skipped.
pub(crate) const MISSED_SECONDS: f64 = 0.3;
/// A game may tell of a near strike after its thunder was due. Later than this, it is dropped.
const LATEST_SECONDS: f64 = 2.0;
/// More than a plan holds.
const REMEMBERED: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Arrivals {
    /// The id and time of flash of the last strikes that were dealt with.
    past: [Option<(u64, f64)>; REMEMBERED],
    oldest: usize,
    listening_since_seconds: f64,
    wind_down_seconds: Option<f64>,
}

impl Default for Arrivals {
    fn default() -> Self {
        Self {
            past: [None; REMEMBERED],
            oldest: 0,
            listening_since_seconds: 0.0,
            wind_down_seconds: None,
        }
    }
}

impl Arrivals {
    /// The past is kept: a voice that leaves and comes straight back must not repeat a strike.
    pub fn enter(&mut self, moment: &Moment<'_>) {
        self.listen_from(moment.plan_seconds);
        self.wind_down_seconds = None;
    }

    fn listen_from(&mut self, now: f64) {
        self.listening_since_seconds = now - MISSED_SECONDS;
        // After the clock has been set back, these will flash again and must thunder again.
        for remembered in &mut self.past {
            remembered.take_if(|(_, flash_seconds)| *flash_seconds > now + LATEST_SECONDS);
        }
    }

    /// The strike that starts in this block. Any others wait a block, so that none is costly.
    pub fn next(&mut self, moment: &Moment<'_>) -> Option<Strike> {
        let now = moment.plan_seconds;
        if moment.jumped {
            self.listen_from(now);
        }
        // A strike that flashes after the game's clock has slipped back is not from before this.
        self.listening_since_seconds = self.listening_since_seconds.min(now - MISSED_SECONDS);
        self.wind_down_seconds =
            moment.winding_down.then(|| self.wind_down_seconds.unwrap_or(now).min(now));
        let due = |strike: &&Strike| strike.thunder_seconds() <= now && self.is_new(strike, now);
        let strike = *moment.strikes.iter().find(due)?;
        self.past[self.oldest] = Some((strike.id, strike.flash_seconds));
        self.oldest = (self.oldest + 1) % REMEMBERED;
        self.is_wanted(&strike).then_some(strike)
    }

    /// Whether any thunder that will be played is still on its way.
    pub fn any_awaited(&self, moment: &Moment<'_>) -> bool {
        let awaited = |strike| self.is_wanted(strike) && self.is_new(strike, moment.plan_seconds);
        moment.strikes.iter().any(awaited)
    }

    fn is_new(&self, strike: &Strike, now: f64) -> bool {
        // Newest first, which is where a strike that has just started is found.
        let (newer, older) = self.past.split_at(self.oldest);
        let mut past = newer.iter().rev().chain(older);
        strike.thunder_seconds() >= self.listening_since_seconds.max(now - LATEST_SECONDS)
            && !past.any(|&key| key == Some((strike.id, strike.flash_seconds)))
    }

    fn is_wanted(&self, strike: &Strike) -> bool {
        self.wind_down_seconds.is_none_or(|seconds| strike.flash_seconds < seconds)
    }
}
