//! The last half minute of play, for rewinding: a copy of the world now and then, and every input since.

use crate::base::TICKS_PER_SECOND;
use crate::input::Input;
use crate::platformer::{Level, World};

const TICKS_PER_COPY: usize = 30;
/// One more than 30 seconds take, since the newest has only just begun.
const COPIES: usize = 30 * TICKS_PER_SECOND as usize / TICKS_PER_COPY + 1;

/// Both lists are rings, indexed by the count of ticks recorded.
pub struct History {
    copies: Vec<World>,
    inputs: Vec<Input>,
    oldest: usize,
    now: usize,
}

impl History {
    pub fn new(world: &World) -> Self {
        let copies = std::iter::repeat_with(|| world.blank()).take(COPIES).collect();
        Self { copies, inputs: vec![Input::default(); COPIES * TICKS_PER_COPY], oldest: 0, now: 0 }
    }

    /// Call it before each tick.
    pub fn record(&mut self, world: &World, input: Input) {
        if self.now.is_multiple_of(TICKS_PER_COPY) {
            self.copies[self.now / TICKS_PER_COPY % COPIES].copy_from(world);
            self.oldest = self.oldest.max(self.now.saturating_sub((COPIES - 1) * TICKS_PER_COPY));
        }
        self.inputs[self.now % (COPIES * TICKS_PER_COPY)] = input;
        self.now += 1;
    }

    /// Returns whether there was anything left to go back to.
    pub fn go_back(&mut self, ticks: usize, world: &mut World, level: &Level) -> bool {
        if self.now == self.oldest {
            return false;
        }
        self.now = self.now.saturating_sub(ticks).max(self.oldest);
        let copy = self.now / TICKS_PER_COPY;
        world.copy_from(&self.copies[copy % COPIES]);
        let mut unheard = Vec::new();
        for tick in copy * TICKS_PER_COPY..self.now {
            world.tick(level, self.inputs[tick % self.inputs.len()], &mut unheard);
        }
        true
    }
}
