//! Fonts of one bit a pixel, as plain data.

use std::collections::BTreeMap;

use glam::IVec2;

use crate::base::Bitmask;

/// How far a line of text reaches from its baseline, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineMetrics {
    pub ascent: i32,
    pub descent: i32,
}

impl LineMetrics {
    pub fn height(self) -> i32 {
        self.ascent + self.descent
    }

    /// Those of a line that has both fonts in it.
    pub fn joined(self, other: Self) -> Self {
        Self { ascent: self.ascent.max(other.ascent), descent: self.descent.max(other.descent) }
    }
}

/// The picture of one character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// From this character's start to the next one's.
    pub advance: i32,
    /// The picture's top left corner, from the character's start on the baseline.
    pub corner: IVec2,
    pub picture: Bitmask,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitmapFont {
    pub metrics: LineMetrics,
    /// No glyph reaches further than this outside its advance and its line.
    pub overhang: i32,
    pub glyphs: BTreeMap<char, Glyph>,
}
