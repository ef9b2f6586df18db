//! A pad's buttons: their names in the settings, and what is printed on them.

use std::fmt;
use std::str::FromStr;

use crate::app::config::Control;
use crate::formats::text;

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
    const DEFAULTS: [&[Self]; 16] = {
        const SOUTH: Button = Button::Placed(0);
        const EAST: Button = Button::Placed(1);
        const WEST: Button = Button::Placed(2);
        const NORTH: Button = Button::Placed(3);
        const LEFT_BUMPER: Button = Button::Placed(4);
        const RIGHT_BUMPER: Button = Button::Placed(5);
        const LEFT_TRIGGER: Button = Button::Placed(6);
        const RIGHT_TRIGGER: Button = Button::Placed(7);
        const SELECT: Button = Button::Placed(8);
        const START: Button = Button::Placed(9);
        const LEFT: Button = Button::Placed(10);
        const RIGHT: Button = Button::Placed(11);
        const UP: Button = Button::Placed(12);
        const DOWN: Button = Button::Placed(13);
        [
            &[LEFT],
            &[RIGHT],
            &[UP],
            &[DOWN],
            &[SOUTH],
            &[WEST],
            &[EAST, RIGHT_TRIGGER],
            &[RIGHT_BUMPER, LEFT_BUMPER],
            &[NORTH],
            &[SOUTH],
            &[EAST],
            &[START],
            &[],
            &[],
            &[LEFT_TRIGGER],
            &[SELECT],
        ]
    };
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
