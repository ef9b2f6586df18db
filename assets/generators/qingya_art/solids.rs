//! The solids that models are built from.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::model::{Material, Model, at};
use crate::noise::{Random, value_noise};
use crate::tools::shape::Number;

/// A level unit step, so many whole turns from x.
pub fn around(turns: f64) -> DVec3 {
    DVec2::from_angle(turns * TAU).extend(0.0)
}

fn on_sphere(u: f64, v: f64) -> DVec3 {
    around(u) * (v * PI).sin() - DVec3::Z * (v * PI).cos()
}

/// `count` even steps from 0 to 1, both included.
pub fn steps(count: i32) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| f64::from(step) / f64::from(count - 1))
}

/// Points of the curve that leaves `from` towards `pull` and ends at `to`.
pub fn bezier(from: DVec3, pull: DVec3, to: DVec3) -> Vec<DVec3> {
    steps(8).map(|part| from.lerp(pull, part).lerp(pull.lerp(to, part), part)).collect()
}

impl Model {
    /// A parallelogram from a corner and two edges.
    pub fn quad(&mut self, corner: DVec3, across: DVec3, up: DVec3, material: impl Material) {
        self.patch([1, 1], |u, v| corner + across * u + up * v, material);
    }

    /// Stands on the middle of its base, and reaches `size` either side in x and y, and up in z.
    pub fn block(&mut self, base: DVec3, size: DVec3, material: impl Material) {
        let min = base - size.with_z(0.0);
        let span = size * at(2, 2, 1);
        for axis in [0, 1, 2] {
            let [out, across, up] = [0, 1, 2].map(|next| DVec3::AXES[(axis + next) % 3] * span);
            self.quad(min, across, up, material);
            self.quad(min + out, across, up, material);
        }
    }

    pub fn ellipsoid(&mut self, centre: DVec3, radii: DVec3, material: impl Material) {
        let facets = (radii.max_element() * 2.0).clamp(5.0, 20.0) as i32;
        self.patch([facets * 2, facets], |u, v| centre + on_sphere(u, v) * radii, material);
    }

    pub fn sphere(&mut self, centre: DVec3, radius: impl Number, material: impl Material) {
        self.ellipsoid(centre, DVec3::splat(radius.into()), material);
    }

    /// Turns an outline of radius, height, radius, height... about the upright through `base`.
    pub fn lathe(&mut self, base: DVec3, outline: &[impl Number], material: impl Material) {
        let last = outline.len() as i32 / 2 - 1;
        let point = |u, v: f64| {
            let knot = (v * f64::from(last)).round() as usize * 2;
            base + around(u) * outline[knot].into() + DVec3::Z * outline[knot + 1].into()
        };
        self.patch([32, last], point, material);
    }

    /// Runs through the points, tapering from one radius to the other.
    pub fn tube(&mut self, points: &[DVec3], [first, last]: [impl Number; 2], material: impl Material) {
        let radius = |knot: usize| {
            first.into() + (last.into() - first.into()) * knot as f64 / (points.len() - 1) as f64
        };
        for (knot, pair) in points.windows(2).enumerate() {
            let (across, up) = (pair[1] - pair[0]).normalize_or(DVec3::Z).any_orthonormal_pair();
            let point = |u, v: f64| {
                pair[v as usize] + (across * around(u).x + up * around(u).y) * radius(knot + v as usize)
            };
            self.patch([12, 1], point, material);
        }

        // Spheres round off the joints and the ends.
        for (knot, &point) in points.iter().enumerate() {
            self.sphere(point, radius(knot) * 0.97, material);
        }
    }

    pub fn rod(&mut self, from: DVec3, to: DVec3, radius: impl Number, material: impl Material) {
        self.tube(&[from, to], [radius; 2], material);
    }

    /// A faceted mass on `base`. Its sides are sheer when `taper` is 0, and meet in a point at 1.
    pub fn rock(&mut self, base: DVec3, size: DVec3, taper: f64, seed: i32, material: impl Material) {
        let dome = (size.z * 0.1).min(4.0);
        let courses = (size.z / 8.0).max(3.0).round();
        let point = |u: f64, v: f64| {
            let side = (u * 9.0).round() % 9.0;
            let course = (v * (courses + 2.0)).round();
            let height = course.min(courses) / courses;
            let crown = [1.0, 0.68, 0.0][(course - courses).max(0.0) as usize];
            let girth = (1.0 - taper * height.powf(1.6))
                * crown
                * (1.0 + 0.13 * value_noise(side, 0.0, seed) + 0.11 * value_noise(side, course, seed + 1));
            let rise = (size.z - dome) * height
                + dome * (1.0 - crown * crown)
                + height * crown * 2.6 * value_noise(side, course.min(courses), seed + 2);
            let turn =
                (side + 0.3 * value_noise(side, course * 0.5, seed + 3)) / 9.0 + f64::from(seed) * 0.37;
            base + around(turn) * size * girth + DVec3::Z * rise
        };
        self.patch([9, courses as i32 + 2], point, material);
    }

    /// A cloud of leaves of one shape.
    pub fn foliage(
        &mut self,
        centre: DVec3,
        radii: DVec3,
        leaf: &[(i32, i32)],
        color: u8,
        random: &mut Random,
    ) {
        // A dark core, so that nothing shows through.
        self.ellipsoid(centre, radii * 0.72, color - 2);
        for _ in 0..(radii.x * (radii.x + radii.z) * 7.0) as usize / leaf.len() {
            let out = on_sphere(random.between(0, 1), random.within(1).acos() / PI);
            let facing = out + at(random.within(0.4), 0.1, random.between(0, 0.7));
            self.fleck(
                centre + out * radii * (0.78 + random.between(0, 1).powi(4) * 0.5),
                facing,
                leaf,
                color,
            );
        }
    }
}
