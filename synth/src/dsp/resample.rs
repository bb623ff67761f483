//! Reading sound between its frames.

use sereno_rules::internal::catmull_rom;

use crate::voice::{BLOCK_FRAMES, Block};

/// The sound of `blocks` from `first_frame` on, read in steps of `step` frames. This allocates.
///
/// Nothing keeps it from aliasing, so it is only for a fade too short for that to be heard.
pub(crate) fn resample(blocks: &[Block], first_frame: f64, step: f64) -> Vec<Block> {
    let read = |side: fn(&Block) -> &[f32; BLOCK_FRAMES], frame: f64| {
        let sample = |offset: isize| {
            let at = (frame as usize).saturating_add_signed(offset);
            blocks.get(at / BLOCK_FRAMES).map_or(0.0, |block| side(block)[at % BLOCK_FRAMES])
        };
        catmull_rom([-1, 0, 1, 2].map(sample), frame.fract() as f32)
    };
    let frames = ((blocks.len() * BLOCK_FRAMES) as f64 - first_frame) / step;
    let block = |index: usize| {
        let frame = |at: usize| first_frame + (index * BLOCK_FRAMES + at) as f64 * step;
        Block {
            left: std::array::from_fn(|at| read(|block| &block.left, frame(at))),
            right: std::array::from_fn(|at| read(|block| &block.right, frame(at))),
        }
    };
    (0..(frames.ceil() as usize).div_ceil(BLOCK_FRAMES)).map(block).collect()
}
