//! Sounds and music in memory, whatever format they came from.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;

/// A decoded sound effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pcm {
    /// Frames a second; never 0.
    pub rate: u32,
    pub stereo: bool,
    /// Left first, if stereo.
    pub samples: Vec<i16>,
}

impl Pcm {
    pub fn channels(&self) -> usize {
        if self.stereo { 2 } else { 1 }
    }

    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels()
    }

    pub fn ticks(&self) -> u32 {
        (self.frames() as u64 * u64::from(TICKS_PER_SECOND)).div_ceil(self.rate.into()) as u32
    }
}

/// A MIDI channel message and when it is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MidiEvent {
    pub micros: u64,
    pub status: u8,
    pub data: [u8; 2],
}

impl MidiEvent {
    /// The kinds of message.
    pub const NOTE_OFF: u8 = 0x80;
    pub const NOTE_ON: u8 = 0x90;
    pub const CONTROLLER: u8 = 0xB0;
    pub const PROGRAM: u8 = 0xC0;
    pub const PRESSURE: u8 = 0xD0;
    pub const BEND: u8 = 0xE0;
    /// A status has the kind of message in its top half, and the channel in its bottom half.
    pub const CHANNEL_BITS: u8 = 0x0F;

    /// How many data bytes follow a status byte.
    pub fn data_len(status: u8) -> usize {
        if matches!(status & !Self::CHANNEL_BITS, Self::PROGRAM | Self::PRESSURE) { 1 } else { 2 }
    }

    pub fn kind(&self) -> u8 {
        self.status & !Self::CHANNEL_BITS
    }

    pub fn channel(&self) -> u8 {
        self.status & Self::CHANNEL_BITS
    }

    /// The number of the controller that it sets.
    pub fn controller(&self) -> Option<u8> {
        (self.kind() == Self::CONTROLLER).then_some(self.data[0])
    }

    /// A note-on with no velocity ends a note.
    pub fn starts_note(&self) -> bool {
        self.kind() == Self::NOTE_ON && self.data[1] > 0
    }
}

/// General MIDI music.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// In order of time.
    pub events: Vec<MidiEvent>,
    pub micros: u64,
}

/// Music, and the part of it that repeats. That part is empty only if the whole is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Song {
    Score { score: Score, looped_micros: Range<u64> },
    Recorded { sound: Arc<Pcm>, looped_frames: Range<u64> },
}

impl Song {
    /// From its start to its end, with no repeat.
    pub fn ticks(&self) -> u64 {
        match self {
            Self::Score { score, .. } => {
                score.micros.saturating_mul(TICKS_PER_SECOND.into()).div_ceil(1_000_000)
            }
            Self::Recorded { sound, .. } => sound.ticks().into(),
        }
    }
}
