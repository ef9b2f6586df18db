//! The keys that can be bound, and their names in the settings file.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use enumset::{EnumSet, EnumSetType};

use crate::formats::spelling::UnknownWord;

/// Declares the keys, and documents each by its name.
macro_rules! keys {
    ($($key:ident),+ $(,)?) => {
        /// A key by its place on an American keyboard, so that bindings do not depend on the layout.
        ///
        /// F2, F3, F11 and F12 are missing because the window keeps them for itself.
        #[derive(Debug, EnumSetType, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The key ", stringify!($key), ".")] $key),+
        }
    };
}

keys! {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Backquote, Minus, Equal, LeftBracket, RightBracket, Backslash, IntlBackslash,
    Semicolon, Quote, Comma, Period, Slash,
    Space, Enter, Tab, Backspace, Esc, CapsLock,
    LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt, RightAlt,
    Left, Right, Up, Down, Insert, Delete, Home, End, PageUp, PageDown, Pause,
    F1, F4, F5, F6, F7, F8, F9, F10,
    Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9,
    NumAdd, NumSubtract, NumMultiply, NumDivide, NumDecimal, NumEnter,
}

#[warn(missing_docs)]
impl Key {
    /// Up, left, down and right for the left hand.
    pub const WASD: [Self; 4] = [Self::W, Self::A, Self::S, Self::D];
    /// Up, left, down and right.
    pub const ARROWS: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
}

/// A key is named as its variant is, except that a digit is named by itself.
impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(format!("{self:?}").trim_start_matches("Digit"))
    }
}

impl FromStr for Key {
    type Err = UnknownWord;

    fn from_str(name: &str) -> Result<Self, UnknownWord> {
        // A long replay names keys a million times.
        static NAMES: LazyLock<Vec<(String, Key)>> =
            LazyLock::new(|| EnumSet::<Key>::all().iter().map(|key| (key.to_string(), key)).collect());
        match NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(&(_, key)) => Ok(key),
            None => Err(UnknownWord::new("key", name, NAMES.iter().map(|(known, _)| known.as_str()))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Settings files hold these names, so a variant must never be renamed.
    const RELEASED_NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
        Backquote Minus Equal LeftBracket RightBracket Backslash IntlBackslash Semicolon Quote Comma Period Slash \
        Space Enter Tab Backspace Esc CapsLock LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt \
        Left Right Up Down Insert Delete Home End PageUp PageDown Pause F1 F4 F5 F6 F7 F8 F9 F10 \
        Num0 Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 \
        NumAdd NumSubtract NumMultiply NumDivide NumDecimal NumEnter";

    #[test]
    fn every_released_name_is_a_key_of_its_own() {
        for name in RELEASED_NAMES.split(' ') {
            assert_eq!(name.parse::<Key>().unwrap().to_string(), name);
        }
    }
}
