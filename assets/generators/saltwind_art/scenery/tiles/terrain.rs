//! Solid ground, which is bright where it meets the air and sinks into shadow within.

use glam::DVec2;

use super::SIZE;
use super::stonework::piece;
use crate::palette::{GOLD, Ramp};
use crate::scenery::theme::{ACCENT, BACK_WALL, CAP, GROUND, Theme};
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, wave};
use crate::tools::paint::picture;
use crate::tools::shape::{disc, line, rect};

/// `exposure` gives the shades of light that reach a piece.
fn face(theme: Theme, variant: i32, ramp: Ramp, exposure: impl Fn(DVec2) -> f64) -> Canvas {
    picture(SIZE, SIZE, |x, y| {
        let piece = piece(theme, variant, x, y);
        let light = exposure(piece.centre).max(0.0).round() as i32;
        // Within, only the lit edges are kept, so that the pattern stays quiet.
        let relief = if light == 0 { piece.relief.max(0) } else { piece.relief };
        ramp.shade(if piece.joint { 1 + light / 3 } else { 2 + light + relief })
    })
}

fn from_above(at: DVec2) -> f64 {
    4.9 - at.y / 8.0
}

fn from_below(at: DVec2) -> f64 {
    at.y / 14.0 - 1.0
}

/// The mask adds 1 if the cell above is open, 2 right, 4 below and 8 left.
pub fn solid(theme: Theme, mask: i32, variant: i32) -> Canvas {
    let [above, right, below, left] = [1, 2, 4, 8].map(|side| mask & side != 0);
    let mut tile = face(theme, variant, GROUND, |at| {
        let sides = [
            (above, from_above(at)),
            (left, 3.4 - at.x / 7.0),
            (right, at.x / 12.0 - 1.0),
            (below, from_below(at)),
        ];
        let mut brightest: f64 = 0.0;
        for (is_open, light) in sides {
            if is_open {
                brightest = brightest.max(light);
            }
        }
        brightest
    });
    if above {
        cap(&mut tile, theme, variant);
    }
    // Closed sides lie far outside the cell, so that only open corners are rounded.
    let [top, east, bottom, west] = [above, right, below, left].map(|open| if open { 4 } else { -SIZE });
    let body = rect(west, top, SIZE - west - east, SIZE - top - bottom).grown(4);

    // Cut the corners, draw the outline, and light or shade the edges.
    for (x, y) in tile.points() {
        let depth = -body.distance(x, y);
        let outward = body.outward(x, y);
        let steps = match depth {
            ..0.0 => {
                tile.set(x, y, 0);
                continue;
            }
            ..1.0 => -7,
            ..2.0 if outward.x < -0.5 => 1,
            ..4.0 if outward.x > 0.5 || outward.y > 0.5 => -1,
            _ => continue,
        };
        tile.tint(rect(x, y, 1, 1), steps);
    }
    tile
}

pub fn inner_corner(theme: Theme, (x, y): (i32, i32)) -> Canvas {
    // A stone shared with the neighbouring tile gets the same light on both sides.
    let mut tile = face(theme, 0, GROUND, |at| {
        let aside = ((at.x - f64::from(x)).abs() - 4.0).max(0.0) / 7.0;
        (if y == 0 { from_above(at).min(3.4) } else { from_below(at) }) - aside
    });
    if y == 0 {
        tile.tint(rect(x - 2, 0, 4, 12), -2);
    }
    tile.flat(disc(x, y, 1.5), GROUND, 0);
    tile
}

pub fn back_wall(theme: Theme, variant: i32) -> Canvas {
    let mut wall = face(theme, variant % 3, BACK_WALL, |_| 1.0);

    // A crack.
    if variant == 3 {
        wall.tint(line(&[19, 5, 15, 11, 18, 16, 13, 22, 14, 27], 1) + line(&[18, 16, 24, 19], 1), -2);
    }
    wall
}

/// The surface that is walked on.
fn cap(tile: &mut Canvas, theme: Theme, variant: i32) {
    match theme {
        Theme::Harbour => {
            coping(tile, 11, [32, 16, 32][variant as usize]);

            // A tuft of leaves.
            if variant == 2 {
                for (x, y, radius) in
                    [(9, 11, 2.0), (22, 12, 2.4), (13, 13, 3.2), (18, 11, 3.2), (15, 17, 1.8)]
                {
                    tile.tint(disc(x + 1, y + 2, radius), -1);
                    tile.round(disc(x, y, radius), ACCENT, 4);
                }
            }
        }
        Theme::Ship => {
            // A painted band with a gold line and studs.
            tile.bevel(rect(-1, 8, SIZE + 2, 8), ACCENT, 4);
            tile.flat(rect(0, 15, SIZE, 1), GOLD, 3);
            tile.tint(rect(0, 16, SIZE, 2), -2);
            coping(tile, 8, 16);
            for x in [8, 24] {
                tile.round(disc(x, 12, 1.8), GOLD, 4);
            }
        }
        Theme::Caves => moss(tile, variant),
        Theme::Fort => {
            tile.tint(rect(0, 9, SIZE, 7), -3);

            // Corbels under the coping.
            for corbel in 0..4 {
                tile.bevel(rect(corbel * 8 + 1, 8, 5, 6), CAP, 3);
            }
            coping(tile, 9, [32, 32, 16][variant as usize]);
        }
    }
}

/// Slabs with a sunlit tread, and the shadow that they throw.
fn coping(tile: &mut Canvas, thickness: i32, length: i32) {
    tile.tint(rect(0, thickness, SIZE, 2), -2);
    tile.paint(rect(0, 0, SIZE, thickness), |x, y| {
        let shade = match y {
            ..3 => 7,
            3 => 6,
            _ if y == thickness - 1 => 2,
            _ if y == thickness - 2 => 4,
            _ => {
                if random_below(x / 3, y + length, 9) == 0 {
                    4
                } else {
                    5
                }
            }
        };
        let is_joint = x % length == length - 1;
        let joint_depth = if y > 3 { 3 } else { 2 };
        CAP.shade(if is_joint { shade - joint_depth } else { shade })
    });
}

fn moss(tile: &mut Canvas, variant: i32) {
    for x in 0..SIZE {
        let drip = wave(x, SIZE * 2, 1) * wave(x, SIZE, 2 + variant).max(0.0) * 5.0;
        let hem = (7.0 + wave(x, SIZE, 4) * 1.3 + drip) as i32;
        tile.tint(rect(x, hem, 1, 3), -2);
        let shade =
            |y: i32| if y == hem - 1 { 2 } else { 8 - (y + 2 + random_below(x / 2, variant, 2)).min(10) / 2 };
        tile.paint(rect(x, 0, 1, hem), |_, y| CAP.shade(shade(y)));
    }
}
