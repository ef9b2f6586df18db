//! A replay: how a game starts, and the player's input in each tick. `docs/playing.md` describes its text.

mod devices;
mod embedded;
mod read;
mod write;

use std::collections::BTreeMap;

pub use devices::{DeviceHold, DeviceReplay};
pub use embedded::EmbeddedSave;
pub use read::parse_line;
pub use write::lines_of;

use super::Start;
use crate::formats::{FormatError, text};
use crate::input::{Actions, Input, TickInput};

const VERSION: u32 = 2;

/// What a recording was made with. Replays written by hand may leave any of it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReplayHeader {
    /// It says that it is of version 1, so some rules have been corrected since.
    pub is_first_version: bool,
    /// The game's id.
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
    /// The names of the mods that were on.
    pub mods: Vec<String>,
    /// A checksum of the game's levels, rules and scripts, with those mods.
    pub content: Option<u32>,
    /// The same checksum for each custom level that the game's menu led to, in turn.
    pub custom_levels: Vec<u32>,
    /// The saves that the recording loaded but did not write itself, by slot.
    pub saves: BTreeMap<String, EmbeddedSave>,
}

impl ReplayHeader {
    /// This header, with `recorded` for whatever it leaves out.
    pub fn or(self, recorded: Self) -> Self {
        Self {
            level_name: if self.level.is_some() { None } else { recorded.level_name },
            level: self.level.or(recorded.level),
            name: self.name.or(recorded.name),
            seed: self.seed.or(recorded.seed),
            invulnerable: self.invulnerable || recorded.invulnerable,
            load: self.load.or(recorded.load),
            ..recorded
        }
    }

    /// The part of it that the game itself needs.
    pub fn start(&self) -> Start {
        Start {
            level: self.level,
            level_name: self.level_name.clone(),
            name: self.name.clone(),
            seed: self.seed.unwrap_or_default(),
            invulnerable: self.invulnerable,
        }
    }
}

/// The same input for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    /// It is 1 if the input has a gesture.
    pub ticks: u32,
    pub input: TickInput,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    pub header: ReplayHeader,
    pub holds: Vec<Hold>,
}

impl Replay {
    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut replay = Self::default();
        for (number, line) in (1..).zip(text::decode(bytes).lines()) {
            replay.holds.extend(parse_line(number, line, &mut replay.header)?);
        }
        Ok(replay)
    }

    /// Adds one tick.
    pub fn push(&mut self, input: impl Into<TickInput>) {
        let input = input.into();
        match self.holds.last_mut() {
            Some(last) if last.input == input && input.gesture.is_none() && last.ticks < u32::MAX => {
                last.ticks += 1
            }
            _ => self.holds.push(Hold { ticks: 1, input }),
        }
    }

    fn into_tick_inputs(self) -> impl Iterator<Item = TickInput> {
        self.holds.into_iter().flat_map(|hold| std::iter::repeat_n(hold.input, hold.ticks as usize))
    }

    /// The actions that are held in each tick.
    pub fn into_ticks(self) -> impl Iterator<Item = Actions> {
        self.into_tick_inputs().map(|tick| tick.actions)
    }

    /// What the game is given in each tick.
    pub fn into_inputs(self) -> impl Iterator<Item = Input> {
        self.into_tick_inputs().scan(Input::default(), |input, tick| {
            *input = input.then(tick.actions).with(tick.gesture);
            Some(*input)
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::IVec2;

    use super::*;
    use crate::input::{Action, Gesture, Pointer};

    #[test]
    fn a_recording_reads_back_as_it_was() {
        let header = ReplayHeader {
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
        for action in Actions::all() {
            for _ in 0..3 {
                replay.push(action | Action::Jump);
            }
        }
        assert_eq!(replay.holds[0].ticks, 3);
        for text in ["Jin金", " #\"a "] {
            for letter in text.chars() {
                replay.push(TickInput { actions: Actions::empty(), gesture: Some(Gesture::Type(letter)) });
            }
            let pointer = Pointer { at: IVec2::new(-12, 40), clicked: text.starts_with(' ') };
            replay.push(TickInput { actions: Action::Cancel.into(), gesture: Some(Gesture::Point(pointer)) });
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
