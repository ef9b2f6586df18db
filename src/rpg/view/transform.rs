//! From a map's cells to the view's pixels, at a moment between two ticks.

use glam::{IVec2, Vec2, ivec2};

use crate::base::Rect;
use crate::game::DrawOptions;
use crate::rpg::iso::Iso;
use crate::rpg::world::CellMotion;

#[derive(Clone, Copy)]
pub struct MapTransform {
    pub iso: Iso,
    /// Where the map's origin is, from the view's centre.
    pub origin: Vec2,
    options: DrawOptions,
}

impl MapTransform {
    pub fn new(iso: Iso, camera: CellMotion, options: DrawOptions) -> Self {
        let on_map = Self { iso, origin: Vec2::ZERO, options };
        Self { origin: iso.eye.as_vec2() - on_map.moving(camera), ..on_map }
    }

    /// Where a cell's anchor is.
    #[inline]
    pub fn cell(&self, cell: IVec2) -> Vec2 {
        self.origin + self.iso.anchor(cell).as_vec2()
    }

    /// Where something is that may be between two cells.
    pub fn moving(&self, motion: CellMotion) -> Vec2 {
        if !motion.is_moving() {
            return self.cell(motion.cell);
        }
        let progress = (motion.tick as f32 + self.options.blend) / motion.ticks as f32;
        let lag = self.iso.anchor(motion.cell - motion.from).as_vec2() * (progress - 1.0);
        self.cell(motion.cell) + if self.options.classic { lag.round() } else { lag }
    }

    /// The cells whose anchors are in a box of the view, and a few around them, column by column.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        // In halves of a diamond, a cell is at x - y across and x + y down.
        let min = (area.min() - self.origin.as_ivec2()).div_euclid(self.iso.half);
        let max = (area.max() - self.origin.as_ivec2()).div_euclid(self.iso.half);
        let first_x = (min.x + min.y) / 2 - 1;
        let last_x = (max.x + max.y) / 2 + 1;
        (first_x..=last_x).flat_map(move |x| {
            let first_y = (x - max.x - 1).max(min.y - x);
            let last_y = (x - min.x).min(max.y + 1 - x);
            (first_y..=last_y).map(move |y| ivec2(x, y))
        })
    }
}
