//! The harbour's props.

use super::Prop;
use crate::palette::{CREAM, GOLD, PINK, RED, SHELL, SLATE, STEEL, TEAL};
use crate::scenery::drawing::cycling;
use crate::scenery::theme::{ACCENT, GLOW, TIMBER};
use crate::tools::canvas::Canvas;
use crate::tools::noise::random_below;
use crate::tools::shape::{disc, line, oval, polygon, rect, stroke};

pub const PROPS: [Prop; 8] = [lamp_post, bollard, nets, barrels, anchor, flowers, stall, palm];

pub fn lantern(prop: &mut Canvas, x: i32, y: i32) {
    // The glass, the flame and a glint.
    let glass = polygon(&[-7, 0, 7, 0, 5, 14, -5, 14]).moved(x, y);
    prop.flat(glass.clone(), STEEL, 1);
    prop.flat(glass.grown(-1.2), GOLD, 5);
    prop.paint(oval(x, y + 8, 2.5, 4), |_, y| cycling(GLOW, -y / 2));
    prop.flat(rect(x - 4, y + 2, 1, 6), GOLD, 7);

    // The cap and the base.
    prop.bevel(
        (polygon(&[-9, 1, -2, -6, 2, -6, 9, 1]) + disc(0, -7, 2) + rect(-5, 13, 10, 3)).moved(x, y),
        STEEL,
        1,
    );
}

fn lamp_post(prop: &mut Canvas) {
    // The post, its scrolls and two brass bands.
    prop.round(rect(46, 30, 4, 60) + polygon(&[45, 74, 51, 74, 52, 90, 55, 96, 41, 96, 44, 90]), TEAL, 2);
    prop.flat(stroke(&[47, 44, 2, 40, 39, 2, 39, 34, 2, 43, 34, 1]).with_mirror(48), TEAL, 2);
    for y in [46, 72] {
        prop.bevel(rect(44, y, 8, 3), GOLD, 3);
    }
    lantern(prop, 48, 15);
}

fn bollard(prop: &mut Canvas) {
    prop.round(rect(42, 78, 12, 22), STEEL, 2);
    prop.round(oval(48, 77, 9, 4), STEEL, 3);

    // The rope.
    prop.round(stroke(&[53, 88, 3, 60, 93, 3, 70, 94, 3]), CREAM, 3);
    for y in [85, 88] {
        prop.bevel(rect(41, y, 14, 3), CREAM, 3);
    }

    // The base.
    prop.bevel(rect(39, 93, 18, 3), STEEL, 1);
}

fn nets(prop: &mut Canvas) {
    // The net.
    let net = (rect(20, 48, 56, 14) + oval(44, 62, 24, 26) + oval(62, 58, 14, 18)) & rect(20, 48, 56, 48);
    prop.paint(net.clone(), |x, y| if (x + y) % 7 == 0 || (x - y) % 7 == 0 { CREAM.shade(4) } else { 0 });
    prop.flat(net.rim(1), CREAM, 3);

    // The frame.
    prop.round(rect(16, 42, 4, 56).with_mirror(48), TIMBER, 4);
    prop.bevel(rect(12, 45, 72, 3), TIMBER, 4);

    // The floats.
    for (x, y) in [(25, 76), (38, 87), (56, 84), (72, 71)] {
        prop.round(disc(x, y, 3), SHELL, 5);
    }
}

pub fn barrel(prop: &mut Canvas, x: i32, bottom: i32) {
    let body = oval(x, bottom - 13, 11, 22) & rect(x - 12, bottom - 26, 24, 26);

    // The staves.
    prop.paint(body, |at, _| {
        TIMBER.shade([4, 5, 5, 4, 3, 2][(at - x + 11) as usize / 4] - i32::from((at - x) % 4 == 0))
    });

    // The hoops and the lid.
    for y in [22, 7] {
        prop.recolor(rect(x - 11, bottom - y, 22, 3), STEEL, -1);
    }
    prop.flat(rect(x - 9, bottom - 26, 18, 1), TIMBER, 6);
}

