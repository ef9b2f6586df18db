//! Animations as text, one a line: `swipe: 30 50ms, 31-32 33ms event 1 sound swish, 33 80ms stop`.
//!
//! It can say all that an ANI can, so that Claw's can be converted, edited and used in their place.

use std::collections::HashMap;

use super::ani::Record;
use super::text::{self, look_up, number};
use super::{FormatError, Result, within_limit};

const GO_TO_FRAME: u16 = 3;
const STEPS: [(&str, u16); 5] = [("same", 0), ("next", 1), ("previous", 2), ("first", 4), ("last", 5)];
const UNTILS: [(&str, u16); 4] = [("first", 2), ("last", 3), ("second", 4), ("penultimate", 5)];
const ENDINGS: [(&str, u16); 3] = [("resume", 7), ("restart", 8), ("stop", 9)];
const MOTIONS: [(&str, u16); 3] = [("shift", 1), ("move", 2), ("place", 3)];
const MAX_RECORDS: usize = 10_000;
/// Of all animations that are loaded together. Ten bytes of text can stand for ten thousand.
pub const MAX_RECORDS_IN_ALL: usize = 1_000_000;
const MAX_TEXT_BYTES: u64 = 4 << 20;

#[derive(Debug, Default)]
pub struct Animations {
    /// A line with no name has the empty one, and is known by its file's.
    pub named: Vec<(String, Vec<Record>)>,
    /// About the first words that have no effect.
    pub remark: Option<String>,
}

/// `room` is how many more records may be made, and is counted down.
pub fn parse(bytes: &[u8], room: &mut usize) -> Result<Animations> {
    within_limit("its number of bytes", bytes.len() as u64, MAX_TEXT_BYTES)?;
    let text = text::decode(bytes);
    // An editor empties a file before it fills it.
    if text.is_empty() {
        return Err(FormatError::Elsewhere("it is empty".into()));
    }
    let mut animations = Animations::default();
    let mut lines_by_name = HashMap::new();
    let lines = (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()));
    for (line, text) in lines.filter(|(_, text)| !text.is_empty()) {
        let mistake = |cause| FormatError::Line { line, cause };
        let (name, steps) = text.split_once([':', '：']).unwrap_or(("", text));
        let earlier = lines_by_name.insert(name.trim().to_lowercase(), line);
        let mut remark = earlier.map(|earlier| format!("this replaces the animation on line {earlier}"));
        let mut records = Vec::new();
        for step in steps.split([',', '，']).filter(|step| !step.trim().is_empty()) {
            let before = records.len();
            if *room > 0 {
                remark = remark.or(read_step(step, &mut records).map_err(mistake)?);
                *room = room.saturating_sub(records.len() - before);
            }
            if *room == 0 {
                return Err(mistake(format!(
                    "all animations together must have under {MAX_RECORDS_IN_ALL} frames"
                )));
            }
        }
        animations.remark = animations.remark.or(remark.map(|cause| mistake(cause).to_string()));
        animations.named.push((name.trim().to_owned(), records));
    }
    Ok(animations)
}

/// Returns a remark if one of its words undoes another.
fn read_step(step: &str, records: &mut Vec<Record>) -> std::result::Result<Option<String>, String> {
    let mut words = step.split_whitespace();
    let mut record = Record { step: GO_TO_FRAME, millis: 100, ..Record::default() };
    let signed = |word: Option<&str>| number(word.unwrap_or_default(), i16::MIN, i16::MAX);
    let frame = words.next().unwrap_or_default();
    let mut last_frame = None;
    match (frame.chars().next(), frame.split_once('-')) {
        (Some('+' | '-'), _) => {
            (record.step, record.param) =
                (if frame.starts_with('+') { 6 } else { 7 }, signed(Some(&frame[1..]))?)
        }
        (Some('0'..='9'), Some((from, to))) => {
            (record.param, last_frame) = (signed(Some(from))?, Some(signed(Some(to))?))
        }
        (Some('0'..='9'), None) => record.param = signed(Some(frame))?,
        _ => record.step = look_up("frame", frame, &STEPS)?,
    }
    let mut given = Vec::new();
    let mut remark = None;
    while let Some(word) = words.next() {
        let word = word.to_lowercase();
        let code_in = |names: &[(&str, u16)]| names.iter().find(|entry| entry.0 == word).map(|entry| entry.1);
        let kind = match (word.as_str(), code_in(&ENDINGS), code_in(&MOTIONS)) {
            (time, ..) if time.starts_with(|first: char| first.is_ascii_digit()) => {
                record.millis = number(time.trim_end_matches("ms"), 0, i16::MAX)?;
                "time"
            }
            ("ms", ..) => continue,
            ("event", ..) => {
                record.event = signed(words.next())?;
                "event"
            }
            ("sound", ..) => {
                record.cue = Some(words.next().ok_or("`sound` needs a name")?.replace('|', " "));
                "sound"
            }
            ("until", ..) => {
                let end = words.next().unwrap_or_default();
                if end.starts_with(char::is_alphabetic) {
                    record.repeat = look_up("frame", end, &UNTILS)?;
                } else {
                    record.repeat = 1;
                    record.param = signed(Some(end))?;
                }
                "ending"
            }
            (_, Some(ending), _) => {
                record.repeat = ending;
                "ending"
            }
            (_, _, Some(motion)) => {
                record.motion = motion;
                record.delta = [signed(words.next())?, signed(words.next())?];
                "motion"
            }
            _ => {
                let known =
                    ENDINGS.iter().chain(&MOTIONS).map(|entry| entry.0).chain(["event", "sound", "until"]);
                return Err(text::unknown("word", &word, known));
            }
        };
        if given.contains(&kind) {
            remark =
                Some(format!("a step has one {kind}, and `{word}` replaces the first; is a comma missing?"));
        } else {
            given.push(kind);
        }
    }

    // In a range the sound comes with the first frame, and the ending with the last.
    let last_frame = last_frame.unwrap_or(record.param);
    if records.len() + usize::from(last_frame.abs_diff(record.param)) >= MAX_RECORDS {
        return Err(format!("an animation has at most {MAX_RECORDS} frames"));
    }
    while record.param != last_frame {
        records.push(Record { repeat: 0, cue: record.cue.take(), ..record.clone() });
        record.param += if last_frame < record.param { -1 } else { 1 };
    }
    records.push(record);
    Ok(remark)
}

