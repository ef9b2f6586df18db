//! 青崖行, written with a brush. Each stroke is x, y, width... in a square of 100.

use crate::noise::value_noise;
use crate::palette::{INK, PLASTER, RED};
use crate::tools::canvas::Canvas;
use crate::tools::shape::{line, rect, stroke, union};

#[rustfmt::skip]
const CHARACTERS: [&[&[i32]]; 3] = [
    // 青
    &[
        &[29, 20, 6, 36, 20, 7, 54, 17, 5, 70, 15, 7], &[33, 32, 5, 40, 32, 6, 54, 30, 5, 66, 28, 6],
        &[47, 1, 6, 50, 6, 9, 49, 24, 7, 49, 42, 6], &[5, 47, 5, 13, 47, 9, 48, 42, 5, 82, 39, 8, 93, 41, 9],
        &[34, 54, 7, 36, 62, 7, 35, 82, 6, 32, 99, 7], &[37, 55, 4, 52, 53, 4, 65, 52, 7],
        &[65, 52, 9, 66, 72, 7, 67, 92, 9, 65, 100, 8], &[65, 100, 8, 59, 96, 5, 53, 91, 1],
        &[38, 68, 4, 48, 67, 5, 56, 66, 4], &[38, 81, 4, 48, 80, 5, 56, 79, 4],
    ],
    // 崖
    &[
        &[49, 0, 6, 52, 4, 9, 51, 23, 6], &[29, 11, 7, 30, 18, 6, 28, 26, 7], &[28, 26, 6, 52, 24, 5, 75, 22, 5],
        &[76, 8, 8, 77, 15, 8, 74, 27, 5], &[24, 39, 5, 55, 36, 5, 76, 34, 7, 85, 35, 7],
        &[22, 38, 8, 23, 54, 8, 17, 78, 7, 8, 92, 4, 0, 99, 1],
        &[41, 53, 5, 56, 51, 5, 72, 49, 6], &[55, 42, 6, 57, 48, 7, 56, 63, 6], &[32, 66, 6, 58, 63, 4, 83, 62, 7],
        &[41, 80, 5, 56, 78, 5, 73, 77, 6], &[56, 69, 6, 57, 76, 7, 56, 92, 6], &[24, 96, 5, 31, 96, 8, 58, 93, 5, 85, 92, 8, 95, 94, 9],
    ],
    // 行
    &[
        &[34, 5, 7, 34, 11, 10, 23, 24, 6, 8, 35, 1], &[36, 31, 7, 35, 37, 10, 21, 54, 6, 2, 69, 1],
        &[25, 52, 5, 27, 62, 7, 26, 84, 8, 25, 95, 9], &[52, 22, 5, 59, 22, 8, 72, 20, 6, 84, 18, 8],
        &[42, 48, 5, 49, 48, 8, 70, 44, 5, 90, 42, 8, 98, 44, 8], &[72, 46, 7, 74, 62, 8, 75, 88, 10, 72, 101, 9],
        &[72, 101, 9, 63, 96, 6, 54, 88, 1],
    ],
];

/// Three squares of 112 in a row, and a seal.
pub fn write(canvas: &mut Canvas, left: i32, top: i32) {
    for (number, strokes) in (0..).zip(CHARACTERS) {
        let character = union(strokes.iter().map(|knots| stroke(knots)))
            .grown(0.9)
            .scaled(1.06)
            .moved(left + number * 112, top);
        for (x, y) in character.grown(2.5).pixels() {
            let across = f64::from(x);
            let down = f64::from(y);
            // Where the brush runs dry, its hairs leave streaks.
            let dry = value_noise(across / 9.0, (down + across * 0.1) / 1.1, 3)
                + value_noise(across / 14.0, down / 14.0, 4);
            match character.distance(x, y) + value_noise(across / 2.5, down / 2.5, 1) * 0.5 {
                ..0.2 => canvas.set(
                    x,
                    y,
                    INK + if dry > 1.1 {
                        6
                    } else if dry > 0.5 {
                        2
                    } else {
                        1
                    },
                ),
                ..0.6 => canvas.set(x, y, INK + 6),
                ..1.7 => canvas.set(x, y, PLASTER + 6),
                _ => {}
            }
        }
    }
    // The seal reads 山水, hills and water.
    let x = left + 334;
    let y = top + 74;
    canvas.fill(rect(x + 1, y + 1, 15, 30).grown(1.5), RED + 4);
    let carved: [&[i32]; 7] = [
        &[8, 3, 8, 13],
        &[3, 6, 3, 13, 13, 13, 13, 6],
        &[8, 17, 8, 29, 6, 28],
        &[3, 21, 6, 21, 3, 27],
        &[13, 19, 10, 22],
        &[9, 22, 13, 27],
        &[8, 17, 8, 18],
    ];
    for cut in carved.iter() {
        canvas.fill(line(cut, 1.4).moved(x, y), PLASTER + 6);
    }
}
