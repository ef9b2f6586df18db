//! Finds the cells that an effect is on, and joins them into rows and boxes.

use std::ops::Range;

use glam::{IVec2, ivec2};

use crate::base::Rect;
use crate::platformer::content::{Attribute, Cell, Level, LevelEffect};

const DEFAULT_SPACING_TILES: i32 = 3;

/// A level's cells, as one effect sees them.
pub struct EffectCells<'a> {
    effect: &'a LevelEffect,
    level: &'a Level,
    size: IVec2,
    tile_size: IVec2,
    /// Row by row.
    has_effect: Vec<bool>,
}

impl<'a> EffectCells<'a> {
    pub fn new(effect: &'a LevelEffect, level: &'a Level) -> Self {
        let main = &level.planes[level.main_plane];
        let size = main.size;
        let tile_size = main.tile_size;
        let cells = || (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        let terrain = level.terrain();
        let is_made_of =
            |cell: IVec2| effect.terrain.is_some_and(|it| terrain.is(cell * tile_size + tile_size / 2, it));
        let mut has_effect = Vec::from_iter(cells().map(is_made_of));

        for plane in level.planes.iter().filter(|plane| plane.is_with_hero() && plane.tile_size == tile_size)
        {
            for frames in effect.tiles.iter().filter(|frames| frames.set == plane.image_set) {
                for (cell, has_effect) in cells().zip(&mut has_effect) {
                    *has_effect |=
                        matches!(plane.cell(cell), Cell::Tile(id) if frames.numbers.contains(&id.into()));
                }
            }
        }
        Self { effect, level, size, tile_size, has_effect }
    }

    fn has(&self, x: i32, y: i32) -> bool {
        self.has_effect[y as usize * self.size.x as usize + x as usize]
    }

    /// Points for lights and emitters, spread evenly along each row of cells that has no such cell above.
    pub fn points(&self) -> impl Iterator<Item = IVec2> {
        let spacing = self.effect.spacing.map_or(DEFAULT_SPACING_TILES, |tiles| tiles.get());
        (0..self.size.y).flat_map(move |y| {
            let is_top = move |x| self.has(x, y) && (y == 0 || !self.has(x, y - 1));
            runs(self.size.x, is_top).flat_map(move |run| {
                let count = (run.len() as i32 + spacing - 1) / spacing;
                let width = run.len() as i32 * self.tile_size.x;
                let start = ivec2(run.start, y) * self.tile_size + ivec2(width % count, self.tile_size.y) / 2;
                (0..count).map(move |number| start + IVec2::X * (width / count * (2 * number + 1) / 2))
            })
        })
    }

    /// Boxes that cover the cells, each with whether a wall is above it.
    pub fn boxes(&self) -> Vec<(Rect, bool)> {
        let mut finished = Vec::new();
        // Those that reach the last column, from top to bottom.
        let mut growing: Vec<(Rect, bool)> = Vec::new();
        for x in 0..self.size.x {
            let mut earlier = std::mem::take(&mut growing).into_iter().peekable();
            for rows in runs(self.size.y, |y| self.has(x, y)) {
                let mut cells = Rect::new(x, rows.start, x, rows.end - 1);
                let above = ivec2(x, rows.start - 1) * self.tile_size + self.tile_size / 2;
                let is_covered = self.level.terrain().is(above, Attribute::Solid);
                while let Some(beside) = earlier.next_if(|(beside, _)| beside.top <= cells.top) {
                    if beside == (Rect { left: beside.0.left, right: x - 1, ..cells }, is_covered) {
                        cells.left = beside.0.left;
                    } else {
                        finished.push(beside);
                    }
                }
                growing.push((cells, is_covered));
            }
            finished.extend(earlier);
        }
        finished.append(&mut growing);
        finished
            .into_iter()
            .map(|(cells, is_covered)| (self.pixels_of(cells, is_covered), is_covered))
            .collect()
    }

    fn pixels_of(&self, cells: Rect, is_covered: bool) -> Rect {
        let mut area = Rect::with_size(cells.min() * self.tile_size, cells.size() * self.tile_size);
        if let Some(depth) = self.effect.depth {
            area.bottom = area.bottom.min(area.top + depth.get() - 1);
        }
        if !is_covered {
            area.top += self.effect.surface.get();
        }
        area
    }
}

/// The longest ranges below `len` whose numbers all pass.
fn runs(len: i32, passes: impl Fn(i32) -> bool) -> impl Iterator<Item = Range<i32>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..len).find(|&number| passes(number))?;
        next = (start..len).find(|&number| !passes(number)).unwrap_or(len);
        Some(start..next)
    })
}
