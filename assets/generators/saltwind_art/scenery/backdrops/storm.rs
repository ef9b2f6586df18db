//! A gale at night.

use super::land::spire;
use super::sky::{cumulus, gradient, streak};
use super::vessel::Vessel;
use super::{FAR_HEIGHT, NEAR_HEIGHT, WIDTH, sea};
use crate::scenery::theme::{FAR, FAR_TRIM, NEAR, NEAR_DARK, NEAR_TRIM};
use crate::tools::canvas::Canvas;
use crate::tools::noise::random_below;
use crate::tools::shape::{disc, line};

pub fn layers() -> [Canvas; 3] {
    [sky(), far(), near()]
}

fn sky() -> Canvas {
    let mut sky = gradient(300, (190, 128), 13.0);

    // The moon and its craters.
    sky.flat(disc(190, 128, 25), FAR_TRIM, 5);
    sky.flat(disc(190, 128, 25) & disc(186, 125, 25), FAR_TRIM, 7);
    for (x, y, radius) in [(182, 118, 6), (198, 126, 4), (189, 138, 5), (176, 131, 2), (199, 113, 2)] {
        sky.tint(disc(x, y, radius), -1);
    }

    // Clouds across the moon and along the horizon.
    sky.stand(&streak(130, 3, 4), 215, 160);
    for bank in 0..7 {
        let x = bank * WIDTH / 7;
        sky.stand(&cumulus(300, 70 + random_below(bank, 1, 30), 3, bank), x, 290);
    }
    for (x, y, width, height, light) in
        [(400, 206, 280, 110, 6), (20, 216, 230, 80, 5), (860, 214, 420, 130, 4)]
    {
        sky.stand(&cumulus(width, height, light, x), x, y);
    }

    // Clouds along the top.
    for bank in 0..8 {
        let cloud = cumulus(300, 70 + random_below(bank, 2, 40), 3, bank + 20).upside_down();
        sky.stand(&cloud, bank * WIDTH / 8, cloud.height - 8);
    }

    // Rain.
    for streak in 0..520 {
        let x = random_below(streak, 3, WIDTH);
        let y = random_below(streak, 4, sky.height);
        for lap in [0, WIDTH] {
            sky.tint(line(&[0, 0, -6, 18], 0.95).moved(x + lap, y), 1);
        }
    }
    sky
}

fn far() -> Canvas {
    let mut far = Canvas::new(WIDTH, FAR_HEIGHT);

    // Sea stacks.
    for (x, width, height) in [(600, 70, 110), (645, 50, 64), (565, 36, 40), (1130, 60, 84), (1095, 40, 46)] {
        far.stand(&spire(width, height, 0.08, (FAR, 2), x), x, 284);
    }

    // Distant ships among the waves.
    sea::swell(&mut far, 276, 8, 20, 2);
    for (x, scale, pitch) in [(380, 0.42, -0.12), (1010, 0.3, 0.14)] {
        far.stand(&Vessel { scale, pitch, hull: NEAR_DARK, cloth: FAR, sails_set: true }.draw(), x, 286);
    }
    for (trough, height, crests) in [(290, 17, 16), (310, 25, 10), (338, 32, 8), (370, 34, 8)] {
        sea::swell(&mut far, trough, height, crests, 2);
    }
    far
}

fn near() -> Canvas {
    let mut near = Canvas::new(WIDTH, NEAR_HEIGHT);

    // Two ships between ranks of waves.
    sea::swell(&mut near, 352, 52, 5, 2);
    for (x, scale, pitch) in [(820, 1.5, -0.11), (130, 1.05, 0.1)] {
        near.stand(&Vessel { scale, pitch, hull: NEAR_TRIM, cloth: NEAR, sails_set: true }.draw(), x, 352);
    }
    sea::swell(&mut near, 380, 58, 5, 2);
    sea::swell(&mut near, 430, 68, 4, 2);
    near
}
