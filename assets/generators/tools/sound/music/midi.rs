//! Turns a song into a Standard MIDI File with a track for each player.

use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, Track, TrackEvent, TrackEventKind};

use super::arrange::{Arrangement, Part};
use super::error::ScoreError;
use super::notation::EIGHTH;
use super::score::{Metre, Song};

const MELODIC_CHANNELS: usize = 15;
const DRUM_CHANNEL: u8 = 9;
const DRUM_VOLUME: u8 = 66;
const VOLUME_CONTROLLER: u8 = 7;
const PAN_CONTROLLER: u8 = 10;
const CENTRE: u8 = 64;
const MICROSECONDS_PER_MINUTE: u32 = 60_000_000;
const THIRTY_SECONDS_PER_QUARTER: u8 = 8;

impl Song {
    pub fn to_midi(&self) -> Result<Smf<'static>, ScoreError> {
        let Arrangement { parts, drums, length, .. } = Arrangement::of(self)?;
        if parts.len() > MELODIC_CHANNELS {
            return Err(ScoreError::TooManyPlayers);
        }
        let mut tracks = vec![self.conductor_track(length)];
        for (channel, (player, part)) in (0..).filter(|&channel| channel != DRUM_CHANNEL).zip(&parts) {
            tracks.push(track(channel, setup(player.program, player.volume, player.pan), part, length));
        }
        tracks.push(track(DRUM_CHANNEL, setup(0, DRUM_VOLUME, CENTRE), &drums, length));
        Ok(Smf {
            header: Header::new(Format::Parallel, Timing::Metrical((2 * EIGHTH as u16).into())),
            tracks,
        })
    }

    fn conductor_track(&self, length: u32) -> Track<'static> {
        let Metre { numerator, denominator_log2, clocks_per_beat } = self.metre;
        let signature = MetaMessage::TimeSignature(
            numerator,
            denominator_log2,
            clocks_per_beat,
            THIRTY_SECONDS_PER_QUARTER,
        );
        vec![
            meta(0, MetaMessage::TrackName(self.name.as_bytes())),
            meta(0, signature),
            meta(0, MetaMessage::Tempo((MICROSECONDS_PER_MINUTE / self.quarter_notes_per_minute).into())),
            meta(length, MetaMessage::EndOfTrack),
        ]
    }
}

fn meta(delta: u32, message: MetaMessage<'static>) -> TrackEvent<'static> {
    TrackEvent { delta: delta.into(), kind: TrackEventKind::Meta(message) }
}

fn setup(program: u8, volume: u8, pan: u8) -> [MidiMessage; 3] {
    let control =
        |number: u8, value: u8| MidiMessage::Controller { controller: number.into(), value: value.into() };
    [
        MidiMessage::ProgramChange { program: program.into() },
        control(VOLUME_CONTROLLER, volume),
        control(PAN_CONTROLLER, pan),
    ]
}

fn track(channel: u8, setup: [MidiMessage; 3], part: &Part, length: u32) -> Track<'static> {
    // Velocity 0 ends a note, keeps the running status, and sorts before a note that starts on the same tick.
    let mut edges: Vec<_> = part
        .iter()
        .flat_map(|&(note, velocity)| {
            [(note.start, velocity.min(127), note.key), (note.start + note.length, 0, note.key)]
        })
        .collect();
    edges.sort_unstable();
    let notes = edges
        .into_iter()
        .map(|(tick, velocity, key)| (tick, MidiMessage::NoteOn { key: key.into(), vel: velocity.into() }));

    let mut events = Vec::new();
    let mut now = 0;
    for (tick, message) in setup.into_iter().map(|message| (0, message)).chain(notes) {
        events.push(TrackEvent {
            delta: (tick - now).into(),
            kind: TrackEventKind::Midi { channel: channel.into(), message },
        });
        now = tick;
    }
    events.push(meta(length - now, MetaMessage::EndOfTrack));
    events
}
