//! The items.

use crate::Sheet;
use crate::cel_shading::blob;
use crate::palette::*;
use crate::tools::canvas::Canvas;
use crate::tools::paint::sprite;
use crate::tools::shape::{disc, line, oval, polygon, rect, stroke};

const ICONS: [fn(&mut Canvas); 24] = [
    coins,
    letter,
    key,
    orchid,
    gourd,
    pendant,
    kite,
    bun,
    salve,
    pills,
    tea,
    ginseng,
    darts,
    firecracker,
    |icon| sword(icon, STONE, WOOD),
    |icon| sword(icon, JADE, GOLD),
    staff,
    bow,
    |icon| robe(icon, BLUE + 4, PLASTER + 6),
    vest,
    silk,
    |icon| book(icon, BLUE),
    |icon| book(icon, RED),
    scroll,
];

pub fn sheets() -> Vec<Sheet> {
    vec![Sheet::of("icons".into(), 24, |number| sprite(32, 32, ICONS[number as usize]))]
}

fn tassel(icon: &mut Canvas, x: i32, y: i32) {
    icon.part(stroke(&[x, y, 2, x, y + 3, 2, x, y + 6, 4]), RED + 4);
}

fn coins(icon: &mut Canvas) {
    for (x, y) in [(17, 10), (10, 19), (21, 21)] {
        icon.part(disc(x, y, 8), GOLD + 5);
        icon.tint(disc(x, y, 6.5).rim(1), -1);
        icon.fill(rect(x - 2, y - 2, 4, 4), WOOD + 1);

        // Four characters round the hole.
        for (dx, dy) in [(-4, -1), (3, -1), (-1, -4), (-1, 3)] {
            icon.tint(rect(x + dx, y + dy, 2, 1), -2);
        }
    }
}

fn letter(icon: &mut Canvas) {
    // The envelope and its label.
    icon.part(rect(7, 2, 18, 28), STRAW + 6);
    icon.fill(rect(12, 5, 8, 18), PLASTER + 7);
    icon.fill(rect(12, 5, 8, 18).rim(1), RED + 4);

    // The writing.
    for y in [8, 13, 17] {
        icon.fill(line(&[14, y, 17, y, 15, y + 2], 1), INK + 3);
    }

    // The seal.
    icon.part(disc(21, 25, 4), RED + 4);
}

fn key(icon: &mut Canvas) {
    icon.part(
        line(&[13, 13, 27, 27], 3.2)
            + line(&[21, 22, 17, 26], 2.6)
            + line(&[25, 26, 22, 29], 2.6)
            + disc(9.5, 9.5, 7.5).rim(3.6),
        GOLD + 3,
    );

    // A spot of verdigris.
    icon.recolor(disc(13, 14, 2), JADE, 0);
}

fn orchid(icon: &mut Canvas) {
    // The leaves.
    for (x, y) in [(2, 17), (29, 19), (7, 9), (26, 8)] {
        icon.part(stroke(&[16, 29, 2, (x + 16) / 2, y + 3, 3, x, y, 1]), JADE + 4);
    }

    // The stem and the flower.
    icon.fill(line(&[16, 28, 16, 10], 1), JADE + 6);
    for (x, y) in [(16, 2), (9, 8), (23, 8), (12, 16), (20, 16)] {
        icon.part(stroke(&[16, 10, 2, (x + 16) / 2, (y + 10) / 2, 5, x, y, 2]), PLASTER + 6);
    }
    icon.fill(disc(16, 10, 2.2), BLOSSOM + 3);
}

fn gourd(icon: &mut Canvas) {
    // The stopper and the two bulbs.
    icon.part(rect(14, 1, 4, 5), WOOD + 4);
    icon.round(disc(16, 10, 5.5), APRICOT, 4);
    icon.round(oval(16, 22, 9, 8.5), APRICOT, 4);

    // The cord.
    icon.part(line(&[11, 14, 20, 14, 26, 17], 2), RED + 4);
    tassel(icon, 27, 18);
}

fn pendant(icon: &mut Canvas) {
    icon.round(disc(16, 15, 9.5).rim(6.5), JADE, 5);
    icon.fill(line(&[15, 11, 15, 5, 12, 1, 19, 1, 16, 5], 1.2) + line(&[15, 18, 15, 24], 1.2), RED + 4);
    tassel(icon, 16, 23);
}

