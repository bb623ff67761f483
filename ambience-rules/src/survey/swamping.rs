//! Zones whose odds are so small that the weight which a season adds takes them over.

use super::toml_text::{key, odds_table, rounded, set_in};
use crate::ids::{Id, SeasonId, WeatherId, ZoneId};
use crate::world::place::Zone;
use crate::world::weather::Season;
use crate::world::{Definition, World};

/// A season's added weight swamps a zone if it changes more than this share of the rolls there.
const SWAMPING_SHARE: f32 = 1.0 / 3.0;
/// An added weight of this or more is taken to be meant for odds that add up to 100.
const LEAST_PERCENT: f32 = 10.0;

fn total(zone: &Zone) -> f32 {
    zone.odds.iter().map(|&(_, weight)| weight).sum()
}

/// What the odds of the world's middle zone add up to.
pub(super) fn usual_total(world: &Definition) -> f32 {
    let mut totals: Vec<f32> = world.zones.iter().map(total).filter(|&it| it > 0.0).collect();
    totals.sort_by(f32::total_cmp);
    totals.get(totals.len() / 2).copied().unwrap_or(100.0)
}

/// Says so if a season adds a weight to `zone` that was meant for much larger odds.
pub(super) fn swamped(world: &World, zone: ZoneId, usual_total: f32) -> Option<String> {
    let definition = world.definition();
    let place = &definition.zones[zone.index()];
    // Where every season adds weights, they are the climate, and a zone's odds only colour it.
    let adds = |season: &Season| season.odds_plus.iter().any(|&it| it > 0.0);
    if place.fixed_weather.is_some() || definition.seasons.iter().all(adds) {
        return None;
    }
    world.ids::<SeasonId>().filter(|&season| place.own_odds(season).is_none()).find_map(|season| {
        let plus = &definition.seasons[season.index()].odds_plus;
        let candidates = definition.candidates(zone, Some(season), None).filter(|it| it.1 > 0.0);
        let all: f32 = candidates.clone().map(|(_, weight)| weight).sum();
        let added: f32 = candidates.clone().map(|(weather, _)| plus[weather.index()]).sum();
        let meant_total = if added >= LEAST_PERCENT { usual_total.max(100.0) } else { usual_total };
        let gained = |(weather, weight): (WeatherId, f32)| {
            let share_before = match all - added {
                0.0 => f32::from(weather == place.fallback),
                own => (weight - plus[weather.index()]) / own,
            };
            (weight / all - share_before).max(0.0)
        };
        if candidates.clone().map(gained).sum::<f32>() <= SWAMPING_SHARE
            || 2.0 * total(place) > meant_total
        {
            return None;
        }
        let (weather, weight) =
            candidates.max_by(|a, b| plus[a.0.index()].total_cmp(&plus[b.0.index()]))?;
        let scaled = match total(place) {
            0.0 => vec![(place.fallback, meant_total)],
            total => place.odds.iter().map(|&(id, it)| (id, it * meant_total / total)).collect(),
        };
        Some(format!(
            "`{}` has {:.0}% `{}` in {season}, because that season adds a weight of {} to odds \
             that add up to only {}: {} (or give it odds of its own for that season, in \
             `odds_in.{}`)",
            world.name(zone),
            100.0 * weight / all,
            world.name(weather),
            rounded(plus[weather.index()]),
            rounded(total(place)),
            set_in("zone", world.name(zone), &[format!("`odds = {}`", odds_table(world, scaled))]),
            key(world.name(season)),
            season = world.name(season),
        ))
    })
}
