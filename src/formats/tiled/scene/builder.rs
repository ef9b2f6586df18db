//! Makes a scene of a map.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use super::{
    Cells, MapObject, MapScene, MapTile, PlacedStamp, Properties, SceneContent, SceneLayer, SceneTile,
};
use crate::base::Rect;
use crate::formats::check_limit;
use crate::formats::tiled::budget::MapBudget;
use crate::formats::tiled::cells::Chunk;
use crate::formats::tiled::error::{Result, TiledError, within};
use crate::formats::tiled::gid::TileId;
use crate::formats::tiled::grid::{Grid, rounded};
use crate::formats::tiled::layer::{LayerContent, TiledLayer};
use crate::formats::tiled::loader;
use crate::formats::tiled::map::{Orientation, TiledMap};
use crate::formats::tiled::object::TiledObject;
use crate::formats::tiled::overdraw::Overdraw;
use crate::formats::tiled::paths::ReadFile;
use crate::formats::tiled::remarks::Remarks;
use crate::formats::tiled::stamps::StampSet;
use crate::formats::tiled::tileset::Tile;

/// An `f32` holds a position this far out to a sixteenth of a pixel.
const FARTHEST_PX: u64 = 1 << 20;

/// A file may be asked for more than once.
pub fn parse(bytes: &[u8], read_file: ReadFile) -> Result<MapScene> {
    let mut budget = MapBudget::default();
    let mut remarks = Remarks::default();
    let map = loader::load_as_saved(bytes, None, read_file, &mut budget, &mut remarks)?;
    let grid = Grid::of(&map);
    let cells = map.cells();
    let bounds = pixels_of(cells, &grid)?;

    let mut builder = Builder {
        map: &map,
        grid: &grid,
        stamps: StampSet::new(&map, read_file, &mut budget, remarks),
        overdraw: Overdraw::new(bounds.size()),
        corner: bounds.min(),
        tiles: Vec::new(),
        places: HashMap::new(),
    };
    let mut layers = Vec::new();
    for layer in &map.layers {
        layers.push(builder.layer(layer).map_err(within(format_args!("layer `{}`", layer.name)))?);
    }
    let Builder { stamps: StampSet { art, remarks, .. }, tiles, .. } = builder;
    Ok(MapScene {
        grid,
        cells,
        bounds,
        tile_size: map.tile_size,
        is_orthogonal: map.orientation == Orientation::Orthogonal,
        parallax_origin: map.parallax_origin,
        background: map.background,
        properties: Properties(map.properties),
        layers,
        layer_names: map.layer_names,
        tiles,
        art,
        remarks: remarks.into_vec(),
    })
}

fn pixels_of(cells: Rect, grid: &Grid) -> Result<Rect> {
    let (corner, size) = grid.bounds_of(cells);
    let farthest = corner.abs().max((corner + size).abs()).max_element();
    check_limit("the distance of its edge from its origin, in pixels,", farthest as u64, FARTHEST_PX)?;
    Ok(Rect::with_size(corner.as_ivec2(), size.as_ivec2().max(IVec2::ZERO)))
}

struct Builder<'a> {
    map: &'a TiledMap,
    grid: &'a Grid,
    stamps: StampSet<'a>,
    overdraw: Overdraw,
    /// The map's top left corner.
    corner: IVec2,
    tiles: Vec<SceneTile>,
    /// Each gid's place among those.
    places: HashMap<u32, u16>,
}

