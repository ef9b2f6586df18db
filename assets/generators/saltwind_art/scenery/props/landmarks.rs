//! Large scenery that goes behind the tiles.

use crate::palette::{CREAM, GOLD, GREEN, INK, NAVY, PINK, RED, Ramp, SHELL, SLATE, STEEL, TEAL, WOOD};
use crate::scenery::drawing::{arch, cycling};
use crate::scenery::theme::{BACK_WALL, CAP, GLOW, GROUND, TIMBER};
use crate::tools::canvas::Canvas;
use crate::tools::noise::random_below;
use crate::tools::paint::{dither, sprite};
use crate::tools::shape::{disc, line, oval, polygon, rect, stroke};

const SIZE: i32 = 192;
const MIDDLE: i32 = SIZE / 2;

pub fn draw() -> Vec<Canvas> {
    let all: [fn(&mut Canvas); 9] = [
        |canvas| house(canvas, 2, CREAM, RED, TEAL),
        |canvas| house(canvas, 2, PINK, NAVY, GREEN),
        |canvas| house(canvas, 1, CREAM, SHELL, NAVY),
        sail,
        pennant,
        porthole,
        stalactites,
        embrasure,
        culvert,
    ];
    all.map(|draw| sprite(SIZE, SIZE, draw)).into()
}

/// Five tiles wide, and two tiles a storey under one of roof.
fn house(canvas: &mut Canvas, storeys: i32, plaster: Ramp, tiles: Ramp, paint: Ramp) {
    let eaves = SIZE - 64 * storeys;

    // The plaster, shaded under the eaves and bare in patches.
    canvas.paint(rect(20, eaves, 152, SIZE - eaves), |x, y| {
        let shadow = 2.0 - f64::from((y - eaves).min(14)) / 7.0;
        let is_bare = random_below((x + y / 5 % 2 * 5) / 10, y / 5, 17) == 0 && y % 5 > 0;
        let shade = dither(5.0 - shadow, 0.6, x, y);
        plaster.shade(if is_bare { shade - 1 } else { shade })
    });

    // The footing and the corner posts.
    for x in (20..172).step_by(19) {
        canvas.bevel(rect(x, SIZE - 9, 19, 10), SLATE, 4);
    }
    for x in [18, 168] {
        canvas.bevel(rect(x, eaves, 6, SIZE - eaves), WOOD, 3);
    }

    // Each storey's beam, windows and door.
    for storey in 0..storeys {
        let top = SIZE - 64 * (storey + 1);
        canvas.bevel(rect(18, top - 1, 156, 5), WOOD, 3);
        for x in [48, 96, 144] {
            if storey == 0 && x == MIDDLE { door(canvas, paint) } else { window(canvas, x, top + 16, paint) }
        }
    }

    // The tiled roof and its ridge.
    let ridge = eaves - 32;
    canvas.paint(polygon(&[16, ridge, 176, ridge, 186, eaves + 2, 6, eaves + 2]), |x, y| {
        let course = (y - ridge) / 7;
        let down = (y - ridge) % 7;
        let tile = (x + course * 4) / 8;
        let across = (x + course * 4) % 8;
        let is_joint = across == 0 || down == 6 || (down == 5 && matches!(across, 1 | 7));
        if is_joint {
            return tiles.shade(2);
        }
        let shade = if across < 5 { 4 } else { 3 };
        let is_pale = random_below(tile, course, 4) == 0;
        tiles.shade(if is_pale { shade + 1 } else { shade })
    });
    canvas.bevel(rect(14, ridge, 164, 5), CAP, 6);
}

fn door(canvas: &mut Canvas, paint: Ramp) {
    canvas.bevel(arch(77, SIZE - 58, 38, 60), SLATE, 5);
    canvas.paint(arch(81, SIZE - 54, 30, 56), |x, _| paint.shade(if x % 6 == 3 { 1 } else { 3 }));
    canvas.round(disc(105, SIZE - 24, 2), GOLD, 5);
}

