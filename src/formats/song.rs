//! Music in any supported format, with the part of it that repeats.

use std::ops::Range;

use super::{Result, midi, recording, xmi};
use crate::base::{MidiEvent, Pcm, Score, Song};

const MICROS_PER_SECOND: u64 = 1_000_000;
/// RPG Maker's start of a loop. In a file that also has the controller before it, it means something else.
const RPG_MAKER_START: u8 = 111;
const TRACK_DESIGNATION: u8 = 110;
/// The values of [`xmi::LOOP_START`] that mean for ever. Any other is a number of passes.
const ENDLESS: [u8; 2] = [0, 127];
/// Encoders add and drop a few samples, so a loop may end a tenth of a second after its song.
const OVERSHOOTS_A_SECOND: u64 = 10;

pub struct ParsedSong {
    pub song: Song,
    /// Why its loop points cannot be used. The whole song then repeats.
    pub bad_loop: Option<LoopError>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LoopError {
    #[error("its tag {tag} is {value:?}, which is neither a number of samples nor a time such as 1:02.5")]
    Unreadable { tag: &'static str, value: String },
    #[error("its loop starts at {start:.3} s, which is not before the loop's end at {end:.3} s")]
    Empty { start: f64, end: f64 },
    #[error("its loop ends at {end:.3} s, and the music lasts only {length:.3} s")]
    PastTheEnd { end: f64, length: f64 },
    #[error("its controller 116 is {0}, and only an endless loop, 0 or 127, is supported")]
    Counted(u8),
}

/// In a score's microseconds or a recording's frames.
#[derive(Clone, Copy)]
struct LoopPoints {
    start: Option<u64>,
    end: Option<u64>,
}

impl LoopPoints {
    fn within(self, length: u64, units_a_second: u64) -> Result<Range<u64>, LoopError> {
        let seconds = |units: u64| units as f64 / units_a_second as f64;
        let start = self.start.unwrap_or(0);
        let end = self.end.unwrap_or(length);
        if end.saturating_sub(length) > units_a_second / OVERSHOOTS_A_SECOND {
            return Err(LoopError::PastTheEnd { end: seconds(end), length: seconds(length) });
        }
        let end = end.min(length);
        if start >= end && (start, end) != (0, length) {
            return Err(LoopError::Empty { start: seconds(start), end: seconds(end) });
        }
        Ok(start..end)
    }
}

/// Goes by the contents, since files are often renamed to suit a game.
pub fn parse(bytes: &[u8]) -> Result<ParsedSong> {
    if midi::is_midi(bytes) {
        let (score, markers) = midi::parse_with_markers(bytes)?;
        Ok(of_score(score, &markers))
    } else if xmi::is_xmi(bytes) {
        Ok(of_score(xmi::parse(bytes)?.to_score(), &[]))
    } else {
        let (sound, tags) = recording::parse_with_tags(bytes)?;
        Ok(of_recording(sound, &tags))
    }
}

fn of_score(score: Score, markers: &[midi::Marker]) -> ParsedSong {
    let points = score_points(&score.events, markers);
    let looped = points.and_then(|points| points.within(score.micros, MICROS_PER_SECOND));
    let looped_micros = looped.as_ref().map_or(0..score.micros, Range::clone);
    ParsedSong { song: Song::Score { score, looped_micros }, bad_loop: looped.err() }
}

fn of_recording(sound: Pcm, tags: &[recording::Tag]) -> ParsedSong {
    let length = sound.frames() as u64;
    let looped = tag_points(tags, sound.rate).and_then(|points| points.within(length, sound.rate.into()));
    let looped_frames = looped.as_ref().map_or(0..length, Range::clone);
    ParsedSong { song: Song::Recorded { sound: sound.into(), looped_frames }, bad_loop: looped.err() }
}

fn score_points(events: &[MidiEvent], markers: &[midi::Marker]) -> Result<LoopPoints, LoopError> {
    let all = |controller| events.iter().filter(move |event| event.controller() == Some(controller));
    let first = |controller| all(controller).next().map(|event| event.micros);
    let marked =
        |name| markers.iter().find(|marker| is_spelling_of(name, marker.text)).map(|marker| marker.micros);
    if let Some(counted) = all(xmi::LOOP_START).find(|event| !ENDLESS.contains(&event.data[1])) {
        return Err(LoopError::Counted(counted.data[1]));
    }
    let rpg_maker_start = first(RPG_MAKER_START).filter(|_| first(TRACK_DESIGNATION).is_none());
    Ok(LoopPoints {
        start: marked("LOOPSTART").or(first(xmi::LOOP_START)).or(rpg_maker_start),
        end: marked("LOOPEND").or(first(xmi::LOOP_END)),
    })
}

fn tag_points(tags: &[recording::Tag], rate: u32) -> Result<LoopPoints, LoopError> {
    let frames = |name: &'static str| {
        let Some(tag) = tags.iter().find(|tag| is_spelling_of(name, tag.key.as_bytes())) else {
            return Ok(None);
        };
        let unreadable = || LoopError::Unreadable { tag: name, value: tag.value.clone() };
        frames_of(tag.value.trim(), rate).map(Some).ok_or_else(unreadable)
    };
    let start = frames("LOOPSTART")?;
    // Editors write 0 for a length or an end that was never set.
    let length = frames("LOOPLENGTH")?.filter(|&length| length > 0);
    let end = frames("LOOPEND")?.filter(|&end| end > 0);
    Ok(LoopPoints { start, end: length.map(|length| length.saturating_add(start.unwrap_or(0))).or(end) })
}

/// Whether `text` is `name` in any case, with any spaces and punctuation, as in `Loop_Start`.
fn is_spelling_of(name: &str, text: &[u8]) -> bool {
    text.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_uppercase).eq(name.bytes())
}

/// A whole number counts frames. Anything else is seconds, after any hours and minutes.
fn frames_of(text: &str, rate: u32) -> Option<u64> {
    if let Ok(frames) = text.parse() {
        return Some(frames);
    }
    let mut seconds = 0.0;
    for part in text.split(':') {
        let value = part.parse::<f64>().ok().filter(|value| value.is_finite() && *value >= 0.0)?;
        seconds = seconds * 60.0 + value;
    }
    Some((seconds * f64::from(rate)).round() as u64)
}
