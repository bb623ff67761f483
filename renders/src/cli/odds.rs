//! `sereno odds`.

use serde::{Serialize, Serializer};
use sereno_rules::{SeasonId, WeatherId, World, ZoneId};

use super::table::table;
use super::to_json;
use super::what::flagged_world;
use crate::error::Result;

/// A JSON object whose keys keep the order of the world's file.
struct Named<'a, T>(Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

pub(super) fn run(world: Option<&str>, json: bool) -> Result<String> {
    let world = &flagged_world(world, &mut Vec::new())?;
    let zones = world.ids::<ZoneId>().map(|zone| (world.name(zone), by_season(world, zone)));
    let zones = Named(zones.collect());
    if json {
        return to_json(&zones);
    }
    let tables: Vec<_> = zones.0.iter().map(|(zone, seasons)| readable(zone, seasons)).collect();
    Ok(tables.join("\n"))
}

fn by_season(world: &World, zone: ZoneId) -> Named<'_, Named<'_, f64>> {
    let chances = |season: Option<SeasonId>| {
        let odds = world.odds(zone, season);
        let chance =
            |weather| odds.iter().filter(|it| it.0 == weather).fold(0.0, |sum, it| sum + it.1);
        let chances =
            world.ids::<WeatherId>().map(|weather| (world.name(weather), chance(weather)));
        (season.map_or("base", |season| world.name(season)), Named(chances.collect()))
    };
    Named(std::iter::once(None).chain(world.ids().map(Some)).map(chances).collect())
}

fn readable(zone: &str, seasons: &Named<'_, Named<'_, f64>>) -> String {
    let mut rows = vec![vec![zone.to_owned()]];
    rows.extend(seasons.0.iter().map(|(season, _)| vec![format!("  {season}")]));
    for (column, (weather, _)) in seasons.0[0].1.0.iter().enumerate() {
        let chances = seasons.0.iter().map(|(_, chances)| chances.0[column].1);
        if chances.clone().all(|chance| chance == 0.0) {
            continue;
        }
        let percents =
            chances.map(|it| if it == 0.0 { "-".into() } else { format!("{:.1}%", it * 100.0) });
        let width = weather.chars().count().max("100.0%".len());
        for (row, cell) in
            rows.iter_mut().zip(std::iter::once((*weather).to_owned()).chain(percents))
        {
            row.push(format!("{cell:>width$}"));
        }
    }
    table(&rows)
}
