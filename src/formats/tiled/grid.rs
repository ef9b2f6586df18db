//! Where Tiled draws a map's cells and objects, in each orientation.

use glam::{BVec2, I64Vec2, IVec2, Vec2, i64vec2, ivec2, vec2};

use super::map::{Orientation, Stagger, TiledMap};
use crate::base::Rect;

/// It is outside any map, and leaves room for sums.
const FARTHEST_CELL: IVec2 = IVec2::splat(1 << 28);

/// Positions are in pixels from Tiled's own origin.
pub struct Grid {
    orientation: Orientation,
    tile_size: I64Vec2,
    stagger: Stagger,
    reversed: BVec2,
    /// The rows that the map states. An isometric map's top corner is that many half tiles to the right.
    rows: i64,
}

impl Grid {
    pub fn of(map: &TiledMap) -> Self {
        let is_staggered = matches!(map.orientation, Orientation::Staggered | Orientation::Hexagonal);
        let tile_size = if is_staggered { map.tile_size / 2 * 2 } else { map.tile_size };
        Self {
            orientation: map.orientation,
            tile_size: tile_size.as_i64vec2(),
            stagger: map.stagger,
            reversed: map.reversed,
            rows: map.stated_size.y.into(),
        }
    }

    /// The bottom left corner of the box round a cell, which its tile is placed by.
    pub fn foot_of(&self, cell: IVec2) -> I64Vec2 {
        let cell = cell.as_i64vec2();
        let top_left = match self.orientation {
            Orientation::Orthogonal => cell * self.tile_size,
            Orientation::Isometric => {
                let top = i64vec2(cell.x - cell.y, cell.x + cell.y) * self.tile_size / 2;
                top + i64vec2(self.top_corner_x() - self.tile_size.x / 2, 0)
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let mut corner = cell * self.staggered_step();
                if self.stagger.axis == 0 {
                    // A side of odd length adds a pixel to each pair of columns.
                    corner.x += cell.x.div_euclid(2) * i64::from(self.stagger.side_px % 2);
                }
                if self.is_shifted(cell[self.stagger.axis]) {
                    let across = 1 - self.stagger.axis;
                    corner[across] += self.tile_size[across] / 2;
                }
                corner
            }
        };
        top_left + i64vec2(0, self.tile_size.y)
    }

    /// The cell that a point is in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let tile_size = self.tile_size.max(I64Vec2::ONE).as_vec2();
        let floor = |cell: Vec2| cell.floor().as_ivec2().clamp(-FARTHEST_CELL, FARTHEST_CELL);
        match self.orientation {
            Orientation::Orthogonal => floor(point / tile_size),
            Orientation::Isometric => {
                let from_top = (point - Vec2::X * self.top_corner_x() as f32) / tile_size;
                floor(vec2(from_top.y + from_top.x, from_top.y - from_top.x))
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let distance_to = |cell: &IVec2| {
                    let gap = self.foot_of(*cell).as_vec2() + tile_size * vec2(0.5, -0.5) - point;
                    let is_diamond = self.orientation == Orientation::Staggered;
                    if is_diamond { (gap / tile_size).abs().element_sum() } else { gap.length_squared() }
                };
                let rough = floor(point / self.staggered_step().max(I64Vec2::ONE).as_vec2());
                let near = (-1..=1).flat_map(|y| (-1..=1).map(move |x| rough + ivec2(x, y)));
                near.min_by(|first, second| distance_to(first).total_cmp(&distance_to(second)))
                    .unwrap_or(rough)
            }
        }
    }

    /// Cells are drawn in the order of these.
    pub fn order_of(&self, cell: IVec2) -> [i32; 3] {
        match self.orientation {
            Orientation::Orthogonal => {
                let ordered = IVec2::select(self.reversed, -cell, cell);
                [ordered.y, ordered.x, 0]
            }
            Orientation::Isometric => [cell.x + cell.y, cell.x, 0],
            // The columns that are shifted down come after the others of their row.
            _ if self.stagger.axis == 0 => [cell.y, self.is_shifted(cell.x.into()).into(), cell.x],
            _ => [cell.y, cell.x, 0],
        }
    }

    /// The top left corner and the size of the box round some cells.
    pub fn bounds_of(&self, cells: Rect) -> (I64Vec2, I64Vec2) {
        let first = cells.min().as_i64vec2();
        let count = cells.max().as_i64vec2() + 1 - first;
        match self.orientation {
            Orientation::Orthogonal => (first * self.tile_size, count * self.tile_size),
            Orientation::Isometric => {
                let left = self.foot_of(ivec2(cells.left, cells.bottom)).x;
                let top = self.foot_of(cells.min()).y - self.tile_size.y;
                (i64vec2(left, top), count.element_sum() * self.tile_size / 2)
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let along = self.stagger.axis;
                let across = 1 - along;
                let mut size = count * self.staggered_step();
                size[along] += self.slope_px();
                if count[along] > 1 {
                    size[across] += self.tile_size[across] / 2;
                }
                (first * self.staggered_step(), size)
            }
        }
    }

    pub fn place_of_object(&self, position: Vec2) -> Vec2 {
        if self.orientation != Orientation::Isometric {
            return position;
        }
        let cell = position / self.tile_size.y as f32;
        let from_top = vec2(cell.x - cell.y, cell.x + cell.y) * self.tile_size.as_vec2() / 2.0;
        from_top + Vec2::X * self.top_corner_x() as f32
    }

    fn top_corner_x(&self) -> i64 {
        self.rows * self.tile_size.x / 2
    }

    /// From one column to the next, and from one row to the next.
    fn staggered_step(&self) -> I64Vec2 {
        let mut step = self.tile_size;
        step[self.stagger.axis] = self.slope_px() + i64::from(self.stagger.side_px);
        step
    }

    /// How far a cell's pointed end reaches in between its neighbours.
    fn slope_px(&self) -> i64 {
        (self.tile_size[self.stagger.axis] - i64::from(self.stagger.side_px)) / 2
    }

    fn is_shifted(&self, line: i64) -> bool {
        (line % 2 == 0) == self.stagger.shifts_even
    }
}

/// To the nearest pixel, as Tiled draws it.
pub fn rounded(position: Vec2) -> I64Vec2 {
    (position + 0.5).floor().as_i64vec2()
}
