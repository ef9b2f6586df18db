//! Plays a song's events into a synthesiser, in a loop.

use std::sync::Arc;

use super::synth::Synth;
use super::voice::{LoopLease, Voice};
use super::{BLOCK_FRAMES, StereoFrame};
use crate::base::{MidiEvent, Song};
use crate::game::Gain;

/// Recordings are mastered to full scale, and must leave room for effects.
const RECORDING_GAIN: Gain = Gain { volume: 55, pan: 0 };

/// The most events at one time, and in each block after that: ten times what a MIDI cable carries. The rest
/// wait, so that a song of no length or of a million notes at once costs no more than any other.
const BURST_EVENTS: usize = 2048;
const EVENTS_A_BLOCK: usize = 32;

pub struct Sequencer {
    synth: Box<dyn Synth>,
    rate: u32,
    song: Option<Arc<Song>>,
    next_event: usize,
    frames: u64,
    /// How many events may be sent now.
    allowance: usize,
    recording: Option<Voice>,
}

impl Sequencer {
    pub fn new(synth: Box<dyn Synth>, rate: u32) -> Self {
        Self { synth, rate, song: None, next_event: 0, frames: 0, allowance: BURST_EVENTS, recording: None }
    }

    pub fn play(&mut self, song: Option<&Arc<Song>>) {
        if song.map(Arc::as_ptr) == self.song.as_ref().map(Arc::as_ptr) {
            return;
        }
        self.song = song.cloned();
        self.rewind();
        self.synth.reset();
        self.recording = None;
        if let Some(Song::Recorded(sound)) = song.map(Arc::as_ref) {
            let for_ever = LoopLease { key: 0, frames: usize::MAX };
            self.recording = Some(Voice::new(Arc::clone(sound), RECORDING_GAIN, Some(for_ever), self.rate));
        }
    }

    fn rewind(&mut self) {
        self.next_event = 0;
        self.frames = 0;
    }

    pub fn next_block(&mut self) -> [StereoFrame; BLOCK_FRAMES] {
        let mut block = [[0.0; 2]; BLOCK_FRAMES];
        if let Some(recording) = &mut self.recording {
            recording.mix(&mut block);
        }
        let Some(Song::Score(song)) = self.song.as_deref() else { return block };
        let now = self.frames * 1_000_000 / u64::from(self.rate);
        let is_due = |event: &&MidiEvent| event.micros <= now;
        self.allowance = (self.allowance + EVENTS_A_BLOCK).min(BURST_EVENTS);
        for event in song.events[self.next_event..].iter().take_while(is_due).take(self.allowance) {
            self.synth.send(event);
            self.next_event += 1;
            self.allowance -= 1;
        }
        self.frames += BLOCK_FRAMES as u64;
        if now >= song.micros && self.next_event == song.events.len() {
            self.rewind();
        }
        self.synth.render(&mut block);
        block
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use super::*;
    use crate::base::Score;

    impl Synth for Sender<MidiEvent> {
        fn send(&mut self, event: &MidiEvent) {
            Sender::send(self, *event).unwrap();
        }

        fn render(&mut self, _: &mut [StereoFrame; BLOCK_FRAMES]) {}

        fn reset(&mut self) {}
    }

    #[test]
    fn a_flood_of_events_is_spread_out_and_none_is_lost() {
        let note = |key: u32| MidiEvent { micros: 0, status: 0x90, data: [(key % 127) as u8, 100] };
        let events = Vec::from_iter((0..3000).map(note));
        let (synth, sent) = channel();
        let mut sequencer = Sequencer::new(Box::new(synth), 48_000);
        sequencer.play(Some(&Arc::new(Song::Score(Score { events: events.clone(), micros: 0 }))));
        for _ in 0..40 {
            sequencer.next_block();
        }
        let sent = Vec::from_iter(sent.try_iter());
        assert!(sent.starts_with(&events) && sent.len() <= BURST_EVENTS + 40 * EVENTS_A_BLOCK);
    }
}
