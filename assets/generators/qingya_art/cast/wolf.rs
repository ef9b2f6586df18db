//! The grey wolf.

use glam::DAffine3;

use super::pose::Action;
use crate::model::{Fragment, Model, at};
use crate::noise::value_noise;
use crate::palette::*;
use crate::solids::{around, bezier};

pub fn build(model: &mut Model, action: Action) {
    let (gait, lunge) = match action {
        Action::Stand => (None, 0.0),
        Action::Walk(frame) => (Some(frame as f64 / 6.0), 0.0),
        Action::Attack(frame) => (None, [0.0, -0.4, -0.7, 1.0, 0.7, 0.2][frame]),
    };
    let leap = f64::max(lunge, 0.0);
    let coat = |fragment: Fragment| match fragment.z + value_noise(fragment.x, fragment.y / 2.0, 1) * 1.5 {
        ..13.5 => STONE + 6,
        ..19.0 => STONE + 4,
        _ => TILE + 4,
    };
    model.frame *= DAffine3::from_translation(at(0, lunge * 10.0 - 2.0, lunge * 3.0))
        * DAffine3::from_rotation_x(lunge * 0.18);

    // The body and the neck.
    model.tube(&[at(0, -8, 15), at(0, -2, 15.5), at(0, 5, 16)], [3.8, 5.6], coat);
    model.tube(&[at(0, 6, 17), at(0, 11, 21)], [5.4, 4.0], coat);

    // The tail, which wags as it walks.
    let wag = gait.map_or(0.0, |phase| around(phase).x * 2.0);
    let tail = bezier(at(0, -11, 17), at(0, -17, 17), at(wag, -19, 9.0 + leap * 9.0));
    model.tube(&tail, [1.4, 2.2], coat);

    // The legs and paws.
    for (side, y, lag) in [(-1, 6, 0.0), (1, 6, 0.5), (-1, -9, 0.5), (1, -9, 0.0)] {
        let step = match gait {
            Some(phase) => {
                let turn = around(phase + lag);
                at(0, turn.x * 4.5, (-turn.y).max(0.0) * 3.0)
            }
            None => at(0, leap * f64::from(y), 0),
        };
        let paw = at(side * 3, y, 1.2 - lunge.min(0.0) * 3.0) + step;
        model.tube(&[at(side * 3, y, 14), at(side * 3, y - 2, 7) + step / 2.0, paw], [2.6, 1.0], STONE + 5);
        model.ellipsoid(paw + at(0, 1, 0), at(1.4, 2, 1.2), STONE + 6);
    }

    // The head, the muzzle, the lower jaw and the nose.
    model.ellipsoid(at(0, 13, 22), at(4.4, 4.2, 3.8), STONE + 5);
    model.tube(&[at(0, 16, 21.5), at(0, 21, 21)], [2.2, 1.4], STONE + 6);
    model.tube(
        &[at(0, 15, 19.5), at(0, 20, 19.5 - lunge.abs() * 4.0)],
        [1.5, 0.9],
        if lunge == 0.0 { STONE + 6 } else { RED + 4 },
    );
    model.sphere(at(0, 22.3, 21.6), 1, INK + 2);

    // The ears and eyes.
    for side in [-1, 1] {
        model.tube(&[at(side * 3, 11.5, 25), at(f64::from(side) * 3.4, 11.5, 29.5)], [1.7, 0.4], TILE + 4);
        model.dot(at(side * 2, 17, 24), (0, 0), FIRE + 2);
        model.dot(at(side * 2, 17, 24), (0, -1), INK + 1);
    }
}
