//! Puts a voice of the game's own under the listener's shelter.

use fearless_simd::dispatch;

use crate::dsp::SILENT;
use crate::space::{Shelter, Tail};
use crate::voice::{Block, Entry, Moment, Voice};

/// Far past full scale, yet small enough that no filter overflows.
const LOUDEST: f32 = 1000.0;

#[derive(Debug)]
pub(crate) struct Guest {
    voice: Box<dyn Voice>,
    shelter: Shelter,
    tail: Tail,
    outside: Block,
}

impl Guest {
    pub fn new(mut voice: Box<dyn Voice>, sample_rate_hz: u32) -> Self {
        voice.prepare(sample_rate_hz);
        Self {
            voice,
            shelter: Shelter::new(sample_rate_hz as f32),
            tail: Tail::new(sample_rate_hz),
            outside: Block::SILENCE,
        }
    }
}

impl Voice for Guest {
    fn prepare(&mut self, sample_rate_hz: u32) {
        self.voice.prepare(sample_rate_hz);
        self.shelter = Shelter::new(sample_rate_hz as f32);
        self.tail = Tail::new(sample_rate_hz);
    }

    fn enter(&mut self, moment: &Moment<'_>, entry: Entry) {
        self.voice.enter(moment, entry);
        self.shelter.enter(&moment.acoustics.shelter);
    }

    fn render(&mut self, moment: &Moment<'_>, out: &mut Block) {
        self.voice.render(moment, &mut self.outside);
        let Block { left, right } = &mut self.outside;
        // One NaN would stay in the room's reverberation, and in the limiter, for ever.
        for sample in left.iter_mut().chain(right.iter_mut()) {
            *sample = if sample.abs() <= LOUDEST { *sample } else { 0.0 };
        }
        self.shelter.control(&moment.acoustics.shelter);
        let (outside, inside) = ([&*left, &*right], [&mut out.left, &mut out.right]);
        dispatch!(moment.simd, simd => self.shelter.pass(simd, outside, [&SILENT; 2], inside));
        self.tail.watch(moment, out);
    }

    fn is_finished(&self, moment: &Moment<'_>) -> bool {
        // In the open there is no tail, and a voice that says it is done may not be quiet.
        let rings_on = moment.acoustics.shelter.room_gain > 0.0 && !self.tail.is_over();
        self.voice.is_finished(moment) && !rings_on
    }
}
