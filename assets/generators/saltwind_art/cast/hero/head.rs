//! The otter's head, about its centre.

use glam::vec2;

use super::{BIB, PELT, SILK};
use crate::cast::rig::shape::{blob, disc, line, oval, polygon, trail};
use crate::cast::rig::{Face, Pen, Pose, Tone};
use crate::palette::CREAM;

fn mouth(face: Face) -> &'static str {
    match face {
        Face::Calm | Face::Blink => {
            ".b.......... bb........b. ..bb.....bb. ....bbbbb... ............ ............"
        }
        Face::Fierce => "............ bbbb......b. bWWWbbbbbb.. .bWwWWwWb... ..bbbbbb.... ............",
        _ => "............ .bbb......b. .brrbbbbbb.. .brrrrrWb... ..bPPPrb.... ...bbbb.....",
    }
}

fn bandana_tails(pen: &mut Pen, pose: &Pose, x: f32) {
    // They lie level when he does, whether swimming or laid out.
    let lift = pose.wind.max(-25.0) + pose.spin.abs().min(90.0) * if pose.spin < 0.0 { 1.4 } else { 0.8 };
    for (link, droop, lag) in [(3.8, 148.0, 0.0), (3.2, 112.0, 80.0)] {
        let angle = |along: f32| droop + lift + (10.0 + along * 6.0) * pose.ripple(along * 65.0 + lag);
        pen.part(trail(vec2(x, -6.0), link, &[1.0, 1.4, 2.1, 1.8, 0.5], angle), SILK);
    }

    // The knot.
    pen.part(disc(vec2(x, -6.0), 2.4), SILK);
}

pub fn front(pen: &mut Pen, pose: &Pose) {
    bandana_tails(pen, pose, -11.0);

    // The skull with its cheek tufts, and the muzzle.
    let skull = blob("-10,-10 0,-12 12,-10 13,0 12,8 2,11 -10,8 -12,0");
    pen.part(skull + polygon("-9,1 -14,5 -10,5.5 -12,8.5 -4,9"), PELT);
    pen.bulge(blob("-8,6 -4,2 4,2.5 9,1 16,0.5 16.5,6 12,10 2,11 -5,9.5"), BIB);

    // The bandana and its spots.
    pen.bulge(blob("-12,-4 -12,-4 -11,-10 -2,-13 9,-12.5 12,-6 12,-6 3,-7 -5,-6"), SILK);
    pen.stamp(2.0, -10.5, "WW").stamp(7.0, -8.5, "WW").stamp(-3.0, -8.5, "WW");

    // The ear and its ring.
    pen.stamp(-8.5, -3.0, "..bbb.. .bFFFb. bFFffFb bFfbbf. bFfbf.. .bFf... ..bb...");
    pen.stamp(-8.5, 2.5, ".Y. Y.y Y.y .y.");

    // The eyes, nose and mouth.
    let [near, far] = pose.face.eyes();
    pen.stamp(1.0, -2.0, near).stamp(8.5, -3.0, far);
    pen.stamp(14.0, 2.0, ".####. #w+### ###### .####.").stamp(8.0, 7.0, mouth(pose.face));

    // The far and near whiskers.
    pen.flat(line("17,4.5 20,3.5", 1.0) + line("16,6.5 19,8", 1.0), Tone(CREAM, 7));
    pen.stamp(-2.0, 6.0, "ccc. .... .ccc");
}

pub fn back(pen: &mut Pen, pose: &Pose) {
    // The ears and the skull.
    pen.part(oval(-10.5, -3.0, 3.0, 3.0) + oval(10.5, -3.0, 3.0, 3.0), PELT);
    pen.part(oval(0.0, 0.0, 10.5, 9.5) + polygon("-9,1 -13,5 -6,8 6,8 13,5 9,1"), PELT);

    // The bandana, its spots and its tails.
    pen.part(blob("-10,-3 -10,-3 -10,-10 0,-13 10,-10 10,-3 10,-3 0,1"), SILK);
    pen.stamp(-4.0, -8.5, "WW").stamp(3.0, -9.5, "WW").stamp(6.0, -5.5, "WW").stamp(-6.0, -4.5, "WW");
    bandana_tails(&mut pen.at(vec2(0.0, 5.0), 0.0), &pose.wind(-35), 0.0);
}
