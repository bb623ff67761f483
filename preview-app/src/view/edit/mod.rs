//! Editing the world while it plays.

mod sounds;
mod species;
mod zone;

use eframe::egui::Ui;
use sereno_rules::{SoundId, World};

use super::widgets;
use crate::model::outlook::Cached;
use crate::model::session::Session;

const SURVEY_DELAY_SECONDS: f64 = 0.6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Sounds,
    Zone,
    Species,
}

#[derive(Default)]
pub struct Editor {
    page: Page,
    sound: Option<String>,
    species: Option<String>,
    edited_seconds: Cached<u64, f64>,
    /// The fingerprint of the world that the warnings are about.
    surveyed: Option<u64>,
    warnings: Vec<String>,
}

impl Editor {
    pub fn turn_to(&mut self, world: &World, sound: SoundId) {
        (self.page, self.sound) = (Page::Sounds, Some(world.name(sound).to_owned()));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            for (page, title) in
                [(Page::Sounds, "Sounds"), (Page::Zone, "This zone"), (Page::Species, "Species")]
            {
                ui.selectable_value(&mut self.page, page, title);
            }
        });
        let world = session.file().edited().clone();
        let zone = world
            .zone(session.world().name(session.conditions().zone))
            .unwrap_or(world.default_zone());
        let season =
            world.season(session.world().name(session.conditions().season)).unwrap_or_default();
        let mut tweaks = Vec::new();
        match self.page {
            Page::Sounds => sounds::show(ui, &world, &mut self.sound, &mut tweaks),
            Page::Zone => zone::show(ui, &world, zone, season, &mut tweaks),
            Page::Species => species::show(ui, session, &mut self.species, &mut tweaks),
        }
        self.show_warnings(ui, &world);
        tweaks.into_iter().for_each(|tweak| session.tweak(tweak));
    }

    /// Finding them surveys every situation, so it waits until the edits have paused.
    fn show_warnings(&mut self, ui: &mut Ui, world: &World) {
        let (now_seconds, is_dragging) = ui.input(|input| (input.time, input.pointer.any_down()));
        let edited_seconds = *self.edited_seconds.get(world.fingerprint(), || now_seconds);
        let is_still = now_seconds - edited_seconds > SURVEY_DELAY_SECONDS && !is_dragging;
        if is_still && self.surveyed != Some(world.fingerprint()) {
            self.surveyed = Some(world.fingerprint());
            self.warnings = world.warnings().iter().map(ToString::to_string).collect();
        }
        if !self.warnings.is_empty() {
            widgets::section(ui, "Worth a look", "");
        }
        self.warnings.iter().for_each(|warning| _ = ui.small(warning));
    }
}
