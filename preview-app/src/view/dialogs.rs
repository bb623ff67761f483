//! The dialogs: choosing files, guarding unsaved work, and the list of keys.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Frame, Grid, Id, Modal, RichText, Ui, ViewportCommand};

use super::command::WITH_KEYS;
use super::file_picker::{FilePicker, Outcome};
use super::{Window, theme, widgets};
use crate::model::disk::file_name;
use crate::model::session::Session;

/// Something that would take the place of unsaved work.
#[derive(Clone)]
pub enum Risk {
    Open(String),
    Recover,
    Quit,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Open,
    SaveWorld,
    SaveScene,
    Export,
}

pub enum Dialog {
    Picker(Purpose, FilePicker),
    Shortcuts,
}

impl Window {
    /// Takes the risk now, or once the user has said what becomes of their work.
    pub(super) fn guard(&mut self, risk: Risk, session: &mut Session) {
        if self.has_work(&risk, session) {
            self.risk = Some(risk)
        } else {
            self.take(risk, session)
        }
    }

    fn has_work(&self, risk: &Risk, session: &Session) -> bool {
        session.is_unsaved() || (matches!(risk, Risk::Quit) && self.export.done_share().is_some())
    }

    fn take(&mut self, risk: Risk, session: &mut Session) {
        match risk {
            Risk::Open(name) => session.open(&name),
            Risk::Quit => self.is_quitting = true,
            Risk::Recover => match self.drafts.last().map(|draft| session.recover(draft)) {
                Some(Err(fault)) => session.tell(Err(format!("Not recovered: {fault}"))),
                _ => drop(self.drafts.pop()),
            },
        }
    }

    /// Holds the window open while there is unsaved work.
    pub(super) fn guard_closing(&mut self, context: &Context, session: &mut Session) {
        let is_asked = context.input(|input| input.viewport().close_requested());
        if is_asked && !self.is_quitting {
            self.guard(Risk::Quit, session);
        }
        match (is_asked, self.is_quitting) {
            (true, false) => {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
            (false, true) => context.send_viewport_cmd(ViewportCommand::Close),
            _ => {}
        }
    }

    pub(super) fn pick(&mut self, purpose: Purpose, session: &Session) {
        let own = session.file().origin().path();
        let usual =
            own.and_then(Path::parent).map_or_else(|| self.preferences.folder(), Path::to_owned);
        let save = |title, current: Option<&Path>, name: &str, extensions| {
            let folder = current.and_then(Path::parent).filter(|it| it.is_dir()).unwrap_or(&usual);
            FilePicker::to_save(
                title,
                folder,
                &current.map_or(name.to_owned(), file_name),
                extensions,
            )
        };
        let picker = match purpose {
            Purpose::Open => FilePicker::to_open("Open a world or a scene", &usual),
            Purpose::SaveWorld => save("Save the world as", own, "my-world.toml", &["toml"]),
            Purpose::SaveScene => {
                save("Save the scene as", session.scene_path(), "my-scene.toml", &["toml"])
            }
            Purpose::Export => {
                save("Export to", Some(Path::new(&self.export.path)), "", super::export::EXTENSIONS)
            }
        };
        self.dialog = Some(Dialog::Picker(purpose, picker));
    }

    /// A built-in world has no file yet.
    pub(super) fn save_world(&mut self, session: &mut Session) {
        match session.file().origin().path().map(Path::to_owned) {
            Some(path) => drop(session.save_world(&path)),
            None => self.pick(Purpose::SaveWorld, session),
        }
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf, session: &mut Session) {
        self.preferences.last_folder = path.parent().map(Path::to_owned);
        let name = path.to_string_lossy().into_owned();
        match purpose {
            Purpose::Open => self.guard(Risk::Open(name), session),
            Purpose::SaveWorld => drop(session.save_world(&path)),
            Purpose::SaveScene => drop(session.save_scene(&path)),
            Purpose::Export => self.export.path = name,
        }
    }

    pub(super) fn show_dialogs(&mut self, context: &Context, session: &mut Session) {
        let frame = Frame::popup(&context.global_style()).inner_margin(16);
        let modal = |name: &str| Modal::new(Id::unique(name)).frame(frame);
        match self.dialog.take() {
            Some(Dialog::Picker(purpose, mut picker)) => {
                let shown = modal("picker").show(context, |ui| picker.show(ui));
                match shown.inner {
                    Some(Outcome::Chosen(path)) => self.use_file(purpose, path, session),
                    None if !shown.should_close() => {
                        self.dialog = Some(Dialog::Picker(purpose, picker))
                    }
                    _ => {}
                }
            }
            Some(Dialog::Shortcuts) => {
                let shown = modal("shortcuts").show(context, shortcuts);
                self.dialog = (!shown.inner && !shown.should_close()).then_some(Dialog::Shortcuts);
            }
            None => match self.risk.clone() {
                Some(risk) if self.has_work(&risk, session) => {
                    let shown = modal("unsaved").show(context, |ui| self.ask(ui, risk, session));
                    self.risk.take_if(|_| shown.should_close());
                }
                Some(risk) => {
                    self.risk = None;
                    self.take(risk, session);
                }
                None => {}
            },
        }
    }

    fn ask(&mut self, ui: &mut Ui, risk: Risk, session: &mut Session) {
        ui.set_width(380.0);
        let (is_world, is_unsaved) = (session.file().is_unsaved(), session.is_unsaved());
        ui.heading(match (is_world, is_unsaved) {
            (true, _) => "The world has unsaved edits",
            (false, true) => "The scene is not saved",
            (false, false) => "An export is under way",
        });
        if let Some(notice) = session.notice.as_ref().filter(|notice| notice.is_error) {
            ui.colored_label(theme::BAD, &notice.text);
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if is_unsaved && ui.add(widgets::primary("Save first")).clicked() {
                if is_world {
                    self.save_world(session)
                } else {
                    self.pick(Purpose::SaveScene, session)
                }
            }
            if ui.button("Discard").clicked() {
                self.risk = None;
                self.take(risk, session);
            }
            if ui.button("Go back").clicked() {
                self.risk = None;
            }
        });
    }
}

/// Gives whether to close it.
fn shortcuts(ui: &mut Ui) -> bool {
    ui.heading("Shortcuts");
    Grid::new("keys").min_row_height(17.0).spacing([18.0, 4.0]).show(ui, |ui| {
        let format = |(_, shortcut, purpose)| (ui.ctx().format_shortcut(&shortcut), purpose);
        let keys = WITH_KEYS.map(|command| command.about()).map(format);
        for (key, purpose) in [("1 to 7".to_owned(), "Go to a named scene")].into_iter().chain(keys)
        {
            ui.label(RichText::new(key).color(theme::LANTERN));
            ui.label(purpose);
            ui.end_row();
        }
    });
    ui.button("Close").clicked()
}
