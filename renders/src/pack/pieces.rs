//! The files of a pack, and how each is rendered.

use sereno_rules::internal::Hash;
use sereno_rules::{SpeciesId, World, ZoneId};

use super::{Measured, Studio};
use crate::error::Result;
use crate::meter::{Meter, gain_of_db};
use crate::output::{Format, file_stem};
use crate::render::{Chunk, Pace, Performance, Shape, Take};
use crate::scene::{Scene, ScriptedCall, ScriptedStrike};

/// Rain has its three grades and a step under each; wind runs from a breeze to a blizzard.
const LOOPS: [(&str, &[f32]); 5] = [
    ("rain", &[0.15, 0.3, 0.5, 0.7, 1.0]),
    ("wind", &[0.15, 0.25, 0.45, 0.7, 1.0]),
    ("leaves", &[0.15, 0.3, 0.5, 0.8]),
    ("crickets", &[0.25, 0.6, 1.0]),
    ("birds", &[0.2, 0.5, 1.0]),
];
const THUNDER_RANGES_M: [(&str, f32, f32); 3] =
    [("near", 400.0, 1200.0), ("middle", 1500.0, 3500.0), ("far", 4500.0, 9000.0)];
/// A one-shot is begun in this long, and then left to finish.
const CUE_SECONDS: f64 = 0.1;
/// What lies this far under a one-shot's peak at either end is cut off.
const SILENCE_DB: f64 = -60.0;
const EDGE_SECONDS: f64 = 0.01;

pub(super) enum Role {
    Loop { intensity: f32 },
    Thunder { distance_m: f32 },
    Call { species: String },
}

pub(super) struct Piece {
    pub file: String,
    pub sound: String,
    pub role: Role,
    pub scene: Scene,
}

pub(super) fn zone_of(studio: &Studio<'_>) -> Result<ZoneId> {
    let zone = studio.scene.start.zone.as_deref().map(|name| studio.world.zone(name));
    Ok(zone.unwrap_or(Ok(studio.world.default_zone()))?)
}

fn sound_name(species: SpeciesId, world: &World) -> &str {
    world.sound_of(species).map_or("", |sound| world.name(sound))
}

pub(super) fn list(studio: &Studio<'_>) -> Result<Vec<Piece>> {
    let (world, shots, mut pieces) = (studio.world, studio.shots, Vec::new());
    let residents: Vec<_> = world.fauna().species_in(zone_of(studio)?).collect();
    let mut add = |name: String, sound: &str, role, scene| {
        let file = format!("{}.{}", file_stem(&name), studio.format.extension());
        pieces.push(Piece { file, sound: sound.to_owned(), role, scene });
    };
    for (sound, intensities) in LOOPS {
        let needs_animals = world.fauna().ids().any(|it| sound_name(it, world) == sound);
        if needs_animals && residents.iter().all(|it| sound_name(*it, world) != sound) {
            continue;
        }
        for &intensity in intensities {
            let mut scene = studio.scene.clone();
            (scene.start.sound, scene.start.intensity) = (Some(sound.into()), Some(intensity));
            add(
                format!("{sound}-loop-{:03.0}", intensity * 100.0),
                sound,
                Role::Loop { intensity },
                scene,
            );
        }
    }
    for number in 1..=shots {
        let share = (number as f32 - 0.5) / shots as f32;
        for (range, nearest_m, furthest_m) in THUNDER_RANGES_M {
            let distance_m = (nearest_m + (furthest_m - nearest_m) * share).round();
            let strike =
                ScriptedStrike { distance_m: Some(distance_m), ..ScriptedStrike::default() };
            let scene = Scene { strikes: vec![strike], ..empty_stage(studio, range, number) };
            add(
                format!("thunder-{range}-{number:02}"),
                "thunder",
                Role::Thunder { distance_m },
                scene,
            );
        }
        for &id in &residents {
            let species = world.name(id).to_owned();
            // Straight ahead, so that the game can place it.
            let call = ScriptedCall {
                species: species.clone(),
                bearing_deg: Some(0.0),
                ..ScriptedCall::default()
            };
            let scene = Scene { calls: vec![call], ..empty_stage(studio, &species, number) };
            add(
                format!("{species}-call-{number:02}"),
                sound_name(id, world),
                Role::Call { species },
                scene,
            );
        }
    }
    pieces.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(pieces)
}

