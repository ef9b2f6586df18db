//! Any map as a library game has it: layers of numbered stamps to draw, and tiles and objects to read.
//!
//! Positions are in pixels from Tiled's own origin, as the editor shows them.

mod builder;
mod content;

pub use builder::parse;
pub use content::{MapObject, MapTile, Properties};
use glam::{BVec2, IVec2, Vec2};

use super::grid::Grid;
pub use super::layer::LayerName;
pub use super::shape::ObjectShape;
pub use super::stamps::DrawnTile;
use crate::base::{Rect, Rgb};
use crate::formats::map::TileArt;

pub struct MapScene {
    pub grid: Grid,
    /// The box of its cells, and that of their pixels.
    pub cells: Rect,
    pub bounds: Rect,
    pub tile_size: IVec2,
    pub is_orthogonal: bool,
    /// With the view's centre here, layers of any parallax line up.
    pub parallax_origin: Vec2,
    pub background: Option<Rgb>,
    pub properties: Properties,
    /// Back to front, without their groups.
    pub layers: Vec<SceneLayer>,
    pub layer_names: Vec<LayerName>,
    /// Each different thing that is in a cell.
    pub tiles: Vec<SceneTile>,
    pub art: TileArt,
    /// What the map has that is left out.
    pub remarks: Vec<String>,
}

pub struct SceneTile {
    pub tile: MapTile,
    /// Placed from the cell's bottom left corner. `None` if no picture has it.
    pub stamp: Option<PlacedStamp>,
}

pub struct SceneLayer {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub is_visible: bool,
    pub opacity: u8,
    pub tint: Option<Rgb>,
    pub offset: IVec2,
    pub parallax: Vec2,
    pub content: SceneContent,
}

pub enum SceneContent {
    Cells(Cells),
    /// The stamps are those of its tile objects, back to front. Each has its object's place in the list.
    Objects {
        objects: Vec<MapObject>,
        stamps: Vec<(usize, PlacedStamp)>,
    },
    Picture {
        parts: Vec<DrawnTile>,
        size: IVec2,
        repeats: BVec2,
    },
}

/// A stamp or an animation on a layer.
#[derive(Clone, Copy)]
pub struct PlacedStamp {
    pub drawn: DrawnTile,
    /// Without the layer's offset.
    pub position: IVec2,
    /// The layer's is in it.
    pub opacity: u8,
}

/// The part of a tile layer that has tiles.
pub struct Cells {
    pub bounds: Rect,
    /// The box that all its stamps stay within, round a cell's bottom left corner.
    pub reach: Rect,
    /// Row by row: a place in [`MapScene::tiles`], or [`Self::EMPTY`].
    places: Vec<u16>,
}

impl Cells {
    const EMPTY: u16 = u16::MAX;

    fn offset_of(&self, cell: IVec2) -> usize {
        let from_first = (cell - self.bounds.min()).as_usizevec2();
        from_first.y * self.bounds.size().x as usize + from_first.x
    }
}

impl MapScene {
    pub fn tile(&self, cells: &Cells, cell: IVec2) -> Option<&SceneTile> {
        let place = cells.bounds.contains(cell).then(|| cells.places[cells.offset_of(cell)])?;
        self.tiles.get(usize::from(place))
    }
}
