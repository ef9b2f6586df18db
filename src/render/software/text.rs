//! Draws tiles of text.

use glam::{IVec2, ivec2};

use super::band::Band;
use super::colors::ColorTable;
use super::pixel;
use crate::base::Rect;
use crate::draw::{Style, TextTile};

pub fn bounds_of_tile(tile: &TextTile) -> Rect {
    let size = IVec2::from(tile.size.map(i32::from)) * i32::from(tile.zoom);
    Rect::with_size(tile.position.map(i32::from).into(), size)
}

/// `clip` is within the band.
pub fn draw_tile(tile: &TextTile, colors: &ColorTable, clip: Rect, band: &mut Band) {
    let Style { row, index, opacity, .. } = tile.style;
    let color = colors.look_up(row, index);
    if opacity == u8::MAX {
        for_strokes(tile, clip, band, |pixels| pixels.fill(color));
    } else {
        for_strokes(tile, clip, band, |pixels| {
            for behind in pixels {
                *behind = pixel::over(*behind, color, opacity);
            }
        });
    }
}

/// Calls `paint` for each row of pixels that a stroke covers. `clip` is within the band.
pub fn for_strokes<Pixel>(tile: &TextTile, clip: Rect, band: &mut Band<Pixel>, paint: impl Fn(&mut [Pixel])) {
    let corner = IVec2::from(tile.position.map(i32::from));
    let zoom = i32::from(tile.zoom);
    for (y, &row) in (0..).zip(&tile.rows) {
        // The row is shifted left past each gap and each stroke in turn.
        let mut bits = row;
        let mut x = 0;
        while bits != 0 {
            let gap = bits.leading_zeros();
            bits <<= gap;
            x += gap as i32;

            let stroke = bits.leading_ones();
            let size = ivec2(stroke as i32, 1) * zoom;
            let area = Rect::with_size(corner + ivec2(x, y) * zoom, size).intersection(clip);
            if !area.is_empty() {
                for y in area.top..=area.bottom {
                    paint(band.row(ivec2(area.left, y), area.size().x as usize));
                }
            }
            bits = bits.unbounded_shl(stroke);
            x += stroke as i32;
        }
    }
}
