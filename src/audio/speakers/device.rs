//! A desktop's sound card, and the only user of cpal.
//!
//! A worker thread opens the device and makes the music, so that neither can hold up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, SupportedBufferSize};

use super::SpeakerMessage;
use crate::audio::{BankChoice, Mixer, MixerHandle, SoundBank, Volumes};
use crate::base::task::{self, Task};
use crate::base::time::{self, Instant};
use crate::game::Playback;

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LAST_RETRY: Duration = Duration::from_secs(60);

/// How long the worker waits for a message when the music is far enough ahead.
const IDLE_WAIT: Duration = Duration::from_millis(20);
const QUEUED_MESSAGES: usize = 512;

#[derive(Debug, thiserror::Error)]
pub enum DeviceError {
    #[error("there is no device")]
    NoDevice,
    #[error("{0} samples are not supported")]
    UnsupportedFormat(SampleFormat),
    #[error(transparent)]
    Driver(#[from] cpal::Error),
}

/// The way to the worker. Dropping it waits for the worker to end.
pub struct Connection(Option<(SyncSender<SpeakerMessage>, Task<()>)>);

impl Connection {
    pub fn open(bank: BankChoice) -> Self {
        let (sender, messages) = sync_channel(QUEUED_MESSAGES);
        let task = task::spawn("sound", move || Worker::new(bank.load()).run(&messages));
        Self(task.ok().map(|task| (sender, task)))
    }

    pub fn describe() -> Result<String, DeviceError> {
        on_any_host(|device| {
            let name = device.description()?;
            let config = device.default_output_config()?;
            Ok(format!("{}, {} Hz, {} channels", name.name(), config.sample_rate(), config.channels()))
        })
    }

    /// Returns whether there was room for it.
    pub fn send(&mut self, message: SpeakerMessage) -> bool {
        self.0.as_ref().is_some_and(|(sender, _)| sender.try_send(message).is_ok())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some((sender, task)) = self.0.take() {
            drop(sender);
            task.wait();
        }
    }
}

/// Keeps a device open, and keeps its music ahead.
struct Worker {
    output: Option<Output>,
    next_attempt: Instant,
    retry_delay: Duration,
    bank: SoundBank,
    music: Option<Playback>,
    volumes: Volumes,
}

impl Worker {
    fn new(bank: SoundBank) -> Self {
        Self {
            output: None,
            next_attempt: time::now(),
            retry_delay: FIRST_RETRY,
            bank,
            music: None,
            volumes: Volumes::FULL,
        }
    }

