//! Where the hands, feet and weapon are in each frame. A body faces along y, and its weapon hand is at -x.

use glam::DVec3;

use super::weapons::Weapon;
use crate::model::at;
use crate::solids::around;

#[derive(Clone, Copy)]
pub enum Action {
    Stand,
    Walk(usize),
    Attack(usize),
}

/// The frame of an attack in which the blow lands.
pub const STRIKE: usize = 3;

pub struct Pose {
    /// How far the hips have moved.
    pub shift: DVec3,
    /// Forwards and about the spine, in radians.
    pub lean: f64,
    pub twist: f64,
    pub hands: [DVec3; 2],
    pub feet: [DVec3; 2],
    /// Where the weapon points.
    pub aim: DVec3,
    /// How far hair and cloth stream behind.
    pub stream: f64,
}

/// One frame of an attack.
struct SwingFrame {
    weapon_hand: [i32; 3],
    other_hand: [i32; 3],
    aim: [i32; 3],
}

type Swing = [SwingFrame; 6];

const CUT: Swing = [
    SwingFrame { weapon_hand: [-6, 7, 22], other_hand: [7, 3, 23], aim: [0, 2, 2] },
    SwingFrame { weapon_hand: [-10, 1, 32], other_hand: [5, 7, 25], aim: [-1, -1, 3] },
    SwingFrame { weapon_hand: [-8, -2, 38], other_hand: [4, 9, 27], aim: [0, -3, 2] },
    SwingFrame { weapon_hand: [-3, 13, 26], other_hand: [9, -6, 26], aim: [0, 9, 2] },
    SwingFrame { weapon_hand: [-6, 10, 19], other_hand: [9, -6, 28], aim: [-4, 6, 1] },
    SwingFrame { weapon_hand: [-5, 7, 20], other_hand: [8, 0, 22], aim: [0, 3, 1] },
];

const THRUST: Swing = [
    SwingFrame { weapon_hand: [-6, 1, 21], other_hand: [-3, 8, 23], aim: [1, 7, 2] },
    SwingFrame { weapon_hand: [-7, -4, 22], other_hand: [-4, 5, 23], aim: [1, 9, 1] },
    SwingFrame { weapon_hand: [-7, -7, 23], other_hand: [-5, 3, 23], aim: [0, 9, 0] },
    SwingFrame { weapon_hand: [-3, 8, 25], other_hand: [-2, 13, 25], aim: [0, 9, 1] },
    SwingFrame { weapon_hand: [-3, 7, 24], other_hand: [-2, 12, 24], aim: [0, 9, 0] },
    SwingFrame { weapon_hand: [-6, 2, 21], other_hand: [-3, 8, 23], aim: [1, 7, 2] },
];

const SHOOT: Swing = [
    SwingFrame { weapon_hand: [-3, 8, 22], other_hand: [1, 5, 22], aim: [0, 2, 4] },
    SwingFrame { weapon_hand: [-2, 12, 28], other_hand: [0, 7, 28], aim: [0, 0, 1] },
    SwingFrame { weapon_hand: [-2, 13, 29], other_hand: [2, 0, 30], aim: [0, 0, 1] },
    SwingFrame { weapon_hand: [-2, 14, 29], other_hand: [7, -5, 31], aim: [0, 0, 1] },
    SwingFrame { weapon_hand: [-2, 13, 28], other_hand: [9, -5, 28], aim: [0, 1, 6] },
    SwingFrame { weapon_hand: [-4, 8, 22], other_hand: [7, 0, 21], aim: [0, 2, 4] },
];

impl Pose {
    pub fn of(action: Action, weapon: Weapon, girth: f64) -> Self {
        let side = 3.0 + 4.6 * girth;

        // At rest: the hands, and where the weapon points.
        let (hands, aim) = match weapon {
            Weapon::None => ([at(-2, 5.0 * girth, 21), at(2, 5.0 * girth, 21)], DVec3::Z),
            Weapon::Staff | Weapon::Spear | Weapon::Pole | Weapon::Cane => {
                ([at(-side - 2.0, 3, 22), at(side, 1, 17)], DVec3::Z)
            }
            Weapon::Bow => ([at(-side, 2, 18), at(side, 1, 17)], at(-0.1, 0.5, 1)),
            _ => ([at(-side, 2, 18), at(side, 1, 17)], at(-0.8, 0.0, -0.6)),
        };
        let rest = Self {
            shift: DVec3::ZERO,
            lean: 0.0,
            twist: 0.0,
            hands,
            feet: [at(-3, 0, 0), at(3, 0, 0)],
            aim,
            stream: 0.0,
        };
        match action {
            Action::Stand => rest,
            Action::Walk(frame) => rest.walking(around(frame as f64 / 6.0)),
            Action::Attack(frame) => Self::attacking(frame, weapon, girth),
        }
    }

    /// `phase` is a point on the unit circle, which goes round once in two paces.
    fn walking(self, phase: DVec3) -> Self {
        let foot = |side: f64| at(side * 2.7, side * phase.x * 6.5, (-side * phase.y).max(0.0) * 3.5);
        Self {
            shift: at(0, 0, -phase.x.abs().floor()),
            lean: 0.08,
            twist: -phase.x * 0.14,
            hands: [self.hands[0] + at(0, phase.x * 2.5, 0.5), self.hands[1] + at(0, -phase.x * 4.5, 1)],
            feet: [foot(-1.0), foot(1.0)],
            stream: 1.5 + phase.y,
            ..self
        }
    }

    fn attacking(frame: usize, weapon: Weapon, girth: f64) -> Self {
        // `drive` is how much of the body goes into the blow.
        let (swing, drive) = match weapon {
            Weapon::Bow => (SHOOT, 0.2),
            Weapon::Spear => (THRUST, 1.0),
            _ => (CUT, 1.0),
        };
        let SwingFrame { weapon_hand, other_hand, aim } = swing[frame];
        let point = |[x, y, z]: [i32; 3]| at(x, y, z);
        let lunge = [0.0, -0.3, -0.5, 1.0, 0.9, 0.25][frame] * drive;
        Self {
            shift: at(0, lunge * 7.0, -1.0 - f64::abs(lunge) * 3.0),
            lean: lunge * 0.25,
            twist: -lunge * 0.25,
            hands: [weapon_hand, other_hand].map(|hand| point(hand) * at(girth.sqrt(), 1, 1)),
            feet: [at(-1, 5.0 + lunge.max(0.0) * 9.0, 0), at(1, -6, 0)],
            aim: point(aim),
            stream: lunge * 4.0,
        }
    }
}
