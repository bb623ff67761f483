//! A renderer as an iterator of samples, which is what rodio plays.

use std::num::NonZero;

use crate::{BLOCK_FRAMES, Renderer};

/// A renderer's interleaved stereo samples, one at a time: a source for rodio.
///
/// It ends only after [`Controller::stop`](crate::Controller::stop), so never ask rodio to repeat
/// or buffer it.
#[derive(Debug)]
pub struct Samples {
    renderer: Renderer,
    block: [f32; 2 * BLOCK_FRAMES],
    next: usize,
}

impl Samples {
    pub(super) const CHANNELS: NonZero<u16> = NonZero::new(2).unwrap();

    /// Plays `renderer` at its own sample rate.
    pub fn new(renderer: Renderer) -> Self {
        Self { renderer, block: [0.0; 2 * BLOCK_FRAMES], next: 2 * BLOCK_FRAMES }
    }

    pub(super) fn rate_hz(&self) -> NonZero<u32> {
        NonZero::new(self.renderer.sample_rate_hz()).unwrap_or(NonZero::<u32>::MIN)
    }
}

impl Iterator for Samples {
    type Item = f32;

    #[inline]
    fn next(&mut self) -> Option<f32> {
        if self.next == self.block.len() {
            if self.renderer.is_stopped() {
                return None;
            }
            self.renderer.fill_interleaved(&mut self.block, 2);
            self.next = 0;
        }
        self.next += 1;
        Some(self.block[self.next - 1])
    }
}

/// Each version of rodio has a `Source` trait of its own, all alike.
macro_rules! impl_source {
    ($source:path) => {
        impl $source for crate::Samples {
            fn current_span_len(&self) -> Option<usize> {
                None
            }

            fn channels(&self) -> std::num::NonZero<u16> {
                Self::CHANNELS
            }

            fn sample_rate(&self) -> std::num::NonZero<u32> {
                self.rate_hz()
            }

            fn total_duration(&self) -> Option<std::time::Duration> {
                None
            }
        }
    };
}
pub(super) use impl_source;
