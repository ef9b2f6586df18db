//! The people of the valley.

use super::Portrait;
use super::face::{Sitter, eyes, mouths};
use crate::brush::blob;
use crate::palette::*;
use crate::tools::shape::{disc, line, oval, polygon, stroke};

pub const PORTRAITS: &[Portrait] = &[
    ("master", master),
    ("aunt", aunt),
    ("child", child),
    ("innkeeper", innkeeper),
    ("merchant", merchant),
    ("ferryman", ferryman),
    ("abbot", abbot),
];

/// Eyebrows that hang down to the row `to`.
fn long_brows(sitter: &mut Sitter, to: i32) {
    sitter.lock(&[33, 25, 2, 27, 25, 3, 23, to, 1]);
    sitter.lock(&[39, 25, 2, 45, 25, 3, 48, to, 1]);
}

fn master(sitter: &mut Sitter) {
    sitter.shoulders();
    sitter.head(1.6, 48.0);
    sitter.wrinkles();
    sitter.swept_hair(14);

    // The hairpin and the topknot.
    sitter.canvas.part(line(&[17, 5, 39, 2], 1.6), WOOD + 5);
    sitter.topknot(TILE + 3);

    // The beard.
    sitter.hair(blob(&[22, 33, 28, 44, 37, 44, 45, 39, 45, 50, 38, 66, 38, 66, 27, 55]), (35, 20));

    sitter.features(eyes::KIND, mouths::GRIM, -0.4, 1.0);
    sitter.moustache(9, 3);
    long_brows(sitter, 30);
}

fn aunt(sitter: &mut Sitter) {
    // The bun.
    sitter.hair(disc(16, 36, 6), (24, 28));

    sitter.shoulders();
    sitter.head(2.2, 46.5);
    sitter.features(eyes::KIND, mouths::SWEET, -0.8, 1.1);
    sitter.blush();

    // The headcloth, and the hair under it.
    sitter.headcloth(BLUE + 3);
    sitter.lock(&[36, 19, 2, 27, 21, 4, 22, 29, 3]);
    sitter.lock(&[38, 19, 2, 44, 21, 3, 47, 27, 1]);

    // The cloth's pattern.
    for (x, y) in [(20, 13), (27, 7), (29, 13), (36, 8), (38, 13), (44, 12)] {
        sitter.feature(x, y - 1, ".w. w.w .w.");
    }

    // An earring.
    sitter.canvas.fill(disc(19, 39, 1.4), JADE + 6);
}

fn child(sitter: &mut Sitter) {
    sitter.person.girth = 0.7;

    // The buns.
    sitter.hair(disc(17, 11, 5) + disc(46, 9, 4.5), (32, 16));

    sitter.shoulders();
    sitter.head(1.5, 45.5);
    sitter.features(eyes::WIDE, "........... ...mmmmm... ...mwwwm... ....rrr....", -1.0, 1.0);
    sitter.blush();

    // The hair, the fringe and the ribbons.
    sitter.swept_hair(15);
    sitter.hair(blob(&[34, 9, 27, 17, 33, 23, 36, 20, 39, 23, 43, 16]), (35, 6));
    sitter.canvas.part(line(&[16, 16, 21, 10], 2) + line(&[43, 9, 48, 14], 2), RED + 5);

    // A gold locket.
    sitter.canvas.part(oval(34, 59, 4, 3), GOLD + 5);
}

fn innkeeper(sitter: &mut Sitter) {
    sitter.shoulders();

    // A towel over his shoulder.
    sitter.canvas.part(stroke(&[17, 48, 7, 13, 55, 9, 14, 66, 9]), PLASTER + 5);

    sitter.head(4.0, 47.5);
    sitter.features(eyes::SMILING, mouths::SWEET, -1.0, 1.6);
    sitter.blush();
    sitter.swept_hair(16);
    sitter.moustache(0, 1);

    // The cap and its band.
    sitter.canvas.part(blob(&[15, 23, 16, 8, 22, 1, 40, 2, 47, 8, 48, 20, 48, 20, 32, 16]), INK + 4);
    sitter.canvas.part(stroke(&[16, 20, 3, 31, 16, 4, 47, 18, 3]), BLUE + 4);
}

fn merchant(sitter: &mut Sitter) {
    sitter.shoulders();

    // The robe's pattern.
    for (x, y) in [(12, 60), (20, 58), (50, 61)] {
        sitter.canvas.fill(disc(x, y, 2.5).rim(1), GOLD + 4);
    }

    sitter.head(1.0, 49.0);
    sitter.features(eyes::SLY, mouths::CALM, -0.8, 1.3);
    sitter.swept_hair(17);
    sitter.moustache(6, 2);

    // The goatee and a mole.
    sitter.lock(&[37, 47, 4, 37, 52, 3, 39, 59, 1]);
    sitter.feature(27, 37, "m");

    // The cap, with its seam, band and jewel.
    sitter.canvas.part(polygon(&[16, 21, 18, 3, 36, 1, 46, 4, 48, 19, 35, 17]), JADE + 2);
    sitter.canvas.tint(line(&[35, 2, 35, 16], 1), 1);
    sitter.canvas.part(stroke(&[17, 20, 2, 34, 17, 3, 47, 19, 2]), GOLD + 4);
    sitter.canvas.part(oval(36, 13, 2.5, 3), JADE + 6);
}

fn ferryman(sitter: &mut Sitter) {
    sitter.shoulders();

    // The straw cape.
    for (row, x) in (0..2).flat_map(|row| [4, 60, 9, 55, 14, 50, 19, 45, 25, 40].map(|x| (row, x))) {
        let top = 52 - row * 6 + (x - 32_i32).abs() / 6;
        sitter.canvas.part(
            stroke(&[(x * 2 + 32) / 3, top, 4, x, top + 7, 4, x + (x - 32) / 8, top + 12, 1]),
            STRAW + (3 + row),
        );
    }

    sitter.head(1.6, 48.0);
    sitter.wrinkles();
    sitter.features(eyes::KIND, mouths::CALM, 0.0, 2.2);

    // The hair, moustache and beard.
    sitter.lock(&[19, 18, 8, 17, 29, 4]);
    sitter.lock(&[21, 18, 6, 23, 33, 2]);
    sitter.moustache(3, 2);
    sitter.lock(&[36, 47, 6, 37, 54, 1]);
    sitter.straw_hat();
}

fn abbot(sitter: &mut Sitter) {
    sitter.shoulders();

    // The stole.
    let stole = polygon(&[43, 51, 55, 56, 57, 64, 32, 64]);
    sitter.canvas.part(stole.clone(), RED + 3);
    sitter.canvas.fill((line(&[48, 53, 41, 64], 1) + line(&[38, 57, 56, 62], 1)) & stole, GOLD + 5);

    sitter.beads(2.2, WOOD + 3);
    sitter.head(0.0, 49.0);
    sitter.wrinkles();

    // A hollow cheek.
    sitter.canvas.tint(stroke(&[25, 35, 1, 27, 38, 2, 28, 42, 1]), -1);

    sitter.vow_marks();
    sitter.features(eyes::CLOSED, mouths::CALM, -0.5, 1.0);

    // The beard and eyebrows.
    sitter.lock(&[36, 48, 5, 37, 54, 4, 36, 63, 1]);
    long_brows(sitter, 40);
}
