//! The bilge rat with a blunderbuss.

use glam::{Vec2, vec2};

use super::props;
use super::rig::moves::{Gait, add_hit_and_dying, breathe};
use super::rig::shape::{blob, disc, heading, line, oval, polygon, trail};
use super::rig::{AnimationSet, FAR, Face, Held, Joints, Limb, NEAR, Pen, Pose, Proportions, Tone};
use crate::palette::{CREAM, NAVY, PINK, PURPLE, RED, SLATE, WOOD};

const PELT: Tone = Tone(SLATE, 4);
const SKIN: Tone = Tone(PINK, 5);
const COAT: Tone = Tone(NAVY, 4);
const LINEN: Tone = Tone(CREAM, 6);

const PROPORTIONS: Proportions = Proportions {
    hip_height: 12.0,
    ankle_height: 27.0,
    neck: vec2(2.0, -21.0),
    shoulders: [vec2(-4.0, -16.0), vec2(4.0, -16.0)],
    hip_spread: 2.5,
    arm_bone: 7.5,
    leg_bone: 8.5,
    foot_length: 7.0,
};
const REST: Pose = Pose::REST.body(-2, 0, 10).feet([-8, 0, 0], [4, 0, 0]).hands([3, 13], [0, 0]).aim(-8);

pub fn set() -> AnimationSet {
    let mut set = AnimationSet::new("gunner", [128, 96], draw).facing_left();
    set.repeat("idle", breathe(REST, &["150ms"; 6], 1.5));
    let skulk = Gait { stride: 9.0, lift: 6.0, bounce: 1.2, arm_swing: 1.0 };
    set.repeat("walk", skulk.steps(REST.body(-2, 0, 15).wind(12), &["85ms"; 8]));

    // He aims, fires and staggers from the recoil.
    let braced = REST.feet([-11, 0, 0], [7, 0, 0]).face(Face::Fierce);
    let aiming = braced.body(-2, 1, 4).hands([11, 0], [0, 0]).aim(0);
    let kicked =
        braced.body(-6, 1, -16).head_tilt(-14).hands([10, 1], [0, 0]).aim(-28).wind(40).face(Face::Hurt);
    set.once(
        "shoot",
        [
            (braced.hands([8, 6], [0, 0]).aim(-22), "100ms"),
            (aiming, "220ms"),
            (aiming.phase(90).wind(15), "180ms"),
            (aiming.hold(Held::Fire).face(Face::Shout).wind(25), "70ms event 1"),
            (kicked, "110ms"),
            (kicked.body(-4, 2, -6).head_tilt(-5).aim(-18).phase(120).face(Face::Blink), "130ms"),
            (REST, "140ms"),
        ],
    );

    // He swings the gun as a club.
    let raised = braced.body(-4, 0, -14).hands([-7, -12], [0, 0]).aim(-125);
    let clubbed = braced.body(0, 4, 24).face(Face::Shout).hands([12, 5], [0, 0]).wind(40);
    set.once(
        "strike",
        [
            (braced.body(-3, 1, -3).hands([-1, 2], [0, 0]).aim(-85), "90ms"),
            (raised, "170ms"),
            (raised.body(-5, 1, -18).aim(-138).phase(90), "170ms"),
            (clubbed.aim(0).smear([6, -2, 37, 36], -125, 8, 13), "60ms event 1 sound swish"),
            (clubbed.aim(28).phase(90).smear([6, -2, 37, 32], -30, 40, 5), "100ms event 1"),
            (braced.body(0, 2, 18).aim(10).phase(180), "130ms"),
            (REST, "100ms"),
        ],
    );

    let struck =
        REST.body(-4, 0, -20).head_tilt(-24).feet([-8, 0, 0], [8, -7, -30]).hands([9, 8], [0, 0]).aim(-35);
    add_hit_and_dying(&mut set, REST, struck.wind(40));
    set
}

