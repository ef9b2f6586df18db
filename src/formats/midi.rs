//! Standard MIDI files, bare or in the RIFF wrapper of an `.rmi`.
//!
//! They are read here, since midly ends a track in silence at much that sequencers write and players accept.

use midly::live::LiveEvent;
use midly::{Format, Header, MetaMessage, Smf, Timing, TrackEvent, TrackEventKind};

use super::{FormatError, Reader, Result, wav, within_limit};
use crate::base::{MidiEvent, Score};

const DEFAULT_MICROS_PER_BEAT: u64 = 500_000;
/// A symphony has some hundred thousand.
const MAX_EVENTS: u64 = 2_000_000;
/// The format whose tracks are played one after another.
const SEQUENTIAL: u16 = 2;

const SYSEX: u8 = 0xF0;
const ESCAPE: u8 = 0xF7;
const META: u8 = 0xFF;
const END_OF_TRACK: u8 = 0x2F;
const TEMPO: u8 = 0x51;

enum Event {
    Channel {
        status: u8,
        data: [u8; 2],
    },
    Tempo {
        micros_per_beat: u32,
    },
    EndOfTrack,
    /// It takes time, and does nothing.
    Other,
}

pub fn is_midi(bytes: &[u8]) -> bool {
    unwrapped(bytes).starts_with(b"MThd")
}

fn unwrapped(bytes: &[u8]) -> &[u8] {
    let data = wav::riff_chunks(bytes, b"RMID").and_then(|mut chunks| chunks.find(|(tag, _)| tag == b"data"));
    data.map_or(bytes, |(_, data)| data)
}

pub fn parse(bytes: &[u8]) -> Result<Score> {
    if !is_midi(bytes) {
        return Err(FormatError::NotA("MIDI music"));
    }
    let mut chunks = chunks(unwrapped(bytes));
    let mut header = Reader::new(chunks.next().unwrap_or_default().1, "the header");
    let format = u16::from_be_bytes(header.array()?);
    let clock = Clock::of(header.skip(2).array()?)?;

    let mut timed = Vec::new();
    let mut start = 0;
    for (number, (_, track)) in (1..).zip(chunks.filter(|(tag, _)| tag == b"MTrk")) {
        let end = read_track(track, start, &mut timed).map_err(|error| match error {
            FormatError::TooLarge { .. } => error,
            _ => FormatError::damaged("MIDI music")(format!("track {number}: {error}")),
        })?;
        if format == SEQUENTIAL {
            start = end;
        }
    }
    if timed.is_empty() {
        return Err(FormatError::damaged("MIDI music")("it has no events"));
    }
    timed.sort_by_key(|&(tick, _)| tick);
    Ok(score_of(timed, clock))
}

/// A chunk that claims too much is cut to the file.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    let mut reader = Reader::new(bytes, "a chunk");
    std::iter::from_fn(move || {
        let tag = reader.array().ok()?;
        let len = u32::from_be_bytes(reader.array().ok()?) as usize;
        Some((tag, reader.bytes(len.min(reader.rest().len())).ok()?))
    })
}

/// A beat of `ticks` ticks. Where time goes by video frames, it is a second and no tempo changes it.
struct Clock {
    ticks: u64,
    fixed_micros: Option<u64>,
}

impl Clock {
    fn of([high, low]: [u8; 2]) -> Result<Self> {
        let by_frames =
            |frames: u64, micros| Self { ticks: frames * u64::from(low), fixed_micros: Some(micros) };
        let clock = match high.cast_signed() {
            0.. => Self { ticks: u16::from_be_bytes([high, low]).into(), fixed_micros: None },
            -29 => by_frames(30, 1_001_000),
            rate @ (-24 | -25 | -30) => by_frames(rate.unsigned_abs().into(), 1_000_000),
            rate => return Err(FormatError::invalid("the frame rate", rate.unsigned_abs())),
        };
        if clock.ticks == 0 {
            Err(FormatError::invalid("the number of ticks in a beat", 0))
        } else {
            Ok(clock)
        }
    }
}

/// Returns the tick that the track ends on.
fn read_track(bytes: &[u8], mut tick: u64, timed: &mut Vec<(u64, Event)>) -> Result<u64> {
    let mut track = Reader::new(bytes, "an event");
    let mut running_status = None;
    loop {
        let (delay, event) = match read_event(&mut track, &mut running_status) {
            // Old files often lack their last few bytes.
            Err(FormatError::Truncated { .. }) if track.rest().len() < 4 => return Ok(tick),
            other => other?,
        };
        tick += delay;
        let has_ended = matches!(event, Event::EndOfTrack);
        check_event_count(timed.len() + 1)?;
        timed.push((tick, event));
        if has_ended {
            return Ok(tick);
        }
    }
}

