//! TrueType and OpenType fonts, at one size. A glyph is rasterised when it is first used, since a Chinese
//! font has tens of thousands.

use std::sync::OnceLock;

use ab_glyph::{Font, FontVec, GlyphId, PxScale, ScaleFont};
use glam::{IVec2, vec2};
use ttf_parser::Face;

use super::{Glyph, LineMetrics, MAX_SIZE_PX, composites};
use crate::base::Bitmask;
use crate::formats::{FormatError, Result, check_limit};

/// No real line is this many times the font's size.
const MOST_EMS: f32 = 8.0;
/// The longest side of a glyph, in pixels.
const MAX_GLYPH_PX: u64 = 2048;
/// A pixel is set if this much of it is covered.
const HALF: f32 = 0.5;
/// A pixel beside a thin stroke is covered less than this. One beside the faint rim of a curve is covered more.
const NEARLY_NONE: f32 = 0.1;

pub struct OutlineFont {
    pub metrics: LineMetrics,
    /// The em, in pixels.
    pub size: u32,
    font: FontVec,
    scale: PxScale,
    /// By the font's own numbers.
    glyphs: Box<[OnceLock<Option<Glyph>>]>,
}

impl OutlineFont {
    pub fn parse(bytes: &[u8], size: u32) -> Result<Self> {
        check_limit("the font's size", size.into(), MAX_SIZE_PX.into())?;
        if size == 0 {
            return Err(FormatError::invalid_value("the font's size", size));
        }
        if bytes.starts_with(b"wOF") {
            return Err(FormatError::Unsupported("WOFF".into()));
        }
        const NOT_A_FONT: FormatError = FormatError::NotA("a TrueType or OpenType font");
        let face = Face::parse(bytes, 0).map_err(|_| NOT_A_FONT)?;
        if !face.tables().cmap.iter().flat_map(|cmap| cmap.subtables).any(|map| map.is_unicode()) {
            return Err(FormatError::Unsupported("a font with no Unicode character map".into()));
        }
        composites::check(&face)?;
        check_bounding_box(&face, size)?;

        let font = FontVec::try_from_vec(bytes.into()).map_err(|_| NOT_A_FONT)?;
        if !(0..font.glyph_count()).any(|number| font.outline(GlyphId(number as u16)).is_some()) {
            return Err(FormatError::Unsupported("a TrueType font with no outlines".into()));
        }
        let ems_high = font.units_per_em().map(|units| font.height_unscaled() / units);
        let ems_high = ems_high.filter(|&ems| ems > 0.0 && ems <= MOST_EMS);
        let ems_high = ems_high
            .ok_or(FormatError::Inconsistent { what: "font", problem: "its lines have no usable height" })?;

        let scale = PxScale::from(size as f32 * ems_high);
        let scaled = font.as_scaled(scale);
        let pixels = |length: f32| length.round().clamp(0.0, MOST_EMS * size as f32) as i32;
        let metrics = LineMetrics {
            ascent: pixels(scaled.ascent()),
            descent: pixels(scaled.line_gap() - scaled.descent()),
        };
        let glyphs = vec![OnceLock::new(); font.glyph_count()].into();
        Ok(Self { metrics, size, font, scale, glyphs })
    }

    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        // Glyph 0 stands for every character that the font lacks.
        let id = Some(self.font.glyph_id(character)).filter(|id| id.0 != 0)?;
        self.glyphs.get(usize::from(id.0))?.get_or_init(|| self.rasterise(id)).as_ref()
    }

    /// `None` if the glyph is too large, which a font with a wrong bounding box lets through.
    fn rasterise(&self, id: GlyphId) -> Option<Glyph> {
        let advance = self.font.as_scaled(self.scale).h_advance(id).round() as i32;
        let Some(outline) = self.font.outline_glyph(id.with_scale(self.scale)) else {
            return Some(Glyph { advance, ..Glyph::default() });
        };
        let bounds = outline.px_bounds();
        let start = vec2(bounds.min.x, bounds.min.y);
        let end = vec2(bounds.max.x, bounds.max.y);

        let size = (end - start).as_uvec2();
        if u64::from(size.max_element()) > MAX_GLYPH_PX {
            return None;
        }
        let mut shares = vec![0.0; size.element_product() as usize];
        outline.draw(|x, y, share| shares[(y * size.x + x) as usize] = share);
        let coverage = Coverage { size: size.as_ivec2(), shares };
        let picture = Bitmask::from_fn(size, |at| coverage.has_stroke(at.as_ivec2()));
        Some(Glyph { advance, corner: start.as_ivec2(), picture })
    }
}

/// Goes by the header's box around all glyphs, since measuring each would take as long as outlining it.
fn check_bounding_box(face: &Face, size: u32) -> Result<()> {
    let bounds = face.global_bounding_box();
    let units = bounds.x_max.abs_diff(bounds.x_min).max(bounds.y_max.abs_diff(bounds.y_min));
    let pixels = (u64::from(units) * u64::from(size)).div_ceil(face.units_per_em().into());
    check_limit("the longer side of the font's bounding box at this size", pixels, MAX_GLYPH_PX)?;
    Ok(())
}

/// How much of each pixel lies inside an outline.
struct Coverage {
    size: IVec2,
    shares: Vec<f32>,
}

impl Coverage {
    fn share(&self, at: IVec2) -> f32 {
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        if is_inside { self.shares[(at.y * self.size.x + at.x) as usize] } else { 0.0 }
    }

    /// A thin stroke may lie across two pixels and cover half of neither. It takes the one that it covers more.
    fn has_stroke(&self, at: IVec2) -> bool {
        let own = self.share(at);
        let takes_thin_stroke = |across: IVec2| {
            let before = self.share(at - across);
            let after = self.share(at + across);
            own > before && own >= after && own + before.max(after) >= HALF && before.min(after) < NEARLY_NONE
        };
        own >= HALF || IVec2::AXES.into_iter().any(takes_thin_stroke)
    }
}

#[test]
fn a_thin_stroke_between_two_pixels_takes_one_and_a_thick_one_does_not_grow() {
    let coverage = Coverage { size: IVec2::new(7, 3), shares: [0.4, 0.4, 0.0, 0.4, 1.0, 0.4, 0.0].repeat(3) };
    let strokes = (0..7).filter(|&x| coverage.has_stroke(IVec2::new(x, 1)));
    assert_eq!(Vec::from_iter(strokes), [0, 4]);
}
