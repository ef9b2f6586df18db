//! Directions in integers, which are the same on every machine and in the shaders.

use glam::{IVec2, ivec2};

/// The length of a [`direction`].
pub const DIRECTION_LENGTH: i32 = 1 << 14;
const QUARTER_TURN: u16 = 1 << 14;

/// The way that an angle points. It is in 1/65536 turn, clockwise from the right.
pub fn direction(angle: u16) -> IVec2 {
    ivec2(sine(angle.wrapping_add(QUARTER_TURN)), sine(angle))
}

/// An odd polynomial of degree 7, fitted to a quarter of a turn.
fn sine(angle: u16) -> i32 {
    const HALF_TURN: u16 = 2 * QUARTER_TURN;
    /// From the highest power down, in 1/65536. Their signs alternate.
    const COEFFICIENTS: [u32; 4] = [284, 5206, 42329, 102_943];

    let in_half = angle % HALF_TURN;
    let x = u32::from(in_half.min(HALF_TURN - in_half));
    let square = (x * x) >> 14;
    let sum = COEFFICIENTS.into_iter().fold(0, |sum, coefficient| coefficient - ((sum * square) >> 14));
    let value = ((sum * x + 0x8000) >> 16) as i32;
    if angle < HALF_TURN { value } else { -value }
}

#[test]
fn every_direction_is_true_to_two_parts_in_its_length_and_right_angles_are_exact() {
    for angle in 0..=u16::MAX {
        let exact = glam::DVec2::from_angle(f64::from(angle) / 65536.0 * std::f64::consts::TAU);
        let error = direction(angle).as_dvec2() - exact * f64::from(DIRECTION_LENGTH);
        assert!(error.abs().max_element() < 2.0, "{angle}");
    }
    let right_angles = [0, 1, 2, 3].map(|quarters| direction(quarters * QUARTER_TURN));
    assert_eq!(
        right_angles,
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|unit| unit * DIRECTION_LENGTH)
    );
}
