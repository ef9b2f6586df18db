//! The sound card, and the only user of cpal.
//!
//! A worker thread opens the device and makes the music, so that neither can hold up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, SupportedBufferSize};

use super::{Deck, Instruments, Mixer, SoundBank, Volumes};
use crate::base::Song;
use crate::game::Cue;

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LAST_RETRY: Duration = Duration::from_secs(60);

type DeviceError = Box<dyn std::error::Error>;

enum Message {
    Cue(Cue),
    Music(Option<Arc<Song>>),
    Paused(bool),
    Volumes(Volumes),
    Bank(Instruments),
}

/// Plays through the default device. With none it is silent, and keeps looking for one.
pub struct Speakers {
    worker: Option<(SyncSender<Message>, JoinHandle<()>)>,
    song: Option<Arc<Song>>,
    paused: bool,
    volumes: Volumes,
}

impl Speakers {
    pub fn new(bank: Instruments) -> Self {
        let (sender, messages) = sync_channel(512);
        let thread = std::thread::Builder::new().name("sound".into());
        let thread = thread.spawn(move || serve(&messages, bank.load()));
        Self::served_by(thread.ok().map(|thread| (sender, thread)))
    }

    #[cfg(test)]
    pub fn silent() -> Self {
        Self::served_by(None)
    }

    fn served_by(worker: Option<(SyncSender<Message>, JoinHandle<()>)>) -> Self {
        Self { worker, song: None, paused: false, volumes: Volumes::FULL }
    }

    /// The default device and its format, for people to read.
    pub fn describe() -> Result<String, DeviceError> {
        on_any_host(|device| {
            let (name, config) = (device.description()?, device.default_output_config()?);
            Ok(format!("{}, {} Hz, {} channels", name.name(), config.sample_rate(), config.channels()))
        })
    }

    pub fn cue(&self, cue: &Cue) {
        self.send(Message::Cue(cue.clone()));
    }

    pub fn set_music(&mut self, song: Option<&Arc<Song>>) {
        if song.map(Arc::as_ptr) != self.song.as_ref().map(Arc::as_ptr)
            && self.send(Message::Music(song.cloned()))
        {
            self.song = song.cloned();
        }
    }

    /// Holds the music where it is. Effects run out by themselves.
    pub fn set_paused(&mut self, paused: bool) {
        if paused != self.paused && self.send(Message::Paused(paused)) {
            self.paused = paused;
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if volumes != self.volumes && self.send(Message::Volumes(volumes)) {
            self.volumes = volumes;
        }
    }

    pub fn set_instruments(&self, bank: Instruments) {
        self.send(Message::Bank(bank));
    }

    fn send(&self, message: Message) -> bool {
        self.worker.as_ref().is_some_and(|(sender, _)| sender.try_send(message).is_ok())
    }
}

impl Drop for Speakers {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

fn serve(messages: &Receiver<Message>, mut bank: SoundBank) {
    let (mut output, mut song, mut paused, mut volumes) = (None::<Output>, None, false, Volumes::FULL);
    let (mut next_try, mut patience) = (Instant::now(), FIRST_RETRY);
    loop {
        output.take_if(|output| output.failed.load(Ordering::Relaxed));
        if output.is_none() && Instant::now() >= next_try {
            let is_news = patience == FIRST_RETRY;
            output = on_any_host(|device| Output::open(device, &bank))
                .inspect_err(|cause| _ = is_news.then(|| log::warn!("no sound: {cause}")))
                .ok();
            output.iter_mut().for_each(|output| output.deck.set_volumes(volumes));
            next_try = Instant::now() + patience;
            patience = if output.is_some() { FIRST_RETRY } else { (2 * patience).min(LAST_RETRY) };
        }
        let is_busy = output.as_mut().is_some_and(|output| {
            output.deck.set_music(song.as_ref());
            !paused && output.deck.make_music()
        });
        match messages.recv_timeout(Duration::from_millis(if is_busy { 0 } else { 20 })) {
            Ok(Message::Cue(cue)) => output.iter_mut().for_each(|output| output.deck.cue(&cue)),
            Ok(Message::Music(next)) => song = next,
            Ok(Message::Paused(now)) => paused = now,
            Ok(Message::Volumes(now)) => {
                volumes = now;
                output.iter_mut().for_each(|output| output.deck.set_volumes(volumes));
            }
            Ok(Message::Bank(next)) => (output, bank, next_try) = (None, next.load(), Instant::now()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// A sound server comes before ALSA, whose device it may be holding.
fn on_any_host<T>(attempt: impl Fn(&cpal::Device) -> Result<T, DeviceError>) -> Result<T, DeviceError> {
    let hosts = cpal::available_hosts().into_iter().flat_map(cpal::host_from_id);
    let mut outcome = Err("there is no device".into());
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
    deck: Deck,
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
            let (deck, mixer) = Deck::new(config.sample_rate, bank);
            let build = match supported.sample_format() {
                SampleFormat::F32 => stream::<f32>,
                SampleFormat::F64 => stream::<f64>,
                SampleFormat::I32 => stream::<i32>,
                SampleFormat::I24 => stream::<cpal::I24>,
                SampleFormat::I16 => stream::<i16>,
                SampleFormat::U16 => stream::<u16>,
                SampleFormat::U8 => stream::<u8>,
                other => return Err(format!("{other} samples are not supported").into()),
            };
            let failed = Arc::default();
            let stream = build(device, config, mixer, Arc::clone(&failed))?;
            stream.play()?;
            Ok(Self { _stream: stream, deck, failed })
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
        let is_passing =
            matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied);
        failed.fetch_or(!is_passing, Ordering::Relaxed);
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
