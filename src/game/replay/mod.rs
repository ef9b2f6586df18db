//! Inputs as text: each line is a number of ticks and the actions held during them.

mod embedded;

use std::collections::BTreeMap;
use std::fmt;
use std::num::{IntErrorKind, ParseIntError};

pub use embedded::EmbeddedSave;
use glam::IVec2;

use crate::formats::{FormatError, text};
use crate::input::{Action, Actions, Gesture, Input, Pointer};

const VERSION: u32 = 2;

/// What a recording was made with. Replays written by hand may leave any of it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// It says that it is of version 1, so some rules have been corrected since.
    pub is_first_version: bool,
    pub game: Option<String>,
    pub level: Option<u32>,
    /// Finds that level again if the levels have been reordered.
    pub level_name: Option<String>,
    /// The hero of a new role-playing game.
    pub name: Option<String>,
    pub seed: Option<u64>,
    pub invulnerable: bool,
    /// The save slot that it starts from.
    pub load: Option<String>,
    /// By name.
    pub mods: Vec<String>,
    /// A checksum of the game's levels, rules and scripts, with those mods.
    pub content: Option<u32>,
    /// The same for each custom level that the game's menu led to, in turn.
    pub custom_levels: Vec<u32>,
    /// What slots held before the recording first wrote to them, if it loaded them.
    pub saves: BTreeMap<String, EmbeddedSave>,
}

impl Header {
    /// This header, with `recorded` for whatever it leaves out.
    pub fn or(self, recorded: Self) -> Self {
        Self {
            level_name: recorded.level_name.filter(|_| self.level.is_none()),
            level: self.level.or(recorded.level),
            name: self.name.or(recorded.name),
            seed: self.seed.or(recorded.seed),
            invulnerable: self.invulnerable || recorded.invulnerable,
            load: self.load.or(recorded.load),
            ..recorded
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    pub ticks: u32,
    pub actions: Actions,
    /// A hold that has one lasts a single tick.
    pub gesture: Option<Gesture>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    pub header: Header,
    pub holds: Vec<Hold>,
}

impl Replay {
    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut replay = Self::default();
        for (line, text) in (1..).zip(text::decode(bytes).lines()) {
            replay.holds.extend(parse_line(line, text, &mut replay.header)?);
        }
        Ok(replay)
    }

    /// Adds one tick.
    pub fn push(&mut self, actions: Actions) {
        self.push_with(actions, None);
    }

    /// A tick that types holds no actions.
    pub fn push_with(&mut self, actions: Actions, gesture: Option<Gesture>) {
        match self.holds.last_mut().filter(|last| last.gesture.or(gesture).is_none()) {
            Some(last) if last.actions == actions && last.ticks < u32::MAX => last.ticks += 1,
            _ => self.holds.push(Hold { ticks: 1, actions, gesture }),
        }
    }

    pub fn into_ticks(self) -> impl Iterator<Item = Actions> {
        self.holds.into_iter().flat_map(|hold| std::iter::repeat_n(hold.actions, hold.ticks as usize))
    }

    /// What the game is given in each tick.
    pub fn into_inputs(self) -> impl Iterator<Item = Input> {
        let ticks = self.holds.into_iter().flat_map(|hold| std::iter::repeat_n(hold, hold.ticks as usize));
        ticks.scan(Input::default(), |input, hold| {
            *input = input.then(hold.actions).with(hold.gesture);
            Some(*input)
        })
    }
}

/// Reads one line, which is some ticks, or a part of the header, or nothing.
pub fn parse_line(line: usize, text: &str, header: &mut Header) -> Result<Vec<Hold>, FormatError> {
    read_line(text.trim_start_matches('\u{FEFF}').trim(), header)
        .map_err(|cause| FormatError::Line { line, cause })
}

fn read_line(line: &str, header: &mut Header) -> Result<Vec<Hold>, String> {
    let text = uncommented(line).to_lowercase();
    let words: Vec<_> = text
        .split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|word| !word.is_empty())
        .collect();
    let rest = || read_text(line.split_once(char::is_whitespace).unwrap_or_default().1.trim());
    match words[..] {
        [] => {}
        ["replay", version] if number::<u32>(version)? <= VERSION => header.is_first_version = version == "1",
        ["replay", version] => return Err(format!("version {version} needs a newer palcade")),
        ["game", game] => header.game = Some(game.into()),
        ["level", level] => header.level = Some(number(level)?),
        ["level-name", _, ..] => header.level_name = Some(rest()?),
        ["mod", _, ..] => header.mods.push(rest()?),
        ["content", digest] => header.content = Some(checksum(digest)?),
        ["custom-level", digest] => header.custom_levels.push(checksum(digest)?),
        ["save", _, ..] => {
            let (slot, save) = read_save(line).ok_or("its `save` is damaged")?;
            header.saves.insert(slot, save);
        }
        ["name", _, ..] => header.name = Some(rest()?),
        ["seed", seed] => header.seed = Some(number(seed)?),
        ["load", slot] if slot.chars().all(char::is_alphanumeric) => header.load = Some(slot.into()),
        ["invulnerable"] => header.invulnerable = true,
        ["type", ..] => {
            let tick =
                |letter| Hold { ticks: 1, actions: Actions::empty(), gesture: Some(Gesture::Type(letter)) };
            return Ok(rest()?.chars().map(tick).collect());
        }
        [verb @ ("point" | "click"), x, y, ref names @ ..] => {
            let at = IVec2::new(number::<i16>(x)?.into(), number::<i16>(y)?.into());
            let gesture = Some(Gesture::Point(Pointer { at, clicked: verb == "click" }));
            return Ok(vec![Hold { ticks: 1, actions: read_actions(names)?, gesture }]);
        }
        [ticks, ref names @ ..] if ticks.starts_with(|first: char| first.is_ascii_digit()) => {
            return Ok(vec![Hold { ticks: number(ticks)?, actions: read_actions(names)?, gesture: None }]);
        }
        _ => return Err(format!("`{text}` does not start with a number of ticks")),
    }
    Ok(Vec::new())
}

