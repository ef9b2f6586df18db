//! A library game's replay, which has every device of every player. `docs/library-reference.md` describes its text.

use std::fmt;
use std::ops::RangeInclusive;

use glam::{IVec2, i16vec2};

use super::ReplayHeader;
use super::read::{Words, number, read_header_line};
use crate::base::BoxError;
use crate::formats::spelling::{UnknownWord, look_up};
use crate::formats::{FormatError, text};
use crate::input::{Action, DeviceInput, Held, MAX_PLAYERS, PadAxes};

/// The same input for a number of ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceHold {
    /// Never 0.
    pub ticks: u32,
    pub input: DeviceInput,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeviceReplay {
    pub header: ReplayHeader,
    /// Those of the game's named actions, in order.
    pub action_names: Vec<String>,
    pub holds: Vec<DeviceHold>,
}

impl DeviceReplay {
    pub fn parse(bytes: &[u8], game: &str, action_names: Vec<String>) -> Result<Self, FormatError> {
        let mut replay = Self { action_names, ..Self::default() };
        for (number, line) in (1..).zip(text::decode(bytes).lines()) {
            replay.read_line(&Words::of(line), game).map_err(|cause| FormatError::at_line(number, cause))?;
        }
        Ok(replay)
    }

    fn push(&mut self, ticks: u32, input: &DeviceInput) {
        if let Some(last) = self.holds.last_mut().filter(|last| last.input == *input)
            && let Some(sum) = last.ticks.checked_add(ticks)
        {
            last.ticks = sum;
        } else if ticks > 0 {
            self.holds.push(DeviceHold { ticks, input: input.clone() });
        }
    }

    fn read_line(&mut self, line: &Words, game: &str) -> Result<(), BoxError> {
        match line.list()[..] {
            [] => {}
            ["game", other] if other != game => return Err(format!("it is a replay of {other}").into()),
            ["replay" | "game" | "seed" | "save", ..] => read_header_line(line, &mut self.header)?,
            [ticks, ref words @ ..] => {
                let ticks = number(ticks)?;
                let mut input = DeviceInput::default();
                for word in words {
                    self.read_word(word, &mut input)?;
                }
                self.push(ticks, &input);
            }
        }
        Ok(())
    }

    fn read_word(&self, word: &str, input: &mut DeviceInput) -> Result<(), BoxError> {
        let Some((label, value)) = word.split_once(':') else {
            if self.action_names.iter().any(|name| name == word) && !is_button(word) {
                return Err(format!("the action `{word}` needs its player, as in `player0:{word}`").into());
            }
            let buttons =
                Vec::from_iter(Action::IN_LIBRARY_GAMES.iter().map(|action| (action.name(), action)));
            input.actions |= look_up::<Action>("button", word, &buttons)?;
            return Ok(());
        };
        let (kind, player) =
            label.split_at(label.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
        match (kind, player) {
            ("key", "") => input.held.push(Held::Key(value.parse()?)),
            ("mouse", "") => input.pointer = IVec2::from(numbers::<2>(value, 0..=i16::MAX)?.map(i32::from)),
            ("wheel", "") => input.wheel = number(value)?,
            ("type", "") => {
                let letter = u32::from_str_radix(value, 16).ok().and_then(char::from_u32);
                input.typed =
                    Some(letter.ok_or_else(|| format!("`{value}` is no character's number in hex"))?);
            }
            ("player", _) => {
                let names = self.action_names.iter().map(String::as_str);
                let action = names.clone().position(|name| name == value);
                let action = action.ok_or_else(|| UnknownWord::new("action", value, names))?;
                input.held.push(Held::Named { player: read_player(player, word)?, action });
            }
            ("button", _) => {
                input.held.push(Held::Button { player: read_player(player, word)?, button: value.parse()? });
            }
            ("pad", _) => {
                let [left_x, left_y, right_x, right_y, left, right] =
                    numbers(value, -PadAxes::FULL..=PadAxes::FULL)?;
                if left.min(right) < 0 {
                    return Err(format!("`{word}` has a trigger below 0").into());
                }
                let sticks = [i16vec2(left_x, left_y), i16vec2(right_x, right_y)];
                input.pads[read_player(player, word)?] = Some(PadAxes { sticks, triggers: [left, right] });
            }
            _ => {
                let labels = ["key", "mouse", "wheel", "type", "player0", "button0", "pad0"];
                return Err(UnknownWord::new("kind of input", label, labels).into());
            }
        }
        Ok(())
    }

    /// A hold as a line of text, with its line break.
    pub fn line_of(&self, hold: &DeviceHold) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            write!(out, "{}", hold.ticks)?;
            self.write_input(&hold.input, out)?;
            writeln!(out)
        })
    }

    fn write_input(&self, input: &DeviceInput, out: &mut fmt::Formatter) -> fmt::Result {
        for action in input.actions {
            write!(out, " {}", action.name())?;
        }
        for &held in &input.held {
            match held {
                Held::Key(key) => write!(out, " key:{key}")?,
                Held::Button { player, button } => write!(out, " button{player}:{button}")?,
                Held::Named { player, action } => {
                    write!(out, " player{player}:{}", self.action_names[action])?
                }
            }
        }
        for (player, pad) in input.pads.iter().enumerate() {
            if let Some(PadAxes { sticks: [left, right], triggers: [left_pull, right_pull] }) = pad {
                write!(
                    out,
                    " pad{player}:{}/{}/{}/{}/{left_pull}/{right_pull}",
                    left.x, left.y, right.x, right.y
                )?;
            }
        }
        if input.pointer != IVec2::ZERO {
            write!(out, " mouse:{}/{}", input.pointer.x, input.pointer.y)?;
        }
        if input.wheel != 0 {
            write!(out, " wheel:{}", input.wheel)?;
        }
        if let Some(letter) = input.typed {
            write!(out, " type:{:x}", u32::from(letter))?;
        }
        Ok(())
    }
}

