//! The worklet's engine, at whatever rate its context runs.

use sereno_synth::{Controller, Error, Renderer, World};

use crate::resampler::Resampler;

pub struct Player {
    pub controller: Controller,
    renderer: Renderer,
    /// Only for a context whose rate the engine does not have.
    resampler: Option<Resampler>,
}

impl Player {
    pub fn new(world: World, context_hz: u32) -> Result<Self, Error> {
        let resampler = Resampler::for_output(context_hz);
        let engine_hz = resampler.as_ref().map_or(context_hz, Resampler::input_hz);
        let (controller, renderer) = sereno_synth::new(world, engine_hz)?;
        Ok(Self { controller, renderer, resampler })
    }

    /// Overwrites `samples` with interleaved stereo.
    pub fn render(&mut self, samples: &mut [f32]) {
        let mut render = |samples: &mut [f32]| self.renderer.fill_interleaved(samples, 2);
        match &mut self.resampler {
            Some(resampler) => resampler.fill(samples, render),
            None => render(samples),
        }
    }

    /// Time has passed with no sound.
    pub fn skip_gap(&mut self) {
        self.renderer.skip_gap();
        if let Some(resampler) = &mut self.resampler {
            resampler.clear();
        }
    }
}
