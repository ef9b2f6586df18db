//! Mountains, rock spires and trees.

use crate::palette::Ramp;
use crate::scenery::drawing::zigzag;
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, random_fraction};
use crate::tools::paint::{dither, picture};
use crate::tools::shape::{disc, rect, stroke};

/// Spurs fan out from the summit, lit on their left, and fade into haze at the foot.
pub fn mountain(width: i32, height: i32, ramp: Ramp, seed: i32) -> Canvas {
    picture(width, height, |x, y| {
        let across = f64::from(x - width / 2);
        let down = f64::from(y);

        // Nothing is drawn above the skyline.
        let out = across.abs() / f64::from(width / 2);
        let crags = zigzag(across / 19.0, seed) * 6.0 + zigzag(across / 6.0, seed + 1) * 2.0;
        if down < (1.0 - (1.0 - out).powf(1.4)) * f64::from(height) + crags * (1.0 - out) + 6.0 {
            return 0;
        }

        let wander = zigzag(down / 14.0, seed + 2) * 6.0 + zigzag((down + across) / 5.0, seed + 3) * 1.5;
        let fan = (across + wander) / (down + 30.0) * f64::from(height) / f64::from(width);
        // Each spur starts as a point and widens on its way down.
        let spurs =
            ((fan * 9.0 + random_fraction(seed, 4)).rem_euclid(1.0) - 0.5) * down / f64::from(height) * 5.0;
        let facing = spurs - (fan * 60.0).tanh() * 0.7;
        let face = if facing > 0.4 {
            5.0
        } else if facing > 0.0 {
            4.0
        } else if facing > -0.5 {
            3.0
        } else {
            2.0
        };
        let haze = (down / f64::from(height)).powi(3);
        ramp.shade(dither(face + (4.0 - face) * haze, 0.3, x, y))
    })
}

/// A summit between lower shoulders.
pub fn range(width: i32, height: i32, ramp: Ramp, seed: i32) -> Canvas {
    let mut range = Canvas::new(width, height);

    // Each peak's place and height, in percent of the whole.
    for (place, share) in [(33, 74), (50, 100), (68, 66), (24, 42), (58, 40)] {
        let peak = mountain(width * (share + 50) / 240, height * share / 100, ramp, seed + place);
        range.stand(&peak, width * place / 100, height);
    }
    range
}

/// A fluted stalagmite, a sea stack or half a column. `tip` is the width of its top, as a share of `width`.
pub fn spire(width: i32, height: i32, tip: f64, (ramp, shade): (Ramp, i32), seed: i32) -> Canvas {
    picture(width + 12, height, |x, y| {
        let down = f64::from(y) / f64::from(height);

        // The outline.
        let ledges = zigzag(f64::from(y) / 9.0, seed) * 2.2 * (down * 3.0).min(1.0);
        let flare = 0.5 * down + 0.5 * down.powi(4);
        let half = (tip + (1.0 - tip) * flare) * f64::from(width) / 2.0 + ledges + 0.6;
        let across = (f64::from(x - 6 - width / 2) + zigzag(f64::from(y) / 31.0, seed + 1) * 2.0) / half;

        // The shading.
        let flutes = zigzag(across * 4.0 + ledges * 0.2, seed + 2) * 0.8;
        let light = if across < -0.8 { 2.0 } else { flutes - across * 1.5 };
        if across.abs() < 1.0 { ramp.shade(shade + light.round() as i32) } else { 0 }
    })
}

/// Clumps of leaves on a short trunk.
pub fn tree(radius: i32, ramp: Ramp, seed: i32) -> Canvas {
    let mut tree = Canvas::new(radius * 3, radius * 3);
    let size = f64::from(radius);
    let middle = f64::from(radius) * 1.5;
    tree.flat(rect(middle - 1.0, middle, 3, middle), ramp, 0);
    for clump in 0..26 {
        let down = f64::from(clump) / 13.0 - 1.0;
        let across = (random_fraction(clump, seed) * 2.0 - 1.0) * (1.05 - down * down).sqrt();
        let leaves = disc(middle + across * size, middle + down * size * 0.8, size * 0.3 + 1.0);
        let shade = (3.0 - across * 1.3 - down * 1.5).round() as i32;
        tree.flat(leaves.clone(), ramp, shade - 1);
        tree.flat(leaves.grown(-1).moved(-1, -1), ramp, shade + random_below(seed, clump, 2));
    }
    tree
}

pub fn cypress(height: i32, ramp: Ramp) -> Canvas {
    let mut tree = Canvas::new(14, height);
    tree.round(stroke(&[7, 1, 1, 7, height / 2, 9, 7, height - 5, 9]), ramp, 2);
    for tuft in 0..height / 2 {
        tree.tint(rect(3 + random_below(tuft, height, 8), tuft * 2, 1, 3), 1 - tuft % 2 * 2);
    }
    tree
}
