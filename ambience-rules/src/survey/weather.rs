//! Weather that makes no sense where it can fall, and the lines that would mend it.

use super::natural::{NaturalWeather, Weathers};
use super::swamping::{swamped, usual_total};
use super::toml_text::{key, odds_table, quoted, set_in};
use super::warning;
use crate::error::Diagnostic;
use crate::ids::{EventId, Id, SeasonId, WeatherId, ZoneId};
use crate::number::Number;
use crate::world::World;
use crate::world::climate::Layer;
use crate::world::weather::Weather;

/// Flakes can reach the ground in air a few degrees above freezing, and rain well below it.
const FALLS: [Fall; 2] = [
    Fall {
        noun: "snow",
        number: Number::Snowfall,
        amount: |it| it.snowfall,
        limit_c: 8.0,
        sign: 1.0,
    },
    Fall {
        noun: "rain",
        number: Number::Rain,
        amount: |it| it.rain_mm_h,
        limit_c: -12.0,
        sign: -1.0,
    },
];

/// Something that falls from the sky.
struct Fall {
    noun: &'static str,
    number: Number,
    amount: fn(&Layer) -> f32,
    limit_c: f32,
    /// 1 if it makes no sense above its limit, and -1 if below.
    sign: f32,
}

pub(super) fn warnings(world: &World, natural: &NaturalWeather) -> Vec<Diagnostic> {
    let checks = FALLS.each_ref().map(|fall| FallCheck::new(world, natural, fall));
    let usual_total = usual_total(world.definition());
    let mut warnings = Vec::new();
    for (zone, place) in world.ids().zip(&world.definition().zones) {
        let mut causes: Vec<String> = checks.iter().filter_map(|check| check.cause(zone)).collect();
        // Mending senseless weather changes the odds, so they are judged after that.
        if causes.is_empty() {
            causes.extend(swamped(world, zone, usual_total));
        }
        warnings.extend(causes.into_iter().map(|cause| warning(&place.place, cause)));
    }
    warnings
}

/// Looks for one [`Fall`] past its limit.
struct FallCheck<'a> {
    world: &'a World,
    natural: &'a NaturalWeather,
    fall: &'a Fall,
    /// By weather: the sky's worst temperature for the fall, in the phases that roll it.
    sky_c: Vec<f32>,
}

impl<'a> FallCheck<'a> {
    fn new(world: &'a World, natural: &'a NaturalWeather, fall: &'a Fall) -> Self {
        let definition = world.definition();
        let (curve, phases) = (&definition.sky.temperature_c, &definition.calendar.phases);
        let worst_in = |weather: &Weather| {
            let mut worst = f32::NEG_INFINITY;
            for phase in phases {
                if weather.phases.as_ref().is_some_and(|only| !only.contains(phase.id.index())) {
                    continue;
                }
                let is_within =
                    |at: &f32| (at - phase.progress).rem_euclid(1.0) <= phase.progress_span;
                let turns = curve.points().iter().map(|&(at, _)| at).filter(is_within);
                for at in turns.chain([phase.progress, phase.progress + phase.progress_span]) {
                    worst = worst.max(fall.sign * curve.at(at.rem_euclid(1.0)));
                }
            }
            fall.sign * worst
        };
        Self { world, natural, fall, sky_c: definition.weathers.iter().map(worst_in).collect() }
    }

    /// By how many degrees the fall can pass its limit. It is 0 if nothing falls.
    fn excess_c(&self, zone: ZoneId, season: SeasonId, weather: WeatherId) -> f32 {
        let layers = self.world.definition().layers(zone, season, weather);
        if layers.iter().all(|layer| (self.fall.amount)(layer) == 0.0) {
            return 0.0;
        }
        let added_c: f32 = layers.iter().map(|layer| layer.temperature_c).sum();
        self.fall.sign * (self.sky_c[weather.index()] + added_c - self.fall.limit_c)
    }

    fn falls_in(&self, weather: WeatherId) -> bool {
        (self.fall.amount)(&self.world.definition().weathers[weather.index()].layer) > 0.0
    }

    /// The game chooses when an event comes, so its weather counts only if no season suits it.
    fn senseless_events(&self, zone: ZoneId) -> Weathers {
        let definition = self.world.definition();
        let reaching = self.world.ids::<EventId>().filter(|&event| definition.reaches(event, zone));
        let is_senseless = |&weather: &WeatherId| {
            self.falls_in(weather)
                && self.world.ids().all(|season| self.excess_c(zone, season, weather) > 0.0)
        };
        reaching
            .map(|event| definition.events[event.index()].weather)
            .filter(is_senseless)
            .collect()
    }

