//! The `birds`, `crickets` and `owl` voices: one chorus, cast three ways.
//!
//! The [`Prompter`] follows the timetable and says who starts. Each [`Singer`] walks through a
//! song, and hands its notes to the [`Tones`], which make the sound.
//!
//! [`Singer`]: singer::Singer
//! [`Tones`]: tones::Tones

mod crowd;
mod curves;
mod path;
mod prompter;
mod singer;
mod stage;
mod tone;
mod tones;
mod wing;

use std::marker::PhantomData;

use fearless_simd::Simd;
use sereno_rules::internal::animals::Kind;

use self::crowd::Crowd;
use self::prompter::Prompter;
use self::stage::Stage;
use super::{Buses, Source};
use crate::dsp::db_to_gain;
use crate::voice::{Entry, Moment};

/// What tells one animal voice from another.
pub(crate) trait Troupe: Clone + std::fmt::Debug + Send + Sync + 'static {
    const KIND: Kind;
    /// The peak of a note at its species' nearest distance.
    const NOTE_DB: f32;
    /// The RMS of the air behind it.
    const AIR_DB: f32 = -52.0;
}

#[derive(Clone, Debug)]
pub(crate) struct Birds;

impl Troupe for Birds {
    const KIND: Kind = Kind::Bird;
    const NOTE_DB: f32 = -15.0;
}

#[derive(Clone, Debug)]
pub(crate) struct Crickets;

impl Troupe for Crickets {
    const KIND: Kind = Kind::Cricket;
    const NOTE_DB: f32 = -17.0;
}

#[derive(Clone, Debug)]
pub(crate) struct Owls;

impl Troupe for Owls {
    const KIND: Kind = Kind::Owl;
    const NOTE_DB: f32 = -18.0;
    /// It is bare between hoots, and often lies over the crickets' own.
    const AIR_DB: f32 = -55.0;
}

#[derive(Clone, Debug)]
pub(crate) struct Chorus<T> {
    prompter: Prompter,
    stage: Stage,
    crowd: Crowd,
    troupe: PhantomData<T>,
}

impl<T: Troupe> Source for Chorus<T> {
    const NAME: &'static str = T::KIND.sound();
    const AIR_DB: Option<f32> = Some(T::AIR_DB);
    const REVERBERANT: bool = true;

    fn new(sample_rate_hz: f32) -> Self {
        Self {
            prompter: Prompter::new(T::KIND),
            stage: Stage::new(T::KIND, db_to_gain(T::NOTE_DB), sample_rate_hz),
            crowd: Crowd::default(),
            troupe: PhantomData,
        }
    }

    fn inherit(&mut self, old: &Self) {
        self.prompter.clone_from(&old.prompter);
        self.stage.inherit(&old.stage);
    }

    fn enter(&mut self, moment: &Moment<'_>, entry: Entry) {
        self.stage.enter(moment);
        self.prompter.enter(moment, entry);
        self.crowd = Crowd::new(moment.texture_seed("crowd"));
    }

    fn control(&mut self, moment: &Moment<'_>) {
        self.prompter.prompt(moment, &mut self.stage);
        if T::KIND == Kind::Cricket && moment.species.is_none() {
            self.crowd.murmur(moment, &self.prompter, &mut self.stage);
        }
        self.stage.advance(moment);
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, buses: Buses<'_>) {
        self.stage.tones.run(simd, buses);
    }

    fn is_finished(&self, moment: &Moment<'_>) -> bool {
        moment.bed_gain == 0.0 && !self.stage.has_phrase_to_finish()
    }
}