impl Builder<'_> {
    fn layer(&mut self, layer: &TiledLayer) -> Result<SceneLayer> {
        let content = match &layer.content {
            LayerContent::Tiles(chunks) => SceneContent::Cells(self.cells(chunks)?),
            LayerContent::Objects(objects) => SceneContent::Objects {
                objects: objects.iter().map(|object| self.object(object, layer)).collect::<Result<_>>()?,
                stamps: self.stamps_of_objects(objects, layer)?,
            },
            LayerContent::Picture { image, repeats } => {
                let (parts, size) = self.stamps.of_picture(image)?;
                for part in &parts {
                    self.overdraw.add(IVec2::ZERO, part.bounds);
                }
                SceneContent::Picture { parts, size, repeats: *repeats }
            }
        };
        self.stamps.check_for_missing()?;
        self.overdraw.check()?;
        Ok(SceneLayer {
            name: layer.name.clone(),
            class: layer.class.clone(),
            properties: Properties(layer.properties.clone()),
            is_visible: !layer.style.is_hidden,
            opacity: layer.style.opacity_byte(),
            tint: layer.style.tint(),
            offset: rounded(layer.style.offset).as_ivec2(),
            parallax: layer.style.parallax,
            content,
        })
    }

    fn cells(&mut self, chunks: &[Chunk]) -> Result<Cells> {
        let used = || chunks.iter().flat_map(Chunk::tiles);
        let bounds =
            used().map(|(cell, _)| Rect::spanning(cell, cell)).reduce(Rect::union).unwrap_or_default();
        pixels_of(bounds, self.grid)?;
        // The gaps between an infinite map's chunks take room too.
        let count = bounds.size().as_u64vec2().element_product();
        let in_chunks = chunks.iter().filter_map(Chunk::bounds).map(|chunk| chunk.size().as_u64vec2());
        self.stamps
            .budget
            .spend_cells(count.saturating_sub(in_chunks.map(|size| size.element_product()).sum()))?;

        let mut cells = Cells { bounds, reach: Rect::default(), places: vec![Cells::EMPTY; count as usize] };
        let mut reach = None;
        for (cell, gid) in used() {
            let place = self.place_of(gid)?;
            let offset = cells.offset_of(cell);
            cells.places[offset] = place;
            if let Some(stamp) = self.tiles[usize::from(place)].stamp {
                let covered = stamp.drawn.bounds.moved(stamp.position);
                reach = Some(covered.union(reach.unwrap_or(covered)));
                // Tiles that keep to their cells cannot heap up.
                if covered.size().cmpgt(self.map.tile_size).any() {
                    self.overdraw.add(self.grid.foot_of(cell).as_ivec2() - self.corner, covered);
                }
            }
        }
        Ok(Cells { reach: reach.unwrap_or_default(), ..cells })
    }

    fn place_of(&mut self, gid: u32) -> Result<u16> {
        if let Some(&place) = self.places.get(&gid) {
            return Ok(place);
        }
        let place = self.tiles.len() as u16;
        check_limit("the number of different tiles in use", u64::from(place) + 1, Cells::EMPTY.into())?;
        let stamp = self.stamps.of_gid(gid)?.map(|(drawn, shift)| PlacedStamp {
            drawn,
            position: rounded(shift).as_ivec2(),
            opacity: u8::MAX,
        });
        let tile = self.tile(self.map.tile(gid).ok_or(TiledError::UnknownTile(gid))?)?;
        self.tiles.push(SceneTile { tile, stamp });
        self.places.insert(gid, place);
        Ok(place)
    }

    fn tile(&mut self, id: TileId) -> Result<MapTile> {
        let tileset = &self.map.tilesets[id.tileset];
        let own = tileset.tiles.get(&id.number);
        self.stamps.budget.spend_bytes(tileset.name.len())?;
        if let Some(tile) = own {
            spend_on_copy_of(tile, self.stamps.budget)?;
        }
        let shapes = own.iter().flat_map(|tile| &tile.shapes);
        Ok(MapTile {
            tileset: tileset.name.clone(),
            id: id.number,
            class: own.map(|tile| tile.class.clone()).unwrap_or_default(),
            properties: Properties(own.map(|tile| tile.properties.clone()).unwrap_or_default()),
            shapes: shapes
                .map(|shape| placed(shape, shape.size, Vec2::ZERO, |point| shape.turned(point)))
                .collect(),
            is_transposed: id.is_transposed(),
            flips: id.flips(),
        })
    }

    fn object(&mut self, object: &TiledObject, layer: &TiledLayer) -> Result<MapObject> {
        if object.is_text() && !object.is_hidden && !layer.style.is_hidden {
            self.stamps.remarks.add(format_args!("layer `{}`: its text objects are not drawn", layer.name));
        }
        let grid = self.grid;
        let origin = grid.place_of_object(object.position);
        let to_map = |point: Vec2| origin + layer.style.offset + object.turned(point) - object.position;
        Ok(match object.tile {
            // A tile stands upright on an isometric map, and any other shape lies on its ground.
            Some(tile) => {
                let own_size = self.stamps.size_of(tile)?;
                let size = Vec2::select(object.size.cmpeq(Vec2::ZERO), own_size, object.size);
                let tileset = &self.map.tilesets[tile.tileset];
                let offset = tileset.offset * tileset.scale_to_fit(own_size, size);
                let alignment = self.map.alignment_of(object, self.map.usual_alignment());
                MapObject {
                    tile: Some(self.tile(tile)?),
                    ..placed(object, size, offset - alignment * size, to_map)
                }
            }
            None => placed(object, object.size, Vec2::ZERO, |point| {
                to_map(grid.place_of_object(object.position + point) - origin)
            }),
        })
    }

    fn stamps_of_objects(
        &mut self,
        objects: &[TiledObject],
        layer: &TiledLayer,
    ) -> Result<Vec<(usize, PlacedStamp)>> {
        let mut stamps = Vec::new();
        for object in layer.style.shown_in_order(objects) {
            let place = objects.element_offset(object).expect("it is one of them");
            let on_map = rounded(self.grid.place_of_object(object.position) + layer.style.offset);
            let position = (on_map - rounded(layer.style.offset)).as_ivec2();
            let opacity = (layer.style.opacity * object.opacity.unwrap_or(1.0) * 255.0).round() as u8;
            for drawn in self.stamps.of_object(object, self.map.usual_alignment())? {
                self.overdraw.add(position - self.corner, drawn.bounds);
                stamps.push((place, PlacedStamp { drawn, position, opacity }));
            }
        }
        Ok(stamps)
    }
}

/// Each gid and each object of a tile has its own copy of what the tile set says of it.
fn spend_on_copy_of(tile: &Tile, budget: &mut MapBudget) -> Result<()> {
    budget.spend_bytes(tile.class.len())?;
    budget.spend_on_copy(&tile.properties)?;
    for shape in &tile.shapes {
        budget.spend_bytes(
            size_of::<MapObject>() + shape.name.len() + shape.class.len() + shape.shape.heap_bytes(),
        )?;
        budget.spend_on_copy(&shape.properties)?;
    }
    Ok(())
}

/// `corner` is that of its box. It is from the object's own position, as all are that `to_map` is given.
fn placed(object: &TiledObject, size: Vec2, corner: Vec2, to_map: impl Fn(Vec2) -> Vec2) -> MapObject {
    let points = || object.shape.points().iter().copied();
    let least = points().reduce(Vec2::min).unwrap_or(corner);
    let most = points().reduce(Vec2::max).unwrap_or(corner + size);
    MapObject {
        id: object.id,
        name: object.name.clone(),
        class: object.class.clone(),
        position: to_map(corner),
        size,
        center: to_map(least.midpoint(most)),
        angle: object.degrees.to_radians(),
        shape: object.shape.with_points_moved(&to_map),
        tile: None,
        is_visible: !object.is_hidden,
        properties: Properties(object.properties.clone()),
    }
}
