//! Sound effects and music, as a game holds them.

use std::fmt;
use std::sync::Arc;

use super::Error;
use crate::base::{Pcm, Song};
use crate::formats::{recording, song};
use crate::game::{Gain, Pitch};

/// A sound effect. Copies share its samples.
///
/// ```
/// use palcade::kit::{Sound, Tick};
///
/// let shot = Sound::new(8000, [9000, 9000, -9000, -9000].repeat(200));
/// let mut tick = Tick::default();
/// tick.play(&shot.volume(0.5).pan(-0.8).pitch(1.2));
///
/// let heard = &tick.audio.sounds()[0];
/// assert!(heard.is(&shot));
/// assert_eq!(heard.params().pan, -0.8);
/// ```
#[derive(Clone)]
pub struct Sound {
    pub(super) samples: Arc<Pcm>,
    params: SoundParams,
}

/// How a [`Sound`] is played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundParams {
    /// As [`Sound::volume`] set it.
    pub volume: f32,
    /// As [`Sound::pan`] set it.
    pub pan: f32,
    /// As [`Sound::pitch`] set it.
    pub pitch: f32,
}

impl Sound {
    /// From one channel of samples, `rate` of them a second.
    pub fn new(rate: u32, samples: Vec<i16>) -> Self {
        Self::of(Pcm { rate: rate.clamp(1000, 768_000), stereo: false, samples })
    }

    /// From a WAV, Ogg Vorbis or MP3 file.
    ///
    /// # Errors
    /// If the bytes are none of those.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::of(recording::parse(bytes)?))
    }

    fn of(samples: Pcm) -> Self {
        Self { samples: samples.into(), params: SoundParams { volume: 1.0, pan: 0.0, pitch: 1.0 } }
    }

    /// The sound at a volume from 0 to 2, where 1 is as it was recorded. NaN is silent.
    #[must_use]
    pub fn volume(&self, volume: f32) -> Self {
        self.with(SoundParams { volume: clamp_volume(volume), ..self.params })
    }

    /// The sound at a place from -1, the left, to 1, the right. NaN is the middle.
    #[must_use]
    pub fn pan(&self, pan: f32) -> Self {
        self.with(SoundParams { pan: if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) }, ..self.params })
    }

    /// The sound at a speed from 1/16 to 16, where 2 is an octave higher and half as long. NaN is 1.
    #[must_use]
    pub fn pitch(&self, pitch: f32) -> Self {
        self.with(SoundParams { pitch: Pitch::new(pitch).factor(), ..self.params })
    }

    fn with(&self, params: SoundParams) -> Self {
        Self { samples: Arc::clone(&self.samples), params }
    }

    /// Its volume, pan and pitch.
    pub fn params(&self) -> SoundParams {
        self.params
    }

    /// Whether both come from one loaded sound, whatever their volume, pan and pitch.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.samples, &other.samples)
    }

    pub(super) fn gain(&self) -> Gain {
        let percent = |fraction: f32| (fraction * 100.0).round() as i32;
        Gain { volume: percent(self.params.volume), pan: percent(self.params.pan) }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Sound").field("ticks", &self.samples.ticks()).field("params", &self.params).finish()
    }
}

pub(super) fn clamp_volume(volume: f32) -> f32 {
    if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 2.0) }
}

/// A piece of music, for [`Audio::play_music`](super::Audio::play_music). Copies share its notes or samples.
///
/// It repeats between its loop points, or whole if it has none. In MIDI those are controller 111, controllers
/// 116 and 117, or markers named `loopStart` and `loopEnd`. In Ogg they are the tags `LOOPSTART`, and
/// `LOOPLENGTH` or `LOOPEND`. In WAV they are the first loop of the `smpl` chunk. MP3 has none.
#[derive(Clone)]
pub struct Music {
    pub(super) song: Arc<Song>,
    pub(super) repeats: bool,
}

impl Music {
    /// From a MIDI, XMI, Ogg Vorbis, MP3 or WAV file.
    ///
    /// # Errors
    /// If the bytes are none of those, or have loop points that cannot be obeyed.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let parsed = song::parse(bytes)?;
        match parsed.bad_loop {
            Some(error) => Err(error.into()),
            None => Ok(Self::of(parsed.song)),
        }
    }

    pub(super) fn of(song: Song) -> Self {
        Self { song: song.into(), repeats: true }
    }

    /// The music as a jingle, which plays from its start to its end and does not repeat.
    #[must_use]
    pub fn once(&self) -> Self {
        Self { song: Arc::clone(&self.song), repeats: false }
    }

    /// Whether both come from one loaded piece, be it played [once](Self::once) or not.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.song, &other.song)
    }
}

impl fmt::Debug for Music {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Music").field("ticks", &self.song.ticks()).field("repeats", &self.repeats).finish()
    }
}
