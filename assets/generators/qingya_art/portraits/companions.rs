//! The hero's party.

use super::Painter;
use super::face::{Portrait, eyes, mouths};
use crate::cel_shading::blob;
use crate::palette::*;
use crate::tools::shape::{disc, line, oval, stroke};

pub const PORTRAITS: &[Painter] =
    &[("hero", hero), ("xiaoman", xiaoman), ("liaochen", liaochen), ("yanqi", yanqi)];

fn hero(portrait: &mut Portrait) {
    // The topknot's ribbon.
    portrait.canvas.part(stroke(&[24, 7, 2, 14, 9, 3, 10, 19, 3, 4, 26, 1]), RED + 4);

    // The sword's hilt and tassel.
    portrait.canvas.part(line(&[55, 36, 48, 56], 3.2), WOOD + 3);
    portrait.canvas.part(disc(56, 35, 2.4) + line(&[47, 46, 56, 49], 2.6), GOLD + 5);
    portrait.canvas.fill(stroke(&[58, 36, 1, 60, 40, 1, 60, 47, 3]), RED + 4);

    // The hair behind the neck.
    portrait.lock(&[22, 26, 11, 20, 40, 9, 16, 52, 2]);

    portrait.shoulders();
    portrait.head(0.3, 47.5);
    portrait.features(eyes::BRIGHT, mouths::CALM, 0.8, 1.6);

    // The hair, and three loose locks.
    portrait.swept_hair(17);
    portrait.lock(&[36, 12, 5, 28, 17, 6, 24, 26, 3, 24, 39, 1]);
    portrait.lock(&[38, 12, 4, 44, 17, 5, 47, 26, 3, 47, 37, 1]);
    portrait.lock(&[37, 13, 4, 35, 18, 3, 32, 23, 1]);
    portrait.topknot(RED + 4);
}

fn xiaoman(portrait: &mut Portrait) {
    // The basket of herbs on her back.
    for (x, y) in [(4, 39), (9, 35), (13, 41)] {
        portrait.canvas.part(stroke(&[10, 52, 1, x + 1, y + 5, 5, x, y, 1]), LEAF + 4);
    }
    portrait.canvas.part(blob(&[2, 48, 2, 48, 22, 47, 20, 66, 4, 66]), STRAW + 4);

    // The buns.
    portrait.hair(disc(15, 11, 7.5) + disc(48, 10, 6.5), (32, 16));

    // The robe and the basket's strap.
    portrait.shoulders();
    portrait.canvas.part(line(&[17, 53, 20, 64], 2.5), STRAW + 3);

    portrait.head(0.8, 46.0);
    portrait.features(eyes::WIDE, mouths::SWEET, -0.5, 1.0);
    portrait.blush();

    // The hair, the fringe and the side locks.
    portrait.swept_hair(18);
    for (x, y) in [(24, 25), (28, 23), (33, 23), (39, 23), (44, 24)] {
        portrait.lock(&[17 + x / 2, 11, 5, x + 1, 17, 6, x, y - 1, 2]);
    }
    portrait.lock(&[22, 22, 4, 22, 34, 3, 25, 44, 1]);
    portrait.lock(&[47, 20, 3, 48, 31, 3, 46, 41, 1]);

    // The ribbons.
    portrait.canvas.part(
        stroke(&[20, 8, 2, 17, 15, 3, 12, 19, 2, 10, 28, 2]) + stroke(&[45, 9, 2, 50, 16, 2, 53, 25, 2]),
        RED + 5,
    );

    // A flower in her hair.
    for (x, y) in [(-2, 0), (2, 0), (0, -2), (0, 2)] {
        portrait.canvas.fill(disc(19 + x, 14 + y, 1.6), PLASTER + 7);
    }
    portrait.canvas.fill(disc(19, 14, 1), GOLD + 5);
}

fn liaochen(portrait: &mut Portrait) {
    portrait.shoulders();
    portrait.beads(3.4, RED + 2);

    // The double chin, the head and a long earlobe.
    portrait.canvas.part(oval(34, 47, 11, 5.5), TAN + 5);
    portrait.head(4.5, 48.0);
    portrait.canvas.part(oval(17.5, 38, 2, 3), TAN + 5);
    portrait.features(eyes::SMILING, mouths::LAUGH, -0.6, 2.8);
    portrait.blush();
    portrait.vow_marks();

    // A shine on the scalp, and laugh lines.
    portrait.canvas.fill(stroke(&[23, 17, 1, 25, 13, 2, 28, 11, 1]), TAN + 7);
    portrait.canvas.tint(line(&[32, 37, 29, 40, 29, 42], 1) + line(&[43, 38, 44, 41], 1), -1);
}

fn yanqi(portrait: &mut Portrait) {
    portrait.quiver();

    // The ponytail.
    portrait.lock(&[26, 7, 6, 17, 5, 8, 9, 16, 10, 10, 34, 8, 4, 50, 1]);

    // The robe and the quiver's strap.
    portrait.shoulders();
    portrait.canvas.part(line(&[48, 54, 38, 66], 3), WOOD + 3);

    // The face, with a scar on the cheek.
    portrait.head(-0.3, 47.5);
    portrait.features(eyes::KEEN, mouths::PAINTED, 1.2, 1.2);
    portrait.feature(27, 35, "..d .dh dh.");

    // The hair and the headband.
    portrait.swept_hair(17);
    portrait.canvas.part(stroke(&[19, 24, 2, 30, 18, 3, 46, 18, 2]), RED + 3);
    portrait.lock(&[31, 11, 5, 41, 15, 7, 47, 25, 4, 47, 42, 1]);
    portrait.lock(&[25, 17, 2, 23, 30, 2, 24, 45, 1]);

    // The ponytail's clasp, and an earring.
    portrait.canvas.part(line(&[20, 9, 24, 4], 3), GOLD + 4);
    portrait.canvas.fill(disc(19.5, 39.5, 2.3).rim(1), GOLD + 6);
}