fn draw(pen: &mut Pen, pose: &Pose) {
    let Joints { hip, neck, arms, legs } = PROPORTIONS.joints(pose);

    // The tail.
    let tail = |along: f32| 140.0 + pose.wind * 0.4 + along * along * 2.6 + 16.0 * pose.ripple(along * 45.0);
    pen.part(trail(hip - Vec2::X * 5.0, 4.2, &[2.2, 2.0, 1.8, 1.6, 1.4, 1.2, 1.1, 0.9, 0.7], tail), SKIN);

    // The far arm, which holds the barrel.
    let fore_grip = arms[NEAR].tip + heading(pose.aim).rotate(vec2(12.0, 1.0));
    props::sleeve(&mut pen.far(), Limb::reach(arms[FAR].root, fore_grip, 7.0, 1.0), 2.8, COAT, LINEN);

    // The legs, body and head.
    leg(&mut pen.far(), legs[FAR], pose.toes[FAR]);
    leg(pen, legs[NEAR], pose.toes[NEAR]);
    torso(&mut pen.at(hip, pose.lean));
    head(&mut pen.at(neck + vec2(1.0, -8.0), pose.head_tilt), pose);

    // The gun and its flash.
    let mut gun = pen.at(arms[NEAR].tip, pose.aim);
    props::blunderbuss(&mut gun);
    if pose.held == Held::Fire {
        props::flare(&mut gun.at(vec2(32.0, -3.0), 0.0).scaled(vec2(1.2, 1.0)), Vec2::ZERO, 12.0, 0.0);
    }

    // The near arm and both hands.
    props::sleeve(pen, arms[NEAR], 3.0, COAT, LINEN);
    pen.part(disc(arms[NEAR].tip, 2.4) + disc(fore_grip, 2.2), SKIN);
}

fn leg(pen: &mut Pen, leg: Limb, toe: f32) {
    // The leg in its breeches, and the foot.
    pen.part(leg.shape([4.0, 2.6, 1.5]), PELT).mark(disc(leg.root, 10.0), Tone(WOOD, 4));
    pen.at(leg.tip, toe).part(blob("-3,-1 2,-1 9,0 11,3 11,3 -3,3 -3,3"), SKIN).stamp(7.0, 2.0, "r.r r.r");
}

fn torso(pen: &mut Pen) {
    // The striped shirt.
    pen.part(blob("-7,-22 6,-22 9,-12 9,2 -8,2 -10,-12"), LINEN);
    for stripe in ["0,-16 11,-15", "0,-12 11,-11", "0,-8 11,-7"] {
        pen.mark(line(stripe, 2.0), Tone(RED, 4));
    }

    // The belt and buckle.
    pen.mark(line("-9,-1 10,-1", 4.0), Tone(WOOD, 2)).stamp(5.5, -1.5, "YYy Y#y yyy");

    // The ragged coat, its trim and a patch.
    pen.part(polygon("-7,-22 2,-22 3,-12 1,0 -1,7 -4,4 -6,9 -9,5 -13,8 -10,-3 -11,-15"), COAT);
    pen.mark(line("2,-22 3,-12 1,0 -1,7", 2.6), Tone::BRASS)
        .mark(polygon("-9,-2 -5,-2 -5,2 -9,2"), Tone(NAVY, 6));
}

fn head(pen: &mut Pen, pose: &Pose) {
    // The far ear.
    pen.far().part(disc(vec2(3.0, -10.0), 4.2), PELT).mark(disc(vec2(3.5, -10.0), 2.4), SKIN);

    // The lower jaw.
    let mut jaw = pen.at(vec2(1.0, 4.0), if pose.face.gapes() { 30.0 } else { 4.0 });
    jaw.flat(polygon("0,0 10,-5 11,1"), Tone(RED, 1)).part(blob("-4,-1 12,0 11,3 -3,5"), Tone(SLATE, 5));

    // The skull and the pale muzzle.
    pen.part(
        blob("-8,-8 3,-9 9,-3 19,-1 19,4 6,5 0,8 -8,7 -10,0") + polygon("-7,0 -13,4 -9,4 -11,8 -3,7"),
        PELT,
    );
    pen.mark(blob("-3,4 6,1 20,1 19,8 -3,10"), Tone(SLATE, 6));

    // The cap.
    pen.part(blob("-9,-3 -9,-3 -10,-10 -1,-12 7,-9 8,-5 8,-5 0,-6"), Tone(PURPLE, 4));

    // The near ear, its ring, and the eye.
    pen.part(oval(-8.0, -8.0, 5.2, 5.8), PELT).mark(oval(-7.5, -7.5, 3.2, 3.8), Tone(PINK, 4));
    pen.stamp(-9.5, -1.0, ".Y. Y.y .y.").stamp(3.0, -1.5, pose.face.glare()[NEAR]);

    // The nose, teeth, mouth and whiskers.
    pen.part(disc(vec2(18.5, 0.0), 2.2), Tone(PINK, 4));
    pen.stamp(13.5, 6.0, "#W#W# #W#W# #Y#Y# .###.").stamp(3.5, 4.5, "#.... .##.. ...##");
    pen.flat(line("11,1.5 7,2.5", 1.0) + line("11,-0.5 8,-0.5", 1.0), Tone(SLATE, 1));
}
