//! Keys are bound by place, not by letter, so the layout does not matter.

use std::fmt;
use std::str::FromStr;

use winit::keyboard::KeyCode::{self, *};

use super::controls::{Controls, Device, Press};
use crate::formats::text;
use crate::input::Actions;
use crate::runtime::config::{Bindings, Control};

/// Those that can be bound. F2, F3, F11 and F12 are the window's own.
#[rustfmt::skip]
const KEYS: &[KeyCode] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
    KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6,
    Digit7, Digit8, Digit9, Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, IntlBackslash,
    Semicolon, Quote, Comma, Period, Slash, Space, Enter, Tab, Backspace, Escape, CapsLock, ShiftLeft,
    ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Insert,
    Delete, Home, End, PageUp, PageDown, Pause, F1, F4, F5, F6, F7, F8, F9, F10, Numpad0, Numpad1, Numpad2,
    Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadAdd, NumpadSubtract, NumpadMultiply,
    NumpadDivide, NumpadDecimal, NumpadEnter,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(KeyCode);

impl Key {
    pub const ESCAPE: Self = Self(Escape);

    pub(super) fn at(code: KeyCode) -> Option<Self> {
        KEYS.contains(&code).then_some(Self(code))
    }

    fn is_shift(self) -> bool {
        matches!(self.0, ShiftLeft | ShiftRight)
    }

    /// Whether Num Lock changes its meaning.
    fn follows_num_lock(self) -> bool {
        (Numpad0..=Numpad9).contains(&self.0) || self.0 == NumpadDecimal
    }
}

/// The web's name for the place, made shorter.
impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = format!("{:?}", self.0)
            .replace("Control", "Ctrl")
            .replace("Numpad", "Num")
            .replace("Escape", "Esc");
        let name = ["Key", "Digit", "Arrow"].iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(&name);
        match ["Left", "Right"].iter().find_map(|side| Some((side, name.strip_suffix(side)?))) {
            Some((side, key)) => write!(out, "{side}{key}"),
            None => out.write_str(name),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = Vec::from_iter(KEYS.iter().map(|&code| (Self(code).to_string(), Self(code))));
        text::look_up("key", name, &Vec::from_iter(names.iter().map(|(name, key)| (name.as_str(), *key))))
    }
}

// A modifier is a default only where the desktop leaves it alone. macOS takes Ctrl with the arrows, Linux's
// desktops take Alt with Space, and Windows takes five presses of Shift.
const ATTACK: &[Key] = match cfg!(target_os = "macos") {
    true => &[Key(KeyX), Key(KeyJ)],
    false => &[Key(KeyX), Key(KeyJ), Key(ControlLeft), Key(ControlRight)],
};
const SHOOT: &[Key] = match cfg!(any(windows, target_os = "macos")) {
    true => &[Key(KeyC), Key(KeyK), Key(AltLeft), Key(AltRight)],
    false => &[Key(KeyC), Key(KeyK)],
};
const WEAPON: &[Key] = match cfg!(windows) {
    true => &[Key(KeyV), Key(KeyI)],
    false => &[Key(KeyV), Key(KeyI), Key(ShiftLeft), Key(ShiftRight)],
};

impl Control for Key {
    const DEFAULTS: [&[Self]; 16] = [
        &[Self(ArrowLeft), Self(KeyA), Self(Numpad4)],
        &[Self(ArrowRight), Self(KeyD), Self(Numpad6)],
        &[Self(ArrowUp), Self(KeyW), Self(Numpad8)],
        &[Self(ArrowDown), Self(KeyS), Self(Numpad2)],
        &[Self(Space)],
        ATTACK,
        SHOOT,
        WEAPON,
        &[Self(KeyZ), Self(KeyL)],
        &[Self(Enter), Self(NumpadEnter)],
        &[Self(Backspace)],
        &[Self(Escape)],
        &[Self(F5)],
        &[Self(F9)],
        &[Self(KeyR)],
        &[Self(KeyP)],
    ];
}

