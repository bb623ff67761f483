//! Pausing, skipping and reading the world's clock.

use std::mem::MaybeUninit;

use sereno_synth::rules::ClockFault;

use crate::controller::{SerenoController, control, read};
use crate::out::put;
use crate::status::SerenoStatus;

/// Real time keeps pace with the sound.
pub const SERENO_CLOCK_OK: i32 = 0;
/// It stands still, as a game's own clock does in a pause.
pub const SERENO_CLOCK_STOPPED: i32 = 1;
/// It moves in steps of many seconds, as seconds since 1970 do in a `float`.
pub const SERENO_CLOCK_COARSE: i32 = 2;
/// It races, as milliseconds do.
pub const SERENO_CLOCK_TOO_FAST: i32 = 3;
/// It drags, as a game's own clock does in slow motion.
pub const SERENO_CLOCK_TOO_SLOW: i32 = 4;

/// Stops or restarts the clock. The ambience plays on. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_set_paused(
    controller: Option<&mut SerenoController>,
    paused: i32,
) -> SerenoStatus {
    control(controller, |controller| controller.set_paused(paused != 0))
}

/// Whether the clock stands still. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_is_paused(
    controller: Option<&SerenoController>,
    out: Option<&mut MaybeUninit<i32>>,
) -> SerenoStatus {
    read(controller, |this| put(out, Some(this.controller.is_paused().into())))
}

/// Says whether others share this world, which may forbid pausing. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_set_multiplayer(
    controller: Option<&mut SerenoController>,
    multiplayer: i32,
) -> SerenoStatus {
    control(controller, |controller| controller.set_multiplayer(multiplayer != 0))
}

/// Skips to the next morning. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_sleep(controller: Option<&mut SerenoController>) -> SerenoStatus {
    control(controller, |controller| controller.sleep())
}

/// Sets the clock to `hour`, from 0 to 24, on `day`. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_set_time(
    controller: Option<&mut SerenoController>,
    day: i64,
    hour: f64,
) -> SerenoStatus {
    control(controller, |controller| controller.set_time(day, hour))
}

/// Undoes every pause and skip. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_reset_clock(controller: Option<&mut SerenoController>) -> SerenoStatus {
    control(controller, |controller| controller.reset_clock())
}

/// What the world's clock read at the last update, after pauses and skips. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_clock_seconds(
    controller: Option<&SerenoController>,
    out: Option<&mut MaybeUninit<f64>>,
) -> SerenoStatus {
    read(controller, |this| put(out, Some(this.controller.clock_seconds())))
}

/// What is wrong with the real time that the updates are given: a `SERENO_CLOCK_*`.
///
/// The sound goes on naturally meanwhile, but no longer matches other players'. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_clock_fault(
    controller: Option<&SerenoController>,
    out: Option<&mut MaybeUninit<i32>>,
) -> SerenoStatus {
    read(controller, |this| {
        let fault = this.controller.clock_fault().map(|fault| match fault {
            ClockFault::Coarse => SERENO_CLOCK_COARSE,
            ClockFault::TooFast => SERENO_CLOCK_TOO_FAST,
            ClockFault::TooSlow => SERENO_CLOCK_TOO_SLOW,
            _ => SERENO_CLOCK_STOPPED,
        });
        put(out, Some(fault.unwrap_or(SERENO_CLOCK_OK)))
    })
}

/// The real time of the last update, by which flashes and events are timed.
///
/// It is the one that you gave, unless there has been a clock fault. Thread: game.
#[unsafe(no_mangle)]
pub extern "C" fn sereno_real_seconds(
    controller: Option<&SerenoController>,
    out: Option<&mut MaybeUninit<f64>>,
) -> SerenoStatus {
    read(controller, |this| put(out, Some(this.controller.real_seconds())))
}
