//! The fundsp graph that places a source outdoors and the listener in a shelter.

use std::fmt::{self, Debug};

use fearless_simd::Simd;
use fundsp::audionode::{Binop, FrameAdd, MultiPass, Pipe, Stack};
use fundsp::prelude32::{AudioNode, BufferArray, BufferMut, BufferRef, U0, U2, U5, multipass};

use crate::dsp::{Channel, Kernel, Node, SILENT, channels, channels_mut};
use crate::space::{Air, Outdoors, Shelter, Tail};
use crate::voice::{BLOCK_FRAMES, Block, Entry, Moment, Voice};

/// Where a source adds its sound. All five arrive silent.
pub(crate) struct Buses<'a> {
    /// What comes straight to the ears, already panned.
    pub direct: [&'a mut Channel; 2],
    /// What the surroundings reverberate. In woods, each ear gets it back about as loud.
    pub send: &'a mut Channel,
    /// What is made by the shelter itself, and so passes no wall.
    pub overhead: [&'a mut Channel; 2],
}

/// What one built-in voice makes, before space and shelter.
pub(crate) trait Source: Clone + Debug + Send + Sync + 'static {
    /// The sound's name in world files.
    const NAME: &'static str;
    /// The RMS of its bed of air, if it has one.
    const AIR_DB: Option<f32> = None;
    /// Whether it uses [`Buses::send`].
    const REVERBERANT: bool = false;

    /// Does all the allocating.
    fn new(sample_rate_hz: f32) -> Self;

    /// Takes over from the same voice at another rate, so that no event is lost or played twice.
    fn inherit(&mut self, _old: &Self) {}

    /// Forgets the past and reseeds, in a few microseconds. `control` follows.
    fn enter(&mut self, moment: &Moment<'_>, entry: Entry);

    /// Decides what the next block holds.
    fn control(&mut self, moment: &Moment<'_>);

    /// Makes that block. Must be `#[inline(always)]`.
    fn run<S: Simd>(&mut self, simd: S, buses: Buses<'_>);

    /// Whether, winding down, it has no phrase, drip or roll left to play.
    fn is_finished(&self, moment: &Moment<'_>) -> bool;
}

#[derive(Clone, Debug)]
struct Emitter<T>(T);

impl<T: Source> Kernel for Emitter<T> {
    type Inputs = U0;
    type Outputs = U5;

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, _: &BufferRef, output: &mut BufferMut) {
        let mut buses = channels_mut(output);
        for bus in &mut buses {
            **bus = SILENT;
        }
        let [left, right, send, over_left, over_right] = buses;
        self.0.run(simd, Buses { direct: [left, right], send, overhead: [over_left, over_right] });
    }
}

type Outside = Binop<FrameAdd<U2>, Node<Outdoors>, Node<Air>>;
type Graph<T> = Pipe<Pipe<Node<Emitter<T>>, Stack<Outside, MultiPass<U2>>>, Node<Shelter>>;

/// A source with its space: a whole voice.
pub(crate) struct GraphVoice<T: Source> {
    graph: Box<Graph<T>>,
    output: BufferArray<U2>,
    sample_rate_hz: u32,
    tail: Tail,
}

impl<T: Source> GraphVoice<T> {
    pub fn new(sample_rate_hz: u32) -> Self {
        let rate_hz = sample_rate_hz as f32;
        let outside = Node::wrap(Outdoors::new(T::REVERBERANT, rate_hz))
            + Node::wrap(Air::new(T::AIR_DB, rate_hz));
        let graph = Node::wrap(Emitter(T::new(rate_hz)))
            >> (outside | multipass::<U2>())
            >> Node::wrap(Shelter::new(rate_hz));
        Self {
            graph: Box::new(graph.0),
            output: BufferArray::new(),
            sample_rate_hz,
            tail: Tail::new(sample_rate_hz),
        }
    }

    fn source(&self) -> &T {
        &self.graph.left().left().kernel.0
    }
}

impl<T: Source> Voice for GraphVoice<T> {
    fn prepare(&mut self, sample_rate_hz: u32) {
        if sample_rate_hz != self.sample_rate_hz {
            let old = std::mem::replace(self, Self::new(sample_rate_hz));
            self.graph.left_mut().left_mut().kernel.0.inherit(old.source());
        }
    }

    fn enter(&mut self, moment: &Moment<'_>, entry: Entry) {
        self.graph.left_mut().left_mut().tuned(moment.simd).0.enter(moment, entry);
        let outside = self.graph.left_mut().right_mut().left_mut();
        outside.left_mut().tuned(moment.simd).enter(moment);
        outside
            .right_mut()
            .tuned(moment.simd)
            .enter(moment, moment.texture_seed(T::NAME).named("air"));
        self.graph.right_mut().tuned(moment.simd).enter(&moment.acoustics.shelter);
    }

    fn render(&mut self, moment: &Moment<'_>, out: &mut Block) {
        self.graph.left_mut().left_mut().kernel.0.control(moment);
        let outside = self.graph.left_mut().right_mut().left_mut();
        outside.left_mut().kernel.control(moment);
        outside.right_mut().kernel.control(moment);
        self.graph.right_mut().kernel.control(&moment.acoustics.shelter);

        self.graph.process(BLOCK_FRAMES, &BufferRef::empty(), &mut self.output.buffer_mut());
        let [left, right] = channels(&self.output.buffer_ref());
        (out.left, out.right) = (*left, *right);
        self.tail.watch(moment, out);
    }

    fn is_finished(&self, moment: &Moment<'_>) -> bool {
        self.tail.is_over() && self.source().is_finished(moment)
    }
}

/// Shows every filter and delay line, which is how the tests look for subnormals.
impl<T: Source> Debug for GraphVoice<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A vtable keeps this alive, and with it a tenth of what a browser downloads.
        if cfg!(target_family = "wasm") {
            return formatter.write_str(T::NAME);
        }
        let outside = self.graph.left().right().left();
        let mut parts = formatter.debug_tuple(T::NAME);
        parts
            .field(self.source())
            .field(outside.left())
            .field(outside.right())
            .field(self.graph.right())
            .finish()
    }
}
