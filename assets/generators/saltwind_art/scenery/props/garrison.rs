//! The fort's props.

use super::Prop;
use super::cavern::bones;
use super::deck::{cannon, shot};
use super::quayside::barrels;
use crate::palette::{CREAM, FIRE, GOLD, RED, STEEL};
use crate::scenery::drawing::{arch, cycling};
use crate::scenery::theme::{GLOW, GROUND, TIMBER};
use crate::tools::canvas::Canvas;
use crate::tools::shape::{disc, line, oval, polygon, rect, stroke};

pub const PROPS: [Prop; 8] = [brazier, banner, cannon, shot, pikes, battlement, bones, barrels];

fn brazier(prop: &mut Canvas) {
    // The flames.
    let flames =
        stroke(&[48, 66, 16, 46, 54, 10, 50, 40, 1]) + stroke(&[41, 66, 9, 38, 53, 1]).with_mirror(48);
    prop.paint(flames.clone(), |x, y| cycling(GLOW, (-y - (x - 48).abs()) / 3));
    prop.flat(flames.grown(-4), FIRE, 6);

    // The legs, the bowl and its rim.
    prop.round(stroke(&[46, 74, 3, 42, 86, 3, 37, 95, 4]).with_mirror(48), STEEL, 2);
    prop.round(oval(48, 67, 14, 10) & rect(0, 67, 96, 20), STEEL, 2);
    prop.bevel(rect(33, 65, 30, 3), GOLD, 3);
}

fn banner(prop: &mut Canvas) {
    // The pole.
    prop.round(rect(46, 10, 4, 88) + rect(41, 92, 14, 6), TIMBER, 3);

    // The cloth and its border.
    let cloth = polygon(&[33, 16, 63, 16, 63, 74, 48, 63, 33, 74]);
    prop.flat(cloth.clone(), RED, 3);
    prop.flat(cloth.grown(-2).rim(1), GOLD, 4);

    // The skull and crossbones.
    prop.flat(line(&[40, 42, 55, 52], 2).with_mirror(48) + disc(48, 33, 7) + rect(44, 36, 8, 7), CREAM, 6);
    prop.flat(disc(45, 34, 2).with_mirror(48), RED, 1);

    // The folds.
    prop.tint(polygon(&[56, 16, 63, 16, 63, 74, 58, 70]) + polygon(&[39, 16, 41, 16, 38, 70]), -1);

    // The crossbar and the spearhead.
    prop.bevel(rect(29, 14, 38, 3) + polygon(&[48, 1, 52, 10, 44, 10]), GOLD, 4);
}

fn pikes(prop: &mut Canvas) {
    // Three pikes with tassels.
    for (x, top) in [(36, 30), (48, 22), (60, 30)] {
        prop.bevel(rect(x - 1, top, 3, 96 - top), TIMBER, 4);
        prop.bevel(polygon(&[0, -13, 4, 0, 0, 4, -3, 0]).moved(x, top), STEEL, 4);
        prop.flat(rect(x - 2, top + 4, 5, 3), RED, 4);
    }

    // The rack.
    prop.bevel(rect(27, 62, 42, 4) + rect(27, 91, 42, 5) + rect(27, 62, 4, 34).with_mirror(48), TIMBER, 3);

    // A shield.
    prop.round(disc(48, 76, 11), RED, 3);
    prop.round(disc(48, 76, 11).rim(2) + disc(48, 76, 3), STEEL, 4);
}

fn battlement(prop: &mut Canvas) {
    let wall = rect(8, 80, 80, 16) + rect(8, 62, 28, 20).with_mirror(48);
    prop.paint(wall, |x, y| GROUND.shade(if y % 8 == 7 || (x + y / 8 * 7) % 14 == 0 { 2 } else { 3 }));

    // The coping, and arrow slits.
    prop.bevel(rect(6, 59, 32, 4).with_mirror(48), GROUND, 3);
    prop.flat(arch(20, 68, 4, 14).with_mirror(48), GROUND, 0);
}
