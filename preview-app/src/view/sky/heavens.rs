//! All above the horizon: the gradient, stars, sun, moon and cloud.

use std::f32::consts::TAU;

use eframe::egui::{Vec2, vec2};
use sereno_rules::Conditions;

use super::canvas::{Canvas, Rgb, ink, mix, scale, scatter};

/// How far down the picture the sun sets.
pub const HORIZON: f32 = 0.66;
const WHITE: Rgb = [1.0; 3];
const EMBER: Rgb = [1.0, 0.66, 0.38];
const STARS: usize = 90;
const CLOUDS: usize = 16;

/// How much of the sky is hidden, from 0 to 1.
fn cover(now: &Conditions) -> f32 {
    (now.cloud_darkness * 2.2 + now.fog).min(1.0)
}

/// The sky's colour, greyed by as much as cloud hides of it.
pub fn overcast(now: &Conditions) -> Rgb {
    let grey = now.sky_color.iter().sum::<f32>() / 3.0;
    mix(now.sky_color, [grey; 3], 0.45 * cover(now))
}

/// The colour of the air at the horizon, which far things fade into.
pub fn haze(now: &Conditions) -> Rgb {
    let twilight = 4.0 * now.daylight * (1.0 - now.daylight);
    let pale = mix(now.sky_color, WHITE, 0.07 + 0.36 * now.daylight * (1.0 - now.cloud_darkness));
    mix(pale, EMBER, 0.5 * twilight * (1.0 - 0.8 * cover(now)))
}

pub fn paint(canvas: &mut Canvas, now: &Conditions, seconds: f32, drift: f32) {
    let zenith =
        mix(scale(now.sky_color, 0.72), [0.1, 0.2, 0.45], 0.25 * now.daylight * (1.0 - cover(now)));
    let (middle, low) = ((0.36, ink(now.sky_color, 1.0)), (HORIZON, ink(haze(now), 1.0)));
    canvas.band((0.0, ink(zenith, 1.0)), middle);
    canvas.band(middle, low);
    canvas.band(low, (1.0, low.1));
    stars(canvas, now, seconds);
    sun_and_moon(canvas, now);
    clouds(canvas, now, drift);
}

fn stars(canvas: &mut Canvas, now: &Conditions, seconds: f32) {
    let shown = (1.0 - 2.0 * now.daylight).max(0.0) * (1.0 - cover(now));
    for star in (0..STARS).filter(|_| shown > 0.0) {
        let [x, y, size, phase] = scatter(1, star);
        let twinkle = 0.75 + 0.25 * (seconds * (1.0 + size) + TAU * phase).sin();
        let color = ink(WHITE, shown * twinkle * (1.0 - 0.7 * y));
        canvas.glow(canvas.at(x, y * HORIZON), Vec2::splat(1.1 + size * size), 0.3, color);
    }
}

fn sun_and_moon(canvas: &mut Canvas, now: &Conditions) {
    let (height, shown) = (canvas.rect.height(), 1.0 - 0.97 * cover(now));
    let sun = mix(EMBER, [1.0, 0.98, 0.88], now.daylight * now.daylight);
    let moon = (0.5, [0.86, 0.9, 1.0], 0.034, shown * (1.0 - 1.6 * now.daylight));
    for (turn, color, size, shown) in [(0.0, sun, 0.05, shown), moon] {
        let (across, below) = (TAU * (now.day_progress + turn)).sin_cos();
        let centre = canvas.at(0.5 - 0.4 * across, HORIZON - 0.04 + 0.46 * below);
        for reach in [11.0, 5.0, 2.2] {
            canvas.glow(
                centre,
                Vec2::splat(height * size * reach),
                0.0,
                ink(color, 3.4 * size * shown),
            );
        }
        canvas.blob(centre, Vec2::splat(height * size), ink(color, shown));
    }
}

fn clouds(canvas: &mut Canvas, now: &Conditions, drift: f32) {
    let brightness = (0.16 + 0.84 * now.daylight) * (1.0 - 0.85 * now.cloud_darkness);
    let lit = mix(scale(WHITE, brightness), haze(now), 0.4);
    let shaded = mix(lit, scale(now.sky_color, 0.55), 0.25 + now.cloud_darkness);
    let count = 2.5 + (CLOUDS as f32) * (now.cloud_darkness * 2.2).min(1.0);
    let unit = canvas.rect.height() * (0.8 + 0.9 * now.cloud_darkness);
    for cloud in 0..CLOUDS.min(count.ceil() as usize) {
        let [x, y, size] = scatter(2, cloud);
        let opacity = 0.42 * (count - cloud as f32).min(1.0) * (1.0 - 0.7 * now.fog);
        // Low clouds are far ones: smaller and slower.
        let nearness = 1.0 - 0.55 * y;
        let centre = canvas.at((x + drift * nearness).rem_euclid(1.0) * 1.6 - 0.3, 0.04 + 0.38 * y);
        for puff in 0..7 {
            let [along, lift, swell] = scatter(3, cloud * 7 + puff);
            let span = unit * nearness * (0.7 + 0.6 * size);
            let offset = vec2((along - 0.5) * 0.42, 0.03 - 0.012 * puff as f32 * lift) * span;
            let radius = vec2(0.13 + 0.1 * swell, 0.04 + 0.035 * swell) * span;
            let color = mix(shaded, lit, puff as f32 / 5.0);
            canvas.glow(centre + offset, radius, 0.35, ink(color, opacity));
        }
    }
}
