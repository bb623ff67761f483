//! Long renders to 16-bit WAV: CPU time and peak memory, as Linux counts them.

use std::ops::ControlFlow;
use std::process::Command;

use sereno::{RenderOptions, Scene};

use crate::against;

/// Set for the process that does one render, so that its memory is that render's alone.
pub const HOURS_VARIABLE: &str = "SERENO_BENCH_HOURS";
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;

pub fn report() {
    if !cfg!(target_os = "linux") {
        return println!("measured only on Linux");
    }
    println!("the storm scene to a 16-bit WAV in the temporary folder, which needs 7 GB");
    let [(hour_seconds, hour_mb), (ten_hours_seconds, ten_hours_mb)] = ["1", "10"].map(|hours| {
        let output = Command::new(std::env::current_exe().unwrap())
            .env(HOURS_VARIABLE, hours)
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let (seconds, mb) = text.trim().split_once(' ').expect("the render failed");
        (seconds.parse::<f64>().unwrap(), mb.parse::<f64>().unwrap())
    });
    println!("{:<58}{:>9.0}", "one hour, times real time", 3600.0 / hour_seconds);
    against("one hour, CPU seconds", hour_seconds, 3600.0 / 200.0);
    against("one hour, peak MB", hour_mb, 50.0);
    println!("{:<58}{:>9.2}", "ten hours' CPU over one hour's", ten_hours_seconds / hour_seconds);
    against("ten hours, peak MB", ten_hours_mb, 50.0);
}

/// Renders, and prints this process's CPU seconds and peak megabytes.
pub fn render_hours(hours: f64) {
    let folder = tempfile::tempdir().unwrap();
    let mut scene = Scene::builtin("storm").unwrap();
    scene.seconds = Some(3600.0 * hours);
    let (world, options) =
        (scene.load_world().unwrap(), RenderOptions::new(folder.path().join("storm.wav")));
    sereno::render(&scene, &world, &options, |_| ControlFlow::Continue(())).unwrap();

    let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
    let user_and_system = stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(2);
    let ticks: f64 = user_and_system.map(|field| field.parse::<f64>().unwrap()).sum();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak_kib = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    println!(
        "{} {}",
        ticks / CLOCK_TICKS_PER_SECOND,
        peak_kib.parse::<f64>().unwrap() * 1024.0 / 1e6
    );
}