fn kite(icon: &mut Canvas) {
    // The tails.
    icon.part(stroke(&[15, 18, 3, 10, 24, 3, 9, 30, 1]).with_mirror(16), BLUE + 4);

    // The wings and their spots.
    icon.part(blob(&[16, 8, 6, 4, 1, 10, 1, 19, 1, 19, 8, 15, 16, 18]).with_mirror(16), RED + 4);
    icon.fill(disc(8, 11, 2.4).with_mirror(16), GOLD + 6);

    // The body and its markings.
    icon.part(oval(16, 12, 4, 9), PLASTER + 6);
    icon.fill(rect(14, 6, 1, 2).with_mirror(16) + rect(13, 13, 6, 2), INK + 2);
}

fn bun(icon: &mut Canvas) {
    // The tray.
    icon.part(oval(16, 25, 14, 5), STRAW + 4);

    // The bun and its pleats.
    icon.part(blob(&[16, 8, 16, 8, 3, 15, 4, 27, 28, 27, 29, 15]), PLASTER + 6);
    for x in [8, 13, 18, 23] {
        icon.tint(line(&[16, 10, (x * 2 + 16) / 3, 13, x, 17], 1), -2);
    }

    // Steam.
    icon.fill(stroke(&[11, 7, 1, 9, 4, 2, 11, 1, 1]) + stroke(&[22, 7, 1, 20, 4, 2, 22, 1, 1]), MIST + 2);
}

fn salve(icon: &mut Canvas) {
    // The jar, its lid and the knob.
    icon.round(oval(16, 20, 13, 9), JADE, 5);
    icon.part(oval(16, 13, 10, 4.5), JADE + 5);
    icon.part(disc(16, 9, 2.8), GOLD + 5);

    // The label.
    icon.fill(polygon(&[15, 19, 20, 23, 15, 28, 10, 23]), RED + 4);
}

fn pills(icon: &mut Canvas) {
    // The stopper, the bottle and its pattern.
    icon.part(polygon(&[9, 1, 19, 1, 16, 8, 12, 8]), RED + 4);
    icon.part(oval(14, 20, 8.5, 9.5) + rect(11, 7, 6, 6), PLASTER + 6);
    icon.recolor(disc(13, 20, 4).rim(1.5) + disc(13, 20, 1) + rect(8, 11, 12, 2), BLUE, -2);

    // Two pills.
    for (x, y) in [(24, 27), (28, 23)] {
        icon.round(disc(x, y, 3), GOLD, 5);
    }
}

fn tea(icon: &mut Canvas) {
    // The saucer.
    icon.part(oval(16, 26, 14, 4), BLUE + 4);

    // The cup and its pattern.
    icon.part(oval(16, 14, 11, 13) & rect(0, 14, 32, 13), PLASTER + 6);
    icon.recolor(stroke(&[6, 19, 1, 16, 22, 2, 26, 19, 1]), BLUE, -2);

    // The rim, the tea and steam.
    icon.fill(oval(16, 14, 11, 4), PLASTER + 7);
    icon.fill(oval(16, 14.5, 9, 2.6), LEAF + 4);
    icon.fill(stroke(&[16, 9, 1, 14, 6, 2, 17, 3, 2, 16, 1, 1]), MIST + 2);
}

fn ginseng(icon: &mut Canvas) {
    // The leaves.
    for (x, y) in [(13, 2), (28, 10), (27, 2)] {
        icon.part(stroke(&[20, 8, 1, (x + 20) / 2, (y + 7) / 2, 4, x, y, 1]), LEAF + 4);
    }

    // The root and its creases.
    let roots = stroke(&[15, 17, 5, 8, 22, 3, 2, 28, 1])
        + stroke(&[16, 18, 4, 17, 24, 3, 13, 30, 1])
        + stroke(&[19, 14, 2, 24, 18, 2, 25, 26, 1]);
    icon.part(stroke(&[19, 9, 4, 17, 13, 8, 14, 18, 6]) + roots, STRAW + 6);
    icon.tint(line(&[14, 12, 18, 14], 1) + line(&[13, 15, 16, 17], 1), -2);

    // The berry.
    icon.part(disc(21, 4, 2.2), RED + 4);
}

fn darts(icon: &mut Canvas) {
    for (x, y) in [(-1, -1), (9, 7)] {
        // The ribbon, the blade and its ridge.
        icon.part(stroke(&[10, 14, 2, 5, 17, 4, 3, 23, 1]).moved(x, y), RED + 4);
        icon.part(polygon(&[9, 15, 11, 7, 22, 2, 17, 13]).moved(x, y), SILVER + 5);
        icon.tint(line(&[10, 14, 19, 5], 1).moved(x, y), -2);
    }
}

