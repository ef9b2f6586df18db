//! Draws glyphs.

use glam::{IVec2, ivec2};

use super::band::Band;
use crate::base::Rect;
use crate::draw::Glyph;

pub fn bounds_of_glyph(glyph: &Glyph) -> Rect {
    let size = ivec2(glyph.width.into(), glyph.bitmap.len() as i32) * i32::from(glyph.zoom);
    Rect::with_size(glyph.position.map(i32::from).into(), size)
}

/// `clip` is within the band.
pub fn draw_glyph<Pixel: Copy>(glyph: &Glyph, color: Pixel, clip: Rect, band: &mut Band<Pixel>) {
    let corner = IVec2::from(glyph.position.map(i32::from));
    let zoom = i32::from(glyph.zoom);
    for (y, &row) in (0..).zip(&glyph.bitmap) {
        // The row is shifted left past each gap and each stroke in turn.
        let mut bits = row;
        let mut x = 0;
        while bits != 0 {
            let gap = bits.leading_zeros();
            bits <<= gap;
            x += gap as i32;

            let stroke = bits.leading_ones();
            let size = ivec2(stroke as i32, 1) * zoom;
            fill(Rect::with_size(corner + ivec2(x, y) * zoom, size).intersection(clip), color, band);
            bits = bits.unbounded_shl(stroke);
            x += stroke as i32;
        }
    }
}

#[inline]
fn fill<Pixel: Copy>(area: Rect, color: Pixel, band: &mut Band<Pixel>) {
    if !area.is_empty() {
        for y in area.top..=area.bottom {
            band.row(ivec2(area.left, y), area.size().x as usize).fill(color);
        }
    }
}
