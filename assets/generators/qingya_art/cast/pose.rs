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

/// For each frame of an attack: the weapon hand, the other hand, and the aim.
type Swing = [[[i32; 3]; 3]; 6];

#[rustfmt::skip]
const CUT: Swing = [
    [[-6, 7, 22], [7, 3, 23], [0, 2, 2]],    [[-10, 1, 32], [5, 7, 25], [-1, -1, 3]], [[-8, -2, 38], [4, 9, 27], [0, -3, 2]],
    [[-3, 13, 26], [9, -6, 26], [0, 9, 2]],  [[-6, 10, 19], [9, -6, 28], [-4, 6, 1]] ,  [[-5, 7, 20], [8, 0, 22], [0, 3, 1]],
];
#[rustfmt::skip]
const THRUST: Swing = [
    [[-6, 1, 21], [-3, 8, 23], [1, 7, 2]],   [[-7, -4, 22], [-4, 5, 23], [1, 9, 1]],  [[-7, -7, 23], [-5, 3, 23], [0, 9, 0]],
    [[-3, 8, 25], [-2, 13, 25], [0, 9, 1]],  [[-3, 7, 24], [-2, 12, 24], [0, 9, 0]],  [[-6, 2, 21], [-3, 8, 23], [1, 7, 2]],
];
#[rustfmt::skip]
const SHOOT: Swing = [
    [[-3, 8, 22], [1, 5, 22], [0, 2, 4]],    [[-2, 12, 28], [0, 7, 28], [0, 0, 1]],   [[-2, 13, 29], [2, 0, 30], [0, 0, 1]],
    [[-2, 14, 29], [7, -5, 31], [0, 0, 1]],  [[-2, 13, 28], [9, -5, 28], [0, 1, 6]],  [[-4, 8, 22], [7, 0, 21], [0, 2, 4]],
];

impl Pose {
    pub fn of(action: Action, weapon: Weapon, girth: f64) -> Self {
        let side = 3.0 + 4.6 * girth;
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
        let (swing, drive) = match weapon {
            Weapon::Bow => (SHOOT, 0.2),
            Weapon::Spear => (THRUST, 1.0),
            _ => (CUT, 1.0),
        };
        let [hand, other, aim] = swing[frame].map(|[x, y, z]| at(x, y, z));
        let lunge = [0.0, -0.3, -0.5, 1.0, 0.9, 0.25][frame] * drive;
        Self {
            shift: at(0, lunge * 7.0, -1.0 - f64::abs(lunge) * 3.0),
            lean: lunge * 0.25,
            twist: -lunge * 0.25,
            hands: [hand, other].map(|hand| hand * at(girth.sqrt(), 1, 1)),
            feet: [at(-1, 5.0 + lunge.max(0.0) * 9.0, 0), at(1, -6, 0)],
            aim,
            stream: lunge * 4.0,
        }
    }
}
