//! Reading the clock, the phases and the lengths of the seasons.

use super::scope::Scope;
use crate::easing::{split, wrap};
use crate::ids::{Id, Kind, PhaseId, SeasonId};
use crate::reader::{Table, Value};
use crate::world::calendar::{Calendar, Dial, Phase, exact};

/// From six seconds to a year.
pub(super) const DAY_MINUTES: std::ops::RangeInclusive<f64> = 0.1..=525_600.0;
const DEFAULT_SEASON_DAYS: f64 = 28.0;

pub(super) fn read(
    root: &Table<'_>,
    phases: &[Value<'_>],
    seasons: &[Option<Table<'_>>],
    scope: &Scope,
) -> Calendar {
    let clock = root.require("clock").and_then(Value::table);
    let mut calendar = clock.as_ref().map(read_clock).unwrap_or_default();
    let mut year_seconds = 0.0;
    for at in 0..scope.count(Kind::Season) {
        let season = seasons.get(at).and_then(Option::as_ref);
        let days = season.map_or(DEFAULT_SEASON_DAYS, |season| {
            season.f64_or("days", 1.0..=100_000.0, DEFAULT_SEASON_DAYS)
        });
        year_seconds += exact(days * calendar.dial.day_seconds);
        calendar.season_ends_seconds.push(year_seconds);
    }
    calendar.phases = read_phases(phases, &calendar.dial, scope).unwrap_or_default();
    calendar
}

fn read_clock(clock: &Table<'_>) -> Calendar {
    let follows_utc =
        clock.get("follows").and_then(|value| value.choice("clock", &["utc", "game"])) == Some(0);
    // A game's clock starts at 0, whatever dates a world that it extends may give.
    let date = |key| clock.get(key).and_then(Value::utc_seconds).filter(|_| follows_utc).map(exact);
    let origin_seconds = date("first_day").unwrap_or(0.0);
    let first_hour = clock.get("day_starts").and_then(hour).unwrap_or(0.0);
    let hours =
        clock.get("day_ends").and_then(hour).map_or(0.0, |last| split(last - first_hour, 24.0).1);
    let dial = Dial {
        day_seconds: exact(clock.f64_or("day_minutes", DAY_MINUTES, 1440.0) * 60.0),
        first_hour,
        hours: if hours > 0.0 { hours } else { 24.0 },
    };
    Calendar {
        follows_utc,
        multiplayer_pause: clock.bool_or("multiplayer_pause", true),
        origin_seconds,
        morning_seconds: clock
            .get("morning")
            .and_then(|morning| seconds_into_day(morning, &dial))
            .unwrap_or(0.0),
        year_origin_seconds: date("first_season").unwrap_or(origin_seconds),
        dial,
        ..Calendar::default()
    }
}

/// `"06:30"` or `6.5`.
fn hour(value: Value<'_>) -> Option<f64> {
    let typed = || {
        let (hours, minutes) = value.as_text()?.trim().split_once(':')?;
        let minutes = minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60)?;
        Some(f64::from(hours.parse::<u8>().ok()?) + f64::from(minutes) / 60.0)
    };
    let time = || {
        value.as_moment().filter(|moment| moment.days.is_none()).map(|time| time.seconds / 3600.0)
    };
    let hour =
        value.as_number().or_else(typed).or_else(time).filter(|hour| (0.0..=24.0).contains(hour));
    hour.or_else(|| value.expected("a time of day such as \"06:30\""))
}

fn seconds_into_day(value: Value<'_>, dial: &Dial) -> Option<f64> {
    let seconds = dial.seconds_at(hour(value)?);
    // With no clock to go by, that fault has been reported.
    if seconds < dial.day_seconds || dial.day_seconds == 0.0 {
        return Some(seconds);
    }
    value.fail(format!("`{}` is in the hours that the day skips, after `day_ends`", value.key()))
}

fn read_phases(entries: &[Value<'_>], dial: &Dial, scope: &Scope) -> Option<Vec<Phase>> {
    let read = |(at, entry): (usize, &Value<'_>)| {
        read_phase(PhaseId::from_index(at), &entry.table()?, dial, scope)
    };
    let each: Vec<_> = entries.iter().enumerate().map(read).collect();
    let mut phases: Vec<Phase> = Vec::new();
    for phase in each.into_iter().collect::<Option<Vec<_>>>().filter(|_| dial.day_seconds > 0.0)? {
        phases.insert(
            phases.partition_point(|other| other.starts_seconds[0] <= phase.starts_seconds[0]),
            phase,
        );
    }
    let mut turned = 0.0;
    for at in 0..phases.len() {
        let (phase, next) = (&phases[at], &phases[(at + 1) % phases.len()]);
        let (name, next_entry) = (entries[phase.id.index()].key(), entries[next.id.index()]);
        let next_day_seconds = if at + 1 == phases.len() { dial.day_seconds } else { 0.0 };
        let mut starts = phase.starts_seconds.iter().zip(&next.starts_seconds);
        if !starts.all(|(&own, next)| own < next + next_day_seconds) {
            return next_entry
                .fail(format!("`{}` must start after `{name}` in every season", next_entry.key()));
        }
        let span = if phases.len() == 1 { 1.0 } else { wrap(next.progress - phase.progress, 1.0) };
        turned += span;
        if span == 0.0 || turned > 1.001 {
            let cause = "`day_progress` must go round once, in the order in which the phases start";
            return next_entry.fail(format!("{cause}: see `{name}` and `{}`", next_entry.key()));
        }
        phases[at].progress_span = span;
    }
    Some(phases)
}

fn read_phase(id: PhaseId, table: &Table<'_>, dial: &Dial, scope: &Scope) -> Option<Phase> {
    let starts = table.require("starts").and_then(|starts| seconds_into_day(starts, dial));
    let mut starts_seconds = vec![starts.unwrap_or(0.0); scope.count(Kind::Season)];
    for (season, value) in
        table.get("starts_in").map(|seasons| scope.keyed::<SeasonId>(seasons)).unwrap_or_default()
    {
        starts_seconds[season.index()] =
            seconds_into_day(value, dial).unwrap_or(starts_seconds[season.index()]);
    }
    // A dawn that one season moves to before the day's start is still the same dawn.
    let in_first_season = starts_seconds[0];
    for seconds in &mut starts_seconds {
        *seconds -= dial.day_seconds * libm::round((*seconds - in_first_season) / dial.day_seconds);
    }
    let progress = table.get("day_progress").and_then(|value| value.f32(0.0..=1.0));
    let hour = dial.first_hour + starts? * dial.hours / dial.day_seconds;
    let progress = wrap(progress.unwrap_or(hour as f32 / 24.0), 1.0);
    Some(Phase { id, starts_seconds, progress, progress_span: 0.0 })
}
