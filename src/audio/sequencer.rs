//! Plays a song, a block at a time: a score into a synthesiser, or a recording as a voice.

use std::ops::Range;
use std::sync::Arc;

use super::synth::Synth;
use super::voice::Voice;
use super::{BLOCK_FRAMES, StereoFrame, joint};
use crate::base::{MidiEvent, Score, Song};
use crate::game::{Gain, Pitch, Playback};

/// Recordings are mastered to full scale, and must leave room for effects.
const RECORDING_GAIN: Gain = Gain { volume: 55, pan: 0 };

/// The most events at one time, and in each block after that: ten times what a MIDI cable carries. The rest
/// wait, so that a song of no length or of a million notes at once costs no more than any other.
const BURST_EVENTS: usize = 2048;
const EVENTS_A_BLOCK: usize = 32;

pub struct Sequencer {
    synth: Box<dyn Synth>,
    rate: u32,
    source: Source,
}

enum Source {
    Silence,
    Score(ScoreCursor),
    Recording(Voice),
}

impl Sequencer {
    pub fn new(synth: Box<dyn Synth>, rate: u32) -> Self {
        Self { synth, rate, source: Source::Silence }
    }

    pub fn start(&mut self, music: Option<&Playback>) {
        self.synth.reset();
        self.source = match music.map(|music| (&*music.song, music.repeats)) {
            None => Source::Silence,
            Some((Song::Score { score, looped_micros }, repeats)) => {
                Source::Score(ScoreCursor::new(score, repeats.then(|| looped_micros.clone())))
            }
            Some((Song::Recorded { sound, looped_frames }, repeats)) => {
                let looped =
                    if repeats { looped_frames.start as usize..looped_frames.end as usize } else { 0..0 };
                let voice = Voice::new(Arc::clone(sound), RECORDING_GAIN, Pitch::ORIGINAL, self.rate);
                Source::Recording(voice.looping(looped))
            }
        };
    }

    pub fn next_block(&mut self) -> [StereoFrame; BLOCK_FRAMES] {
        let mut block = [[0.0; 2]; BLOCK_FRAMES];
        match &mut self.source {
            Source::Silence => {}
            Source::Score(cursor) => {
                cursor.play_block(&mut *self.synth, self.rate);
                self.synth.render(&mut block);
            }
            Source::Recording(voice) => _ = voice.mix(&mut block),
        }
        block
    }
}

/// A place in a score.
struct ScoreCursor {
    /// Up to the end of the loop, and then those of the joint.
    events: Vec<MidiEvent>,
    next_event: usize,
    looped_micros: Option<Range<u64>>,
    first_looped_event: usize,
    frames: u64,
    /// The length of the passes so far. Time itself never restarts, so no rounding adds up.
    repeated_micros: u64,
    /// How many events may be sent now.
    allowance: usize,
}

impl ScoreCursor {
    fn new(score: &Score, looped_micros: Option<Range<u64>>) -> Self {
        let Range { start, end } = looped_micros.clone().unwrap_or(0..score.micros);
        let count_before = |micros| score.events.partition_point(|event| event.micros < micros);
        // What is due at the very end of a loop belongs to the music after it, if there is any.
        let played = if end < score.micros { &score.events[..count_before(end)] } else { &score.events };
        let (intro, body) = played.split_at(count_before(start));
        Self {
            events: [played, &joint::events(intro, body, end)].concat(),
            next_event: 0,
            looped_micros,
            first_looped_event: intro.len(),
            frames: 0,
            repeated_micros: 0,
            allowance: BURST_EVENTS,
        }
    }

