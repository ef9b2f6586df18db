//! A grid of tiles that scrolls at its own rate.

use glam::{I64Vec2, IVec2};

use super::{Key, LevelAssets};
use crate::formats::map::{self, LayerAppearance, PlaneKind, PlaneStyle};

/// The longest side of a plane, in pixels. Any position on one fits 32 bits in fine units.
const MAX_SIDE_PX: i64 = 4_000_000;
const MAX_TILE_SIDE: i32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Filled,
    Tile(u16),
}

pub struct Plane {
    pub image_set: Key,
    pub tile_size: IVec2,
    /// In tiles.
    pub size: IVec2,
    pub style: PlaneStyle,
    pub layer: Option<LayerAppearance>,
    cells: Vec<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum PlaneError {
    #[error("there is no picture `{0}` for a backdrop")]
    NoBackdrop(String),
    #[error("plane `{name}` has tiles of {}x{}; a side must be 1 to {MAX_TILE_SIDE}", size.x, size.y)]
    TileSize { name: String, size: IVec2 },
    #[error("plane `{name}` is {}x{} tiles; a side must be 1 to {MAX_SIDE_PX} pixels", size.x, size.y)]
    Size { name: String, size: I64Vec2 },
}

impl Plane {
    pub fn new(plane: map::Plane, assets: &LevelAssets) -> Result<Self, PlaneError> {
        let image_set = Key::of(&plane.image_set);
        let tile = match plane.style.kind {
            PlaneKind::Backdrop { .. } => {
                assets.frame(image_set, 1).ok_or(PlaneError::NoBackdrop(plane.image_set))?.size
            }
            _ => plane.tile_size,
        };
        if tile.min_element() < 1 || tile.max_element() > MAX_TILE_SIDE {
            return Err(PlaneError::TileSize { name: plane.name, size: tile });
        }
        let size = plane.size.as_i64vec2();
        if size.min_element() < 1 || (size * tile.as_i64vec2()).max_element() > MAX_SIDE_PX {
            return Err(PlaneError::Size { name: plane.name, size });
        }
        Ok(Self {
            image_set,
            tile_size: tile,
            size: size.as_ivec2(),
            style: plane.style,
            layer: plane.layer,
            cells: plane.cells,
        })
    }

    pub fn size_px(&self) -> IVec2 {
        self.size * self.tile_size
    }

    /// Whether it scrolls as the main plane does.
    pub fn is_with_hero(&self) -> bool {
        self.style.movement_percent == IVec2::splat(100)
    }

    /// Empty beyond the edges.
    #[inline]
    pub fn cell(&self, at: IVec2) -> Cell {
        if at.as_uvec2().cmpge(self.size.as_uvec2()).any() {
            return Cell::Empty;
        }
        match self.cells[at.y as usize * self.size.x as usize + at.x as usize] {
            map::Plane::EMPTY_CELL => Cell::Empty,
            map::Plane::FILLED_CELL => Cell::Filled,
            tile => Cell::Tile(tile as u16),
        }
    }
}
