//! Paints boxes, text and pictures into a draw list, in colours that no game's palette changes.

use std::fmt::Display;

use glam::{Vec2, vec2};

use super::area::Area;
use super::picture::PictureSlot;
use super::theme;
use crate::base::{Palette, Rgb};
use crate::draw::{Align, DrawList, Fill, Font, PaletteRow, Sprite, Text, Transform};
use crate::formats::font::with_drawn;
use crate::text::{self, GLYPH_HEIGHT, LineLimit};

pub const TEXT_HEIGHT: f32 = GLYPH_HEIGHT as f32;
/// From one line of a paragraph to the next.
pub const LINE_HEIGHT: f32 = TEXT_HEIGHT + LINE_GAP;
const LINE_GAP: f32 = 2.0;
const CARD_OPACITY: u8 = 235;
const ELLIPSIS: &str = "…";

/// A colour alone gives plain text that is aligned left.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    color: Rgb,
    align: Align,
    is_bold: bool,
    shadow: Option<Shadow>,
}

#[derive(Clone, Copy, Debug)]
struct Shadow {
    color: Rgb,
    offset: Vec2,
}

impl TextStyle {
    pub const fn new(color: Rgb) -> Self {
        Self { color, align: Align::Left, is_bold: false, shadow: None }
    }

    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Thickens every stroke by a pixel to the right.
    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn shadow(self, color: Rgb, offset: Vec2) -> Self {
        Self { shadow: Some(Shadow { color, offset }), ..self }
    }
}

impl From<Rgb> for TextStyle {
    fn from(color: Rgb) -> Self {
        Self::new(color)
    }
}

/// All positions are in the view's pixels, from the painter's origin.
pub struct Painter<'a> {
    list: &'a mut DrawList,
    origin: Vec2,
}

impl<'a> Painter<'a> {
    /// Its origin is the view's top left corner.
    pub fn new(list: &'a mut DrawList) -> Self {
        Self { list, origin: Vec2::ZERO }
    }

    /// Its origin is the view's centre, which suits what is laid out alike in a view of any size.
    pub fn centred(list: &'a mut DrawList) -> Self {
        let origin = (list.layout().view() / 2).as_vec2();
        Self { list, origin }
    }

    /// The size of the view.
    pub fn size(&self) -> Vec2 {
        self.list.layout().view().as_vec2()
    }

    /// All of the view.
    pub fn view(&self) -> Area {
        Area { corner: -self.origin, size: self.size() }
    }

    pub fn fill(&mut self, area: impl Into<Area>, color: Rgb) {
        self.tint(area, color, u8::MAX);
    }

    /// Fills an area so that what is behind shows through.
    pub fn tint(&mut self, area: impl Into<Area>, color: Rgb, opacity: u8) {
        let area = area.into();
        self.list.fill_rgb(self.origin + area.corner, area.size, color, opacity);
    }

    /// Draws a line just inside an area.
    pub fn outline(&mut self, area: impl Into<Area>, color: Rgb) {
        self.edges(area.into(), 0.0, color);
    }

    /// The same, without its four corner pixels.
    pub fn rounded_outline(&mut self, area: impl Into<Area>, color: Rgb) {
        self.edges(area.into(), 1.0, color);
    }

    /// `gap` is what each edge leaves out at both of its ends.
    fn edges(&mut self, area: Area, gap: f32, color: Rgb) {
        let first = area.corner;
        let last = area.end() - 1.0;
        let length = area.size - 2.0 * gap;
        self.fill(Area::new(first.x + gap, first.y, length.x, 1.0), color);
        self.fill(Area::new(first.x + gap, last.y, length.x, 1.0), color);
        self.fill(Area::new(first.x, first.y + gap, 1.0, length.y), color);
        self.fill(Area::new(last.x, first.y + gap, 1.0, length.y), color);
    }

    /// A dark box with an edge, in the engine's own colours, to write on.
    pub fn card(&mut self, area: Area) {
        self.tint(area, theme::BACKGROUND, CARD_OPACITY);
        self.outline(area, theme::DIM);
    }

    /// Adds a row for this frame, for [`Self::swatch`] or a sprite.
    pub fn add_palette(&mut self, palette: &Palette) -> PaletteRow {
        self.list.add_palette(palette)
    }

