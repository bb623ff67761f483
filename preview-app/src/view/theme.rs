//! Colours, type and spacing: a night street with one lantern.

use eframe::egui::style::{HandleShape, ScrollStyle};
use eframe::egui::{Color32, Context, FontId, Stroke, TextStyle, Theme, Visuals, vec2};

pub const WELL: Color32 = Color32::from_rgb(13, 16, 23);
pub const PANEL: Color32 = Color32::from_rgb(22, 26, 36);
pub const CARD: Color32 = Color32::from_rgb(30, 36, 49);
pub const CONTROL: Color32 = Color32::from_rgb(43, 51, 68);
pub const TEXT: Color32 = Color32::from_rgb(226, 231, 240);
pub const FAINT: Color32 = Color32::from_rgb(148, 158, 178);
pub const LANTERN: Color32 = Color32::from_rgb(255, 196, 102);
pub const GOOD: Color32 = Color32::from_rgb(126, 211, 160);
pub const BAD: Color32 = Color32::from_rgb(255, 134, 124);
pub const ROUNDING: u8 = 5;

/// The same wherever the sound is shown.
pub fn sound_color(name: &str) -> Color32 {
    match name {
        "birds" => Color32::from_rgb(250, 214, 96),
        "crickets" => Color32::from_rgb(150, 218, 112),
        "owl" => Color32::from_rgb(196, 160, 255),
        "rain" => Color32::from_rgb(100, 172, 255),
        "wind" => Color32::from_rgb(128, 224, 218),
        "leaves" => Color32::from_rgb(244, 154, 90),
        "thunder" => Color32::from_rgb(255, 124, 168),
        _ => TEXT,
    }
}

pub fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Heading, FontId::proportional(17.0)),
            (TextStyle::Monospace, FontId::monospace(11.5)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size = vec2(36.0, 22.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.combo_height = 420.0;
        style.spacing.tooltip_width = 320.0;
        style.spacing.scroll = ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        paint(&mut style.visuals);
    });
}

fn paint(visuals: &mut Visuals) {
    (visuals.panel_fill, visuals.window_fill) = (PANEL, CARD);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (WELL, CARD);
    (visuals.warn_fg_color, visuals.error_fg_color) = (LANTERN, BAD);
    visuals.weak_text_color = Some(FAINT);
    visuals.window_stroke = Stroke::new(1.0, CONTROL);
    visuals.selection.bg_fill = Color32::from_rgb(122, 88, 38);
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 238, 208));
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Rect { aspect_ratio: 0.45 };
    visuals.indent_has_left_vline = false;
    let (widgets, lit) = (&mut visuals.widgets, Color32::from_rgb(60, 71, 94));
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, CONTROL),
        (&mut widgets.hovered, lit),
        (&mut widgets.active, lit),
        (&mut widgets.open, lit),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.fg_stroke = Stroke::new(1.2, TEXT);
        widget.corner_radius = ROUNDING.into();
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, CARD);
    widgets.inactive.bg_fill = lit;
    widgets.hovered.bg_stroke = Stroke::new(1.0, lit);
    widgets.active.bg_stroke = Stroke::new(1.0, LANTERN);
}
