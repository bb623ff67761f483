//! The real window, on a private X server and a private sound server.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use sereno_tests::{NullSink, rms_db};

const MISSING: &str = "Xvfb and ImageMagick are needed: run scripts/test";
const PATIENCE: Duration = Duration::from_secs(120);

/// Ended when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked politely, Xvfb takes its socket with it.
        let _ = Command::new("sh").arg("-c").arg(format!("kill {}", self.0.id())).status();
        let _ = self.0.wait();
    }
}

/// Gives the server and its display's name.
fn start_x_server() -> (Running, String) {
    let mut command = Command::new("Xvfb");
    command.args([
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1024x640x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]);
    let mut server =
        Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

/// The colours in a part of the screen where the sky is.
fn sky_pixels(display: &str) -> Vec<[u8; 3]> {
    let mut command = Command::new("import");
    command.args([
        "-display",
        display,
        "-window",
        "root",
        "-crop",
        "500x160+20+120",
        "-depth",
        "8",
        "rgb:-",
    ]);
    command.output().expect(MISSING).stdout.as_chunks().0.to_vec()
}

#[test]
fn the_real_window_shows_a_moving_picture_and_plays_sound() {
    let (sink, (_server, display)) = (NullSink::start(), start_x_server());
    let mut command = Command::new(env!("CARGO_BIN_EXE_sereno-preview"));
    command.arg("downpour").env("DISPLAY", &display);
    for name in ["WAYLAND_DISPLAY", "XDG_DATA_HOME", "DBUS_SESSION_BUS_ADDRESS"] {
        command.env_remove(name);
    }
    let mut app = Running(sink.connect(&mut command).spawn().unwrap());

    let started = Instant::now();
    let mut wait_for_sky = |is_wanted: &dyn Fn(&[[u8; 3]]) -> bool| loop {
        assert!(app.0.try_wait().unwrap().is_none(), "the app has ended");
        assert!(started.elapsed() < PATIENCE, "there is no picture");
        let pixels = sky_pixels(&display);
        if is_wanted(&pixels) {
            break pixels;
        }
        std::thread::sleep(Duration::from_millis(300));
    };
    let first = wait_for_sky(&|pixels| pixels.iter().collect::<HashSet<_>>().len() > 300);
    wait_for_sky(&|pixels| pixels != first);

    // On a busy machine the sound server leaves gaps, so the level is that of the best moment.
    let recording = sink.record(5.0);
    let tenths = recording.chunks(NullSink::RATE_HZ as usize / 5).map(rms_db);
    let level_db = tenths.fold(f32::NEG_INFINITY, f32::max);
    assert!((-35.0..-15.0).contains(&level_db), "{level_db} dB");
}
