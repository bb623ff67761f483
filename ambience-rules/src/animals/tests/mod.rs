//! Species files, songs and timetables, without any sound.

mod files;
mod schedule;
mod songs;

use super::{Cast, Fauna, Individual, Note, Roster, Species};
use crate::ids::SpeciesId;

/// One caller of the species called `name`.
fn soloist(fauna: &Fauna, name: &str, seed: u64) -> Individual {
    let id = fauna.find(name).unwrap();
    let roster = Roster::draw(fauna, seed, species(fauna, id).kind(), Cast::Solo(id));
    *roster.individual(0).unwrap()
}

fn species(fauna: &Fauna, id: SpeciesId) -> &Species {
    fauna.species(id).unwrap()
}

/// The notes of a turn's first song, each with its start.
fn song(fauna: &Fauna, singer: &Individual, turn: i64) -> Vec<(f32, Note)> {
    let species = species(fauna, singer.species);
    let (mut recital, mut notes) = (singer.recital(species, turn, 0), Vec::new());
    while !recital.is_over() {
        if let Some(syllable) = recital.advance(species) {
            notes.push((syllable.start_seconds, syllable.note(species, singer.pitch).unwrap()));
        }
    }
    notes
}

/// The built-in species, and one called `test` from `source`.
fn with(source: &str) -> Fauna {
    let mut fauna = Fauna::default();
    fauna.add(Species::parse("test.toml", source.as_bytes()).unwrap());
    fauna
}
