//! A private PulseAudio server with one sink that plays to nowhere, and can be recorded.

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const MISSING: &str = "PulseAudio is needed: run scripts/test";
/// Three devices share the name of the second card, and only the middle one opens.
const ALSA_CONFIG: &str = r#"
pcm.!default { type pulse }
pcm.blocked { type pulse; device missing; hint.description "Second card" }
pcm.second { type pulse; hint.description "Second card" }
pcm.third { type pulse; device missing; hint.description "Second card" }
"#;

/// Stopped when dropped. Only a program started through [`NullSink::connect`] finds it.
pub struct NullSink {
    folder: TempDir,
    server: Child,
}

impl NullSink {
    /// The rate of what [`NullSink::record`] gives.
    pub const RATE_HZ: u32 = 48_000;

    /// Starts the server and waits for it.
    pub fn start() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        std::fs::write(folder.path().join(".asoundrc"), ALSA_CONFIG).expect("a writable folder");
        Self { server: serve(folder.path(), Self::RATE_HZ), folder }
    }

    /// Makes this sink the sound card of `command`.
    pub fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        connect(self.folder.path(), command)
    }

    /// Pulls the plug.
    pub fn kill(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }

    /// Stops the server dead, with its connections open, or lets it run on.
    pub fn set_frozen(&self, is_frozen: bool) {
        let signal = if is_frozen { "STOP" } else { "CONT" };
        let script = format!("kill -{signal} {}", self.server.id());
        assert!(Command::new("sh").args(["-c", &script]).status().is_ok_and(|it| it.success()));
    }

    /// Plugs it in again, as a card of another rate.
    pub fn restart(&mut self, sample_rate_hz: u32) {
        self.kill();
        self.server = serve(self.folder.path(), sample_rate_hz);
    }

    /// The next `seconds` of interleaved stereo, once something plays. Silence if nothing does.
    pub fn record(&self, seconds: f32) -> Vec<f32> {
        const PATIENCE_SECONDS: usize = 30;
        let mut command = Command::new("parec");
        command.args([
            "-d",
            "sink.monitor",
            "--format=float32le",
            "--rate=48000",
            "--latency-msec=50",
        ]);
        let mut recorder =
            self.connect(&mut command).stdout(Stdio::piped()).spawn().expect(MISSING);
        let mut pipe = std::io::BufReader::new(recorder.stdout.take().expect("a pipe"));
        let mut samples = std::iter::from_fn(|| {
            let mut bytes = [0; 8];
            pipe.read_exact(&mut bytes).ok()?;
            Some([0, 4].map(|at| {
                f32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
            }))
        });
        samples
            .by_ref()
            .take(PATIENCE_SECONDS * Self::RATE_HZ as usize)
            .find(|frame| *frame != [0.0; 2]);
        let recording = samples.take((seconds * Self::RATE_HZ as f32) as usize).flatten().collect();
        let _ = recorder.kill();
        let _ = recorder.wait();
        recording
    }
}

impl Drop for NullSink {
    fn drop(&mut self) {
        self.kill();
    }
}

fn connect<'a>(folder: &Path, command: &'a mut Command) -> &'a mut Command {
    let socket = format!("unix:{}/socket", folder.display());
    command
        .env("HOME", folder)
        .env("XDG_RUNTIME_DIR", folder)
        .env("PULSE_SERVER", socket)
        .env_remove("XDG_CONFIG_HOME")
}

fn serve(folder: &Path, sample_rate_hz: u32) -> Child {
    let mut command = Command::new("pulseaudio");
    command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "-L"]);
    command.arg(format!(
        "module-null-sink sink_name=sink rate={sample_rate_hz} format=float32le norewinds=1"
    ));
    command
        .arg("-L")
        .arg(format!("module-native-protocol-unix socket={}/socket", folder.display()));
    let server = connect(folder, &mut command).stderr(Stdio::null()).spawn().expect(MISSING);
    let started = Instant::now();
    while !connect(folder, Command::new("pactl").arg("info"))
        .output()
        .expect(MISSING)
        .status
        .success()
    {
        assert!(started.elapsed() < Duration::from_secs(30), "PulseAudio did not start");
        std::thread::sleep(Duration::from_millis(50));
    }
    server
}
