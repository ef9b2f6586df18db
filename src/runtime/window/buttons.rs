//! A pad's buttons: their names in the settings, and what is printed on them.

use std::fmt;
use std::str::FromStr;

use crate::formats::text;
use crate::runtime::config::Control;

/// By place, and then as an Xbox, a PlayStation and a Nintendo pad label it.
const NAMES: [[&str; 4]; 17] = [
    ["South", "A", "✕", "B"],
    ["East", "B", "○", "A"],
    ["West", "X", "□", "Y"],
    ["North", "Y", "△", "X"],
    ["LeftBumper", "LB", "L1", "L"],
    ["RightBumper", "RB", "R1", "R"],
    ["LeftTrigger", "LT", "L2", "ZL"],
    ["RightTrigger", "RT", "R2", "ZR"],
    ["Select", "Back", "Share", "-"],
    ["Start", "Start", "Options", "+"],
    ["Left", "←", "←", "←"],
    ["Right", "→", "→", "→"],
    ["Up", "↑", "↑", "↑"],
    ["Down", "↓", "↓", "↓"],
    ["LeftStick", "LS", "L3", "LS"],
    ["RightStick", "RS", "R3", "RS"],
    ["Guide", "Guide", "PS", "Home"],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Family {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

impl Family {
    pub fn of_vendor(usb_id: Option<u16>) -> Self {
        match usb_id {
            Some(0x054C) => Self::PlayStation,
            Some(0x057E) => Self::Nintendo,
            _ => Self::Xbox,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// A row of [`NAMES`].
    Placed(usize),
    /// One that no mapping knows, by the system's code for it.
    Raw(u32),
}

impl Button {
    pub const SOUTH: Self = Self::Placed(0);
    pub const EAST: Self = Self::Placed(1);
    pub const WEST: Self = Self::Placed(2);
    pub const NORTH: Self = Self::Placed(3);
    pub const LEFT_BUMPER: Self = Self::Placed(4);
    pub const RIGHT_BUMPER: Self = Self::Placed(5);
    pub const LEFT_TRIGGER: Self = Self::Placed(6);
    pub const RIGHT_TRIGGER: Self = Self::Placed(7);
    pub const SELECT: Self = Self::Placed(8);
    pub const START: Self = Self::Placed(9);
    pub const LEFT: Self = Self::Placed(10);
    pub const RIGHT: Self = Self::Placed(11);
    pub const UP: Self = Self::Placed(12);
    pub const DOWN: Self = Self::Placed(13);
    pub const LEFT_STICK: Self = Self::Placed(14);
    pub const RIGHT_STICK: Self = Self::Placed(15);
    pub const GUIDE: Self = Self::Placed(16);

    pub fn label(self, family: Family) -> String {
        match self {
            Self::Placed(place) => NAMES[place][1 + family as usize].into(),
            Self::Raw(code) => format!("#{}", code & 0xFFFF),
        }
    }
}

impl fmt::Display for Button {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Placed(place) => out.write_str(NAMES[place][0]),
            Self::Raw(code) => write!(out, "{code}"),
        }
    }
}

impl FromStr for Button {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let places = Vec::from_iter((0..).zip(NAMES).map(|(place, names)| (names[0], Self::Placed(place))));
        name.parse().map(Self::Raw).or_else(|_| text::look_up("button", name, &places))
    }
}

impl Control for Button {
    const DEFAULTS: [&[Self]; 16] = [
        &[Self::LEFT],
        &[Self::RIGHT],
        &[Self::UP],
        &[Self::DOWN],
        &[Self::SOUTH],
        &[Self::WEST],
        &[Self::EAST, Self::RIGHT_TRIGGER],
        &[Self::RIGHT_BUMPER, Self::LEFT_BUMPER],
        &[Self::NORTH],
        &[Self::SOUTH],
        &[Self::EAST],
        &[Self::START],
        &[],
        &[],
        &[Self::LEFT_TRIGGER],
        &[Self::SELECT],
    ];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_is_labelled_as_the_pad_in_use_labels_it() {
        let south: Button = "south".parse().unwrap();
        assert_eq!(
            [0x045E, 0x054C, 0x057E].map(|vendor| south.label(Family::of_vendor(Some(vendor)))),
            ["A", "✕", "B"]
        );
        assert_eq!(Button::Raw(65_824).to_string().parse(), Ok(Button::Raw(65_824)));
    }
}
