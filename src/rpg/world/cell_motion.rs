use glam::IVec2;
use serde::{Deserialize, Serialize};

/// Someone who is on a cell by the rules, and may still be on the way there to the eye.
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
        self.tick += i32::from(self.is_moving());
    }

    pub fn is_moving(&self) -> bool {
        self.tick < self.ticks
    }
}
