//! Thunder: the shocks of a crooked bolt, in the order in which they reach the listener.
//!
//! Bolts make no samples. They drop their shocks into one shared sky, so any number of rolls
//! cost about as much as one, and a bolt that is cut short leaves no click.

mod arrivals;
mod bolt;
mod echoes;
mod sky;
mod tear;

use fearless_simd::Simd;
use sereno_rules::Strike;

use self::arrivals::Arrivals;
pub(crate) use self::arrivals::MISSED_SECONDS;
use self::bolt::Bolt;
use self::sky::Sky;
use super::{Buses, Source};
use crate::event::Event;
use crate::voice::{BLOCK_FRAMES, Entry, Moment};

/// As many as can arrive at once. One more takes the place of the bolt that is nearest its end.
const MOST_BOLTS: usize = sereno_rules::internal::MAX_STRIKES;

#[derive(Clone, Debug)]
pub(crate) struct Thunder {
    arrivals: Arrivals,
    bolts: [Option<Bolt>; MOST_BOLTS],
    /// The bolts came from the voice at another rate, and roll on through its entry.
    inherited: bool,
    sky: Sky,
    block_seconds: f32,
}

impl Thunder {
    fn start(&mut self, strike: Strike, moment: &Moment<'_>) {
        let progress = |bolt: &&mut Option<Bolt>| bolt.as_ref().map_or(f32::MAX, Bolt::progress);
        if let Some(place) =
            self.bolts.iter_mut().max_by(|a, b| progress(a).total_cmp(&progress(b)))
        {
            *place = Some(Bolt::new(&strike, moment.seed));
        }
        moment.report(Event::Thunder { real_seconds: strike.thunder_seconds(), strike });
    }
}

impl Source for Thunder {
    const NAME: &'static str = "thunder";

    fn new(sample_rate_hz: f32) -> Self {
        Self {
            arrivals: Arrivals::default(),
            bolts: Default::default(),
            inherited: false,
            sky: Sky::new(sample_rate_hz),
            block_seconds: BLOCK_FRAMES as f32 / sample_rate_hz,
        }
    }

    fn inherit(&mut self, old: &Self) {
        self.arrivals.clone_from(&old.arrivals);
        self.bolts.clone_from(&old.bolts);
        self.inherited = true;
    }

    fn enter(&mut self, moment: &Moment<'_>, _: Entry) {
        self.arrivals.enter(moment);
        // With no strike in flight, they are left over from a roll that lost its slot.
        let in_flight =
            moment.strikes.iter().any(|strike| strike.thunder_seconds() < moment.plan_seconds);
        if !(std::mem::take(&mut self.inherited) && in_flight) {
            self.bolts = Default::default();
        }
        self.sky.enter(moment.texture_seed(Self::NAME));
    }

    fn control(&mut self, moment: &Moment<'_>) {
        if let Some(strike) = self.arrivals.next(moment) {
            self.start(strike, moment);
        }
        let mut rolling = false;
        for place in &mut self.bolts {
            let Some(bolt) = place else { continue };
            bolt.advance(self.block_seconds, |shock| self.sky.receive(shock, moment));
            rolling = true;
            if bolt.progress() >= 1.0 {
                *place = None;
            }
        }
        self.sky.control(rolling);
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, buses: Buses<'_>) {
        self.sky.run(simd, buses.direct);
    }

    fn is_finished(&self, moment: &Moment<'_>) -> bool {
        self.sky.is_silent() && !self.arrivals.any_awaited(moment)
    }
}
