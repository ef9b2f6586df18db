//! How the otter fights, carries and gets hurt.

use super::{DUCK, LEAP, STAND};
use crate::cast::rig::moves::{Gait, breathe, tumble};
use crate::cast::rig::{AnimationSet, Face, Held, Pose};

/// The body at each stage of an attack, and the ellipse that the blade sweeps.
struct Stance {
    /// What the names of its animations start with.
    prefix: &'static str,
    coiled: Pose,
    extended: Pose,
    recovered: Pose,
    /// The centre's x and y, the half width and the half height.
    sweep: [i32; 4],
}

const STANCES: [Stance; 3] = [
    Stance {
        prefix: "",
        coiled: STAND.body(-2, 1, -10),
        extended: STAND.body(3, 4, 15).feet([-11, 0, 0], [13, 0, 0]).wind(45),
        recovered: STAND.body(1, 2, 6).feet([-8, 0, 0], [8, 0, 0]).wind(12),
        sweep: [10, -6, 43, 29],
    },
    Stance {
        prefix: "jump",
        coiled: LEAP.body(0, 0, -12),
        extended: LEAP.body(2, 1, 18).feet([-10, -6, 70], [8, -9, 30]).wind(60),
        recovered: LEAP,
        sweep: [10, -6, 43, 33],
    },
    Stance {
        prefix: "duck",
        coiled: DUCK.body(-8, 9, 52),
        extended: DUCK.body(-3, 9, 60).feet([-5, 0, 0], [8, 0, 0]).wind(55),
        recovered: DUCK,
        sweep: [12, 13, 41, 18],
    },
];

pub fn attack(set: &mut AnimationSet) {
    for Stance { prefix, coiled, extended, recovered, sweep } in STANCES {
        let coiled = coiled.face(Face::Fierce);
        let extended = extended.face(Face::Shout);

        // A cut with the cutlass.
        let cut = extended.hands([-12, 6], [13, -1]);
        let follow = extended.hands([-13, 3], [12, 0]).face(Face::Fierce);
        set.once(
            &format!("{prefix}swipe"),
            [
                (coiled.hands([5, 9], [3, -23]).aim(-150), "50ms"),
                (cut.aim(-8).phase(70).smear(sweep, -125, 15, 17), "50ms event 1 sound swish"),
                (follow.aim(12).phase(140).smear(sweep, -75, 45, 14), "50ms event 1"),
                (follow.aim(16).phase(210).smear(sweep, -30, 52, 4), "50ms event 1"),
                (recovered.hands([-6, 10], [12, 3]).aim(-12).phase(280), "80ms"),
            ],
        );

        // A throw of a knife.
        let drawn = coiled.hold(Held::Missile);
        let empty = extended.hold(Held::Nothing);
        set.once(
            &format!("{prefix}toss"),
            [
                (drawn.hands([-5, 10], [15, -11]).aim(-70), "50ms"),
                (drawn.hands([4, 9], [8, -22]).aim(-115).phase(70), "70ms"),
                (empty.hands([-12, 5], [22, -1]).phase(140), "50ms event 2"),
                (empty.hands([-13, 3], [18, 4]).phase(210).face(Face::Fierce), "60ms"),
                (recovered.hold(Held::Nothing).hands([-7, 9], [11, 4]).phase(280), "60ms"),
            ],
        );
    }
}

pub fn carry(set: &mut AnimationSet) {
    let free = STAND.hold(Held::Nothing);
    let laden = free.body(0, 1, 0).hands([-8, -27], [8, -27]);
    let strain = free.face(Face::Fierce);

    // He bends, grips and raises a load over his head.
    set.once(
        "lift",
        [
            (free.body(-2, 5, 25).head_tilt(12).hands([9, 13], [7, 13]), "70ms"),
            (strain.body(-4, 7, 42).head_tilt(15).hands([10, 15], [9, 9]), "110ms"),
            (strain.body(-1, 5, 0).hands([17, 3], [11, 1]).wind(15), "70ms"),
            (strain.body(0, 2, -8).hands([2, -22], [13, -20]).wind(25), "50ms"),
            (laden, "50ms"),
        ],
    );

    // He stands and walks with it.
    set.repeat("lift2", breathe(laden, &["170ms"; 4], 0.9));
    let trudge = Gait { stride: 9.0, lift: 6.0, bounce: 1.0, arm_swing: 0.0 };
    set.repeat(
        "liftwalk",
        trudge.steps(laden.wind(20), &["75ms sound step", "75ms", "75ms", "75ms"].repeat(2)),
    );

    // He throws it.
    let heave = STANCES[0].extended.hold(Held::Nothing).face(Face::Shout);
    set.once(
        "throw",
        [
            (strain.body(-2, 3, -16).hands([-8, -24], [0, -25]), "110ms"),
            (heave.hands([20, 6], [20, -7]).phase(90), "60ms event 1"),
            (heave.body(4, 5, 24).hands([16, 8], [13, 4]).phase(180), "80ms"),
            (free.body(1, 2, 6).phase(270), "60ms"),
        ],
    );
}

pub fn hurt_and_die(set: &mut AnimationSet) {
    let hurt = STAND.face(Face::Hurt);

    // Two ways of being hit.
    let recoil =
        hurt.body(-2, 0, -22).head_tilt(-22).feet([-6, 0, 0], [10, -7, -30]).hands([-10, -3], [14, -2]);
    let winded =
        hurt.body(-6, 3, 30).head_tilt(20).feet([-3, 0, 0], [6, -3, -20]).hands([7, 9], [11, 6]).aim(10);
    for (name, blow) in [("damage1", recoil), ("damage2", winded)] {
        let easing =
            Pose { lean: blow.lean * 0.5, head_tilt: blow.head_tilt * 0.5, ..hurt.body(-2, 2, 0).phase(180) };
        set.once(
            name,
            [
                (blow.face(Face::Alarm).wind(70), "60ms event 1"),
                (blow.wind(45).phase(90), "90ms event 1"),
                (easing, "80ms"),
                (STAND.body(-1, 1, 0).face(Face::Fierce).phase(270), "70ms"),
            ],
        );
    }

    // He tumbles through the air.
    let flung =
        hurt.hold(Held::Nothing).feet([-9, -3, 50], [11, -6, -20]).hands([-13, -4], [14, -4]).wind(55);
    set.repeat("falldeath", tumble(flung));

    // He is thrown off spikes, and lands on his back.
    let limp = flung.face(Face::Out).wind(-15);
    let lying = limp.spin(-90).body(-17, -6, 0).hands([1, 12], [1, 12]).wind(-80).phase(200);
    set.once(
        "spikedeath",
        [
            (flung.face(Face::Alarm).body(0, -4, 0).stretch(112).wind(90), "90ms"),
            (flung.body(0, -10, -8).feet([-8, -14, 50], [11, -18, -20]).phase(90), "140ms"),
            (limp.spin(-35).wind(-40).body(0, -7, 0).feet([-4, -8, 40], [10, -12, 0]), "90ms"),
            (limp.spin(-70).wind(-70).body(-7, -6, 0).feet([-4, -6, 30], [3, -10, 0]), "80ms"),
            (lying.feet([-12, -7, 0], [-5, -11, 0]), "90ms"),
            (lying.feet([-20, -6, 20], [-16, -8, 0]), "500ms"),
        ],
    );
}
