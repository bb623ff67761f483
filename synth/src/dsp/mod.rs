//! The parts that voices are built from.
//!
//! Kernels are generic over [`Simd`](fearless_simd::Simd) and `#[inline(always)]`, down to their
//! last helper: a function that is not inlined into the dispatch is compiled for the baseline.
//! They always use eight lanes and never fuse a multiply with an add, so all paths agree.

mod control;
mod delay;
mod filter;
mod hiss;
mod lanes;
mod lowband;
mod node;
mod noise;
mod resample;
mod scatter;
mod ticks;

pub(crate) use control::{Eased, Ramp, db_to_gain, pan_gains, pan_of};
pub(crate) use delay::Delay;
pub(crate) use filter::Filter;
pub(crate) use hiss::{Bands, Bursts, Hiss};
pub(crate) use lanes::{
    Channel, LANES, SILENT, STEPS, eight_times, flush, for_each_of, held_within, larger, load,
    peak, sine, store,
};
pub(crate) use lowband::{Bank, Lanes, LowBand, Tuning};
pub(crate) use node::{Kernel, Node, SimdLevel, channels, channels_mut};
pub(crate) use noise::{Dice, Noise};
pub(crate) use resample::resample;
pub(crate) use scatter::{Arrivals, SlowClock, pan_powers, ratio_of};
pub(crate) use ticks::{Tick, Ticks};
