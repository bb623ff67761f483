//! The sound card: which one, and whether it is heard.

use eframe::egui::{ComboBox, Ui};
use sereno_synth::{Player, PlayerStatus, Renderer};

use super::{theme, widgets};

const WIDTH: f32 = 176.0;

#[derive(Default)]
pub struct Device {
    player: Option<Player>,
    /// Listed when the menu opens, since asking the system is slow.
    names: Option<Vec<String>>,
}

impl Device {
    pub fn play(&mut self, renderer: Renderer, chosen: Option<&str>) {
        self.player = Some(Player::start_when_ready(renderer, chosen));
    }

    pub fn show(&mut self, ui: &mut Ui, chosen: &mut Option<String>) {
        let status = self.player.as_ref().map(Player::status);
        let (color, shown) = match &status {
            Some(PlayerStatus::Playing { device, .. }) => (theme::GOOD, device.as_str()),
            _ => (theme::BAD, "No sound device"),
        };
        let earlier = chosen.clone();
        let list = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
            ui.selectable_value(chosen, None, "The system's default");
            for name in self.names.get_or_insert_with(Player::devices).iter() {
                ui.selectable_value(chosen, Some(name.clone()), name);
            }
        };
        let combo = ComboBox::from_id_salt("device").width(WIDTH).truncate().selected_text(shown);
        let combo = widgets::column(ui, WIDTH, |ui| combo.show_ui(ui, list));
        self.names.take_if(|_| combo.inner.is_none());
        let tip = match &status {
            Some(playing @ PlayerStatus::Playing { .. }) => playing.to_string(),
            Some(waiting) => format!("{waiting}. All else works, and it plays as soon as it can."),
            None => "Nothing plays the sound.".to_owned(),
        };
        combo.response.accessible_name("Sound device").on_hover_text(tip);
        widgets::dot(ui, color);
        if let Some(player) = self.player.as_ref().filter(|_| *chosen != earlier) {
            player.choose_device(chosen.as_deref());
        }
    }
}
