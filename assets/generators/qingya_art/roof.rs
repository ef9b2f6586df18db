//! Roofs that sag from the ridge and turn up at the corners.

use glam::DVec3;

use crate::materials::{Strip, strip, thatch};
use crate::model::{Fragment, Model, at};
use crate::noise::fractal_noise;
use crate::palette::{GRASS, PLASTER, Ramp, STRAW, TILE, WOOD};
use crate::solids::{bezier, steps};
use crate::tools::noise::random_below;

/// In the grid's space, with its ridge along x.
#[derive(Clone, Copy)]
pub struct Roof {
    /// The half length and half width at the eaves, and their height.
    pub eaves: DVec3,
    pub rise: f64,
    /// Half the ridge's length. Where the hips would close in further, a gable stands.
    pub ridge: f64,
    /// How much of the slope is built: less than 1 for a skirt round an upper storey.
    pub reach: f64,
    /// How far the corners turn up.
    pub flare: f64,
    pub ramp: Ramp,
    /// From 0 to 1.
    pub moss: f64,
}

impl Roof {
    pub fn new(eaves: DVec3, rise: i32, ridge: i32) -> Self {
        let flare = (eaves.y * 0.22).min(9.0);
        Self { eaves, rise: rise.into(), ridge: ridge.into(), reach: 1.0, flare, ramp: TILE, moss: 0.15 }
    }

    /// `side` is a step outwards, `across` runs from -1 to 1, and `up` from 0 at the eaves.
    fn point(self, side: DVec3, across: f64, up: f64) -> DVec3 {
        let half = at((self.eaves.x - self.eaves.y * up).max(self.ridge), self.eaves.y * (1.0 - up), 0);
        let corner = side + at(side.y, side.x, 0) * across;
        // The far corner stays down: it would stand up behind the ridge like a horn.
        let flare = if corner.max_element() > 0.0 { self.flare } else { -self.flare / 2.0 };
        let lift = self.rise * up * (0.5 + 0.5 * up)
            + flare * across.abs().powf(3.5) * (1.0 - up / self.reach).powi(3);
        corner * half + DVec3::Z * (self.eaves.z + lift)
    }

    /// How far up a row of facets lies. One is moved to the gable's foot, to give that a straight edge.
    fn row(self, part: f64) -> f64 {
        let up = part * self.reach;
        let foot = (self.eaves.x - self.ridge) / self.eaves.y;
        if part < 1.0 && (up - foot).abs() < 0.04 { foot } else { up }
    }

    fn tiles(self, fragment: Fragment, along: f64) -> u8 {
        let Strip { index: row, offset: across } = strip(along, 4);
        let Strip { index: course, offset: down } = strip(fragment.uv.y * self.reach * self.eaves.y, 5);
        let mossy = fractal_noise(fragment.x / 8.0, fragment.y / 8.0, 2) > 0.85 - self.moss;
        let is_dark_tile = random_below(row, course, 9) == 0;
        let crest = if is_dark_tile { 4 } else { 5 };
        match across {
            2 | 3 if mossy => GRASS + (4 - across),
            0 if down < 4 => self.ramp + crest,
            0 | 1 => self.ramp + (crest - 1),
            2 => self.ramp + 2,
            _ => self.ramp + if down % 3 == 0 { 2 } else { 3 },
        }
    }

    pub fn build(self, model: &mut Model) {
        let thatched = self.ramp == STRAW;
        for side in [DVec3::X, DVec3::Y, -DVec3::X, -DVec3::Y] {
            let along = move |fragment: Fragment| if side.x == 0.0 { fragment.x } else { fragment.y };

            // The slope. Where it stands upright it is a gable of plaster and timber.
            let slope = |fragment: Fragment| {
                if thatched {
                    thatch(fragment)
                } else if fragment.normal.x <= 0.999 {
                    self.tiles(fragment, along(fragment))
                } else if strip(fragment.y, 5).offset == 0 {
                    WOOD + 3
                } else {
                    PLASTER + 6
                }
            };
            model.patch([20, 14], |u, v| self.point(side, u * 2.0 - 1.0, self.row(v)), slope);

            // The edge of the eaves.
            let edge = |fragment: Fragment| match strip(along(fragment), 4).offset {
                _ if thatched => thatch(fragment) - 1,
                _ if fragment.uv.y > 0.6 => WOOD + 2,
                0 | 1 => self.ramp + 7,
                _ => self.ramp + 2,
            };
            model.patch([20, 1], |u, v| self.point(side, u * 2.0 - 1.0, 0.0) - at(0, 0, v * 3.2), edge);
        }

        // Thatch has a bound roll for a ridge.
        if thatched {
            let end = at(self.ridge, 0, self.eaves.z + self.rise);
            let bound = |fragment: Fragment| STRAW + if strip(fragment.x, 7).offset == 0 { 1 } else { 3 };
            model.rod(end, end * at(-1, 1, 1), 2.4, bound);
        } else {
            self.build_ridges(model);
        }
    }

    fn build_ridges(self, model: &mut Model) {
        let color = self.ramp + 4;
        let girth = (self.eaves.y / 26.0).clamp(0.55, 1.5);

        // The three hips that show, each with a curled tip.
        for (side, end) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0)] {
            let hip: Vec<_> =
                steps(12).map(|up| self.point(DVec3::Y * side, end, up * self.reach) + DVec3::Z).collect();
            let out = hip[0].signum().with_z(0.0) * girth;
            model.tube(&hip, [girth; 2], color);
            model.tube(
                &bezier(hip[0], hip[0] + out * 1.6, hip[0] + out * 1.8 + at(0, 0, girth * 3.0)),
                [girth, 0.5],
                color + 1,
            );
        }

        // The main ridge, with an ornament at each end.
        let top = self.eaves.z + self.rise;
        if self.reach == 1.0 && self.ridge > 0.0 {
            let pierced = |fragment: Fragment| {
                self.ramp + if fragment.z < top + 2.5 && strip(fragment.x, 3).offset == 0 { 2 } else { 5 }
            };
            model.block(at(0, 0, top - 1.0), at(self.ridge, girth * 0.8, girth * 3.5), pierced);
            for end in [-1.0, 1.0] {
                let tail = |out: f64, up: f64| at((self.ridge + out * girth) * end, 0, top + up * girth);
                model.tube(
                    &bezier(tail(-2.0, 2.0), tail(3.0, 3.0), tail(0.0, 8.0)),
                    [girth * 1.4, 0.6],
                    color,
                );
            }
        }
    }
}
