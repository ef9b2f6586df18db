//! The people of the valley.

use super::Painter;
use super::face::{Portrait, eyes, mouths};
use crate::cel_shading::blob;
use crate::palette::*;
use crate::tools::shape::{disc, line, oval, polygon, stroke};

pub const PORTRAITS: &[Painter] = &[
    ("master", master),
    ("aunt", aunt),
    ("child", child),
    ("innkeeper", innkeeper),
    ("merchant", merchant),
    ("ferryman", ferryman),
    ("abbot", abbot),
];

/// Eyebrows that hang down to the row `to`.
fn long_brows(portrait: &mut Portrait, to: i32) {
    portrait.lock(&[33, 25, 2, 27, 25, 3, 23, to, 1]);
    portrait.lock(&[39, 25, 2, 45, 25, 3, 48, to, 1]);
}

fn master(portrait: &mut Portrait) {
    portrait.shoulders();
    portrait.head(1.6, 48.0);
    portrait.wrinkles();
    portrait.swept_hair(14);

    // The hairpin and the topknot.
    portrait.canvas.part(line(&[17, 5, 39, 2], 1.6), WOOD + 5);
    portrait.topknot(TILE + 3);

    // The beard.
    portrait.hair(blob(&[22, 33, 28, 44, 37, 44, 45, 39, 45, 50, 38, 66, 38, 66, 27, 55]), (35, 20));

    portrait.features(eyes::KIND, mouths::GRIM, -0.4, 1.0);
    portrait.moustache(9, 3);
    long_brows(portrait, 30);
}

fn aunt(portrait: &mut Portrait) {
    // The bun.
    portrait.hair(disc(16, 36, 6), (24, 28));

    portrait.shoulders();
    portrait.head(2.2, 46.5);
    portrait.features(eyes::KIND, mouths::SWEET, -0.8, 1.1);
    portrait.blush();

    // The headcloth, and the hair under it.
    portrait.headcloth(BLUE + 3);
    portrait.lock(&[36, 19, 2, 27, 21, 4, 22, 29, 3]);
    portrait.lock(&[38, 19, 2, 44, 21, 3, 47, 27, 1]);

    // The cloth's pattern.
    for (x, y) in [(20, 13), (27, 7), (29, 13), (36, 8), (38, 13), (44, 12)] {
        portrait.feature(x, y - 1, ".w. w.w .w.");
    }

    // An earring.
    portrait.canvas.fill(disc(19, 39, 1.4), JADE + 6);
}

fn child(portrait: &mut Portrait) {
    portrait.person.girth = 0.7;

    // The buns.
    portrait.hair(disc(17, 11, 5) + disc(46, 9, 4.5), (32, 16));

    portrait.shoulders();
    portrait.head(1.5, 45.5);
    portrait.features(eyes::WIDE, "........... ...mmmmm... ...mwwwm... ....rrr....", -1.0, 1.0);
    portrait.blush();

    // The hair, the fringe and the ribbons.
    portrait.swept_hair(15);
    portrait.hair(blob(&[34, 9, 27, 17, 33, 23, 36, 20, 39, 23, 43, 16]), (35, 6));
    portrait.canvas.part(line(&[16, 16, 21, 10], 2) + line(&[43, 9, 48, 14], 2), RED + 5);

    // A gold locket.
    portrait.canvas.part(oval(34, 59, 4, 3), GOLD + 5);
}

fn innkeeper(portrait: &mut Portrait) {
    portrait.shoulders();

    // A towel over his shoulder.
    portrait.canvas.part(stroke(&[17, 48, 7, 13, 55, 9, 14, 66, 9]), PLASTER + 5);

    portrait.head(4.0, 47.5);
    portrait.features(eyes::SMILING, mouths::SWEET, -1.0, 1.6);
    portrait.blush();
    portrait.swept_hair(16);
    portrait.moustache(0, 1);

    // The cap and its band.
    portrait.canvas.part(blob(&[15, 23, 16, 8, 22, 1, 40, 2, 47, 8, 48, 20, 48, 20, 32, 16]), INK + 4);
    portrait.canvas.part(stroke(&[16, 20, 3, 31, 16, 4, 47, 18, 3]), BLUE + 4);
}

fn merchant(portrait: &mut Portrait) {
    portrait.shoulders();

    // The robe's pattern.
    for (x, y) in [(12, 60), (20, 58), (50, 61)] {
        portrait.canvas.fill(disc(x, y, 2.5).rim(1), GOLD + 4);
    }

    portrait.head(1.0, 49.0);
    portrait.features(eyes::SLY, mouths::CALM, -0.8, 1.3);
    portrait.swept_hair(17);
    portrait.moustache(6, 2);

    // The goatee and a mole.
    portrait.lock(&[37, 47, 4, 37, 52, 3, 39, 59, 1]);
    portrait.feature(27, 37, "m");

    // The cap, with its seam, band and jewel.
    portrait.canvas.part(polygon(&[16, 21, 18, 3, 36, 1, 46, 4, 48, 19, 35, 17]), JADE + 2);
    portrait.canvas.tint(line(&[35, 2, 35, 16], 1), 1);
    portrait.canvas.part(stroke(&[17, 20, 2, 34, 17, 3, 47, 19, 2]), GOLD + 4);
    portrait.canvas.part(oval(36, 13, 2.5, 3), JADE + 6);
}

fn ferryman(portrait: &mut Portrait) {
    portrait.shoulders();

    // The straw cape.
    for (row, x) in (0..2).flat_map(|row| [4, 60, 9, 55, 14, 50, 19, 45, 25, 40].map(|x| (row, x))) {
        let top = 52 - row * 6 + (x - 32_i32).abs() / 6;
        portrait.canvas.part(
            stroke(&[(x * 2 + 32) / 3, top, 4, x, top + 7, 4, x + (x - 32) / 8, top + 12, 1]),
            STRAW + (3 + row),
        );
    }

    portrait.head(1.6, 48.0);
    portrait.wrinkles();
    portrait.features(eyes::KIND, mouths::CALM, 0.0, 2.2);

    // The hair, moustache and beard.
    portrait.lock(&[19, 18, 8, 17, 29, 4]);
    portrait.lock(&[21, 18, 6, 23, 33, 2]);
    portrait.moustache(3, 2);
    portrait.lock(&[36, 47, 6, 37, 54, 1]);
    portrait.straw_hat();
}

fn abbot(portrait: &mut Portrait) {
    portrait.shoulders();

    // The stole.
    let stole = polygon(&[43, 51, 55, 56, 57, 64, 32, 64]);
    portrait.canvas.part(stole.clone(), RED + 3);
    portrait.canvas.fill((line(&[48, 53, 41, 64], 1) + line(&[38, 57, 56, 62], 1)) & stole, GOLD + 5);

    portrait.beads(2.2, WOOD + 3);
    portrait.head(0.0, 49.0);
    portrait.wrinkles();

    // A hollow cheek.
    portrait.canvas.tint(stroke(&[25, 35, 1, 27, 38, 2, 28, 42, 1]), -1);

    portrait.vow_marks();
    portrait.features(eyes::CLOSED, mouths::CALM, -0.5, 1.0);

    // The beard and eyebrows.
    portrait.lock(&[36, 48, 5, 37, 54, 4, 36, 63, 1]);
    long_brows(portrait, 40);
}