    fn cause(&self, zone: ZoneId) -> Option<String> {
        let (world, fall, by_events) = (self.world, self.fall, self.senseless_events(zone));
        let (mut by_season, mut worst) = (Vec::new(), None::<(f32, SeasonId, WeatherId)>);
        for season in world.ids::<SeasonId>() {
            let mut senseless = Weathers::default();
            for weather in self.natural.at(zone, season).union(by_events).iter() {
                let excess_c = self.excess_c(zone, season, weather);
                if excess_c > 0.0 {
                    senseless.insert(weather);
                }
                if excess_c > worst.map_or(0.0, |(worst_c, ..)| worst_c) {
                    worst = Some((excess_c, season, weather));
                }
            }
            by_season.push(senseless);
        }
        let (excess_c, season, weather) = worst?;
        let temperature_c = Number::Temperature.clamp(fall.limit_c + fall.sign * excess_c);
        Some(format!(
            "{} can fall in `{}` at {temperature_c:.0} °C, in {} when the weather is `{}`: {}",
            fall.noun,
            world.name(zone),
            world.name(season),
            world.name(weather),
            self.mend(zone, &by_season, by_events, excess_c),
        ))
    }

    /// `senseless` has the weathers that are past the limit in each season.
    fn mend(
        &self,
        zone: ZoneId,
        senseless: &[Weathers],
        by_events: Weathers,
        excess_c: f32,
    ) -> String {
        let (world, fall) = (self.world, self.fall);
        let place = &world.definition().zones[zone.index()];
        let last_resort = place.fixed_weather.unwrap_or(place.fallback);
        let is_unavoidable =
            self.falls_in(last_resort) && senseless.iter().any(|it| it.contains(last_resort));
        if is_unavoidable || (fall.amount)(&place.layer) > 0.0 {
            let degrees = place.layer.temperature_c - fall.sign * libm::ceilf(excess_c);
            let line = format!("`temperature_c = {}`", Number::Temperature.clamp(degrees));
            return set_in("zone", world.name(zone), &[line]);
        }
        let mut steps = Vec::new();
        let of_weathers = |all: &Weathers| all.iter().filter(|&it| self.falls_in(it)).collect();
        let to_drop: Vec<Weathers> = senseless.iter().map(of_weathers).collect();
        if to_drop.iter().any(|weathers| !weathers.is_empty()) {
            let lines = lines_that_drop(world, self.natural, zone, &to_drop, by_events);
            steps.push(set_in("zone", world.name(zone), &lines));
        }
        for ((id, season), senseless) in
            world.ids::<SeasonId>().zip(&world.definition().seasons).zip(senseless)
        {
            if (fall.amount)(&season.layer) > 0.0 && !senseless.is_empty() {
                steps.push(set_in(
                    "season",
                    world.name(id),
                    &[format!("`{} = 0`", fall.number.name())],
                ));
            }
        }
        steps.join(", and ")
    }
}

/// The keys that keep the weathers `to_drop` in each season, and those `by_events`, out of `zone`.
fn lines_that_drop(
    world: &World,
    natural: &NaturalWeather,
    zone: ZoneId,
    to_drop: &[Weathers],
    by_events: Weathers,
) -> Vec<String> {
    let definition = world.definition();
    let (place, seasons) = (&definition.zones[zone.index()], world.ids::<SeasonId>().zip(to_drop));
    let all = to_drop.iter().copied().fold(Weathers::default(), Weathers::union);
    let is_fine_elsewhere = seasons.clone().any(|(season, dropped)| {
        natural.at(zone, season).iter().any(|it| all.contains(it) && !dropped.contains(it))
    });
    let zeroes = |table: &str, odds: &[(WeatherId, f32)], dropped: Weathers| -> Vec<String> {
        let listed =
            odds.iter().filter(|&&(weather, weight)| weight > 0.0 && dropped.contains(weather));
        listed.map(|&(weather, _)| format!("`{table}.{} = 0`", key(world.name(weather)))).collect()
    };
    let (mut lines, mut forbidden) = (Vec::new(), by_events);
    lines.extend(zeroes("odds", &place.odds, if is_fine_elsewhere { by_events } else { all }));
    for (season, &dropped) in seasons.filter(|(_, dropped)| !dropped.is_empty()) {
        let table = format!("odds_in.{}", key(world.name(season)));
        if let Some(own) = place.own_odds(season) {
            lines.extend(zeroes(&table, own, dropped));
        } else if is_fine_elsewhere {
            let kept = definition
                .candidates(zone, Some(season), None)
                .filter(|&(it, _)| !dropped.contains(it));
            lines.push(format!("`{table} = {}`", odds_table(world, kept)));
        } else {
            let added = &definition.seasons[season.index()].odds_plus;
            forbidden =
                forbidden.union(dropped.iter().filter(|it| added[it.index()] > 0.0).collect());
        }
    }
    if !forbidden.is_empty() {
        let never = forbidden.union(place.never.iter().map(WeatherId::from_index).collect());
        let names: Vec<String> = never.iter().map(|weather| quoted(world.name(weather))).collect();
        lines.push(format!("`never = [{}]`", names.join(", ")));
    }
    lines
}
