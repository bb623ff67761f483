//! The species that a world supplies or retunes, and then makes no use of.

use super::{entries, items, warning};
use crate::error::Diagnostic;
use crate::ids::{Id, Kind, SpeciesId};
use crate::load::{is_built_in, stem};
use crate::reader::{Value, same_name};
use crate::rules::IdSet;
use crate::world::World;

/// Each entry of `species_files`, with the species that it brings.
pub(super) fn species_files<'a>(world: &World, root: Value<'a>) -> Vec<(SpeciesId, Value<'a>)> {
    let with_id = |path: Value<'a>| Some((world.fauna().find(stem(path.as_text()?))?, path));
    items(root, "species_files").into_iter().filter_map(with_id).collect()
}

pub(super) fn warnings(world: &World, root: Value<'_>) -> Vec<Diagnostic> {
    let files = species_files(world, root);
    let retuned = entries(root, "species").filter(|table| !is_built_in(table.place()));
    let retuned = retuned.filter_map(|table| Some((world.fauna().find(table.key())?, table)));
    let mut warnings = without_a_zone(world, files.iter().copied().chain(retuned));
    for (at, &(id, path)) in files.iter().enumerate() {
        if files[at + 1..].iter().any(|&(later, _)| later == id) {
            let cause = format!(
                "a later file replaces this `{}`, since it has the same name: rename or remove one",
                world.name(id)
            );
            warnings.push(warning(path.place(), cause));
        } else {
            warnings.extend(unknown_seasons(world, id).map(|cause| warning(path.place(), cause)));
        }
    }
    warnings
}

/// One warning for each species among `mentions` that no zone has.
fn without_a_zone<'a>(
    world: &World,
    mentions: impl Iterator<Item = (SpeciesId, Value<'a>)>,
) -> Vec<Diagnostic> {
    let (mut settled, mut warnings) = (IdSet::default(), Vec::new());
    let residents = world.ids().flat_map(|zone| world.fauna().species_in(zone));
    residents.for_each(|id| settled.insert(id.index()));
    for (id, mention) in mentions {
        if !settled.contains(id.index()) {
            settled.insert(id.index());
            let cause = format!(
                "`{}` lives in no zone, so it is heard only when a game or a scene asks for it: \
                 add it to a zone's `animals`",
                world.name(id)
            );
            warnings.push(warning(mention.place(), cause));
        }
    }
    warnings
}

fn unknown_seasons(world: &World, id: SpeciesId) -> impl Iterator<Item = String> {
    let seasons = world.definition().names.list(Kind::Season);
    let listed = world.fauna().species(id).into_iter().flat_map(|it| it.unusual_seasons());
    listed.filter(|name| !seasons.iter().any(|own| same_name(own, name))).map(move |season| {
        format!(
            "`{season}` has no effect in the `activity.seasons` of `{}`, since the world has no \
             such season: use one of {}",
            world.name(id),
            seasons.join(", ")
        )
    })
}
