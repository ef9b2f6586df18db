//! A role-playing game's place from an isometric map: what is drawn where, and where its marks are.

use std::collections::BTreeMap;

use glam::{BVec2, IVec2, UVec2, Vec2, ivec2, vec2};

use super::budget::MapBudget;
use super::cells::Chunk;
use super::error::{Result, TiledError, within};
use super::gid::TileId;
use super::layer::{LayerContent, TiledLayer};
use super::loader;
use super::map::{Orientation, TiledMap};
use super::object::TiledObject;
use super::overdraw::Overdraw;
use super::remarks::Remarks;
use super::stamps::{DrawnTile, StampSet, UNIT_SQUARE};
use super::tileset::Image;
use crate::base::{Rect, Rgb};
use crate::formats::check_limit;
use crate::formats::map::TileArt;

/// In cells.
pub const MAX_SIDE: i32 = 256;
/// Whatever is further off the map than these is brought to them, so that sums stay within 32 bits.
const FARTHEST_CELL: IVec2 = IVec2::splat(10_000);
const FARTHEST_SHIFT_PX: f32 = 1e7;
const BOTTOM_MIDDLE: Vec2 = vec2(0.5, 1.0);

/// What a map needs to know of the game that it is in.
pub trait IsoContext {
    /// A file by its path from the map's folder.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// The game's own sheet that such a path stands for, if any.
    fn sheet(&self, path: &str) -> Option<GameSheet>;
    /// The size of a cell's diamond.
    fn cell_size(&self) -> IVec2;
}

pub struct GameSheet {
    pub name: String,
    pub is_ground: bool,
    /// The file that has it now, for [`IsoContext::read`].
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
    /// Each named object, and the cells that it covers.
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
    pub role: TileRole,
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
pub enum TileRole {
    Ground,
    /// Stands on its cell, and blocks it.
    Prop,
    /// Stands there, and blocks nothing.
    Scenery,
    /// An image layer under all props, or one over them.
    Underlay,
    Overlay,
}

impl IsoTile {
    fn new(drawn: Option<DrawnTile>, role: TileRole, cell: IVec2, shift: IVec2) -> Self {
        Self {
            role,
            cell,
            sheet: None,
            number: drawn.map(|drawn| drawn.number),
            // The game's bottom corner of a cell is the last pixel in it, and Tiled's is the edge below that.
            shift: shift + IVec2::Y,
            bounds: drawn.map(|drawn| drawn.bounds).unwrap_or_default(),
        }
    }

