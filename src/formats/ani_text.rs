//! Animations as text, one a line: `swipe: 30 50ms, 31-32 33ms event 1 sound swish, 33 80ms stop`.
//!
//! It can say all that an ANI can, so that Claw's can be converted, edited and used in their place.

use std::collections::HashMap;
use std::str::SplitWhitespace;

use super::ani::{Motion, Record, Repeat, Step};
use super::spelling::{self, BadNumber, UnknownWord, look_up, names_in, number};
use super::{FormatError, check_limit, text};

const STEPS: [(&str, Step); 5] = [
    ("same", Step::SAME),
    ("next", Step::NEXT),
    ("previous", Step::PREVIOUS),
    ("first", Step::FIRST),
    ("last", Step::LAST),
];
/// What may follow `until`.
const UNTILS: [(&str, Repeat); 4] = [
    ("first", Repeat::UNTIL_FIRST),
    ("last", Repeat::UNTIL_LAST),
    ("second", Repeat::UNTIL_SECOND),
    ("penultimate", Repeat::UNTIL_PENULTIMATE),
];
const ENDINGS: [(&str, Repeat); 3] =
    [("resume", Repeat::RESUME), ("restart", Repeat::RESTART), ("stop", Repeat::STOP)];
const MOTIONS: [(&str, Motion); 3] =
    [("shift", Motion::SHIFT), ("move", Motion::MOVE), ("place", Motion::PLACE)];
const DEFAULT_MILLIS: i16 = 100;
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

#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("`sound` needs a name")]
    NoSoundName,
    #[error("an animation has at most {MAX_RECORDS} frames")]
    TooLong,
    #[error("all animations together must have under {MAX_RECORDS_IN_ALL} frames")]
    TooManyInAll,
    #[error(transparent)]
    Word(#[from] UnknownWord),
    #[error(transparent)]
    Number(#[from] BadNumber),
}

/// `records_left` is how many more records may be made, and is counted down.
pub fn parse(bytes: &[u8], records_left: &mut usize) -> Result<Animations, FormatError> {
    check_limit("its number of bytes", bytes.len() as u64, MAX_TEXT_BYTES)?;
    let text = text::decode(bytes);
    // An editor empties a file before it fills it.
    if text.is_empty() {
        return Err(FormatError::Empty);
    }

    let mut animations = Animations::default();
    let mut lines_by_name = HashMap::new();
    for (line, text) in (1..).zip(text.lines()) {
        let text = text.split('#').next().unwrap_or_default().trim();
        if text.is_empty() {
            continue;
        }
        let (name, steps) = text.split_once([':', '：']).unwrap_or(("", text));
        let name = name.trim();

        let mut animation = LineReader::default();
        if let Some(earlier) = lines_by_name.insert(name.to_lowercase(), line) {
            animation.remark = Some(format!("this replaces the animation on line {earlier}"));
        }
        animation.read_steps(steps, records_left).map_err(|mistake| FormatError::at_line(line, mistake))?;
        if animations.remark.is_none() {
            animations.remark = animation.remark.map(|remark| format!("line {line}: {remark}"));
        }
        animations.named.push((name.to_owned(), animation.records));
    }
    Ok(animations)
}

/// One animation, as far as it has been read.
#[derive(Default)]
struct LineReader {
    records: Vec<Record>,
    /// The first that it calls for.
    remark: Option<String>,
}

impl LineReader {
    fn read_steps(&mut self, steps: &str, records_left: &mut usize) -> Result<(), Mistake> {
        for step in steps.split([',', '，']).filter(|step| !step.trim().is_empty()) {
            if *records_left > 0 {
                let count_before = self.records.len();
                self.read_step(step)?;
                *records_left = records_left.saturating_sub(self.records.len() - count_before);
            }
            if *records_left == 0 {
                return Err(Mistake::TooManyInAll);
            }
        }
        Ok(())
    }

    /// A step is a frame or a range of frames, and then its options.
    fn read_step(&mut self, step: &str) -> Result<(), Mistake> {
        let mut words = step.split_whitespace();
        let mut record = Record { step: Step::TO_PARAM, millis: DEFAULT_MILLIS, ..Record::default() };
        let range_end = read_frame(words.next().unwrap_or_default(), &mut record)?;

        let mut given = Vec::new();
        let mut remark = None;
        while let Some(word) = words.next() {
            let word = word.to_lowercase();
            // The unit may stand apart from its number.
            if word == "ms" {
                continue;
            }
            let option = read_option(&word, &mut words, &mut record)?;
            if given.contains(&option) {
                remark = Some(format!(
                    "a step has one {option}, and `{word}` replaces the first; is a comma missing?"
                ));
            } else {
                given.push(option);
            }
        }
        if self.remark.is_none() {
            self.remark = remark;
        }

        let last_frame = range_end.unwrap_or(record.param);
        self.add_range(record, last_frame)
    }

    /// In a range the sound comes with the first frame, and the ending with the last.
    fn add_range(&mut self, mut record: Record, last_frame: i16) -> Result<(), Mistake> {
        if self.records.len() + usize::from(last_frame.abs_diff(record.param)) >= MAX_RECORDS {
            return Err(Mistake::TooLong);
        }
        while record.param != last_frame {
            self.records.push(Record { repeat: Repeat::ONCE, cue: record.cue.take(), ..record.clone() });
            record.param += if last_frame < record.param { -1 } else { 1 };
        }
        self.records.push(record);
        Ok(())
    }
}

fn signed(word: &str) -> Result<i16, BadNumber> {
    number(word, i16::MIN..=i16::MAX)
}

fn starts_with_digit(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}

/// Returns the last frame, if the word is a range.
fn read_frame(word: &str, record: &mut Record) -> Result<Option<i16>, Mistake> {
    if let Some(count) = word.strip_prefix('+') {
        record.step = Step::FORWARD_BY_PARAM;
        record.param = signed(count)?;
    } else if let Some(count) = word.strip_prefix('-') {
        record.step = Step::BACK_BY_PARAM;
        record.param = signed(count)?;
    } else if !starts_with_digit(word) {
        record.step = look_up("frame", word, &STEPS)?;
    } else if let Some((first, last)) = word.split_once('-') {
        record.param = signed(first)?;
        return Ok(Some(signed(last)?));
    } else {
        record.param = signed(word)?;
    }
    Ok(None)
}

/// Reads the option that `word` begins, and returns what kind it is. A step has one of each kind.
fn read_option(word: &str, rest: &mut SplitWhitespace, record: &mut Record) -> Result<&'static str, Mistake> {
    let mut next_word = || rest.next().unwrap_or_default();
    if starts_with_digit(word) {
        record.millis = number(word.trim_end_matches("ms"), 0..=i16::MAX)?;
        Ok("time")
    } else if word == "event" {
        record.event = signed(next_word())?;
        Ok("event")
    } else if word == "sound" {
        record.cue = Some(rest.next().ok_or(Mistake::NoSoundName)?.replace('|', " "));
        Ok("sound")
    } else if word == "until" {
        read_until(next_word(), record)?;
        Ok("ending")
    } else if let Some(ending) = spelling::find(word, &ENDINGS) {
        record.repeat = ending;
        Ok("ending")
    } else if let Some(motion) = spelling::find(word, &MOTIONS) {
        record.motion = motion;
        record.delta = [signed(next_word())?, signed(next_word())?];
        Ok("motion")
    } else {
        let known = names_in(&ENDINGS).chain(names_in(&MOTIONS)).chain(["event", "sound", "until"]);
        Err(UnknownWord::new("word", word, known).into())
    }
}

