//! Figures for the score.

use crate::palette::{CREAM, GOLD, INK, Ramp};
use crate::tools::canvas::Canvas;
use crate::tools::paint::picture;
use crate::tools::shape::rect;

/// The pen's width in pixels.
const PEN_WIDTH: i32 = 2;

/// The path of the pen's corner, as x, y, x, y... on a grid of 6 by 11.
const PATHS: [&[i32]; 10] = [
    &[1, 0, 4, 0, 5, 1, 5, 9, 4, 10, 1, 10, 0, 9, 0, 1, 1, 0],
    &[1, 2, 3, 0, 3, 10, 1, 10, 5, 10],
    &[0, 2, 0, 1, 1, 0, 4, 0, 5, 1, 5, 3, 0, 8, 0, 10, 5, 10],
    &[0, 1, 1, 0, 4, 0, 5, 1, 5, 3, 4, 5, 2, 5, 4, 5, 5, 6, 5, 9, 4, 10, 1, 10, 0, 9],
    &[0, 0, 0, 6, 5, 6, 5, 0, 5, 10],
    &[5, 0, 0, 0, 0, 5, 4, 5, 5, 6, 5, 9, 4, 10, 0, 10],
    &[4, 0, 2, 0, 0, 2, 0, 9, 1, 10, 4, 10, 5, 9, 5, 5, 4, 4, 0, 4],
    &[0, 0, 5, 0, 5, 2, 2, 7, 2, 10],
    &[2, 5, 0, 3, 0, 1, 1, 0, 4, 0, 5, 1, 5, 3, 3, 5, 2, 5, 0, 7, 0, 9, 1, 10, 4, 10, 5, 9, 5, 7, 3, 5],
    &[1, 10, 3, 10, 5, 8, 5, 1, 4, 0, 1, 0, 0, 1, 0, 5, 1, 6, 5, 6],
];

/// Writes a figure that fills `width` by `height`, one pixel down, paling towards its top.
fn write(canvas: &mut Canvas, figure: usize, left: i32, (width, height): (i32, i32), ramp: Ramp) {
    for leg in PATHS[figure].windows(4).step_by(2) {
        for step in 0..=10 {
            let [x, y] = [0, 1].map(|axis| leg[axis] * (10 - step) + leg[axis + 2] * step);
            let dab = rect(
                left + (x * (width - PEN_WIDTH) + 25) / 50,
                1 + (y * (height - 2) + 50) / 100,
                PEN_WIDTH,
                PEN_WIDTH,
            );
            canvas.paint(dab, |_, y| ramp.shade(7 - y * 3 / (height + 1)));
        }
    }
}

/// An outline that takes in the corners too, to read against anything.
fn bordered(canvas: &Canvas) -> Canvas {
    let beside_ink = |x, y| (0..9).any(|at| canvas.get(x + at % 3 - 1, y + at / 3 - 1) != 0);
    let mut border =
        picture(canvas.width, canvas.height, |x, y| if beside_ink(x, y) { INK.shade(1) } else { 0 });
    border.stamp(canvas, 0, 0);
    border
}

pub fn digit(figure: i32) -> Canvas {
    let mut canvas = Canvas::new(10, 14);
    write(&mut canvas, figure as usize, 1, (8, 12), GOLD);
    bordered(&canvas)
}

pub fn points(value: i32) -> Canvas {
    let mut canvas = Canvas::new(32, 10);
    let text = value.to_string();
    for (place, figure) in (0..).zip(text.bytes()) {
        let left = 17 - text.len() as i32 * 7 / 2 + place * 7;
        write(&mut canvas, usize::from(figure - b'0'), left, (6, 8), CREAM);
    }
    bordered(&canvas)
}