    fn size(&self) -> IVec2 {
        self.bounds.max() + 1 - self.bounds.min()
    }
}

pub fn parse(bytes: &[u8], context: &dyn IsoContext, budget: &mut MapBudget) -> Result<IsoMap> {
    let read_file = |path: &str| context.read(path);
    let mut remarks = Remarks::default();
    let mut tiled = loader::load(bytes, Orientation::Isometric, &read_file, budget, &mut remarks)?;
    check_limit("the map's longer side", tiled.size.max_element().into(), MAX_SIDE as u64)?;
    let sheets = redirect_to_game_sheets(&mut tiled, context);
    let cell_size = context.cell_size();
    remark_on_map(&tiled, cell_size, &mut remarks);

    let mut importer = PlaceImporter {
        tiled: &tiled,
        sheets: &sheets,
        half_cell: cell_size / 2,
        stamps: StampSet::new(&tiled, &read_file, budget, remarks),
        overdraw: Overdraw::new(cell_size * MAX_SIDE),
        cell_tiles: BTreeMap::new(),
        map: IsoMap { size: tiled.size.as_ivec2(), ..IsoMap::default() },
        has_props: false,
    };
    for layer in &tiled.layers {
        importer.add_layer(layer).map_err(within(format_args!("layer `{}`", layer.name)))?;
    }
    importer.finish()
}

fn remark_on_map(tiled: &TiledMap, cell_size: IVec2, remarks: &mut Remarks) {
    if tiled.tile_size != cell_size {
        remarks
            .add(format!("its cells are shown at the game's size, which is {}x{}", cell_size.x, cell_size.y));
    }
    if tiled.origin != IVec2::ZERO {
        let IVec2 { x, y } = tiled.origin;
        remarks.add(format!("cells are counted from its first, which in Tiled is {x}, {y}"));
    }
    if tiled.background.is_some() {
        remarks.add("its background colour is not shown; the place's `beyond` says what is around it");
    }
}

/// By the paths of the files that have them now.
type GameSheets = BTreeMap<String, GameSheet>;

/// Points the tile sets at the files that have the game's sheets now, and returns those sheets.
fn redirect_to_game_sheets(tiled: &mut TiledMap, context: &dyn IsoContext) -> GameSheets {
    let mut sheets = GameSheets::new();
    for tileset in &mut tiled.tilesets {
        if let Some(size) = redirect(&mut tileset.image, context, &mut sheets) {
            // An offset that centred the old frames must centre the new.
            if tileset.offset.x != 0.0 {
                tileset.offset.x += (tileset.tile_size.x / 2) as f32 - (size.x / 2) as f32;
            }
            tileset.tile_size = size;
        }
        for tile in tileset.tiles.values_mut() {
            if let Some(size) = redirect(&mut tile.image, context, &mut sheets) {
                tile.size = size;
            }
        }
    }
    sheets
}

/// Returns the size of the sheet's frames, if that has changed.
fn redirect(image: &mut Option<Image>, context: &dyn IsoContext, sheets: &mut GameSheets) -> Option<UVec2> {
    let image = image.as_mut()?;
    let sheet = context.sheet(&image.path)?;
    let new_frame_size = sheet.new_frame_size;
    image.path.clone_from(&sheet.path);
    sheets.insert(sheet.path.clone(), sheet);
    new_frame_size
}

struct PlaceImporter<'a> {
    tiled: &'a TiledMap,
    sheets: &'a GameSheets,
    /// Half of a cell's diamond.
    half_cell: IVec2,
    stamps: StampSet<'a>,
    overdraw: Overdraw,
    /// By their gids, as they are on cell 0, 0.
    cell_tiles: BTreeMap<u32, IsoTile>,
    map: IsoMap,
    /// Whether a layer with something that stands has gone by.
    has_props: bool,
}

impl<'a> PlaceImporter<'a> {
    fn finish(self) -> Result<IsoMap> {
        self.overdraw.check()?;
        let StampSet { art, missing, mut remarks, .. } = self.stamps;
        for path in missing {
            remarks.add(TiledError::MissingFile { kind: "picture", path });
        }
        Ok(IsoMap { art, remarks: remarks.into_vec(), ..self.map })
    }

    fn remark(&mut self, layer: &TiledLayer, remark: &str) {
        self.stamps.remarks.add(format_args!("layer `{}`: {remark}", layer.name));
    }

