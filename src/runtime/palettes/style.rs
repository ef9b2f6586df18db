//! Everything that the player has chosen about a game's colours.

use std::ops::RangeInclusive;

use crate::base::{Palette, Rgb};
use crate::formats::cycle::Cycle;

/// How a file's colours take the place of the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// A full palette by index, and a smaller one by nearest colour.
    #[default]
    BySize,
    ByIndex,
    Nearest,
}

/// Undoing goes back to an earlier one of these.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PaletteStyle {
    /// Its place among the sources.
    pub(super) source: usize,
    pub fit: Fit,
    /// Take a dark bare table as it is, and not as 6-bit.
    pub eight_bit: bool,
    pub hero_only: bool,
    /// They apply in order, after the source.
    pub edits: Vec<ColorEdit>,
    pub cycles: Vec<Cycle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColorEdit {
    Set { index: u8, color: Rgb },
    TurnHue { ramp: RangeInclusive<u8>, degrees: i32 },
}

impl ColorEdit {
    pub fn apply(&self, palette: &mut Palette) {
        match self {
            Self::Set { index, color } => palette[*index] = *color,
            Self::TurnHue { ramp, degrees } => {
                for index in ramp.clone() {
                    palette[index] = palette[index].turned(*degrees);
                }
            }
        }
    }
}
