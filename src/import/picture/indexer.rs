//! Gives each pixel of a picture the index that shows its colour.

use glam::UVec2;

use super::tables::{self, GameTables};
use crate::base::{IndexedImage, Palette, Rgb, Transparency};
use crate::formats::cycle::Cycle;
use crate::formats::picture::color_search::{ColorSearch, HALF_OPAQUE, Losses};
use crate::formats::{Bitmap, Pixels};

const TRANSPARENT: u8 = 0;

/// Matches pictures to a palette, in which index 0 is transparent.
pub struct Indexer<'a> {
    palette: Palette,
    /// What is shown in the palette's place, if a mod has restyled it.
    shown: Palette,
    tables: &'a GameTables,
    /// Leaves out the indices that cycle, which would make a still colour flicker.
    search: ColorSearch,
    /// Of the present picture.
    losses: Losses,
}

/// What index 0 is in an opaque picture that has a colour table of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OwnIndexZero {
    /// It is transparent if it looks like a background.
    MayBeBackground,
    IsShown,
}

/// Each pixel's opacity, if the picture has any.
#[derive(Clone, Copy)]
struct Alpha<'a>(Option<&'a [u8]>);

impl Alpha<'_> {
    fn is_drawn(self, pixel: usize) -> bool {
        self.0.is_none_or(|alpha| alpha[pixel] >= HALF_OPAQUE)
    }
}

impl<'a> Indexer<'a> {
    pub fn new(palette: &Palette, cycles: &[Cycle], tables: &'a GameTables) -> Self {
        let (still, cycling) = still_and_cycling(cycles);
        // A colour that is exactly in the palette keeps its index: a still one if it can, and the lowest.
        let mut search =
            ColorSearch::new(&Vec::from_iter(still.iter().map(|&index| (palette[index], index))));
        for index in cycling {
            search.add_exact(palette[index], index);
        }
        Self { palette: palette.clone(), shown: palette.clone(), tables, search, losses: Losses::default() }
    }

    /// For a mod that brings a palette and art in its colours. Art in the game's colours is restyled.
    pub fn shown_in(mut self, shown: &Palette, cycles: &[Cycle]) -> Self {
        let (still, cycling) = still_and_cycling(cycles);
        for index in still.into_iter().chain(cycling) {
            self.search.add_exact(shown[index], index);
        }
        Self { shown: shown.clone(), ..self }
    }

    /// Whatever cannot be shown as it is goes to `remarks`.
    pub fn index(&mut self, bitmap: Bitmap, remarks: &mut Vec<String>) -> IndexedImage {
        self.convert(bitmap, OwnIndexZero::MayBeBackground, remarks)
    }

    /// As [`Self::index`], but as Tiled shows it: only the game's table makes index 0 transparent.
    pub fn index_for_map(&mut self, bitmap: Bitmap, remarks: &mut Vec<String>) -> IndexedImage {
        self.convert(bitmap, OwnIndexZero::IsShown, remarks)
    }

    fn convert(&mut self, bitmap: Bitmap, own_zero: OwnIndexZero, remarks: &mut Vec<String>) -> IndexedImage {
        let alpha = Alpha(bitmap.alpha.as_deref());
        let indices = match bitmap.pixels {
            Pixels::True(colors) => self.index_true_color(&colors, alpha),
            Pixels::Indexed { indices, colors } => {
                let picture = IndexedBitmap { size: bitmap.size, indices, table: colors };
                self.reindex(picture, alpha, own_zero, remarks)
            }
        };

        self.losses.add_alpha(alpha.0.unwrap_or_default());
        remarks.extend(self.losses.take_remarks());
        IndexedImage::new(bitmap.size, indices, Transparency::Key(TRANSPARENT))
    }

    fn index_true_color(&mut self, colors: &[Rgb], alpha: Alpha) -> Vec<u8> {
        let mut indices = vec![TRANSPARENT; colors.len()];
        // Most pixels have the colour of the one before.
        let mut last_color = None;
        let mut last_index = TRANSPARENT;
        for (pixel, &color) in colors.iter().enumerate().filter(|&(pixel, _)| alpha.is_drawn(pixel)) {
            if last_color != Some(color) {
                last_color = Some(color);
                last_index = self.index_of(color);
            }
            indices[pixel] = last_index;
        }
        indices
    }

    fn reindex(
        &mut self,
        picture: IndexedBitmap,
        alpha: Alpha,
        own_zero: OwnIndexZero,
        remarks: &mut Vec<String>,
    ) -> Vec<u8> {
        let mut is_shown = [false; 256];
        for (pixel, &index) in picture.indices.iter().enumerate() {
            is_shown[usize::from(index)] |= alpha.is_drawn(pixel);
        }
        let has_game_table = self.is_game_table(&picture.table, &is_shown);
        if alpha.0.is_none() && is_shown[0] {
            let is_background = has_game_table
                || (own_zero == OwnIndexZero::MayBeBackground && self.is_zero_background(&picture, remarks));
            is_shown[0] = !is_background;
        }

        let mut new_indices = [TRANSPARENT; 256];
        for index in (0..=255).filter(|&index| is_shown[usize::from(index)]) {
            let color = picture.table.get(usize::from(index)).copied().unwrap_or_default();
            let is_kept = index != 0 && (has_game_table || self.palette[index] == color);
            new_indices[usize::from(index)] = if is_kept { index } else { self.index_of(color) };
        }

        let mut indices = picture.indices;
        for (pixel, index) in indices.iter_mut().enumerate() {
            *index = if alpha.is_drawn(pixel) { new_indices[usize::from(*index)] } else { TRANSPARENT };
        }
        indices
    }

    fn is_game_table(&self, table: &[Rgb], is_used: &[bool; 256]) -> bool {
        let mut known = std::iter::once(&self.palette.colors()[..]).chain(self.tables.iter());
        known.any(|known| tables::is_same(table, known, is_used))
    }

    /// In an opaque picture, index 0 may just be whichever colour the paint program or an optimiser put first.
    fn is_zero_background(&self, picture: &IndexedBitmap, remarks: &mut Vec<String>) -> bool {
        let corners = picture.corners_of_index_zero();
        let color = picture.table.first().copied().unwrap_or_default();
        let is_background = corners >= 3 || is_magenta(color) || (corners > 0 && color == self.palette[0]);
        if !is_background && corners == 2 && !self.palette.colors().contains(&color) {
            remarks.push(format!("its index 0 ({color}) is shown; to hide it, save it as transparent"));
        }
        is_background
    }

    fn index_of(&mut self, color: Rgb) -> u8 {
        let index = self.search.index_of(color).unwrap_or(1);
        if self.palette[index] != color && self.shown[index] != color {
            self.losses.add_color(color);
        }
        index
    }
}

/// A picture with a colour table of its own, or of the game's.
struct IndexedBitmap {
    size: UVec2,
    indices: Vec<u8>,
    table: Vec<Rgb>,
}

impl IndexedBitmap {
    fn corners_of_index_zero(&self) -> usize {
        let width = self.size.x as usize;
        let area = self.indices.len();
        [0, width - 1, area - width, area - 1].into_iter().filter(|&corner| self.indices[corner] == 0).count()
    }
}

/// The indices from 1 up that no cycle moves, and those that one does.
fn still_and_cycling(cycles: &[Cycle]) -> (Vec<u8>, Vec<u8>) {
    (1..=255).partition(|index| !cycles.iter().any(|cycle| cycle.indices().contains(index)))
}

/// The colour that artists keep for what is not to be drawn.
fn is_magenta(Rgb(red, green, blue): Rgb) -> bool {
    red.min(blue) >= 248 && green < 8
}
