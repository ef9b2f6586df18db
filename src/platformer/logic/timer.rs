use serde::{Deserialize, Serialize};

use crate::platformer::content::Placement;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::Context;

/// Puts something out and takes it in again by the level clock, so that sleeping never shifts it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timer {
    out_ms: u32,
    in_ms: u32,
    phase: Millis,
}

impl Timer {
    pub fn new(placed: &Placement, phase: Millis, cx: &Context) -> Self {
        let default = cx.rules.world.platforms.peg_period.0;
        let [out_ms, in_ms] = placed.speed_xy.to_array().map(|ms| or_default(ms, default).unsigned_abs());
        Self { out_ms, in_ms, phase: Millis(or_default(placed.speed, phase.0)) }
    }

    /// Whether it is out, and for how many milliseconds it has been as it is.
    pub fn state_at(&self, clock: u32) -> (bool, u32) {
        // Unsigned, as in the original, which shifts the first cycle of anything with a phase.
        let time =
            Millis::of_ticks(clock).0.wrapping_sub(self.phase.0) as u32 % (self.out_ms + self.in_ms).max(1);
        if time <= self.out_ms { (true, time) } else { (false, time - self.out_ms) }
    }

    pub fn has_just_turned(&self, clock: u32) -> bool {
        self.state_at(clock).0 != self.state_at(clock - 1).0
    }

    /// How far out it is, from 0 to `frames`.
    pub fn extent(&self, frames: i32, cx: &Context) -> i32 {
        let (out, since) = self.state_at(cx.shared.clock);
        let slid = (since as i32 / cx.rules.world.platforms.peg_frame.0.max(1)).min(frames);
        if out { slid } else { frames - slid }
    }
}
