//! A step from one cell to the next, over time.

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// For the rules the mover is on `cell` at once. It is drawn `tick` out of `ticks` of the way there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellMotion {
    pub cell: IVec2,
    pub from: IVec2,
    pub tick: i32,
    pub ticks: i32,
}

impl CellMotion {
    pub fn at(cell: IVec2) -> Self {
        Self { cell, from: cell, tick: 0, ticks: 0 }
    }

    pub fn go(&mut self, to: IVec2, ticks: i32) {
        *self = Self { cell: to, from: self.cell, tick: 0, ticks };
    }

    pub fn tick(&mut self) {
        if self.is_moving() {
            self.tick += 1;
        }
    }

    pub fn is_moving(&self) -> bool {
        self.tick < self.ticks
    }
}
