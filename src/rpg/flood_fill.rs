//! Distances and routes over a grid.

use std::collections::{HashMap, VecDeque};

use glam::IVec2;

use super::content::Facing;

/// Every cell within some steps of a start.
pub struct FloodFill {
    /// Nearest first, and among equals in the original's order.
    cells: Vec<(IVec2, i32)>,
    /// Each one's distance, and the cell that it is reached from.
    found: HashMap<IVec2, (i32, IVec2)>,
}

impl FloodFill {
    pub fn new(start: IVec2, steps: i32, mut can_step: impl FnMut(IVec2, IVec2) -> bool) -> Self {
        let mut flood = Self { cells: Vec::new(), found: HashMap::from([(start, (0, start))]) };
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            flood.cells.push((cell, distance));
            for next in Facing::ALL.map(|facing| cell + facing.step()) {
                if distance < steps && !flood.found.contains_key(&next) && can_step(cell, next) {
                    flood.found.insert(next, (distance + 1, cell));
                    queue.push_back((next, distance + 1));
                }
            }
        }
        flood
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.cells.iter().map(|entry| entry.0)
    }

    pub fn distance(&self, cell: IVec2) -> Option<i32> {
        self.found.get(&cell).map(|entry| entry.0)
    }

    /// The cells to step on, the last first, so that a walker pops them.
    pub fn route(&self, goal: IVec2) -> Vec<IVec2> {
        let back = std::iter::successors(Some(goal), |cell| Some(self.found.get(cell)?.1));
        back.take(self.distance(goal).unwrap_or(0) as usize).collect()
    }
}
