//! The ship's props.

use std::f64::consts::FRAC_PI_4;

use super::Prop;
use super::quayside::{anchor, barrels, lantern};
use crate::palette::{CREAM, GOLD, STEEL};
use crate::scenery::theme::{ACCENT, TIMBER};
use crate::tools::canvas::Canvas;
use crate::tools::shape::{disc, line, oval, polygon, rect, stroke};

pub const PROPS: [Prop; 8] = [wheel, cannon, deck_lantern, barrels, shot, rail, bell, anchor];

fn wheel(prop: &mut Canvas) {
    // The pedestal.
    prop.bevel(polygon(&[44, 62, 52, 62, 55, 92, 60, 96, 36, 96, 41, 92]), TIMBER, 2);

    // The spokes, the rim and the hub.
    for spoke in 0..8 {
        let handle = stroke(&[0, 0, 3, 0, 18, 2, 0, 23, 4]).rotated(f64::from(spoke) * FRAC_PI_4);
        prop.round(handle.moved(48, 62), TIMBER, 5);
    }
    prop.round(disc(48, 62, 18).rim(5), TIMBER, 5);
    prop.round(disc(48, 62, 5), GOLD, 5);
}

pub fn cannon(prop: &mut Canvas) {
    // The barrel, its muzzle and two bands.
    prop.round(stroke(&[32, 77, 16, 72, 69, 10]) + disc(21, 79, 3), STEEL, 2);
    prop.round(line(&[74, 63, 76, 73], 4), STEEL, 3);
    prop.tint(line(&[40, 66, 43, 84], 2) + line(&[58, 64, 60, 80], 2), 1);

    // The carriage and its wheels.
    prop.bevel(polygon(&[24, 91, 24, 85, 34, 85, 34, 81, 42, 81, 42, 77, 58, 77, 60, 91]), ACCENT, 4);
    for x in [31, 54] {
        prop.round(disc(x, 90, 6), TIMBER, 4);
        prop.flat(disc(x, 90, 2), STEEL, 1);
    }
}

fn deck_lantern(prop: &mut Canvas) {
    // The post and its bracket.
    prop.round(rect(40, 26, 5, 72), TIMBER, 4);
    prop.bevel(rect(37, 28, 26, 4) + line(&[44, 42, 53, 32], 3) + rect(36, 92, 13, 4), TIMBER, 3);

    // The hook and the lantern.
    prop.flat(rect(58, 32, 2, 5), STEEL, 3);
    lantern(prop, 59, 45);
}

/// A pile of cannonballs on a tray.
pub fn shot(prop: &mut Canvas) {
    for row in 0..3 {
        for ball in 0..3 - row {
            prop.round(disc(38 + row * 5 + ball * 10, 88 - row * 8, 5), STEEL, 2);
        }
    }
    prop.bevel(rect(31, 92, 34, 4), GOLD, 3);
}

fn rail(prop: &mut Canvas) {
    // The balusters and rails.
    for x in (8..96).step_by(16) {
        prop.round(stroke(&[x, 76, 4, x, 80, 3, x, 87, 7, x, 93, 3]), TIMBER, 4);
    }
    prop.bevel(rect(1, 72, 94, 4) + rect(1, 93, 94, 3), TIMBER, 4);

    // A coil of rope.
    prop.round(oval(64, 83, 5, 10).rim(3), CREAM, 4);
}

fn bell(prop: &mut Canvas) {
    // The frame.
    prop.round(rect(31, 52, 5, 46).with_mirror(48), TIMBER, 4);
    prop.round(stroke(&[29, 54, 4, 38, 50, 5, 48, 46, 6]).with_mirror(48), ACCENT, 5);

    // The rope and the bell.
    prop.flat(line(&[47, 50, 47, 76, 49, 86], 2), CREAM, 3);
    prop.round(oval(48, 62, 6, 8) + polygon(&[42, 62, 54, 62, 55, 69, 58, 73, 38, 73, 41, 69]), GOLD, 4);
}
