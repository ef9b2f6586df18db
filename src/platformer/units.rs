//! Time and length as the rules count them.

use std::ops::{Add, AddAssign, Sub};

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::TICKS_PER_SECOND;

/// Fine units in a pixel. With one for each tick of a second, a speed in px/s is exactly a tick's step.
pub const FINE: i32 = TICKS_PER_SECOND as i32;

/// A position or a step in fine units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fine(pub IVec2);

impl Fine {
    pub fn from_px(px: IVec2) -> Self {
        Self(px * FINE)
    }

    /// `done` out of `whole` of the way to `to`, on a parabola that is `height` pixels over the line at its middle.
    pub fn along_arc(self, to: Self, height: i32, done: u32, whole: u32) -> Self {
        let (done, whole) = (i64::from(done.min(whole)), i64::from(whole.max(1)));
        let lift = i64::from(4 * height * FINE) * done * (whole - done) / (whole * whole);
        Self(self.0 + ((to - self).0.as_i64vec2() * done / whole).as_ivec2() - IVec2::Y * lift as i32)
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
    let (angle, half) = (i128::from(angle), i128::from(half_turn.max(1)));
    let arch = angle % half * (half - angle % half);
    (i128::from(amplitude) * 16 * arch / (5 * half * half - 4 * arch) * (1 - angle / half % 2 * 2)) as i32
}
