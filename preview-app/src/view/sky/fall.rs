//! Rain and snow.

use std::f32::consts::TAU;

use eframe::egui::{Vec2, vec2};
use sereno_rules::Conditions;

use super::canvas::{Canvas, ink, scatter};

const MOST_DROPS: f32 = 520.0;
const MOST_FLAKES: f32 = 420.0;

pub fn paint_rain(canvas: &mut Canvas, now: &Conditions, seconds: f32) {
    let size = canvas.rect.size();
    let slope = now.rain_slant_deg.min(70.0).to_radians().tan() * super::downwind(now);
    for drop in 0..(MOST_DROPS * now.drop_density.powf(0.6)) as usize {
        let [x, y, nearness] = scatter(20, drop);
        let y = (y + seconds * (1.3 + 1.2 * nearness)).fract() * 1.1;
        let head = canvas.at((x + slope * y * size.y / size.x).rem_euclid(1.0), y);
        let length = size.y * (0.04 + 0.07 * nearness) * (0.6 + 0.6 * now.drop_density);
        let color = ink([0.8, 0.87, 1.0], (0.2 + 0.4 * nearness) * (0.65 + 0.35 * now.daylight));
        canvas.streak(head, head - vec2(slope, 1.0).normalized() * length, 1.1, color);
    }
}

pub fn paint_snow(canvas: &mut Canvas, now: &Conditions, seconds: f32, drift: f32) {
    for flake in 0..(MOST_FLAKES * now.snowfall) as usize {
        let [x, y, nearness, phase] = scatter(21, flake);
        let flutter = 0.008 * (seconds * 1.3 + TAU * phase).sin();
        let x = (x + flutter + drift * (14.0 + 22.0 * nearness)).rem_euclid(1.0);
        let y = (y + seconds * (0.08 + 0.16 * nearness)).fract();
        let radius = Vec2::splat(1.2 + 2.0 * nearness * nearness);
        canvas.glow(canvas.at(x, y), radius, 0.4, ink([1.0; 3], 0.45 + 0.45 * nearness));
    }
}
