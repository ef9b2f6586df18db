//! The stout toad with a sack of bombs.

use glam::{Vec2, vec2};

use super::props;
use super::rig::moves::{Gait, add_hit_and_dying, breathe};
use super::rig::shape::{blob, disc, line, oval, polygon};
use super::rig::{AnimationSet, FAR, Face, Held, Joints, Limb, NEAR, Pen, Pose, Proportions, Tone};
use crate::palette::{CREAM, GOLD, GREEN, PINK, PURPLE, RED, WOOD};

const SKIN: Tone = Tone(GREEN, 4);
const BELLY: Tone = Tone(CREAM, 5);

const PROPORTIONS: Proportions = Proportions {
    hip_height: 11.0,
    ankle_height: 19.0,
    neck: vec2(2.0, -20.0),
    shoulders: [vec2(-9.0, -13.0), vec2(9.0, -13.0)],
    hip_spread: 6.0,
    arm_bone: 6.0,
    leg_bone: 5.5,
    foot_length: 7.0,
};
const REST: Pose = Pose::REST.feet([-9, 0, 0], [7, 0, 0]).hands([1, 10], [8, 7]).hold(Held::Nothing);

pub fn set() -> AnimationSet {
    let mut set = AnimationSet::new("bomber", [96, 96], draw).facing_left();

    set.repeat("idle", breathe(REST, &["150ms"; 6], 1.5));
    let waddle = Gait { stride: 6.0, lift: 4.0, bounce: 1.3, arm_swing: 3.0 };
    set.repeat("walk", waddle.steps(REST.body(0, -1, 5), &["95ms"; 8]));

    // He takes a bomb from the sack, lights it, winds up and throws.
    let lit = REST.hold(Held::Fire).face(Face::Fierce);
    let cocked = lit.body(-2, 0, -12).head_tilt(-8).hands([-8, 6], [6, -23]);
    let thrown = REST.body(2, 1, 14).face(Face::Shout);
    set.once(
        "shoot",
        [
            (REST.body(0, 1, -6).hands([-3, 9], [-4, 6]), "130ms"),
            (REST.hold(Held::Missile).hands([0, 10], [10, 9]), "130ms"),
            (lit.hands([0, 10], [14, 4]), "150ms sound fuse"),
            (cocked, "130ms"),
            (cocked.phase(70), "130ms"),
            (cocked.body(-3, 2, -18).stretch(94).phase(140), "130ms"),
            (
                thrown.hands([-6, 9], [9, -13]).smear([4, -14, 24, 24], -105, -5, 6),
                "70ms event 1 sound throw",
            ),
            (thrown.body(3, 2, 20).hands([-7, 7], [12, 2]), "130ms"),
            (REST, "120ms"),
        ],
    );

    add_hit_and_dying(
        &mut set,
        REST,
        REST.body(-3, 0, -18).head_tilt(-18).feet([-8, 0, 0], [10, -6, -35]).hands([-9, -4], [11, -4]),
    );
    set
}

fn draw(pen: &mut Pen, pose: &Pose) {
    let Joints { hip, neck, arms, legs } = PROPORTIONS.joints(pose);

    // The sack on his back.
    sack(&mut pen.at(hip + vec2(-15.0, -10.0 + pose.ripple(90.0)), pose.lean * 0.5));

    // The limbs and body, back to front.
    arm(&mut pen.far(), arms[FAR]);
    leg(&mut pen.far(), legs[FAR], pose.toes[FAR]);
    leg(pen, legs[NEAR], pose.toes[NEAR]);
    torso(&mut pen.at(hip, pose.lean).scaled(pose.torso_scale()));
    head(&mut pen.at(neck - Vec2::Y * 2.0, pose.head_tilt), pose);

    // The bomb in his hand, and the near arm.
    if pose.held != Held::Nothing {
        let mut hand = pen.at(arms[FAR].tip - Vec2::Y * 7.0, 0.0);
        if pose.held == Held::Fire {
            props::lit_bomb(&mut hand, pose.phase);
        } else {
            props::bomb(&mut hand);
        }
    }
    arm(pen, arms[NEAR]);
}

