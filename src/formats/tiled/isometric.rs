//! A role-playing game's place from an isometric map: what is drawn where, and where its marks are.

use std::collections::BTreeMap;

use glam::{BVec2, IVec2, UVec2, Vec2, ivec2, vec2};

use super::cells::Chunk;
use super::layer::{Content, Layer};
use super::object::Object;
use super::overdraw::Overdraw;
use super::stamps::{Shown, Stamps};
use super::tileset::{Image, TileId};
use super::{Budget, Map, Read, Result, fault, within, within_limit};
use crate::base::{Rect, Rgb};
use crate::formats::map::TileArt;

pub const MAX_SIDE: u64 = 256;
const BOTTOM_MIDDLE: Vec2 = vec2(0.5, 1.0);

/// What a map needs to know of the game that it is in.
pub trait Game {
    /// A file by its path from the map's folder.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// The game's own sheet that such a path stands for, if any.
    fn sheet(&self, path: &str) -> Option<Sheet>;
    /// The size of a cell's diamond.
    fn cell_size(&self) -> IVec2;
}

pub struct Sheet {
    pub name: String,
    pub is_ground: bool,
    /// The file that has it now, for [`Game::read`].
    pub path: String,
    /// If a mod has given it frames of another size: that size.
    pub new_frame_size: Option<UVec2>,
}

#[derive(Default)]
pub struct IsoMap {
    pub size: IVec2,
    pub art: TileArt,
    pub layers: Vec<IsoLayer>,
    /// The names of the game's sheets that tiles are from.
    pub sheets: Vec<String>,
    pub marks: Vec<(String, Rect)>,
    pub remarks: Vec<String>,
}

#[derive(Debug)]
pub struct IsoLayer {
    pub tint: Option<Rgb>,
    pub opacity: u8,
    /// Back to front.
    pub tiles: Vec<IsoTile>,
}

#[derive(Clone, Copy, Debug)]
pub struct IsoTile {
    pub role: Role,
    pub cell: IVec2,
    /// Which of the map's `sheets` it is from.
    pub sheet: Option<u16>,
    /// Its number in the art, unless its picture is missing.
    pub number: Option<u16>,
    /// From the cell's bottom corner to the point that it is placed by.
    pub shift: IVec2,
    /// Around that point.
    pub bounds: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ground,
    /// Stands on its cell, and blocks it.
    Prop,
    /// Stands there, and blocks nothing.
    Scenery,
    /// An image layer under all props, or one over them.
    Underlay,
    Overlay,
}

pub fn parse(bytes: &[u8], game: &dyn Game, budget: &mut Budget) -> Result<IsoMap> {
    let read: Read = &|path| game.read(path);
    let (mut tiled, mut remarks) = super::load(bytes, "isometric", read, budget)?;
    within_limit("the map's longer side", tiled.size.max_element().into(), MAX_SIDE)?;
    let sheets = use_game_s_sheets(&mut tiled, game);
    let cell_size = game.cell_size();
    if tiled.tile_size != cell_size {
        remarks
            .add(format!("its cells are shown at the game's size, which is {}x{}", cell_size.x, cell_size.y));
    }
    if tiled.origin != IVec2::ZERO {
        remarks.add(format!(
            "cells are counted from its first, which in Tiled is {}, {}",
            tiled.origin.x, tiled.origin.y
        ));
    }
    if tiled.background.is_some() {
        remarks.add("its background colour is not shown; the place's `beyond` says what is around it");
    }

    let mut import = Import {
        tiled: &tiled,
        sheets,
        half: cell_size / 2,
        stamps: Stamps::new(&tiled, read, budget, remarks),
        overdraw: Overdraw::new(cell_size * MAX_SIDE as i32),
        cell_tiles: BTreeMap::new(),
        map: IsoMap { size: tiled.size.as_ivec2(), ..IsoMap::default() },
        has_props: false,
    };
    for layer in &tiled.layers {
        import.layer(layer).map_err(within(format_args!("layer `{}`", layer.name)))?;
    }
    import.overdraw.check()?;
    for path in std::mem::take(&mut import.stamps.missing) {
        import.stamps.remarks.add(format!("its picture {path} is missing"));
    }
    let (art, remarks) = import.stamps.finish();
    Ok(IsoMap { art, remarks, ..import.map })
}

/// Points the tile sets at the files that have the game's sheets now, and returns the sheets by those paths.
fn use_game_s_sheets(tiled: &mut Map, game: &dyn Game) -> BTreeMap<String, Sheet> {
    let mut sheets = BTreeMap::new();
    let mut redirect = |image: &mut Image| {
        let sheet = game.sheet(&image.path)?;
        let new_frame_size = sheet.new_frame_size;
        image.path.clone_from(&sheet.path);
        sheets.insert(sheet.path.clone(), sheet);
        new_frame_size
    };
    for set in &mut tiled.tilesets {
        if let Some(size) = set.image.as_mut().and_then(&mut redirect) {
            // An offset that centred the old frames must centre the new.
            if set.offset.x != 0.0 {
                set.offset.x += (set.tile_size.x / 2) as f32 - (size.x / 2) as f32;
            }
            set.tile_size = size;
        }
        for tile in set.tiles.values_mut() {
            if let Some(size) = tile.image.as_mut().and_then(&mut redirect) {
                tile.size = size;
            }
        }
    }
    sheets
}

