//! Draws glyphs. They cover so few pixels that sharing them among threads would cost more than it saves.

use glam::{IVec2, ivec2};

use super::bins::Viewport;
use super::colors::ColorTable;
use crate::draw::Glyph;

/// `pixels` is the whole scene.
pub fn draw_glyph(glyph: &Glyph, colors: &ColorTable, viewport: Viewport, pixels: &mut [u32]) {
    let corner = IVec2::from(glyph.position.map(i32::from)) - viewport.corner;
    let zoom = i32::from(glyph.zoom);
    let color = colors.look_up(glyph.row, glyph.index);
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
            fill(corner + ivec2(x, y) * zoom, size, color, viewport.size, pixels);
            bits = bits.unbounded_shl(stroke);
            x += stroke as i32;
        }
    }
}

#[inline]
fn fill(corner: IVec2, size: IVec2, color: u32, scene: IVec2, pixels: &mut [u32]) {
    let start = corner.clamp(IVec2::ZERO, scene).as_usizevec2();
    let end = (corner + size).clamp(IVec2::ZERO, scene).as_usizevec2();
    for y in start.y..end.y {
        pixels[y * scene.x as usize..][start.x..end.x].fill(color);
    }
}
