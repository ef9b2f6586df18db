//! Inputs as text: each line is a number of ticks and the actions held during them.

use std::fmt;

use crate::formats::{FormatError, text};
use crate::game::{Action, Actions};

const VERSION: u32 = 1;

/// What a recording was made with. Replays written by hand may leave any of it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub game: Option<String>,
    pub level: Option<u32>,
    pub seed: Option<u64>,
    pub invulnerable: bool,
    /// The save slot that it starts from.
    pub load: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    pub ticks: u32,
    pub actions: Actions,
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
        match self.holds.last_mut() {
            Some(last) if last.actions == actions && last.ticks < u32::MAX => last.ticks += 1,
            _ => self.holds.push(Hold { ticks: 1, actions }),
        }
    }

    pub fn into_ticks(self) -> impl Iterator<Item = Actions> {
        self.holds.into_iter().flat_map(|hold| std::iter::repeat_n(hold.actions, hold.ticks as usize))
    }
}

/// Reads one line, which is a hold, or a part of the header, or nothing.
pub fn parse_line(line: usize, text: &str, header: &mut Header) -> Result<Option<Hold>, FormatError> {
    let text =
        text.trim_start_matches('\u{FEFF}').split('#').next().unwrap_or_default().trim().to_lowercase();
    let words: Vec<_> = text
        .split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|word| !word.is_empty())
        .collect();
    let mistake = |cause: String| FormatError::Line { line, cause };
    let number =
        |word: &str| word.parse::<u64>().map_err(|_| mistake(format!("`{word}` is not a whole number")));
    let small =
        |word: &str| u32::try_from(number(word)?).map_err(|_| mistake(format!("{word} is too large")));
    match words[..] {
        // No game takes typed text yet.
        [] | ["type", ..] => {}
        ["replay", version] if small(version)? <= VERSION => {}
        ["replay", version] => return Err(mistake(format!("version {version} needs a newer palcade"))),
        ["game", game] => header.game = Some(game.into()),
        ["level", level] => header.level = Some(small(level)?),
        ["seed", seed] => header.seed = Some(number(seed)?),
        ["load", slot] if slot.chars().all(char::is_alphanumeric) => header.load = Some(slot.into()),
        ["invulnerable"] => header.invulnerable = true,
        [ticks, ref names @ ..] if ticks.starts_with(|first: char| first.is_ascii_digit()) => {
            let mut hold = Hold { ticks: small(ticks)?, actions: Actions::NONE };
            for name in names {
                let known = || Action::NAMES.map(|(_, name)| name).join(" ");
                let found = Action::NAMES.iter().find(|(_, known)| known == name);
                hold.actions |= found
                    .ok_or_else(|| mistake(format!("`{name}` is not an action; they are: {}", known())))?
                    .0
                    .into();
            }
            return Ok(Some(hold));
        }
        _ => return Err(mistake(format!("`{text}` does not start with a number of ticks"))),
    }
    Ok(None)
}

impl fmt::Display for Replay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Header { game, level, seed, invulnerable, load } = &self.header;
        writeln!(out, "replay {VERSION}")?;
        game.iter().try_for_each(|game| writeln!(out, "game {game}"))?;
        level.iter().try_for_each(|level| writeln!(out, "level {level}"))?;
        seed.iter().try_for_each(|seed| writeln!(out, "seed {seed}"))?;
        load.iter().try_for_each(|slot| writeln!(out, "load {slot}"))?;
        writeln!(out, "{}", if *invulnerable { "invulnerable\n" } else { "" })?;
        for hold in &self.holds {
            write!(out, "{}", hold.ticks)?;
            let mut held = Action::NAMES.iter().filter(|(action, _)| hold.actions.contains(*action));
            held.try_for_each(|(_, name)| write!(out, " {name}"))?;
            writeln!(out)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_reads_back_as_it_was() {
        let header = Header {
            game: Some("claw".into()),
            level: Some(3),
            seed: Some(u64::MAX),
            invulnerable: true,
            load: Some("quick".into()),
        };
        let mut replay = Replay { header, holds: Vec::new() };
        Action::NAMES
            .iter()
            .for_each(|&(action, _)| (0..3).for_each(|_| replay.push(Actions::of(&[action, Action::Jump]))));
        assert_eq!(replay.holds[0].ticks, 3);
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
        assert_eq!(error("replay 2"), "line 1: version 2 needs a newer palcade");
    }
}
