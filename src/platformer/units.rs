//! Length, time and direction as the rules count them.

use std::ops::{Add, AddAssign, Sub};

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::TICKS_PER_SECOND;

/// Fine units in a pixel. With one for each tick of a second, a speed in px/s is exactly a tick's step.
pub const FINE: i32 = TICKS_PER_SECOND as i32;

/// Sides and headings are signs, so that they can be multiplied by a speed.
pub const LEFT: i32 = -1;
pub const RIGHT: i32 = 1;
pub const UP: i32 = -1;
pub const DOWN: i32 = 1;

/// A position or a step in fine units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fine(pub IVec2);

impl Fine {
    pub fn from_px(px: IVec2) -> Self {
        Self(px * FINE)
    }

    /// `done` out of `whole` of the way to `to`, on a parabola that is `height` pixels over the line at its middle.
    pub fn along_arc(self, to: Self, height: i32, done: u32, whole: u32) -> Self {
        let done = i64::from(done.min(whole));
        let whole = i64::from(whole.max(1));
        let along_line = ((to - self).0.as_i64vec2() * done / whole).as_ivec2();
        let lift = i64::from(4 * height * FINE) * done * (whole - done) / (whole * whole);
        Self(self.0 + along_line - IVec2::Y * lift as i32)
    }

    pub fn px(self) -> IVec2 {
        self.0.map(to_px)
    }
}

pub fn to_px(fine: i32) -> i32 {
    fine.div_euclid(FINE)
}

impl Add for Fine {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Fine {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Fine {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Milliseconds, as tables and level files give them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Millis(pub i32);

impl Millis {
    pub fn of_ticks(ticks: u32) -> Self {
        Self((u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND)) as i32)
    }

    /// Rounded up, as the original rounds every delay.
    pub fn ticks(self) -> u32 {
        (self.0.max(0) as u64 * u64::from(TICKS_PER_SECOND)).div_ceil(1000) as u32
    }
}

/// In a level file, 0 asks for the default.
pub fn or_default(field: i32, default: i32) -> i32 {
    if field == 0 { default } else { field }
}

/// Level files give directions as the digits of a keypad: 8 is up, and 4 is left. 5, or no digit, is none.
pub fn keypad_heading(digit: i32) -> IVec2 {
    if !(1..=9).contains(&digit) {
        return IVec2::ZERO;
    }
    let column = (digit - 1) % 3;
    let row_from_bottom = (digit - 1) / 3;
    IVec2::new(column - 1, 1 - row_from_bottom)
}

/// Counts down to zero, and says whether it is there.
pub fn count_down(ticks: &mut u32) -> bool {
    *ticks = ticks.saturating_sub(1);
    *ticks == 0
}

/// From `least` to `most` as a button's hold goes from nothing to `full`.
pub fn between(least: IVec2, most: IVec2, held_ticks: u32, full: Millis) -> IVec2 {
    let full = full.ticks().max(1);
    least + (most - least) * held_ticks.min(full) as i32 / full as i32
}

/// `amplitude` times the sine of `angle`, in units of which `half_turn` make 180 degrees.
/// It is Bhaskara's approximation, which needs only integers.
pub fn sine(amplitude: i32, angle: u32, half_turn: u32) -> i32 {
    let half = i128::from(half_turn.max(1));
    let within_half = i128::from(angle) % half;
    let is_in_second_half = i128::from(angle) / half % 2 == 1;
    let arch = within_half * (half - within_half);
    let value = (i128::from(amplitude) * 16 * arch / (5 * half * half - 4 * arch)) as i32;
    if is_in_second_half { -value } else { value }
}
