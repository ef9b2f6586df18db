//! Turns a song into a Standard MIDI File with a track for each player.

use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, Track, TrackEvent, TrackEventKind};

use super::arrange::{Arrangement, Part};
use super::notation::EIGHTH;
use super::score::{Metre, Song};

const DRUM_CHANNEL: u8 = 9;
const DRUM_VOLUME: u8 = 66;
const VOLUME: u8 = 7;
const PAN: u8 = 10;
const CENTRE: u8 = 64;

impl Song {
    pub fn to_midi(&self) -> Result<Smf<'static>, String> {
        let Arrangement { parts, drums, length, .. } = Arrangement::of(self)?;
        if parts.len() > 15 {
            return Err("there are more players than channels".into());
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
        let signature = match self.metre {
            Metre::FourFour => MetaMessage::TimeSignature(4, 2, 24, 8),
            Metre::SixEight => MetaMessage::TimeSignature(6, 3, 36, 8),
        };
        vec![
            meta(0, MetaMessage::TrackName(self.name.as_bytes())),
            meta(0, signature),
            meta(0, MetaMessage::Tempo((60_000_000 / self.quarters_a_minute).into())),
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
    [MidiMessage::ProgramChange { program: program.into() }, control(VOLUME, volume), control(PAN, pan)]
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
