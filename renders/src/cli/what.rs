//! From a scene's name or file and the flags to the one scene that they mean.

use std::path::{Path, PathBuf};

use sereno_rules::World;
use sereno_rules::internal::reader::Document;

use super::arguments::What;
use crate::error::{Result, refuse};
use crate::scene::{self, Scene, Settings};

pub(super) struct Chosen {
    pub scene: Scene,
    pub world: World,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
}

impl What {
    pub fn choose(self, seconds: Option<f64>) -> Result<Chosen> {
        let mut inputs = Vec::new();
        let (mut scene, world) = self.base(&mut inputs)?;
        for line in &self.set {
            let top = Scene::from_document(&setting(line)?, &world)?;
            if top.world.is_some() {
                refuse!("--set cannot choose the world; use --world");
            }
            scene.overlay(top);
        }
        let Self { place, at, weather, phase, season, sound, intensity, species, .. } = self;
        let (zone, indoors) = (place.zone, place.indoors.then_some(true));
        let start = Settings {
            zone,
            weather,
            phase,
            season,
            indoors,
            sound,
            intensity,
            species,
            ..Settings::default()
        };
        scene.overlay(Scene { at, seed: place.seed, seconds, start, ..Scene::default() });
        Ok(Chosen { scene: scene.checked(&world)?, world, inputs })
    }

    fn base(&self, inputs: &mut Vec<PathBuf>) -> Result<(Scene, World)> {
        let flagged = self.place.world.clone();
        let scene = match self.scene.as_deref().map(|path| (path, path.to_string_lossy())) {
            None => Scene::default(),
            Some((path, word)) => match Scene::builtin(&word) {
                Err(_) if scene::looks_like_a_path(&word) => {
                    return from_file(path, flagged, inputs);
                }
                builtin => builtin?,
            },
        };
        let world = scene::load_world(flagged.as_deref(), inputs)?;
        Ok((Scene { world: flagged, ..scene }, world))
    }
}

fn from_file(
    path: &Path,
    flagged: Option<String>,
    inputs: &mut Vec<PathBuf>,
) -> Result<(Scene, World)> {
    inputs.push(path.to_owned());
    let document = scene::read_document(path)?;
    if super::check::kind_of(&document) == super::check::Kind::World {
        refuse!("{0} is a world, not a scene; use --world {0}", path.display());
    }
    let (source, world) = match flagged {
        Some(source) => scene::load_world(Some(&source), inputs).map(|it| (Some(source), it))?,
        None => scene::world_of(&document, path, inputs)?,
    };
    Ok((Scene { world: source, ..Scene::from_document(&document, &world)? }, world))
}

/// A line of TOML, in which a lone word need not be quoted.
fn setting(line: &str) -> Result<Document> {
    let Some((key, value)) = line.split_once('=') else {
        refuse!("--set takes KEY=VALUE, such as wind_mps=12, not {line:?}");
    };
    let parse = |line: &str| Document::parse("--set", line.as_bytes());
    let is_word = !value.contains(['{', '[', '"', '\'']);
    match parse(line) {
        Err(_) if is_word => Ok(parse(&format!("{key} = {}", scene::quoted(value.trim())))?),
        parsed => Ok(parsed?),
    }
}
