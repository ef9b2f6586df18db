//! Puts the otter together.

use glam::{Vec2, vec2};

use super::{BIB, PELT, SILK, head};
use crate::cast::props;
use crate::cast::rig::shape::{blob, disc, heading, line, oval, polygon, trail, tube};
use crate::cast::rig::{FAR, Held, Joints, Limb, NEAR, Pen, Pose, Proportions, Tone};
use crate::palette::{CREAM, FUR, GOLD, TEAL, WOOD};

const COAT: Tone = Tone(TEAL, 4);
const BOOT: Tone = Tone(WOOD, 3);
const BREECHES: Tone = Tone(CREAM, 6);
/// The tail's radii from root to tip.
const TAIL: [f32; 7] = [4.0, 4.4, 4.2, 3.7, 3.0, 2.1, 0.9];

const PROPORTIONS: Proportions = Proportions {
    hip_height: 11.0,
    ankle_height: 26.0,
    neck: vec2(0.0, -22.0),
    shoulders: [vec2(-6.0, -16.0), vec2(6.0, -16.0)],
    hip_spread: 2.5,
    arm_bone: 7.0,
    leg_bone: 8.0,
    foot_length: 6.0,
};

pub fn draw(pen: &mut Pen, pose: &Pose) {
    let joints = PROPORTIONS.joints(pose);
    if pose.held == Held::Ladder { from_behind(pen, pose, &joints) } else { from_side(pen, pose, &joints) }
}

fn from_side(pen: &mut Pen, pose: &Pose, &Joints { hip, neck, arms, legs }: &Joints) {
    // The tail.
    let tail = |along: f32| {
        138.0 + pose.wind * 0.6 + along * (13.0 - pose.wind.abs() * 0.14) + 13.0 * pose.ripple(along * 45.0)
    };
    pen.part(trail(hip + vec2(-5.0, 2.0), 4.5, &TAIL, tail), Tone(FUR, 4));

    // The far arm and what it holds.
    props::sleeve(&mut pen.far(), arms[FAR], 3.2, COAT, Tone::BRASS);
    if pose.held == Held::Weapon {
        props::cutlass(&mut pen.at(arms[FAR].tip, pose.aim));
    } else if pose.held == Held::Missile {
        props::knife(&mut pen.at(arms[FAR].tip + heading(pose.aim) * 5.0, pose.aim));
    }
    pen.part(disc(arms[FAR].tip, 2.8), PELT);

    // The back of the coat, and the legs.
    pen.far().at(hip, 0.0).part(polygon("-6,-4 7,-4 10,6 -6,6"), Tone(TEAL, 3));
    leg(&mut pen.far(), legs[FAR], pose.toes[FAR]);
    leg(pen, legs[NEAR], pose.toes[NEAR]);

    // The coat's skirt, the body and the head.
    let flutter = pose.wind.max(-12.0) * 0.75 + pose.ripple(60.0) * (2.0 + pose.wind * 0.15);
    skirt(&mut pen.at(hip + vec2(-3.0, -3.0), flutter), pose);
    torso(&mut pen.at(hip, pose.lean).scaled(pose.torso_scale()));
    let above_neck = vec2(1.0 + pose.lean.max(0.0) * 0.05, -9.0 * pose.stretch.min(1.0).powi(2));
    let head_centre = neck + heading(pose.head_tilt).rotate(above_neck);
    head::front(&mut pen.at(head_centre, pose.head_tilt), pose);

    // The near arm.
    props::sleeve(pen, arms[NEAR], 3.2, COAT, Tone::BRASS);

    pen.part(disc(arms[NEAR].tip, 2.8), PELT);
}

fn skirt(pen: &mut Pen, pose: &Pose) {
    let mut pen = pen.scaled(vec2(1.0, pose.stretch.min(1.0)));
    pen.part(polygon("-5,-2 2,-2 1,6 -3,12 -12,10 -8,5"), COAT).mark(line("-4,1 -6,9", 1.0), Tone(TEAL, 3));
    pen.mark(line("2,-2 1,6 -3,12 -12,10", 3.2), Tone(GOLD, 6));
}

fn torso(pen: &mut Pen) {
    // The coat.
    pen.part(blob("-7,-22 7,-22 11,-14 8,-6 7,0 -7,0 -7,-6 -11,-15"), COAT);

    // Its trim, and the fur of the chest.
    pen.mark(polygon("-4,-23 10,-23 8.5,-13 6.5,-4 0,-4 -1,-13"), Tone::BRASS);
    pen.mark(polygon("-2,-23 8.5,-23 7,-13 5,-4 1.5,-4 0.5,-13"), BIB);
    pen.stamp(3.5, -13.0, "c.c .c.");

    // The collar.
    pen.part(polygon("-9,-24 -3,-21 -1,-16 -7,-18"), Tone(TEAL, 5));

    // The sash and its buckle.
    pen.part(polygon("-7,-6 0,-5 7,-5 7,-1 0,-1 -7,-2"), SILK).stamp(3.0, -3.0, "YYYy Yrry Yrry yyyy");
}

fn leg(pen: &mut Pen, leg: Limb, toe: f32) {
    pen.part(leg.shape([4.2, 3.2, 2.0]), BREECHES);

    // The boot.
    pen.at(leg.tip, toe)
        .part(blob("-3,-4 2,-4 2,0 7,-1 8,4 8,4 -3,4 -3,4"), BOOT)
        .mark(oval(4.5, 1.0, 1.6, 0.8), Tone(WOOD, 5));

    // The boot's cuff.
    pen.at(leg.tip, leg.angle()).part(polygon("-5,-4 -2,-3.2 -2,3.2 -5,4"), Tone(WOOD, 4));
}

/// On a ladder.
fn from_behind(pen: &mut Pen, pose: &Pose, &Joints { hip, neck, arms, legs }: &Joints) {
    // The legs and arms.
    for (side, outward) in [-1.0, 1.0].into_iter().enumerate() {
        let leg = Limb::reach(legs[side].root, legs[side].tip, 6.5, -outward);
        pen.part(leg.shape([4.2, 3.4, 2.0]), BREECHES);
        pen.part(tube(&[leg.before_tip(4.0), leg.tip + Vec2::Y], &[3.4, 3.0]), BOOT);
        let arm = Limb::reach(arms[side].root, arms[side].tip, 8.0, outward);
        pen.part(disc(arm.tip, 2.8), PELT);
        props::sleeve(pen, arm, 3.2, COAT, Tone::BRASS);
    }

    // The coat, with its trim, seam and sash.
    let mut back = pen.at(hip, pose.lean);
    back.part(blob("-8,-22 8,-22 10,-15 7,-4 11,7 11,7 -11,7 -11,7 -7,-4 -10,-15"), COAT);
    back.mark(line("-11,7 -3,7 0,0 3,7 11,7", 3.4), Tone::BRASS)
        .mark(line("0.5,-20 0.5,-6", 1.0), Tone(TEAL, 3));
    back.part(polygon("-8,-6 8,-6 8,-2 -8,-2"), SILK);

    // The tail.
    back.part(
        trail(vec2(0.0, 3.0), 2.6, &TAIL.map(|radius| radius * 0.75), |along| {
            90.0 + along * 17.0 * pose.ripple(along * 30.0)
        }),
        PELT,
    );

    head::back(&mut pen.at(neck - Vec2::Y * 9.0, 0.0), pose);
}
