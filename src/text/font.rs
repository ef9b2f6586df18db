//! The engine's font, GNU Unifont: 16 pixels high, and 8 or 16 wide.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};

use unifont_bitmap::Unifont;

/// The height of every glyph, in pixels.
pub const GLYPH_HEIGHT: usize = 16;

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

/// The width of a line of text, in pixels. Nothing is allocated to format it.
pub fn width(text: impl Display) -> f32 {
    struct Ruler {
        width: f32,
    }

    impl Write for Ruler {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            for character in piece.chars() {
                self.width += glyph_width(character) as f32;
            }
            Ok(())
        }
    }

    let mut ruler = Ruler { width: 0.0 };
    write!(ruler, "{text}").expect("measuring cannot fail");
    ruler.width
}

#[test]
fn a_chinese_character_is_twice_as_wide_as_a_letter() {
    assert_eq!(width("ab"), 16.0);
    assert_eq!(width(format_args!("{}金", 12)), 32.0);
}
