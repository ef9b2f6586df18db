//! The title: bevelled gold capitals over a curling wave.

use crate::palette::{GOLD, INK, RED, SPRAY, STEEL};
use crate::tools::canvas::Canvas;
use crate::tools::paint::{TO_LIGHT, dither, sprite};
use crate::tools::shape::{Shape, disc, polygon, rect, stroke, union};

const CAP_LINE: i32 = 22;

/// An upright with bracketed serifs, 56 tall like every letter.
fn stem(x: i32) -> Shape {
    let side = polygon(&[1, 0, -12, 0, -12, 3, -8, 5, -6, 10, -6, 46, -8, 51, -12, 53, -12, 56, 1, 56]);
    (side.with_mirror(0) + rect(-6, 0, 12, 56)).moved(x, 0)
}

fn serif(x: i32, y: i32) -> Shape {
    polygon(&[-10, -2, 10, -2, 10, 1, 5, 3, -5, 3, -10, 1]).moved(x, y)
}

/// Each letter with its left edge.
fn letters() -> [(Shape, i32); 8] {
    let spine = stroke(&[
        50, 0, 8, 40, -10, 7, 22, -9, 9, 13, 5, 14, 23, 21, 17, 41, 35, 17, 47, 52, 14, 35, 66, 9, 16, 66, 7,
        5, 55, 8,
    ]);
    let s = spine + polygon(&[47, -14, 54, -16, 55, 10, 48, 8]) + disc(9, 51, 6.5);
    let a = polygon(&[20, -1, 30, -1, 46, 54, 32, 54, 22, 17, 12, 54, 5, 54])
        + rect(13, 35, 24, 6)
        + serif(9, 53)
        + serif(39, 53);
    let l = stem(12) + polygon(&[12, 49, 30, 49, 35, 45, 38, 37, 42, 37, 40, 56, 12, 56]);
    let t = stem(24) + polygon(&[1, 0, 25, 0, 25, 7, 11, 7, 7, 10, 4, 17, 0, 17]).with_mirror(24);
    let vee = polygon(&[3, 2, 17, 2, 25, 37, 34, 2, 40, 8, 27, 57, 18, 57]);
    let w = vee.clone() + vee.moved(27, 0) + serif(10, 2) + serif(37, 2) + serif(63, 2);
    let n = polygon(&[2, 0, 16, 0, 38, 34, 38, 2, 45, 2, 45, 57, 38, 57, 13, 18, 13, 54, 6, 54, 6, 6])
        + serif(10, 53)
        + serif(41, 2);
    let d =
        stem(12) + stroke(&[14, 3, 6, 29, 5, 8, 41, 17, 12, 43, 30, 13, 39, 43, 11, 28, 52, 8, 14, 53, 6]);
    [(s, 9), (a, 65), (l, 116), (t, 148), (w, 199), (stem(12), 275), (n, 302), (d, 356)]
}

/// The curls of water under the word, and the gust above it.
fn wave(logo: &mut Canvas) {
    let long = stroke(&[
        62, 97, 2, 110, 90, 7, 180, 98, 10, 260, 96, 9, 330, 90, 7, 384, 98, 6, 407, 91, 5, 405, 80, 4, 396,
        82, 3, 398, 88, 2,
    ]);
    let short = stroke(&[120, 101, 1, 170, 104, 3, 230, 88, 6, 290, 100, 5, 350, 102, 1]);
    let gust =
        stroke(&[76, 14, 1, 130, 9, 4, 200, 14, 5, 280, 10, 4, 330, 14, 4, 346, 9, 3, 340, 4, 2, 335, 8, 2]);
    for (swash, shade) in [(short, 2), (long, 4), (gust, 5)] {
        logo.round(swash, SPRAY, shade);
    }
}

pub fn draw() -> Canvas {
    let word = union(letters().map(|(letter, left)| letter.moved(left, CAP_LINE)));
    let mut logo = sprite(420, 110, |logo| {
        wave(logo);

        // The letters' red sides and dark outline.
        for depth in (0..5).rev() {
            logo.flat(word.grown(2).moved(depth / 2, depth), RED, if depth > 2 { 1 } else { 2 });
        }
        logo.flat(word.grown(1), INK, 1);

        // Their gold faces, with a bevel at the edge.
        logo.paint(word.clone(), |x, y| {
            if word.distance(x, y) > -2.2 {
                return GOLD.shade((4.4 + word.outward(x, y).dot(TO_LIGHT) * 3.2).round() as i32);
            }
            // Polished metal mirrors a horizon.
            let down = f64::from(y - CAP_LINE);
            let level = if down < 30.0 { 6.2 - down / 18.0 } else { 3.0 + (down - 30.0) / 14.0 };
            GOLD.shade(dither(level, 0.5, x, y))
        });
    });

    // Sparkles.
    for (x, y) in [(25, 14), (202, 22), (392, 29)] {
        logo.flat(rect(x - 5, y, 11, 1) + rect(x, y - 5, 1, 11) + rect(x - 1, y - 1, 3, 3), STEEL, 7);
    }
    logo
}
