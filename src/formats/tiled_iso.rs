//! Isometric maps from the Tiled editor: which picture is on each cell, and where the named objects are.

use std::path::PathBuf;

use glam::{IVec2, Vec2, ivec2, vec2};
use tiled::{Layer, LayerType, ObjectShape, Orientation};

use super::{FormatError, Result, tiled_file, within_limit};
use crate::base::Rect;

pub const MAX_SIDE: u64 = 256;

#[derive(Default)]
pub struct IsoMap {
    pub size: IVec2,
    /// A cell, an image file and a frame of it, lowest layer first.
    pub tiles: Vec<(IVec2, PathBuf, u32)>,
    pub marks: Vec<(String, Rect)>,
}

/// `read` fetches tile sets, by their paths from the map.
pub fn parse(bytes: &[u8], read: impl Fn(&str) -> Option<Vec<u8>>) -> Result<IsoMap> {
    let tiled = tiled_file::load(bytes, read)?;
    if tiled.orientation != Orientation::Isometric {
        return Err(FormatError::Unsupported("a map that is not isometric".into()));
    }
    within_limit("the map's longer side", tiled.width.max(tiled.height).into(), MAX_SIDE)?;
    let mut map = IsoMap { size: ivec2(tiled.width as i32, tiled.height as i32), ..IsoMap::default() };
    tiled.layers().for_each(|layer| map.add(layer, tiled.tile_height.max(1) as f32));
    Ok(map)
}

impl IsoMap {
    /// Tiled measures objects along both axes in units of a tile's height.
    fn add(&mut self, layer: Layer, unit: f32) {
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().for_each(|layer| self.add(layer, unit)),
            LayerType::Tiles(tiles) => {
                for cell in
                    (0..self.size.element_product()).map(|at| ivec2(at % self.size.x, at / self.size.x))
                {
                    let Some(tile) = tiles.get_tile(cell.x, cell.y) else { continue };
                    let of_sheet = tile
                        .get_tileset()
                        .image
                        .as_ref()
                        .map(|image| (cell, image.source.clone(), tile.id()));
                    self.tiles.extend(
                        of_sheet.or_else(|| Some((cell, tile.get_tile()?.image.as_ref()?.source.clone(), 0))),
                    );
                }
            }
            LayerType::Objects(objects) => {
                for object in objects.objects().filter(|object| !object.name.is_empty()) {
                    let size = if let ObjectShape::Rect { width, height } = object.shape {
                        vec2(width, height)
                    } else {
                        Vec2::ZERO
                    };
                    let first = (vec2(object.x, object.y) / unit).floor();
                    let last = (((vec2(object.x, object.y) + size) / unit).ceil() - 1.0).max(first);
                    self.marks.push((object.name.clone(), Rect::spanning(first.as_ivec2(), last.as_ivec2())));
                }
            }
            LayerType::Image(_) => {}
        }
    }
}
