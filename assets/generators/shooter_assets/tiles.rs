//! The tile set. A coast tile's number has a bit for each of its corners that is land.

use glam::{DVec2, dvec2};

use crate::art::canvas::Canvas;
use crate::art::noise::{random_below, random_fraction, wave};
use crate::art::paint::{dither, picture, sprite};
use crate::art::shape::{disc, pixel_centre, polygon, rect, union};
use crate::palette::{FLAME, GRASS, SAND, SEA, SHALLOWS, STEEL};

pub const SIDE: i32 = 16;
pub const COLUMNS: i32 = 8;
pub const ALL_LAND: i32 = 15;
pub const FIRST_WOOD: i32 = 16;
pub const WOODS: i32 = 3;
pub const BEACON: i32 = FIRST_WOOD + WOODS;
/// The sea is a pattern of this many tiles each way, so that its repeats are far apart.
pub const SEA_SPAN: i32 = 4;
pub const FIRST_SEA: i32 = BEACON + 1;
pub const COUNT: i32 = FIRST_SEA + SEA_SPAN * SEA_SPAN;

pub fn all() -> Vec<Canvas> {
    let coasts = (0..=ALL_LAND).map(coast);
    coasts.chain((0..WOODS).map(wood)).chain([beacon()]).chain((0..SEA_SPAN * SEA_SPAN).map(sea)).collect()
}

fn coast(corners: i32) -> Canvas {
    let land = |bit: i32| f64::from(corners >> bit & 1);
    picture(SIDE, SIDE, |x, y| {
        let DVec2 { x: across, y: down } = pixel_centre(x, y) / f64::from(SIDE);
        let top = land(0) + (land(1) - land(0)) * across;
        let bottom = land(2) + (land(3) - land(2)) * across;
        let height = top + (bottom - top) * down;
        let ripple = wave(x + y, SIDE, 1) * 0.03 + wave(x - 2 * y, SIDE, 1) * 0.03;
        let grain = random_fraction(x, y);
        match height + ripple {
            ..0.08 => 0,
            ..0.16 if (x + y) % 2 == 0 => 0,
            level @ ..0.4 => SHALLOWS.shade(dither(level * 10.0, 1.0, x, y)),
            ..0.46 => SHALLOWS.shade(6),
            level @ ..0.76 => SAND.shade(dither(level * 6.0 + 1.0, 0.6, x, y)),
            ..0.83 => GRASS.shade(3),
            _ => GRASS.shade(4 + i32::from(grain > 0.92) - i32::from(grain < 0.12)),
        }
    })
}

fn wood(variant: i32) -> Canvas {
    let mut canvas = coast(ALL_LAND);
    for tree in 0..=variant {
        let at = dvec2(random_fraction(variant, tree + 9), random_fraction(tree + 4, variant)) * 5.0 + 5.0;
        let crown = union((0..5).map(|leaf| {
            let leaf = at + DVec2::from_angle(f64::from(leaf) * 1.26) * 2.0;
            disc(leaf.x, leaf.y, 2.3)
        }));
        canvas.tint(crown.moved(1, 2), -2);
        canvas.round(crown, GRASS, 4);
    }
    canvas
}

fn beacon() -> Canvas {
    let mut canvas = coast(ALL_LAND);
    let tower = sprite(SIDE, SIDE, |tower| {
        tower.round(polygon(&[6, 6, 10, 6, 12, 15, 4, 15]), STEEL, 6);
        tower.recolor(rect(0, 8, SIDE, 2) + rect(0, 12, SIDE, 2), FLAME, -4);
        tower.paint(rect(6, 3, 4, 3), |_, _| FLAME.shade(7));
        tower.bevel(rect(5, 2, 6, 1) + rect(7, 1, 2, 1) + rect(5, 6, 6, 1), STEEL, 1);
    });
    canvas.stamp(&tower, 0, 0);
    canvas
}

fn sea(place: i32) -> Canvas {
    let period = SIDE * SEA_SPAN;
    picture(SIDE, SIDE, |x, y| {
        let x = x + place % SEA_SPAN * SIDE;
        let y = y + place / SEA_SPAN * SIDE;
        let swell = wave(y * 3 + x, period, 1) * 0.35 + wave(y * 5 - x * 2, period, 1) * 0.25;
        let is_crest = random_below((x + y * 5) % period / 4, y, 22) == 0 && swell > 0.0;
        SEA.shade(dither(3.5 + swell, 0.8, x, y) + 2 * i32::from(is_crest))
    })
}
