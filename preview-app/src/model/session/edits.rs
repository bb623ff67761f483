//! Edits to the world and to the scene's cues, with undo and redo.

use sereno::Scene;
use sereno_rules::World;

use super::Session;
use crate::model::tweak::Tweak;
use crate::model::{script, toml_text};

/// A state that Undo can bring back.
pub(super) enum Step {
    WorldText(String),
    /// Only its length and cues count: listening about is no edit.
    Cues(Box<Scene>),
    /// All of a scene that was being worked on, before its start was moved.
    Scene(Box<Scene>),
}

impl Session {
    pub fn tweak(&mut self, tweak: Tweak) {
        let before = self.file.edited().clone();
        let applied = self.apply(&[tweak]).inspect(|_| {
            let repairs = tweak.repairs(&before, self.file.edited());
            if !repairs.is_empty() {
                self.apply(&repairs).ok();
            }
        });
        self.record_world(&tweak.name(&before), applied);
    }

    fn apply(&mut self, tweaks: &[Tweak]) -> Result<String, String> {
        let assignments = tweaks.iter().flat_map(|tweak| tweak.assignments(self.file.edited()));
        self.file.replace(toml_text::assign(self.file.text(), assignments.collect())?)
    }

    /// Follows an attempt to replace the world's text, which gave the earlier text or a fault.
    pub(super) fn record_world(&mut self, name: &str, earlier: Result<String, String>) {
        match earlier {
            Ok(text) if text == self.file.text() => {}
            Ok(text) => self.history.record(name, Step::WorldText(text)),
            Err(fault) => self.tell(Err(format!("Not changed: {fault}"))),
        }
        self.hear_saved(false);
    }

    /// Changes the scene's length or cues.
    pub fn edit_cues(&mut self, name: &str, edit: impl FnOnce(&mut Scene)) {
        let before = self.scene.clone();
        edit(&mut self.scene);
        if self.scene != before {
            self.history.record(name, Step::Cues(before.into()));
            self.redirect();
        }
    }

    /// Goes somewhere else in time. That replaces the start of a scene, so Undo can bring it back.
    pub(super) fn move_start(&mut self, go: impl FnOnce(&mut Self)) {
        let before = self.has_scene_work().then(|| self.scene.clone());
        go(self);
        if let Some(before) = before.filter(|before| *before != self.scene) {
            self.history.record("the scene's start", Step::Scene(before.into()));
        }
    }

    /// The next edit is an undo step of its own.
    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.history.undo_name()
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.history.redo_name()
    }

    pub fn undo(&mut self) {
        let mut history = std::mem::take(&mut self.history);
        history.undo(|step| self.restore(step));
        self.history = history;
    }

    pub fn redo(&mut self) {
        let mut history = std::mem::take(&mut self.history);
        history.redo(|step| self.restore(step));
        self.history = history;
    }

    fn restore(&mut self, step: Step) -> Step {
        match step {
            Step::WorldText(text) => {
                let replaced = self.file.replace(text.clone());
                self.report(
                    replaced.as_ref().map(drop).map_err(|fault| format!("Not changed: {fault}")),
                );
                self.hear_saved(false);
                Step::WorldText(replaced.unwrap_or(text))
            }
            Step::Cues(mut scene) => {
                script::swap(&mut self.scene, &mut scene);
                self.redirect();
                Step::Cues(scene)
            }
            Step::Scene(mut scene) => {
                std::mem::swap(&mut self.scene, &mut scene);
                if let Some(at) = self.scene.at {
                    self.transport.start_at(at.seconds_in(self.world()));
                }
                self.drop_names_missing_from(&self.world().clone());
                self.redirect();
                Step::Scene(scene)
            }
        }
    }

    pub fn hears_saved(&self) -> bool {
        self.hears_saved
    }

    /// Plays the saved world or the edited one, without a restart.
    pub fn hear_saved(&mut self, saved: bool) {
        self.hears_saved = saved && self.file.is_unsaved();
        let world = if self.hears_saved { self.file.saved() } else { self.file.edited() }.clone();
        if world.fingerprint() != self.world().fingerprint() {
            self.drop_names_missing_from(&world);
            self.controller.set_world(world);
            self.redirect();
        }
    }

    fn drop_names_missing_from(&mut self, world: &World) {
        let held = &mut self.scene.start;
        held.zone.take_if(|name| world.zone(name).is_err());
        held.weather.take_if(|name| world.weather(name).is_err());
        held.phase.take_if(|name| world.phase(name).is_err());
        held.season.take_if(|name| world.season(name).is_err());
        held.shelter.take_if(|name| world.shelter(name).is_err());
        held.species.take_if(|name| world.species(name).is_err());
        held.numbers.retain(|name, _| world.number(name).is_ok());
        held.sounds.retain(|name, _| world.sound(name).is_ok());
        self.monitor.soloed.retain(|name| world.sound(name).is_ok());
    }
}
