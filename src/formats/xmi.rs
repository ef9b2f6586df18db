//! Miles' XMI: MIDI on a fixed clock, with note lengths in place of note-offs.

use super::midi::{check_event_count, variable_length};
use super::{FormatError, Reader, Result};
use crate::base::{MidiEvent, Score};

/// Tempo is already worked into the delays, so tempo events are ignored.
pub const CLOCK_HZ: u64 = 120;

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

/// An AIFF recording begins in the same way.
pub fn is_xmi(bytes: &[u8]) -> bool {
    bytes.starts_with(b"FORM") && bytes.get(8..11) != Some(b"AIF")
}

pub fn parse(bytes: &[u8]) -> Result<Xmi> {
    if !bytes.starts_with(b"FORM") {
        return Err(FormatError::NotA("XMI music"));
    }
    // Only the event chunks matter, so containers are entered in place and never matched by name:
    // converters disagree on the rest.
    let mut chunks = Reader::new(bytes, "a chunk");
    let mut tracks = Vec::new();
    while chunks.rest().len() >= 8 {
        let (tag, len) = (chunks.array()?, u32::from_be_bytes(chunks.array()?) as usize);
        if matches!(&tag, b"FORM" | b"CAT ") {
            chunks.skip(4);
            continue;
        }
        if &tag == b"EVNT" {
            tracks.push(chunks.clone().bytes(len)?);
        }
        chunks.skip(len).skip(len % 2);
    }
    let first = tracks.first().ok_or(FormatError::damaged("XMI music")("it has no event chunk"))?;
    let (events, ticks) = events(Reader::new(first, "an event"))?;
    Ok(Xmi { sequences: tracks.len(), events, ticks })
}

fn events(mut track: Reader) -> Result<(Vec<Event>, u64)> {
    let (mut events, mut tick, mut end) = (Vec::new(), 0, 0);
    while !track.rest().is_empty() {
        let status = track.u8()?;
        if status < 0x80 {
            tick += u64::from(status);
            continue;
        }
        end = tick;
        if status >= 0xF0 {
            let kind = (status == 0xFF).then(|| track.u8()).transpose()?;
            let len = variable_length(&mut track)?;
            track.bytes(len as usize)?;
            if kind == Some(0x2F) {
                break;
            }
        } else {
            let data = [track.u8()?, if MidiEvent::data_len(status) == 2 { track.u8()? } else { 0 }];
            let note_ticks = (status >> 4 == 9).then(|| variable_length(&mut track)).transpose()?;
            check_event_count(events.len() + 1)?;
            events.push(Event { tick, status, data, note_ticks });
        }
    }
    Ok((events, end))
}

impl Xmi {
    pub fn to_score(&self) -> Score {
        let micros = |tick: u64| tick * 1_000_000 / CLOCK_HZ;
        let mut events = Vec::new();
        for event in &self.events {
            let data = event.data.map(|byte| byte & 0x7F);
            events.push(MidiEvent { micros: micros(event.tick), status: event.status, data });
            if let Some(length) = event.note_ticks {
                let due = micros((event.tick + length).min(self.ticks));
                events.push(MidiEvent { micros: due, status: event.status & 0x8F, data: [data[0], 0] });
            }
        }
        // Being stable, this keeps an old note's off before a new one's on, and a zero-length note's after its own.
        events.sort_by_key(|event| event.micros);
        Score { events, micros: micros(self.ticks) }
    }
}
