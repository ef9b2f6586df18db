//! Miles' XMI: MIDI on a fixed clock, with note lengths in place of note-offs.

use super::midi::{
    DATA_BITS, END_OF_TRACK, FIRST_STATUS, META, SYSEX, channel_data, check_event_count, counted_bytes,
    variable_length,
};
use super::{FormatError, Reader, Result};
use crate::base::{MidiEvent, Score};

/// Tempo is already worked into the delays, so tempo events are ignored.
pub const CLOCK_HZ: u64 = 120;

/// The controllers that Miles' driver takes for the start and the end of a loop.
pub(super) const LOOP_START: u8 = 116;
pub(super) const LOOP_END: u8 = 117;
/// A chunk's tag and its length.
const CHUNK_HEADER_BYTES: usize = 8;

#[derive(Clone, Debug)]
pub struct Xmi {
    pub sequences: usize,
    /// The channel messages of the first sequence.
    pub events: Vec<Event>,
    pub ticks: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub tick: u64,
    pub status: u8,
    pub data: [u8; 2],
    /// Present on a note-on.
    pub note_ticks: Option<u64>,
}

impl Event {
    pub fn is_loop_point(&self) -> bool {
        self.status & !MidiEvent::CHANNEL_BITS == MidiEvent::CONTROLLER
            && matches!(self.data[0], LOOP_START | LOOP_END)
    }
}

/// An AIFF recording begins in the same way.
pub fn is_xmi(bytes: &[u8]) -> bool {
    bytes.starts_with(b"FORM") && bytes.get(8..11) != Some(b"AIF")
}

pub fn parse(bytes: &[u8]) -> Result<Xmi> {
    if !bytes.starts_with(b"FORM") {
        return Err(FormatError::NotA("XMI music"));
    }
    let tracks = event_chunks(bytes)?;
    let first = tracks
        .first()
        .ok_or(FormatError::Inconsistent { what: "XMI music", problem: "it has no event chunk" })?;
    let mut xmi = Xmi { sequences: tracks.len(), events: Vec::new(), ticks: 0 };
    xmi.read_events(Reader::new(first, "an event"))?;
    Ok(xmi)
}

/// Only these matter, so containers are entered in place and never matched by name: converters disagree on
/// the rest.
fn event_chunks(bytes: &[u8]) -> Result<Vec<&[u8]>> {
    let mut chunks = Reader::new(bytes, "a chunk");
    let mut tracks = Vec::new();
    while chunks.rest().len() >= CHUNK_HEADER_BYTES {
        let tag = chunks.array()?;
        let len = u32::from_be_bytes(chunks.array()?) as usize;
        if matches!(&tag, b"FORM" | b"CAT ") {
            chunks.skip(4); // The container's kind.
            continue;
        }
        if &tag == b"EVNT" {
            tracks.push(chunks.clone().bytes(len)?);
        }
        // Chunks are padded to an even length.
        chunks.skip(len).skip(len % 2);
    }
    Ok(tracks)
}

impl Xmi {
    /// Unlike MIDI's, a track has no running status, and each byte of data between its events is a delay.
    fn read_events(&mut self, mut track: Reader) -> Result<()> {
        let mut tick = 0;
        while !track.rest().is_empty() {
            let status = track.u8()?;
            if status < FIRST_STATUS {
                tick += u64::from(status);
                continue;
            }
            self.ticks = tick;
            if status == META {
                let kind = track.u8()?;
                counted_bytes(&mut track)?;
                if kind == END_OF_TRACK {
                    break;
                }
            } else if status >= SYSEX {
                counted_bytes(&mut track)?;
            } else {
                let data = channel_data(status, &mut track)?;
                let is_note_on = status & !MidiEvent::CHANNEL_BITS == MidiEvent::NOTE_ON;
                let note_ticks = if is_note_on { Some(variable_length(&mut track)?) } else { None };
                check_event_count(self.events.len() + 1)?;
                self.events.push(Event { tick, status, data, note_ticks });
            }
        }
        Ok(())
    }

    pub fn to_score(&self) -> Score {
        let micros = |tick: u64| tick * 1_000_000 / CLOCK_HZ;
        let mut events = Vec::new();
        for event in &self.events {
            let data = event.data.map(|byte| byte & DATA_BITS);
            events.push(MidiEvent { micros: micros(event.tick), status: event.status, data });
            if let Some(length) = event.note_ticks {
                let due = micros((event.tick + length).min(self.ticks));
                events.push(MidiEvent {
                    micros: due,
                    status: MidiEvent::NOTE_OFF | (event.status & MidiEvent::CHANNEL_BITS),
                    data: [data[0], 0],
                });
            }
        }
        // Being stable, this keeps an old note's off before a new one's on, and a zero-length note's after its own.
        events.sort_by_key(|event| event.micros);
        Score { events, micros: micros(self.ticks) }
    }
}
