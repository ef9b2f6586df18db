//! What the engine's menus are painted with: a few tones, boxes, text and pictures.

use std::rc::Rc;

use glam::{Vec2, vec2};

use crate::base::{IndexedImage, Palette, Rgb};
use crate::draw::{Atlas, DrawList, Fill, ImageGroup, ImageId, Layout, PaletteRow, Sprite};
use crate::text::{Font, Ink};

const TONES: [u32; 7] = [0x0E_1020, 0x2A_2F52, 0x5A_6088, 0xA4_A9C8, 0xF4_F1E8, 0xF9_CA5A, 0xFF_7A6B];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Night,
    Slate,
    Dim,
    Faint,
    Text,
    Gold,
    Alarm,
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { corner: vec2(x, y), size: vec2(width, height) }
    }

    pub fn end(self) -> Vec2 {
        self.corner + self.size
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { corner: self.corner - margin, size: self.size + 2.0 * margin }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.end()).all()
    }
}

pub struct Picture {
    pub image: IndexedImage,
    pub palette: Palette,
}

/// What a canvas keeps in the atlas from frame to frame.
pub struct Kit {
    pub font: Font,
    atlas: u64,
    picture: Option<(Rc<Picture>, ImageGroup, ImageId)>,
}

impl Kit {
    pub fn new(atlas: &mut Atlas) -> Self {
        Self { font: Font::new(atlas), atlas: atlas.version().0, picture: None }
    }

    /// Starts again if this is another atlas, as it is for each game.
    pub fn follow(&mut self, atlas: &mut Atlas) {
        if atlas.version().0 != self.atlas {
            *self = Self::new(atlas);
        }
    }
}

pub struct Canvas<'a> {
    kit: &'a mut Kit,
    atlas: &'a mut Atlas,
    list: &'a mut DrawList,
    inks: [Ink; TONES.len()],
}

impl<'a> Canvas<'a> {
    pub const LINE: f32 = Font::HEIGHT + 2.0;

    pub fn begin(layout: Layout, kit: &'a mut Kit, atlas: &'a mut Atlas, list: &'a mut DrawList) -> Self {
        list.begin(layout, &Palette::default());
        let inks = TONES.map(|tone| Ink::new(Rgb::from_u32(tone), list));
        Self { kit, atlas, list, inks }
    }

    pub fn size(&self) -> Vec2 {
        self.list.layout().view().as_vec2()
    }

    pub fn fill(&mut self, area: Area, tone: Tone) {
        self.tint(area, tone, u8::MAX);
    }

    pub fn tint(&mut self, area: Area, tone: Tone, opacity: u8) {
        let row = self.inks[tone as usize].0;
        self.list.fill(Fill::new(area.corner, area.size, Ink::INDEX).palette(row).opacity(opacity));
    }

    /// A line just inside the area.
    pub fn outline(&mut self, area: Area, tone: Tone) {
        for axis in [Vec2::X, Vec2::Y] {
            let across = area.size * axis - axis;
            let size = area.size - across;
            self.fill(Area { corner: area.corner, size }, tone);
            self.fill(Area { corner: area.corner + across, size }, tone);
        }
    }

    /// A dark box with an edge, to write on.
    pub fn card(&mut self, area: Area) {
        self.tint(area, Tone::Night, 235);
        self.outline(area, Tone::Dim);
    }

    /// Colours for [`Self::swatch`].
    pub fn colors(&mut self, palette: &Palette) -> PaletteRow {
        self.list.add_palette(palette)
    }

    pub fn swatch(&mut self, area: Area, colors: PaletteRow, index: u8) {
        self.list.fill(Fill::new(area.corner, area.size, index).palette(colors));
    }

