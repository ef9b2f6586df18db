//! Text: how it is described, laid out, and cut into instances.

mod paragraph;
mod runs;
mod tiles;

use std::fmt::Display;

use glam::Vec2;
pub use paragraph::Align;
use paragraph::{LineBreaks, Paragraph};
pub(super) use runs::TextRuns;
use tiles::Ink;
pub use tiles::TextTile;

use super::needs::Needs;
use super::style::{PaletteRow, Style};
use crate::formats::font::with_drawn;
use crate::text::Font;

pub(super) const MAX_SCALE: u32 = 64;
/// The most tiles of text in a frame. They fit one buffer on any device.
pub(super) const MAX_TILES: usize = 1_000_000;

/// Text to draw: anything that can be displayed, such as a string, a number or `format_args!`.
/// Neither drawing nor measuring it allocates in a steady frame.
///
/// ```
/// use palcade::draw::{Align, DrawList, Font, Text};
/// use palcade::glam::vec2;
///
/// # let (mut out, white, black) = (DrawList::default(), 1, 0);
/// let greeting = Text::new("Hello, 世界", vec2(8.0, 8.0), white);
/// assert_eq!(greeting.size(), vec2(88.0, 16.0));
/// out.text(greeting);
///
/// let wave = 3;
/// let words = format_args!("Wave {wave}");
/// let title = Text::new(words, vec2(160.0, 40.0), white);
/// out.text(title.font(&Font::small()).scale(2).align(Align::Center).outline(black));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Text<T> {
    content: T,
    position: Vec2,
    paragraph: Paragraph,
    ink: Ink,
}

impl<T: Display> Text<T> {
    /// `position` is the top left corner, and `index` the colour in the palette. A `'\n'` starts a new line.
    pub fn new(content: T, position: Vec2, index: u8) -> Self {
        let ink = Ink { style: Style { index, ..Style::PLAIN }, outline: None, shadow: None };
        Self { content, position, paragraph: Paragraph::default(), ink }
    }

    /// Moves the text. Use it for a position that depends on the [size](Self::size).
    pub fn at(mut self, position: Vec2) -> Self {
        self.position = position;
        self
    }

    /// Chooses which part of each line is at the position: its start, its middle or its end.
    pub fn align(mut self, align: Align) -> Self {
        self.paragraph.align = align;
        self
    }

    /// Breaks lines that are wider than this many game pixels, between words or Chinese characters, or
    /// after a slash. A word that is too long for any line is cut.
    pub fn wrap(mut self, width: f32) -> Self {
        self.paragraph.breaks = LineBreaks::ToFit(width);
        self
    }

    /// Uses another font than Unifont.
    pub fn font(mut self, font: &Font) -> Self {
        self.paragraph.font = font.clone();
        self
    }

    /// Makes each pixel of the font this many game pixels wide and high, up to 64.
    pub fn scale(mut self, factor: u32) -> Self {
        self.paragraph.scale = factor;
        self
    }

    /// Adds a shadow in this colour, one pixel of the font down and to the right.
    pub fn shadow(mut self, index: u8) -> Self {
        self.ink.shadow = Some(index);
        self
    }

    /// Surrounds every stroke with one pixel of the font, in this colour.
    pub fn outline(mut self, index: u8) -> Self {
        self.ink.outline = Some(index);
        self
    }

    /// Looks its colours up in another palette.
    pub fn palette(mut self, row: PaletteRow) -> Self {
        self.ink.style.row = row.0;
        self
    }

    /// From 0, invisible, to 255. Its outline and shadow fade with it, and do not show through it.
    pub fn opacity(mut self, opacity: u8) -> Self {
        self.ink.style.opacity = opacity;
        self
    }

    /// The width of its longest line and the height of them all, in game pixels, as it will be drawn.
    /// An outline and a shadow move nothing, so each may reach one pixel of the font beyond this.
    pub fn size(&self) -> Vec2 {
        let size = with_drawn(&self.content, |characters| self.paragraph.size(characters));
        size.as_vec2() * self.paragraph.scale as f32
    }

    /// Shows a `'\n'` as any other character, so that a file's name keeps to its row of a menu.
    pub(crate) fn on_one_line(mut self) -> Self {
        self.paragraph.breaks = LineBreaks::Never;
        self
    }

    /// Leaves this many of the font's pixels under each line. Chinese characters fill their lines, and want 2.
    pub fn line_gap(mut self, pixels: u8) -> Self {
        self.paragraph.line_gap = pixels.into();
        self
    }

    /// Leaves out the lines after this many.
    pub(crate) fn max_lines(mut self, count: usize) -> Self {
        self.paragraph.max_lines = count;
        self
    }

    pub(super) fn colored(mut self, index: u8) -> Self {
        self.ink.style.index = index;
        self
    }

    pub(super) fn scale_factor(&self) -> u32 {
        self.paragraph.scale
    }

    pub(super) fn needs(&self) -> Needs {
        Needs::with_holes(self.ink.style)
    }
}

#[cfg(test)]
mod tests;
