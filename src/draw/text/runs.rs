//! The texts of a draw list, which are kept as characters until the frame is finished.

use std::fmt::Display;
use std::ops::Range;

use glam::{IVec2, UVec2, ivec2};

use super::Text;
use super::paragraph::Paragraph;
use super::tiles::{Ink, TextTile};
use crate::base::{Bitmask, Rect};
use crate::draw::grid::PixelGrid;
use crate::formats::font::append_drawn;

/// A stroke that is this far out of view can still reach into it, by the shadow of its outline.
const MARGIN_PX: i32 = 2;

struct TextRun {
    /// Where its characters are in [`TextRuns::characters`].
    bytes: Range<usize>,
    /// In scene pixels.
    position: IVec2,
    /// Scene pixels along one of the font's.
    zoom: u16,
    paragraph: Paragraph,
    ink: Ink,
}

/// All the text of a draw list, in the order that it was written.
#[derive(Default)]
pub struct TextRuns {
    characters: String,
    runs: Vec<TextRun>,
    /// The scene pixels that may be seen.
    visible: Rect,
    /// The strokes of the run that is being resolved.
    mask: Bitmask,
}

impl TextRuns {
    pub fn clear(&mut self) {
        self.characters.clear();
        self.runs.clear();
    }

    /// Returns the run's number.
    pub(in crate::draw) fn push(&mut self, text: Text<impl Display>, grid: PixelGrid, scene: UVec2) -> u32 {
        // A menu may move the world to the right, which shows what lies to the left of the view.
        self.visible = Rect::spanning(ivec2(-(scene.x as i32), 0), scene.as_ivec2() - 1);
        let start = self.characters.len();
        append_drawn(&text.content, &mut self.characters);
        self.runs.push(TextRun {
            bytes: start..self.characters.len(),
            position: grid.place(text.position),
            zoom: (grid.zoom * text.paragraph.scale) as u16,
            paragraph: text.paragraph,
            ink: text.ink,
        });
        self.runs.len() as u32 - 1
    }

    /// Adds instances for as much of a run as may be seen.
    pub fn resolve(&mut self, number: u32, tiles: &mut Vec<TextTile>) {
        let TextRun { bytes, position, zoom, paragraph, ink } = &self.runs[number as usize];
        if *zoom == 0 {
            return;
        }
        let characters = &self.characters[bytes.clone()];
        let in_font_pixels = |pixel: IVec2| (pixel - position).div_euclid(IVec2::splat((*zoom).into()));
        let visible = Rect::spanning(in_font_pixels(self.visible.min()), in_font_pixels(self.visible.max()));
        let area = ink.reach(paragraph.bounds(characters)).intersection(visible.grown(MARGIN_PX));
        if !area.is_empty() {
            paragraph.stamp(characters, area, &mut self.mask);
            ink.add_tiles(&self.mask, position + area.min() * i32::from(*zoom), *zoom, tiles);
        }
    }
}
