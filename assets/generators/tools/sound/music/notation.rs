//! Reads the notations of a score.
//!
//! - A **tune** is a subset of ABC. `C` to `B` rise from middle C, and `c` to `b` are an octave higher. A following
//!   `,` or `'` moves a note an octave down or up; a leading `^`, `_` or `=` makes that one note sharp, flat or
//!   natural. `z` rests. A note lasts an eighth, times a following digit, halved by `/`. `|` parts the bars.
//! - **Chords** are triads, a word to a bar. `Gm,A` shares the bar between two.
//! - A **figure** has a sign for each eighth of a bar: `1`, `3`, `5` and `8` play that degree of the chord, `v` its
//!   fifth an octave lower and `x` the whole triad; `-` holds and `.` rests.
//! - **Strokes** have a sign for each sixteenth of a bar: `X` accented, `x` plain, `o` soft and `.` none.

use std::iter::Peekable;
use std::str::Chars;

use super::error::ScoreError;

/// In ticks.
pub const EIGHTH: u32 = 48;
/// As a MIDI key.
const MIDDLE_C: u8 = 60;

#[derive(Clone, Copy)]
pub struct Note {
    pub start: u32,
    pub length: u32,
    pub key: u8,
}

fn semitones_above_c(letter: char) -> Result<u8, ScoreError> {
    match letter {
        'C' => Ok(0),
        'D' => Ok(2),
        'E' => Ok(4),
        'F' => Ok(5),
        'G' => Ok(7),
        'A' => Ok(9),
        'B' => Ok(11),
        _ => Err(ScoreError::NotANote(letter)),
    }
}

/// The semitones by which a key signature moves a note.
fn signature_shift(letter: char, sharps: i8) -> i8 {
    let order = if sharps < 0 { "BEADGCF" } else { "FCGDAEB" };
    if order[..usize::from(sharps.unsigned_abs())].contains(letter) { sharps.signum() } else { 0 }
}

/// `None` for a rest.
fn read_key(signs: &mut Peekable<Chars>, sharps: i8) -> Result<Option<u8>, ScoreError> {
    let accidental = signs.next_if(|&sign| "_=^".contains(sign));
    let written = signs.next().ok_or(ScoreError::LoneAccidental)?;
    if written == 'z' {
        return Ok(None);
    }
    let letter = written.to_ascii_uppercase();
    let mut key = semitones_above_c(letter)? + if written == letter { MIDDLE_C } else { MIDDLE_C + 12 };
    while let Some(mark) = signs.next_if(|&sign| ",'".contains(sign)) {
        key = key.saturating_add_signed(if mark == ',' { -12 } else { 12 });
    }
    let shift = match accidental {
        Some('_') => -1,
        Some('^') => 1,
        Some(_) => 0,
        None => signature_shift(letter, sharps),
    };
    Ok(Some(key.saturating_add_signed(shift)))
}

fn read_length(signs: &mut Peekable<Chars>) -> u32 {
    let eighths = signs.next_if(char::is_ascii_digit).and_then(|digit| digit.to_digit(10)).unwrap_or(1);
    eighths * if signs.next_if_eq(&'/').is_some() { EIGHTH / 2 } else { EIGHTH }
}

/// Fails unless the tune has exactly `bars` bars, each `bar` ticks long.
pub fn tune(text: &str, sharps: i8, bar: u32, bars: u32) -> Result<Vec<Note>, ScoreError> {
    let mut notes = Vec::new();
    let mut start = 0;
    for written in text.split('|') {
        let bar_line = start + bar;
        for group in written.split_whitespace() {
            let mut signs = group.chars().peekable();
            while signs.peek().is_some() {
                let key = read_key(&mut signs, sharps)?;
                let length = read_length(&mut signs);
                if let Some(key) = key {
                    notes.push(Note { start, length, key });
                }
                start += length;
            }
        }
        if start != bar_line {
            return Err(ScoreError::BarLength(written.into()));
        }
    }
    if start == bar * bars { Ok(notes) } else { Err(ScoreError::TuneLength { tune: text.into(), bars }) }
}

#[derive(Clone, Copy)]
pub struct Chord {
    /// In semitones above C.
    root: u8,
    /// In semitones above the root.
    third: u8,
}

impl Chord {
    fn parse(name: &str) -> Result<Self, ScoreError> {
        let mut signs = name.chars();
        let natural = semitones_above_c(signs.next().ok_or(ScoreError::EmptyChord)?)?;
        let rest = signs.as_str();
        let (accidental, third) = match rest.strip_suffix('m') {
            Some(accidental) => (accidental, 3),
            None => (rest, 4),
        };
        match accidental {
            "" => Ok(Self { root: natural, third }),
            "#" => Ok(Self { root: natural + 1, third }),
            "b" => Ok(Self { root: natural + 11, third }),
            _ => Err(ScoreError::NotAChord(name.into())),
        }
    }

    /// The keys for one sign of a figure. Triads invert to stay within an octave, which leads their voices.
    fn keys(self, sign: char, register: u8) -> Result<Vec<u8>, ScoreError> {
        let placed = |interval: u8| register + (self.root + interval + 12 - register % 12) % 12;
        Ok(match sign {
            '1' => vec![placed(0)],
            '3' => vec![placed(0) + self.third],
            '5' => vec![placed(0) + 7],
            '8' => vec![placed(0) + 12],
            'v' => vec![placed(0) - 5],
            'x' => [0, self.third, 7].map(placed).to_vec(),
            '.' | '-' => Vec::new(),
            _ => return Err(ScoreError::NotAFigure(sign)),
        })
    }
}

/// The chords of each bar.
pub fn chords(text: &str) -> Result<Vec<Vec<Chord>>, ScoreError> {
    text.split_whitespace().map(|bar| bar.split(',').map(Chord::parse).collect()).collect()
}

/// One bar of a figure. A hold that runs into a new chord is struck again.
pub fn figure(text: &str, chords: &[Chord], register: u8, bar: u32) -> Result<Vec<Note>, ScoreError> {
    if text.len() as u32 * EIGHTH != bar {
        return Err(ScoreError::BarLength(text.into()));
    }
    let span = text.len() / chords.len();
    let mut notes = Vec::new();
    let mut sounding = '.';
    for (step, sign) in text.char_indices() {
        if sign != '-' {
            sounding = sign;
        } else if step % span != 0 {
            continue;
        }
        let holds =
            text[step + 1..].chars().take(span - 1 - step % span).take_while(|&next| next == '-').count();
        let start = step as u32 * EIGHTH;
        let length = (1 + holds as u32) * EIGHTH;
        for key in chords[step / span].keys(sounding, register)? {
            notes.push(Note { start, length, key });
        }
    }
    Ok(notes)
}

/// One bar of a drum's strokes, each with its change of velocity.
pub fn strokes(text: &str, key: u8, bar: u32) -> Result<Vec<(Note, i8)>, ScoreError> {
    let length = EIGHTH / 2;
    if text.len() as u32 * length != bar {
        return Err(ScoreError::BarLength(text.into()));
    }
    let mut strokes = Vec::new();
    for (step, sign) in text.char_indices() {
        let accent = match sign {
            '.' => continue,
            'X' => 0,
            'x' => -16,
            'o' => -34,
            _ => return Err(ScoreError::NotAStroke(sign)),
        };
        strokes.push((Note { start: step as u32 * length, length, key }, accent));
    }
    Ok(strokes)
}
