//! Water and lava, whose colours are laid along their flow so that the palette's rotation moves them.

use glam::dvec2;

use super::SIZE;
use crate::canvas::Canvas;
use crate::scenery::noise::{cell, pick, wave};
use crate::scenery::paint::{cycling, picture};
use crate::scenery::shape::pixel_centre;
use crate::scenery::theme::{GLOW, SEA, WATER};

const SURFACE: i32 = 4;

/// Rows below the gently waving surface, or plenty in a tile that has none.
fn depth(surface: bool, x: i32, y: i32) -> i32 {
    if surface { y - SURFACE - i32::from(wave(x, SIZE, 2) > 0.2) } else { SIZE }
}

pub fn water(surface: bool) -> Canvas {
    picture(SIZE, SIZE, |x, y| {
        let row = (y + (wave(x, SIZE, 1) * 1.4).round() as i32).rem_euclid(SIZE);
        let ripple = row % 11 == 6 && (x + row * 5) % SIZE < 9;
        match depth(surface, x, y) {
            ..0 => 0,
            0 => SEA.shade(7),
            1..3 => cycling(WATER, x / 4 + y),
            3..6 => SEA.shade(4),
            _ if ripple => cycling(WATER, x / 2 + row),
            6..11 => SEA.shade(3),
            11..14 => SEA.shade(2 + ((x + y) & 1)),
            _ => SEA.shade(2),
        }
    })
}

pub fn lava(surface: bool) -> Canvas {
    let wells = [dvec2(6.0, 7.0), dvec2(23.0, 13.0), dvec2(11.0, 24.0)];
    picture(SIZE, SIZE, |x, y| {
        let churned = pixel_centre(x, y) + dvec2(wave(y, SIZE, 2) * 2.0, wave(x, SIZE, 1) * 2.0);
        let well = cell(churned, &wells, SIZE.into());
        match depth(surface, x, y) {
            ..0 => 0,
            0..2 => crate::palette::FIRE.shade(6),
            2..5 => cycling(GLOW, x / 4 + y),
            _ if well.margin < 1.6 => cycling(GLOW, (x + y) / 4),
            _ => crate::palette::FIRE.shade(if well.margin < 3.6 { 3 } else { 2 }),
        }
    })
}

pub fn waterfall() -> Canvas {
    picture(SIZE, SIZE, |x, y| {
        let strand = x / 2;
        if strand % 4 == 3 { SEA.shade(4) } else { cycling(WATER, (y + pick(strand, 4, SIZE)) / 4) }
    })
}