fn sack(pen: &mut Pen) {
    // Two bombs stick out of the top.
    props::bomb(&mut pen.at(vec2(-4.0, -9.0), -30.0));
    props::bomb(&mut pen.at(vec2(3.0, -10.0), 5.0));

    // The bag, its patch and its rolled rim.
    pen.part(blob("-8,-7 8,-7 11,4 7,12 -8,13 -13,4"), Tone(WOOD, 5));
    pen.mark(polygon("-8,2 -3,1 -2,6 -7,7"), Tone(RED, 3)).stamp(-5.0, 1.5, "b.b.b");
    pen.part(line("-9,-7 -2,-5 8,-7", 3.4), Tone(WOOD, 6));
}

/// An arm with a wristband.
fn arm(pen: &mut Pen, arm: Limb) {
    pen.part(arm.shape([3.4, 2.6, 2.2]) + disc(arm.tip, 3.2), SKIN)
        .mark(disc(arm.before_tip(4.5), 2.4), Tone(WOOD, 3));
}

fn leg(pen: &mut Pen, leg: Limb, toe: f32) {
    pen.part(leg.shape([4.6, 3.6, 2.0]), SKIN);

    // The webbed foot.
    pen.at(leg.tip, toe).bulge(blob("-4,-1 2,-1 9,-1 11,3 11,3 -4,3 -4,3"), SKIN).stamp(
        6.5,
        2.0,
        "#..# #..#",
    );
}

fn torso(pen: &mut Pen) {
    // The body and its pale belly.
    pen.part(oval(0.0, -8.0, 14.5, 12.5), SKIN).mark(oval(6.0, -6.0, 10.0, 11.0), BELLY);

    // The waistcoat and its trim.
    pen.mark(polygon("-16,-22 0,-22 -1,-8 -5,0 -16,-1"), Tone(PURPLE, 3));
    pen.mark(line("0,-18 -1,-8 -5,-1", 1.6), Tone(GOLD, 4));

    // The belt and buckle.
    pen.mark(line("-15,-3 0,1 15,-2", 3.6), Tone(WOOD, 2)).stamp(6.5, 0.0, "YYYYy Y###y yyyyy");
}

fn head(pen: &mut Pen, pose: &Pose) {
    let puff = if pose.face.gapes() { 1.5 } else { pose.ripple(0.0) };

    // The far eye's bulge, the throat and the skull.
    pen.far().part(disc(vec2(9.0, -8.0), 4.6), SKIN);
    pen.part(oval(4.0, 4.0 + puff * 0.6, 11.0 + puff * 0.6, 5.0 + puff * 0.6), BELLY);
    pen.part(blob("-12,-6 0,-9 13,-7 18,0 16,3 4,2 -4,4 -6,8 -14,4") + disc(vec2(-1.0, -8.0), 5.4), SKIN);

    // Warts.
    pen.mark(
        disc(vec2(-9.0, -2.0), 1.5) + disc(vec2(-6.0, 1.0), 1.1) + disc(vec2(-10.0, 2.0), 1.0),
        Tone(GREEN, 6),
    );

    // The mouth.
    if pose.face.gapes() {
        pen.part(blob("-3,3 5,1 16,2 13,7 3,8"), Tone(RED, 2)).mark(oval(7.0, 7.0, 5.0, 2.5), Tone(PINK, 4));
    } else {
        pen.flat(line("15,2.5 4,2 -2,3 -4,5", 1.2), Tone::INK);
        // A slow match, to light his fuses.
        pen.part(line("12,3 18,3 20,2", 2.4), Tone(WOOD, 5)).stamp(20.5, 1.5, ".Y. YWR .R.");
    }

    // The eyes and nostrils.
    let [near, far] = pose.face.glare();
    pen.stamp(0.0, -7.5, near).stamp(9.5, -8.5, far).stamp(13.5, -2.5, "#.#");
}
