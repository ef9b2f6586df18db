//! Music in any supported format, with the part of it that repeats.

use std::ops::Range;

use super::recording::wav::SamplerLoop;
use super::{Result, midi, recording, xmi};
use crate::base::{MidiEvent, Pcm, Score, Song};

const MICROS_PER_SECOND: u64 = 1_000_000;
/// RPG Maker's start of a loop. In a file that also has the controller before it, it means something else.
const RPG_MAKER_START: u8 = 111;
const TRACK_DESIGNATION: u8 = 110;
/// The values of [`xmi::LOOP_START`] that mean for ever. Any other is a number of passes.
const ENDLESS: [u8; 2] = [0, 127];
/// [`xmi::LOOP_END`] ends a loop only with this value or a higher one.
const LEAST_END_VALUE: u8 = 64;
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
    #[error("its loop runs backwards or counts its passes, and only an endless forward loop is supported")]
    NotPlain,
}

impl LoopError {
    /// For music that is played all the same.
    pub fn remark(&self) -> String {
        format!("{self}, so all of it repeats")
    }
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
        let (sound, comments) = recording::parse_with_comments(bytes)?;
        let points = match recording::sampler_loop(bytes) {
            Some(sampler_loop) => sampler_points(sampler_loop),
            None => tag_points(&comments, sound.rate),
        };
        Ok(of_recording(sound, points))
    }
}

/// The `bad_loop` that [`parse`] would give. Decoding takes long, so a recording's headers are asked first.
#[cfg(feature = "games")]
pub fn bad_loop(bytes: &[u8]) -> Option<LoopError> {
    let is_score = midi::is_midi(bytes) || xmi::is_xmi(bytes);
    if !is_score && recording::sampler_loop(bytes).is_none() {
        let header = recording::ogg_header(bytes)?;
        let points = tag_points(&header.comments, header.rate);
        if points.and_then(|points| points.within(header.frames, header.rate.into())).is_ok() {
            return None;
        }
    }
    parse(bytes).ok()?.bad_loop
}

fn of_score(score: Score, markers: &[midi::Marker]) -> ParsedSong {
    let points = score_points(&score.events, markers);
    let looped = points.and_then(|points| points.within(score.micros, MICROS_PER_SECOND));
    let looped_micros = looped.as_ref().map_or(0..score.micros, Range::clone);
    ParsedSong { song: Song::Score { score, looped_micros }, bad_loop: looped.err() }
}

fn of_recording(sound: Pcm, points: Result<LoopPoints, LoopError>) -> ParsedSong {
    let length = sound.frames() as u64;
    let looped = points.and_then(|points| points.within(length, sound.rate.into()));
    let looped_frames = looped.as_ref().map_or(0..length, Range::clone);
    ParsedSong { song: Song::Recorded { sound: sound.into(), looped_frames }, bad_loop: looped.err() }
}

fn score_points(events: &[MidiEvent], markers: &[midi::Marker]) -> Result<LoopPoints, LoopError> {
    let all = |controller| events.iter().filter(move |event| event.controller() == Some(controller));
    let first = |controller| all(controller).next().map(|event| event.micros);
    let marked =
        |name| markers.iter().find(|marker| is_spelling_of(name, marker.text)).map(|marker| marker.micros);
    let marked_start = marked("LOOPSTART");
    let marked_end = marked("LOOPEND");
    if let Some(counted) = all(xmi::LOOP_START).find(|event| !ENDLESS.contains(&event.data[1])) {
        return match marked_start {
            Some(_) => Ok(LoopPoints { start: marked_start, end: marked_end }),
            None => Err(LoopError::Counted(counted.data[1])),
        };
    }
    let xmi_start = first(xmi::LOOP_START);
    // With no start, it is some other use of the controller.
    let xmi_end = all(xmi::LOOP_END).find(|event| xmi_start.is_some() && event.data[1] >= LEAST_END_VALUE);
    let rpg_maker_start = first(RPG_MAKER_START).filter(|_| first(TRACK_DESIGNATION).is_none());
    Ok(LoopPoints {
        start: marked_start.or(xmi_start).or(rpg_maker_start),
        end: marked_end.or(xmi_end.map(|event| event.micros)),
    })
}

fn sampler_points(sampler_loop: SamplerLoop) -> Result<LoopPoints, LoopError> {
    let SamplerLoop { first_frame, last_frame, is_forward, is_endless } = sampler_loop;
    if !(is_forward && is_endless) {
        return Err(LoopError::NotPlain);
    }
    Ok(LoopPoints {
        start: Some(first_frame.into()),
        end: (last_frame > 0).then(|| u64::from(last_frame) + 1),
    })
}

