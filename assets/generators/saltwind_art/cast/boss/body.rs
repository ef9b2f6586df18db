//! Puts the walrus together.

use glam::{Vec2, vec2};

use crate::cast::props;
use crate::cast::rig::shape::{blob, disc, heading, line, oval, polygon, star};
use crate::cast::rig::{FAR, Face, Held, Joints, Limb, NEAR, Pen, Pose, Proportions, Tone};
use crate::palette::{CREAM, FUR, GOLD, INK, NAVY, PINK, RED, SLATE, STEEL};

const HIDE: Tone = Tone(FUR, 4);
const COAT: Tone = Tone(NAVY, 3);
const LINEN: Tone = Tone(CREAM, 5);
const IVORY: Tone = Tone(CREAM, 7);
const FACINGS: Tone = Tone(RED, 3);
const BRAID: Tone = Tone(GOLD, 4);

const PROPORTIONS: Proportions = Proportions {
    hip_height: 30.0,
    ankle_height: 47.0,
    neck: vec2(5.0, -52.0),
    shoulders: [vec2(-21.0, -42.0), vec2(20.0, -42.0)],
    hip_spread: 12.0,
    arm_bone: 14.0,
    leg_bone: 9.5,
    foot_length: 19.0,
};

pub fn draw(pen: &mut Pen, pose: &Pose) {
    let Joints { hip, neck, arms, legs } = PROPORTIONS.joints(pose);

    // The far arm and the coat's tails.
    let mut far = pen.far();
    props::sleeve(&mut far, arms[FAR], 7.5, COAT, BRAID);
    fist(&mut far, arms[FAR]);
    far.at(hip + vec2(-16.0, -10.0), pose.wind * 0.7 + 3.0 * pose.ripple(0.0))
        .part(polygon("-12,-6 14,-6 10,22 -4,20 -8,14 -12,23 -21,20"), COAT)
        .mark(line("10,22 -4,20 -8,14 -12,23 -21,20", 5.0), Tone::BRASS);

    // The legs, body and head.
    leg(&mut far, legs[FAR], pose.toes[FAR]);
    leg(pen, legs[NEAR], pose.toes[NEAR]);
    torso(&mut pen.at(hip, pose.lean).scaled(pose.torso_scale()));
    head(&mut pen.at(neck - Vec2::Y * 7.0, pose.head_tilt), pose);

    // A lit bomb in the far hand.
    if pose.held == Held::Fire {
        props::lit_bomb(
            &mut pen.at(arms[FAR].tip + vec2(2.0, -11.0), 0.0).scaled(Vec2::splat(1.25)),
            pose.phase,
        );
    }

    // The near arm, which holds the anchor.
    props::sleeve(pen, arms[NEAR], 8.0, Tone(NAVY, 4), BRAID);
    epaulette(&mut pen.at(arms[NEAR].root - Vec2::Y * 5.0, pose.lean - 12.0));
    props::anchor(&mut pen.at(arms[NEAR].tip, pose.aim));
    fist(pen, arms[NEAR]);

    // Stars circle his head while he is stunned or dying.
    if pose.face == Face::Out && pose.held == Held::Weapon {
        for lag in [0.0, 120.0, 240.0] {
            let orbit = neck - Vec2::Y * 42.0 + heading(pose.phase / 3.0 + lag) * vec2(30.0, 7.0);
            pen.part(star(orbit, 4, 6.5, 2.4, pose.phase / 4.0), Tone(GOLD, 6));
        }
    }
}

fn fist(pen: &mut Pen, arm: Limb) {
    let mut hand = pen.at(arm.tip, arm.angle());
    hand.part(blob("-6,-6 5,-8 8,0 6,8 -6,6"), HIDE);
    hand.mark(line("2,-2.5 8,-2.5", 1.0) + line("2,2.5 8,2.5", 1.0), Tone(FUR, 1));
}

fn epaulette(pen: &mut Pen) {
    // The fringe.
    pen.part(polygon("-10,0 9,0 10,7 -11,7"), BRAID);
    for x in [-7.5, -4.5, -1.5, 1.5, 4.5, 7.5] {
        pen.mark(oval(x, 5.0, 0.6, 5.0), Tone(GOLD, 2));
    }

    // The pad.
    pen.part(oval(0.0, -1.0, 10.5, 3.8), Tone::BRASS);
}

fn leg(pen: &mut Pen, leg: Limb, toe: f32) {
    pen.part(leg.shape([11.0, 9.0, 6.0]), LINEN);

    // The flipper and its toes.
    let mut foot = pen.at(leg.tip, toe);
    foot.part(blob("-8,-4 4,-4 12,0 20,2 22,7 22,7 -9,7 -9,7"), HIDE);
    foot.mark(line("8,2 12,7", 1.0) + line("13,2 17,7", 1.0), Tone(FUR, 1));
}

