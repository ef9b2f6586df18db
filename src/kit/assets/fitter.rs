//! Fits pictures to a palette in which every index is a colour, so that transparency is a mask.

use crate::base::{IndexedImage, Palette, Rgb, Transparency};
use crate::formats::picture::color_search::{ColorSearch, HALF_OPAQUE, Losses, is_alike};
use crate::formats::{Bitmap, Pixels};

pub struct PaletteFitter {
    /// The palette without its padding.
    colors: Vec<Rgb>,
    search: ColorSearch,
    /// Of the pictures since they were last taken.
    pub losses: Losses,
}

impl PaletteFitter {
    pub fn new(palette: &Palette) -> Self {
        let colors = palette.colors()[..palette.color_count().max(1)].to_vec();
        let search = ColorSearch::new(&Vec::from_iter(colors.iter().copied().zip(0..=u8::MAX)));
        Self { colors, search, losses: Losses::default() }
    }

    pub fn index(&mut self, bitmap: &Bitmap) -> IndexedImage {
        self.losses.add_alpha(bitmap.alpha.as_deref().unwrap_or_default());
        let mask = Vec::from_iter((0..bitmap.area()).map(|pixel| bitmap.alpha_at(pixel) >= HALF_OPAQUE));
        let indices = match &bitmap.pixels {
            Pixels::True(colors) => self.index_true_color(colors, &mask),
            Pixels::Indexed { indices, colors } => self.reindex(indices, colors, &mask),
        };
        IndexedImage::new(bitmap.size, indices, Transparency::Mask(mask))
    }

    fn index_true_color(&mut self, colors: &[Rgb], mask: &[bool]) -> Vec<u8> {
        let pixels = colors.iter().zip(mask);
        pixels.map(|(&color, &is_drawn)| if is_drawn { self.index_of(color) } else { 0 }).collect()
    }

    /// An index is kept if it has the palette's colour, even where an earlier index has that too.
    fn reindex(&mut self, indices: &[u8], table: &[Rgb], mask: &[bool]) -> Vec<u8> {
        let mut is_used = [false; 256];
        for (&index, &is_drawn) in indices.iter().zip(mask) {
            is_used[usize::from(index)] |= is_drawn;
        }
        let used = || (0..256).filter(|&index| is_used[index]);
        let color_of = |index: usize| table.get(index).copied().unwrap_or_default();
        let has_game_table =
            used().all(|index| self.colors.get(index).is_some_and(|&own| is_alike(own, color_of(index))));

        let mut new_indices = [0; 256];
        for index in used() {
            let is_kept = has_game_table || self.colors.get(index) == Some(&color_of(index));
            new_indices[index] = if is_kept { index as u8 } else { self.index_of(color_of(index)) };
        }
        indices.iter().map(|&index| new_indices[usize::from(index)]).collect()
    }

    fn index_of(&mut self, color: Rgb) -> u8 {
        let index = self.search.index_of(color).unwrap_or_default();
        if self.colors[usize::from(index)] != color {
            self.losses.add_color(color);
        }
        index
    }
}