impl fmt::Display for DeviceReplay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.header)?;
        for hold in &self.holds {
            self.line_of(hold).fmt(out)?;
        }
        Ok(())
    }
}

fn is_button(word: &str) -> bool {
    Action::named(word).is_some_and(|action| Action::IN_LIBRARY_GAMES.contains(action))
}

fn read_player(digits: &str, word: &str) -> Result<usize, String> {
    let player = digits.parse().ok().filter(|&player| player < MAX_PLAYERS);
    player.ok_or_else(|| format!("`{word}` needs a player from 0 to {} before its colon", MAX_PLAYERS - 1))
}

/// Reads `12/-3`.
fn numbers<const N: usize>(text: &str, range: RangeInclusive<i16>) -> Result<[i16; N], String> {
    let parse = |word: &str| word.parse().ok().filter(|number| range.contains(number));
    let numbers: Option<Vec<i16>> = text.split('/').map(parse).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        format!(
            "`{text}` is not {N} whole numbers from {} to {}, with `/` between them",
            range.start(),
            range.end()
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<DeviceReplay, String> {
        let names = vec!["fire".into(), "开火".into()];
        DeviceReplay::parse(text.as_bytes(), "app-test", names).map_err(|error| error.to_string())
    }

    #[test]
    fn every_kind_of_input_is_written_as_it_was_read() {
        let text = "replay 2\ngame app-test\nseed 7\n\n3 left confirm key:Space key:MouseLeft button1:South \
                    button3:65824 player1:开火 pad1:-1000/0/12/999/0/1000 mouse:12/40 wheel:-2 type:4e16\n60\n";
        assert_eq!(parse(text).unwrap().to_string(), text);
        assert_eq!(parse(&text.to_uppercase().replace('\n', " # note\r\n")).unwrap().to_string(), text);
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        let mistakes = [
            ("game claw", "it is a replay of claw"),
            ("level 3", "`level` is not a whole number"),
            ("1 player0:fier", "did you mean `fire`?"),
            ("1 player4:fire", "needs a player from 0 to 3"),
            ("1 player:fire", "needs a player from 0 to 3"),
            ("1 pad0:1/2", "is not 6 whole numbers from -1000 to 1000"),
            ("1 pad0:0/0/0/0/-1/0", "a trigger below 0"),
            ("1 type:d800", "no character's number"),
            ("1 kye:A", "did you mean `key`?"),
            ("1 fire", "as in `player0:fire`"),
            ("1 jump", "unknown button `jump`"),
        ];
        for (line, cause) in mistakes {
            let error = parse(&format!("1\n{line}")).unwrap_err();
            assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
        }
    }
}
