//! The hero's party.

use super::Portrait;
use super::face::{Sitter, eyes, mouths};
use crate::brush::blob;
use crate::palette::*;
use crate::tools::shape::{disc, line, oval, stroke};

pub const PORTRAITS: &[Portrait] =
    &[("hero", hero), ("xiaoman", xiaoman), ("liaochen", liaochen), ("yanqi", yanqi)];

fn hero(sitter: &mut Sitter) {
    // The topknot's ribbon.
    sitter.canvas.part(stroke(&[24, 7, 2, 14, 9, 3, 10, 19, 3, 4, 26, 1]), RED + 4);

    // The sword's hilt and tassel.
    sitter.canvas.part(line(&[55, 36, 48, 56], 3.2), WOOD + 3);
    sitter.canvas.part(disc(56, 35, 2.4) + line(&[47, 46, 56, 49], 2.6), GOLD + 5);
    sitter.canvas.fill(stroke(&[58, 36, 1, 60, 40, 1, 60, 47, 3]), RED + 4);

    // The hair behind the neck.
    sitter.lock(&[22, 26, 11, 20, 40, 9, 16, 52, 2]);

    sitter.shoulders();
    sitter.head(0.3, 47.5);
    sitter.features(eyes::BRIGHT, mouths::CALM, 0.8, 1.6);

    // The hair, and three loose locks.
    sitter.swept_hair(17);
    sitter.lock(&[36, 12, 5, 28, 17, 6, 24, 26, 3, 24, 39, 1]);
    sitter.lock(&[38, 12, 4, 44, 17, 5, 47, 26, 3, 47, 37, 1]);
    sitter.lock(&[37, 13, 4, 35, 18, 3, 32, 23, 1]);
    sitter.topknot(RED + 4);
}

fn xiaoman(sitter: &mut Sitter) {
    // The basket of herbs on her back.
    for (x, y) in [(4, 39), (9, 35), (13, 41)] {
        sitter.canvas.part(stroke(&[10, 52, 1, x + 1, y + 5, 5, x, y, 1]), LEAF + 4);
    }
    sitter.canvas.part(blob(&[2, 48, 2, 48, 22, 47, 20, 66, 4, 66]), STRAW + 4);

    // The buns.
    sitter.hair(disc(15, 11, 7.5) + disc(48, 10, 6.5), (32, 16));

    // The robe and the basket's strap.
    sitter.shoulders();
    sitter.canvas.part(line(&[17, 53, 20, 64], 2.5), STRAW + 3);

    sitter.head(0.8, 46.0);
    sitter.features(eyes::WIDE, mouths::SWEET, -0.5, 1.0);
    sitter.blush();

    // The hair, the fringe and the side locks.
    sitter.swept_hair(18);
    for (x, y) in [(24, 25), (28, 23), (33, 23), (39, 23), (44, 24)] {
        sitter.lock(&[17 + x / 2, 11, 5, x + 1, 17, 6, x, y - 1, 2]);
    }
    sitter.lock(&[22, 22, 4, 22, 34, 3, 25, 44, 1]);
    sitter.lock(&[47, 20, 3, 48, 31, 3, 46, 41, 1]);

    // The ribbons.
    sitter.canvas.part(
        stroke(&[20, 8, 2, 17, 15, 3, 12, 19, 2, 10, 28, 2]) + stroke(&[45, 9, 2, 50, 16, 2, 53, 25, 2]),
        RED + 5,
    );

    // A flower in her hair.
    for (x, y) in [(-2, 0), (2, 0), (0, -2), (0, 2)] {
        sitter.canvas.fill(disc(19 + x, 14 + y, 1.6), PLASTER + 7);
    }
    sitter.canvas.fill(disc(19, 14, 1), GOLD + 5);
}

fn liaochen(sitter: &mut Sitter) {
    sitter.shoulders();
    sitter.beads(3.4, RED + 2);

    // The double chin, the head and a long earlobe.
    sitter.canvas.part(oval(34, 47, 11, 5.5), TAN + 5);
    sitter.head(4.5, 48.0);
    sitter.canvas.part(oval(17.5, 38, 2, 3), TAN + 5);
    sitter.features(eyes::SMILING, mouths::LAUGH, -0.6, 2.8);
    sitter.blush();
    sitter.vow_marks();

    // A shine on the scalp, and laugh lines.
    sitter.canvas.fill(stroke(&[23, 17, 1, 25, 13, 2, 28, 11, 1]), TAN + 7);
    sitter.canvas.tint(line(&[32, 37, 29, 40, 29, 42], 1) + line(&[43, 38, 44, 41], 1), -1);
}

fn yanqi(sitter: &mut Sitter) {
    sitter.quiver();

    // The ponytail.
    sitter.lock(&[26, 7, 6, 17, 5, 8, 9, 16, 10, 10, 34, 8, 4, 50, 1]);

    // The robe and the quiver's strap.
    sitter.shoulders();
    sitter.canvas.part(line(&[48, 54, 38, 66], 3), WOOD + 3);

    // The face, with a scar on the cheek.
    sitter.head(-0.3, 47.5);
    sitter.features(eyes::KEEN, mouths::PAINTED, 1.2, 1.2);
    sitter.feature(27, 35, "..d .dh dh.");

    // The hair and the headband.
    sitter.swept_hair(17);
    sitter.canvas.part(stroke(&[19, 24, 2, 30, 18, 3, 46, 18, 2]), RED + 3);
    sitter.lock(&[31, 11, 5, 41, 15, 7, 47, 25, 4, 47, 42, 1]);
    sitter.lock(&[25, 17, 2, 23, 30, 2, 24, 45, 1]);

    // The ponytail's clasp, and an earring.
    sitter.canvas.part(line(&[20, 9, 24, 4], 3), GOLD + 4);
    sitter.canvas.fill(disc(19.5, 39.5, 2.3).rim(1), GOLD + 6);
}
