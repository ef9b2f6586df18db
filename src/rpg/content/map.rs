//! A grid of cells: the world, a place or a battlefield.

use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Decor, Pic};
use crate::base::Rect;

/// One of the numbers that a map has for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Plane {
    Ground,
    /// Blocks unless it is 0.
    Wall,
    Overlay,
    /// An event's number, or [`Self::NO_MARK`].
    Mark,
    /// In pixels, of the wall and whoever stands here.
    Lift,
    OverlayLift,
    /// Flat on the ground: a road, or the fringe of the next cell's grass.
    Decal,
    /// Under a building, the side of its footprint in cells.
    Cover,
}

impl Plane {
    pub const NO_MARK: i16 = -1;

    /// Those of a DOS scene, in its order.
    pub const OF_SCENES: [Self; 6] =
        [Self::Ground, Self::Wall, Self::Overlay, Self::Mark, Self::Lift, Self::OverlayLift];

    /// What a cell holds where nothing has been put.
    fn blank(self) -> i16 {
        if self == Self::Mark { Self::NO_MARK } else { 0 }
    }
}

/// How a tile of the ground can be crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Footing {
    #[default]
    Land,
    /// Land that no boat can put in at.
    Bank,
    Water,
    Blocked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub pic: Pic,
    pub footing: Footing,
}

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub size: IVec2,
    /// What the numbers in the planes stand for.
    pub tiles: Arc<[Tile]>,
    /// Row by row. One that is empty is blank.
    pub planes: [Vec<i16>; 8],
    /// The cells that can be walked on, and those that the camera can centre on.
    pub bounds: Rect,
    pub camera: Rect,
    /// Pairs of ground and wall, with which a wide view fills whatever is unpainted.
    pub surround: Vec<[i16; 2]>,
    /// Its pieces are cut to be drawn column by column, not by depth.
    pub by_columns: bool,
    /// Set if it is from Tiled. Its own tiles then only say where one can walk.
    pub decor: Option<Arc<Decor>>,
}

impl Map {
    pub fn new(size: IVec2, tiles: Arc<[Tile]>) -> Self {
        let whole = Rect::spanning(IVec2::ZERO, size - 1);
        Self { size, tiles, bounds: whole, camera: whole, ..Self::default() }
    }

    pub fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    #[inline]
    pub fn get(&self, plane: Plane, cell: IVec2) -> i32 {
        let value = self.index(cell).and_then(|at| self.planes[plane as usize].get(at));
        value.copied().unwrap_or(plane.blank()).into()
    }

    pub fn set(&mut self, plane: Plane, cell: IVec2, value: i16) {
        if let Some(at) = self.index(cell) {
            let values = &mut self.planes[plane as usize];
            values.resize(self.size.element_product() as usize, plane.blank());
            values[at] = value;
        }
    }

    pub fn tile(&self, number: i32) -> Tile {
        self.tiles.get(number as usize).copied().unwrap_or_default()
    }

    pub fn footing(&self, cell: IVec2) -> Footing {
        self.tile(self.get(Plane::Ground, cell)).footing
    }

    pub fn is_built_on(&self, cell: IVec2) -> bool {
        self.get(Plane::Wall, cell) != 0 || self.get(Plane::Cover, cell) != 0
    }

    pub fn is_walkable(&self, cell: IVec2) -> bool {
        self.bounds.contains(cell)
            && !self.is_built_on(cell)
            && matches!(self.footing(cell), Footing::Land | Footing::Bank)
    }

    /// Where the camera is when it looks at a cell.
    pub fn clamp_camera(&self, cell: IVec2) -> IVec2 {
        cell.max(self.camera.min()).min(self.camera.max())
    }
}
