//! Plays a renderer at a rate that it was not built for, where it cannot be rebuilt.

use fearless_simd::{Level, dispatch};
use sereno_rules::internal::catmull_rom;

use crate::dsp::Filter;
use crate::{BLOCK_FRAMES, Block, Renderer};

/// An eight-pole Butterworth low-pass, for what would not fit under a slower host's Nyquist.
const GUARD_Q: [f32; 4] = [0.51, 0.601, 0.9, 2.563];
/// Its corner over the host's rate.
const GUARD_CORNER: f32 = 0.38;

/// Cubic interpolation. Ambience has next to nothing in the top octave, where that is weak.
#[derive(Debug)]
pub(crate) struct Resampler {
    block: Block,
    guards: [[Filter; GUARD_Q.len()]; 2],
    guarded_step: f64,
    next_frame: usize,
    /// The output lies between the middle two.
    window: [[f32; 2]; 4],
    fraction: f64,
}

impl Resampler {
    pub fn new() -> Self {
        Self {
            block: Block::SILENCE,
            guards: Default::default(),
            guarded_step: 1.0,
            next_frame: BLOCK_FRAMES,
            window: [[0.0; 2]; 4],
            fraction: 0.0,
        }
    }

    /// The frame that lies `step` of the renderer's frames on. A step of 1 changes no sample.
    pub fn next(&mut self, renderer: &mut Renderer, step: f64) -> [f32; 2] {
        self.fraction += step;
        while self.fraction >= 1.0 {
            if self.next_frame == BLOCK_FRAMES {
                self.refill(renderer, step);
            }
            let frame = [self.block.left[self.next_frame], self.block.right[self.next_frame]];
            self.window = [self.window[1], self.window[2], self.window[3], frame];
            self.next_frame += 1;
            self.fraction -= 1.0;
        }
        if self.fraction == 0.0 {
            return self.window[1];
        }
        [0, 1].map(|side| catmull_rom(self.window.map(|frame| frame[side]), self.fraction as f32))
    }

    fn refill(&mut self, renderer: &mut Renderer, step: f64) {
        let Block { left, right } = &mut self.block;
        renderer.fill_planar(left, right);
        self.next_frame = 0;
        let changed = std::mem::replace(&mut self.guarded_step, step) != step;
        if step > 1.0 {
            for (channel, guards) in [left, right].into_iter().zip(&mut self.guards) {
                for (guard, q) in guards.iter_mut().zip(GUARD_Q) {
                    if changed {
                        guard.tune_lowpass(GUARD_CORNER, q, step as f32);
                    }
                    dispatch!(Level::new(), simd => guard.run(simd, channel));
                }
            }
        }
    }
}
