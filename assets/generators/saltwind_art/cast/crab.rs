//! The crab. Only its shell is in the SHELL ramp, which variants recolour.

use glam::{Vec2, vec2};

use super::rig::moves::{add_hit_and_dying, breathe, cycle};
use super::rig::shape::{blob, line, oval, polygon};
use super::rig::{AnimationSet, FAR, Face, Limb, NEAR, Pen, Pose, Tone};
use crate::palette::{CREAM, SHELL, STEEL};

const ARMOUR: Tone = Tone(SHELL, 4);
const BELLY: Tone = Tone(CREAM, 5);

/// Its hands are its claws, from the middle of its body, and its head tilt is how far they gape.
const REST: Pose = Pose::REST.hands([-14, 3], [13, 3]).aim(-62).head_tilt(14);

pub fn set() -> AnimationSet {
    let mut set = AnimationSet::new("crab", [96, 64], draw).facing_left();
    let clack = |(pose, cue): (Pose, _)| (Pose { head_tilt: 16.0 + 14.0 * pose.ripple(0.0), ..pose }, cue);
    set.repeat("idle", breathe(REST, &["130ms"; 6], 1.5).into_iter().map(clack));

    let scuttle = |pose: Pose, turn: Vec2| Pose {
        feet: [turn * 3.0, turn * -3.0],
        shift: Vec2::Y * -turn.y.abs(),
        hands: [pose.hands[NEAR] + Vec2::Y * turn.x, pose.hands[FAR] - Vec2::Y * turn.x],
        ..pose
    };
    set.repeat("walk", cycle(REST, &["65ms"; 6], scuttle));

    // It raises its claw, then lunges and pinches.
    let raised = REST.face(Face::Fierce).body(-3, -1, -12).hands([-15, 2], [15, -10]).aim(-70).head_tilt(50);
    let lunge = REST.face(Face::Shout).body(6, 1, 8).hands([-14, -2], [20, -3]).aim(-8);
    set.once(
        "strike",
        [
            (raised.body(-1, 1, -5).hands([-15, 2], [15, -4]).head_tilt(30), "90ms"),
            (raised, "170ms"),
            (raised.body(-4, -1, -14).head_tilt(62), "170ms"),
            (lunge.head_tilt(45).smear([14, 0, 30, 26], -85, 0, 9), "50ms event 1 sound pinch"),
            (lunge.head_tilt(0), "110ms event 1"),
            (REST.body(3, 1, 4).hands([-15, 0], [18, 1]).aim(-30).head_tilt(4), "130ms"),
            (REST, "100ms"),
        ],
    );

    add_hit_and_dying(&mut set, REST, REST.body(-4, -2, -16).hands([-17, -4], [16, -2]).head_tilt(45));
    set
}

fn draw(pen: &mut Pen, pose: &Pose) {
    let centre = vec2(0.0, 2.0) + pose.shift;

    // Six legs.
    for (number, spread) in [8.0, -8.0, 14.0, -14.0, 20.0, -20.0].into_iter().enumerate() {
        let step = pose.feet[number.div_ceil(2) % 2];
        let tip = vec2(spread + step.x + pose.shift.x * 0.4, 13.4 + step.y.min(0.0));
        let leg =
            Limb::reach(centre + vec2(spread * 0.45, 3.0), tip, 4.0 + spread.abs() * 0.2, -spread.signum());
        pen.far().part(leg.shape([1.8, 1.9, 0.7]), ARMOUR);
    }

    // The eye stalks, the spiked shell and the belly.
    let mut body = pen.at(centre, pose.lean);
    body.part(line("-3,-6 -4,-14", 2.4) + line("5,-6 6,-14", 2.4), ARMOUR);
    let spikes = polygon("-10,-5 -16,-6 -13,0 13,0 16,-6 10,-5 10,-10 5,-7 -5,-7 -10,-10");
    body.part(blob("-12,-8 0,-10 12,-8 16,0 9,8 -9,8 -16,0") + spikes, ARMOUR);
    body.mark(blob("-13,4 0,2 14,3 10,10 -10,10"), BELLY);

    // Spots on the shell.
    body.mark(
        oval(-6.0, -4.0, 2.0, 1.2) + oval(-1.0, -6.0, 1.2, 1.0) + oval(-9.0, -1.0, 1.0, 1.0),
        Tone(SHELL, 6),
    );

    // The mouth.
    let mouth = if pose.face.gapes() {
        ".#######. #WrWrWrW# #rrrrrrr# .#rPPPr#. ..#####.."
    } else {
        ".#######. #WwWwWwW# .#######."
    };
    body.stamp(2.5, 1.5, mouth);

    eye(&mut body.at(vec2(-4.0, -13.0), 0.0), pose.face, 1.0);
    eye(&mut body.at(vec2(5.0, -13.0), 0.0), pose.face, -1.0);

    // The arms and claws. The rear claw is mirrored and smaller.
    for (side, scale) in [vec2(-0.72, 0.72), Vec2::ONE].into_iter().enumerate() {
        let wrist = centre + pose.hands[side];
        let arm = Limb::reach(centre + vec2(11.0 * scale.x.signum(), 2.0), wrist, 4.0, scale.x.signum());
        pen.part(arm.shape([2.0, 2.2, 2.2]), ARMOUR);
        claw(&mut pen.at(wrist, 0.0).scaled(scale).at(Vec2::ZERO, [-65.0, pose.aim][side]), pose.head_tilt);
    }
}

/// `inward` is the way to the other eye, towards which the lid scowls.
fn eye(pen: &mut Pen, face: Face, inward: f32) {
    let pupil = match face {
        Face::Out | Face::Hurt => "#..# .##. .##. #..#",
        Face::Alarm => "## ##",
        _ => ".... .... ..## ..##",
    };
    pen.part(oval(0.0, 0.0, 3.8, 4.2), Tone(STEEL, 7)).stamp(0.0, 0.0, pupil);

    // The lid.
    if !matches!(face, Face::Out | Face::Hurt | Face::Alarm) {
        let scowl = if face == Face::Calm { 12.0 } else { 30.0 };
        pen.at(Vec2::NEG_Y * 2.0, scowl * inward).part(blob("-4,0 -4,0 -3,-3 3,-3 4,0 4,0"), ARMOUR);
    }
}

fn claw(pen: &mut Pen, gape: f32) {
    // The lower finger.
    let mut finger = pen.at(vec2(5.0, 2.0), gape * 0.8);
    finger.part(blob("-1,-2 5,0 11,-1.5 11,-1.5 7,4 0,4"), ARMOUR).mark(oval(11.0, 0.0, 3.5, 4.0), BELLY);

    // The palm and the upper finger.
    let mut palm = pen.at(Vec2::X, -gape * 0.25);
    palm.part(blob("-2,-4 5,-8 13,-5 16,1 16,1 10,-1.5 7,1 5,6 -2,4"), ARMOUR);
    palm.mark(oval(16.0, 0.0, 3.5, 5.0), BELLY).mark(oval(4.0, -3.5, 2.2, 1.2), Tone(SHELL, 6));
}
