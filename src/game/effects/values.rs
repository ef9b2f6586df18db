//! Numbers within limits, and colours.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::base::Rgb;
use crate::formats::spelling;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounded<const MIN: i32, const MAX: i32>(i32);

pub type Percent = Bounded<0, 100>;

impl<const MIN: i32, const MAX: i32> Bounded<MIN, MAX> {
    /// For defaults. A value out of range does not compile.
    pub const fn of<const VALUE: i32>() -> Self {
        const { assert!(MIN <= VALUE && VALUE <= MAX) };
        Self(VALUE)
    }

    pub fn get(self) -> i32 {
        self.0
    }

    /// A percentage as a factor.
    pub fn share(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

impl<const MIN: i32, const MAX: i32> Default for Bounded<MIN, MAX> {
    fn default() -> Self {
        Self::of::<0>()
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Bounded<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let refusal = || D::Error::custom(format_args!("it must be a whole number from {MIN} to {MAX}"));
        let value = i32::deserialize(deserializer).map_err(|_| refusal())?;
        (MIN..=MAX).contains(&value).then_some(Self(value)).ok_or_else(refusal)
    }
}

/// The colour of a light or of the ambient level, typed as `"#ffb060"`. The default is white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub Rgb);

impl Default for Color {
    fn default() -> Self {
        Self(Rgb::WHITE)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let refusal = || D::Error::custom("a colour is six hex digits in quotes, such as \"#ffb060\"");
        let typed = String::deserialize(deserializer).map_err(|_| refusal())?;
        spelling::color(&typed).map(Self).map_err(D::Error::custom)
    }
}
