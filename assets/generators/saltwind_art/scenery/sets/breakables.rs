//! Things that come apart.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, dvec2};

use crate::palette::{CREAM, FUR, RED, STEEL, WOOD};
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, random_fraction};
use crate::tools::paint::sprite;
use crate::tools::shape::{Shape, disc, line, oval, polygon, rect};

/// Frame 0 is whole, and the rest fly apart.
pub fn wooden_crate(frame: i32) -> Canvas {
    sprite(64, 64, |picture| if frame == 0 { whole_crate(picture) } else { splinters(picture, frame) })
}

fn whole_crate(picture: &mut Canvas) {
    // The boards.
    for board in 0..5 {
        picture.bevel(rect(18 + board * 6, 17, 5, 30).grown(0.6) & rect(17, 17, 30, 30), WOOD, 3)
    }

    // The brace and the frame.
    let frame = rect(17, 17, 30, 30).rim(4);
    for timber in [line(&[20, 43, 43, 20], 5), frame] {
        picture.tint(timber.moved(1, 1), -2);
        picture.bevel(timber, WOOD, 5);
    }

    // Iron corners.
    for y in [17, 42] {
        picture.bevel(rect(17, y, 5, 5).with_mirror(32), STEEL, 2);
        picture.flat(rect(19, y + 2, 1, 1).with_mirror(32), STEEL, 6);
    }
}

fn splinters(picture: &mut Canvas, frame: i32) {
    let age = f64::from(frame);

    // Dust.
    if frame < 4 {
        for puff in 0..5 {
            let at = DVec2::from_angle(f64::from(puff) * TAU / 5.0) * age * 4.0 + 32.0;
            picture.round(disc(at.x, at.y, 9.0 - age * 2.0), CREAM, 6);
        }
    }

    // Flying boards.
    for board in 0..9 {
        let heading = f64::from(board) * TAU / 9.0;
        let reach = 7.0 + age.sqrt() * (5.0 + 2.5 * random_fraction(board, 1));
        let at = DVec2::from_angle(heading) * reach + dvec2(32.0, 30.0 + age * age * 0.3);
        let plank = polygon(&[-9, -2, 9, -3, 6, 0, 8, 2, -8, 3]).scaled(1.15 - age * 0.15);
        let spin = heading + FRAC_PI_2 + age * (random_fraction(board, 2) - 0.5) * 1.6;
        picture.bevel(plank.rotated(spin).moved(at.x, at.y), WOOD, 4 + board % 2);
    }
}

/// Frame 0 stands upright, frame 1 lies on its side, and the rest roll.
pub fn keg(frame: i32) -> Canvas {
    sprite(24, 30, |keg| {
        if frame == 0 {
            // The staves, the hoops, the lid and a skull.
            let shade = |x: i32| {
                let stave = [3, 5, 5, 4, 3, 2][x as usize / 4];
                if x % 4 == 0 { stave - 1 } else { stave }
            };
            keg.paint(oval(12, 16, 11, 21) & rect(0, 3, 24, 26), |x, _| RED.shade(shade(x)));
            keg.recolor(rect(0, 6, 24, 2) + rect(0, 24, 24, 2), STEEL, -1);
            keg.flat(rect(4, 3, 16, 1) + rect(11, 1, 2, 2), WOOD, 6);
            keg.flat(disc(12, 15, 4.4) + rect(9, 17, 6, 4), CREAM, 6);
            keg.flat(rect(9, 15, 2, 2).with_mirror(12), RED, 0);
        } else {
            // Seen end on: the hoop, the lid, its seams and the bung.
            let quarter_turns = if frame == 1 { 0.0 } else { f64::from(frame) - 1.5 };
            let place = |shape: Shape| shape.rotated(quarter_turns * FRAC_PI_2).moved(12, 18);
            keg.round(disc(12, 18, 11), STEEL, 3);
            keg.flat(disc(12, 18, 9), RED, 2);
            keg.flat(disc(12, 18, 9) & disc(13, 19, 8.5), RED, 4);
            keg.tint(place(rect(-4, -8, 1.2, 16).with_mirror(0)), -2);
            keg.round(place(disc(0, -4.5, 2.4)), CREAM, 6);
        }
    })
}

/// A ledge whose shards fall away, the lowest first.
pub fn crumble(frame: i32) -> Canvas {
    let shards: [&[i32]; 6] = [
        &[1, 42, 8, 40, 14, 43, 12, 47, 2, 47],
        &[14, 43, 19, 39, 24, 42, 22, 47, 12, 47],
        &[24, 42, 31, 40, 30, 47, 22, 47],
        &[1, 33, 11, 33, 8, 40, 1, 42],
        &[21, 33, 31, 33, 31, 40, 24, 42, 19, 39],
        &[11, 33, 21, 33, 19, 39, 14, 43, 8, 40],
    ];
    sprite(32, 64, |block| {
        for (number, corners) in (0..).zip(shards) {
            let falling = (frame - number / 2).max(0);
            let shard = polygon(corners).grown(-f64::from(falling) * 0.3);

            block.bevel(
                shard.moved(frame.min(1) * (random_below(number, frame, 3) - 1), falling * falling * 2 / 5),
                FUR,
                4 + number / 3,
            );
        }
    })
}
