//! The palette rows of one frame.

use super::limits::Limits;
use super::style::PaletteRow;
use crate::base::{Palette, Rgb};

/// The last row is [`PaletteRow::UI`].
pub(super) const MAX_PALETTES: usize = 255;

pub(super) struct PaletteRows {
    /// The game's, by row. There is always a first.
    pub rows: Vec<Palette>,
    /// How many colours the game's own palette has, whatever a player's palette puts in its padding.
    pub painted_len: u32,
    /// The row [`PaletteRow::UI`], which is filled with colours as a frame asks for them.
    pub ui: Palette,
    /// Those take the indices from 1 to this. The software renderer keeps index 0 for the background.
    last_ui_index: u8,
}

impl Default for PaletteRows {
    fn default() -> Self {
        Self { rows: vec![Palette::default()], painted_len: 0, ui: Palette::default(), last_ui_index: 0 }
    }
}

impl PaletteRows {
    pub fn begin(&mut self, first: &Palette) {
        self.rows.truncate(1);
        self.rows[0].clone_from(first);
        self.painted_len = first.color_count() as u32;
        self.last_ui_index = 0;
    }

    /// Once every row is taken, one with the same colours will do.
    pub fn add(&mut self, palette: &Palette, limits: &mut Limits) -> PaletteRow {
        let count = self.rows.len();
        if count == MAX_PALETTES
            && let Some(row) = self.rows.iter().position(|row| row == palette)
        {
            return PaletteRow(row as u8);
        }
        if !limits.allow("the number of palettes", count as u64 + 1, MAX_PALETTES) {
            return PaletteRow::default();
        }
        self.rows.push(palette.clone());
        PaletteRow(count as u8)
    }

    pub fn ui_index_of(&mut self, color: Rgb, limits: &mut Limits) -> u8 {
        if let Some(index) = (1..=self.last_ui_index).find(|&index| self.ui[index] == color) {
            return index;
        }
        let count = u64::from(self.last_ui_index) + 1;
        if limits.allow("the number of colours in text and panels", count, u8::MAX.into()) {
            self.last_ui_index += 1;
            self.ui[self.last_ui_index] = color;
        }
        self.last_ui_index
    }
}