/// One nameless line.
pub fn encode(records: &[Record]) -> String {
    let name_of = |code: u16, names: &[(&'static str, u16)]| {
        names.iter().find(|entry| entry.1 == code).map(|entry| entry.0)
    };
    let step = |record: &Record| {
        let Record { param, delta: [x, y], .. } = record;
        let frame = match record.step {
            GO_TO_FRAME if *param >= 0 => param.to_string(),
            6 => format!("+{param}"),
            7 => format!("-{param}"),
            other => name_of(other, &STEPS).unwrap_or("same").into(),
        };
        let options = [
            Some(format!("{frame} {}ms", record.millis.max(0))),
            (record.event != 0).then(|| format!("event {}", record.event)),
            record
                .cue
                .as_ref()
                .filter(|cue| !cue.trim().is_empty())
                .map(|cue| format!("sound {}", cue.replace(' ', "|"))),
            name_of(record.motion, &MOTIONS).map(|motion| format!("{motion} {x} {y}")),
            (record.repeat == 1).then(|| format!("until {param}")),
            name_of(record.repeat, &UNTILS).map(|end| format!("until {end}")),
            name_of(record.repeat, &ENDINGS).map(String::from),
        ];
        Vec::from_iter(options.into_iter().flatten()).join(" ")
    };
    Vec::from_iter(records.iter().map(step)).join(", ") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Animations> {
        let mut room = MAX_RECORDS_IN_ALL;
        parse(text.as_bytes(), &mut room)
    }

    fn records(text: &str) -> Vec<Record> {
        read(text).unwrap().named.remove(0).1
    }

    #[test]
    fn a_range_is_its_frames() {
        assert_eq!(
            records("Walk: 3-1 50 MS sound step STOP # backwards"),
            records("3 50ms sound step, 2 50ms, 1 50ms stop,")
        );
    }

    #[test]
    fn every_kind_of_step_is_written_as_it_was_read() {
        let text = "last 0ms, previous 50ms until first, +2 9ms event 1 sound a|b shift 22 -1, next 5ms until 7, -1 1ms move 0 2 resume\n";
        assert_eq!(encode(&records(text)), text);
    }

    #[test]
    fn a_mistake_names_its_line_and_a_near_word() {
        let error = read("a: 1\nb: 2 50ms evnt 1").unwrap_err();
        assert_eq!(error.to_string(), "line 2: unknown word `evnt`; did you mean `event`?");
        assert_eq!(read("").unwrap_err().to_string(), "it is empty");
    }

    #[test]
    fn words_that_undo_others_are_remarked_on() {
        for (text, remark) in [
            (
                "walk: 1 2 3",
                Some("line 1: a step has one time, and `3` replaces the first; is a comma missing?"),
            ),
            ("walk: 1\n\nWalk: 2", Some("line 3: this replaces the animation on line 1")),
            ("walk：1 50ms，2 50ms\nrun: 1", None),
        ] {
            assert_eq!(read(text).unwrap().remark.as_deref(), remark);
        }
    }

    #[test]
    fn frames_are_limited_over_all_lines_and_files() {
        let mut room = 25;
        assert!(parse(b"a: 1-10", &mut room).is_ok());
        let error = parse(b"b: 1-10\nc: 1-10", &mut room).unwrap_err().to_string();
        assert!(error.starts_with("line 2: all animations together"), "{error}");
    }
}