pub fn barrels(prop: &mut Canvas) {
    for (x, bottom) in [(36, 96), (60, 96), (48, 70)] {
        barrel(prop, x, bottom);
    }
}

pub fn anchor(prop: &mut Canvas) {
    // The arms, the shank, the ring and the stock.
    let arm = stroke(&[48, 92, 6, 36, 88, 5, 29, 77, 3]) + polygon(&[27, 69, 36, 80, 25, 81]);
    prop.round(arm.with_mirror(48) + rect(45, 52, 6, 40), STEEL, 3);
    prop.round(disc(48, 48, 6).rim(3), STEEL, 3);
    prop.bevel(rect(35, 56, 26, 5), TIMBER, 4);

    // The rope.
    prop.round(stroke(&[52, 50, 2, 56, 62, 3, 43, 71, 3, 53, 79, 3, 62, 94, 3]), CREAM, 3);
}

fn flowers(prop: &mut Canvas) {
    // The leaves and blooms.
    for clump in 0..14 {
        prop.round(disc(36 + random_below(clump, 1, 25), 68 + clump, 5), ACCENT, 4);
    }
    for bloom in 0..9 {
        let x = 34 + bloom * 7 / 2;
        let y = 66 + random_below(bloom, 2, 14);
        prop.round(disc(x, y, 2.3), if bloom % 2 == 0 { RED } else { PINK }, 6);
    }

    // The pot.
    prop.round(polygon(&[36, 85, 60, 85, 57, 97, 39, 97]), SHELL, 3);
    prop.bevel(rect(34, 83, 28, 4), SHELL, 4);
}

fn stall(prop: &mut Canvas) {
    // The posts.
    prop.round(rect(15, 34, 4, 64).with_mirror(48), TIMBER, 3);

    // Three heaps of fruit.
    for (heap, ramp) in (0..).zip([SHELL, ACCENT, RED]) {
        for (x, y) in [(5, 66), (10, 66), (2, 70), (8, 70), (13, 70)] {
            prop.round(disc(22 + heap * 19 + x, y, 3), ramp, 5);
        }
    }

    // The counter.
    for board in 0..4 {
        prop.bevel(rect(15, 76 + board * 5, 66, 5), TIMBER, 3);
    }
    prop.bevel(rect(11, 72, 74, 4), TIMBER, 5);

    // The striped awning.
    for stripe in 0..8 {
        let top = 16 + stripe * 8;
        let hem = 8 + stripe * 10;
        let (ramp, shade) = if stripe % 2 == 0 { (RED, 5) } else { (CREAM, 6) };
        prop.flat(disc(hem + 5, 38, 5), ramp, shade - 2);
        prop.flat(polygon(&[top, 22, top + 8, 22, hem + 10, 37, hem, 37]), ramp, shade);
    }
    prop.flat(line(&[15, 21, 80, 21], 2), SLATE, 3);
}

fn palm(prop: &mut Canvas) {
    // The trunk.
    prop.round(stroke(&[48, 98, 10, 46, 66, 7, 51, 28, 5]), TIMBER, 4);
    for ring in 0..12 {
        prop.tint(rect(40, 36 + ring * 5, 16, 1), -1);
    }

    // The fronds.
    for (reach, lift, droop) in
        [(-24, 2, 24), (25, 2, 22), (-38, 10, 10), (38, 11, 8), (-26, 18, -12), (25, 20, -15), (-3, 14, -24)]
    {
        let spine = |width| stroke(&[0, 0, 2, reach / 2, -lift, width, reach, droop, 1]).moved(51, 28);
        prop.flat(spine(8).moved(0, 1), ACCENT, 2);
        prop.paint(spine(6), |x, y| ACCENT.shade(if (x + y / 2) % 3 == 0 { 3 } else { 5 }));
        prop.flat(spine(1).moved(0, -1), ACCENT, 6);
    }

    // Coconuts.
    for x in [47, 54] {
        prop.round(disc(x, 32, 3.4), TIMBER, 3);
    }
}