/// The keys that are down, so that an action with two stays held until both are up.
pub struct Keyboard {
    down: Vec<Key>,
    /// Windows fakes a release of Shift just before a press on the number pad, and a press of it just after
    /// the release. So Shift's release waits for the frame's end, and is ignored in that company.
    doubted: Option<(Key, Doubt)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    JustReleased,
    UnderNumberPad,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { down: Vec::with_capacity(32), doubted: None }
    }
}

impl Keyboard {
    pub fn set(&mut self, key: Key, is_down: bool, bindings: &Bindings<Key>, controls: &mut Controls) {
        match self.doubted {
            Some((shift, Doubt::UnderNumberPad)) if key == shift && is_down => return self.doubted = None,
            Some((shift, _)) if key.follows_num_lock() && is_down => {
                self.doubted = Some((shift, Doubt::UnderNumberPad));
            }
            Some((_, doubt)) if key.is_shift() || doubt == Doubt::JustReleased => {
                self.release_shift(bindings, controls);
            }
            _ => {}
        }
        if key.is_shift() && !is_down {
            self.doubted = Some((key, Doubt::JustReleased));
        } else {
            self.report(key, is_down, bindings, controls);
        }
    }

    /// Call it once all of a frame's events are in.
    pub fn settle(&mut self, bindings: &Bindings<Key>, controls: &mut Controls) {
        let is_masked = self.doubted.is_some_and(|doubted| doubted.1 == Doubt::UnderNumberPad);
        if !(is_masked && self.down.iter().any(|key| key.follows_num_lock())) {
            self.release_shift(bindings, controls);
        }
    }

    pub fn release_all(&mut self, controls: &mut Controls) {
        self.down.clear();
        self.doubted = None;
        controls.set(Device::Keyboard, Actions::empty());
    }

    fn release_shift(&mut self, bindings: &Bindings<Key>, controls: &mut Controls) {
        if let Some((shift, _)) = self.doubted.take() {
            self.report(shift, false, bindings, controls);
        }
    }

    fn report(&mut self, key: Key, is_down: bool, bindings: &Bindings<Key>, controls: &mut Controls) {
        self.down.retain(|&other| other != key);
        self.down.extend(is_down.then_some(key));
        controls.set(Device::Keyboard, self.down.iter().map(|&key| bindings.actions(key, false)).collect());
        is_down.then(|| controls.press(Press::Key(key)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Action;

    /// Each frame is some keys, with `+` for down. The result says in which frames the weapon key is held.
    fn weapon_held<const N: usize>(frames: [&str; N]) -> [bool; N] {
        let (mut keyboard, mut controls) = (Keyboard::default(), Controls::default());
        frames.map(|events| {
            for (way, key) in events.split_whitespace().map(|event| event.split_at(1)) {
                keyboard.set(key.parse().unwrap(), way == "+", &Bindings::default(), &mut controls);
            }
            keyboard.settle(&Bindings::default(), &mut controls);
            controls.take().contains(Action::Weapon)
        })
    }

    #[test]
    fn the_number_pad_does_not_press_a_held_shift_again() {
        let walk = ["+LeftShift", "-LeftShift +Num4", "", "-Num4 +LeftShift", "", "-LeftShift"];
        assert_eq!(weapon_held(walk), [true, true, true, true, true, false]);
    }

    #[test]
    fn a_true_release_of_shift_is_never_lost() {
        assert_eq!(weapon_held(["+LeftShift", "-LeftShift +Num4", "-Num4"]), [true, true, false]);
        assert_eq!(weapon_held(["+Num4 +LeftShift", "-LeftShift", "+LeftShift"]), [true, false, true]);
        assert_eq!(weapon_held(["+LeftShift", "-LeftShift +LeftShift", ""]), [true, false, true]);
    }

    #[test]
    fn every_key_has_a_name_of_its_own() {
        KEYS.iter().for_each(|&code| assert_eq!(Key(code).to_string().parse(), Ok(Key(code))));
    }
}
