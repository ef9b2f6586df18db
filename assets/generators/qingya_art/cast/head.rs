//! Heads, about their own centres.

use glam::{DAffine3, DVec3};

use super::people::{Accessory, Hair, Person};
use crate::materials::strip;
use crate::model::{Fragment, Model, at};
use crate::palette::*;
use crate::solids::bezier;

impl Person {
    pub(super) fn head(&self, model: &mut Model, stream: f64) {
        // Tipped back, since we look down on it, and turned towards us so that both eyes show.
        let forward = model.frame.y_axis.normalize();
        let turn = if forward.y > 0.0 { forward.x * 0.3 } else { 0.0 };
        model.within(DAffine3::from_rotation_z(turn) * DAffine3::from_rotation_x(0.3), |model| {
            self.face(model);
            self.hairdo(model, stream);
        });
    }

    fn face(&self, model: &mut Model) {
        let Person { hair_style: style, hair_color: hair, .. } = *self;
        let bearded = self.accessories.contains(&Accessory::Beard);
        model.ellipsoid(DVec3::ZERO, at(5.2, 5, 5.3), |fragment: Fragment| match fragment.z {
            ..-1.6 if style == Hair::Masked => INK + 5,
            ..-3.2 if bearded => hair,
            _ => self.skin,
        });
        self.features(model);

        // The beard.
        if self.accessories.contains(&Accessory::LongBeard) {
            model.tube(&[at(0, 3.6, -4.4), at(0, 4, -8), at(0, 2.8, -13)], [2.4, 0.6], hair + 1);
        } else if bearded {
            model.ellipsoid(at(0, 3, -5), at(2.2 * self.girth, 2.2, 2.4), hair);
        }
    }

    /// Placed by the pixel, since they are too small to survive being turned.
    fn features(&self, model: &mut Model) {
        let Person { hair_style: style, hair_color: hair, .. } = *self;
        let forward = model.frame.y_axis;
        if forward.y < 0.0 {
            return;
        }
        let front = model.frame.inverse().transform_vector3(at(0.5, 7, 3));
        let mut dot =
            |x: i32, y, color| model.dot(front, (if forward.x > 0.0 { x } else { -1 - x }, y), color);

        // The eyes, and on a bald head the eyebrows.
        for (x, outwards) in [(-1, -1), (2, 1)] {
            dot(x, 0, INK + 1);
            dot(x, 1, if hair == PLASTER + 6 { self.skin - 2 } else { WOOD + 2 });
            if style == Hair::Bald {
                for x in [x, x + outwards] {
                    dot(x, -2, hair);
                }
            }
        }

        // The mouth.
        if style != Hair::Masked {
            dot(1, 3, self.skin - 2);
        }
    }

    fn hairdo(&self, model: &mut Model, stream: f64) {
        let Person { hair_style: style, hair_color: hair, .. } = *self;
        if style == Hair::Bald {
            return;
        }

        // The hair over the skull, cut away for the face.
        model.ellipsoid(at(0, -0.4, 0.6), at(5.9, 5.7, 5.6), |fragment: Fragment| match style {
            Hair::Headcloth(cloth) if fragment.z > 2.2 + fragment.y * 0.12 => cloth,
            _ if fragment.y > 0.2 && fragment.z < 3.4 - fragment.x.powi(2) * 0.09 || fragment.z < -3.6 => 0,
            _ => {
                if (3.6..4.6).contains(&fragment.z) {
                    hair + 1
                } else {
                    hair
                }
            }
        });

        // A ribbon or a tail of hair that streams behind.
        let trail = |model: &mut Model, root: DVec3, length: f64, radii: [f64; 2], color: u8| {
            model.tube(
                &bezier(root, root + at(0, -4, 1), root + at(stream * 0.4, -6.0 - stream, stream - length)),
                radii,
                color,
            );
        };
        match style {
            Hair::Topknot => {
                model.sphere(at(0, -0.5, 8), 2.3, hair);
                model.ellipsoid(at(0, -0.5, 6.4), at(2.6, 2.6, 0.9), self.sash);
                trail(model, at(1, -2.5, 6.5), 9.0, [0.7; 2], self.sash);
            }
            Hair::Buns => {
                for side in [-1, 1] {
                    model.sphere(at(side * 5, -0.5, 5.2), 2.5, hair);
                    model.ellipsoid(at(side * 6, 0.5, 2.4), at(1, 1.2, 1.6), RED + 5);
                }
            }
            Hair::Ponytail => {
                model.sphere(at(0, -2, 6.3), 1.7, RED + 5);
                trail(model, at(0, -3, 8), 13.0, [2.1, 1.0], hair);
            }
            Hair::Headcloth(cloth) => {
                model.sphere(at(0, -3, 6), 2.2, cloth);
                trail(model, at(0, -4, 3), 4.0, [1.0, 0.6], cloth);
            }
            Hair::Loose => {
                for x in [-3, 0, 3] {
                    model.tube(
                        &bezier(at(x, -3, 1), at(x, -6, -4), at(f64::from(x) * 1.1, -9.0 - stream, -11)),
                        [2.8, 1.1],
                        hair,
                    );
                }
                model.tube(&[at(5, 1.5, 1), at(4.6, 2, -9)], [1.1, 0.6], hair);
                model.tube(&[at(-5, 1.5, 1), at(-4.6, 2, -9)], [1.1, 0.6], SILVER + 4);
            }
            Hair::StrawHat => {
                model.lathe(at(0, 0, 3.6), &[9.5, 0.0, 4.0, 3.2, 0.0, 6.0], |fragment: Fragment| {
                    STRAW + if strip(fragment.uv.x * 36.0, 3).offset == 0 { 4 } else { 5 }
                })
            }
            Hair::Cap(cloth) => {
                model.lathe(at(0, 0, 3), &[5.7, 0.0, 4.6, 3.0, 4.6, 5.5, 0.0, 6.0], |fragment: Fragment| {
                    if fragment.z < 4.2 { self.collar } else { cloth }
                })
            }
            Hair::Masked | Hair::Bald => {}
        }
    }
}
