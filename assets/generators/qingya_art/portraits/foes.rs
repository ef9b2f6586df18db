//! The bandits, and Lu Hanjiang and his followers.

use super::Painter;
use super::face::{Portrait, eyes, mouths};
use crate::cel_shading::blob;
use crate::palette::*;
use crate::tools::shape::{disc, line, oval, stroke};

pub const PORTRAITS: &[Painter] = &[
    ("bandit", bandit),
    ("archer", archer),
    ("chief", chief),
    ("guard", guard),
    ("assassin", assassin),
    ("lu", lu),
];

fn bandit(portrait: &mut Portrait) {
    portrait.shoulders();
    portrait.head(2.6, 48.0);
    portrait.features(eyes::FIERCE, mouths::SNEER, 2.0, 2.4);
    portrait.stubble();
    portrait.swept_hair(18);
    portrait.headcloth(RED + 3);

    // A scar.
    portrait.feature(26, 33, ".d.. ddh. .dh. .ddd ..dh");
}

fn archer(portrait: &mut Portrait) {
    portrait.quiver();
    portrait.shoulders();
    portrait.head(-0.5, 49.5);
    portrait.features(eyes::SLY, mouths::GRIM, 1.2, 1.5);
    portrait.swept_hair(18);
    portrait.headcloth(STRAW + 4);
    portrait.moustache(3, 1);

    // An eye patch.
    portrait.canvas.fill(oval(41.5, 30.5, 3.6, 3.2) + line(&[23, 22, 40, 28, 45, 27], 1), INK + 2);

    // A stalk of grass in his mouth.
    portrait.canvas.fill(line(&[39, 42, 48, 44, 53, 42], 1), LEAF + 5);
}

fn chief(portrait: &mut Portrait) {
    portrait.shoulders();

    // The tiger's pelt and its stripes.
    let pelt =
        blob(&[-4, 66, -2, 47, 12, 41, 25, 46, 27, 66]) + blob(&[44, 66, 44, 44, 57, 44, 67, 52, 66, 66]);
    portrait.canvas.part(pelt.clone(), MAPLE + 5);
    for (x, y) in [(0, 49), (6, 44), (13, 43), (2, 58), (50, 45), (56, 47), (52, 56)] {
        portrait.canvas.fill(stroke(&[x, y, 1, x + 4, y + 4, 3, x + 5, y + 11, 1]) & pelt.clone(), WOOD + 1);
    }

    portrait.head(4.0, 49.0);
    portrait.swept_hair(16);
    portrait.topknot(GOLD + 4);

    // The beard.
    portrait.hair(blob(&[20, 28, 25, 39, 34, 39, 43, 39, 48, 32, 50, 46, 38, 58, 21, 51]), (36, 30));
    for (x, y) in [(14, 42), (17, 50), (24, 57), (33, 61), (42, 59), (50, 53), (53, 44)] {
        portrait.lock(&[(x + 34) / 2, 46, 6, x, y, 1]);
    }

    // The face, frown lines and an earring.
    portrait.features(eyes::FIERCE, mouths::ROAR, 2.6, 3.6);
    portrait.feature(35, 20, "d.d d.d s.s");
    portrait.canvas.fill(disc(16.5, 39, 3).rim(1.2), GOLD + 6);
}

fn guard(portrait: &mut Portrait) {
    portrait.shoulders();
    portrait.head(1.8, 48.5);
    portrait.features(eyes::KEEN, mouths::GRIM, 1.4, 2.0);

    // The hair under the hat.
    portrait.lock(&[19, 18, 8, 17, 29, 4]);
    portrait.lock(&[21, 18, 6, 23, 32, 2]);
    portrait.straw_hat();
}

fn assassin(portrait: &mut Portrait) {
    // The scarf's loose end.
    portrait.canvas.part(stroke(&[24, 48, 6, 12, 43, 6, 7, 34, 4, 1, 31, 1]), DUSK + 3);

    portrait.shoulders();
    portrait.head(0.0, 48.0);
    portrait.features(eyes::KEEN, mouths::GRIM, 2.4, 1.6);

    // The hood, the mask and their folds.
    portrait
        .canvas
        .part(blob(&[17, 44, 13, 18, 20, 5, 42, 4, 50, 17, 47, 28, 44, 22, 26, 22, 23, 27, 24, 44]), INK + 4);
    portrait.canvas.part(blob(&[18, 31, 28, 37, 38, 33, 47, 35, 47, 35, 44, 45, 37, 51, 24, 46]), INK + 4);
    for fold in [
        [23, 38, 1, 31, 42, 1, 39, 39, 1],
        [26, 44, 1, 34, 46, 1, 41, 44, 1],
        [19, 17, 1, 30, 11, 1, 42, 11, 1],
    ] {
        portrait.canvas.tint(stroke(&fold), 1);
    }

    // The scarf and the headband.
    portrait.canvas.part(stroke(&[21, 48, 5, 32, 54, 7, 43, 51, 4]), DUSK + 3);
    portrait.canvas.part(stroke(&[17, 23, 3, 30, 19, 3, 47, 20, 3]), DUSK + 3);

    // A knife.
    portrait.canvas.part(stroke(&[53, 66, 5, 56, 52, 5, 55, 38, 1]), SILVER + 5);
}

fn lu(portrait: &mut Portrait) {
    // The hair behind the shoulders.
    portrait.hair(blob(&[20, 6, 12, 22, 11, 44, 4, 58, 30, 56, 54, 56, 50, 38, 49, 12]), (34, -8));

    portrait.shoulders();
    portrait.head(-0.2, 49.5);
    portrait.features(eyes::WEARY, mouths::GRIM, 1.4, 1.6);

    // Hollow cheeks.
    portrait.canvas.tint(stroke(&[24, 35, 1, 27, 38, 2, 29, 43, 1]) + line(&[43, 36, 41, 41], 1), -1);

    // Loose hair, with one white lock.
    portrait.swept_hair(15);
    portrait.lock(&[36, 10, 5, 26, 16, 7, 21, 30, 7, 21, 46, 5, 17, 62, 1]);
    portrait.lock(&[38, 10, 4, 45, 17, 5, 48, 31, 4, 47, 46, 4, 50, 60, 1]);
    portrait.lock(&[37, 11, 4, 34, 17, 2, 34, 22, 1]);
    portrait.canvas.part(stroke(&[35, 10, 1, 27, 16, 2, 23, 28, 2, 23, 44, 2, 21, 54, 1]), SILVER + 4);
}
