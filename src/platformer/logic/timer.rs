//! The cycle by which pegs, stones, spikes and saws come out and go in again.

use serde::{Deserialize, Serialize};

use crate::platformer::content::Placement;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::Context;

/// It runs by the level clock, so that sleeping never shifts it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CycleTimer {
    out_ms: u32,
    in_ms: u32,
    phase: Millis,
}

pub struct CycleMoment {
    pub is_out: bool,
    /// How long it has been out, or in.
    pub for_ms: u32,
}

impl CycleTimer {
    /// SpeedX is the milliseconds out, SpeedY those in, and Speed the phase.
    pub fn new(placed: &Placement, default_phase: Millis, cx: &Context) -> Self {
        let Millis(default_ms) = cx.rules.world.platforms.peg_period;
        Self {
            out_ms: or_default(placed.speed_xy.x, default_ms).unsigned_abs(),
            in_ms: or_default(placed.speed_xy.y, default_ms).unsigned_abs(),
            phase: Millis(or_default(placed.speed, default_phase.0)),
        }
    }

    pub fn at(&self, clock: u32) -> CycleMoment {
        // Unsigned, as in the original, which shifts the first cycle of anything with a phase.
        let elapsed_ms = Millis::of_ticks(clock).0.wrapping_sub(self.phase.0) as u32;
        let ms = elapsed_ms % (self.out_ms + self.in_ms).max(1);
        let is_out = ms <= self.out_ms;
        CycleMoment { is_out, for_ms: if is_out { ms } else { ms - self.out_ms } }
    }

    pub fn has_just_turned(&self, clock: u32) -> bool {
        self.at(clock).is_out != self.at(clock - 1).is_out
    }

    /// How far it has slid out, from 0 to `steps`, at one step for each frame of its animation.
    pub fn steps_out(&self, steps: i32, cx: &Context) -> i32 {
        let moment = self.at(cx.shared.clock);
        let Millis(step_ms) = cx.rules.world.platforms.peg_frame;
        let slid = (moment.for_ms as i32 / step_ms.max(1)).min(steps);
        if moment.is_out { slid } else { steps - slid }
    }
}
