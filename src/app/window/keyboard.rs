//! Keys are bound by place, not by letter, so the layout does not matter.

use std::fmt;
use std::str::FromStr;

use winit::keyboard::KeyCode::{self, *};

use crate::app::config::{Bindings, Control};
use crate::formats::text;
use crate::game::Actions;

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

impl Control for Key {
    const DEFAULTS: [&[Self]; 16] = [
        &[Self(ArrowLeft), Self(KeyA)],
        &[Self(ArrowRight), Self(KeyD)],
        &[Self(ArrowUp), Self(KeyW)],
        &[Self(ArrowDown), Self(KeyS)],
        &[Self(Space)],
        &[Self(KeyX), Self(KeyJ), Self(ControlLeft), Self(ControlRight)],
        &[Self(KeyC), Self(KeyK), Self(AltLeft), Self(AltRight)],
        &[Self(KeyV), Self(KeyI), Self(ShiftLeft), Self(ShiftRight)],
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
pub struct Keyboard(Vec<Key>);

impl Default for Keyboard {
    fn default() -> Self {
        Self(Vec::with_capacity(32))
    }
}

impl Keyboard {
    pub fn set(&mut self, key: Key, down: bool) {
        self.0.retain(|&other| other != key);
        self.0.extend(down.then_some(key));
    }

    pub fn release_all(&mut self) {
        self.0.clear();
    }

    pub fn actions(&self, bindings: &Bindings<Key>) -> Actions {
        self.0.iter().map(|&key| bindings.actions(key, false)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_a_name_of_its_own() {
        KEYS.iter().for_each(|&code| assert_eq!(Key(code).to_string().parse(), Ok(Key(code))));
    }
}
