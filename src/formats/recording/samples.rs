//! Gathers decoded samples into one sound, within the limits on its length.

use std::fmt::Display;

use symphonia::core::audio::GenericAudioBufferRef;

use crate::base::Pcm;
use crate::formats::{FormatError, Result};

/// A recording is held in memory whole. The limits are in minutes of stereo at 48 kHz.
const MAX_MINUTES_EACH: usize = 25;
const MAX_MINUTES_TOGETHER: usize = 30;
const SAMPLES_A_MINUTE: usize = 60 * 48_000 * 2;
const MIN_RATE_HZ: u32 = 1000;
const MAX_RATE_HZ: u32 = 768_000;

/// The error for a format or a codec that is known, and is not read.
pub fn unsupported(name: impl Display) -> FormatError {
    FormatError::Unsupported(format!("{name} (convert it to Ogg Vorbis, MP3 or plain WAV)"))
}

fn too_long(what: impl Display) -> FormatError {
    FormatError::Unsupported(format!("{what} (as 48 kHz stereo)"))
}

pub struct VorbisComment {
    pub key: String,
    pub value: String,
}

/// Channels past the second are dropped.
pub struct SampleSink<'a> {
    pub tags: Vec<VorbisComment>,
    sound: Option<Pcm>,
    /// Of all the recordings that are held together with this one.
    total_samples: &'a mut usize,
    /// Kept from one packet to the next, for its memory.
    interleaved: Vec<i16>,
}

impl<'a> SampleSink<'a> {
    pub fn new(total_samples: &'a mut usize) -> Self {
        Self { tags: Vec::new(), sound: None, total_samples, interleaved: Vec::new() }
    }

    pub fn finish(self) -> Result<(Pcm, Vec<VorbisComment>)> {
        let sound = self
            .sound
            .ok_or(FormatError::Inconsistent { what: "recording", problem: "it holds no sound" })?;
        Ok((sound, self.tags))
    }

    /// `samples` holds that many whole frames.
    pub fn add(
        &mut self,
        rate: u32,
        channels: usize,
        frames: usize,
        samples: impl Iterator<Item = i16>,
    ) -> Result<()> {
        if !(MIN_RATE_HZ..=MAX_RATE_HZ).contains(&rate) {
            return Err(FormatError::invalid_value("the sample rate", rate));
        }
        let sound = self.sound.get_or_insert(Pcm { rate, stereo: channels > 1, samples: Vec::new() });
        if sound.rate != rate {
            return Err(unsupported("a recording whose sample rate changes"));
        }

        let kept_channels = sound.channels();
        let added = frames * kept_channels;
        if sound.samples.len() + added > MAX_MINUTES_EACH * SAMPLES_A_MINUTE {
            return Err(too_long(format!("a recording of over {MAX_MINUTES_EACH} minutes")));
        }
        if *self.total_samples + added > MAX_MINUTES_TOGETHER * SAMPLES_A_MINUTE {
            return Err(too_long(format!("over {MAX_MINUTES_TOGETHER} minutes of sound effects in all")));
        }
        *self.total_samples += added;

        sound.samples.reserve(added);
        for (sample, channel) in samples.zip((0..channels).cycle()) {
            if channel < kept_channels {
                sound.samples.push(sample);
            }
            // An MP3 that was joined from several may turn to mono part of the way.
            if channels < kept_channels {
                sound.samples.push(sample);
            }
        }
        Ok(())
    }

    /// Takes no more than the first `max_frames` frames.
    pub fn add_decoded(&mut self, decoded: &GenericAudioBufferRef, max_frames: usize) -> Result<()> {
        let channels = decoded.spec().channels().count();
        let frames = decoded.frames().min(max_frames);
        let mut interleaved = std::mem::take(&mut self.interleaved);
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let samples = interleaved.iter().copied().take(frames * channels);
        self.add(decoded.spec().rate(), channels, frames, samples)?;
        self.interleaved = interleaved;
        Ok(())
    }
}
