//! The caves' props.

use super::Prop;
use crate::palette::{CREAM, GOLD, INK, PINK, PURPLE, RED, Ramp};
use crate::scenery::drawing::cycling;
use crate::scenery::theme::{ACCENT, CAP, GLOW, GROUND, TIMBER};
use crate::tools::canvas::Canvas;
use crate::tools::noise::random_below;
use crate::tools::shape::{disc, oval, polygon, rect, stroke};

pub const PROPS: [Prop; 8] =
    [blue_crystals, violet_crystals, mushrooms, stalagmites, coral, bones, wreck, hoard];

/// A cluster of six-sided prisms, about `size` tall and as wide.
pub fn crystals(size: i32, ramp: Ramp) -> Canvas {
    let mut cluster = Canvas::new(size * 3 / 2, size);
    for (foot, lean, length) in [
        (-14, -0.42, 0.72),
        (14, 0.4, 0.8),
        (0, -0.04, 1.0),
        (-20, -0.85, 0.44),
        (16, 0.8, 0.46),
        (2, 0.2, 0.4),
    ] {
        let x = size * 3 / 4 + foot * size / 100;
        let scale = f64::from(size) * length / 100.0;
        let facets: [(&[i32], i32); 5] = [
            (&[-15, 9, -15, -76, 0, -100, 15, -76, 15, 9], 2),
            (&[-15, 9, -15, -76, -6, -72, -6, 9], 5),
            (&[-6, 9, -6, -72, 7, -72, 7, 9], 4),
            (&[-15, -76, 0, -100, -6, -72], 7),
            (&[-6, -72, 0, -100, 7, -72], 6),
        ];
        for (corners, shade) in facets {
            cluster.flat(polygon(corners).rotated(lean).scaled(scale).moved(x, size), ramp, shade);
        }
    }
    cluster
}

fn blue_crystals(prop: &mut Canvas) {
    prop.stand(&crystals(56, ACCENT), 48, 95);
    prop.round(oval(38, 96, 13, 5) + oval(58, 96, 12, 6), GROUND, 4);
}

fn violet_crystals(prop: &mut Canvas) {
    prop.stand(&crystals(32, PURPLE), 48, 96);
    prop.paint(rect(46, 72, 1, 12) + rect(55, 80, 1, 6), |_, y| cycling(GLOW, -y / 2));
}

fn mushrooms(prop: &mut Canvas) {
    for (x, y, size) in [(46, 60, 17), (64, 78, 10), (31, 84, 8)] {
        // The stalk, the gills and the cap.
        prop.round(
            stroke(&[x, y, size / 3 + 1, x + 2, (y + 96) / 2, size / 3 + 1, x, 96, size / 2]),
            CREAM,
            4,
        );
        prop.flat(oval(x, y, size - 1, 3), PURPLE, 2);
        prop.round(oval(x, y, size, size * 3 / 4) & rect(0, 0, 96, y), PURPLE, 4);

        // Glowing spots.
        for (spot, (dx, dy)) in (0..).zip([(-5, -3), (0, -5), (5, -2)]) {
            prop.paint(disc(x + dx * size / 10, y + dy * size / 10, f64::from(size) / 7.0), |_, _| {
                cycling(GLOW, spot * 3)
            });
        }
    }
}

fn stalagmites(prop: &mut Canvas) {
    for (x, top, width) in [(46, 36, 20), (61, 62, 15), (33, 72, 13)] {
        prop.round(stroke(&[x + 1, top, 2, x - 1, (top + 96) / 2, width / 2, x, 98, width]), GROUND, 4);
        for ring in 1..4 {
            prop.tint(rect(x - 5, top + ring * (96 - top) / 4, 8, 1), -1);
        }
    }
}

fn coral(prop: &mut Canvas) {
    // Two strands of weed.
    for (x, top) in [(30, 62), (66, 56)] {
        prop.round(stroke(&[x, 96, 3, x - 3, 84, 5, x + 2, 72, 4, x - 1, top, 1]), CAP, 4);
    }

    // The coral's branches.
    for (x, y) in [(36, 74), (43, 64), (53, 67), (61, 77)] {
        let branch = stroke(&[48, 96, 5, (x + 48) / 2, y + 12, 4, x, y, 3]);
        prop.round(branch + stroke(&[(x + 48) / 2, y + 12, 3, x + 5, y + 4, 2]), PINK, 4);
    }
}

pub fn bones(prop: &mut Canvas) {
    // The ribs.
    for rib in 0..4 {
        prop.round(stroke(&[0, 96, 3, -1, 86 + rib, 3, 5, 79 + rib * 3, 2]).moved(50 + rib * 6, 0), CREAM, 4);
    }

    // The skull, its eye sockets and its teeth.
    prop.round(disc(36, 85, 8) + rect(32, 88, 10, 8), CREAM, 5);
    prop.flat(disc(34, 86, 2.3) + disc(40, 86, 2.3) + rect(35, 93, 1, 3) + rect(38, 93, 1, 3), INK, 2);
}

fn wreck(prop: &mut Canvas) {
    // The boat's ribs.
    for (x, top) in [(22, 44), (40, 56), (56, 50), (72, 70)] {
        prop.round(stroke(&[x + 6, 98, 6, x - 3, (top + 96) / 2, 5, x, top, 3]), TIMBER, 3);
    }

    // Broken planks.
    for (strake, end) in (0..).zip([82, 64, 44]) {
        let y = 90 - strake * 7;
        prop.bevel(
            polygon(&[18 - strake * 2, y - 3, end, y, end - 4, y + 3, end, y + 6, 20 - strake * 2, y + 3]),
            TIMBER,
            4,
        );
    }

    // Weed.
    prop.round(stroke(&[22, 48, 4, 18, 56, 4, 20, 68, 1]) + oval(66, 95, 10, 4), CAP, 3);
}

fn hoard(prop: &mut Canvas) {
    // The heap, and coins that glint.
    prop.round(oval(48, 97, 26, 9) + oval(45, 94, 13, 13), GOLD, 3);
    for coin in 0..30 {
        let glint = rect(26 + random_below(coin, 1, 42), 82 + random_below(coin, 2, 14), 3, 1);
        prop.tint(glint.moved(0, 1), -1);
        prop.tint(glint, 2);
    }

    // A ruby.
    prop.round(disc(56, 89, 3), RED, 4);
}
