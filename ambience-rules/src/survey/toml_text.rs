//! Writing the lines of TOML that a warning tells the designer to add.

use crate::ids::WeatherId;
use crate::world::World;

pub(super) fn set_in(kind: &str, name: &str, lines: &[String]) -> String {
    format!("in `[{kind}.{}]` set {}", key(name), lines.join(", "))
}

pub(super) fn odds_table(
    world: &World,
    odds: impl IntoIterator<Item = (WeatherId, f32)>,
) -> String {
    let entry = |(weather, weight)| {
        format!("{} = {}", key(world.name::<WeatherId>(weather)), rounded(weight))
    };
    let entries: Vec<String> = odds.into_iter().filter(|it| it.1 > 0.0).map(entry).collect();
    format!("{{ {} }}", entries.join(", "))
}

/// `weight` to three significant digits.
pub(super) fn rounded(weight: f32) -> f32 {
    format!("{weight:.2e}").parse().unwrap_or(weight)
}

/// `name` as a TOML key.
pub(super) fn key(name: &str) -> String {
    let is_bare = name.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_'));
    if is_bare { name.to_owned() } else { quoted(name) }
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}
