//! How each level's ground is laid. Variants differ only in pieces that touch no edge that they could cross,
//! so any tile fits beside any other.

use glam::{DVec2, dvec2};

use super::SIZE;
use crate::scenery::theme::Theme;
use crate::tools::noise::{cell, pick};
use crate::tools::paint::TO_LIGHT;
use crate::tools::shape::{pixel_centre, rect};

/// A pixel of a stone or a plank.
pub struct Piece {
    /// Where the piece as a whole takes its light from.
    pub centre: DVec2,
    /// Shades lighter or darker than the plain face.
    pub relief: i32,
    /// Whether this is the gap between two pieces.
    pub joint: bool,
}

pub fn piece(theme: Theme, variant: i32, x: i32, y: i32) -> Piece {
    match theme {
        Theme::Harbour => {
            let middle = [[-4, 12, 28, 44], [-4, 15, 28, 44], [-4, 9, 28, 44]][variant as usize];
            let courses = [(0, 11, [-12, 4, 20, 36]), (11, 11, middle), (22, 10, [-9, 7, 23, 39])];
            block(courses[y as usize / 11], 2.6, variant, (x, y))
        }
        Theme::Fort => {
            let upper = [[0, 32, 64, 96], [0, 20, 32, 64], [0, 32, 64, 96]][variant as usize];
            block([(0, 16, upper), (16, 16, [-16, 16, 48, 80])][y as usize / 16], 1.2, variant, (x, y))
        }
        Theme::Ship => plank(variant, x, y),
        Theme::Caves => boulder(variant, x, y),
    }
}

/// A course is its top, its height and the places of its upright joints.
fn block(
    (top, height, joints): (i32, i32, [i32; 4]),
    rounding: f64,
    variant: i32,
    (x, y): (i32, i32),
) -> Piece {
    // The stone that this pixel is in.
    let next = joints.iter().position(|&joint| joint > x).unwrap_or(3);
    let left = joints[next - 1];
    let width = joints[next] - joints[next - 1];
    let inset = |length: i32| f64::from(length - 1) - rounding * 2.0;
    let stone = rect(rounding, rounding, inset(width), inset(height)).grown(rounding).moved(left, top);
    // A stone that crosses the tile's edge is the same in every variant.
    let is_within_tile = left >= 0 && left + width <= SIZE;
    let variation = if is_within_tile { variant * 101 } else { 0 };
    let seed = left.rem_euclid(SIZE) + top * 7 + variation;

    // Lit and shaded edges, and one small pit.
    let pit = (x - left - 2 - pick(seed, 1, width - 6), y - top - 3 - pick(seed, 2, height - 6));
    let relief = match pit {
        _ if !stone.covers(x, y - 1) || !stone.covers(x - 1, y) && y < top + height / 2 => 1,
        _ if !stone.covers(x, y + 1) || !stone.covers(x + 1, y) => -1,
        (0..3, 0) | (-1..1, 1) => -pick(seed, 3, 2),
        _ => 0,
    };
    let centre = dvec2(f64::from(left * 2 + width), f64::from(top * 2 + height + pick(seed, 4, 12))) / 2.0;
    Piece { centre, relief, joint: !stone.covers(x, y) }
}

fn plank(variant: i32, x: i32, y: i32) -> Piece {
    let strake = y / 8;
    let down = y % 8;

    // In some rows two planks meet, with nails either side.
    let butt = if strake % 3 == variant { Some(x - 8 - pick(strake, variant, 16)) } else { None };
    let grain = down == 2 + pick(strake, variant, 4) && (x - 4 - pick(variant, strake, 12)) / 8 == 0 && x > 0;
    let nail = matches!((butt, down), (Some(-3 | 3), 2 | 5));
    let relief = if down == 0 || nail {
        1
    } else if grain {
        -1
    } else {
        0
    };
    Piece { centre: pixel_centre(x, strake * 8 + 4), relief, joint: down == 7 || butt == Some(0) }
}

fn boulder(variant: i32, x: i32, y: i32) -> Piece {
    let loose = [dvec2(15.0, 16.0), dvec2(17.0, 14.5), dvec2(14.0, 18.0)][variant as usize];
    let sites = [dvec2(1.0, 3.0), dvec2(18.0, 0.5), dvec2(30.0, 19.0), dvec2(9.0, 28.0), loose];
    let cell = cell(pixel_centre(x, y), &sites, SIZE.into());
    let relief = if cell.margin < 2.8 { (cell.outward.dot(TO_LIGHT) * 1.1).round() as i32 } else { 0 };
    Piece { centre: cell.site + cell.number as f64 * 0.5, relief, joint: cell.margin < 0.6 }
}
