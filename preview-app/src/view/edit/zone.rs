//! A zone's odds, surfaces and animals.

use eframe::egui::{ComboBox, Ui};
use sereno_rules::internal::SURFACE_NAMES;
use sereno_rules::{SeasonId, SpeciesId, World, ZoneId};

use crate::model::tweak::Tweak;
use crate::view::widgets::{self, Fader};

pub fn show(ui: &mut Ui, world: &World, zone: ZoneId, season: SeasonId, tweaks: &mut Vec<Tweak>) {
    odds(ui, world, zone, season, tweaks);
    widgets::section(ui, "Surfaces", "What the rain lands on. The shares add up to 1.");
    for (surface, (name, share)) in
        SURFACE_NAMES.into_iter().zip(world.surface_shares(zone)).enumerate()
    {
        let label = format!("Share of {name}");
        let fader = Fader::share(&label, "Its share of the rain's sound, from 0 to 1");
        let moved = widgets::row(ui, name, |ui| fader.show(ui, share));
        tweaks.extend(moved.map(|share| Tweak::Surface(zone, surface, share)));
    }
    animals(ui, world, zone, tweaks);
}

/// Shows the weights that are rolled in `season`.
fn odds(ui: &mut Ui, world: &World, zone: ZoneId, season: SeasonId, tweaks: &mut Vec<Tweak>) {
    let title = format!("Weather in {}", world.name(zone));
    if let Some(fixed) = world.fixed_weather(zone) {
        widgets::section(ui, &title, "The zone's `weather` key fixes it.");
        ui.label(format!("Always {}, so it has no odds.", world.name(fixed)));
        return;
    }
    let (own_season, season_name) =
        (world.has_own_odds(zone, season).then_some(season), world.name(season));
    match own_season {
        Some(_) => widgets::section(
            ui,
            &format!("{title}, in {season_name}"),
            "The zone's own weights for this season.",
        ),
        None => widgets::section(
            ui,
            &title,
            "Weights against each other, before the season shifts them.",
        ),
    }
    let chances = world.odds(zone, Some(season));
    for (weather, weight) in
        world.ids().filter_map(|it| Some((it, world.weather_weight_in(zone, own_season, it)?)))
    {
        let chance = chances
            .iter()
            .find(|(listed, _)| *listed == weather)
            .map_or(0.0, |(_, chance)| *chance);
        let (name, tip) = (
            world.name(weather),
            format!("A weight, which comes to {:.1}% of the time in {season_name}", chance * 100.0),
        );
        let label = format!("Odds of {name}");
        let moved = widgets::row(ui, name, |ui| {
            Fader::whole(&label, weight.max(100.0), &tip).show(ui, weight)
        });
        tweaks.extend(moved.map(|weight| Tweak::Odds(zone, own_season, weather, weight)));
    }
}

fn animals(ui: &mut Ui, world: &World, zone: ZoneId, tweaks: &mut Vec<Tweak>) {
    widgets::section(ui, "Animals", "How common each is here.");
    let weight = |species| world.fauna().weight_in(zone, species);
    let (residents, strangers): (Vec<SpeciesId>, Vec<_>) =
        world.ids().partition(|&it| weight(it) > 0.0);
    for species in residents {
        let name = world.name(species);
        let moved = widgets::row(ui, name, |ui| {
            let remove = ui.small_button("×").accessible_name(format!("Remove {name}"));
            let (label, tip) =
                (format!("Weight of {name}"), "A weight against the others of its sound");
            let fader = Fader {
                range: 0.1..=weight(species).max(10.0),
                decimals: 1,
                ..Fader::share(&label, tip)
            };
            fader
                .show(ui, weight(species))
                .or(remove.on_hover_text("Remove it from this zone").clicked().then_some(0.0))
        });
        tweaks.extend(moved.map(|weight| Tweak::Animal(zone, species, weight)));
    }
    let list = |ui: &mut Ui| {
        let chosen = strangers
            .into_iter()
            .filter(|&it| ui.selectable_label(false, world.name(it)).clicked());
        tweaks.extend(chosen.map(|species| Tweak::Animal(zone, species, 1.0)));
    };
    let combo = ComboBox::from_id_salt("newcomer").selected_text("Add an animal").show_ui(ui, list);
    combo.response.accessible_name("Add an animal");
}