/// The standard has meta and system events cancel the running status, but files rely on its lasting.
fn read_event(track: &mut Reader, running_status: &mut Option<u8>) -> Result<(u64, Event)> {
    let delay = variable_length(track)?;
    let status = match track.clone().u8()? {
        0x80.. => track.u8()?,
        data => running_status.ok_or(FormatError::invalid("the first status byte", data))?,
    };
    let event = match status {
        META => match (track.u8()?, counted_bytes(track)?) {
            (END_OF_TRACK, _) => Event::EndOfTrack,
            (TEMPO, &[high, middle, low, ..]) => {
                Event::Tempo { micros_per_beat: u32::from_be_bytes([0, high, middle, low]) }
            }
            _ => Event::Other,
        },
        SYSEX | ESCAPE => counted_bytes(track).map(|_| Event::Other)?,
        // Messages that were meant for a cable, and were recorded with the rest.
        0xF1 | 0xF3 => track.bytes(1).map(|_| Event::Other)?,
        0xF2 => track.bytes(2).map(|_| Event::Other)?,
        0xF4.. => Event::Other,
        _ => {
            *running_status = Some(status);
            let first = track.u8()?;
            let second = if MidiEvent::data_len(status) == 2 { track.u8()? } else { 0 };
            Event::Channel { status, data: [first, second].map(|byte| byte & 0x7F) }
        }
    };
    Ok((delay, event))
}

fn counted_bytes<'a>(track: &mut Reader<'a>) -> Result<&'a [u8]> {
    let len = variable_length(track)?;
    track.bytes(len as usize)
}

pub(super) fn variable_length(track: &mut Reader) -> Result<u64> {
    let mut value = 0;
    for _ in 0..4 {
        let byte = track.u8()?;
        value = value << 7 | u64::from(byte & 0x7F);
        if byte < 0x80 {
            return Ok(value);
        }
    }
    Err(FormatError::TooLarge { what: "the number of bytes in a length", value: 5, limit: 4 })
}

pub(super) fn check_event_count(count: usize) -> Result<()> {
    within_limit("the number of events", count as u64, MAX_EVENTS).map(drop)
}

fn score_of(timed: Vec<(u64, Event)>, clock: Clock) -> Score {
    let mut score = Score { events: Vec::new(), micros: 0 };
    let mut tempo = DEFAULT_MICROS_PER_BEAT;
    let mut last_tick = 0;
    // Time is summed before it is divided, so that rounding never adds up.
    let mut scaled_micros = 0_u64;
    for (tick, event) in timed {
        scaled_micros =
            scaled_micros.saturating_add((tick - last_tick) * clock.fixed_micros.unwrap_or(tempo));
        last_tick = tick;
        score.micros = scaled_micros / clock.ticks;
        match event {
            Event::Tempo { micros_per_beat } => tempo = micros_per_beat.into(),
            Event::Channel { status, data } => {
                score.events.push(MidiEvent { micros: score.micros, status, data })
            }
            Event::EndOfTrack | Event::Other => {}
        }
    }
    score
}

/// At the default tempo, with a clock of 960 Hz that XMI's 120 Hz divides.
pub fn encode(score: &Score) -> std::io::Result<Vec<u8>> {
    const TICKS_PER_BEAT: u16 = 480;
    let mut last_tick = 0;
    let mut event_at = |micros: u64, kind| {
        let tick =
            (micros * u64::from(TICKS_PER_BEAT) + DEFAULT_MICROS_PER_BEAT / 2) / DEFAULT_MICROS_PER_BEAT;
        TrackEvent { delta: ((tick - std::mem::replace(&mut last_tick, tick)) as u32).into(), kind }
    };
    let mut track = Vec::new();
    for event in &score.events {
        if let Ok(LiveEvent::Midi { channel, message }) =
            LiveEvent::parse(&[event.status, event.data[0], event.data[1]])
        {
            track.push(event_at(event.micros, TrackEventKind::Midi { channel, message }));
        }
    }
    track.push(event_at(score.micros, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    let header = Header::new(Format::SingleTrack, Timing::Metrical(TICKS_PER_BEAT.into()));
    let mut file = Vec::new();
    Smf { header, tracks: vec![track] }.write_std(&mut file)?;
    Ok(file)
}