struct Import<'a> {
    tiled: &'a Map,
    sheets: BTreeMap<String, Sheet>,
    /// Half of a cell's diamond.
    half: IVec2,
    stamps: Stamps<'a>,
    overdraw: Overdraw,
    /// By their numbers in the file, as they are on cell 0, 0.
    cell_tiles: BTreeMap<u32, IsoTile>,
    map: IsoMap,
    has_props: bool,
}

impl Import<'_> {
    fn remark(&mut self, layer: &Layer, remark: &str) {
        self.stamps.remarks.add(format!("layer `{}`: {remark}", layer.name));
    }

    fn layer(&mut self, layer: &Layer) -> Result<()> {
        // Marks are never seen, so hiding them changes nothing.
        if let Content::Objects(objects) = &layer.content {
            self.marks(layer, objects);
        }
        if !layer.style.is_seen() {
            return Ok(());
        }
        let mut tiles = match &layer.content {
            Content::Tiles(chunks) => self.tiles(layer, chunks)?,
            Content::Objects(objects) => self.scenery(layer, objects)?,
            Content::Picture { image, repeats } => self.picture(layer, image, *repeats)?,
        };
        if layer.style.parallax != Vec2::ONE {
            self.remark(layer, "its parallax is not shown");
        }
        self.stamps.budget.spend_on_placed_tiles(tiles.len())?;
        for tile in &mut tiles {
            tile.shift += layer.style.offset.round().as_ivec2();
            self.has_props |= matches!(tile.role, Role::Prop | Role::Scenery);
            let from_left_corner = self.anchor(tile.cell) + IVec2::X * self.half.x * MAX_SIDE as i32;
            self.overdraw.add(from_left_corner + tile.shift, tile.bounds);
        }
        self.map.layers.push(IsoLayer {
            tint: layer.style.tint(),
            opacity: layer.style.opacity_byte(),
            tiles,
        });
        Ok(())
    }

    /// From the bottom corner of cell 0, 0 to that of another.
    fn anchor(&self, cell: IVec2) -> IVec2 {
        ivec2(cell.x - cell.y, cell.x + cell.y) * self.half
    }

    /// Tiled measures objects along both axes in units of a tile's height.
    fn in_cells(&self, point: Vec2) -> Vec2 {
        point / self.tiled.tile_size.y as f32
    }

    /// How far a layer's offset moves things, in cells.
    fn cells_moved(&self, layer: &Layer) -> Vec2 {
        let steps = layer.style.offset / self.tiled.tile_size.as_vec2();
        vec2(steps.y + steps.x, steps.y - steps.x)
    }

    fn tiles(&mut self, layer: &Layer, chunks: &[Chunk]) -> Result<Vec<IsoTile>> {
        // An offset of whole cells moves what blocks as well. Any other, such as a lift, moves only the picture.
        let moved = self.cells_moved(layer);
        let is_on_grid = moved == moved.round() && moved.abs().max_element() <= MAX_SIDE as f32;
        let moved = if is_on_grid { moved.as_ivec2() } else { IVec2::ZERO };
        let whole = Rect::spanning(IVec2::ZERO, self.map.size - 1);
        let is_lowest = self
            .map
            .layers
            .iter()
            .flat_map(|layer| layer.tiles.first())
            .all(|tile| tile.role == Role::Underlay);
        let mut tiles = Vec::new();
        for (cell, gid) in chunks.iter().flat_map(Chunk::tiles).filter(|(cell, _)| whole.contains(*cell)) {
            let mut tile = self.cell_tile(gid)?;
            if is_lowest && tile.sheet.is_none() {
                tile.role = Role::Ground;
            }
            tiles.push(IsoTile { cell: cell + moved, shift: tile.shift - self.anchor(moved), ..tile });
            within_limit("the number of tiles in a layer", tiles.len() as u64, MAX_SIDE * MAX_SIDE)?;
        }
        tiles.sort_by_key(|tile| (tile.cell.element_sum(), tile.cell.x));
        Ok(tiles)
    }

    fn cell_tile(&mut self, gid: u32) -> Result<IsoTile> {
        if let Some(&known) = self.cell_tiles.get(&gid) {
            return Ok(known);
        }
        let id = self.tiled.tile(gid).ok_or_else(|| fault(format!("tile {gid} is in no tile set")))?;
        let shown = self.stamps.of_cell(id)?;
        let mut tile = placed(shown, Role::Prop, IVec2::ZERO, IVec2::NEG_X * self.half.x);
        let size = tile.bounds.max() + 1 - tile.bounds.min();
        let sheet = self.sheet_of(id).map(|sheet| (sheet.name.clone(), sheet.is_ground));
        if sheet.as_ref().map_or(size.y <= 2 * self.half.y, |sheet| sheet.1) {
            tile.role = Role::Ground;
        }
        if let Some((name, _)) = sheet {
            // The game's pictures stand on the middle of their cells, where Tiled needs an offset to put them.
            let set = &self.tiled.tilesets[id.set];
            if set.offset.x == 0.0 && size.x / 2 != self.half.x && shown.is_some() {
                tile.shift.x = -(size.x / 2);
                let offset = self.half.x - size.x / 2;
                self.stamps.remarks.add(format!(
                    "`{name}` is centred on its cell; for Tiled to show that, give `{}` a drawing offset of {offset}, 0",
                    set.name
                ));
            }
            let known = self.map.sheets.iter().position(|known| *known == name);
            tile.sheet = Some(known.unwrap_or(self.map.sheets.len()) as u16);
            self.map.sheets.extend(known.is_none().then_some(name));
        }
        self.cell_tiles.insert(gid, tile);
        Ok(tile)
    }

    fn sheet_of(&self, tile: TileId) -> Option<&Sheet> {
        self.sheets.get(&self.tiled.tilesets[tile.set].image_of(tile.number)?.path)
    }

    fn marks(&mut self, layer: &Layer, objects: &[Object]) {
        let moved = self.cells_moved(layer);
        let farthest = Vec2::splat(10_000.0);
        for object in objects {
            if object.is_text {
                self.remark(layer, "its text objects are notes, and are not shown");
            } else if object.name.is_empty() && object.tile.is_none() {
                self.remark(layer, "skipped: a shape with no name");
            }
            if object.name.is_empty() {
                continue;
            }
            let area = if object.tile.is_some() {
                let cell = self.cell_under(object, moved);
                Rect::spanning(cell, cell)
            } else {
                let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|unit| {
                    (self.in_cells(object.turned(unit * object.size)) + moved).clamp(-farthest, farthest)
                });
                let first = corners.into_iter().fold(farthest, Vec2::min).floor();
                let last = (corners.into_iter().fold(-farthest, Vec2::max).ceil() - 1.0).max(first);
                Rect::spanning(first.as_ivec2(), last.as_ivec2())
            };
            self.map.marks.push((object.name.clone(), area));
        }
    }

    /// A tile object that is snapped to the grid stands on a cell's bottom corner.
    fn cell_under(&self, object: &Object, moved: Vec2) -> IVec2 {
        let farthest = IVec2::splat(10_000);
        (self.in_cells(object.position) + moved).ceil().as_ivec2().clamp(-farthest, farthest) - 1
    }

    fn scenery(&mut self, layer: &Layer, objects: &[Object]) -> Result<Vec<IsoTile>> {
        let mut objects = Vec::from_iter(objects.iter().filter(|object| !object.is_hidden));
        if layer.style.sorts_objects {
            objects.sort_by(|a, b| a.position.element_sum().total_cmp(&b.position.element_sum()));
        }
        let mut tiles = Vec::new();
        for object in objects {
            let cell = self.cell_under(object, self.cells_moved(layer));
            let rest = self.in_cells(object.position) - (cell + 1).as_vec2();
            let shift = (vec2(rest.x - rest.y, rest.x + rest.y) * self.half.as_vec2()).clamp_length_max(1e7);
            let is_flat =
                object.tile.and_then(|tile| self.sheet_of(tile)).is_some_and(|sheet| sheet.is_ground);
            let role = if is_flat { Role::Underlay } else { Role::Scenery };
            let parts = self.stamps.of_object(object, BOTTOM_MIDDLE)?;
            tiles.extend(
                parts.into_iter().map(|part| placed(Some(part), role, cell, shift.round().as_ivec2())),
            );
        }
        Ok(tiles)
    }

    fn picture(&mut self, layer: &Layer, image: &Image, repeats: BVec2) -> Result<Vec<IsoTile>> {
        if repeats.any() {
            self.remark(layer, "its picture is shown once, and does not repeat");
        }
        // Tiled's pixel 0, 0 is level with the map's top corner, and in line with its left one.
        let top_corner = IVec2::NEG_Y * 2 * self.half.y
            - self.anchor(self.tiled.origin.clamp(IVec2::splat(-10_000), IVec2::splat(10_000)));
        let shift = top_corner - IVec2::X * self.half.x * self.tiled.stated_size.y.min(10_000) as i32;
        let role = if self.has_props { Role::Overlay } else { Role::Underlay };
        let (parts, _) = self.stamps.of_picture(image)?;
        Ok(parts.into_iter().map(|part| placed(Some(part), role, IVec2::ZERO, shift)).collect())
    }
}

fn placed(shown: Option<Shown>, role: Role, cell: IVec2, shift: IVec2) -> IsoTile {
    let bounds = shown.map(|shown| shown.bounds).unwrap_or_default();
    // The game's bottom corner of a cell is the last pixel in it, and Tiled's is the edge below that.
    IsoTile {
        role,
        cell,
        sheet: None,
        number: shown.map(|shown| shown.number),
        shift: shift + IVec2::Y,
        bounds,
    }
}
