//! The runs of text in a draw list, and the glyph instances that they become.

use std::fmt::{Display, Write};
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::grid::PixelGrid;
use super::style::PaletteRow;
use crate::text::{self, GLYPH_HEIGHT};

/// One character: the instance that `text.wgsl` reads. It carries its own picture, so text needs nothing
/// in the atlas, and any character can be drawn in any frame.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Glyph {
    /// The top left corner, in scene pixels.
    pub position: [i16; 2],
    /// In the font's pixels.
    pub width: u8,
    /// Scene pixels along one of the font's.
    pub zoom: u8,
    /// The palette row and the index of its colour.
    pub row: u8,
    pub index: u8,
    /// From the top, with a bit for each pixel. The highest bit is the leftmost.
    pub bitmap: [u16; GLYPH_HEIGHT],
}

/// One line of text in one colour.
struct TextRun {
    /// Where its characters are in [`TextRuns::characters`].
    bytes: Range<usize>,
    corner: Vec2,
    /// In the UI's palette.
    index: u8,
}

/// All the text of a draw list, in the order that it was written.
#[derive(Default)]
pub(super) struct TextRuns {
    characters: String,
    runs: Vec<TextRun>,
}

impl TextRuns {
    pub fn clear(&mut self) {
        self.characters.clear();
        self.runs.clear();
    }

    /// Returns the run's number.
    pub fn push(&mut self, text: impl Display, corner: Vec2, index: u8) -> u32 {
        let start = self.characters.len();
        write!(self.characters, "{text}").expect("a string takes any text");
        self.runs.push(TextRun { bytes: start..self.characters.len(), corner, index });
        self.runs.len() as u32 - 1
    }

    /// Looks up the characters of a run in the font, and adds an instance for each.
    pub fn resolve(&self, number: u32, grid: PixelGrid, glyphs: &mut Vec<Glyph>) {
        let run = &self.runs[number as usize];
        let mut corner = run.corner;
        for character in self.characters[run.bytes.clone()].chars() {
            let bitmap = text::glyph(character);
            glyphs.push(Glyph {
                position: grid.snap(corner),
                width: bitmap.width,
                zoom: grid.zoom as u8,
                row: PaletteRow::UI.0,
                index: run.index,
                bitmap: bitmap.rows,
            });
            corner.x += f32::from(bitmap.width);
        }
    }
}
