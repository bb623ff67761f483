//! Walls and the room inside them.

use fearless_simd::Simd;
use fundsp::prelude32::{BufferMut, BufferRef, U2, U4};
use sereno_rules::internal::Sheltering;

use super::reverb::Reverb;
use crate::dsp::{
    Channel, Eased, Filter, Kernel, Ramp, SILENT, STEPS, channels, channels_mut, load, store,
};
use crate::voice::BLOCK_FRAMES;

const MEAN_LINE_SECONDS: f32 = 0.023;
const ROOM_DAMPING: f32 = 0.7;
/// About as long as a door takes to close.
const EASE_SECONDS: f32 = 0.12;
/// How much of each ear's sound goes into the room.
const ROOM_SEND: f32 = 0.6;
/// An empty room is filled over this long. A sudden start would come back from its walls as a tick.
const FILL_SECONDS: f32 = 0.02;

#[derive(Clone, Debug, Default)]
struct EasedSheltering {
    wall_gain: Eased,
    leak_gain: Eased,
    room_gain: Eased,
    lowpass_hz: Eased,
    steepness: Eased,
    room_seconds: Eased,
}

/// Takes a stereo pair from outside and one from overhead, which the walls do not touch.
#[derive(Clone, Debug)]
pub(crate) struct Shelter {
    walls: [Filter; 2],
    room: Reverb,
    eased: EasedSheltering,
    wall_tuning: [f32; 2],
    wall_gain: Ramp,
    leak_gain: Ramp,
    room_gain: Ramp,
    send_gain: Ramp,
    sample_rate_hz: f32,
}

impl Shelter {
    pub fn new(sample_rate_hz: f32) -> Self {
        Self {
            walls: Default::default(),
            room: Reverb::new(MEAN_LINE_SECONDS, sample_rate_hz),
            eased: Default::default(),
            wall_tuning: [0.0; 2],
            wall_gain: Ramp::default(),
            leak_gain: Ramp::default(),
            room_gain: Ramp::default(),
            send_gain: Ramp::default(),
            sample_rate_hz,
        }
    }

    pub fn enter(&mut self, shelter: &Sheltering) {
        self.wall_gain.jump(0.0);
        self.room_gain.jump(0.0);
        self.follow(shelter, 1.0);
        self.send_gain.jump(0.0);
    }

    pub fn control(&mut self, shelter: &Sheltering) {
        self.follow(shelter, BLOCK_FRAMES as f32 / self.sample_rate_hz / EASE_SECONDS);
    }

    fn follow(&mut self, shelter: &Sheltering, ease: f32) {
        let eased = &mut self.eased;
        // Parts that were switched off hold stale sound.
        if self.wall_gain.holds(0.0) && shelter.wall_gain > 0.0 {
            self.walls.iter_mut().for_each(Filter::clear);
            eased.lowpass_hz.jump(shelter.lowpass_hz);
            eased.steepness.jump(shelter.steepness);
        }
        if self.room_gain.holds(0.0) && shelter.room_gain > 0.0 {
            self.room.clear();
            self.send_gain.jump(0.0);
            eased.room_seconds.jump(shelter.room_seconds);
        }
        let filled = ROOM_SEND * BLOCK_FRAMES as f32 / self.sample_rate_hz / FILL_SECONDS;
        self.send_gain.aim((self.send_gain.end() + filled).min(ROOM_SEND));
        self.wall_gain.aim(eased.wall_gain.follow(shelter.wall_gain, ease));
        self.leak_gain.aim(eased.leak_gain.follow(shelter.leak_gain, ease));
        self.room_gain.aim(eased.room_gain.follow(shelter.room_gain, ease));
        self.room.tune(eased.room_seconds.follow(shelter.room_seconds, ease), ROOM_DAMPING);
        let tuning = [
            eased.lowpass_hz.follow(shelter.lowpass_hz, ease),
            eased.steepness.follow(shelter.steepness, ease),
        ];
        if tuning != self.wall_tuning {
            self.wall_tuning = tuning;
            for wall in &mut self.walls {
                wall.tune_gentle_lowpass(tuning[0], tuning[1], self.sample_rate_hz);
            }
        }
    }

    /// Overwrites `inside` with what the listener hears.
    #[inline(always)]
    pub fn pass<S: Simd>(
        &mut self,
        simd: S,
        outside: [&Channel; 2],
        overhead: [&Channel; 2],
        mut inside: [&mut Channel; 2],
    ) {
        for (side, heard) in inside.iter_mut().enumerate() {
            **heard = *overhead[side];
            self.leak_gain.mix(simd, outside[side], heard);
            if !self.wall_gain.holds(0.0) {
                let mut muffled = *outside[side];
                self.walls[side].run(simd, &mut muffled);
                self.wall_gain.mix(simd, &muffled, heard);
            }
        }
        if !self.room_gain.holds(0.0) {
            let mut send = SILENT;
            for step in 0..STEPS {
                let both = load(simd, inside[0], step) + load(simd, inside[1], step);
                store(both * self.send_gain.at(simd, step), &mut send, step);
            }
            self.room.add(simd, &send, self.room_gain, inside);
        }
    }
}

impl Kernel for Shelter {
    type Inputs = U4;
    type Outputs = U2;

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, input: &BufferRef, output: &mut BufferMut) {
        let [left, right, over_left, over_right] = channels(input);
        self.pass(simd, [left, right], [over_left, over_right], channels_mut(output));
    }
}
