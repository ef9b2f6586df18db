//! A pad's buttons: their names in the settings file, and what is printed on them.

use std::fmt;
use std::str::FromStr;

use crate::formats::spelling::{UnknownWord, look_up};

/// A button by its place on the pad, since makers print different labels in one place.
#[warn(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// The lower face button: A on an Xbox pad.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The upper face button.
    North,
    /// The left shoulder button.
    LeftBumper,
    /// The right shoulder button.
    RightBumper,
    /// The left trigger, pulled about a third of the way or more.
    LeftTrigger,
    /// The right trigger, pulled about a third of the way or more.
    RightTrigger,
    /// Also called Back or Share.
    Select,
    /// Also called Options.
    Start,
    /// On the d-pad.
    Left,
    /// On the d-pad.
    Right,
    /// On the d-pad.
    Up,
    /// On the d-pad.
    Down,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// The one with the maker's mark.
    Guide,
    /// One that no mapping knows, by the system's code for it.
    Raw(u32),
}

/// Whose labels a pad has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadFamily {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

const SONY_USB_ID: u16 = 0x054C;
const NINTENDO_USB_ID: u16 = 0x057E;

impl PadFamily {
    pub fn of_vendor(usb_id: Option<u16>) -> Self {
        match usb_id {
            Some(SONY_USB_ID) => Self::PlayStation,
            Some(NINTENDO_USB_ID) => Self::Nintendo,
            _ => Self::Xbox,
        }
    }
}

/// Each button's name in the settings file.
const NAMES: [(&str, PadButton); 17] = [
    ("South", PadButton::South),
    ("East", PadButton::East),
    ("West", PadButton::West),
    ("North", PadButton::North),
    ("LeftBumper", PadButton::LeftBumper),
    ("RightBumper", PadButton::RightBumper),
    ("LeftTrigger", PadButton::LeftTrigger),
    ("RightTrigger", PadButton::RightTrigger),
    ("Select", PadButton::Select),
    ("Start", PadButton::Start),
    ("Left", PadButton::Left),
    ("Right", PadButton::Right),
    ("Up", PadButton::Up),
    ("Down", PadButton::Down),
    ("LeftStick", PadButton::LeftStick),
    ("RightStick", PadButton::RightStick),
    ("Guide", PadButton::Guide),
];

impl PadButton {
    /// What is printed on it.
    pub(crate) fn label(self, family: PadFamily) -> String {
        let [xbox, playstation, nintendo] = match self {
            Self::South => ["A", "✕", "B"],
            Self::East => ["B", "○", "A"],
            Self::West => ["X", "□", "Y"],
            Self::North => ["Y", "△", "X"],
            Self::LeftBumper => ["LB", "L1", "L"],
            Self::RightBumper => ["RB", "R1", "R"],
            Self::LeftTrigger => ["LT", "L2", "ZL"],
            Self::RightTrigger => ["RT", "R2", "ZR"],
            Self::Select => ["Back", "Share", "-"],
            Self::Start => ["Start", "Options", "+"],
            Self::Left => ["←"; 3],
            Self::Right => ["→"; 3],
            Self::Up => ["↑"; 3],
            Self::Down => ["↓"; 3],
            Self::LeftStick => ["LS", "L3", "LS"],
            Self::RightStick => ["RS", "R3", "RS"],
            Self::Guide => ["Guide", "PS", "Home"],
            // The high half of a code is the kind of event, which is the same for every button.
            Self::Raw(code) => return format!("#{}", code & 0xFFFF),
        };
        match family {
            PadFamily::Xbox => xbox.into(),
            PadFamily::PlayStation => playstation.into(),
            PadFamily::Nintendo => nintendo.into(),
        }
    }
}

impl fmt::Display for PadButton {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Raw(code) = self {
            return write!(out, "{code}");
        }
        let (name, _) = NAMES.iter().find(|(_, button)| button == self).ok_or(fmt::Error)?;
        out.write_str(name)
    }
}

impl FromStr for PadButton {
    type Err = UnknownWord;

    fn from_str(name: &str) -> Result<Self, UnknownWord> {
        match name.parse() {
            Ok(code) => Ok(Self::Raw(code)),
            Err(_) => look_up("button", name, &NAMES),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_is_labelled_as_the_pad_in_use_labels_it() {
        let south: PadButton = "south".parse().unwrap();
        let labels = [0x045E, 0x054C, 0x057E].map(|vendor| south.label(PadFamily::of_vendor(Some(vendor))));
        assert_eq!(labels, ["A", "✕", "B"]);
        assert_eq!(PadButton::Raw(65_824).to_string().parse(), Ok(PadButton::Raw(65_824)));
    }
}
