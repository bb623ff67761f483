//! One open cpal stream.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use crossbeam_channel::{Receiver, bounded};

use super::PlayerStatus;
use super::output::{Output, Signals};
use crate::Renderer;

/// Ambience needs no low latency, but some hosts would otherwise ask for seconds at a time.
const BUFFER_SECONDS: f32 = 0.04;
/// A device that asks for nothing for this long is gone, though it may never say so.
const STALL: Duration = Duration::from_secs(3);
/// On a busy machine a sound server gives a burst of errors, and plays on. A dead one never stops.
const ERRING: Duration = Duration::from_millis(600);
/// The gravity of an error that ends the stream. Others have 1, or 0 if harmless.
const FATAL: u64 = 2;
/// Long enough for the last buffers to reach the speakers.
const DRAIN: Duration = Duration::from_millis(120);

/// The cause, and the renderer unless the driver never gave it back.
type Failure = (String, Option<Renderer>);

pub(super) struct Stream {
    stream: cpal::Stream,
    name: String,
    config: StreamConfig,
    signals: Arc<Signals>,
    /// The gravest since the last look. Only a number: a dead server calls the error callback without pause.
    errors: Arc<AtomicU64>,
    home: Receiver<Renderer>,
    last_callback: (u64, Instant),
    erring_since: Option<Instant>,
}

impl Stream {
    pub fn open(renderer: Renderer, name: Option<&str>) -> Result<Self, Failure> {
        silence_alsa();
        let (device, supported) = match find_device(name) {
            Ok(found) => found,
            Err(cause) => return Err((cause, Some(renderer))),
        };
        let (format, config) = (supported.sample_format(), supported.config());
        let buffer_size = BufferSize::Fixed((config.sample_rate as f32 * BUFFER_SECONDS) as u32);
        match Self::start(renderer, &device, format, StreamConfig { buffer_size, ..config }) {
            Err((_, Some(renderer))) => Self::start(renderer, &device, format, config),
            outcome => outcome,
        }
    }

    fn start(
        renderer: Renderer,
        device: &Device,
        format: SampleFormat,
        config: StreamConfig,
    ) -> Result<Self, Failure> {
        let (give_back, home) = bounded(1);
        let (signals, errors) = (Arc::new(Signals::default()), Arc::new(AtomicU64::new(0)));
        let output = Output::new(
            renderer,
            config.sample_rate,
            config.channels,
            give_back,
            Arc::clone(&signals),
        );
        let name = device.to_string();
        let started =
            build(device, format, config, output, Arc::clone(&errors)).and_then(|stream| {
                stream.play()?;
                Ok(stream)
            });
        match started {
            Ok(stream) => Ok(Self {
                stream,
                name,
                config,
                signals,
                errors,
                home,
                last_callback: (0, Instant::now()),
                erring_since: None,
            }),
            Err(error) => Err((
                format!("the sound card \"{name}\" cannot be opened: {error}"),
                home.recv_timeout(STALL).ok(),
            )),
        }
    }

    pub fn status(&self) -> PlayerStatus {
        PlayerStatus::Playing {
            device: self.name.clone(),
            sample_rate_hz: self.config.sample_rate,
            channels: self.config.channels,
        }
    }

    /// Why the stream is no longer playing, if it is not.
    pub fn fault(&mut self) -> Option<String> {
        let callbacks = self.signals.callbacks.load(Ordering::Relaxed);
        if callbacks != self.last_callback.0 {
            self.last_callback = (callbacks, Instant::now());
        }
        let errors = self.errors.swap(0, Ordering::Relaxed);
        self.erring_since = (errors > 0).then(|| self.erring_since.unwrap_or_else(Instant::now));
        let lost = errors >= FATAL
            || self.erring_since.is_some_and(|since| since.elapsed() > ERRING)
            || self.last_callback.1.elapsed() > STALL;
        lost.then(|| format!("the sound card \"{}\" has gone or changed its format", self.name))
    }

    pub fn fade_out(&mut self) {
        self.signals.fade_out.store(true, Ordering::Relaxed);
        while !self.signals.faded_out.load(Ordering::Relaxed) && self.fault().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        std::thread::sleep(DRAIN);
    }

    pub fn close(self) -> Option<Renderer> {
        drop(self.stream);
        self.home.recv_timeout(STALL).ok()
    }
}

fn find_device(name: Option<&str>) -> Result<(Device, cpal::SupportedStreamConfig), String> {
    let host = cpal::default_host();
    let device = match name {
        None => host.default_output_device().ok_or("there is no sound card")?,
        Some(name) => {
            let named = |device: &Device| {
                device.to_string().eq_ignore_ascii_case(name)
                    || device.id().is_ok_and(|id| id.id() == name)
            };
            host.output_devices().into_iter().flatten().find(named).ok_or_else(|| {
                let known = device_names();
                let known = if known.is_empty() {
                    "none".to_owned()
                } else {
                    format!("\"{}\"", known.join("\", \""))
                };
                format!("there is no sound card called \"{name}\"; this machine has {known}")
            })?
        }
    };
    // With no card, ALSA still offers a default device, and only this fails.
    let config = device
        .default_output_config()
        .map_err(|error| format!("there is no sound card to play on: {error}"))?;
    Ok((device, config))
}

pub(super) fn device_names() -> Vec<String> {
    silence_alsa();
    let mut names = Vec::new();
    for name in
        cpal::default_host().output_devices().into_iter().flatten().map(|device| device.to_string())
    {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn build(
    device: &Device,
    format: SampleFormat,
    config: StreamConfig,
    output: Output,
    errors: Arc<AtomicU64>,
) -> Result<cpal::Stream, cpal::Error> {
    let build_as = match format {
        SampleFormat::I8 => build_as::<i8>,
        SampleFormat::I16 => build_as::<i16>,
        SampleFormat::I24 => build_as::<cpal::I24>,
        SampleFormat::I32 => build_as::<i32>,
        SampleFormat::I64 => build_as::<i64>,
        SampleFormat::U8 => build_as::<u8>,
        SampleFormat::U16 => build_as::<u16>,
        SampleFormat::U24 => build_as::<cpal::U24>,
        SampleFormat::U32 => build_as::<u32>,
        SampleFormat::U64 => build_as::<u64>,
        SampleFormat::F64 => build_as::<f64>,
        // A card that prefers one-bit audio takes floats as well, or says that it does not.
        _ => build_as::<f32>,
    };
    build_as(device, config, output, errors)
}

fn build_as<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut output: Output,
    errors: Arc<AtomicU64>,
) -> Result<cpal::Stream, cpal::Error> {
    let on_error = move |error: cpal::Error| {
        let gravity = match error.kind() {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => 0,
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => FATAL,
            _ => 1,
        };
        errors.fetch_max(gravity, Ordering::Relaxed);
    };
    device.build_output_stream(
        config,
        move |samples: &mut [T], _| output.fill(samples),
        on_error,
        None,
    )
}

/// Keeps ALSA from printing a dozen lines on this thread for each device that it fails to open.
fn silence_alsa() {
    // The text goes to a buffer instead, which the next call replaces.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
