//! Makes a SIMD kernel a node of a fundsp graph.

use fearless_simd::{Level, Simd, dispatch};
use fundsp::prelude32::{An, AudioNode, BufferMut, BufferRef, Frame, Size};

use super::lanes::Channel;

/// The instruction set that kernels run on.
pub(crate) type SimdLevel = Level;

/// Makes one whole block.
pub(crate) trait Kernel: Clone + Send + Sync {
    type Inputs: Size<f32>;
    type Outputs: Size<f32>;

    /// Overwrites every output. Must be `#[inline(always)]`.
    fn run<S: Simd>(&mut self, simd: S, input: &BufferRef, output: &mut BufferMut);
}

/// A kernel, and the instruction set chosen for it at run time.
#[derive(Clone, Debug)]
pub(crate) struct Node<K> {
    pub kernel: K,
    simd: SimdLevel,
}

impl<K: Kernel> Node<K> {
    pub fn wrap(kernel: K) -> An<Self> {
        An(Self { kernel, simd: Level::new() })
    }

    /// The kernel, which runs on `simd` from now on.
    pub fn tuned(&mut self, simd: SimdLevel) -> &mut K {
        self.simd = simd;
        &mut self.kernel
    }
}

impl<K: Kernel> AudioNode for Node<K> {
    const ID: u64 = u64::from_be_bytes(*b"\0\0Sereno");
    type Inputs = K::Inputs;
    type Outputs = K::Outputs;

    /// Graphs here only ever run in whole blocks, so a lone frame has no meaning.
    fn tick(&mut self, _: &Frame<f32, Self::Inputs>) -> Frame<f32, Self::Outputs> {
        Frame::default()
    }

    fn process(&mut self, _: usize, input: &BufferRef, output: &mut BufferMut) {
        dispatch!(self.simd, simd => self.kernel.run(simd, input, output));
    }
}

#[inline(always)]
pub(crate) fn channels<'a, const N: usize>(buffer: &BufferRef<'a>) -> [&'a Channel; N] {
    std::array::from_fn(|index| {
        buffer.channel_f32(index).try_into().expect("a channel is one block")
    })
}

#[inline(always)]
pub(crate) fn channels_mut<'a, const N: usize>(buffer: &'a mut BufferMut) -> [&'a mut Channel; N] {
    std::array::from_fn(|index| {
        buffer.channel_f32_mut(index).try_into().expect("a channel is one block")
    })
}
