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

/// The `0x00RRGGBB` of every code. Being exactly that long, it needs no bounds check.
pub struct ColorTable(Box<[u32; 1 << ColorCode::BITS]>);

impl Default for ColorTable {
    fn default() -> Self {
        Self(vec![0; 1 << ColorCode::BITS].try_into().expect("the lengths match"))
    }
}

impl ColorTable {
    pub fn load(&mut self, part: &FramePart, background: Rgb) {
        let rows = self.0.as_chunks_mut::<256>().0;
        for (row, palette) in rows.iter_mut().zip(part.palettes) {
            *row = palette.colors().map(Rgb::to_u32);
        }
        rows[usize::from(PaletteRow::UI.0)] = part.ui_palette.colors().map(Rgb::to_u32);
        self.0[usize::from(BACKGROUND)] = background.to_u32();
    }

    #[inline]
    pub fn pixel(&self, code: ColorCode) -> u32 {
        self.0[usize::from(code)]
    }

    #[inline]
    pub fn look_up(&self, row: u8, index: u8) -> u32 {
        self.pixel(color_code(row, index))
    }
}
