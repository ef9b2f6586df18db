//! The CRT look: scan lines and dark corners, drawn over the game.

use glam::vec2;

use crate::base::Rgb;
use crate::draw::DrawList;

/// The vignette is this many frames, one inside another, whose opacities add up towards the edge.
const VIGNETTE_RINGS: u8 = 6;
const RING_OPACITY: u8 = 9;
/// The view is this many rings high.
const RINGS_IN_VIEW: f32 = 90.0;
/// Below a zoom of 3 a gap is half of its row, so it must be lighter.
const WIDE_GAP_OPACITY: u8 = 70;
const NARROW_GAP_OPACITY: u8 = 115;

pub fn draw(out: &mut DrawList) {
    out.set_layer(i32::MAX);
    draw_scan_lines(out);
    draw_vignette(out);
}

/// Darkens the gap under each row of game pixels.
fn draw_scan_lines(out: &mut DrawList) {
    let view = out.layout().view();
    let zoom = out.layout().zoom();
    // At a zoom of 1 there is no room between rows, so every other row is the gap.
    let rows_a_line = if zoom == 1 { 2 } else { 1 };
    let gap = (zoom / 3).max(1) as f32 / zoom as f32;
    let opacity = if zoom < 3 { WIDE_GAP_OPACITY } else { NARROW_GAP_OPACITY };
    for y in (rows_a_line..=view.y).step_by(rows_a_line as usize) {
        out.fill_rgb(vec2(0.0, y as f32 - gap), vec2(view.x as f32, gap), Rgb::BLACK, opacity);
    }
}

fn draw_vignette(out: &mut DrawList) {
    let view = out.layout().view().as_vec2();
    for ring in 1..=VIGNETTE_RINGS {
        let edge = (view.y / RINGS_IN_VIEW * f32::from(ring)).round();
        let mut shade = |corner, size| out.fill_rgb(corner, size, Rgb::BLACK, RING_OPACITY);
        shade(vec2(0.0, 0.0), vec2(view.x, edge));
        shade(vec2(0.0, view.y - edge), vec2(view.x, edge));
        shade(vec2(0.0, 0.0), vec2(edge, view.y));
        shade(vec2(view.x - edge, 0.0), vec2(edge, view.y));
    }
}
