//! Patterns for surfaces.

use crate::model::{Paint, Spot};
use crate::noise::{billow, rough};
use crate::palette::{GOLD, GRASS, PLASTER, RED, Ramp, STONE, STRAW, WOOD, glow};
use crate::tools::noise::pick;

/// Where a distance falls in a pattern of strips.
pub struct Strip {
    /// Which strip.
    pub index: i32,
    /// How far into it, in whole pixels.
    pub offset: i32,
}

pub fn strip(distance: f64, width: i32) -> Strip {
    let pixel = distance.floor() as i32;
    Strip { index: pixel.div_euclid(width), offset: pixel.rem_euclid(width) }
}

pub fn masonry(ramp: Ramp, shade: i32) -> impl Paint {
    move |spot: Spot| {
        let along = if spot.is_level() { spot.x } else { spot.along() };
        let course = if spot.is_level() { strip(spot.y, 8) } else { strip(spot.z, 5) };
        let stone = strip(along + f64::from(course.index * 5), 9);
        let is_joint = course.offset == 0 || stone.offset == 0;
        if is_joint && !spot.is_level() {
            ramp + (shade - 2)
        } else if is_joint || pick(stone.index, course.index, 4) == 0 {
            ramp + (shade - 1)
        } else {
            ramp + shade
        }
    }
}

pub fn boards(shade: i32) -> impl Paint {
    move |spot: Spot| {
        let board = strip(if spot.is_level() { spot.y } else { spot.along() }, 4);
        let is_dark_board = pick(board.index, 3, 3) == 0;
        let face = if is_dark_board { shade - 1 } else { shade };
        WOOD + if board.offset == 0 { face - 1 } else { face }
    }
}

/// Whitewash, damp towards its brick footing.
pub fn plaster(spot: Spot) -> u8 {
    let damp = rough(spot.along() / 4.0, spot.z / 14.0, 3) - (spot.z - 10.0) / 22.0;
    if spot.z < 10.0 { masonry(STONE, 4).color(spot) } else { PLASTER + if damp > -0.1 { 5 } else { 6 } }
}

/// One shade, with darker stains.
pub fn weathered(ramp: Ramp, shade: i32) -> impl Paint {
    move |spot: Spot| {
        ramp + if rough((spot.x - spot.y) / 3.0, spot.z / 4.0, 8) > 0.25 { shade - 1 } else { shade }
    }
}

/// Streaked and bedded rock, overgrown with `moss` wherever it is level enough.
pub fn crag(ramp: Ramp, moss: Ramp) -> impl Paint {
    move |spot: Spot| {
        let growth = rough(spot.x / 5.0, spot.y / 4.0 - spot.z / 4.0, 5);
        if spot.normal.z + growth * 0.55 > 0.66 {
            return moss + if billow(spot.x / 1.5, spot.y / 2.0, 2) > 0.1 { 4 } else { 3 };
        }
        let streak = rough(spot.x / 3.0, spot.z / 15.0, 1);
        let bed = (spot.z + 5.0 * billow(spot.x / 7.0, spot.z / 12.0, 4) + spot.x * 0.25).rem_euclid(13.0);
        let crack = if growth > 0.1 || bed <= 10.8 {
            0
        } else if bed <= 11.8 {
            -2
        } else {
            1
        };
        let face = if streak > 0.28 { 3 } else { 4 };
        ramp + (face + crack)
    }
}

pub fn thatch(spot: Spot) -> u8 {
    let stalk = billow(spot.along() * 0.9, spot.z / 6.0, 6);
    let layer = (spot.z + stalk * 1.6).rem_euclid(7.0);
    let moss = rough(spot.x / 9.0, spot.y / 7.0, 9) + stalk * 0.2 > 0.62;
    let ramp = if moss { GRASS } else { STRAW };
    let shade = if stalk > 0.25 { 3 } else { 4 };
    let relief = if layer > 5.4 {
        -1
    } else if layer < 1.2 {
        1
    } else {
        0
    };
    ramp + (shade + relief)
}

/// A paper window behind a wooden lattice, for a sheet of this size.
pub fn lattice(width: f64, height: f64, frame: Ramp) -> impl Paint {
    move |spot: Spot| {
        let across = spot.uv.x * width;
        let up = spot.uv.y * height;
        if across.min(width - across).min(up).min(height - up) < 1.0 {
            frame + 2
        } else if strip(across, 3).offset == 0 || strip(up, 4).offset == 0 {
            frame + 4
        } else {
            STRAW + 7
        }
    }
}

/// For an ellipsoid.
pub fn paper_lantern(spot: Spot) -> u8 {
    match (spot.uv.y - 0.5).abs() {
        0.33.. => GOLD + 3,
        _ if (spot.uv.x - 0.19).abs() < 0.07 && (spot.uv.y - 0.57).abs() < 0.13 => glow(spot.x),
        _ => RED + 5,
    }
}
