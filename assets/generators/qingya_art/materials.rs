//! Patterns for surfaces.

use crate::model::{Fragment, Material};
use crate::noise::{fractal_noise, value_noise};
use crate::palette::{GOLD, GRASS, PLASTER, RED, Ramp, STONE, STRAW, WOOD, glow};
use crate::tools::noise::random_below;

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

pub fn masonry(ramp: Ramp, shade: i32) -> impl Material {
    move |fragment: Fragment| {
        let along = if fragment.is_level() { fragment.x } else { fragment.along() };
        let course = if fragment.is_level() { strip(fragment.y, 8) } else { strip(fragment.z, 5) };
        let stone = strip(along + f64::from(course.index * 5), 9);
        let is_joint = course.offset == 0 || stone.offset == 0;
        if is_joint && !fragment.is_level() {
            ramp + (shade - 2)
        } else if is_joint || random_below(stone.index, course.index, 4) == 0 {
            ramp + (shade - 1)
        } else {
            ramp + shade
        }
    }
}

pub fn boards(shade: i32) -> impl Material {
    move |fragment: Fragment| {
        let board = strip(if fragment.is_level() { fragment.y } else { fragment.along() }, 4);
        let is_dark_board = random_below(board.index, 3, 3) == 0;
        let face = if is_dark_board { shade - 1 } else { shade };
        WOOD + if board.offset == 0 { face - 1 } else { face }
    }
}

/// Whitewash, damp towards its brick footing.
pub fn plaster(fragment: Fragment) -> u8 {
    let damp = fractal_noise(fragment.along() / 4.0, fragment.z / 14.0, 3) - (fragment.z - 10.0) / 22.0;
    if fragment.z < 10.0 {
        masonry(STONE, 4).color(fragment)
    } else {
        PLASTER + if damp > -0.1 { 5 } else { 6 }
    }
}

/// One shade, with darker stains.
pub fn weathered(ramp: Ramp, shade: i32) -> impl Material {
    move |fragment: Fragment| {
        ramp + if fractal_noise((fragment.x - fragment.y) / 3.0, fragment.z / 4.0, 8) > 0.25 {
            shade - 1
        } else {
            shade
        }
    }
}

/// Streaked and bedded rock, overgrown with `moss` wherever it is level enough.
pub fn crag(ramp: Ramp, moss: Ramp) -> impl Material {
    move |fragment: Fragment| {
        let growth = fractal_noise(fragment.x / 5.0, fragment.y / 4.0 - fragment.z / 4.0, 5);
        if fragment.normal.z + growth * 0.55 > 0.66 {
            return moss + if value_noise(fragment.x / 1.5, fragment.y / 2.0, 2) > 0.1 { 4 } else { 3 };
        }
        let streak = fractal_noise(fragment.x / 3.0, fragment.z / 15.0, 1);
        let bed =
            (fragment.z + 5.0 * value_noise(fragment.x / 7.0, fragment.z / 12.0, 4) + fragment.x * 0.25)
                .rem_euclid(13.0);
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

pub fn thatch(fragment: Fragment) -> u8 {
    let stalk = value_noise(fragment.along() * 0.9, fragment.z / 6.0, 6);
    let layer = (fragment.z + stalk * 1.6).rem_euclid(7.0);
    let moss = fractal_noise(fragment.x / 9.0, fragment.y / 7.0, 9) + stalk * 0.2 > 0.62;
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
pub fn lattice(width: f64, height: f64, frame: Ramp) -> impl Material {
    move |fragment: Fragment| {
        let across = fragment.uv.x * width;
        let up = fragment.uv.y * height;
        if across.min(width - across).min(up).min(height - up) < 1.0 {
            frame + 2
        } else if strip(across, 3).offset == 0 || strip(up, 4).offset == 0 {
            frame + 4
        } else {
            STRAW + 7
        }
    }
}

/// Red paper with gold ends and a glow, to cover an ellipsoid.
pub fn paper_lantern(fragment: Fragment) -> u8 {
    match (fragment.uv.y - 0.5).abs() {
        0.33.. => GOLD + 3,
        _ if (fragment.uv.x - 0.19).abs() < 0.07 && (fragment.uv.y - 0.57).abs() < 0.13 => glow(fragment.x),
        _ => RED + 5,
    }
}
