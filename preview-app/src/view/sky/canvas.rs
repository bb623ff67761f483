//! Soft shapes, gathered into one mesh.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Mesh, Pos2, Rect, Vec2, lerp, pos2, vec2};
use sereno_rules::internal::Hash;

/// sRGB from 0 to 1.
pub type Rgb = [f32; 3];

pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| lerp(from[channel]..=to[channel], share.clamp(0.0, 1.0)))
}

pub fn scale(color: Rgb, gain: f32) -> Rgb {
    color.map(|channel| channel * gain)
}

pub fn ink(color: Rgb, opacity: f32) -> Color32 {
    let opacity = opacity.clamp(0.0, 1.0);
    let [red, green, blue] = color.map(|channel| (channel.clamp(0.0, 1.0) * opacity * 255.0) as u8);
    Color32::from_rgba_premultiplied(red, green, blue, (opacity * 255.0) as u8)
}

/// Numbers from 0 to 1 that are always the same for one thing of one kind.
pub fn scatter<const N: usize>(kind: u64, thing: usize) -> [f32; N] {
    let hash = Hash::new(kind).with(thing as u64);
    std::array::from_fn(|draw| hash.with(draw as u64).unit())
}

pub struct Canvas {
    pub rect: Rect,
    pub mesh: Mesh,
}

impl Canvas {
    /// The point that is `x` of the way across and `y` of the way down.
    pub fn at(&self, x: f32, y: f32) -> Pos2 {
        self.rect.lerp_inside(vec2(x, y))
    }

    /// A convex shape whose colour runs between those of its corners.
    pub fn fan(&mut self, corners: &[(Pos2, Color32)]) {
        let first = self.mesh.vertices.len() as u32;
        for &(position, color) in corners {
            self.mesh.colored_vertex(position, color);
        }
        for corner in 2..corners.len() as u32 {
            self.mesh.add_triangle(first, first + corner - 1, first + corner);
        }
    }

    /// A gradient across the whole width, between two heights.
    pub fn band(&mut self, (top, above): (f32, Color32), (bottom, below): (f32, Color32)) {
        let corners =
            [(0.0, top, above), (1.0, top, above), (1.0, bottom, below), (0.0, bottom, below)];
        self.fan(&corners.map(|(x, y, color)| (self.at(x, y), color)));
    }

    /// An ellipse that is solid out to `core` of its radius, and fades from there.
    pub fn glow(&mut self, centre: Pos2, radius: Vec2, core: f32, color: Color32) {
        let sides = (radius.max_elem() as u32 + 4).clamp(6, 24);
        let first = self.mesh.vertices.len() as u32;
        self.mesh.colored_vertex(centre, color);
        for side in 0..sides {
            let reach = Vec2::angled(TAU * side as f32 / sides as f32) * radius;
            self.mesh.colored_vertex(centre + reach * core, color);
            self.mesh.colored_vertex(centre + reach, Color32::TRANSPARENT);
            let (this, next) = (first + 1 + 2 * side, first + 1 + 2 * ((side + 1) % sides));
            self.mesh.add_triangle(first, this, next);
            self.mesh.add_triangle(this, this + 1, next);
            self.mesh.add_triangle(next, this + 1, next + 1);
        }
    }

    /// An ellipse with an edge one point soft.
    pub fn blob(&mut self, centre: Pos2, radius: Vec2, color: Color32) {
        self.glow(centre, radius, (1.0 - 1.0 / radius.max_elem()).max(0.0), color);
    }

    /// A line that fades towards its sides and its tail.
    pub fn streak(&mut self, head: Pos2, tail: Pos2, width: f32, color: Color32) {
        let (side, clear) = ((tail - head).normalized().rot90() * width, Color32::TRANSPARENT);
        let middle = head.lerp(tail, 0.2);
        let rim = [head, middle + side, tail, middle - side, head].map(|corner| (corner, clear));
        self.fan(&[(middle, color), rim[0], rim[1], rim[2], rim[3], rim[4]]);
    }

    /// Everything under a skyline, which gives the share of the way down for each share across.
    pub fn ridge(&mut self, skyline: impl Fn(f32) -> f32, crest: Color32, foot: Color32) {
        const STEPS: u32 = 72;
        let first = self.mesh.vertices.len() as u32;
        for step in 0..=STEPS {
            let x = step as f32 / STEPS as f32;
            let top = self.at(x, skyline(x));
            self.mesh.colored_vertex(top - vec2(0.0, 1.2), Color32::TRANSPARENT);
            self.mesh.colored_vertex(top, crest);
            self.mesh.colored_vertex(pos2(top.x, self.rect.bottom()), foot);
        }
        for corner in (0..STEPS).flat_map(|step| [0, 1].map(|row| first + 3 * step + row)) {
            self.mesh.add_triangle(corner, corner + 1, corner + 3);
            self.mesh.add_triangle(corner + 3, corner + 1, corner + 4);
        }
    }
}
