//! The application: a session, the window onto it, and what is kept between runs.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use eframe::egui::{Context, Ui};
use eframe::{CreationContext, Frame, Storage};
use sereno_synth::Renderer;

use crate::model::session::Session;
use crate::view::Window;

/// The version of what is stored is part of each key.
const PREFERENCES_KEY: &str = "preferences-1";
const DRAFTS_KEY: &str = "drafts-1";
const AUTOSAVE: Duration = Duration::from_secs(3);
const FRAME: Duration = Duration::from_millis(20);

/// The whole app.
pub struct Preview {
    session: Session,
    window: Window,
    utc_seconds: Box<dyn Fn() -> f64>,
}

impl Preview {
    /// An app whose clock is `utc_seconds`, and whose sound the caller pulls from the renderer.
    ///
    /// # Errors
    ///
    /// If the engine cannot be built.
    pub fn new(
        context: &Context,
        storage: Option<&dyn Storage>,
        file: Option<&str>,
        utc_seconds: impl Fn() -> f64 + 'static,
    ) -> Result<(Self, Renderer), String> {
        let (mut session, renderer) = Session::new(utc_seconds())?;
        if let Some(file) = file {
            session.open(file);
        }
        session.tick(utc_seconds());
        let preferences = storage.and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY));
        let drafts = storage.and_then(|storage| eframe::get_value(storage, DRAFTS_KEY));
        let window =
            Window::new(context, preferences.unwrap_or_default(), drafts.unwrap_or_default());
        Ok((Self { session, window, utc_seconds: Box::new(utc_seconds) }, renderer))
    }

    pub(crate) fn on_speakers(
        creation: &CreationContext,
        file: Option<&str>,
    ) -> Result<Self, String> {
        let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        let (mut app, renderer) = Self::new(&creation.egui_ctx, creation.storage, file, now)?;
        app.window.play(renderer);
        Ok(app)
    }
}

impl eframe::App for Preview {
    /// Runs while the window is hidden too, so that the weather moves on and files reload.
    fn logic(&mut self, context: &Context, _: &mut Frame) {
        self.session.tick((self.utc_seconds)());
        self.window.attend(context, &mut self.session);
        context.request_repaint_after(FRAME);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Frame) {
        self.window.show(ui, &mut self.session);
    }

    fn save(&mut self, storage: &mut dyn Storage) {
        eframe::set_value(storage, PREFERENCES_KEY, self.window.preferences());
        eframe::set_value(storage, DRAFTS_KEY, &self.window.drafts(&self.session));
    }

    fn auto_save_interval(&self) -> Duration {
        AUTOSAVE
    }
}
