//! The otter's head, about its centre.

use glam::vec2;

use super::{BIB, PELT, SILK};
use crate::cast::rig::shape::{blob, disc, line, oval, polygon, trail};
use crate::cast::rig::{Face, Pen, Pose, Tone};
use crate::palette::{CREAM, FUR};

fn mouth(face: Face) -> &'static str {
    match face {
        Face::Calm | Face::Blink => "b.......... bb.......b. .bbb..bbb.b ...bbbWW... ......cc...",
        Face::Fierce => "bb......... bWbbbbbbbb. bWWwWWwWb.. .bbbbbbb... ...........",
        _ => ".bb......b. .brbbbbbbb. .brrrrWWb.. ..bPPrrrb.. ..bPPPrb... ...bbbb....",
    }
}

fn bandana_tails(pen: &mut Pen, pose: &Pose, x: f32) {
    for (link, droop, lag) in [(3.4, 140.0, 0.0), (2.8, 108.0, 80.0)] {
        let angle = |along: f32| droop + pose.wind + (10.0 + along * 6.0) * pose.ripple(along * 65.0 + lag);
        pen.part(trail(vec2(x, -6.0), link, &[1.0, 1.7, 2.3, 1.8, 0.5], angle), SILK);
    }
    pen.part(disc(vec2(x, -6.0), 2.4), SILK);
}

pub fn front(pen: &mut Pen, pose: &Pose) {
    bandana_tails(pen, pose, -11.0);
    let skull = blob("-10,-10 0,-12 11,-9 12,0 12,8 2,11 -10,8 -12,0");
    pen.part(skull + polygon("-9,1 -14,5 -10,5.5 -12,8.5 -4,9"), PELT);
    pen.bulge(blob("-8,5 -3,1.5 4,2 9,0 15,1 15.5,6 11,9.5 2,11 -5,9"), BIB);
    pen.bulge(blob("-12,-3 -12,-3 -11,-10 -2,-13 8,-12 12,-6 12,-6 3,-7.5 -5,-6"), SILK);
    pen.mark(line("-9,-7 -4,-9", 1.0), Tone(SILK.0, 3));
    pen.stamp(1.0, -9.5, "WW").stamp(6.0, -9.0, "WW").stamp(-5.0, -10.5, "WW");
    pen.part(oval(-8.5, -3.0, 2.8, 3.0), PELT).flat(oval(-8.0, -2.5, 1.2, 1.5), Tone(FUR, 1));
    pen.stamp(-9.5, 2.0, ".Y. Y.y Y.y .y.");
    let [near, far] = pose.face.eyes();
    pen.stamp(1.0, -2.0, near).stamp(8.5, -3.0, far);
    pen.stamp(12.5, 2.0, ".###. #w+## ##### .###.");
    pen.stamp(7.5, if pose.face.gapes() { 7.0 } else { 6.5 }, mouth(pose.face));
    pen.stamp(7.5, 3.0, "..c c..");
    pen.flat(line("16,3.5 19,2.5", 1.0) + line("15.5,5.5 19,6.5", 1.0), Tone(CREAM, 7));
    pen.flat(line("-1,4.5 -5,4.5", 1.0) + line("0,6.5 -3,7.5", 1.0), Tone(CREAM, 3));
}

pub fn back(pen: &mut Pen, pose: &Pose) {
    pen.part(oval(-10.5, -3.0, 3.0, 3.0) + oval(10.5, -3.0, 3.0, 3.0), PELT);
    pen.part(oval(0.0, 0.0, 10.5, 9.5) + polygon("-9,1 -13,5 -6,8 6,8 13,5 9,1"), PELT);
    pen.part(blob("-10,-3 -10,-3 -10,-10 0,-13 10,-10 10,-3 10,-3 0,1"), SILK);
    pen.stamp(-4.0, -8.5, "WW").stamp(3.0, -9.5, "WW").stamp(6.0, -5.5, "WW").stamp(-6.0, -4.5, "WW");
    bandana_tails(&mut pen.at(vec2(0.0, 5.0), 0.0), &pose.wind(-35), 0.0);
}
