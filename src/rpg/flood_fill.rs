//! Distances and routes over a grid.

use std::collections::{HashMap, VecDeque};

use glam::IVec2;

use crate::rpg::content::Facing;

/// Every cell within some steps of a start.
pub struct FloodFill {
    /// Nearest first, and among equals in the original's order: up, right, left, down.
    cells: Vec<IVec2>,
    reached: HashMap<IVec2, Arrival>,
}

struct Arrival {
    distance: i32,
    from: IVec2,
}

impl FloodFill {
    /// `can_step` is asked of a step from one cell to the next.
    pub fn new(start: IVec2, max_steps: i32, mut can_step: impl FnMut(IVec2, IVec2) -> bool) -> Self {
        let mut cells = Vec::new();
        let mut reached = HashMap::from([(start, Arrival { distance: 0, from: start })]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            cells.push(cell);
            if distance >= max_steps {
                continue;
            }
            for next in Facing::neighbours(cell) {
                if !reached.contains_key(&next) && can_step(cell, next) {
                    reached.insert(next, Arrival { distance: distance + 1, from: cell });
                    queue.push_back((next, distance + 1));
                }
            }
        }
        Self { cells, reached }
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.cells.iter().copied()
    }

    pub fn distance(&self, cell: IVec2) -> Option<i32> {
        self.reached.get(&cell).map(|arrival| arrival.distance)
    }

    /// The cells to step on, the last first, so that a walker pops them. It is empty if the goal was not reached.
    pub fn route(&self, goal: IVec2) -> Vec<IVec2> {
        let way_back = std::iter::successors(Some(goal), |cell| Some(self.reached.get(cell)?.from));
        way_back.take(self.distance(goal).unwrap_or(0) as usize).collect()
    }
}