fn read_until(frame: &str, record: &mut Record) -> Result<(), Mistake> {
    if frame.starts_with(char::is_alphabetic) {
        record.repeat = look_up("frame", frame, &UNTILS)?;
    } else {
        record.repeat = Repeat::UNTIL_PARAM;
        record.param = signed(frame)?;
    }
    Ok(())
}

/// One nameless line.
pub fn encode(records: &[Record]) -> String {
    Vec::from_iter(records.iter().map(encode_step)).join(", ") + "\n"
}

fn encode_step(record: &Record) -> String {
    let Record { param, delta: [x, y], .. } = record;
    let frame = match record.step {
        Step::TO_PARAM if *param >= 0 => param.to_string(),
        Step::FORWARD_BY_PARAM => format!("+{param}"),
        Step::BACK_BY_PARAM => format!("-{param}"),
        other => name_of(other, &STEPS).unwrap_or("same").into(),
    };

    let mut words = vec![frame, format!("{}ms", record.millis.max(0))];
    if record.event != 0 {
        words.push(format!("event {}", record.event));
    }
    if let Some(cue) = &record.cue
        && !cue.trim().is_empty()
    {
        words.push(format!("sound {}", cue.replace(' ', "|")));
    }
    if let Some(motion) = name_of(record.motion, &MOTIONS) {
        words.push(format!("{motion} {x} {y}"));
    }
    if record.repeat == Repeat::UNTIL_PARAM {
        words.push(format!("until {param}"));
    } else if let Some(frame) = name_of(record.repeat, &UNTILS) {
        words.push(format!("until {frame}"));
    } else if let Some(ending) = name_of(record.repeat, &ENDINGS) {
        words.push(ending.into());
    }
    words.join(" ")
}

fn name_of<T: PartialEq>(code: T, table: &[(&'static str, T)]) -> Option<&'static str> {
    table.iter().find(|(_, known)| *known == code).map(|&(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Animations, FormatError> {
        let mut records_left = MAX_RECORDS_IN_ALL;
        parse(text.as_bytes(), &mut records_left)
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
        let mut records_left = 25;
        assert!(parse(b"a: 1-10", &mut records_left).is_ok());
        let error = parse(b"b: 1-10\nc: 1-10", &mut records_left).unwrap_err().to_string();
        assert!(error.starts_with("line 2: all animations together"), "{error}");
    }
}
