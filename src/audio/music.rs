//! Plays a song's events into a synthesiser, round and round.

use std::sync::Arc;

use super::StereoFrame;
use super::synth::Synth;
use crate::base::{MidiEvent, Song};

/// Events land on block boundaries, which are under 3 ms apart.
pub const BLOCK_FRAMES: usize = 128;

pub struct Sequencer {
    synth: Box<dyn Synth>,
    rate: u32,
    song: Option<Arc<Song>>,
    next_event: usize,
    frames: u64,
}

impl Sequencer {
    pub fn new(synth: Box<dyn Synth>, rate: u32) -> Self {
        Self { synth, rate, song: None, next_event: 0, frames: 0 }
    }

    pub fn play(&mut self, song: Option<&Arc<Song>>) {
        if song.map(Arc::as_ptr) != self.song.as_ref().map(Arc::as_ptr) {
            (self.song, self.next_event, self.frames) = (song.cloned(), 0, 0);
            self.synth.reset();
        }
    }

    pub fn next_block(&mut self) -> [StereoFrame; BLOCK_FRAMES] {
        let mut block = [[0.0; 2]; BLOCK_FRAMES];
        let Some(song) = &self.song else { return block };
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
