//! Plays a song's events into a synthesiser, round and round.

use std::sync::Arc;

use super::StereoFrame;
use super::synth::Synth;
use super::voice::{Lease, Voice};
use crate::base::{MidiEvent, Song};
use crate::game::Gain;

/// Events land on block boundaries, which are under 3 ms apart.
pub const BLOCK_FRAMES: usize = 128;

/// Recordings are mastered to full scale, and must leave room for effects.
const RECORDING_GAIN: Gain = Gain { volume: 55, pan: 0 };

pub struct Sequencer {
    synth: Box<dyn Synth>,
    rate: u32,
    song: Option<Arc<Song>>,
    next_event: usize,
    frames: u64,
    recording: Option<Voice>,
}

impl Sequencer {
    pub fn new(synth: Box<dyn Synth>, rate: u32) -> Self {
        Self { synth, rate, song: None, next_event: 0, frames: 0, recording: None }
    }

    pub fn play(&mut self, song: Option<&Arc<Song>>) {
        if song.map(Arc::as_ptr) != self.song.as_ref().map(Arc::as_ptr) {
            (self.song, self.next_event, self.frames) = (song.cloned(), 0, 0);
            self.synth.reset();
            self.recording = match song.map(Arc::as_ref) {
                Some(Song::Recorded(sound)) => Some(Voice::new(
                    Arc::clone(sound),
                    RECORDING_GAIN,
                    Some(Lease { key: 0, frames: usize::MAX }),
                    self.rate,
                )),
                _ => None,
            };
        }
    }

    pub fn next_block(&mut self) -> [StereoFrame; BLOCK_FRAMES] {
        let mut block = [[0.0; 2]; BLOCK_FRAMES];
        if let Some(recording) = &mut self.recording {
            recording.mix(&mut block);
        }
        let Some(Song::Score(song)) = self.song.as_deref() else { return block };
        let now = self.frames * 1_000_000 / u64::from(self.rate);
        let is_due = |event: &&MidiEvent| event.micros <= now;
        while let Some(event) = song.events.get(self.next_event).filter(is_due) {
            self.synth.send(event);
            self.next_event += 1;
        }
        self.frames += BLOCK_FRAMES as u64;
        if now >= song.micros {
            (self.next_event, self.frames) = (0, 0);
        }
        self.synth.render(&mut block);
        block
    }
}
