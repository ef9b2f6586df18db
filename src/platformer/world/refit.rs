//! Carries a world over to a level that has been edited since the world was made.

use std::collections::VecDeque;

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{Camera, LevelPhase, World};
use crate::base::Rect;
use crate::platformer::content::{Attribute, Level, Terrain};

/// A safe place is looked for this many cells each way. With none so near, the hero goes to the level's start.
const SEARCH_CELLS: i32 = 48;
/// A body is tested against the terrain at points this far apart.
const PROBE_SPACING_PX: usize = 4;

/// Checksums of a level's terrain and objects, by which a save knows that the level has been edited.
///
/// Saves hold these, so what goes into them must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelDigest {
    terrain: u32,
    objects: u32,
}

impl LevelDigest {
    pub fn of(level: &Level) -> Self {
        Self { terrain: terrain_digest(level.terrain()), objects: objects_digest(level) }
    }
}

/// Of what the cells are made of, and not of how they look. Each is sampled along a diagonal.
fn terrain_digest(terrain: Terrain) -> u32 {
    let tile = terrain.tile_size();
    let cells = terrain.size() / tile;
    let mut digest = crc32fast::Hasher::new();
    digest.update(&tile.x.to_le_bytes());
    digest.update(&tile.y.to_le_bytes());
    digest.update(&cells.x.to_le_bytes());
    let mut row = Vec::new();
    for y in 0..cells.y {
        row.clear();
        for x in 0..cells.x {
            let corner = ivec2(x, y) * tile;
            row.extend([IVec2::ZERO, tile / 2, tile - 1].map(|within| terrain.at(corner + within) as u8));
        }
        digest.update(&row);
    }
    digest.finalize()
}

fn objects_digest(level: &Level) -> u32 {
    let mut digest = crc32fast::Hasher::new();
    for placed in &level.placements {
        for name in [&placed.logic, &placed.image_set, &placed.animation, &placed.text] {
            digest.update(name.as_bytes());
        }
        let figures = [placed.powerup, placed.damage, placed.smarts, placed.health, placed.counter];
        let motion = [placed.speed, placed.direction, placed.dynamic_flags, placed.draw_flags];
        let points = [placed.position, placed.speed_xy, placed.extent];
        let areas = [placed.limits, placed.move_rect, placed.user_rects[0], placed.user_rects[1]];
        let numbers = (figures.into_iter().chain(motion).chain(placed.user))
            .chain(points.into_iter().flat_map(<[i32; 2]>::from))
            .chain(areas.into_iter().flat_map(<[i32; 4]>::from));
        for number in numbers {
            digest.update(&number.to_le_bytes());
        }
    }
    digest.finalize()
}

impl World {
    /// Fits the world to a level as it now is, and returns whether that had been edited.
    ///
    /// `made_in` is of the level as it was, which a save of version 1 does not say. `now` is of `level`.
    pub(in crate::platformer) fn refit(
        &mut self,
        level: &Level,
        made_in: Option<LevelDigest>,
        now: LevelDigest,
    ) -> bool {
        let is_edited = made_in.map_or_else(|| self.is_out_of_place(level), |then| then != now);
        if !is_edited {
            return false;
        }
        if made_in.is_some_and(|then| then.objects != now.objects) {
            self.restock(level);
        }
        let ground = Ground { terrain: level.terrain(), body: level.rules.hero.body };
        let safe_place_near = |position| ground.safe_place_near(position, level).unwrap_or(level.start);
        self.shared.respawn_at = safe_place_near(self.shared.respawn_at);

        let place = safe_place_near(self.hero.object.px());
        if place != self.hero.object.px() && !self.hero.is_dying() {
            self.hero = self.hero.moved_to(level, place);
            self.shared.camera = Camera::on(self.hero.object.position, &level.rules.world);
            self.update_population(level);
        }
        true
    }

    /// Starts the level's objects afresh. A death goes on to its end, and a level that is over stays so.
    pub(in crate::platformer) fn restock(&mut self, level: &Level) {
        if self.finished() || self.phase == LevelPhase::Lost {
            return;
        }
        let mut fresh = self.restocked(level);
        if self.hero.is_dying() {
            fresh.hero = self.hero.clone();
            fresh.phase = self.phase;
        }
        *self = fresh;
    }

    /// Whether the hero is where no play of this level could have left him.
    fn is_out_of_place(&self, level: &Level) -> bool {
        let terrain = level.terrain().with_holes(&self.holes);
        let hero = &self.hero.object;
        let body = hero.area(hero.body);
        let is_outside = hero.px().cmpgt(terrain.size()).any();
        let is_buried = terrain.is(body.centre(), Attribute::Solid);
        let has_floor = (body.left..=body.right).any(|x| terrain.is_floor(ivec2(x, body.bottom + 1), true));
        let stands_on_air = self.hero.is_on_his_feet() && hero.riding.is_none() && !has_floor;
        let would_die = || !Ground { terrain, body: hero.body }.is_safe(hero.px());
        !self.hero.is_dying() && (is_outside || is_buried || stands_on_air && would_die())
    }
}

/// The terrain, as a body of some size meets it.
struct Ground<'a> {
    terrain: Terrain<'a>,
    body: Rect,
}

impl Ground<'_> {
    /// The position itself, if it is safe. A place that walls cut off from the start, such as a roof, comes last.
    fn safe_place_near(&self, position: IVec2, level: &Level) -> Option<IVec2> {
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
            let floors = (min.y..=max.y).filter(|&y| self.terrain.is_floor(ivec2(x, y), true));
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
    fn is_safe(&self, position: IVec2) -> bool {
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
            if y > body.bottom && across().any(|x| self.terrain.is_floor(ivec2(x, y), true)) {
                return true;
            }
        }
        false
    }
}
