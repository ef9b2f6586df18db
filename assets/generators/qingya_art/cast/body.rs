//! Limbs and clothes, described for a person of middling height.

use glam::{DAffine3, DVec3};

use super::people::{Accessory, Person};
use super::pose::{Action, Pose};
use crate::materials::strip;
use crate::model::{Fragment, Model, at};
use crate::noise::value_noise;
use crate::palette::*;
use crate::solids::{around, bezier, steps};

/// Heights above the ground, in pixels.
const WAIST: f64 = 20.0;
const SHOULDER: f64 = 27.5;

impl Person {
    pub fn build(&self, model: &mut Model, action: Action) {
        let pose = Pose::of(action, self.weapon, self.girth);
        let hips = at(0, 0, WAIST);
        let spine = DAffine3::from_translation(hips + pose.shift)
            * DAffine3::from_rotation_x(-pose.lean)
            * DAffine3::from_rotation_z(pose.twist)
            * DAffine3::from_translation(-hips);
        model.placed(DVec3::ZERO, self.height, |model| {
            self.legs(model, &pose);
            model.within(spine, |model| {
                self.trunk(model, &pose);
                self.arms(model, &pose);
                for &accessory in self.accessories.iter() {
                    self.accessory(model, accessory, &pose);
                }
                self.weapon.build(model, &pose, action);
            });
        });
        // A head does not shrink with its body, and sits on a whole pixel so that the face holds still.
        let neck = model.frame.transform_point3(spine.transform_point3(at(0, 0.5, 30)) * self.height);
        let snapped = (neck * at(1, 0.5, 1)).round() * at(1, 2, 1) + at(0, 0, 5);
        model.placed(
            model.frame.inverse().transform_point3(snapped),
            self.girth.max(1.0).powf(0.3),
            |model| self.head(model, pose.stream),
        );
    }

    fn legs(&self, model: &mut Model, pose: &Pose) {
        let width = self.girth.sqrt();

        // The legs and shoes.
        for foot in pose.feet.map(|foot| foot * at(width, 1, 1)) {
            let hip = at(foot.x * 0.7, 0, 16) + pose.shift;
            let knee = hip.midpoint(foot) + at(0, 1.0 + foot.z * 0.6 - pose.shift.z * 0.5, 0.5);
            model.tube(&[hip, knee, foot + at(0, 0, 3)], [2.6 * width, 1.6], |fragment: Fragment| {
                if fragment.z - foot.z < 4.5 {
                    INK + 4
                } else if fragment.z > self.hem + pose.shift.z {
                    self.robe
                } else {
                    self.trousers
                }
            });
            model.ellipsoid(foot + at(0, 1.2, 1.2), at(1.8, 3, 1.5), INK + 4);
        }

        // The robe's pleated skirt.
        let stride = (pose.feet[0].y - pose.feet[1].y).abs();
        let skirt = |u: f64, v: f64| {
            let out = around(u);
            let drop = v * (WAIST - self.hem);
            let spread =
                at(4.0 * self.girth + drop * 0.2, 3.2 * self.girth + drop * (0.15 + stride * 0.012), 0);
            let pleat = 1.0 + around(u * 7.0).x * 0.07 * v;
            out * spread * pleat
                + pose.shift * (1.0 - drop / 30.0)
                + at(0, -pose.stream * v * 0.3, WAIST - drop)
        };

        // An apron, the hem's edging and the seam down the front.
        let edging = 1.0 - 1.4 / (WAIST - self.hem);
        model.patch([28, 4], skirt, |fragment: Fragment| match fragment.uv.x - 0.25 {
            -0.11..0.11 if self.accessories.contains(&Accessory::Apron) && fragment.uv.y < 0.8 => PLASTER + 6,
            _ if fragment.uv.y > edging && self.hem < 12.0 => {
                if self.collar == self.skin {
                    self.robe - 1
                } else {
                    self.collar
                }
            }
            -0.02..0.02 => self.robe - 2,
            _ => self.robe,
        });
    }

