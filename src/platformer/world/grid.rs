//! Finds which of many boxes may overlap another, without looking at them all.

use std::collections::HashMap;

use glam::{IVec2, ivec2};

use crate::base::Rect;

/// Up to this many, looking at them all is quicker, and takes no memory.
pub const FEW: usize = 48;
/// Cells are 64 pixels square.
const CELL_SHIFT: u32 = 6;
const MAX_CELLS_IN_A_BOX: i64 = 256;

#[derive(Clone, Debug, Default)]
pub struct BoxGrid {
    cells: HashMap<IVec2, Vec<usize>>,
    /// Those that are too large to be entered in each of their cells.
    large: Vec<usize>,
    all: Vec<usize>,
}

/// `None` if they are too many. A box may be inside out, if a level has made it so.
fn cells_of(area: Rect) -> Option<impl Iterator<Item = IVec2>> {
    let first = area.min().min(area.max()) >> CELL_SHIFT;
    let last = area.min().max(area.max()) >> CELL_SHIFT;
    let count = (last - first + 1).as_i64vec2().element_product();
    let cells = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)));
    (count <= MAX_CELLS_IN_A_BOX).then_some(cells)
}

impl BoxGrid {
    pub fn insert(&mut self, number: usize, area: Rect) {
        self.all.push(number);
        let Some(cells) = cells_of(area) else {
            self.large.push(number);
            return;
        };
        for cell in cells {
            self.cells.entry(cell).or_default().push(number);
        }
    }

    /// Every box that overlaps the area and some that do not, in no order, and some more than once.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = usize> {
        let cells = cells_of(area);
        let everywhere = if cells.is_some() { &self.large } else { &self.all };
        let local = cells.into_iter().flatten().filter_map(|cell| self.cells.get(&cell)).flatten();
        everywhere.iter().chain(local).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    #[test]
    fn every_overlap_is_found_and_far_boxes_are_passed_over() {
        let mut rng = Rng::new(3);
        let mut any_box = |number: usize| {
            let corner = ivec2(rng.within(-2000..=2000), rng.within(-2000..=2000));
            let side = if number.is_multiple_of(50) { 3000 } else { 150 };
            Rect::spanning(corner, corner + ivec2(rng.within(0..=side), rng.within(0..=side)))
        };
        let boxes = Vec::from_iter((0..500).map(&mut any_box));
        let mut grid = BoxGrid::default();
        for (number, &area) in boxes.iter().enumerate() {
            grid.insert(number, area);
        }
        for area in (0..500).map(any_box) {
            let near = Vec::from_iter(grid.near(area));
            assert!((0..boxes.len()).all(|number| !boxes[number].overlaps(area) || near.contains(&number)));
        }
        assert!(grid.near(Rect::new(0, 0, 30, 30)).count() < 30);
    }
}
