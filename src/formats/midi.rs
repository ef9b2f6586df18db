//! Standard MIDI files, bare or in the RIFF wrapper of an `.rmi`.
//!
//! They are read here, since midly ends a track in silence at much that sequencers write and players accept.

use super::{FormatError, Reader, Result, check_limit, riff};
use crate::base::{MidiEvent, Score};

const DEFAULT_MICROS_PER_BEAT: u64 = 500_000;
/// A symphony has some hundred thousand.
const MAX_EVENTS: u64 = 2_000_000;
/// The format whose tracks are played one after another.
const SEQUENTIAL: u16 = 2;

/// A byte from this up is a status, and any below it is data.
pub(super) const FIRST_STATUS: u8 = 0x80;
pub(super) const DATA_BITS: u8 = 0x7F;
/// The statuses of the messages that are for no channel.
pub(super) const SYSEX: u8 = 0xF0;
const TIME_CODE: u8 = 0xF1;
const SONG_POSITION: u8 = 0xF2;
const SONG_SELECT: u8 = 0xF3;
const ESCAPE: u8 = 0xF7;
pub(super) const META: u8 = 0xFF;
/// The kinds of meta event.
pub(super) const END_OF_TRACK: u8 = 0x2F;
const TEXT: u8 = 0x01;
const MARKER: u8 = 0x06;
const CUE_POINT: u8 = 0x07;
const TEMPO: u8 = 0x51;

const WHAT: &str = "MIDI music";
const MAX_LENGTH_BYTES: u64 = 4;
/// Old files often lack their last few bytes. A track that is cut within fewer than these has simply ended.
const MIN_EVENT_BYTES: usize = 4;

#[derive(Debug, thiserror::Error)]
#[error("track {number}: {cause}")]
struct TrackError {
    number: usize,
    cause: FormatError,
}

/// A name that the composer gave to a moment.
pub(super) struct Marker<'a> {
    pub micros: u64,
    pub text: &'a [u8],
}

struct TimedEvent<'a> {
    tick: u64,
    event: Event<'a>,
}

enum Event<'a> {
    Channel {
        status: u8,
        data: [u8; 2],
    },
    Tempo {
        micros_per_beat: u32,
    },
    Marker(&'a [u8]),
    EndOfTrack,
    /// It takes time, and does nothing.
    Other,
}

pub fn is_midi(bytes: &[u8]) -> bool {
    unwrapped(bytes).starts_with(b"MThd")
}

fn unwrapped(bytes: &[u8]) -> &[u8] {
    if riff::has_form(bytes, b"RMID") { riff::find_chunk(bytes, b"data").unwrap_or(bytes) } else { bytes }
}

pub fn parse(bytes: &[u8]) -> Result<Score> {
    Ok(parse_with_markers(bytes)?.0)
}

pub(super) fn parse_with_markers(bytes: &[u8]) -> Result<(Score, Vec<Marker<'_>>)> {
    if !is_midi(bytes) {
        return Err(FormatError::NotA("MIDI music"));
    }
    let mut chunks = chunks(unwrapped(bytes));
    let (_, header) = chunks.next().unwrap_or_default();
    let mut header = Reader::new(header, "the header");
    let format = u16::from_be_bytes(header.array()?);
    header.skip(2); // The number of tracks.
    let clock = Clock::of(header.array()?)?;

    let mut events = Vec::new();
    let mut start_tick = 0;
    for (number, (_, track)) in (1..).zip(chunks.filter(|(tag, _)| tag == b"MTrk")) {
        let end_tick = read_track(track, start_tick, &mut events).map_err(|cause| match cause {
            FormatError::TooLarge { .. } => cause,
            _ => FormatError::undecodable(WHAT)(TrackError { number, cause }),
        })?;
        if format == SEQUENTIAL {
            start_tick = end_tick;
        }
    }
    if events.is_empty() {
        return Err(FormatError::Inconsistent { what: WHAT, problem: "it has no events" });
    }
    events.sort_by_key(|event| event.tick);
    Ok(score_of(events, clock))
}

