//! Checkpoints, lifts, traps and other furniture.

use std::f64::consts::FRAC_PI_2;

use crate::palette::{CREAM, FIRE, GOLD, RED, SLATE, STEEL, WOOD};
use crate::tools::canvas::Canvas;
use crate::tools::paint::{shift_shade, sprite};
use crate::tools::shape::{disc, line, oval, polygon, rect, stroke};

/// A paw print on a swallow-tailed field.
fn flag_cloth() -> Canvas {
    let mut cloth = Canvas::new(28, 22);
    cloth.flat(polygon(&[0, 0, 28, 0, 23, 11, 28, 22, 0, 22]), RED, 4);
    cloth.recolor(rect(0, 0, 28, 2) + rect(0, 20, 28, 2), GOLD, 1);
    cloth.flat(oval(12, 14, 4, 3) + (disc(6.5, 10, 1.7) + disc(10, 6.5, 1.7)).with_mirror(12), CREAM, 6);
    cloth
}

/// A checkpoint. Frame 0 is furled, frames 1 to 4 rise, and the rest wave at the top.
pub fn flag(frame: i32) -> Canvas {
    sprite(64, 96, |flag| {
        // The pole, its knob and its base.
        flag.flat(rect(30, 8, 2, 84), WOOD, 6);
        flag.flat(rect(32, 8, 2, 84), WOOD, 4);
        flag.round(disc(32, 6, 4), GOLD, 5);
        flag.bevel(rect(26, 86, 12, 5), SLATE, 5);
        flag.bevel(rect(22, 90, 20, 6), SLATE, 4);

        if frame == 0 {
            flag.round(stroke(&[35, 60, 3, 37, 70, 7, 36, 81, 4]), RED, 3);
            flag.flat(rect(30, 65, 10, 1) + rect(30, 75, 10, 1), CREAM, 5);
            return;
        }

        // The cloth ripples more towards its free end.
        let cloth = flag_cloth();
        let risen = frame.min(5);
        let top = 13 + (5 - risen) * 11;
        let spread = 8 + risen * 4;
        for (x, y) in Canvas::new(spread, cloth.height).points() {
            let phase = f64::from(x) * 0.3 - f64::from(frame) * FRAC_PI_2;
            let lift = (phase.sin() * (f64::from(x) * 0.2).min(2.4)).round() as i32;
            let color =
                shift_shade(cloth.get(x * cloth.width / spread, y), (phase.cos() * 0.8).round() as i32);
            flag.set(34 + x, top + y + lift + x * (5 - risen) / 6, color);
        }
    })
}

pub fn lift() -> Canvas {
    sprite(64, 24, |lift| {
        // The struts.
        lift.bevel(line(&[8, 13, 18, 19, 32, 19], 3).with_mirror(32), STEEL, 2);

        // The deck and its boards.
        lift.bevel(rect(1, 5, 62, 9), WOOD, 4);
        lift.bevel(rect(1, 5, 62, 3), WOOD, 6);
        for board in 1..5 {
            lift.tint(rect(2 + board * 12, 5, 1, 9), -2);
        }

        // Brass ends, and the wheel underneath.
        lift.bevel(rect(1, 5, 6, 10).with_mirror(32), GOLD, 4);
        lift.flat(rect(3, 9, 2, 2).with_mirror(32), GOLD, 1);
        lift.round(disc(32, 17, 5), GOLD, 4);
        lift.flat(disc(32, 17, 1.5), STEEL, 1);
    })
}

/// Spikes that rise further in each frame.
pub fn trap(frame: i32) -> Canvas {
    let tip = [32, 24, 16, 8][frame as usize];
    sprite(32, 32, |trap| {
        for x in [6, 13, 20, 27] {
            trap.flat(polygon(&[0, -1, 2, 8, 2, 30, -2, 30, -2, 8]).moved(x, tip), STEEL, 3);
            trap.flat(polygon(&[0, -1, 0, 30, -2, 30, -2, 8]).moved(x, tip), STEEL, 7);
        }

        // The base and its slots.
        trap.bevel(rect(1, 28, 30, 4), STEEL, 2);
        for x in [4, 11, 18, 25] {
            trap.flat(rect(x, 28, 4, 2), RED, 2);
        }
    })
}

/// One link of a rope.
pub fn rope() -> Canvas {
    sprite(8, 8, |knot| {
        knot.round(oval(4, 4, 2.6, 3.4), CREAM, 4);
        knot.tint(line(&[2, 5, 5, 2], 1), -2);
    })
}

pub fn torch(frame: i32) -> Canvas {
    let (sway, tip) = [(-2, 2), (0, 4), (2, 1), (1, 3)][frame as usize];
    sprite(16, 32, |torch| {
        let flame = stroke(&[8, 13, 8, 8 - sway / 2, 9, 6, 8 + sway, tip, 1]);
        for (inset, shade) in [(0.0, 3), (1.0, 5), (2.2, 7)] {
            torch.flat(flame.grown(-inset).moved(0, inset * 0.6), FIRE, shade);
        }

        // The handle and its bracket.
        torch.round(polygon(&[5, 18, 11, 18, 9, 31, 7, 31]), WOOD, 4);
        torch.bevel(rect(3, 16, 10, 3) + rect(5, 23, 6, 2), STEEL, 2);
    })
}

pub fn sign() -> Canvas {
    sprite(32, 32, |sign| {
        // The post, the board and the arrow.
        sign.bevel(rect(13, 2, 5, 31), WOOD, 3);
        sign.tint(rect(13, 19, 5, 3), -2);
        sign.bevel(polygon(&[2, 5, 23, 5, 31, 12, 23, 19, 2, 19, 4, 12]), WOOD, 5);
        sign.flat(rect(7, 11, 12, 3) + polygon(&[18.0, 7.5, 25.0, 12.5, 18.0, 17.5]), RED, 2);
    })
}
