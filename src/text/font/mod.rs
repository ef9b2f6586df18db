//! Fonts of one bit a pixel. Each falls back on Unifont for the characters that it lacks.

mod small;
mod unifont;

use std::fmt::{self, Display};
use std::sync::{Arc, LazyLock};

use glam::{IVec2, ivec2};
pub use unifont::{GLYPH_HEIGHT, glyph};

use crate::base::Bitmask;
use crate::formats::FormatError;
use crate::formats::font::{BitmapFont, Glyph, LineMetrics, bdf, with_drawn};
#[cfg(feature = "window")]
use crate::formats::{
    font::{FontGrid, OutlineFont, grid},
    picture,
};

/// A tab is as wide as this many spaces.
const TAB_SPACES: i32 = 4;

/// The shapes of a [`Text`](crate::draw::Text)'s characters, at one bit a pixel. It is cheap to clone.
///
/// The default is GNU Unifont, which is 16 pixels high and has every script. Any other font takes the
/// characters that it lacks from Unifont, on the same baseline.
///
/// ```
/// use palcade::draw::Font;
///
/// assert_eq!(Font::default().line_height(), 16.0);
/// assert_eq!(Font::small().line_height(), 11.0);
/// assert!(Font::small().has('é') && !Font::small().has('金'));
/// ```
#[derive(Clone, Default)]
pub struct Font(Face);

#[derive(Clone, Default)]
enum Face {
    #[default]
    Unifont,
    Bitmap(Arc<BitmapFont>),
    #[cfg(feature = "window")]
    Outline(Arc<OutlineFont>),
}

/// Why some bytes are not a usable font. Its message gives the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct FontError(FormatError);

impl From<BitmapFont> for Face {
    fn from(font: BitmapFont) -> Self {
        Self::Bitmap(Arc::new(font))
    }
}

impl Font {
    /// A proportional font for small views, with capitals of 5x7 pixels. It has ASCII, Latin-1, and a few
    /// marks and arrows. A line is 11 pixels high, with two above the capitals and two below.
    pub fn small() -> Self {
        static SMALL: LazyLock<Font> = LazyLock::new(|| Font(small::font().into()));
        SMALL.clone()
    }

    /// Reads a BDF file.
    ///
    /// # Errors
    /// If it is damaged, has shades of grey or an unknown character set, or has a glyph of over 512 pixels.
    pub fn from_bdf(bytes: &[u8]) -> Result<Self, FontError> {
        Ok(Self(bdf::parse(bytes).map_err(FontError)?.into()))
    }

    /// Reads a TrueType or OpenType file. `size` is the em in pixels, as in CSS, so a pixel font is crisp
    /// at the size that its author gives and at multiples of it. There is no hinting or kerning.
    ///
    /// # Errors
    /// If it is damaged or has no outlines or no Unicode character map, if the size is not from 1 to 512, or
    /// if a glyph would be over 2048 pixels at that size.
    #[cfg(feature = "window")]
    pub fn from_ttf(bytes: &[u8], size: u32) -> Result<Self, FontError> {
        Ok(Self(Face::Outline(Arc::new(OutlineFont::parse(bytes, size).map_err(FontError)?))))
    }

    /// Reads a picture file, such as a PNG, that is a grid of characters. Every pixel is a stroke but those
    /// that are transparent or, if none is, those of the commonest colour.
    ///
    /// # Errors
    /// If it is damaged or blank, or has fewer cells than the grid has characters.
    #[cfg(feature = "window")]
    pub fn from_picture(bytes: &[u8], grid: &FontGrid) -> Result<Self, FontError> {
        let picture = picture::parse(bytes).map_err(FontError)?;
        Ok(Self(grid::parse(&picture, grid).map_err(FontError)?.into()))
    }

    /// From the top of one line to the top of the next, in pixels. A line that takes a character from
    /// Unifont grows to hold it.
    pub fn line_height(&self) -> f32 {
        self.metrics().height() as f32
    }

    /// Whether it draws a character itself. Unifont has a picture for every one.
    pub fn has(&self, character: char) -> bool {
        matches!(self.0, Face::Unifont) || self.own_glyph(character).is_some()
    }

    fn metrics(&self) -> LineMetrics {
        match &self.0 {
            Face::Unifont => unifont::METRICS,
            Face::Bitmap(font) => font.metrics,
            #[cfg(feature = "window")]
            Face::Outline(font) => font.metrics,
        }
    }

    /// No glyph reaches further than this outside the box of its line.
    pub(crate) fn overhang(&self) -> i32 {
        match &self.0 {
            Face::Unifont => 0,
            Face::Bitmap(font) => font.overhang,
            #[cfg(feature = "window")]
            Face::Outline(font) => font.size as i32,
        }
    }

    fn own_glyph(&self, character: char) -> Option<&Glyph> {
        match &self.0 {
            Face::Unifont => None,
            Face::Bitmap(font) => font.glyphs.get(&character),
            #[cfg(feature = "window")]
            Face::Outline(font) => font.glyph(character),
        }
    }

    /// From a character's start to the next one's, in pixels.
    pub(crate) fn advance(&self, character: char) -> i32 {
        match self.own_glyph(character) {
            _ if character == '\t' => TAB_SPACES * self.advance(' '),
            Some(glyph) => glyph.advance,
            None => unifont::glyph_width(character) as i32,
        }
    }

    /// The width of one line, and its reach above and below the baseline.
    pub(crate) fn measure(&self, line: &str) -> (i32, LineMetrics) {
        let width = line.chars().map(|character| self.advance(character)).fold(0, i32::saturating_add);
        let falls_back = line.chars().any(|character| character != '\t' && !self.has(character));
        (width, if falls_back { self.metrics().joined(unifont::METRICS) } else { self.metrics() })
    }

    /// Adds a character to a mask. `pen` is its start, on the baseline.
    pub(crate) fn stamp(&self, character: char, pen: IVec2, mask: &mut Bitmask) {
        match self.own_glyph(character) {
            _ if character == '\t' => {}
            Some(Glyph { corner, picture, .. }) => {
                mask.stamp(picture.words(), picture.columns(), pen + corner)
            }
            None => mask.stamp(&glyph(character).rows, 1, pen - ivec2(0, unifont::METRICS.ascent)),
        }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Font").field("line_height", &self.line_height()).finish_non_exhaustive()
    }
}

/// The width of a line of text in Unifont, in pixels. Nothing is allocated to format it.
pub fn width(text: impl Display) -> f32 {
    with_drawn(text, |line| Font::default().measure(line).0 as f32)
}

#[test]
fn a_chinese_character_is_twice_as_wide_as_a_letter() {
    assert_eq!(width("ab"), 16.0);
    assert_eq!(width(format_args!("{}金", 12)), 32.0);
    assert_eq!(width(format_args!("\u{FEFF}{}\u{301}", 'e')), 8.0);
}