/// Each chunk's tag and body. One that claims too much is cut to the file.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    let mut reader = Reader::new(bytes, "a chunk");
    std::iter::from_fn(move || {
        let tag = reader.array().ok()?;
        let len = u32::from_be_bytes(reader.array().ok()?) as usize;
        Some((tag, reader.bytes(len.min(reader.rest().len())).ok()?))
    })
}

/// Where time goes by video frames, a beat is a second and no tempo changes it.
struct Clock {
    ticks_per_beat: u64,
    fixed_micros_per_beat: Option<u64>,
}

impl Clock {
    /// A negative first byte is a frame rate, and the second is then the ticks in a frame.
    fn of([high, low]: [u8; 2]) -> Result<Self> {
        let clock = match high.cast_signed() {
            0.. => {
                Self { ticks_per_beat: u16::from_be_bytes([high, low]).into(), fixed_micros_per_beat: None }
            }
            // This is NTSC's rate, whose thirty frames take a little over a second.
            -29 => Self::by_frames(30, low, 1_001_000),
            rate @ (-24 | -25 | -30) => Self::by_frames(rate.unsigned_abs(), low, 1_000_000),
            rate => return Err(FormatError::invalid_value("the frame rate", rate.unsigned_abs())),
        };
        if clock.ticks_per_beat == 0 {
            return Err(FormatError::invalid_value("the number of ticks in a beat", 0));
        }
        Ok(clock)
    }

    fn by_frames(frames: u8, ticks_per_frame: u8, micros: u64) -> Self {
        Self {
            ticks_per_beat: u64::from(frames) * u64::from(ticks_per_frame),
            fixed_micros_per_beat: Some(micros),
        }
    }
}

/// Returns the tick that the track ends on.
fn read_track<'a>(bytes: &'a [u8], mut tick: u64, events: &mut Vec<TimedEvent<'a>>) -> Result<u64> {
    let mut track = Reader::new(bytes, "an event");
    let mut running_status = None;
    loop {
        let (delay, event) = match read_event(&mut track, &mut running_status) {
            Err(FormatError::Truncated { .. }) if track.rest().len() < MIN_EVENT_BYTES => return Ok(tick),
            other => other?,
        };
        tick += delay;
        let has_ended = matches!(event, Event::EndOfTrack);
        check_event_count(events.len() + 1)?;
        events.push(TimedEvent { tick, event });
        if has_ended {
            return Ok(tick);
        }
    }
}

/// Returns the ticks since the last event, and the event.
///
/// The standard has meta and system events cancel the running status, but files rely on its lasting.
fn read_event<'a>(track: &mut Reader<'a>, running_status: &mut Option<u8>) -> Result<(u64, Event<'a>)> {
    let delay = variable_length(track)?;
    let status = match track.clone().u8()? {
        FIRST_STATUS.. => track.u8()?,
        data => running_status.ok_or(FormatError::invalid_value("the first status byte", data))?,
    };
    let event = match status {
        META => match (track.u8()?, counted_bytes(track)?) {
            (END_OF_TRACK, _) => Event::EndOfTrack,
            (TEXT | MARKER | CUE_POINT, text) => Event::Marker(text),
            (TEMPO, &[high, middle, low, ..]) => {
                Event::Tempo { micros_per_beat: u32::from_be_bytes([0, high, middle, low]) }
            }
            _ => Event::Other,
        },
        SYSEX.. => {
            skip_system_message(status, track)?;
            Event::Other
        }
        _ => {
            *running_status = Some(status);
            Event::Channel { status, data: channel_data(status, track)?.map(|byte| byte & DATA_BITS) }
        }
    };
    Ok((delay, event))
}

/// Some of these were meant for a cable, and were recorded with the rest.
fn skip_system_message(status: u8, track: &mut Reader) -> Result<()> {
    match status {
        SYSEX | ESCAPE => counted_bytes(track)?,
        TIME_CODE | SONG_SELECT => track.bytes(1)?,
        SONG_POSITION => track.bytes(2)?,
        _ => &[],
    };
    Ok(())
}

