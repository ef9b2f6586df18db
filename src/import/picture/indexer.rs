//! Gives each pixel of a picture the index that shows its colour.

use std::collections::HashSet;

use glam::UVec2;

use super::tables::{self, GameTables};
use crate::base::{IndexedImage, Matcher, Palette, Rgb, Transparency};
use crate::formats::map::Cycle;
use crate::formats::{Bitmap, Pixels};

/// The renderers draw a pixel or leave it out. This is the least opacity that is drawn.
pub(super) const HALF_OPAQUE: u8 = 128;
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
}

impl<'a> Indexer<'a> {
    pub fn new(palette: &Palette, cycles: &[Cycle], tables: &'a GameTables) -> Self {
        let (still, cycling) = still_and_cycling(cycles);
        // A colour that is exactly in the palette keeps its index: a still one if it can, and the lowest.
        let mut known = vec![0; 1 << 24];
        for &index in still.iter().chain(&cycling).rev() {
            known[palette[index].to_u32() as usize] = index;
        }
        let matcher = Matcher::new(still.iter().map(|&index| (palette[index], index)));
        Self { palette: palette.clone(), shown: palette.clone(), tables, matcher, known, searches: 0 }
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
        self.convert(bitmap, true, remarks)
    }

    /// As [`Self::index`], but as Tiled shows it: only the game's table makes index 0 transparent.
    pub fn index_for_map(&mut self, bitmap: Bitmap, remarks: &mut Vec<String>) -> IndexedImage {
        self.convert(bitmap, false, remarks)
    }

    fn convert(&mut self, bitmap: Bitmap, keys_own_table: bool, remarks: &mut Vec<String>) -> IndexedImage {
        let Bitmap { size, pixels, alpha, .. } = bitmap;
        let is_drawn = |at: usize| alpha.as_ref().is_none_or(|alpha| alpha[at] >= HALF_OPAQUE);
        let mut lost = HashSet::new();
        let indices = match pixels {
            Pixels::True(colors) => {
                let mut last = None;
                let index_of = |(at, &color): (usize, &Rgb)| match last {
                    _ if !is_drawn(at) => 0,
                    Some((same, index)) if same == color => index,
                    _ => last.insert((color, self.index_of(color, &mut lost))).1,
                };
                colors.iter().enumerate().map(index_of).collect()
            }
            Pixels::Indexed { mut indices, colors } => {
                let mut used = [false; 256];
                for (at, &index) in indices.iter().enumerate() {
                    used[usize::from(index)] |= is_drawn(at);
                }
                let is_game_s = self.is_game_s(&colors, &used);
                if alpha.is_none() && used[0] {
                    used[0] = !(is_game_s || keys_own_table && self.is_key(&indices, size, &colors, remarks));
                }
                let mut new_indices = [0; 256];
                for index in (0..=255).filter(|&index| used[usize::from(index)]) {
                    let color = colors.get(usize::from(index)).copied().unwrap_or_default();
                    let is_kept = index != 0 && (is_game_s || self.palette[index] == color);
                    new_indices[usize::from(index)] =
                        if is_kept { index } else { self.index_of(color, &mut lost) };
                }
                for (at, index) in indices.iter_mut().enumerate() {
                    *index = if is_drawn(at) { new_indices[usize::from(*index)] } else { 0 };
                }
                indices
            }
        };
        if !lost.is_empty() {
            let at_least = if lost.len() == MAX_LOSSES_COUNTED { "at least " } else { "" };
            remarks.push(format!(
                "{at_least}{} of its colours are not in the palette, and became the nearest that are",
                lost.len()
            ));
        }
        if alpha.iter().flatten().any(|alpha| (1..u8::MAX).contains(alpha)) {
            remarks.push(
                "it is partly transparent in places: under half opacity is left out, and the rest is solid"
                    .into(),
            );
        }
        IndexedImage::new(size, indices, Transparency::Key(0))
    }

    fn is_game_s(&self, table: &[Rgb], used: &[bool; 256]) -> bool {
        let mut known = std::iter::once(&self.palette.colors()[..]).chain(self.tables.iter());
        known.any(|known| tables::is_same(table, known, used))
    }

    /// Whether index 0 is the background of a picture that has its own table and no transparency.
    /// In an opaque picture, it is whichever colour the paint program or an optimiser put first.
    fn is_key(&self, indices: &[u8], size: UVec2, table: &[Rgb], remarks: &mut Vec<String>) -> bool {
        let width = size.x as usize;
        let corners = [0, width - 1, indices.len() - width, indices.len() - 1];
        let corners = corners.into_iter().filter(|&at| indices[at] == 0).count();
        let color = table.first().copied().unwrap_or_default();
        let is_key = corners >= 3 || is_magenta(color) || corners > 0 && color == self.palette[0];
        if !is_key && corners == 2 && !self.palette.colors().contains(&color) {
            remarks.push(format!("its index 0 ({color}) is shown; to hide it, save it as transparent"));
        }
        is_key
    }

    fn index_of(&mut self, color: Rgb, lost: &mut HashSet<Rgb>) -> u8 {
        let mut wanted = color;
        if self.known[wanted.to_u32() as usize] == 0 && self.searches >= MAX_EXACT_SEARCHES {
            wanted = Rgb(color.0 & !3 | 2, color.1 & !3 | 2, color.2 & !3 | 2);
        }
        let index = &mut self.known[wanted.to_u32() as usize];
        if *index == 0 {
            *index = self.matcher.nearest(wanted).unwrap_or(1);
            self.searches += 1;
        }
        if self.palette[*index] != color && self.shown[*index] != color && lost.len() < MAX_LOSSES_COUNTED {
            lost.insert(color);
        }
        *index
    }
}

fn still_and_cycling(cycles: &[Cycle]) -> (Vec<u8>, Vec<u8>) {
    (1..=255).partition(|index| !cycles.iter().any(|cycle| cycle.indices().contains(index)))
}

/// The colour that artists keep for what is not to be drawn.
fn is_magenta(Rgb(red, green, blue): Rgb) -> bool {
    red.min(blue) >= 248 && green < 8
}
