//! Patterns for surfaces.

use crate::model::{Paint, Spot};
use crate::palette::{GOLD, GRASS, PLASTER, RED, Ramp, STONE, STRAW, WOOD, glow};
use crate::tools::noise::{billow, pick, rough};

/// Which of the strips of this width a distance falls in, and how far into it, in whole pixels.
pub fn strip(distance: f64, width: i32) -> (i32, i32) {
    let pixel = distance.floor() as i32;
    (pixel.div_euclid(width), pixel.rem_euclid(width))
}

pub fn masonry(ramp: Ramp, shade: i32) -> impl Paint {
    move |spot: Spot| {
        let (along, (course, down)) =
            if spot.is_level() { (spot.x, strip(spot.y, 8)) } else { (spot.along(), strip(spot.z, 5)) };
        let (stone, across) = strip(along + f64::from(course * 5), 9);
        ramp + (shade
            - if down == 0 || across == 0 {
                1 + i32::from(!spot.is_level())
            } else {
                i32::from(pick(stone, course, 4) == 0)
            })
    }
}

pub fn boards(shade: i32) -> impl Paint {
    move |spot: Spot| {
        let (board, across) = strip(if spot.is_level() { spot.y } else { spot.along() }, 4);
        WOOD + (shade - i32::from(across == 0) - i32::from(pick(board, 3, 3) == 0))
    }
}

/// Whitewash, damp towards its brick footing.
pub fn plaster(spot: Spot) -> u8 {
    let damp = rough(spot.along() / 4.0, spot.z / 14.0, 3) - (spot.z - 10.0) / 22.0;
    if spot.z < 10.0 { masonry(STONE, 4).color(spot) } else { PLASTER + (6 - i32::from(damp > -0.1)) }
}

pub fn weathered(ramp: Ramp, shade: i32) -> impl Paint {
    move |spot: Spot| ramp + (shade - i32::from(rough((spot.x - spot.y) / 3.0, spot.z / 4.0, 8) > 0.25))
}

/// Streaked and bedded rock, overgrown with `moss` wherever it is level enough.
pub fn crag(ramp: Ramp, moss: Ramp) -> impl Paint {
    move |spot: Spot| {
        let growth = rough(spot.x / 5.0, spot.y / 4.0 - spot.z / 4.0, 5);
        if spot.normal.z + growth * 0.55 > 0.66 {
            return moss + (3 + i32::from(billow(spot.x / 1.5, spot.y / 2.0, 2) > 0.1));
        }
        let streak = rough(spot.x / 3.0, spot.z / 15.0, 1);
        let bed = (spot.z + 5.0 * billow(spot.x / 7.0, spot.z / 12.0, 4) + spot.x * 0.25).rem_euclid(13.0);
        let crack =
            if growth > 0.1 { 0 } else { i32::from(bed > 11.8) - 2 * i32::from(bed > 10.8 && bed <= 11.8) };
        ramp + (4 - i32::from(streak > 0.28) + crack)
    }
}

pub fn thatch(spot: Spot) -> u8 {
    let stalk = billow(spot.along() * 0.9, spot.z / 6.0, 6);
    let layer = (spot.z + stalk * 1.6).rem_euclid(7.0);
    let moss = rough(spot.x / 9.0, spot.y / 7.0, 9) + stalk * 0.2 > 0.62;
    (if moss { GRASS } else { STRAW })
        + (4 - i32::from(stalk > 0.25) - i32::from(layer > 5.4) + i32::from(layer < 1.2))
}

/// A paper window behind a wooden lattice, for a sheet of this size.
pub fn lattice(width: f64, height: f64, frame: Ramp) -> impl Paint {
    move |spot: Spot| {
        let across = spot.uv.x * width;
        let up = spot.uv.y * height;
        if across.min(width - across).min(up).min(height - up) < 1.0 {
            frame + 2
        } else if strip(across, 3).1 == 0 || strip(up, 4).1 == 0 {
            frame + 4
        } else {
            STRAW + 7
        }
    }
}

/// For an egg.
pub fn paper_lantern(spot: Spot) -> u8 {
    match (spot.uv.y - 0.5).abs() {
        0.33.. => GOLD + 3,
        _ if (spot.uv.x - 0.19).abs() < 0.07 && (spot.uv.y - 0.57).abs() < 0.13 => glow(spot.x),
        _ => RED + 5,
    }
}