    fn trunk(&self, model: &mut Model, pose: &Pose) {
        // The sash, a stole, the neck and the collar.
        let cloth = |fragment: Fragment| {
            let lapel = (fragment.z - 23.5) * 0.5 - fragment.x.abs();
            match fragment.z {
                ..21.8 => self.sash,
                _ if self.accessories.contains(&Accessory::Stole) && fragment.z - fragment.x < 28.0 => {
                    if strip(fragment.x + fragment.z, 4).offset == 0 {
                        GOLD + 5
                    } else {
                        RED + 4
                    }
                }
                _ if fragment.y > 0.0 && lapel > 1.5 => self.skin,
                _ if fragment.y > 0.0 && lapel > -0.3 => self.collar,
                _ => self.robe,
            }
        };
        model.within(DAffine3::from_scale(at(self.girth, self.girth * 0.8, 1)), |model| {
            model.lathe(
                DVec3::ZERO,
                &[4.4, 18.6, 4.3, 21.8, 4.9, 25.0, 4.9, 28.0, 2.0, 30.5, 0.0, 31.0],
                cloth,
            );
        });

        // The sash's loose end.
        let knot = at(2, 3.6 * self.girth, 20);
        model.tube(
            &bezier(knot, knot + at(1, 2, -3), knot + at(1.5 + pose.stream * 0.5, 2.4, -7)),
            [0.9, 0.7],
            self.sash,
        );
    }

    fn arms(&self, model: &mut Model, pose: &Pose) {
        let cuff = if self.hem < 9.0 { 2.7 } else { 1.5 };
        for (side, hand) in [-1.0, 1.0].into_iter().zip(pose.hands) {
            let shoulder = at(side * 4.8 * self.girth, 0, SHOULDER);
            let slack = (13.0 - shoulder.distance(hand)).max(0.0).sqrt();
            let elbow = shoulder.midpoint(hand) + at(side * 0.8, -0.7, -0.6) * slack;
            let wrist = hand.move_towards(elbow, cuff + 0.6);

            // The sleeve, the cuff and the hand.
            model.tube(&[shoulder, elbow, wrist], [2.0 * self.girth.sqrt(), cuff], self.robe);
            model.sphere(hand.move_towards(elbow, 1.4), 1.7, self.collar);
            model.sphere(hand, 1.6, self.skin);
        }
    }

    fn accessory(&self, model: &mut Model, accessory: Accessory, pose: &Pose) {
        match accessory {
            Accessory::Basket => {
                let wicker = |fragment: Fragment| STRAW + (3 + strip(fragment.z, 2).offset * 2);
                model.lathe(at(0, -7, 17), &[0, 0, 3, 0, 4, 5, 5, 11, 0, 10], wicker);
                for x in [-3, 0, 3] {
                    model.ellipsoid(at(x, -8, 30 - x % 2), at(1.8, 1.8, 3), LEAF + 5);
                }
            }
            Accessory::Beads => {
                for out in steps(13).map(around) {
                    model.sphere(out * at(5.8, 6.2, 0) + at(0, 1.5, 28.5 - out.y * 3.0), 1.4, RED + 2);
                }
            }
            Accessory::Quiver => {
                model.rod(at(-2, -5, 17), at(4, -5, 29), 1.9, WOOD + 4);
                for x in [4, 6] {
                    model.rod(at(x, -5, 30), at(x + 2, -5, 34), 0.7, PLASTER + 7);
                }
            }
            Accessory::Pelt => {
                let stripes = |fragment: Fragment| {
                    if (fragment.uv.x * 11.0 + value_noise(fragment.z / 2.0, fragment.x / 3.0, 1) * 0.4)
                        .fract()
                        < 0.28
                    {
                        WOOD + 1
                    } else {
                        MAPLE + 5
                    }
                };
                model.ellipsoid(at(0, -1.5, 28), at(10.5, 6.5, 3.6), stripes);
                model.ellipsoid(at(0, -5, 22), at(7.5, 3, 10), |fragment: Fragment| {
                    stripes(Fragment { uv: fragment.uv.with_x(fragment.z / 40.0), ..fragment })
                });
            }
            Accessory::Cape => {
                let straw = |fragment: Fragment| STRAW + (3 + strip(fragment.uv.x * 30.0, 2).offset);
                model.lathe(DVec3::ZERO, &[8.0, 14.0, 6.0, 22.0, 9.0, 22.0, 7.0, 28.0, 2.0, 31.0], straw);
            }
            Accessory::Scarf => {
                model.ellipsoid(at(0, 0, 29.5), at(4.5, 4.2, 1.8), self.sash);
                model.tube(
                    &bezier(
                        at(1, -4, 29),
                        at(3, -8, 28),
                        at(5, -9.0 - pose.stream, 20.0 + pose.stream * 2.0),
                    ),
                    [1.4, 0.8],
                    self.sash,
                );
            }

            // These are drawn with the face or the robe.
            Accessory::Beard | Accessory::LongBeard | Accessory::Apron | Accessory::Stole => {}
        }
    }
}
