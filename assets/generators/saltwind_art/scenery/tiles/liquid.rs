//! Water and lava, whose colours are laid along their flow so that the palette's rotation moves them.

use glam::dvec2;

use super::SIZE;
use crate::palette::{FIRE, SPRAY};
use crate::scenery::drawing::cycling;
use crate::scenery::theme::{GLOW, SEA, WATER};
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, wave};
use crate::tools::paint::{dither, picture};
use crate::tools::shape::pixel_centre;
use crate::tools::voronoi::nearest_border;

const SURFACE: i32 = 4;

/// Whether a tile is at the top of a pool or under another.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Deep,
    Surface,
}

/// Rows below the gently waving surface, or plenty in a tile that has none.
fn depth(layer: Layer, x: i32, y: i32) -> i32 {
    if layer == Layer::Surface { y - SURFACE - (wave(x, SIZE, 1) + 1.0).round() as i32 } else { SIZE }
}

pub fn water(layer: Layer) -> Canvas {
    picture(SIZE, SIZE, |x, y| {
        let row = (y + (wave(x, SIZE, 1) * 1.4).round() as i32).rem_euclid(SIZE);
        let ripple = row % 16 == 12 && (x + row) % SIZE < 9;
        match depth(layer, x, y) {
            ..0 => 0,
            0 => SPRAY.shade(7),
            1 => SEA.shade(7),
            2..4 => cycling(WATER, x / 4 + y),
            _ if ripple => cycling(WATER, x / 2 + row),
            under => SEA.shade(dither(4.0 - f64::from(under.min(18)) / 6.0, 0.6, x, y)),
        }
    })
}

pub fn lava(layer: Layer) -> Canvas {
    // Plates of crust, with glowing cracks between them.
    let plates = [dvec2(6.0, 7.0), dvec2(23.0, 13.0), dvec2(11.0, 24.0)];
    picture(SIZE, SIZE, |x, y| {
        let churned = pixel_centre(x, y) + dvec2(wave(y, SIZE, 2) * 2.0, wave(x, SIZE, 1) * 2.0);
        let crack = nearest_border(churned, &plates, SIZE.into());
        match depth(layer, x, y) {
            ..0 => 0,
            0..2 => FIRE.shade(6),
            2..5 => cycling(GLOW, x / 4 + y),
            _ if crack.distance < 1.6 => cycling(GLOW, (x + y) / 4),
            _ => FIRE.shade(if crack.distance < 3.6 { 3 } else { 2 }),
        }
    })
}

pub fn waterfall() -> Canvas {
    picture(SIZE, SIZE, |x, y| {
        let strand = x / 2;
        if strand % 4 == 3 { SEA.shade(4) } else { cycling(WATER, (y + random_below(strand, 4, SIZE)) / 4) }
    })
}