    /// Returns when the [`Connection`] is dropped.
    fn run(mut self, messages: &Receiver<SpeakerMessage>) {
        loop {
            self.output.take_if(|output| output.failed.load(Ordering::Relaxed));
            if self.output.is_none() && time::now() >= self.next_attempt {
                self.open_device();
            }
            let wait = if self.synthesise_block() { Duration::ZERO } else { IDLE_WAIT };
            match messages.recv_timeout(wait) {
                Ok(message) => self.handle(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn open_device(&mut self) {
        let opened = on_any_host(|device| Output::open(device, &self.bank));
        self.next_attempt = time::now() + self.retry_delay;
        match opened {
            Ok(mut output) => {
                output.handle.set_volumes(self.volumes);
                self.output = Some(output);
                self.retry_delay = FIRST_RETRY;
            }
            Err(cause) => {
                if self.retry_delay == FIRST_RETRY {
                    log::warn!("no sound: {cause}");
                }
                self.retry_delay = (2 * self.retry_delay).min(LAST_RETRY);
            }
        }
    }

    /// Returns whether there was room for a block, and so may be for another.
    fn synthesise_block(&mut self) -> bool {
        let Some(output) = &mut self.output else { return false };
        output.handle.set_music(self.music.as_ref());
        output.handle.synthesise_block()
    }

    fn handle(&mut self, message: SpeakerMessage) {
        match message {
            SpeakerMessage::Cue(cue) => {
                if let Some(output) = &mut self.output {
                    output.handle.cue(&cue);
                }
            }
            SpeakerMessage::Music(music) => self.music = music,
            SpeakerMessage::Volumes(volumes) => {
                self.volumes = volumes;
                if let Some(output) = &mut self.output {
                    output.handle.set_volumes(volumes);
                }
            }
            // The synthesiser is made when the device is opened.
            SpeakerMessage::Bank(choice) => {
                self.bank = choice.load();
                self.output = None;
                self.next_attempt = time::now();
            }
        }
    }
}

/// A sound server comes before ALSA, whose device it may be holding.
fn on_any_host<T>(attempt: impl Fn(&cpal::Device) -> Result<T, DeviceError>) -> Result<T, DeviceError> {
    let hosts = cpal::available_hosts().into_iter().flat_map(cpal::host_from_id);
    let mut outcome = Err(DeviceError::NoDevice);
    for device in hosts.filter_map(|host| host.default_output_device()) {
        outcome = attempt(&device);
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

/// A power of two that lasts 10 ms or a little more. Left to itself, a device may buffer so much that effects lag.
fn buffer_frames(rate: u32) -> u32 {
    (rate / 100).next_power_of_two()
}

struct Output {
    _stream: cpal::Stream,
    handle: MixerHandle,
    failed: Arc<AtomicBool>,
}

impl Output {
    fn open(device: &cpal::Device, bank: &SoundBank) -> Result<Self, DeviceError> {
        let supported = device.default_output_config()?;
        let wanted = match *supported.buffer_size() {
            SupportedBufferSize::Range { min, max } => {
                BufferSize::Fixed(buffer_frames(supported.sample_rate()).min(max).max(min))
            }
            SupportedBufferSize::Unknown => BufferSize::Default,
        };
        let attempt = |buffer_size| -> Result<Self, DeviceError> {
            let config = cpal::StreamConfig { buffer_size, ..supported.config() };
            let (handle, mixer) = MixerHandle::new(config.sample_rate, bank);
            let build = match supported.sample_format() {
                SampleFormat::F32 => stream::<f32>,
                SampleFormat::F64 => stream::<f64>,
                SampleFormat::I32 => stream::<i32>,
                SampleFormat::I24 => stream::<cpal::I24>,
                SampleFormat::I16 => stream::<i16>,
                SampleFormat::U16 => stream::<u16>,
                SampleFormat::U8 => stream::<u8>,
                other => return Err(DeviceError::UnsupportedFormat(other)),
            };
            let failed = Arc::default();
            let stream = build(device, config, mixer, Arc::clone(&failed))?;
            stream.play()?;
            Ok(Self { _stream: stream, handle, failed })
        };
        attempt(wanted).or_else(|_| attempt(BufferSize::Default))
    }
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    mut mixer: Mixer,
    failed: Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::Error> {
    const CHUNK_FRAMES: usize = 256;
    let channels = usize::from(config.channels).max(1);
    let fill = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
        let mut mixed = [[0.0; 2]; CHUNK_FRAMES];
        for chunk in samples.chunks_mut(CHUNK_FRAMES * channels) {
            mixer.mix(&mut mixed[..chunk.len() / channels]);
            for (frame, [left, right]) in chunk.chunks_exact_mut(channels).zip(mixed) {
                frame.fill(T::EQUILIBRIUM);
                match frame {
                    [mono] => *mono = T::from_sample((left + right) / 2.0),
                    _ => frame[..2].copy_from_slice(&[left, right].map(T::from_sample)),
                }
            }
        }
    };
    let on_error = move |error: cpal::Error| {
        let is_transient =
            matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied);
        if !is_transient {
            failed.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_buffer_lasts_as_long_at_any_rate() {
        assert_eq!([22_050, 44_100, 48_000, 192_000].map(super::buffer_frames), [256, 512, 512, 2048]);
    }
}
