//! Editing the world while it plays.

mod sounds;
mod species;
mod zone;

use eframe::egui::Ui;
use sereno_rules::{SoundId, World};

use super::{theme, widgets};
use crate::model::outlook::Cached;
use crate::model::session::Session;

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
    warnings: Cached<u64, Vec<String>>,
}

impl Editor {
    pub fn turn_to(&mut self, world: &World, sound: SoundId) {
        (self.page, self.sound) = (Page::Sounds, Some(world.name(sound).to_owned()));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            for (page, title) in [(Page::Sounds, "Sounds"), (Page::Zone, "This zone"), (Page::Species, "Species")] {
                ui.selectable_value(&mut self.page, page, title);
            }
        });
        let world = session.file().edited().clone();
        let zone = world.zone(session.world().name(session.conditions().zone)).unwrap_or(world.default_zone());
        let mut tweaks = Vec::new();
        match self.page {
            Page::Sounds => sounds::show(ui, &world, &mut self.sound, &mut tweaks),
            Page::Zone => zone::show(ui, &world, zone, &mut tweaks),
            Page::Species => species::show(ui, session, &mut self.species, &mut tweaks),
        }
        // The survey of every situation is too slow to repeat for each step of a drag.
        if !ui.input(|input| input.pointer.any_down()) {
            let find = || world.warnings().iter().map(ToString::to_string).collect();
            self.show_warnings(ui, world.fingerprint(), find);
        }
        tweaks.into_iter().for_each(|tweak| session.tweak(tweak));
    }

    fn show_warnings(&mut self, ui: &mut Ui, fingerprint: u64, find: impl FnOnce() -> Vec<String>) {
        let warnings = self.warnings.get(fingerprint, find);
        if !warnings.is_empty() {
            widgets::section(ui, "Worth a look", "");
        }
        for warning in warnings {
            ui.label(eframe::egui::RichText::new(warning).small().color(theme::TEXT));
        }
    }
}
