//! How the otter stands and gets about.

use glam::{Vec2, vec2};

use super::{DUCK, LEAP, STAND};
use crate::cast::rig::moves::{breathe, cycle};
use crate::cast::rig::{AnimationSet, FAR, Face, Held, NEAR, Pose};

/// One foot through the run: it lands, bears, drives, kicks up behind and reaches again.
const STRIDE: [[i32; 3]; 10] = [
    [13, -1, -20],
    [5, 0, 0],
    [-4, 0, 0],
    [-13, -4, 45],
    [-17, -9, 85],
    [-15, -13, 110],
    [-8, -11, 85],
    [2, -9, 45],
    [11, -10, 5],
    [16, -6, -25],
];
/// How far the hips sink in each frame of one pace.
const BOUNCE: [i32; 5] = [1, 3, 1, -1, -2];

pub fn stand(set: &mut AnimationSet) {
    // Two breaths, with a blink at the end of the second.
    let breaths = breathe(STAND, &["130ms"; 8], 1.4);
    let blink = (breaths[7].0.face(Face::Blink), "130ms");
    set.repeat("stand", breaths.iter().chain(&breaths[..7]).copied().chain([blink]));

    // Left idle, he twirls his cutlass and admires it.
    let flourish = STAND.hands([-3, 12], [15, 0]);
    let admire = STAND.body(-1, 0, -5).head_tilt(-10).hands([-3, 12], [17, 1]).aim(-72);
    let twirl = (0..8).map(|step| {
        let aim = -20 + step % 4 * 90;
        let pose = flourish.aim(aim).phase(step % 4 * 90).smear([20, -6, 28, 28], aim - 110, aim - 8, 5);
        (pose, "60ms")
    });
    let admiring =
        [(admire, "450ms"), (admire.face(Face::Blink).phase(90), "130ms"), (admire.phase(180), "350ms")];
    set.once(
        "idle",
        [(flourish.aim(-65), "200ms")].into_iter().chain(twirl).chain(admiring).chain([(STAND, "150ms")]),
    );

    set.repeat("duck", cycle(DUCK, &["170ms"; 4], |pose, _| pose));
    let gaze = STAND.body(1, 0, -8).head_tilt(-32).hands([-3, 12], [8, 12]).aim(15);
    set.repeat("lookup", cycle(gaze, &["170ms"; 4], |pose, _| pose));

    // At an edge he whirls his arms for balance.
    let brink =
        STAND.head_tilt(14).face(Face::Alarm).hold(Held::Nothing).feet([-12, -7, 50], [2, 0, 0]).wind(40);
    let windmill = |pose: Pose, turn: Vec2| Pose {
        lean: 14.0 + 7.0 * turn.y,
        hands: [vec2(-10.0, -1.0) + turn * vec2(4.0, 9.0), vec2(12.0, 1.0) - turn * vec2(3.0, 8.0)],
        feet: [pose.feet[NEAR] - Vec2::Y * 3.0 * turn.y, pose.feet[FAR]],
        ..pose
    };
    set.repeat("teeter", cycle(brink, &["80ms"; 6], windmill));
}