fn tag_points(tags: &[recording::VorbisComment], rate: u32) -> Result<LoopPoints, LoopError> {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The part that repeats, and what is said of it.
    fn outcome(parsed: ParsedSong) -> (Range<u64>, String) {
        let looped = match parsed.song {
            Song::Score { looped_micros, .. } => looped_micros.start / 1000..looped_micros.end / 1000,
            Song::Recorded { looped_frames, .. } => looped_frames,
        };
        (looped, parsed.bad_loop.map(|error| error.to_string()).unwrap_or_default())
    }

    /// A second and a half, with these events after a half and after one.
    fn midi(first: &[u8], second: &[u8]) -> (Range<u64>, String) {
        let track = [b"\0\x90\x45\x64\x60", first, b"\x60", second, b"\x60\xFF\x2F\0"].concat();
        let file = [b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0", &[track.len() as u8][..], &track].concat();
        outcome(parse(&file).unwrap())
    }

    /// Ten seconds at 1 kHz.
    fn tagged(tags: &str) -> (Range<u64>, String) {
        let pairs = tags.split(';').filter_map(|tag| tag.split_once('='));
        let tags = Vec::from_iter(
            pairs.map(|(key, value)| recording::VorbisComment { key: key.into(), value: value.into() }),
        );
        outcome(of_recording(
            Pcm { rate: 1000, stereo: true, samples: vec![0; 20_000] },
            tag_points(&tags, 1000),
        ))
    }

    #[test]
    fn midi_loops_by_controllers_or_markers() {
        const NOTHING: &[u8] = b"\xB0\x07\x40";
        for (first, second, looped) in [
            (NOTHING, NOTHING, 0..1500),
            (b"\xB3\x6F\0", NOTHING, 500..1500),
            (b"\xB0\x6E\0", b"\xB0\x6F\0", 0..1500),
            (b"\xB0\x74\0", b"\xB0\x75\x7F", 500..1000),
            (b"\xB0\x74\x7F", NOTHING, 500..1500),
            (NOTHING, b"\xB0\x75\x7F", 0..1500),
            (b"\xB0\x74\0", b"\xB0\x75\x3F", 500..1500),
            (b"\xB0\x74\0", b"\xB0\x75\x40", 500..1000),
            (b"\xFF\x06\x09loopStart\0\xB0\x74\x02", b"\xB0\x75\x7F", 500..1500),
            (b"\xFF\x06\x09loopStart", b"\xFF\x06\x07loopEnd", 500..1000),
            (b"\xFF\x01\x0BLoop Start\0", b"\xFF\x07\x08LOOP_END", 500..1000),
            (b"\xFF\x06\x0Bloop starts", b"\xFF\x06\x07loopend", 0..1000),
        ] {
            assert_eq!(midi(first, second), (looped, String::new()), "{first:?}");
        }
    }

    /// Ten seconds at 1 kHz, with a loop's type, start, last frame and number of passes.
    fn wav([kind, start, last, passes]: [u32; 4]) -> (Range<u64>, String) {
        let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
        let file = [
            &b"RIFF\0\0\0\0WAVEfmt "[..],
            &words(&[16, 0x0001_0001, 1000, 1000, 0x0008_0001]),
            b"data",
            &words(&[10_000]),
            &[128; 10_000],
            b"smpl",
            &words(&[60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, kind, start, last, 0, passes]),
        ];
        outcome(parse(&file.concat()).unwrap())
    }

    #[test]
    fn a_wav_s_loop_includes_its_last_frame() {
        assert_eq!(wav([0, 1500, 3999, 0]), (1500..4000, String::new()));
        assert_eq!(wav([0, 0, 0, 0]), (0..10_000, String::new()));
    }

    #[test]
    #[cfg(feature = "games")]
    fn an_ogg_s_header_gives_the_loop_that_decoding_does() {
        let file = include_bytes!("../../tests/engine/saltwind/sounds/looped.ogg");
        let header = recording::ogg_header(file).unwrap();
        assert_eq!(header.frames, recording::parse(file).unwrap().frames() as u64);
        let points = tag_points(&header.comments, header.rate).unwrap();
        assert_eq!(points.within(header.frames, header.rate.into()), Ok(outcome(parse(file).unwrap()).0));
    }

    #[test]
    fn tags_are_read_in_their_usual_spellings() {
        for tags in [
            "LOOPSTART=1500;LOOPLENGTH=2500",
            "LoopStart=1500;loopend=4000",
            "LOOP_START= 1500 ;LOOP_END=4000;LOOP_LENGTH=0",
            "LOOP-START=1.5;LOOP-END=0:00:04",
            "LOOPSTART=0:01.500;LOOPLENGTH=2500;LOOPEND=3999",
        ] {
            assert_eq!(tagged(tags), (1500..4000, String::new()), "{tags}");
        }
        for tags in ["LOOPSTART=1500", "LOOPSTART=1500;LOOPEND=0", "LOOPSTART=1500;LOOPLENGTH=8550"] {
            assert_eq!(tagged(tags), (1500..10_000, String::new()), "{tags}");
        }
    }

    #[test]
    fn a_bad_loop_is_told_and_the_whole_song_repeats() {
        for ((looped, said), whole, cause) in [
            (
                midi(b"\xB0\x75\x7F", b"\xB0\x74\0"),
                1500,
                "starts at 1.000 s, which is not before the loop's end at 0.500 s",
            ),
            (midi(b"\xB0\x74\x02", b"\xB0\x75\x7F"), 1500, "controller 116 is 2"),
            (wav([1, 1500, 3999, 0]), 10_000, "runs backwards"),
            (wav([0, 1500, 3999, 2]), 10_000, "counts its passes"),
            (wav([0, 1500, u32::MAX, 0]), 10_000, "lasts only"),
            (tagged("LOOPSTART=10000"), 10_000, "starts at 10.000 s"),
            (tagged("LOOPSTART=5;LOOPEND=5"), 10_000, "not before"),
            (tagged("LOOPEND=12000"), 10_000, "ends at 12.000 s, and the music lasts only 10.000 s"),
            (tagged("LOOPSTART=1e300;LOOPLENGTH=18446744073709551615"), 10_000, "lasts only"),
            (tagged("LOOPSTART=-5"), 10_000, "LOOPSTART is \"-5\""),
            (tagged("LOOPLENGTH=NaN"), 10_000, "LOOPLENGTH is \"NaN\""),
        ] {
            assert!(looped == (0..whole) && said.contains(cause), "{looped:?} {said}");
        }
    }
}