    /// It jumps back at most once, however short the loop is.
    fn play_block(&mut self, synth: &mut dyn Synth, rate: u32) {
        let elapsed_micros = self.frames * 1_000_000 / u64::from(rate);
        self.frames += BLOCK_FRAMES as u64;
        self.allowance = (self.allowance + EVENTS_A_BLOCK).min(BURST_EVENTS);
        self.send_due(elapsed_micros - self.repeated_micros, synth);
        if let Some(looped) = &self.looped_micros
            && self.next_event == self.events.len()
            && elapsed_micros - self.repeated_micros >= looped.end
        {
            self.repeated_micros += looped.end - looped.start;
            self.next_event = self.first_looped_event;
            self.send_due(elapsed_micros - self.repeated_micros, synth);
        }
    }

    fn send_due(&mut self, now: u64, synth: &mut dyn Synth) {
        let due = self.events[self.next_event..].iter().take_while(|event| event.micros <= now);
        for event in due.take(self.allowance) {
            synth.send(event);
            self.next_event += 1;
            self.allowance -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use super::*;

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
        let score = Score { events: events.clone(), micros: 0 };
        sequencer.start(Some(&Playback::looped(&Arc::new(Song::Score { score, looped_micros: 0..0 }))));
        for _ in 0..40 {
            sequencer.next_block();
        }
        let sent = Vec::from_iter(sent.try_iter());
        assert!(sent.starts_with(&events) && sent.len() <= BURST_EVENTS + 40 * EVENTS_A_BLOCK);
    }

    /// Each event is its time in milliseconds, its status and its data. Returns those that were sent.
    fn play(
        events: &[(u64, u8, [u8; 2])],
        looped_millis: Range<u64>,
        blocks: u64,
    ) -> Vec<(u64, u8, [u8; 2])> {
        let event = |&(millis, status, data): &(u64, _, _)| MidiEvent { micros: millis * 1000, status, data };
        let score = Score { events: events.iter().map(event).collect(), micros: 1_000_000 };
        let looped_micros = looped_millis.start * 1000..looped_millis.end * 1000;
        let (synth, sent) = channel();
        let mut sequencer = Sequencer::new(Box::new(synth), 48_000);
        sequencer.start(Some(&Playback::looped(&Arc::new(Song::Score { score, looped_micros }))));
        let mut played = Vec::new();
        for block in 0..blocks {
            sequencer.next_block();
            let millis = block * BLOCK_FRAMES as u64 / 48;
            played.extend(sent.try_iter().map(|event| (millis, event.status, event.data)));
        }
        played
    }

    #[test]
    fn a_loop_ends_what_is_held_and_begins_each_pass_as_it_began_the_first() {
        let events = [
            (0, 0xC0, [10, 0]),
            (0, 0xB0, [7, 90]),
            (80, 0xB0, [10, 20]),
            (80, 0x90, [60, 100]),
            (120, 0xB0, [0, 8]),
            (120, 0xB0, [7, 30]),
            (120, 0xB0, [10, 99]),
            (120, 0xB0, [64, 127]),
            (120, 0xC0, [50, 0]),
            (120, 0xE0, [0, 0]),
            (160, 0x90, [72, 100]),
            (200, 0x80, [60, 0]),
        ];
        let played = play(&events, 80..160, 61);
        assert_eq!(played[..10], events[..10]);
        let joint = [
            (0x80, [60, 0]),
            (0xB0, [0, 0]),
            (0xB0, [7, 90]),
            (0xB0, [64, 0]),
            (0xC0, [10, 0]),
            (0xE0, [0, 64]),
            (0xB0, [10, 20]),
            (0x90, [60, 100]),
        ];
        assert_eq!(played[10..], joint.map(|(status, data)| (160, status, data)));
    }

    #[test]
    fn a_loop_keeps_time_over_a_thousand_passes() {
        let played = play(&[(10, 0x90, [60, 100]), (20, 0x80, [60, 0])], 10..47, 14_000);
        let starts = Vec::from_iter(played.iter().filter(|event| event.1 == 0x90).map(|event| event.0));
        assert!(starts.len() > 1000);
        assert!((0..).zip(starts).all(|(pass, millis)| (0..3).contains(&(millis - (10 + 37 * pass)))));
    }
}
