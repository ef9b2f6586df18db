//! Fonts of one bit a pixel, as plain data, and the files that they are read from.

pub mod bdf;
mod characters;
#[cfg(feature = "window")]
mod composites;
#[cfg(feature = "window")]
pub mod grid;
#[cfg(feature = "window")]
mod outline;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeMap;

pub use characters::{append_drawn, with_drawn};
use glam::IVec2;
#[cfg(feature = "window")]
pub use {grid::FontGrid, outline::OutlineFont};

use super::{FormatError, Result};
use crate::base::{Bitmask, Rect};

/// The largest font, BDF glyph or cell, in pixels.
const MAX_SIZE_PX: u32 = 512;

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

impl BitmapFont {
    /// A font with no space is given one, since Unifont's would make its lines higher.
    fn new(metrics: LineMetrics, mut glyphs: BTreeMap<char, Glyph>) -> Result<Self> {
        let damaged = |problem| FormatError::Inconsistent { what: "font", problem };
        let overhang = glyphs.values().filter_map(|glyph| glyph.overhang(metrics)).max();
        let overhang = overhang.ok_or(damaged("none of its characters has a stroke"))?;
        if metrics.height() <= 0 {
            return Err(damaged("its lines have no height"));
        }
        glyphs.entry(' ').or_insert(Glyph { advance: (metrics.height() + 1) / 2, ..Glyph::default() });
        Ok(Self { metrics, overhang, glyphs })
    }
}

impl Glyph {
    /// How far its strokes reach outside its advance and its line. `None` if it has none.
    fn overhang(&self, line: LineMetrics) -> Option<i32> {
        let Rect { left, top, right, bottom } = self.picture.bounds()?.moved(self.corner);
        [0, -left, -top - line.ascent, right + 1 - self.advance, bottom + 1 - line.descent].into_iter().max()
    }
}