    /// Fills an area with one colour of a palette.
    pub fn swatch(&mut self, area: Area, palette: PaletteRow, index: u8) {
        self.list.fill(Fill::new(self.origin + area.corner, area.size, index).palette(palette));
    }

    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        self.list.sprite(sprite.moved(self.origin));
    }

    /// Draws the slot's picture, if it has one and has been uploaded.
    pub fn picture(&mut self, slot: &PictureSlot, corner: Vec2) {
        if let Some((image, palette)) = slot.uploaded() {
            let row = self.add_palette(palette);
            self.sprite(Sprite::new(image, corner).palette(row));
        }
    }

    /// The same in other colours, with each of its pixels as small as one of the output's.
    pub fn fine_picture(&mut self, slot: &PictureSlot, corner: Vec2, palette: &Palette) {
        if let Some((image, _)) = slot.uploaded() {
            let sprite = Sprite::new(image, self.origin + corner).palette(self.add_palette(palette));
            let scale = 1.0 / self.list.layout().zoom() as f32;
            self.list.transformed(sprite, Transform::default().scale(scale));
        }
    }

    /// Draws one line on whole pixels, with its top at `at`. Returns its width.
    pub fn text(&mut self, text: impl Display, at: Vec2, style: impl Into<TextStyle>) -> f32 {
        let style = style.into();
        let line = Text::new(&text, Vec2::ZERO, 0).on_one_line().align(style.align);
        let at = (self.origin + at).round();
        let mut draw = |at: Vec2, color: Rgb| {
            if style.is_bold {
                self.list.text_in(color, line.clone().at(at + Vec2::X));
            }
            self.list.text_in(color, line.clone().at(at));
        };
        if let Some(shadow) = style.shadow {
            draw(at + shadow.offset, shadow.color);
        }
        draw(at, style.color);
        line.size().x
    }

    /// Draws one line, cut short with an ellipsis if it is wider than `room`.
    pub fn text_within(&mut self, text: &str, at: Vec2, room: f32, style: impl Into<TextStyle>) {
        if text::width(text) <= room {
            self.text(text, at, style);
        } else {
            let font = Font::default();
            let limit = LineLimit::Pixels(&font, room - text::width(ELLIPSIS));
            with_drawn(text, |text| {
                self.text(format_args!("{}{ELLIPSIS}", text::truncate(text, limit)), at, style)
            });
        }
    }

    /// Draws lines one under another, the first with its top at `at`. Returns the height that they took.
    pub fn lines(
        &mut self,
        lines: impl IntoIterator<Item = impl Display>,
        at: Vec2,
        style: impl Into<TextStyle>,
    ) -> f32 {
        let style = style.into();
        let mut height = 0.0;
        for line in lines {
            self.text(line, at + Vec2::Y * height, style);
            height += LINE_HEIGHT;
        }
        height
    }

    /// Wraps text in an area, and leaves out the lines that there is no room for.
    pub fn paragraph(&mut self, text: &str, area: Area, color: Rgb) {
        let rows = ((area.size.y + LINE_GAP) / LINE_HEIGHT) as usize;
        let corner = (self.origin + area.corner + vec2(0.0, LINE_GAP / 2.0)).round();
        self.list.text_in(color, wrapped(text, area.size.x).max_lines(rows).at(corner));
    }
}

/// The size that [`Painter::paragraph`] takes for all of a text in an area of this width.
pub fn paragraph_size(text: &str, width: f32) -> Vec2 {
    if text.is_empty() { Vec2::ZERO } else { wrapped(text, width).size() }
}

fn wrapped(text: &str, width: f32) -> Text<&str> {
    // Messages often end with a newline, which starts no line here.
    let text = text.strip_suffix('\n').unwrap_or(text);
    Text::new(text, Vec2::ZERO, 0).wrap(width).line_gap(LINE_GAP as u8)
}

#[test]
fn a_paragraph_is_as_high_as_its_lines() {
    assert_eq!(paragraph_size("", 56.0), Vec2::ZERO);
    assert_eq!(paragraph_size("maps/cafe\u{301}s\n", 56.0), vec2(40.0, 2.0 * LINE_HEIGHT));
}
