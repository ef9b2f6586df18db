//! Reads a replay's text, a line at a time.

use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use glam::IVec2;

use super::{EmbeddedSave, Hold, ReplayHeader, VERSION};
use crate::formats::FormatError;
use crate::input::{Action, Actions, Gesture, Pointer, TickInput};

#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error("version {0} needs a newer palcade")]
    NewerVersion(String),
    #[error("its `save` is damaged")]
    DamagedSave,
    #[error("`{0}` does not start with a number of ticks")]
    NoTicks(String),
    #[error("{0} is too large")]
    TooLarge(String),
    #[error("`{0}` is not a whole number")]
    NotANumber(String),
    #[error("`{0}` is not a checksum")]
    NotAChecksum(String),
    #[error("`{0}` is not an action; they are: {all}", all = action_names())]
    NotAnAction(String),
    #[error("{0} is not one quoted text")]
    BadQuotes(String),
}

fn action_names() -> String {
    Vec::from_iter(Actions::all().iter().map(Action::name)).join(" ")
}

/// Reads one line. It returns the line's ticks, or adds to the header, or is blank.
pub fn parse_line(number: usize, line: &str, header: &mut ReplayHeader) -> Result<Vec<Hold>, FormatError> {
    read_line(&Words::of(line), header).map_err(|cause| FormatError::at_line(number, cause))
}

/// A line's words, in lower case and without its comment.
pub(super) struct Words<'a> {
    lowercase: String,
    /// All after the first word. Names and typed text keep their case and their spaces.
    operands: &'a str,
}

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Self {
        // Files that are joined on standard input each bring their byte-order mark.
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let (_, operands) = line.split_once(char::is_whitespace).unwrap_or_default();
        Self { lowercase: without_comment(line).to_lowercase(), operands: operands.trim() }
    }

    pub fn list(&self) -> Vec<&str> {
        let is_separator = |letter: char| letter.is_whitespace() || letter == ',';
        self.lowercase.split(is_separator).filter(|word| !word.is_empty()).collect()
    }
}

fn read_line(line: &Words, header: &mut ReplayHeader) -> Result<Vec<Hold>, LineError> {
    match line.list()[..] {
        ["type", ..] => {
            let text = read_text(line.operands)?;
            Ok(text.chars().map(|letter| one_tick(Actions::empty(), Gesture::Type(letter))).collect())
        }
        [verb @ ("point" | "click"), x, y, ref names @ ..] => {
            let at = IVec2::new(number::<i16>(x)?.into(), number::<i16>(y)?.into());
            let pointer = Pointer { at, clicked: verb == "click" };
            Ok(vec![one_tick(read_actions(names)?, Gesture::Point(pointer))])
        }
        [ticks, ref names @ ..] if ticks.starts_with(|first: char| first.is_ascii_digit()) => {
            Ok(vec![Hold { ticks: number(ticks)?, input: read_actions(names)?.into() }])
        }
        _ => read_header_line(line, header).map(|()| Vec::new()),
    }
}

pub(super) fn read_header_line(line: &Words, header: &mut ReplayHeader) -> Result<(), LineError> {
    let operands = line.operands;
    match line.list()[..] {
        [] => {}
        ["replay", version] if number::<u32>(version)? <= VERSION => header.is_first_version = version == "1",
        ["replay", version] => return Err(LineError::NewerVersion(version.into())),
        ["game", game] => header.game = Some(game.into()),
        ["level", level] => header.level = Some(number(level)?),
        ["level-name", _, ..] => header.level_name = Some(read_text(operands)?),
        ["mod", _, ..] => header.mods.push(read_text(operands)?),
        ["content", digest] => header.content = Some(checksum(digest)?),
        ["custom-level", digest] => header.custom_levels.push(checksum(digest)?),
        ["save", _, ..] => {
            let (slot, save) = read_save(operands).ok_or(LineError::DamagedSave)?;
            header.saves.insert(slot, save);
        }
        ["name", _, ..] => header.name = Some(read_text(operands)?),
        ["seed", seed] => header.seed = Some(number(seed)?),
        ["load", slot] if slot.chars().all(char::is_alphanumeric) => header.load = Some(slot.into()),
        ["invulnerable"] => header.invulnerable = true,
        _ => return Err(LineError::NoTicks(line.lowercase.clone())),
    }
    Ok(())
}

fn one_tick(actions: Actions, gesture: Gesture) -> Hold {
    Hold { ticks: 1, input: TickInput { actions, gesture: Some(gesture) } }
}

/// Reads `SLOT DATA`.
fn read_save(operands: &str) -> Option<(String, EmbeddedSave)> {
    let (slot, data) = operands.rsplit_once(char::is_whitespace)?;
    Some((read_text(slot.trim()).ok()?, EmbeddedSave::parse(data)?))
}

fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

pub(super) fn number<T: FromStr<Err = ParseIntError>>(word: &str) -> Result<T, LineError> {
    word.parse().map_err(|cause: ParseIntError| match cause.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => LineError::TooLarge(word.into()),
        _ => LineError::NotANumber(word.into()),
    })
}

fn checksum(word: &str) -> Result<u32, LineError> {
    u32::from_str_radix(word, 16).map_err(|_| LineError::NotAChecksum(word.into()))
}

fn read_actions(names: &[&str]) -> Result<Actions, LineError> {
    names.iter().map(|&name| Action::named(name).ok_or_else(|| LineError::NotAnAction(name.into()))).collect()
}

/// Text is bare, or else a JSON string, which can hold a `#` and keeps spaces at its ends.
fn read_text(text: &str) -> Result<String, LineError> {
    if !text.starts_with('"') {
        return Ok(without_comment(text).into());
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    match strings.next() {
        Some(Ok(string)) if without_comment(&text[strings.byte_offset()..]).is_empty() => Ok(string),
        _ => Err(LineError::BadQuotes(text.into())),
    }
}
