//! What is held in the hand.

use glam::DVec3;

use super::pose::{Action, Pose, STRIKE};
use crate::model::{Fragment, Model, at};
use crate::palette::*;
use crate::solids::{around, bezier};

#[derive(Clone, Copy, PartialEq)]
pub enum Weapon {
    None,
    Cane,
    Pole,
    Sword,
    Sabre,
    GreatSabre,
    Knives,
    Needles,
    Staff,
    Spear,
    Bow,
}

/// `belly` is how far the blade curves and widens: 0 for a straight sword.
fn blade(model: &mut Model, hand: DVec3, aim: DVec3, length: f64, belly: f64) {
    let edge = aim.cross(DVec3::X).normalize_or(DVec3::Z);
    let guard = hand + aim * 2.5;
    let tip = hand + aim * length;

    // The grip and the guard.
    model.rod(hand - aim * 3.0, guard, 0.7, RED + 3);
    model.rod(guard - edge * 1.5, guard + edge * 1.5, 0.8, GOLD + 5);

    // The blade's spine, then its flat.
    model.tube(
        &bezier(guard, tip.lerp(guard, 0.4) + edge * belly * 0.5, tip - edge * belly),
        [0.8, 0.55],
        SILVER + 7,
    );
    model.patch(
        [8, 1],
        |u, v| guard.lerp(tip - edge * belly, u) + edge * v * belly * 1.5 * around(u * u / 2.0).y,
        SILVER + 6,
    );
}

/// The streak that a cut leaves in the air.
fn streak(model: &mut Model, reach: f64) {
    let point = |u: f64, v: f64| {
        let out = around(0.23 - u * 0.22);
        at(-5.0 + u * 2.0, 6, 26) + at(0, out.x, out.y * 0.9) * (reach - v * u * 6.0)
    };
    model
        .patch([12, 1], point, |fragment: Fragment| ICE + (3.0 - fragment.uv.x * 3.0 + fragment.uv.y) as i32);
}

impl Weapon {
    pub fn fights(self) -> bool {
        !matches!(self, Self::None | Self::Cane | Self::Pole)
    }

    pub(super) fn build(self, model: &mut Model, pose: &Pose, action: Action) {
        let [hand, other] = pose.hands;
        let aim = pose.aim.normalize();
        let along = |distance: i32| hand + aim * f64::from(distance);
        let frame = if let Action::Attack(frame) = action { Some(frame) } else { None };
        match self {
            Self::None => {}
            Self::Cane => {
                model.rod(along(-21), along(5), 0.8, WOOD + 4);
                model.sphere(along(6), 1.8, WOOD + 5);
            }
            Self::Pole => model.rod(along(-21), along(25), 0.7, LEAF + 5),
            Self::Sword => blade(model, hand, aim, 20.0, 0.0),
            Self::Sabre => blade(model, hand, aim, 17.0, 1.6),
            Self::GreatSabre => blade(model, hand, aim, 21.0, 3.0),
            Self::Knives => {
                blade(model, hand, aim, 11.0, 0.8);
                blade(model, other, aim, 11.0, 0.8);
            }
            // Needles show only from the start of an attack until they are thrown.
            Self::Needles if frame.is_none_or(|frame| frame > STRIKE) => {}
            Self::Needles => {
                for fan in [-1, 0, 1] {
                    let way = aim + at(0, 0, fan) * 0.3;
                    let start = if frame == Some(STRIKE) { 10.0 } else { 1.0 };
                    model.polyline(&[hand + way * start, hand + way * (start + 6.0)], ICE + 0);
                }
            }
            Self::Staff => {
                model.rod(along(-17), along(16), 1, WOOD + 4);
                for end in [-18, 14] {
                    model.rod(along(end), along(end + 3), 1.3, GOLD + 5);
                }
            }
            Self::Spear => {
                // The shaft, the tassel and the head.
                model.rod(along(-20), along(17), 0.7, WOOD + 4);
                model.sphere(along(17), 1.8, RED + 5);
                model.tube(&[along(20), along(26)], [1.3, 0.4], SILVER + 7);
            }
            Self::Bow => {
                let back = DVec3::X.cross(aim);
                let tips = [-13, 13].map(|end| along(end) + back * 4.5);
                for tip in tips {
                    model.tube(&bezier(hand, hand.lerp(tip, 0.6) - back * 3.5, tip), [0.9, 0.6], WOOD + 5);
                }

                // The string, and the arrow while it is drawn.
                let drawn = matches!(frame, Some(1 | 2));
                model.polyline(&[tips[0], if drawn { other } else { tips[0] }, tips[1]], PLASTER + 5);
                if drawn {
                    model.polyline(&[other, other.move_towards(hand + DVec3::Y * 9.0, 19.0)], STRAW + 7);
                }
            }
        }

        if frame == Some(STRIKE)
            && matches!(self, Self::Sword | Self::Sabre | Self::GreatSabre | Self::Staff | Self::Knives)
        {
            streak(model, if self == Self::Knives { 20.0 } else { 27.0 });
        }
    }
}
