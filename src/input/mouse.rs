//! The mouse's buttons, which a library game's actions can be bound to as keys are.

use std::fmt;
use std::str::FromStr;

use super::key::Key;
use crate::formats::spelling::{UnknownWord, find};

/// A button of the mouse.
#[warn(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The primary button, which is the left one unless the player has swapped them.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed down.
    Middle,
}

/// Each button's name in the settings file and in replays.
const NAMES: [(&str, MouseButton); 3] = [
    ("MouseLeft", MouseButton::Left),
    ("MouseRight", MouseButton::Right),
    ("MouseMiddle", MouseButton::Middle),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyOrMouse {
    Key(Key),
    Mouse(MouseButton),
}

impl fmt::Display for KeyOrMouse {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => key.fmt(out),
            Self::Mouse(button) => write!(out, "Mouse{button:?}"),
        }
    }
}

impl FromStr for KeyOrMouse {
    type Err = UnknownWord;

    fn from_str(name: &str) -> Result<Self, UnknownWord> {
        match find(name, &NAMES) {
            Some(button) => Ok(Self::Mouse(button)),
            None => name.parse().map(Self::Key),
        }
    }
}
