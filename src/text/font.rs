//! GNU Unifont, put in the atlas a glyph at a time.

use std::collections::HashMap;
use std::fmt::{self, Write};

use glam::{Vec2, uvec2};
use unifont_bitmap::Unifont;

use crate::base::{IndexedImage, Palette, Rgb, Transparency};
use crate::draw::{Atlas, DrawList, ImageGroup, ImageId, PaletteRow, Sprite};

/// A colour to write in. Text has its own palette rows, so no game's palette can make it unreadable.
#[derive(Clone, Copy, Debug)]
pub struct Ink(pub PaletteRow);

impl Ink {
    /// The index that has the ink's colour. All others are black.
    pub const INDEX: u8 = 1;

    pub fn new(color: Rgb, out: &mut DrawList) -> Self {
        Self(out.add_palette(&Palette::new(&[Rgb::BLACK, color])))
    }
}

pub struct Font {
    /// Its table of pages is too large to pass around on the stack.
    unifont: Box<Unifont>,
    group: ImageGroup,
    glyphs: HashMap<char, (ImageId, u32)>,
}

impl Font {
    pub const HEIGHT: f32 = 16.0;

    /// Starts with printable ASCII.
    pub fn new(atlas: &mut Atlas) -> Self {
        let mut font =
            Self { unifont: Box::new(Unifont::open()), group: atlas.group(), glyphs: HashMap::new() };
        font.prepare(&String::from_iter(' '..='~'), atlas);
        font
    }

    /// Makes every character of `text` drawable. Others are drawn as `?`.
    pub fn prepare(&mut self, text: &str, atlas: &mut Atlas) {
        for letter in text.chars() {
            if self.glyphs.contains_key(&letter) {
                continue;
            }
            let bitmap = self.unifont.load_bitmap(letter.into());
            let (width, bits) = (if bitmap.is_wide() { 16 } else { 8 }, bitmap.get_bytes());
            let index_at =
                |x: u32, y: u32| (bits[((y * width + x) / 8) as usize] >> (7 - x % 8) & 1) * Ink::INDEX;
            if let Ok(image) = atlas
                .add(&self.group, &IndexedImage::from_fn(uvec2(width, 16), Transparency::Key(0), index_at))
            {
                self.glyphs.insert(letter, (image, width));
            }
        }
    }

    /// Text comes as `format_args!`, so that a changing number needs no string.
    pub fn width(&self, text: fmt::Arguments) -> f32 {
        self.lay_out(text, |_, _| ())
    }

    pub fn draw(&self, text: fmt::Arguments, corner: Vec2, ink: Ink, out: &mut DrawList) {
        self.lay_out(text, |image, x| out.sprite(Sprite::new(image, corner + Vec2::X * x).palette(ink.0)));
    }

    fn lay_out(&self, text: fmt::Arguments, mut place: impl FnMut(ImageId, f32)) -> f32 {
        struct EachChar<F>(F);

        impl<F: FnMut(char)> Write for EachChar<F> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars().for_each(&mut self.0);
                Ok(())
            }
        }

        let mut x = 0.0;
        _ = EachChar(|letter| {
            if let Some(&(image, width)) = self.glyphs.get(&letter).or_else(|| self.glyphs.get(&'?')) {
                place(image, x);
                x += width as f32;
            }
        })
        .write_fmt(text);
        x
    }
}