    /// One picture at a time is kept in the atlas.
    pub fn picture(&mut self, picture: &Rc<Picture>, corner: Vec2) {
        if let Some((_, group, _)) = self.kit.picture.take_if(|(kept, ..)| !Rc::ptr_eq(kept, picture)) {
            self.atlas.free(group);
        }
        let (.., image) = self.kit.picture.get_or_insert_with(|| {
            let group = self.atlas.group();
            let image = self.atlas.add(&group, &picture.image).unwrap_or_default();
            (Rc::clone(picture), group, image)
        });
        let colors = self.list.add_palette(&picture.palette);
        self.list.sprite(Sprite::new(*image, corner).palette(colors));
    }

    pub fn width(&mut self, text: &str) -> f32 {
        self.kit.font.prepare(text, self.atlas);
        self.kit.font.width(format_args!("{text}"))
    }

    /// Returns its width.
    pub fn text(&mut self, text: &str, corner: Vec2, tone: Tone) -> f32 {
        let width = self.width(text);
        self.kit.font.draw(format_args!("{text}"), corner.round(), self.inks[tone as usize], self.list);
        width
    }

    /// Cuts it short, with an ellipsis, if it is wider than `room`.
    pub fn text_within(&mut self, text: &str, corner: Vec2, room: f32, tone: Tone) {
        if self.width(text) <= room {
            self.text(text, corner, tone);
        } else {
            let room = room - self.width("…");
            let start = &text[..self.fitting(text, room)];
            let width = self.text(start, corner, tone);
            self.text("…", corner + Vec2::X * width, tone);
        }
    }

    /// The size that [`Self::paragraph`] would take.
    pub fn measure(&mut self, text: &str, room: f32) -> Vec2 {
        let mut size = Vec2::ZERO;
        self.wrap(text, room, |canvas, line| {
            size = vec2(size.x.max(canvas.width(line)), size.y + Self::LINE)
        });
        size
    }

    /// Wraps text, and leaves out the lines that there is no room for.
    pub fn paragraph(&mut self, text: &str, area: Area, tone: Tone) {
        let mut corner = area.corner;
        self.wrap(text, area.size.x, |canvas, line| {
            if corner.y + Font::HEIGHT <= area.end().y {
                canvas.text(line, corner + Vec2::Y, tone);
            }
            corner.y += Self::LINE;
        });
    }

    /// Breaks after a space, a slash or a Chinese character, and anywhere in a word that fills a line.
    fn wrap(&mut self, text: &str, room: f32, mut each: impl FnMut(&mut Self, &str)) {
        for mut rest in text.lines() {
            loop {
                let most = self.fitting(rest, room).max(rest.ceil_char_boundary(1));
                let may_break = |&end: &usize| {
                    let ends_word = |letter: char| matches!(letter, ' ' | '/' | '\\') || letter >= '\u{3000}';
                    rest.is_char_boundary(end)
                        && (end == rest.len()
                            || rest[end..].starts_with(' ')
                            || rest[..end].ends_with(ends_word))
                        && !rest[end..].starts_with(['，', '。', '、', '：', '；', '）'])
                };
                let (line, after) = rest.split_at((1..=most).rev().find(may_break).unwrap_or(most));
                each(self, line.trim_end());
                rest = after.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
    }

    /// How many bytes of the text fit.
    fn fitting(&mut self, text: &str, mut room: f32) -> usize {
        let too_far = text.char_indices().find(|(_, letter)| {
            room -= self.width(letter.encode_utf8(&mut [0; 4]));
            room < 0.0
        });
        too_far.map_or(text.len(), |(at, _)| at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_between_words_and_never_before_a_chinese_stop() {
        let (mut atlas, mut list) = (Atlas::default(), DrawList::default());
        let mut kit = Kit::new(&mut atlas);
        let mut canvas = Canvas::begin(list.layout(), &mut kit, &mut atlas, &mut list);
        let mut lines = Vec::new();
        canvas
            .wrap("a tall ship\n\nunbreakable\n金庸群。侠", 48.0, |_, line| lines.push(line.to_owned()));
        assert_eq!(lines, ["a tall", "ship", "", "unbrea", "kable", "金庸", "群。侠"]);
    }
}