fn window(canvas: &mut Canvas, x: i32, top: i32, paint: Ramp) {
    // The shutters and their slats.
    canvas.bevel(rect(x - 17, top, 34, 26), paint, 4);
    for y in (top + 4..top + 24).step_by(4) {
        canvas.flat(rect(x - 15, y, 30, 1), paint, 2);
    }

    // The glass and its frame.
    canvas.paint(rect(x - 9, top, 18, 26), |across, y| {
        NAVY.shade(if (across - x + y - top + 20) % 20 < 4 { 4 } else { 1 })
    });
    canvas.flat(
        rect(x - 9, top, 18, 26).rim(1) + rect(x - 1, top, 2, 26) + rect(x - 9, top + 11, 18, 1),
        CREAM,
        6,
    );

    // The flower box.
    canvas.bevel(rect(x - 12, top + 26, 24, 5), WOOD, 4);
    for bloom in -2..=2 {
        canvas.round(disc(x + bloom * 5, top + 25, 3), GREEN, 4);
        canvas.flat(rect(x + bloom * 5, top + 22 + bloom % 2, 2, 2), RED, 5);
    }
}

/// It hangs from a yard of five tiles, at the top of the cell.
fn sail(canvas: &mut Canvas) {
    let cloth = polygon(&[20, 2, 172, 2, 182, 40, 184, 70, 176, 104, 16, 104, 24, 70, 25, 40])
        - oval(96, 118, 90, 32);

    // Stripes, shaded as the cloth fills.
    canvas.paint(cloth.clone(), |x, y| {
        let bent = x - y * (110 - y) / 400;
        let belly = f64::from((x - 76).pow(2)) / 5200.0 + f64::from((y - 44).pow(2)) / 2200.0;
        let ramp = if (bent - 20) / 22 % 2 == 1 { RED } else { STEEL };
        ramp.shade(dither(4.2 - belly.min(2.4), 0.6, x, y) - i32::from((bent - 20) % 22 == 0 || y == 20))
    });

    // The rope round the edge, and the reef points.
    canvas.flat(cloth.rim(2), WOOD, 4);
    for x in (28..172).step_by(17) {
        canvas.flat(line(&[x, 20, x + 2, 27], 1), CREAM, 4);
    }
}

fn pennant(canvas: &mut Canvas) {
    canvas.round(
        stroke(&[96, 140, 22, 76, 144, 17, 56, 139, 11, 36, 143, 3]) - rect(96, 100, 40, 90),
        RED,
        3,
    );
    canvas.round(rect(94, 126, 4, 68), TIMBER, 4);
    canvas.round(disc(96, 124, 4), GOLD, 5);
}

fn porthole(canvas: &mut Canvas) {
    canvas.paint(disc(MIDDLE, MIDDLE, 9), |x, y| TEAL.shade(if (x + y) % 14 < 3 { 3 } else { 1 }));
    canvas.round(disc(MIDDLE, MIDDLE, 12).rim(4), SLATE, 3);
}

/// They hang from the top of the cell.
fn stalactites(canvas: &mut Canvas) {
    for (x, length, width) in [(64, 22, 10), (124, 28, 12), (80, 42, 15), (108, 18, 10), (96, 56, 16)] {
        canvas.round(stroke(&[x, 0, width, x + 1, length / 2, width / 2, x, length, 1]), GROUND, 2);
    }
}

/// A barred window with fire behind it.
fn embrasure(canvas: &mut Canvas) {
    canvas.bevel(arch(78, 66, 36, 56) + rect(74, 118, 44, 6), BACK_WALL, 6);
    canvas.paint(arch(83, 71, 26, 47), |x, y| cycling(GLOW, -(y + random_below(x / 3, 0, 8)) / 8));
    canvas.flat(
        (rect(89, 71, 2, 47) + rect(95, 71, 2, 47)).with_mirror(MIDDLE) + rect(83, 94, 26, 2),
        INK,
        1,
    );
}

/// A grated arch in the face of a wall.
fn culvert(canvas: &mut Canvas) {
    // The stones of the arch.
    canvas.paint(arch(70, 76, 52, 44), |x, y| {
        let turn = f64::from(x - MIDDLE).atan2(f64::from(102 - y.min(102)));
        let is_joint = if y < 102 { (turn * 2.6 + 0.5).rem_euclid(1.0) < 0.12 } else { y % 9 == 3 };
        GROUND.shade(if is_joint {
            1
        } else if x > MIDDLE + 8 {
            3
        } else {
            4
        })
    });

    // The opening and its bars.
    canvas.flat(arch(77, 83, 38, 37), INK, 1);
    for x in (82..114).step_by(7) {
        canvas.flat(rect(x, 83, 2, 37) & arch(77, 83, 38, 37), STEEL, 1);
    }
    canvas.flat(rect(77, 104, 38, 2), STEEL, 1);

    // The sill.
    canvas.bevel(rect(67, 119, 58, 5), GROUND, 3);
}
