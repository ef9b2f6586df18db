//! A sine and a cosine that can be vectorised, and are the same on every system.

use std::f32::consts::FRAC_1_PI;

use glam::Vec2;

use super::grid::ROUNDER;

/// Pi in two parts. The first has so few bits that its multiples are exact.
const PI_HIGH: f32 = 3.140_625;
const PI_LOW: f32 = 9.676_536e-4;

/// Taylor's series in the square of the angle, from the highest power.
const COSINE: [f32; 7] =
    [1.0 / 479_001_600.0, -1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];
const SINE_OVER_ANGLE: [f32; 6] =
    [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];

/// The unit vector at this many radians. Up to a million, it is as exact as the angle is.
#[inline]
pub(super) fn direction(angle: f32) -> Vec2 {
    let rounded = angle * FRAC_1_PI + ROUNDER;
    let half_turns = rounded - ROUNDER;
    // An angle that is too large to mean anything still gives some direction.
    let rest = (angle - half_turns * PI_HIGH - half_turns * PI_LOW).clamp(-2.0, 2.0);

    let square = rest * rest;
    let series = |terms: &[f32]| terms[1..].iter().fold(terms[0], |sum, term| sum * square + term);
    // An odd number of half turns changes both signs.
    let sign = rounded.to_bits() << 31;
    Vec2::new(series(&COSINE), series(&SINE_OVER_ANGLE) * rest)
        .map(|part| f32::from_bits(part.to_bits() ^ sign))
}

#[test]
fn a_direction_is_as_exact_as_its_angle() {
    assert_eq!(direction(0.0), Vec2::X);
    assert!([2e7, 1e9, -3e38].map(direction).iter().all(|direction| direction.is_normalized()));
    for largest in [7.0, 1000.0, 1e6] {
        for step in -5000..5000 {
            let angle = largest * step as f32 / 5000.0;
            let error = direction(angle).as_dvec2().distance(glam::DVec2::from_angle(angle.into()));
            assert!(error as f32 <= f32::EPSILON * (3.0 + angle.abs()), "{angle}: {error}");
        }
    }
}
