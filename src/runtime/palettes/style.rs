//! Everything that the player has chosen about a game's colours.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::base::{Palette, Rgb};
use crate::formats::cycle::Cycle;

/// How a source's colours take the place of the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    /// A reskin of the palette in use by index, and any other by dithering.
    #[default]
    Auto,
    Dither,
    Nearest,
    Index,
}

/// How the player wants one source to be taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SourceOptions {
    pub fit: Fit,
    /// Take a dark bare table as it is, and not as 6-bit.
    pub eight_bit: bool,
}

/// Its indices are those of the palette in use. Undoing goes back to an earlier one of these.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PaletteStyle {
    /// Its place among the sources.
    pub(super) source: usize,
    /// They are the source's own, and come back when it is chosen again.
    pub options: SourceOptions,
    pub hero_only: bool,
    /// They apply in order, after a source that is taken by index and before one that is fitted.
    pub edits: Vec<ColorEdit>,
    pub cycles: Vec<Cycle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColorEdit {
    Set { index: u8, color: Rgb },
    TurnHue { ramp: RangeInclusive<u8>, degrees: i32 },
}

impl ColorEdit {
    pub(super) fn indices(&self) -> RangeInclusive<u8> {
        match self {
            Self::Set { index, .. } => *index..=*index,
            Self::TurnHue { ramp, .. } => ramp.clone(),
        }
    }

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
