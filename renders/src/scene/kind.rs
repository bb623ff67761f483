//! Telling world, scene and species files apart.

use std::path::Path;

use sereno_rules::internal::reader::{Document, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    World,
    Scene,
    Species,
}

impl FileKind {
    /// Goes by the keys that only one kind has, so that a typo cannot hide it.
    pub fn of(document: &Document) -> Self {
        let kind = document.read(|root| {
            root.ignore_other_keys();
            let has = |keys: &[&'static str]| keys.iter().any(|key| root.get(key).is_some());
            let declares = |keys: &[&'static str]| {
                keys.iter().any(|key| root.get(key).is_some_and(Value::is_table))
            };
            let places_and_times = ["zone", "weather", "phase"];
            if has(&["extends", "without", "clock", "default_zone"]) || declares(&places_and_times)
            {
                Self::World
            } else if has(&["latin", "continents", "habitats"])
                || (has(&["name"]) && has(&["sound"]) && !declares(&["sound"]))
            {
                Self::Species
            } else if has(&["world", "at", "seconds", "change"]) || has(&places_and_times) {
                Self::Scene
            } else if has(&["name"]) || declares(&["season", "sound", "shelter"]) {
                Self::World
            } else {
                Self::Scene
            }
        });
        kind.unwrap_or(Self::Scene)
    }
}

/// Whether `path` can be read and holds a scene. One with only keys that worlds share is a scene.
pub fn is_scene_file(path: &Path) -> bool {
    super::read_document(path).is_ok_and(|document| FileKind::of(&document) == FileKind::Scene)
}
