//! The otter corsair.

mod body;
mod combat;
mod head;
mod travel;

use super::rig::{AnimationSet, Pose, Tone};
use crate::palette::{CREAM, FUR, RED};

const PELT: Tone = Tone(FUR, 5);
const BIB: Tone = Tone(CREAM, 6);
const SILK: Tone = Tone(RED, 4);

const STAND: Pose = Pose::REST.feet([-8, 0, 0], [6, 0, 0]).hands([-3, 12], [10, 7]).aim(-52);
const DUCK: Pose =
    STAND.body(-7, 9, 58).stretch(66).feet([-7, 0, 0], [4, 0, 0]).hands([-9, 9], [14, 1]).aim(-20).wind(36);
const LEAP: Pose = STAND.body(0, 0, 6).feet([-6, -5, 45], [8, -9, 10]).hands([-10, 4], [11, 2]).wind(25);

pub fn set() -> AnimationSet {
    let mut set = AnimationSet::new("hero", [128, 96], body::draw);
    travel::stand(&mut set);
    travel::run_and_jump(&mut set);
    travel::climb_and_swim(&mut set);
    combat::attack(&mut set);
    combat::carry(&mut set);
    combat::hurt_and_die(&mut set);
    set
}
