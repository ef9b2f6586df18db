//! Commodore Tusk, and how he moves.

mod body;

use glam::Vec2;

use super::rig::moves::{Gait, add_hit_and_dying, breathe, cycle};
use super::rig::{AnimationSet, Face, Held, Pose};

const REST: Pose = Pose::REST.feet([-16, 0, 0], [13, 0, 0]).hands([-21, 8], [17, 19]).aim(-112);
const BRACED: Pose = REST.feet([-22, 0, 0], [20, 0, 0]).face(Face::Fierce);
const OVERHEAD: Pose = BRACED.body(-4, 0, -12).head_tilt(-8).hands([-13, -27], [20, 2]).aim(-140);

pub fn set() -> AnimationSet {
    let mut set = AnimationSet::new("boss", [256, 192], body::draw).facing_left();
    set.repeat("idle", breathe(REST, &["160ms"; 6], 2.5));
    let stomp = Gait { stride: 12.0, lift: 7.0, bounce: 2.0, arm_swing: 3.0 };
    set.repeat("walk", stomp.steps(REST.body(0, 0, 3).wind(8), &["110ms"; 8]));
    threaten(&mut set);
    attack(&mut set);

    // Stunned, he slumps and sways.
    let slumped = BRACED.body(-2, 6, 4).stretch(94).hands([-12, 25], [10, 27]).aim(175).face(Face::Out);
    let sway =
        |pose: Pose, turn: Vec2| Pose { lean: 5.0 + 4.0 * turn.x, head_tilt: 8.0 + 8.0 * turn.y, ..pose };
    set.repeat("stunned", cycle(slumped, &["120ms"; 6], sway));

    let struck =
        REST.body(-5, 0, -12).head_tilt(-18).feet([-16, 0, 0], [18, -7, -25]).hands([-18, 6], [22, -6]);
    add_hit_and_dying(&mut set, REST, struck.aim(-116).wind(25));
    set
}

fn threaten(set: &mut AnimationSet) {
    // He breathes in, then bellows and shakes.
    let inhale = BRACED.body(0, 5, 10).stretch(94).head_tilt(14).hands([-21, 10], [10, 20]);
    let bellow = BRACED.body(1, -1, -9).stretch(105).face(Face::Shout).hands([-18, -14], [22, -14]).aim(-120);
    let shake = [
        (bellow.head_tilt(-16).wind(25).phase(90), "80ms"),
        (bellow.head_tilt(-22).body(0, -1, -11).wind(15), "80ms"),
    ];
    let start = [(inhale, "180ms"), (bellow.head_tilt(-10), "80ms sound boss_roar")];
    set.once("roar", start.into_iter().chain(shake.repeat(4)).chain([(BRACED, "120ms")]));

    // He paws the ground before he charges.
    let low = BRACED.body(-4, 4, 20).head_tilt(10).hands([-14, 14], [10, 16]).aim(-160);
    let paw = [
        (low.feet([-4, -8, -10], [18, 0, 0]), "110ms"),
        (low.feet([-14, 0, 0], [18, 0, 0]).phase(120), "70ms"),
        (low.feet([-33, -8, 50], [18, 0, 0]).phase(240).smear([-26, 36, 26, 18], 70, 175, 5), "110ms"),
    ];
    set.once("warn", paw.repeat(2));
    let gallop = Gait { stride: 19.0, lift: 12.0, bounce: 2.5, arm_swing: 6.0 };
    set.repeat("charge", gallop.steps(low.body(-6, 1, 26).face(Face::Shout).wind(40), &["60ms"; 8]));
}

fn attack(set: &mut AnimationSet) {
    // He swings the anchor over his head.
    let swung = BRACED.body(14, 4, 14).feet([-12, 0, 0], [30, 0, 0]).face(Face::Shout).wind(30);
    set.once(
        "strike",
        [
            (BRACED.body(-2, 3, -4).hands([-16, 0], [16, 12]).aim(-135), "110ms"),
            (OVERHEAD, "190ms"),
            (OVERHEAD.body(-6, 2, -17).aim(-155).phase(90), "190ms"),
            (
                swung.hands([43, 24], [-2, 22]).aim(-2).smear([14, 4, 92, 84], -120, 8, 30),
                "70ms event 1 sound swish",
            ),
            (
                swung.hands([43, 27], [-4, 22]).aim(10).phase(90).smear([14, 4, 92, 70], -40, 32, 11),
                "100ms event 1",
            ),
            (swung.hands([40, 28], [-4, 22]).aim(12).phase(180).face(Face::Fierce), "200ms"),
            (BRACED.body(3, 3, 7).hands([10, 24], [8, 22]).aim(-20), "110ms"),
            (REST, "100ms"),
        ],
    );

    // He lights a bomb and lobs it.
    let lit = BRACED.hold(Held::Fire);
    let cocked = lit.body(-4, 2, -12).hands([-21, 8], [20, -20]);
    set.once(
        "shoot",
        [
            (lit.hands([-21, 8], [22, 12]), "140ms sound fuse"),
            (cocked.phase(70), "180ms"),
            (cocked.body(-5, 4, -16).phase(140), "180ms"),
            (BRACED.body(0, -1, 0).face(Face::Shout).hands([-21, 8], [10, -38]), "80ms event 1 sound throw"),
            (BRACED.body(3, 2, 10).hands([-21, 8], [27, -4]).wind(15), "140ms"),
            (REST, "120ms"),
        ],
    );

    // He leaps, and lands with the anchor first.
    let airborne = OVERHEAD.feet([-18, -5, 40], [18, -11, 10]).face(Face::Shout).wind(45);
    set.repeat("leap", cycle(airborne, &["90ms"; 3], |pose, _| pose));
    let landed = swung.body(9, 7, 20).stretch(88).hands([40, 30], [8, 22]).aim(14);
    set.once(
        "slam",
        [
            (landed.smear([10, 24, 88, 100], -105, 12, 28), "70ms event 1 sound boss_slam"),
            (landed.body(9, 8, 22).wind(5).phase(90).face(Face::Hurt), "110ms"),
            (landed.body(9, 6, 18).stretch(94).aim(18).phase(180).face(Face::Fierce), "260ms"),
            (BRACED.body(3, 4, 8).hands([10, 24], [8, 22]).aim(-20), "130ms"),
            (REST, "100ms"),
        ],
    );
}
