//! The engine's font, GNU Unifont: 16 pixels high, and 8 or 16 wide.

use std::cell::RefCell;

use unifont_bitmap::Unifont;

use crate::formats::font::LineMetrics;

/// The height of every glyph, in pixels.
pub const GLYPH_HEIGHT: usize = 16;
pub const METRICS: LineMetrics = LineMetrics { ascent: 14, descent: 2 };

thread_local! {
    /// The font never changes. It is mutable only because it unpacks each block of glyphs on first use.
    static UNIFONT: RefCell<Box<Unifont>> = RefCell::new(Box::new(Unifont::open()));
}

/// The picture of one character.
#[derive(Clone, Copy, Debug)]
pub struct GlyphBitmap {
    /// In pixels. It is also the distance to the next glyph.
    pub width: u8,
    /// From the top, with a bit for each pixel. The highest bit is the leftmost.
    pub rows: [u16; GLYPH_HEIGHT],
}

/// A character that the font lacks gets the replacement character's picture.
pub fn glyph(character: char) -> GlyphBitmap {
    UNIFONT.with_borrow_mut(|font| {
        let bitmap = font.load_bitmap(character.into());
        let bytes = bitmap.get_bytes();
        if bitmap.is_wide() {
            let rows = std::array::from_fn(|y| u16::from_be_bytes([bytes[2 * y], bytes[2 * y + 1]]));
            GlyphBitmap { width: 16, rows }
        } else {
            let rows = std::array::from_fn(|y| u16::from_be_bytes([bytes[y], 0]));
            GlyphBitmap { width: 8, rows }
        }
    })
}

/// The width of one character, in pixels.
pub fn glyph_width(character: char) -> u32 {
    UNIFONT.with_borrow_mut(|font| font.load_bitmap(character.into()).get_dimensions().0)
}
