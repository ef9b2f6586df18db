//! A frame's palettes as one table of pixels.

use crate::base::Rgb;
use crate::draw::{FramePart, PaletteRow};

/// A palette row in the high byte and an index in the low one.
pub type ColorCode = u16;

/// A draw list leaves index 0 of the UI's row free.
pub const BACKGROUND: ColorCode = color_code(PaletteRow::UI.0, 0);

#[inline]
pub const fn color_code(row: u8, index: u8) -> ColorCode {
    ColorCode::from_be_bytes([row, index])
}

/// Every code.
const CODES: usize = 1 << ColorCode::BITS;

pub struct ColorTable {
    /// The `0x00RRGGBB` of every code. Being exactly that long, it needs no bounds check.
    pixels: Box<[u32; CODES]>,
    /// How many rows the game has. No light shades a code of a later row.
    game_rows: u8,
    /// Whether a copy of the game's rows follows them, for what is not lit in a frame that is.
    has_unlit_rows: bool,
}

impl Default for ColorTable {
    fn default() -> Self {
        let pixels = vec![0; CODES].try_into().expect("the lengths match");
        Self { pixels, game_rows: 0, has_unlit_rows: false }
    }
}

impl ColorTable {
    pub fn load(&mut self, part: &FramePart, background: Rgb) {
        let count = part.palettes.len();
        let ui_row = usize::from(PaletteRow::UI.0);
        self.game_rows = count as u8;
        self.has_unlit_rows = part.lighting.is_some() && 2 * count <= ui_row;

        let rows = self.pixels.as_chunks_mut::<256>().0;
        for (row, palette) in rows.iter_mut().zip(part.palettes) {
            *row = palette.colors().map(Rgb::to_u32);
        }
        if self.has_unlit_rows {
            rows.copy_within(..count, count);
        }
        rows[ui_row] = part.ui_palette.colors().map(Rgb::to_u32);
        self.pixels[usize::from(BACKGROUND)] = background.to_u32();
    }

    /// How far after each of the game's rows its unlit copy is, if the table had room for copies.
    pub fn unlit_offset(&self) -> Option<u8> {
        self.has_unlit_rows.then_some(self.game_rows)
    }

    #[inline]
    pub fn takes_light(&self, code: ColorCode) -> bool {
        code < color_code(self.game_rows, 0)
    }

    #[inline]
    pub fn pixel(&self, code: ColorCode) -> u32 {
        self.pixels[usize::from(code)]
    }

    #[inline]
    pub fn look_up(&self, row: u8, index: u8) -> u32 {
        self.pixel(color_code(row, index))
    }
}