/// Whether [`list`] could give a piece this name, for any world, zone and format.
pub(super) fn is_piece_name(name: &str) -> bool {
    let Some((stem, extension)) = name.rsplit_once('.') else { return false };
    let Some((kind, number)) = stem.rsplit_once('-') else { return false };
    let is_kind = kind.ends_with("-call")
        || LOOPS.iter().any(|(sound, _)| kind == format!("{sound}-loop"))
        || THUNDER_RANGES_M.iter().any(|(range, ..)| kind == format!("thunder-{range}"));
    is_kind && number.parse::<u32>().is_ok() && Format::named(extension).is_ok()
}

/// A mild, still scene in which only what is scripted sounds, with a seed of its own.
fn empty_stage(studio: &Studio<'_>, name: &str, number: u32) -> Scene {
    let mut scene = studio.scene.clone();
    let seed = Hash::new(scene.seed.unwrap_or_default()).named(name).with(number.into());
    scene.seed = Some(seed.bits() >> 32);
    (scene.start.rules, scene.start.lightning) = (Some(false), Some(false));
    let numbers = [
        ("rain_mm_h", 0.0),
        ("snowfall", 0.0),
        ("fog", 0.0),
        ("wind_mps", 1.0),
        ("temperature_c", 19.0),
    ];
    scene.start.numbers.extend(numbers.map(|(name, value)| (name.to_owned(), value)));
    scene
}

impl Piece {
    pub fn is_loop(&self) -> bool {
        matches!(self.role, Role::Loop { .. })
    }

    pub fn measure(&self, studio: &Studio<'_>, pace: Pace) -> Result<Measured> {
        let channels = studio.options.channels();
        let (mut meter, mut frames) = (Meter::new(studio.options.rate_hz, channels), 0);
        self.play(studio, 1.0, pace, &mut |samples| {
            meter.add(samples);
            frames += (samples.len() / channels) as u64;
            Ok(())
        })?;
        Ok(Measured { levels: meter.finish(), frames })
    }

    pub fn play(
        &self,
        studio: &Studio<'_>,
        gain: f32,
        pace: Pace,
        each: &mut dyn FnMut(&[f32]) -> Result<()>,
    ) -> Result<()> {
        if !self.is_loop() {
            let samples: Vec<f32> =
                self.one_shot(studio, pace)?.iter().map(|it| it * gain).collect();
            // The Vorbis encoder slows badly on very long blocks.
            return samples.chunks(1 << 12).try_for_each(each);
        }
        let mut take = Take::new(&self.scene, studio.world, studio.options, Shape::Loop)?;
        take.close_loop(pace)?;
        take.play(gain, u64::MAX, &mut |chunk| each(&chunk.mix).and_then(|()| pace(chunk.frames)))
    }

    fn one_shot(&self, studio: &Studio<'_>, pace: Pace) -> Result<Vec<f32>> {
        let options = studio.options;
        let mut performance = Performance::new(&self.scene, studio.world, options, Shape::Loop)?;
        let (mut chunk, mut samples) = (Chunk::default(), Vec::new());
        let cue_frames = options.frames_in(CUE_SECONDS);
        while performance.frame() <= cue_frames || !performance.is_silent() {
            if performance.frame() >= cue_frames {
                performance.wind_down();
            }
            performance.next(u64::MAX, &mut chunk)?;
            if !samples.is_empty() || chunk.mix.iter().any(|sample| *sample != 0.0) {
                samples.extend_from_slice(&chunk.mix);
            }
            pace(chunk.frames)?;
        }
        Ok(trim(samples, options.channels(), options.frames_in(EDGE_SECONDS) as usize))
    }
}

/// Cuts the silence off both ends, and fades over the `edge_frames` that it leaves there.
fn trim(samples: Vec<f32>, channels: usize, edge_frames: usize) -> Vec<f32> {
    let floor = samples.iter().fold(0.0, |peak, it| it.abs().max(peak)) * gain_of_db(SILENCE_DB);
    let is_heard = |frame: &[f32]| frame.iter().any(|sample| sample.abs() > floor);
    let frames = samples.chunks(channels);
    let (Some(first), Some(last)) =
        (frames.clone().position(is_heard), frames.clone().rposition(is_heard))
    else {
        return vec![0.0; edge_frames * channels];
    };
    let (start, end) = (first.saturating_sub(edge_frames), last + edge_frames);
    let kept = frames.enumerate().take(end + 1).skip(start).flat_map(|(at, frame)| {
        let outside = first.saturating_sub(at).max(at.saturating_sub(last));
        frame.iter().map(move |sample| sample * (1.0 - outside as f32 / edge_frames as f32))
    });
    kept.collect()
}
