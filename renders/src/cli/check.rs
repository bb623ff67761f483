//! `sereno check`.

use std::path::Path;

use sereno_rules::internal::animals::Species;
use sereno_rules::internal::reader::{Document, FileKind};
use sereno_rules::{Diagnostic, World};
use sereno_synth::read_limited;

use super::tell;
use crate::error::Result;
use crate::length::format_length;
use crate::scene::{self, Scene};

pub(super) fn run(path: &Path) -> Result<String> {
    let (name, bytes) = (path.to_string_lossy(), scene::read_file(path)?);
    let document = Document::parse(&name, &bytes)?;
    // A scene alone may consist of its world's own names.
    let kind = document.kind().unwrap_or(FileKind::Scene);
    let warnings = match kind {
        FileKind::World => {
            let world = World::parse_with(&name, &bytes, |path| read_limited(Path::new(path)))?;
            world.warnings()
        }
        FileKind::Species => Species::parse(&name, &bytes)?.warnings().to_vec(),
        FileKind::Scene => {
            let (_, world) = scene::world_of(&document, path, &mut Vec::new())?;
            scene_warnings(&name, &Scene::from_document(&document, &world)?.checked(&world)?)
        }
    };
    warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    let kind = kind.noun();
    Ok(match warnings.len() {
        0 => format!("{name}: a valid {kind}\n"),
        1 => format!("{name}: a valid {kind}, with 1 warning\n"),
        count => format!("{name}: a valid {kind}, with {count} warnings\n"),
    })
}

fn scene_warnings(file: &str, scene: &Scene) -> Vec<Diagnostic> {
    let changes = scene.changes.iter().map(|it| ("change", it.after_seconds));
    let strikes = scene.strikes.iter().map(|it| ("strike", it.after_seconds));
    let calls = scene.calls.iter().map(|it| ("call", it.after_seconds));
    let is_late = |(_, after): &(_, f64)| scene.seconds.is_some_and(|seconds| *after >= seconds);
    let late = changes.chain(strikes).chain(calls).filter(is_late);
    let cause =
        |(kind, after)| format!("the {kind} at {} comes after the end", format_length(after));
    late.map(|it| Diagnostic::new(cause(it)).at(file, 0)).collect()
}
