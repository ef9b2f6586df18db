//! Turns the window's key events into held actions and presses.

use enumset::{EnumSet, enum_set};
use winit::keyboard::KeyCode;

use crate::input::{Bindings, InputBuffer, Key};

const SHIFTS: EnumSet<Key> = enum_set!(Key::LeftShift | Key::RightShift);
/// The keys whose meaning Num Lock changes.
#[rustfmt::skip]
const NUM_LOCK_KEYS: EnumSet<Key> = enum_set!(
    Key::Num0 | Key::Num1 | Key::Num2 | Key::Num3 | Key::Num4 | Key::Num5 | Key::Num6 | Key::Num7 | Key::Num8
        | Key::Num9 | Key::NumDecimal
);

/// The key at a place, if it is one that can be bound.
#[rustfmt::skip]
pub fn key_at(place: KeyCode) -> Option<Key> {
    macro_rules! table {
        ($($code:ident => $key:ident),* $(,)?) => {
            match place {
                $(KeyCode::$code => Some(Key::$key),)*
                _ => None,
            }
        };
    }
    table! {
        KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H, KeyI => I,
        KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P, KeyQ => Q, KeyR => R,
        KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X, KeyY => Y, KeyZ => Z,
        Digit0 => Digit0, Digit1 => Digit1, Digit2 => Digit2, Digit3 => Digit3, Digit4 => Digit4,
        Digit5 => Digit5, Digit6 => Digit6, Digit7 => Digit7, Digit8 => Digit8, Digit9 => Digit9,
        Backquote => Backquote, Minus => Minus, Equal => Equal, BracketLeft => LeftBracket,
        BracketRight => RightBracket, Backslash => Backslash, IntlBackslash => IntlBackslash,
        Semicolon => Semicolon, Quote => Quote, Comma => Comma, Period => Period, Slash => Slash,
        Space => Space, Enter => Enter, Tab => Tab, Backspace => Backspace, Escape => Esc, CapsLock => CapsLock,
        ShiftLeft => LeftShift, ShiftRight => RightShift, ControlLeft => LeftCtrl, ControlRight => RightCtrl,
        AltLeft => LeftAlt, AltRight => RightAlt,
        ArrowLeft => Left, ArrowRight => Right, ArrowUp => Up, ArrowDown => Down,
        Insert => Insert, Delete => Delete, Home => Home, End => End, PageUp => PageUp, PageDown => PageDown,
        Pause => Pause, F1 => F1, F4 => F4, F5 => F5, F6 => F6, F7 => F7, F8 => F8, F9 => F9, F10 => F10,
        Numpad0 => Num0, Numpad1 => Num1, Numpad2 => Num2, Numpad3 => Num3, Numpad4 => Num4,
        Numpad5 => Num5, Numpad6 => Num6, Numpad7 => Num7, Numpad8 => Num8, Numpad9 => Num9,
        NumpadAdd => NumAdd, NumpadSubtract => NumSubtract, NumpadMultiply => NumMultiply,
        NumpadDivide => NumDivide, NumpadDecimal => NumDecimal, NumpadEnter => NumEnter,
    }
}

/// Passes key events on, apart from those that the system has faked.
#[derive(Default)]
pub struct Keyboard {
    /// Windows fakes a release of Shift just before a press on the number pad, and a press of Shift just
    /// after that key's release. So a release of Shift is held back until it is known to be real.
    pending_release: Option<ShiftRelease>,
}

#[derive(Clone, Copy)]
struct ShiftRelease {
    shift: Key,
    /// A press on the number pad came right after it, so it is probably faked.
    is_before_number_pad: bool,
}

impl Keyboard {
    pub fn set(&mut self, key: Key, is_down: bool, bindings: &Bindings<Key>, input: &mut InputBuffer) {
        if let Some(pending) = &mut self.pending_release {
            if pending.is_before_number_pad && key == pending.shift && is_down {
                // The faked press cancels the faked release.
                self.pending_release = None;
                return;
            } else if NUM_LOCK_KEYS.contains(key) && is_down {
                pending.is_before_number_pad = true;
            } else if SHIFTS.contains(key) || !pending.is_before_number_pad {
                self.release_shift(bindings, input);
            }
        }
        if SHIFTS.contains(key) && !is_down {
            self.pending_release = Some(ShiftRelease { shift: key, is_before_number_pad: false });
        } else {
            input.set_key(key, is_down, bindings);
        }
    }

    /// Call it once all of a frame's events are in.
    pub fn end_frame(&mut self, bindings: &Bindings<Key>, input: &mut InputBuffer) {
        let is_faked = self.pending_release.is_some_and(|pending| pending.is_before_number_pad);
        let is_number_pad_held = input.keys_down().any(|key| NUM_LOCK_KEYS.contains(key));
        if !(is_faked && is_number_pad_held) {
            self.release_shift(bindings, input);
        }
    }

    pub fn release_all(&mut self, input: &mut InputBuffer) {
        self.pending_release = None;
        input.release_keys();
    }

    fn release_shift(&mut self, bindings: &Bindings<Key>, input: &mut InputBuffer) {
        if let Some(pending) = self.pending_release.take() {
            input.set_key(pending.shift, false, bindings);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Action, Rebinding};

    /// Each frame is some keys, with `+` for down. The result says in which frames the weapon key is held.
    fn weapon_held<const N: usize>(frames: [&str; N]) -> [bool; N] {
        let mut keyboard = Keyboard::default();
        let mut input = InputBuffer::default();
        // On Windows it is not bound until the player binds it.
        let mut bindings = Bindings::default();
        bindings.rebind(Action::Weapon, Rebinding::Add(Key::LeftShift));
        frames.map(|events| {
            for (sign, key) in events.split_whitespace().map(|event| event.split_at(1)) {
                keyboard.set(key.parse().unwrap(), sign == "+", &bindings, &mut input);
            }
            keyboard.end_frame(&bindings, &mut input);
            input.take_actions().contains(Action::Weapon)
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
}
