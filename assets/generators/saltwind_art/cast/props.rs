//! Weapons and garments. Weapons are held at the origin and point along x.

use glam::{Vec2, vec2};

use super::rig::shape::{blob, disc, line, oval, polygon, star, tube};
use super::rig::{Limb, Pen, Tone};
use crate::palette::{CREAM, FIRE, GOLD, INK, STEEL, WOOD};

const BLADE: Tone = Tone(STEEL, 5);
const IRON: Tone = Tone(STEEL, 3);
const GLINT: Tone = Tone(STEEL, 7);
const TIMBER: Tone = Tone(WOOD, 4);

pub fn cutlass(pen: &mut Pen) {
    // The blade and its edge.
    pen.part(blob("3,-1.5 3,-1.5 13,-1 21,-3 22,-4 28,-6 28,-6 24,1 14,3 3,1.5 3,1.5"), BLADE);
    pen.flat(line("5,0.6 14,1.3 22,-0.5 26,-4", 1.2), GLINT);

    // The guard.
    pen.part(line("3.5,-3.5 3.5,2 1,4 -3,3 -4,0", 2.2), Tone::BRASS);
}

pub fn knife(pen: &mut Pen) {
    // The handle, the blade and the guard.
    pen.part(line("-8,0 -3,0", 3.0), TIMBER).mark(oval(-9.0, 0.0, 2.0, 2.0), Tone::BRASS);
    pen.part(polygon("-2,-2 5,-2.5 11,0 5,2.5 -2,2"), BLADE).mark(polygon("-2,-3 11,-3 11,0 -2,0"), GLINT);
    pen.part(line("-2,-3 -2,3", 2.0), Tone::BRASS);
}

pub fn blunderbuss(pen: &mut Pen) {
    // The stock and its butt plate.
    pen.part(polygon("-11,-1 -3,-3 15,-3 15,1 2,1 -9,6 -11,5"), TIMBER);
    pen.mark(line("-11,-2 -10,7", 3.0), Tone::BRASS);

    // The hammer.
    pen.part(line("1,-4 -1,-7", 2.0), BLADE);

    // The barrel, with a band and a glint.
    pen.part(polygon("2,-5 16,-5 21,-6.5 25,-9 25,3 21,0.5 16,-1 2,-1"), Tone(GOLD, 4));
    pen.mark(line("10,-6 10,0", 2.0), IRON).flat(line("13,-4.5 17,-4.5 22,-6", 1.0), Tone(GOLD, 7));

    // The muzzle.
    pen.part(oval(25.0, -3.0, 2.2, 6.4), Tone::BRASS).flat(oval(25.5, -3.0, 1.0, 4.2), Tone::INK);
}

pub fn anchor(pen: &mut Pen) {
    // The ring.
    pen.part(line("-7,0 -9,-4 -14,-4 -16,0 -14,4 -9,4 -7,0", 3.0), IRON);

    // The iron, with spots of rust.
    let shank = tube(&[vec2(-6.0, 0.0), vec2(50.0, 0.0)], &[3.0, 4.2]);
    let crown = blob("58,0 58,0 53,13 38,22 35,18 46,11 48,0 46,-11 35,-18 38,-22 53,-13");
    let flukes = polygon("27,22 38,11 40,18 44,24") + polygon("27,-22 38,-11 40,-18 44,-24");
    pen.part(shank + crown + flukes, IRON);
    pen.mark(oval(50.0, 9.0, 3.0, 2.0) + oval(34.0, 2.0, 4.0, 1.6), Tone(GOLD, 2));

    // Rope round the shank.
    for coil in ["17,-4 19,4", "21,-4 23,4", "25,-4 27,4"] {
        pen.part(line(coil, 3.0), Tone(CREAM, 4));
    }

    // The wooden stock and its bands.
    pen.part(line("11,-11 11,11", 5.0), TIMBER).mark(line("8,-8 14,-8", 2.0) + line("8,8 14,8", 2.0), BLADE);
}

/// Its fuse points up.
pub fn bomb(pen: &mut Pen) {
    // The fuse.
    pen.part(line("0,-5 0,-7 1.5,-8.5", 1.8), Tone(CREAM, 4));

    // The ball, its cap and a glint.
    pen.part(disc(Vec2::ZERO, 6.0), Tone(INK, 4)).mark(line("-2,-6 2,-6", 3.0), Tone::BRASS);
    pen.stamp(-2.0, -1.5, ".w wW w.");
}

/// `flicker` turns the spark, in degrees.
pub fn lit_bomb(pen: &mut Pen, flicker: f32) {
    bomb(pen);
    flare(pen, vec2(1.0, -7.5), 4.2, flicker);
}

/// A star of fire, hottest in the middle.
pub fn flare(pen: &mut Pen, centre: Vec2, radius: f32, turn: f32) {
    for (share, shade) in [(1.0, 3), (0.78, 5), (0.52, 7)] {
        pen.flat(star(centre, 8, radius * share, radius * share * 0.42, turn), Tone(FIRE, shade));
    }
}

/// Stops short of the hand, in a broad cuff.
pub fn sleeve(pen: &mut Pen, arm: Limb, radius: f32, cloth: Tone, cuff: Tone) {
    let centres = [arm.root, arm.joint, arm.before_tip(radius * 1.4)];
    pen.part(tube(&centres, &[radius, radius * 0.9, radius * 0.9]), cloth);
    let mut wrist = pen.at(arm.before_tip(radius * 1.1), arm.angle());
    wrist.scaled(Vec2::splat(radius)).bulge(polygon("-0.5,-1.2 0.4,-1.05 0.4,1.05 -0.5,1.2"), cuff);
}