    fn add_layer(&mut self, layer: &TiledLayer) -> Result<()> {
        // Marks are never seen, so hiding them changes nothing.
        if let LayerContent::Objects(objects) = &layer.content {
            self.add_marks(layer, objects);
        }
        if !layer.style.is_seen() {
            return Ok(());
        }

        let mut tiles = match &layer.content {
            LayerContent::Tiles(chunks) => self.tiles_of_cells(layer, chunks)?,
            LayerContent::Objects(objects) => self.tiles_of_objects(layer, objects)?,
            LayerContent::Picture { image, repeats } => self.tiles_of_picture(layer, image, *repeats)?,
        };
        if layer.style.parallax != Vec2::ONE {
            self.remark(layer, "its parallax is not shown");
        }
        self.stamps.budget.spend_on_placed_tiles(tiles.len())?;
        for tile in &mut tiles {
            tile.shift += layer.style.offset.round().as_ivec2();
            self.has_props |= matches!(tile.role, TileRole::Prop | TileRole::Scenery);
            let from_left_corner = self.to_pixels(tile.cell) + IVec2::X * self.half_cell.x * MAX_SIDE;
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
    fn to_pixels(&self, cell: IVec2) -> IVec2 {
        ivec2(cell.x - cell.y, cell.x + cell.y) * self.half_cell
    }

    /// From the units that objects are placed in.
    fn to_cells(&self, point: Vec2) -> Vec2 {
        point / self.tiled.object_unit()
    }

    /// How far a layer's offset moves things.
    fn offset_in_cells(&self, layer: &TiledLayer) -> Vec2 {
        let steps = layer.style.offset / self.tiled.tile_size.as_vec2();
        vec2(steps.y + steps.x, steps.y - steps.x)
    }

    fn tiles_of_cells(&mut self, layer: &TiledLayer, chunks: &[Chunk]) -> Result<Vec<IsoTile>> {
        // An offset of whole cells moves what blocks as well. Any other, such as a lift, moves only the picture.
        let offset = self.offset_in_cells(layer);
        let is_on_grid = offset == offset.round() && offset.abs().max_element() <= MAX_SIDE as f32;
        let moved = if is_on_grid { offset.as_ivec2() } else { IVec2::ZERO };

        let mut first_tiles = self.map.layers.iter().filter_map(|layer| layer.tiles.first());
        let is_lowest_layer = first_tiles.all(|tile| tile.role == TileRole::Underlay);
        let all_cells = Rect::spanning(IVec2::ZERO, self.map.size - 1);
        let mut tiles = Vec::new();
        for (cell, gid) in chunks.iter().flat_map(Chunk::tiles).filter(|&(cell, _)| all_cells.contains(cell))
        {
            let mut tile = self.cell_tile(gid)?;
            if is_lowest_layer && tile.sheet.is_none() {
                tile.role = TileRole::Ground;
            }
            tiles.push(IsoTile { cell: cell + moved, shift: tile.shift - self.to_pixels(moved), ..tile });
            check_limit("the number of tiles in a layer", tiles.len() as u64, (MAX_SIDE * MAX_SIDE) as u64)?;
        }
        tiles.sort_by_key(|tile| (tile.cell.element_sum(), tile.cell.x));
        Ok(tiles)
    }

    fn cell_tile(&mut self, gid: u32) -> Result<IsoTile> {
        if let Some(&known) = self.cell_tiles.get(&gid) {
            return Ok(known);
        }
        let id = self.tiled.tile(gid).ok_or(TiledError::UnknownTile(gid))?;
        let to_left_corner = IVec2::NEG_X * self.half_cell.x;
        let mut tile = IsoTile::new(self.stamps.of_cell(id)?, TileRole::Prop, IVec2::ZERO, to_left_corner);

        let sheet = self.sheet_of(id);
        // A map's own picture is ground if it is no taller than a cell.
        let is_ground = sheet.map_or(tile.size().y <= 2 * self.half_cell.y, |sheet| sheet.is_ground);
        if is_ground {
            tile.role = TileRole::Ground;
        }
        if let Some(sheet) = sheet {
            self.centre_on_cell(&mut tile, id, sheet);
            tile.sheet = Some(self.number_of_sheet(sheet));
        }
        self.cell_tiles.insert(gid, tile);
        Ok(tile)
    }

    /// The game's pictures stand on the middle of their cells, where Tiled needs an offset to put them.
    fn centre_on_cell(&mut self, tile: &mut IsoTile, id: TileId, sheet: &GameSheet) {
        let tileset = &self.tiled.tilesets[id.tileset];
        let half_width = tile.size().x / 2;
        if tileset.offset.x != 0.0 || half_width == self.half_cell.x || tile.number.is_none() {
            return;
        }
        tile.shift.x = -half_width;
        self.stamps.remarks.add(format!(
            "`{}` is centred on its cell; for Tiled to show that, give `{}` a drawing offset of {}, 0",
            sheet.name,
            tileset.name,
            self.half_cell.x - half_width
        ));
    }

    /// Its index among the map's sheets, where it is added if it is new.
    fn number_of_sheet(&mut self, sheet: &GameSheet) -> u16 {
        if let Some(known) = self.map.sheets.iter().position(|name| *name == sheet.name) {
            return known as u16;
        }
        self.map.sheets.push(sheet.name.clone());
        (self.map.sheets.len() - 1) as u16
    }

    fn sheet_of(&self, tile: TileId) -> Option<&'a GameSheet> {
        self.sheets.get(&self.tiled.tilesets[tile.tileset].image_of(tile.number)?.path)
    }

    fn add_marks(&mut self, layer: &TiledLayer, objects: &[TiledObject]) {
        let offset = self.offset_in_cells(layer);
        for object in objects {
            if object.is_text() {
                self.remark(layer, "its text objects are notes, and are not shown");
            } else if object.name.is_empty() && object.tile.is_none() {
                self.remark(layer, "skipped: a shape with no name");
            }
            if !object.name.is_empty() {
                self.map.marks.push((object.name.clone(), self.cells_under(object, offset)));
            }
        }
    }

    fn cells_under(&self, object: &TiledObject, offset: Vec2) -> Rect {
        if object.tile.is_some() {
            let cell = self.cell_under_tile(object, offset);
            return Rect::spanning(cell, cell);
        }
        let farthest = FARTHEST_CELL.as_vec2();
        let corners = UNIT_SQUARE.map(|unit| self.to_cells(object.turned(unit * object.size)) + offset);
        let corners = corners.map(|corner| corner.clamp(-farthest, farthest));
        let first = corners.into_iter().fold(farthest, Vec2::min).floor();
        let end = corners.into_iter().fold(-farthest, Vec2::max).ceil();
        Rect::spanning(first.as_ivec2(), (end - 1.0).max(first).as_ivec2())
    }

    /// A tile object that is snapped to the grid stands on a cell's bottom corner.
    fn cell_under_tile(&self, object: &TiledObject, offset: Vec2) -> IVec2 {
        (self.to_cells(object.position) + offset).ceil().as_ivec2().clamp(-FARTHEST_CELL, FARTHEST_CELL) - 1
    }

    fn tiles_of_objects(&mut self, layer: &TiledLayer, objects: &[TiledObject]) -> Result<Vec<IsoTile>> {
        let mut objects = Vec::from_iter(objects.iter().filter(|object| !object.is_hidden));
        if layer.style.sorts_objects {
            objects.sort_by(|first, second| {
                first.position.element_sum().total_cmp(&second.position.element_sum())
            });
        }
        let mut tiles = Vec::new();
        for object in objects {
            let cell = self.cell_under_tile(object, self.offset_in_cells(layer));
            let from_corner = self.to_cells(object.position) - (cell + 1).as_vec2();
            let shift =
                vec2(from_corner.x - from_corner.y, from_corner.x + from_corner.y) * self.half_cell.as_vec2();
            let shift = shift.clamp_length_max(FARTHEST_SHIFT_PX).round().as_ivec2();

            let is_flat =
                object.tile.and_then(|tile| self.sheet_of(tile)).is_some_and(|sheet| sheet.is_ground);
            let role = if is_flat { TileRole::Underlay } else { TileRole::Scenery };
            let parts = self.stamps.of_object(object, BOTTOM_MIDDLE)?;
            tiles.extend(parts.into_iter().map(|part| IsoTile::new(Some(part), role, cell, shift)));
        }
        Ok(tiles)
    }

    fn tiles_of_picture(
        &mut self,
        layer: &TiledLayer,
        image: &Image,
        repeats: BVec2,
    ) -> Result<Vec<IsoTile>> {
        if repeats.any() {
            self.remark(layer, "its picture is shown once, and does not repeat");
        }
        // Tiled's pixel 0, 0 is level with the map's top corner, and in line with its left one.
        let origin = self.tiled.origin.clamp(-FARTHEST_CELL, FARTHEST_CELL);
        let top_corner = IVec2::NEG_Y * 2 * self.half_cell.y - self.to_pixels(origin);
        let rows = self.tiled.stated_size.y.min(FARTHEST_CELL.y as u32) as i32;
        let shift = top_corner - IVec2::X * self.half_cell.x * rows;

        let role = if self.has_props { TileRole::Overlay } else { TileRole::Underlay };
        let (parts, _) = self.stamps.of_picture(image)?;
        Ok(parts.into_iter().map(|part| IsoTile::new(Some(part), role, IVec2::ZERO, shift)).collect())
    }
}
