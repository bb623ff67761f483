//! Plays a renderer at a rate that it was not built for, where it cannot be rebuilt.

use crate::{BLOCK_FRAMES, Renderer};

/// Cubic interpolation. Ambience has next to nothing in the top octave, where that is weak.
#[derive(Debug)]
pub(crate) struct Resampler {
    block: [[f32; 2]; BLOCK_FRAMES],
    next_frame: usize,
    /// The output lies between the middle two.
    window: [[f32; 2]; 4],
    fraction: f64,
}

impl Resampler {
    pub fn new() -> Self {
        Self {
            block: [[0.0; 2]; BLOCK_FRAMES],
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
                renderer.fill_interleaved(self.block.as_flattened_mut(), 2);
                self.next_frame = 0;
            }
            self.window =
                [self.window[1], self.window[2], self.window[3], self.block[self.next_frame]];
            self.next_frame += 1;
            self.fraction -= 1.0;
        }
        if self.fraction == 0.0 {
            return self.window[1];
        }
        let t = self.fraction as f32;
        [0, 1].map(|side| {
            let [a, b, c, d] = self.window.map(|frame| frame[side]);
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    }
}
