//! Sounds and music in memory, whatever format they came from.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MidiEvent {
    pub micros: u64,
    pub status: u8,
    pub data: [u8; 2],
}

impl MidiEvent {
    /// How many data bytes follow a status byte.
    pub fn data_len(status: u8) -> usize {
        const PROGRAM_CHANGE: u8 = 0xC;
        const CHANNEL_PRESSURE: u8 = 0xD;

        if matches!(status >> 4, PROGRAM_CHANGE | CHANNEL_PRESSURE) { 1 } else { 2 }
    }
}

/// General MIDI music.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// In order of time.
    pub events: Vec<MidiEvent>,
    pub micros: u64,
}

/// Music, which is played in a loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Song {
    Score(Score),
    Recorded(std::sync::Arc<Pcm>),
}
