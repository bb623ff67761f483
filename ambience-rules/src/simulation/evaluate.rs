//! The conditions at any moment, worked out in constant time.

use super::overrides::{EventRun, SunOverride};
use super::{Now, Simulation};
use crate::conditions::Conditions;
use crate::easing::{lerp, lerp_each, share_of, smooth, wrap};
use crate::ids::{EventId, Id, SeasonId, TagId, Tags, WeatherId, ZoneId};
use crate::number::Number;
use crate::world::calendar::Sun;
use crate::world::climate::{Climate, DRYING_SECONDS, wetness_in};
use crate::world::sky;

const NO_TINT: [f32; 3] = [0.0; 3];

impl Simulation {
    /// The conditions outside: light that is frozen indoors is laid over them later.
    pub(super) fn conditions_at(&self, now: Now) -> Conditions {
        let (world, real_seconds) = (self.world.definition(), now.real_seconds);
        let (sun, (wind_roll, wind_bearing_deg)) = (self.sun_at(now), self.wind_at(now));
        let mut climate = self.climate_at(now, wind_roll);
        climate.numbers[Number::Temperature as usize] += world.sky.temperature_c.at(sun.progress);
        let overridden = |number: Number, natural| {
            number.clamp(self.numbers[number as usize].at(real_seconds, natural))
        };
        let eased =
            |number: Number| overridden(number, number.clamp(climate.numbers[number as usize]));
        let [rain_mm_h, fog, cloud_darkness, wind_mps] =
            [Number::Rain, Number::Fog, Number::Cloud, Number::Wind].map(eased);
        let daylight = overridden(Number::Daylight, world.sky.daylight.at(sun.progress));
        let lingering = self.numbers[Number::Rain as usize].wetness(real_seconds, climate.wetness);
        let (zone, (neighbour_zone, neighbour_share)) =
            (self.listener.zone, self.listener.neighbour(real_seconds));
        let foliage = |zone: ZoneId| world.zones[zone.index()].acoustics.foliage;
        let shelters = self.shelters_at(real_seconds);
        let mut conditions = Conditions {
            neighbour_zone,
            neighbour_share,
            phase: sun.phase,
            season: self.season_at(self.shared.clock.at(now.game_seconds)),
            indoors: self.listener.indoors,
            shelter: self.wanted_shelters().greatest().or(shelters.greatest()),
            shelter_amount: shelters.total(),
            shelters,
            day: sun.day,
            hour: sun.hour,
            day_progress: sun.progress,
            daylight,
            sky_color: world.sky.color(sun.progress, daylight, cloud_darkness, fog),
            season_tint: std::array::from_fn(|at| {
                climate.numbers[Climate::TINT + at].clamp(0.0, 1.0)
            }),
            cloud_darkness,
            fog,
            rain_mm_h,
            drop_density: sky::drop_density(rain_mm_h),
            rain_slant_deg: sky::rain_slant_deg(wind_mps),
            wetness: overridden(Number::Wetness, lingering.max(wetness_in(rain_mm_h))),
            snowfall: eased(Number::Snowfall),
            wind_mps,
            wind_strength: (wind_mps / world.wind.full_mps).min(1.0),
            wind_bearing_deg,
            temperature_c: eased(Number::Temperature),
            foliage: lerp(foliage(zone), foliage(neighbour_zone), neighbour_share),
            ..Conditions::default()
        };
        let own_overrides = world.own_conditions.iter().zip(&self.numbers[Number::ALL.len()..]);
        for (value, (own, set)) in conditions.own.iter_mut().zip(own_overrides) {
            *value = set.at(real_seconds, own.default).clamp(*own.range.start(), *own.range.end());
        }
        self.name_zone(&mut conditions, zone, now);
        conditions
    }

