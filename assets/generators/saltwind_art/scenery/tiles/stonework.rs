//! How each level's ground is laid. Variants differ only in pieces that touch no edge that they could cross,
//! so any tile fits beside any other.

use glam::{DVec2, dvec2};

use super::SIZE;
use crate::scenery::theme::Theme;
use crate::tools::noise::random_below;
use crate::tools::paint::TO_LIGHT;
use crate::tools::shape::{pixel_centre, rect};
use crate::tools::voronoi::{nearest_border, nearest_site};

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
            let courses = [
                Course { top: 0, height: 11, joints: [-12, 4, 20, 36] },
                Course { top: 11, height: 11, joints: middle },
                Course { top: 22, height: 10, joints: [-9, 7, 23, 39] },
            ];
            block(&courses[y as usize / 11], 2.6, variant, x, y)
        }
        Theme::Fort => {
            let upper = [[0, 32, 64, 96], [0, 20, 32, 64], [0, 32, 64, 96]][variant as usize];
            let courses = [
                Course { top: 0, height: 16, joints: upper },
                Course { top: 16, height: 16, joints: [-16, 16, 48, 80] },
            ];
            block(&courses[y as usize / 16], 1.2, variant, x, y)
        }
        Theme::Ship => plank(variant, x, y),
        Theme::Caves => boulder(variant, x, y),
    }
}

/// A row of stones.
struct Course {
    top: i32,
    height: i32,
    /// The x of each upright joint.
    joints: [i32; 4],
}

fn block(course: &Course, rounding: f64, variant: i32, x: i32, y: i32) -> Piece {
    let Course { top, height, joints } = *course;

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
    let pit =
        (x - left - 2 - random_below(seed, 1, width - 6), y - top - 3 - random_below(seed, 2, height - 6));
    let relief = match pit {
        _ if !stone.covers(x, y - 1) || !stone.covers(x - 1, y) && y < top + height / 2 => 1,
        _ if !stone.covers(x, y + 1) || !stone.covers(x + 1, y) => -1,
        (0..3, 0) | (-1..1, 1) => -random_below(seed, 3, 2),
        _ => 0,
    };
    let centre =
        dvec2(f64::from(left * 2 + width), f64::from(top * 2 + height + random_below(seed, 4, 12))) / 2.0;
    Piece { centre, relief, joint: !stone.covers(x, y) }
}

fn plank(variant: i32, x: i32, y: i32) -> Piece {
    let strake = y / 8;
    let down = y % 8;

    // In some rows two planks meet, with nails either side.
    let butt = if strake % 3 == variant { Some(x - 8 - random_below(strake, variant, 16)) } else { None };
    let grain = down == 2 + random_below(strake, variant, 4)
        && (x - 4 - random_below(variant, strake, 12)) / 8 == 0
        && x > 0;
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
    let (number, site) = nearest_site(pixel_centre(x, y), &sites, SIZE.into());
    let border = nearest_border(pixel_centre(x, y), &sites, SIZE.into());
    let relief = if border.distance < 2.8 { (border.outward.dot(TO_LIGHT) * 1.1).round() as i32 } else { 0 };
    Piece { centre: site + number as f64 * 0.5, relief, joint: border.distance < 0.6 }
}