/// From a line `save SLOT DATA`.
fn read_save(line: &str) -> Option<(String, EmbeddedSave)> {
    let (_, operands) = line.split_once(char::is_whitespace)?;
    let (slot, data) = operands.rsplit_once(char::is_whitespace)?;
    Some((read_text(slot.trim()).ok()?, EmbeddedSave::parse(data)?))
}

fn uncommented(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

fn number<T: std::str::FromStr<Err = ParseIntError>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|cause: ParseIntError| match cause.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => format!("{word} is too large"),
        _ => format!("`{word}` is not a whole number"),
    })
}

fn checksum(word: &str) -> Result<u32, String> {
    u32::from_str_radix(word, 16).map_err(|_| format!("`{word}` is not a checksum"))
}

fn read_actions(names: &[&str]) -> Result<Actions, String> {
    names.iter().try_fold(Actions::empty(), |all, name| {
        let known = || Action::NAMES.map(|(_, name)| name).join(" ");
        let found = Action::NAMES.iter().find(|(_, known)| known == name);
        Ok(all | found.ok_or_else(|| format!("`{name}` is not an action; they are: {}", known()))?.0)
    })
}

/// Text is bare, or else a JSON string, which can hold a `#` and keeps spaces at its ends.
fn read_text(text: &str) -> Result<String, String> {
    if !text.starts_with('"') {
        return Ok(uncommented(text).into());
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    let string = strings.next().and_then(Result::ok);
    string
        .filter(|_| uncommented(&text[strings.byte_offset()..]).is_empty())
        .ok_or_else(|| format!("{text} is not one quoted text"))
}

fn written_text(text: &str) -> String {
    let is_bare = !text.is_empty() && text.chars().all(char::is_alphanumeric);
    if is_bare { text.into() } else { serde_json::Value::from(text).to_string() }
}

impl Hold {
    fn letter(&self) -> Option<char> {
        if let Some(Gesture::Type(letter)) = self.gesture { Some(letter) } else { None }
    }
}

/// Each line comes after those that it depends on, since standard input is obeyed a line at a time.
impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "replay {VERSION}")?;
        if let Some(game) = &self.game {
            writeln!(out, "game {game}")?;
        }
        for name in &self.mods {
            writeln!(out, "mod {}", written_text(name))?;
        }
        if let Some(digest) = self.content {
            writeln!(out, "content {digest:08x}")?;
        }
        for digest in &self.custom_levels {
            writeln!(out, "custom-level {digest:08x}")?;
        }
        if let Some(name) = &self.level_name {
            writeln!(out, "level-name {}", written_text(name))?;
        }
        if let Some(level) = self.level {
            writeln!(out, "level {level}")?;
        }
        if let Some(name) = &self.name {
            writeln!(out, "name {}", written_text(name))?;
        }
        if let Some(seed) = self.seed {
            writeln!(out, "seed {seed}")?;
        }
        if self.invulnerable {
            writeln!(out, "invulnerable")?;
        }
        for (slot, save) in &self.saves {
            writeln!(out, "save {} {save}", written_text(slot))?;
        }
        if let Some(slot) = &self.load {
            writeln!(out, "load {slot}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}\n{}", self.header, lines_of(&self.holds))
    }
}