    /// Fills in what changes at once with the zone: its weather, its event, lightning and the tags.
    pub(super) fn name_zone(&self, conditions: &mut Conditions, zone: ZoneId, now: Now) {
        let world = self.world.definition();
        (conditions.weather, conditions.event) =
            self.weather_at(zone, self.shared.clock.at(now.game_seconds));
        let layers = world.layers(zone, conditions.season, conditions.weather);
        let rain_mm_h = layers.iter().map(|layer| layer.rain_mm_h).sum();
        conditions.zone = zone;
        conditions.raining = self.numbers[Number::Rain as usize].to.unwrap_or(rain_mm_h) > 0.0;

        let set_lightning = |conditions: &mut Conditions, per_minute: f32| {
            let held = &self.numbers[Number::Lightning as usize];
            conditions.lightning_per_minute =
                Number::Lightning.clamp(held.at(now.real_seconds, per_minute));
            self.tag(conditions);
        };
        let own_storm = self.own_storm_per_minute();
        let natural: f32 = layers.iter().map(|layer| layer.lightning_per_minute).sum();
        set_lightning(conditions, own_storm.unwrap_or(natural));
        // The rule's intensity may itself follow the weather's rate and the tags.
        if let Some(factor) =
            self.ruled_lightning_factor(conditions).filter(|_| own_storm.is_none())
        {
            set_lightning(conditions, natural * factor);
        }
    }

    /// Works out the tags from the rest of `conditions`.
    pub(super) fn tag(&self, conditions: &mut Conditions) {
        conditions.tags = Tags::default();
        for (at, gate) in self.world.definition().tags.iter().enumerate() {
            if gate.is_open(conditions) {
                conditions.tags.insert(TagId::from_index(at));
            }
        }
    }

    /// Shows a listener indoors the light that they came in with.
    pub(super) fn hold_light(&self, conditions: &mut Conditions, real_seconds: f64) {
        let [red, green, blue] = conditions.sky_color;
        let light = self.listener.held_light.unwrap_or([conditions.daylight, red, green, blue]);
        let [daylight, sky_color @ ..]: [f32; 4] = std::array::from_fn(|at| {
            (light[at] + self.listener.light_glides[at].at(real_seconds)).clamp(0.0, 1.0)
        });
        (conditions.daylight, conditions.sky_color) = (daylight, sky_color);
    }

    pub(super) fn season_at(&self, seconds: f64) -> SeasonId {
        self.shared
            .season
            .to
            .unwrap_or_else(|| self.world.definition().calendar.season_at(seconds).season)
    }

    pub(super) fn sun_at(&self, now: Now) -> Sun {
        let (calendar, seconds) =
            (&self.world.definition().calendar, self.shared.clock.at(now.game_seconds));
        let mut sun = calendar.sun_at(seconds, self.shared.season.to);
        let time_of = |progress| calendar.time_of(progress, self.season_at(seconds));
        match self.shared.sun {
            Some(SunOverride::Phase(phase)) => {
                (sun.phase, sun.progress) = (phase, calendar.middle_of(phase))
            }
            Some(SunOverride::DayProgress(progress)) => {
                (sun.phase, sun.progress) = (time_of(progress).0, progress)
            }
            None => {}
        }
        let lag = self.shared.sun_glide.at(now.real_seconds);
        if self.shared.sun.is_some() || lag != 0.0 {
            sun.progress = wrap(sun.progress + lag, 1.0);
            sun.hour = time_of(sun.progress).1;
        }
        sun
    }

    /// The wind's roll, from 0 to 1, and its bearing.
    pub(super) fn wind_at(&self, now: Now) -> (f32, f32) {
        let (roll, bearing_deg) =
            self.world.definition().wind.at(self.seed(), self.shared.clock.at(now.game_seconds));
        let lag_deg = self.shared.bearing_glide.at(now.real_seconds);
        (roll, wrap(self.shared.bearing_deg.unwrap_or(bearing_deg) + lag_deg, 360.0))
    }

    pub(super) fn weather_at(&self, zone: ZoneId, seconds: f64) -> (WeatherId, Option<EventId>) {
        let world = self.world.definition();
        let run = self.events_in(zone).rfind(|run| run.holds(seconds));
        let rolled = || {
            let period = self.listener.periods(world.period_at(seconds)).0;
            world.roll(self.seed(), zone, period, self.shared.season.to)
        };
        let brought = run.map(|run| world.events[run.event.index()].weather);
        (self.shared.weather.to.or(brought).unwrap_or_else(rolled), run.map(|run| run.event))
    }

    /// The runs of the events that reach `zone`, the oldest first.
    fn events_in(&self, zone: ZoneId) -> impl DoubleEndedIterator<Item = &EventRun<EventId>> {
        let world = self.world.definition();
        self.shared.events.iter().filter(move |run| world.reaches(run.event, zone))
    }

