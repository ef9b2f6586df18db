//! A port on a sunny afternoon.

use super::land::{cypress, mountain, range, tree};
use super::sky::{cumulus, gradient, streak};
use super::vessel::{Vessel, sloop};
use super::{FAR_HEIGHT, NEAR_HEIGHT, WIDTH, sea, town};
use crate::scenery::theme::{CLOUD, FAR, FAR_TRIM, NEAR, NEAR_DARK, NEAR_TRIM};
use crate::tools::canvas::Canvas;
use crate::tools::noise::random_below;
use crate::tools::shape::{disc, line, rect};

const HORIZON: i32 = 272;
const WATERLINE: i32 = 346;

pub fn layers() -> [Canvas; 3] {
    [sky(), far(), near()]
}

fn sky() -> Canvas {
    let mut sky = gradient(285, (110, 92), 8.0);

    // The sun.
    sky.flat(disc(110, 92, 18), CLOUD, 6);
    sky.flat(disc(110, 92, 16), CLOUD, 7);

    // Clouds.
    for (x, y, width) in [(170, 128, 110), (560, 74, 130), (900, 60, 90), (1190, 150, 120)] {
        sky.stand(&streak(width, 3, x), x, y);
    }
    let banks = [(400, 206, 290, 130), (1010, 232, 340, 120), (700, 150, 130, 44), (60, 214, 170, 52)];
    let scraps = [(270, 82, 80, 28), (1130, 90, 100, 34), (820, 104, 56, 20), (690, 240, 180, 40)];
    for (x, y, width, height) in banks.into_iter().chain(scraps) {
        sky.stand(&cumulus(width, height, 7, x), x, y);
    }

    // Gulls.
    for (x, y) in [(228, 140), (246, 131), (262, 146), (770, 176), (790, 168)] {
        sky.flat(line(&[-4, 0, -2, -1, 0, 1, 2, -1, 4, 0], 1).moved(x, y), CLOUD, 7);
    }
    sky
}

fn far() -> Canvas {
    let mut far = Canvas::new(WIDTH, FAR_HEIGHT);

    // Mountains on the horizon, and the sea.
    for (x, width, height) in [(150, 560, 116), (1170, 400, 80), (860, 480, 96)] {
        far.stand(&range(width, height, FAR, x), x, HORIZON);
    }
    sea::calm(&mut far, HORIZON, 5.8, 3.3);

    // Islands with cottages.
    for (x, width, height) in [(1260, 380, 46), (150, 300, 36), (800, 260, 34), (540, 190, 36)] {
        far.stand(&mountain(width, height, FAR_TRIM, x), x, HORIZON + 6);
        for cottage in 0..width / 18 {
            let out = random_below(cottage, x, width / 3) - width / 6;
            let left = x + out;
            let y = HORIZON + 2 - random_below(x, cottage, height / 5);
            far.flat(rect(left, y, 5, 3), FAR, 7);
            far.flat(rect(left, y - 1, 5, 1), NEAR_TRIM, 6);
        }
    }

    // The lighthouse and its trees.
    far.stand(&town::lighthouse(), 542, HORIZON - 14);
    far.stand(&tree(8, FAR_TRIM, 1), 526, HORIZON - 4);
    far.stand(&tree(7, FAR_TRIM, 2), 552, HORIZON - 3);
    sea::reflect(&mut far, HORIZON + 6, 14);

    // Boats.
    for (x, down, scale) in [(372, 5, 0.6), (625, 9, 0.8), (680, 20, 1.0), (1010, 12, 0.9)] {
        far.stand(&sloop(scale), x, HORIZON + down);
    }
    far
}

fn near() -> Canvas {
    let mut near = Canvas::new(WIDTH, NEAR_HEIGHT);

    // The town.
    district(&mut near, 110, 420, 4);
    district(&mut near, 840, 250, 2);

    // The sea, and two ships, one with its sails furled.
    sea::calm(&mut near, WATERLINE, 4.1, 2.5);
    for (x, scale, sails_set) in [(436, 0.8, false), (1078, 0.72, true)] {
        let ship = Vessel { scale, pitch: 0.0, hull: NEAR_TRIM, cloth: NEAR, sails_set };
        near.stand(&ship.draw(), x, WATERLINE);
    }
    sea::reflect(&mut near, WATERLINE, 44);
    sea::foam_line(&mut near, WATERLINE);
    near
}

/// Terraces of houses that climb a wooded hill from the quay, each narrower than the one below.
fn district(near: &mut Canvas, middle: i32, width: i32, terraces: i32) {
    let street = WATERLINE - 26;
    for terrace in (0..terraces).rev() {
        let half = width / 2 - 14 - terrace * 44;
        let ground = street - terrace * 27;

        // The trees behind this terrace.
        for x in (middle - half..=middle + half).step_by(13) {
            near.stand(
                &tree(14 + random_below(x, terrace, 5), NEAR_DARK, x),
                x,
                ground + 10 - random_below(terrace, x, 10),
            );
        }
        if terrace == terraces - 1 {
            near.stand(&town::bell_tower(), middle + 18, ground + 20 + (4 - terraces) * 4);
        }

        // A row of houses, with a cypress here and there.
        let mut x = middle - half;
        while x < middle + half - 36 {
            let seed = x.abs() + terrace * 71;
            let bays = 2 + random_below(seed, 8, 2);
            let floors = 1 + random_below(seed, 9, 5).min(3) / 2 + random_below(seed, 7, 4) / 3;
            let house = town::house(bays, floors, seed);
            near.stand(&house, x + house.width / 2, ground);
            x += house.width - 5;
            if random_below(seed, 10, 3) == 0 {
                near.stand(&cypress(36 + random_below(seed, 11, 16), NEAR_DARK), x + 5, ground);
                x += 12;
            }
        }
    }

    // The quay.
    near.stand(&town::quay(width + 20), middle, WATERLINE);
    for side in [-1, 1] {
        near.stand(&town::breakwater(side), middle + side * (width / 2 + 10), WATERLINE);
    }
}