fn firecracker(icon: &mut Canvas) {
    // The fuse.
    icon.fill(line(&[18, 11, 21, 6, 25, 6], 1), STRAW + 5);

    // The tube and its bands.
    icon.part(polygon(&[13, 8, 23, 15, 13, 30, 3, 23]), RED + 4);
    icon.recolor(line(&[11, 11, 20, 17], 2) + line(&[5, 20, 14, 26], 2), GOLD, 1);

    // The spark.
    icon.fill(line(&[26, 1, 26, 9], 1) + line(&[22, 5, 30, 5], 1) + disc(26.5, 5.5, 2.2), FIRE + 2);
}

fn sword(icon: &mut Canvas, blade: Ramp, fittings: Ramp) {
    // The blade and its ridge.
    icon.fill(polygon(&[9, 20, 26, 3, 31, 1, 29, 6, 12, 23]), blade + 5);
    icon.fill(line(&[10, 20, 28, 2], 1), blade + 7);

    // The grip, guard and pommel.
    icon.part(line(&[9, 22, 4, 27], 3), RED + 2);
    icon.part(line(&[6, 18, 13, 25], 3) + disc(3.5, 28.5, 2.4), fittings + 4);
}

fn staff(icon: &mut Canvas) {
    // The pole, its gold ends and the grip.
    icon.part(line(&[4, 27, 27, 4], 3.6), WOOD + 4);
    icon.part(line(&[3, 28, 7, 24], 4.6) + line(&[24, 7, 28, 3], 4.6), GOLD + 4);
    icon.recolor(line(&[14, 17, 17, 14], 4), RED, 0);
}

fn bow(icon: &mut Canvas) {
    // The string and the bow.
    icon.fill(line(&[3, 5, 26, 28], 1), PLASTER + 6);
    icon.part(stroke(&[2, 5, 1, 7, 3, 2, 17, 4, 3, 22, 10, 4, 28, 15, 3, 29, 25, 2, 27, 30, 1]), WOOD + 4);

    // The arrow, its head and its feathers.
    icon.fill(line(&[6, 25, 26, 5], 1), STRAW + 6);
    icon.part(polygon(&[23, 5, 30, 2, 27, 9]), SILVER + 5);
    icon.part(line(&[4, 27, 8, 23], 3.4), RED + 4);
}

fn robe(icon: &mut Canvas, cloth: u8, collar: u8) {
    // The sleeves and the body.
    icon.part(polygon(&[13, 3, 7, 5, 1, 17, 7, 21, 12, 12]).with_mirror(16), cloth);
    icon.part(polygon(&[11, 3, 21, 3, 22, 16, 25, 30, 7, 30, 10, 16]), cloth);

    // The collar and the sash.
    icon.fill(line(&[12, 3, 16, 9], 2) + line(&[19, 3, 12, 14], 2), collar);
    icon.part(rect(10, 15, 12, 3), RED + 3);
}

fn vest(icon: &mut Canvas) {
    icon.part(polygon(&[6, 3, 12, 3, 16, 10, 16, 29, 4, 27, 5, 16, 8, 12]).with_mirror(16), WOOD + 4);

    // The opening and its lacing.
    icon.tint(line(&[15, 10, 15, 28], 1), -2);
    for y in [13, 17, 21] {
        icon.fill(rect(13, y, 6, 1) + rect(8, y + 2, 1, 1).with_mirror(16), STRAW + 6);
    }
}

fn silk(icon: &mut Canvas) {
    robe(icon, SILVER + 5, GOLD + 5);

    // Gold scales on the skirt.
    for scale in 0..12 {
        icon.fill(rect(10 + scale % 4 * 3 + scale / 4 % 2, 20 + scale / 4 * 3, 2, 1), GOLD + 4)
    }
}

fn book(icon: &mut Canvas, cover: Ramp) {
    // The pages and the cover.
    icon.part(rect(7, 5, 21, 25), PLASTER + 5);
    icon.bevel(rect(4, 2, 21, 25), cover, 3);

    // The title.
    icon.fill(rect(7, 5, 6, 15), PLASTER + 6);
    for y in [7, 11, 15] {
        icon.fill(line(&[8, y, 11, y, 9, y + 2], 1), INK + 3);
    }

    // The stitched binding.
    for y in [5, 11, 17, 23] {
        icon.fill(rect(21, y, 4, 1) + rect(21, 2, 1, 25), cover + 6);
    }
}

fn scroll(icon: &mut Canvas) {
    // The paper and its writing.
    icon.part(rect(6, 7, 20, 18), STRAW + 7);
    for x in [11, 15, 19] {
        icon.fill(rect(x, 10, 2, 3) + rect(x, 14, 1, 2) + rect(x, 17, 2, x / 4), INK + 4);
    }

    // The rollers.
    icon.part(rect(4, 2, 3, 28).with_mirror(16), WOOD + 3);
    icon.part(rect(2, 5, 6, 22).with_mirror(16), JADE + 4);
}