    /// The listener's climate, before the hour's warmth and the overrides of single numbers.
    pub(super) fn climate_at(&self, now: Now, wind_roll: f32) -> Climate {
        let mut climate = self.zone_climate(self.listener.zone, now, wind_roll);
        if let Some((neighbour, share)) = self.listener.blend {
            let other = self.zone_climate(neighbour, now, wind_roll);
            climate.numbers = lerp_each(climate.numbers, other.numbers, share);
            climate.wetness = lerp(climate.wetness, other.wetness, share);
        }
        let glides = &self.listener.climate_glides;
        let left = 1.0 - glides[0].timing.share(now.real_seconds);
        for (lane, glide) in climate.numbers.iter_mut().chain([&mut climate.wetness]).zip(glides) {
            *lane += glide.offset * left;
        }
        climate
    }

    fn zone_climate(&self, zone: ZoneId, now: Now, wind_roll: f32) -> Climate {
        let (world, seconds) = (self.world.definition(), self.shared.clock.at(now.game_seconds));
        let of_season = |id: SeasonId| {
            world.seasons[id.index()].layer.climate(wind_roll, world.seasons[id.index()].tint)
        };
        let by_the_clock = || {
            let span = world.calendar.season_at(seconds);
            let length = span.end_seconds - span.start_seconds;
            self.changeover(
                || of_season(span.previous),
                of_season(span.season),
                world.calendar.seconds_since_change(span.start_seconds, seconds),
                length,
            )
        };
        let season = self
            .shared
            .season
            .blend(now.real_seconds, |forced| forced.map_or_else(by_the_clock, of_season));
        let weather = self.shared.weather.blend(now.real_seconds, |forced| match forced {
            Some(weather) => self.weather_climate(weather, wind_roll),
            None => self.shared.season.blend(now.real_seconds, |season| {
                self.rolled_climate(zone, season, seconds, wind_roll)
            }),
        });
        weather.with(season).with(world.zones[zone.index()].layer.climate(wind_roll, NO_TINT))
    }

    fn weather_climate(&self, weather: WeatherId, wind_roll: f32) -> Climate {
        self.world.definition().weathers[weather.index()].layer.climate(wind_roll, NO_TINT)
    }

    /// The forecast's climate, with the events laid over it.
    fn rolled_climate(
        &self,
        zone: ZoneId,
        season: Option<SeasonId>,
        seconds: f64,
        wind_roll: f32,
    ) -> Climate {
        let (world, rolls) = (self.world.definition(), &self.world.definition().rolls);
        let (period, previous) = self.listener.periods(world.period_at(seconds));
        let of_period =
            |period| self.weather_climate(world.roll(self.seed(), zone, period, season), wind_roll);
        let elapsed =
            world.calendar.seconds_since_change(world.period_start_seconds(period), seconds);
        let forecast = self.changeover(
            || of_period(previous),
            of_period(period),
            elapsed,
            rolls.period_seconds,
        );

        let rise = |elapsed| smooth(share_of(elapsed, rolls.ease_seconds));
        let damp = |elapsed| 1.0 - share_of(elapsed - rolls.ease_seconds, DRYING_SECONDS);
        self.events_in(zone).filter(|run| run.start_seconds <= seconds).fold(
            forecast,
            |under, run| {
                let brought =
                    self.weather_climate(world.events[run.event.index()].weather, wind_roll);
                let (since_start, since_end) =
                    (seconds - run.start_seconds, seconds - run.end_seconds);
                let peak = rise(since_start - since_end.max(0.0));
                let share = if since_end < 0.0 { peak } else { peak * (1.0 - rise(since_end)) };
                let mut mix = under.towards(brought, share, damp(since_start).max(1.0 - share));
                mix.wetness = mix.wetness.max(brought.wetness * peak * damp(since_end));
                mix
            },
        )
    }

    /// The climate `elapsed` into a span of `length`, easing in from the span before it.
    fn changeover(
        &self,
        previous: impl FnOnce() -> Climate,
        next: Climate,
        elapsed: f64,
        length: f64,
    ) -> Climate {
        let ease_seconds = self.world.definition().rolls.ease_seconds.min(length);
        let drying_seconds = DRYING_SECONDS.min(length - ease_seconds);
        if elapsed >= ease_seconds + drying_seconds {
            return next;
        }
        let share = smooth(share_of(elapsed, ease_seconds));
        let dried = if drying_seconds > 0.0 {
            share_of(elapsed - ease_seconds, drying_seconds)
        } else {
            share
        };
        previous().towards(next, share, 1.0 - dried)
    }
}