/// The one or two bytes that follow the status of a channel's message.
pub(super) fn channel_data(status: u8, track: &mut Reader) -> Result<[u8; 2]> {
    let first = track.u8()?;
    let second = if MidiEvent::data_len(status) == 2 { track.u8()? } else { 0 };
    Ok([first, second])
}

pub(super) fn counted_bytes<'a>(track: &mut Reader<'a>) -> Result<&'a [u8]> {
    let len = variable_length(track)?;
    track.bytes(len as usize)
}

/// A number with seven bits in each byte. The top bit is set in all but its last.
pub(super) fn variable_length(track: &mut Reader) -> Result<u64> {
    let mut value = 0;
    for _ in 0..MAX_LENGTH_BYTES {
        let byte = track.u8()?;
        value = (value << 7) | u64::from(byte & DATA_BITS);
        if byte <= DATA_BITS {
            return Ok(value);
        }
    }
    let what = "the number of bytes in a length";
    Err(FormatError::TooLarge { what, value: MAX_LENGTH_BYTES + 1, limit: MAX_LENGTH_BYTES })
}

pub(super) fn check_event_count(count: usize) -> Result<()> {
    check_limit("the number of events", count as u64, MAX_EVENTS)?;
    Ok(())
}

fn score_of(events: Vec<TimedEvent>, clock: Clock) -> (Score, Vec<Marker>) {
    let mut markers = Vec::new();
    let mut score = Score { events: Vec::new(), micros: 0 };
    let mut tempo = DEFAULT_MICROS_PER_BEAT;
    let mut last_tick = 0;
    // Time is summed before it is divided, so that rounding never adds up.
    let mut scaled_micros = 0_u64;
    for TimedEvent { tick, event } in events {
        let micros_per_beat = clock.fixed_micros_per_beat.unwrap_or(tempo);
        scaled_micros = scaled_micros.saturating_add((tick - last_tick) * micros_per_beat);
        last_tick = tick;
        score.micros = scaled_micros / clock.ticks_per_beat;
        match event {
            Event::Tempo { micros_per_beat } => tempo = micros_per_beat.into(),
            Event::Channel { status, data } => {
                score.events.push(MidiEvent { micros: score.micros, status, data })
            }
            Event::Marker(text) => markers.push(Marker { micros: score.micros, text }),
            Event::EndOfTrack | Event::Other => {}
        }
    }
    (score, markers)
}

/// At the default tempo, with a clock of 960 Hz that XMI's 120 Hz divides.
#[cfg(feature = "games")]
pub fn encode(score: &Score) -> std::io::Result<Vec<u8>> {
    use midly::live::LiveEvent;
    use midly::{Format, Header, MetaMessage, Smf, Timing, TrackEvent, TrackEventKind};

    const TICKS_PER_BEAT: u16 = 480;

    let mut track = Vec::new();
    let mut last_tick = 0;
    let mut push = |micros: u64, kind| {
        let tick =
            (micros * u64::from(TICKS_PER_BEAT) + DEFAULT_MICROS_PER_BEAT / 2) / DEFAULT_MICROS_PER_BEAT;
        track.push(TrackEvent { delta: ((tick - last_tick) as u32).into(), kind });
        last_tick = tick;
    };
    for &MidiEvent { micros, status, data: [first, second] } in &score.events {
        if let Ok(LiveEvent::Midi { channel, message }) = LiveEvent::parse(&[status, first, second]) {
            push(micros, TrackEventKind::Midi { channel, message });
        }
    }
    push(score.micros, TrackEventKind::Meta(MetaMessage::EndOfTrack));

    let header = Header::new(Format::SingleTrack, Timing::Metrical(TICKS_PER_BEAT.into()));
    let mut file = Vec::new();
    Smf { header, tracks: vec![track] }.write_std(&mut file)?;
    Ok(file)
}