pub fn run_and_jump(set: &mut AnimationSet) {
    let stride = |pose: Pose, turn: Vec2| {
        let frame = (pose.phase / 36.0).round() as usize;
        Pose {
            hands: [
                vec2(-1.0 - 10.0 * turn.x, 9.0 - 3.0 * turn.x.abs()),
                vec2(8.0 + 4.0 * turn.x, 7.0 - 2.0 * turn.x),
            ],
            aim: -42.0 - 10.0 * turn.x,
            phase: pose.phase * 2.0,
            ..pose.body(-2, BOUNCE[frame % 5], 15).feet(STRIDE[frame], STRIDE[(frame + 5) % 10])
        }
    };
    let cues = ["55ms sound step", "55ms", "55ms", "55ms", "55ms"].repeat(2);
    set.repeat("walk", cycle(STAND.wind(52), &cues, stride));

    let launch = STAND.body(0, -1, 3).stretch(110).head_tilt(-12).feet([-6, 0, 65], [2, -1, 55]).wind(-25);
    let rise = launch.feet([-6, 0, 70], [8, -9, 20]).hands([-7, 11], [15, -3]).aim(-58);
    set.once(
        "jump",
        [
            (launch.hands([-5, 13], [10, 4]), "60ms"),
            (rise.phase(90), "100ms"),
            (rise.stretch(104).wind(-5).phase(180).hands([-9, 8], [14, -1]), "100ms"),
            (LEAP.phase(270), "90ms"),
        ],
    );

    let drop =
        LEAP.body(0, 0, -3).head_tilt(8).feet([-5, -1, 45], [7, -4, 25]).hands([-12, -5], [15, -1]).wind(85);
    set.repeat("fall", cycle(drop, &["70ms"; 4], |pose, _| pose));

    let squash = STAND.body(-1, 7, 18).stretch(82).hands([-9, 8], [12, 6]).aim(-25);
    set.once(
        "land",
        [
            (squash.wind(35).face(Face::Blink), "60ms"),
            (squash.body(-1, 4, 10).stretch(92).phase(120), "50ms"),
            (STAND.body(0, 1, 3).wind(-8).phase(240), "50ms"),
        ],
    );
}

pub fn climb_and_swim(set: &mut AnimationSet) {
    // On a ladder.
    let rungs = |pose: Pose, turn: Vec2| Pose {
        shift: vec2(turn.x, 0.0),
        hands: [vec2(-8.0, -18.0 + 7.0 * turn.x), vec2(8.0, -18.0 - 7.0 * turn.x)],
        feet: [vec2(-7.0, -4.0 - 4.0 * turn.x), vec2(7.0, -4.0 + 4.0 * turn.x)],
        ..pose
    };
    let cues = ["70ms sound climb", "70ms", "70ms", "70ms"].repeat(2);
    let climb = cycle(STAND.hold(Held::Ladder), &cues, rungs);
    set.repeat("climb", climb.iter().copied());
    set.repeat("climbdown", climb.iter().rev().copied());
    set.repeat("climbidle", cycle(climb[1].0, &["200ms"; 4], |pose, _| pose));

    // On a rope.
    let free = STAND.hold(Held::Nothing);
    let hang =
        free.body(7, 2, 0).head_tilt(-8).hands([-1, -29], [-12, -30]).feet([3, 0, 35], [16, -4, 10]).wind(30);
    set.repeat("swing", cycle(hang, &["110ms"; 4], |pose, _| pose));

    // Upright poses, laid forward by their spin.
    let glide = free.spin(78).body(0, -5, 0).head_tilt(-62).wind(-55).feet([-3, -2, 60], [1, -2, 60]);
    let stroke = |pose: Pose, turn: Vec2| Pose {
        hands: [vec2(11.0 + 5.0 * turn.y, -11.0 * turn.x), vec2(6.0 - 3.0 * turn.y, 12.0 * turn.x)],
        feet: [pose.feet[NEAR] + Vec2::X * 6.0 * turn.y, pose.feet[FAR] - Vec2::X * 6.0 * turn.y],
        ..pose
    };
    set.repeat("swim", cycle(glide, &[&["80ms sound swim"][..], &["80ms"; 7]].concat(), stroke));

    // Treading water.
    let paddle = |pose: Pose, turn: Vec2| Pose {
        shift: Vec2::Y * turn.y,
        hands: [vec2(-9.0 - 3.0 * turn.x, 6.0 + 2.0 * turn.y), vec2(10.0 + 3.0 * turn.x, 6.0 + 2.0 * turn.y)],
        feet: [pose.feet[NEAR] + turn * 3.5, pose.feet[FAR] - turn * 3.5],
        ..pose
    };
    set.repeat("tread", cycle(free.feet([-4, -4, 50], [5, -4, 40]).wind(25), &["110ms"; 6], paddle));
}
