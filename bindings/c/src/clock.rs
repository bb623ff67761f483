//! Pausing, skipping and reading the world's clock.

use std::mem::MaybeUninit;

use crate::controller::{SerenoController, control, read};
use crate::out::put;
use crate::status::SerenoStatus;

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