fn torso(pen: &mut Pen) {
    // The waistcoat and its creases.
    pen.part(blob("-20,-56 18,-56 30,-36 35,-10 24,5 -22,5 -33,-12 -31,-40"), FACINGS);
    pen.mark(line("17,-40 21,-22 19,-4", 1.0) + line("3,-17 12,-15", 1.0), Tone(RED, 1));

    // The belt, the buttons and the buckle.
    pen.mark(line("-30,-6 -4,-1 18,-1 34,-6", 8.0), Tone(INK, 3));
    for (x, y) in [(16.0, -26.0), (17.0, -19.0), (16.0, -12.0)] {
        pen.stamp(x, y, ".yy. yYYy yYyy .yy.");
    }
    pen.part(polygon("11,-7 23,-7 23,4 11,4"), Tone::BRASS)
        .flat(polygon("14,-4 20,-4 20,1 14,1"), Tone(INK, 2));

    // The coat's far and near sides, with braid and folds.
    pen.part(blob("17,-55 17,-55 27,-46 34,-24 35,-8 35,-8 29,-18 25,-38"), COAT);
    pen.part(blob("-20,-54 0,-56 0,-56 4,-34 0,-10 -10,12 -10,12 -34,9 -34,9 -33,-14 -30,-40"), COAT);
    pen.mark(line("1,-54 3,-34 -1,-12 -10,12 -34,9", 6.0), BRAID);
    pen.mark(line("-27,-10 -22,0", 1.4) + line("-17,-8 -17,4", 1.4), Tone(NAVY, 2));

    // The lapel and the coat's buttons.
    pen.part(polygon("-11,-53 0,-54 3,-36 0,-20 -10,-35 -7,-39"), Tone(NAVY, 5))
        .mark(line("0,-54 3,-36 0,-20", 3.0), BRAID);
    pen.stamp(-3.0, -33.0, ".Y. YYy .y.").stamp(-8.0, -17.0, ".Y. YYy .y.").stamp(-10.0, -9.0, ".Y. YYy .y.");
}

fn head(pen: &mut Pen, pose: &Pose) {
    let gape = if pose.face.gapes() { 7.0 } else { 0.0 };

    // The skull and the folds of the neck.
    pen.part(blob("-16,-16 14,-16 20,0 21,16 2,22 -18,16 -21,2"), HIDE);
    pen.mark(line("-17,5 -12,12 -5,16", 1.2) + line("-13,0 -10,6", 1.2), Tone(FUR, 2));

    // The lower jaw and the open mouth.
    pen.part(oval(9.0, 13.0 + gape, 10.0, 5.0 + gape * 0.6), HIDE);
    if pose.face.gapes() {
        pen.part(oval(9.0, 16.0, 8.0, 8.5), Tone(RED, 2)).mark(oval(9.0, 23.0, 6.0, 4.0), Tone(PINK, 4));
    }

    // The tusks. The near one has a gold band.
    pen.part(blob("14,8 22,8 24,22 20,38 20,38 16,22"), IVORY);
    pen.part(blob("-3,8 6,8 7,24 3,41 3,41 -2,24"), IVORY).mark(line("-3,21 8,21", 3.0), BRAID);

    // The moustache.
    let bristles =
        polygon("-7,7 -8,14 -4,12 -3,16 0,13 3,16 5,12 8,14 11,9 14,14 17,12 20,15 22,11 26,13 26,5");
    pen.part(oval(2.0, 6.0, 9.5, 6.5) + oval(18.0, 5.0, 8.5, 6.5) + bristles, Tone(SLATE, 6));
    pen.mark(line("11.5,2 11.5,10", 1.0), Tone(SLATE, 2));
    pen.stamp(2.0, 6.5, "..+..+. ....... +..+..+").stamp(19.0, 6.0, "+..+. ..... .+..+");

    // The nose.
    pen.part(blob("5,-3 17,-3 16,2 11,4 6,2"), Tone(INK, 3)).stamp(9.5, -1.5, "ww+");

    eyes(pen, pose.face);
    hat(&mut pen.at(vec2(-1.0, -14.0 - gape * 0.3), -5.0), pose);
}

fn eyes(pen: &mut Pen, face: Face) {
    // The patch over the far eye, and its strap.
    pen.flat(line("-16,-11 0,-13 17,-8", 1.6), Tone::INK).part(oval(14.0, -7.0, 3.6, 3.4), Tone(INK, 2));

    // The near eye.
    pen.part(oval(0.0, -5.0, 4.2, 3.6), if matches!(face, Face::Hurt | Face::Blink) { HIDE } else { IVORY });
    let pupil = match face {
        Face::Calm => "## ## ##",
        Face::Fierce | Face::Shout => "R# ## R#",
        _ => face.eyes()[FAR],
    };
    pen.stamp(0.5, -5.0, pupil);

    // The eyebrow.
    let scowl = if matches!(face, Face::Alarm | Face::Hurt | Face::Out) { -25.0 } else { 16.0 };
    pen.at(vec2(0.0, -9.0), scowl).part(polygon("-8,-4 -1,-2.5 6,-1 6,2 -2,0.5 -7,0"), Tone(SLATE, 7));
}

fn hat(pen: &mut Pen, pose: &Pose) {
    // The plume.
    pen.at(vec2(-6.0, -12.0), 5.0 * pose.ripple(0.0) - pose.wind * 0.3)
        .part(blob("3,2 0,-6 -10,-8 -20,-2 -22,5 -22,5 -15,0 -14,3 -9,-1"), Tone(RED, 4))
        .mark(line("0,-1 -8,-5 -17,-1", 1.0), Tone(RED, 6));

    // The hat and its braid.
    pen.part(blob("-31,5 -31,5 -20,-4 -12,-18 10,-19 19,-6 32,3 32,3 14,0 -10,0"), Tone(INK, 4));
    pen.mark(line("-31,4 -20,-5 -13,-14 -6,-18 5,-18 12,-14 19,-6 32,2", 4.5), Tone::BRASS);

    // The skull and crossbones.
    pen.flat(line("-5,-11 7,-3", 1.2) + line("-5,-3 7,-11", 1.2), Tone(STEEL, 4));
    pen.stamp(1.5, -7.5, ".WWWWW. WWWWWWw W##W##w W##W##w .WW#Ww. .W.W.w.");

    // A speck of gold under the braid.
    pen.flat(disc(vec2(-20.0, -1.0), 0.9), Tone(GOLD, 7));
}
