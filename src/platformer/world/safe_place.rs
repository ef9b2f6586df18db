//! Finds a place in a level where the hero can be put down alive.

use std::collections::VecDeque;

use glam::{IVec2, ivec2};

use crate::base::Rect;
use crate::platformer::content::{Attribute, Level, Terrain};

/// A safe place is looked for this many cells each way. With none so near, the hero goes to the level's start.
const SEARCH_CELLS: i32 = 48;
/// A body is tested against the terrain at points this far apart.
const PROBE_SPACING_PX: usize = 4;

/// The terrain, as a body of some size meets it.
pub struct BodyInTerrain<'a> {
    pub terrain: Terrain<'a>,
    pub body: Rect,
}

impl BodyInTerrain<'_> {
    /// The position itself, if it is safe. A place that walls cut off from the start, such as a roof, comes last.
    pub fn safe_place_near(&self, position: IVec2, level: &Level) -> Option<IVec2> {
        if self.is_safe(position) && !self.is_sealed_in(position, level) {
            return Some(position);
        }
        let tile = self.terrain.tile_size();
        let last_pixel = self.terrain.size() - 1;
        let centre = position.clamp(IVec2::ZERO, last_pixel);
        let min = (centre - SEARCH_CELLS * tile).max(IVec2::ZERO) / tile * tile;
        let max = (centre + SEARCH_CELLS * tile).min(last_pixel);

        let mut places = Vec::new();
        for x in (min.x + tile.x / 2..=max.x).step_by(tile.x as usize) {
            let floors = (min.y..=max.y).filter(|&y| self.terrain.is_floor(ivec2(x, y)));
            places.extend(floors.map(|floor| ivec2(x, floor - 1 - self.body.bottom)));
        }
        let open = self.cells_open_to(level.start);
        let is_cut_off = |place: &IVec2| !self.cell_number(*place).is_some_and(|cell| open[cell]);
        places.sort_by_key(|place| {
            (is_cut_off(place), place.as_i64vec2().distance_squared(centre.as_i64vec2()))
        });
        places.into_iter().find(|&place| place.y >= 0 && self.is_safe(place))
    }

    /// Whether walls part a position from the start and from every object. A warp may lead to any room that has one.
    fn is_sealed_in(&self, position: IVec2, level: &Level) -> bool {
        let open = self.cells_open_to(position);
        let is_open = |point: IVec2| self.cell_number(point).is_some_and(|cell| open[cell]);
        // A cell that is solid only in part tells nothing.
        is_open(position)
            && !is_open(level.start)
            && !level.placements.iter().any(|placed| is_open(placed.position))
    }

    /// For each cell, whether a way that crosses no solid cell leads there from a point.
    fn cells_open_to(&self, start: IVec2) -> Vec<bool> {
        let tile = self.terrain.tile_size();
        let mut open = vec![false; (self.terrain.size() / tile).as_i64vec2().element_product() as usize];
        let mut queue = VecDeque::from([start / tile * tile + tile / 2]);
        while let Some(middle) = queue.pop_front() {
            let Some(cell) = self.cell_number(middle) else { continue };
            if !open[cell] && !self.terrain.is(middle, Attribute::Solid) {
                open[cell] = true;
                queue.extend([IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|way| middle + way * tile));
            }
        }
        open
    }

    fn cell_number(&self, point: IVec2) -> Option<usize> {
        let is_inside = Rect::spanning(IVec2::ZERO, self.terrain.size() - 1).contains(point);
        let cell = point / self.terrain.tile_size();
        let columns = self.terrain.size().x / self.terrain.tile_size().x;
        is_inside.then(|| cell.y as usize * columns as usize + cell.x as usize)
    }

    /// Whether the body is clear of walls there, and would come to rest alive if it were let go.
    pub fn is_safe(&self, position: IVec2) -> bool {
        let body = self.body.moved(position);
        let across = || (body.left..body.right).step_by(PROBE_SPACING_PX).chain([body.right]);
        let mut rows = (body.top..body.bottom).step_by(PROBE_SPACING_PX).chain([body.bottom]);
        if rows.any(|y| across().any(|x| self.terrain.is(ivec2(x, y), Attribute::Solid))) {
            return false;
        }
        for y in body.bottom.max(0)..self.terrain.size().y {
            if self.terrain.is(ivec2(position.x, y), Attribute::Death) {
                return false;
            }
            if y > body.bottom && across().any(|x| self.terrain.is_floor(ivec2(x, y))) {
                return true;
            }
        }
        false
    }
}