pub fn lines_of(holds: &[Hold]) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        for line in holds.chunk_by(|a, b| a.letter().and(b.letter()).is_some()) {
            match line[0].gesture {
                None => write!(out, "{}", line[0].ticks)?,
                Some(Gesture::Point(Pointer { at, clicked })) => {
                    write!(out, "{} {} {}", if clicked { "click" } else { "point" }, at.x, at.y)?;
                }
                Some(Gesture::Type(_)) => {
                    write!(
                        out,
                        "type {}",
                        written_text(&String::from_iter(line.iter().flat_map(Hold::letter)))
                    )?;
                }
            }
            let mut held = Action::NAMES.iter().filter(|(action, _)| line[0].actions.contains(*action));
            held.try_for_each(|(_, name)| write!(out, " {name}"))?;
            writeln!(out)?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_reads_back_as_it_was() {
        let header = Header {
            game: Some("claw".into()),
            level: Some(3),
            name: Some("小 蝦米".into()),
            seed: Some(u64::MAX),
            invulnerable: true,
            load: Some("quick".into()),
            level_name: Some("levels/the cove".into()),
            mods: vec!["Hard #2".into(), "night".into()],
            content: Some(0xAB),
            custom_levels: vec![7],
            is_first_version: false,
            saves: [("My #1.wwd/quick".into(), EmbeddedSave::new(b"a save"))].into(),
        };
        let mut replay = Replay { header, holds: Vec::new() };
        Action::NAMES.iter().for_each(|&(action, _)| (0..3).for_each(|_| replay.push(action | Action::Jump)));
        assert_eq!(replay.holds[0].ticks, 3);
        for text in ["Jin金", " #\"a "] {
            text.chars().for_each(|letter| replay.push_with(Actions::empty(), Some(Gesture::Type(letter))));
            let pointer = Pointer { at: IVec2::new(-12, 40), clicked: text.starts_with(' ') };
            replay.push_with(Action::Cancel.into(), Some(Gesture::Point(pointer)));
        }
        assert!(replay.to_string().contains("\ntype Jin金\npoint -12 40 cancel\n"));
        assert_eq!(Replay::parse(replay.to_string().as_bytes()).unwrap(), replay);
    }

    #[test]
    fn hand_written_replays_may_be_untidy() {
        let untidy =
            Replay::parse("\u{FEFF}# start\r\n\r\n 30 \r\n20\tRight,  JUMP # leap".as_bytes()).unwrap();
        assert_eq!(untidy, Replay::parse(b"30\n20 right jump\n").unwrap());
    }

    #[test]
    fn a_mistake_names_its_line() {
        let error = |text: &str| Replay::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error("1\n5 rigth").starts_with("line 2: `rigth` is not an action; they are: left right"));
        assert_eq!(error("right 5"), "line 1: `right 5` does not start with a number of ticks");
        assert_eq!(error("replay 3"), "line 1: version 3 needs a newer palcade");
    }
}
