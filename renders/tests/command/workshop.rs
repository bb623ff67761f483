//! A scratch folder to run commands in, and ways to measure what they write.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

pub const SERENO: &str = env!("CARGO_BIN_EXE_sereno");
pub const SMALL_PACK: &str = "pack --world valley --seconds 1 --shots 1 --rate 8000 --mono";

pub struct Workshop(tempfile::TempDir);

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Workshop {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// Sorted, and with the hidden ones.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are split at spaces. A `~` stands for a space inside one.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, program: &str, arguments: &str) -> Output {
        let output = self.command(program, arguments).output();
        let output = output.unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"));
        assert!(output.status.success(), "{program} {arguments}: {}", text(&output.stderr));
        output
    }

    pub fn sereno(&self, arguments: &str) -> Output {
        self.run(SERENO, arguments)
    }

    /// A shell that will run `script`, in which `sereno` is the command under test.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let folder = std::path::Path::new(SERENO).parent().unwrap().display();
        let mut command = self.command("sh", "-c");
        command.arg(script).env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        command
    }

    /// Runs a script that must succeed.
    #[cfg(unix)]
    pub fn script(&self, script: &str) -> Output {
        let output = self.shell(script).output().unwrap();
        assert!(output.status.success(), "{script}: {}", text(&output.stderr));
        output
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.sereno(arguments).stdout).unwrap()
    }

    /// The message of a command that must fail cleanly.
    pub fn refusal(&self, arguments: &str) -> String {
        let output = self.command(SERENO, arguments).output().unwrap();
        let message = text(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {message}");
        assert!(output.stdout.is_empty(), "{arguments}");
        message
    }

    /// Interleaved, with full scale at 1.
    pub fn samples(&self, name: &str) -> Vec<f32> {
        let reader = hound::WavReader::open(self.path(name)).unwrap();
        let full_scale = (1_u32 << (reader.spec().bits_per_sample - 1)) as f32;
        match reader.spec().sample_format {
            hound::SampleFormat::Float => reader.into_samples().map(Result::unwrap).collect(),
            hound::SampleFormat::Int => {
                reader.into_samples::<i32>().map(|it| it.unwrap() as f32 / full_scale).collect()
            }
        }
    }

    /// The lines of an events file that are of one `kind`.
    pub fn events(&self, name: &str, kind: &str) -> Vec<Value> {
        let lines = text(&self.read(name));
        let events = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events.filter(|event| event["event"] == kind).collect()
    }

    /// Integrated loudness and true peak, by ffmpeg.
    pub fn levels(&self, name: &str) -> (f64, f64) {
        let arguments = format!("-nostats -i {name} -af ebur128=peak=true -f null -");
        let report = text(&self.run("ffmpeg", &arguments).stderr);
        (number_before(&report, "Summary:", " LUFS"), number_before(&report, "True peak:", " dBFS"))
    }

    /// What ffprobe shows for `entries`, one to a line.
    pub fn probe(&self, name: &str, entries: &str) -> String {
        text(
            &self
                .run(
                    "ffprobe",
                    &format!("-v error -show_entries {entries} -of default=nw=1:nk=1 {name}"),
                )
                .stdout,
        )
    }
}

/// The number before the first `unit` that follows `heading`.
pub fn number_before(report: &str, heading: &str, unit: &str) -> f64 {
    let before = report.split_once(heading).and_then(|(_, rest)| rest.split_once(unit));
    let number = before.and_then(|(before, _)| before.split_whitespace().last()?.parse().ok());
    number.unwrap_or_else(|| panic!("no{unit} in {report}"))
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

pub fn rms_db(samples: &[f32]) -> f32 {
    let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
    10.0 * power.max(1e-20).log10()
}

/// The 32-bit words of a WAV file's chunk.
pub fn chunk_words(wav: &[u8], id: &[u8; 4]) -> Option<Vec<u32>> {
    let word = |at: usize| u32::from_le_bytes(wav[at..at + 4].try_into().unwrap());
    let mut at = 12;
    while at + 8 <= wav.len() {
        let size = word(at + 4) as usize;
        if wav[at..at + 4] == *id {
            return Some((0..size / 4).map(|index| word(at + 8 + 4 * index)).collect());
        }
        at += 8 + size + size % 2;
    }
    None
}
