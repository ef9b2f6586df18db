//! A map as Tiled means it, before it is any game's.

use glam::{BVec2, IVec2, UVec2, Vec2};

use super::cells::Chunk;
use super::gid::{FirstGid, TileId};
use super::layer::{LayerContent, LayerName, TiledLayer};
use super::node::PropertyMap;
use super::object::TiledObject;
use super::tileset::Tileset;
use crate::base::{Rect, Rgb};

/// The longest side of a tile, which must fit a page of the atlas.
pub const MAX_TILE_SIDE_PX: i32 = 2048;
pub const BOTTOM_LEFT: Vec2 = Vec2::new(0.0, 1.0);
const BOTTOM_CENTRE: Vec2 = Vec2::new(0.5, 1.0);
/// An infinite map ends at a whole number of these squares of cells.
const CHUNK_SIDE: i32 = 16;
/// A box that any point can be included in.
const NO_CELLS: Rect = Rect::new(i32::MAX, i32::MAX, i32::MIN, i32::MIN);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
}

impl Orientation {
    pub const ALL: [Self; 4] = [Self::Orthogonal, Self::Isometric, Self::Staggered, Self::Hexagonal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered => "staggered",
            Self::Hexagonal => "hexagonal",
        }
    }
}

/// How every other column or row of a staggered or a hexagonal map is shifted by half a cell.
#[derive(Clone, Copy)]
pub struct Stagger {
    /// 0 if it is columns, and 1 if it is rows.
    pub axis: usize,
    pub shifts_even: bool,
    /// The length of a hexagon's two sides that run along that axis.
    pub side_px: u16,
}

pub struct TiledMap {
    pub orientation: Orientation,
    pub stagger: Stagger,
    pub is_infinite: bool,
    /// In cells.
    pub size: UVec2,
    /// Differs in an infinite map.
    pub stated_size: UVec2,
    pub tile_size: IVec2,
    /// Whether cells are drawn from the right, and from the bottom.
    pub reversed: BVec2,
    /// Tiled's number for the top left cell, which is not 0, 0 in an infinite map.
    pub origin: IVec2,
    pub parallax_origin: Vec2,
    pub background: Option<Rgb>,
    pub properties: PropertyMap,
    pub tilesets: Vec<Tileset>,
    /// In order.
    pub first_gids: Vec<FirstGid>,
    /// Back to front, without their groups.
    pub layers: Vec<TiledLayer>,
    pub layer_names: Vec<LayerName>,
}

impl TiledMap {
    pub fn tile(&self, gid: u32) -> Option<TileId> {
        TileId::of(gid, &self.first_gids)
    }

    /// The box of its cells, as Tiled numbers them.
    pub fn cells(&self) -> Rect {
        if !self.is_infinite {
            return Rect::with_size(IVec2::ZERO, self.size.min(UVec2::splat(i32::MAX as u32)).as_ivec2());
        }
        let chunks = self.layers.iter().flat_map(|layer| match &layer.content {
            LayerContent::Tiles(chunks) => &chunks[..],
            _ => &[],
        });
        let squares = chunks.flat_map(Chunk::tiles).map(|(cell, _)| {
            let side = IVec2::splat(CHUNK_SIDE);
            Rect::with_size(cell.div_euclid(side) * side, side)
        });
        squares.reduce(Rect::union).unwrap_or(Rect::with_size(IVec2::ZERO, IVec2::ONE))
    }

    /// The point that an object is placed by, from 0, 0 at its top left to 1, 1. `usual` is a tile object's.
    pub fn alignment_of(&self, object: &TiledObject, usual: Vec2) -> Vec2 {
        object.tile.map_or(Vec2::ZERO, |tile| self.tilesets[tile.tileset].alignment.unwrap_or(usual))
    }

    /// The point that a tile object is placed by, unless its tile set says.
    pub fn usual_alignment(&self) -> Vec2 {
        if self.orientation == Orientation::Isometric { BOTTOM_CENTRE } else { BOTTOM_LEFT }
    }

    /// The size of a cell in the units that objects are placed in. On an isometric map, Tiled measures along
    /// both axes in units of a tile's height.
    pub fn object_unit(&self) -> Vec2 {
        match self.orientation {
            Orientation::Isometric => Vec2::splat(self.tile_size.y as f32),
            _ => self.tile_size.as_vec2(),
        }
    }

    /// Gives an infinite map a size, and moves its top left cell to 0, 0.
    ///
    /// It starts where its chunks do. It ends with its last tile or object, so that the floor is at the
    /// bottom, unless the size that it was created with is larger.
    pub fn fit_to_content(&mut self) {
        let mut chunk_cells = NO_CELLS;
        let mut used_cells = NO_CELLS;
        for layer in &self.layers {
            match &layer.content {
                LayerContent::Tiles(chunks) => {
                    for chunk in chunks {
                        chunk_cells = chunk_cells.union(chunk.bounds().unwrap_or(NO_CELLS));
                        used_cells = chunk.tiles().map(|(cell, _)| cell).fold(used_cells, Rect::including);
                    }
                }
                LayerContent::Objects(objects) => {
                    used_cells =
                        objects.iter().map(|object| self.cell_of(object)).fold(used_cells, Rect::including);
                }
                LayerContent::Picture { .. } => {}
            }
        }
        if used_cells == NO_CELLS {
            return;
        }

        self.origin = chunk_cells.min().min(used_cells.min());
        let stated_last = self.size.min(UVec2::splat(i32::MAX as u32)).as_ivec2() - 1;
        let last = stated_last.min(chunk_cells.max()).max(used_cells.max());
        self.size = (last + 1 - self.origin).as_uvec2();
        self.move_origin_to_zero();
    }

    fn cell_of(&self, object: &TiledObject) -> IVec2 {
        let cell = (object.position / self.object_unit()).floor().as_ivec2();
        // A tile object stands on its position, which is the top of the cell below it.
        let stands_on_position = object.tile.is_some() && self.orientation == Orientation::Orthogonal;
        if stands_on_position { cell - IVec2::Y } else { cell }
    }

    fn move_origin_to_zero(&mut self) {
        let shift = self.origin.as_vec2() * self.object_unit();
        self.parallax_origin -= shift;
        for layer in &mut self.layers {
            match &mut layer.content {
                LayerContent::Tiles(chunks) => {
                    for chunk in chunks {
                        chunk.corner -= self.origin;
                    }
                }
                LayerContent::Objects(objects) => {
                    for object in objects {
                        object.position -= shift;
                    }
                }
                // The isometric reader places a picture from Tiled's own origin.
                LayerContent::Picture { .. } if self.orientation == Orientation::Isometric => {}
                LayerContent::Picture { .. } => layer.style.offset -= shift,
            }
        }
    }
}
