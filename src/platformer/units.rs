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
