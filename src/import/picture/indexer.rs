//! Gives each pixel of a picture the index that shows its colour.

use std::collections::HashSet;

use glam::UVec2;

use super::tables::{self, GameTables};
use crate::base::{IndexedImage, Matcher, Palette, Rgb, Transparency};
use crate::formats::cycle::Cycle;
use crate::formats::{Bitmap, Pixels};

/// The renderers draw a pixel or leave it out. This is the least opacity that is drawn.
pub(super) const HALF_OPAQUE: u8 = 128;
const TRANSPARENT: u8 = 0;
/// Past this many searches, close colours share one, so that noise cannot take minutes.
const MAX_EXACT_SEARCHES: usize = 1 << 17;
const MAX_LOSSES_COUNTED: usize = 1 << 16;

/// Matches pictures to a palette, in which index 0 is transparent.
pub struct Indexer<'a> {
    palette: Palette,
    /// What is shown in the palette's place, if a mod has restyled it.
    shown: Palette,
    tables: &'a GameTables,
    /// Leaves out the indices that cycle, which would make a still colour flicker.
    matcher: Matcher<u8>,
    /// The index of every 24-bit colour, or 0 until it is known. Untouched pages cost no memory.
    known: Vec<u8>,
    searches: usize,
    /// The present picture's colours that the palette lacks.
    lost: HashSet<Rgb>,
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

    fn is_partial_anywhere(self) -> bool {
        self.0.unwrap_or_default().iter().any(|alpha| (1..u8::MAX).contains(alpha))
    }
}

impl<'a> Indexer<'a> {
    pub fn new(palette: &Palette, cycles: &[Cycle], tables: &'a GameTables) -> Self {
        let (still, cycling) = still_and_cycling(cycles);
        // A colour that is exactly in the palette keeps its index: a still one if it can, and the lowest.
        let mut known = vec![0; 1 << 24];
        for &index in still.iter().chain(&cycling).rev() {
            known[palette[index].to_u32() as usize] = index;
        }
        Self {
            palette: palette.clone(),
            shown: palette.clone(),
            tables,
            matcher: Matcher::new(still.iter().map(|&index| (palette[index], index))),
            known,
            searches: 0,
            lost: HashSet::new(),
        }
    }

    /// For a mod that brings a palette and art in its colours. Art in the game's colours is restyled.
    pub fn shown_in(mut self, shown: &Palette, cycles: &[Cycle]) -> Self {
        let (still, cycling) = still_and_cycling(cycles);
        for index in still.into_iter().chain(cycling) {
            let known = &mut self.known[shown[index].to_u32() as usize];
            if *known == 0 {
                *known = index;
            }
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

        let lost = std::mem::take(&mut self.lost).len();
        if lost > 0 {
            let at_least = if lost == MAX_LOSSES_COUNTED { "at least " } else { "" };
            remarks.push(format!(
                "{at_least}{lost} of its colours are not in the palette, and became the nearest that are"
            ));
        }
        if alpha.is_partial_anywhere() {
            let remark =
                "it is partly transparent in places: under half opacity is left out, and the rest is solid";
            remarks.push(remark.into());
        }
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
        let is_known = self.known[color.to_u32() as usize] != 0;
        let wanted = if is_known || self.searches < MAX_EXACT_SEARCHES { color } else { coarse(color) };
        let index = &mut self.known[wanted.to_u32() as usize];
        if *index == 0 {
            *index = self.matcher.nearest(wanted).unwrap_or(1);
            self.searches += 1;
        }
        if self.palette[*index] != color
            && self.shown[*index] != color
            && self.lost.len() < MAX_LOSSES_COUNTED
        {
            self.lost.insert(color);
        }
        *index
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

/// The middle of the 4 by 4 by 4 colours that this one is among.
fn coarse(Rgb(red, green, blue): Rgb) -> Rgb {
    let middle = |channel: u8| channel / 4 * 4 + 2;
    Rgb(middle(red), middle(green), middle(blue))
}

/// The colour that artists keep for what is not to be drawn.
fn is_magenta(Rgb(red, green, blue): Rgb) -> bool {
    red.min(blue) >= 248 && green < 8
}
