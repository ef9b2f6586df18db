//! A platformer's level from an orthogonal map. Its properties and objects mean what a text level's do.

use std::collections::HashSet;
use std::fmt::Display;

use glam::{BVec2, IVec2, UVec2, Vec2};

use super::budget::MapBudget;
use super::cells::Chunk;
use super::collision::OffGridTiles;
use super::error::{Result, TiledError, within};
use super::gid::{FLIP_SHIFT, NUMBER_BITS};
use super::layer::{LayerContent, TiledLayer};
use super::loader;
use super::map::{BOTTOM_LEFT, Orientation, TiledMap};
use super::node::PropertyMap;
use super::object::TiledObject;
use super::overdraw::Overdraw;
use super::remarks::Remarks;
use super::stamps::{DrawnTile, StampSet};
use super::tileset::Image;
use crate::base::Rect;
use crate::formats::check_limit;
use crate::formats::level_text::{
    BACKDROP_Z, Collision, FIELD_NAMES, FOREGROUND_Z, LevelBuilder, LevelContext,
};
use crate::formats::map::{self, Attribute, Map, Plane, PlaneStyle};
use crate::formats::spelling::{self, UnknownWord, look_up};

/// Tiles are looked up in a table by their gids.
const MAX_GID: u64 = 1 << 20;
/// The ways in which a tile can be flipped.
const FLIP_COUNT: usize = 8;
/// Looking for the name that was meant takes time, so only this many unknown classes are looked into.
const MAX_UNKNOWN_CLASSES: usize = 100;
/// The class of the object that the hero starts on.
const START: &str = "start";

pub fn parse(bytes: &[u8], context: &dyn LevelContext) -> Result<Map> {
    let read_file = |path: &str| context.read(path);
    let mut budget = MapBudget::default();
    let mut remarks = Remarks::default();
    let tiled = loader::load(bytes, Orientation::Orthogonal, &read_file, &mut budget, &mut remarks)?;
    check_size(&tiled)?;

    let mut importer = LevelImporter {
        tiled: &tiled,
        builder: LevelBuilder::new(context),
        stamps: StampSet::new(&tiled, &read_file, &mut budget, remarks),
        collision: Collision::new(tiled.size, tiled.tile_size),
        off_grid: OffGridTiles::default(),
        overdraw: Overdraw::new(tiled.size.as_ivec2() * tiled.tile_size),
        cell_tiles: Vec::new(),
        cell_tile_numbers: vec![0; FLIP_COUNT * (MAX_GID as usize + 1)],
        unknown_classes: HashSet::new(),
        start: None,
        z: BACKDROP_Z + 1,
    };
    importer.read_properties()?;
    for layer in &tiled.layers {
        importer.add_layer(layer).map_err(within(format_args!("layer `{}`", layer.name)))?;
    }
    importer.finish()
}

fn check_size(tiled: &TiledMap) -> Result<()> {
    let size_px = tiled.size.as_u64vec2() * tiled.tile_size.as_u64vec2();
    check_limit("the map's longer side in pixels", size_px.max_element(), map::Object::MAX_FIELD as u64)?;
    // Chunks and small layers have been counted, but each layer becomes a plane of the map's size, and one
    // more plane collides.
    let tile_layers =
        tiled.layers.iter().filter(|layer| matches!(layer.content, LayerContent::Tiles(_))).count();
    MapBudget::default().spend_cells(tiled.size.as_u64vec2().element_product() * (tile_layers as u64 + 1))?;
    Ok(())
}

/// What a gid in a cell stands for.
#[derive(Clone, Copy)]
struct CellTile {
    attribute: Option<Attribute>,
    /// Its picture is not looked for until a layer that is seen has it.
    is_stamped: bool,
    drawn: Option<DrawnTile>,
}

/// A tile that is in no cell.
struct LooseTile {
    drawn: DrawnTile,
    position: IVec2,
}

struct LevelImporter<'a> {
    tiled: &'a TiledMap,
    builder: LevelBuilder<'a>,
    stamps: StampSet<'a>,
    collision: Collision,
    off_grid: OffGridTiles,
    overdraw: Overdraw,
    cell_tiles: Vec<CellTile>,
    /// By a tile's number and flips: its place in `cell_tiles`, counted from 1.
    cell_tile_numbers: Vec<u32>,
    unknown_classes: HashSet<String>,
    start: Option<IVec2>,
    /// Of the next layer. Those after the first that has the game's objects are in front of them.
    z: i32,
}

impl LevelImporter<'_> {
    fn read_properties(&mut self) -> Result<()> {
        let mut properties = Vec::from_iter(&self.tiled.properties);
        // `use` goes first, so that the others override what it brings.
        properties.sort_by_key(|(name, _)| *name != "use");
        for (name, value) in properties {
            if name == "title" {
                self.builder.map.settings.title = value.replace('\n', " ");
            } else if name == "ambient" {
                // Other programs have properties of this name too, so one that is no colour stops nothing.
                if let Err(cause) = self.builder.statement(name, value) {
                    self.stamps.remarks.add(format_args!("skipped: the map's property `{name}`: {cause}"));
                }
            } else if LevelBuilder::keywords().any(|keyword| keyword == name) {
                self.builder
                    .statement(name, value)
                    .map_err(within(format_args!("the map's property `{name}`")))?;
            } else if !self.stamps.remarks.is_full() {
                let unknown = UnknownWord::new("property", name, LevelBuilder::keywords());
                self.stamps.remarks.add(format_args!("skipped: {unknown}"));
            }
        }
        self.builder.tile_size = self.tiled.tile_size;
        Ok(())
    }

    fn finish(self) -> Result<Map> {
        self.stamps.check_for_missing()?;
        self.overdraw.check()?;
        let mut map = self.builder.map;
        map.start = self.start.ok_or(TiledError::NoStart)?;
        map.background = self.tiled.background;
        map.art = self.stamps.art;
        map.remarks.extend(self.stamps.remarks.into_vec());
        self.collision.finish(&mut map);
        self.off_grid.paint(&mut map)?;
        Ok(map)
    }

    fn remark(&mut self, layer: &TiledLayer, remark: impl Display) {
        if !self.stamps.remarks.is_full() {
            self.stamps.remarks.add(format_args!("layer `{}`: {remark}", layer.name));
        }
    }

    fn add_layer(&mut self, layer: &TiledLayer) -> Result<()> {
        match &layer.content {
            LayerContent::Tiles(chunks) => self.add_tiles(layer, chunks),
            LayerContent::Objects(objects) => self.add_objects(layer, objects),
            LayerContent::Picture { image, repeats } if layer.style.is_seen() => {
                self.add_picture(layer, image, *repeats)
            }
            LayerContent::Picture { .. } => Ok(()),
        }
    }

    /// A plane in a layer's style, with nothing on it.
    fn empty_plane(&self, layer: &TiledLayer, size: UVec2) -> Plane {
        let style = PlaneStyle {
            movement_percent: layer.style.movement_percent(),
            opacity: layer.style.opacity_byte(),
            ..PlaneStyle::at(self.z)
        };
        Plane { name: layer.name.clone(), ..Plane::empty(Map::OWN_TILES, size, self.tiled.tile_size, style) }
    }

    /// What the layer's plane needs beyond its cells, so far with no tiles.
    fn appearance_of(&self, layer: &TiledLayer) -> map::LayerAppearance {
        map::LayerAppearance {
            offset: layer.style.offset.round().as_ivec2(),
            parallax_origin: self.tiled.parallax_origin.round().as_ivec2(),
            tint: layer.style.tint(),
            reversed: self.tiled.reversed,
            ..map::LayerAppearance::default()
        }
    }

    /// `None` beyond the map's edge.
    fn index_of(&self, cell: IVec2) -> Option<usize> {
        let size = self.tiled.size.as_ivec2();
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all();
        is_inside.then(|| cell.y as usize * size.x as usize + cell.x as usize)
    }

    /// A hidden layer collides too, which is how makers draw unseen walls.
    fn add_tiles(&mut self, layer: &TiledLayer, chunks: &[Chunk]) -> Result<()> {
        let tile_size = self.tiled.tile_size;
        let layer_attribute = attribute_of(&layer.class, &layer.properties)?;
        let is_seen = layer.style.is_seen();
        let collides = layer.style.moves_with_hero();
        let mut plane = self.empty_plane(layer, if is_seen { self.tiled.size } else { UVec2::ONE });
        let mut appearance = self.appearance_of(layer);
        let offset_cells = appearance.offset / tile_size;
        let is_on_grid = offset_cells * tile_size == appearance.offset;

        let mut is_cut_off = false;
        for (cell, gid) in chunks.iter().flat_map(Chunk::tiles) {
            let Some(index) = self.index_of(cell) else {
                is_cut_off = true;
                continue;
            };
            let slot = self.slot_of(gid)?;
            let corner_px = cell * tile_size + appearance.offset;
            if is_seen && let Some(drawn) = self.drawn_tile(slot, gid)? {
                plane.cells[index] = drawn.number.into();
                appearance.reach = appearance.reach.union(drawn.bounds);
                self.overdraw.add(corner_px, drawn.bounds);
            }

            let attribute = layer_attribute.or(self.cell_tiles[slot].attribute).unwrap_or(Attribute::Clear);
            if !collides || attribute == Attribute::Clear {
                continue;
            }
            if !is_on_grid {
                self.off_grid.add(corner_px, attribute, self.stamps.budget)?;
            } else if let Some(index) = self.index_of(cell + offset_cells) {
                self.collision.add(index, attribute);
            } else {
                is_cut_off = true;
            }
        }

        if is_cut_off {
            self.remark(layer, "some of its tiles are beyond the map's edge, and are no part of the level");
        }
        if is_seen {
            self.builder.map.planes.push(Plane { layer: Some(appearance), ..plane });
        }
        Ok(())
    }

    /// A gid's index in `cell_tiles`, where it is added if it is new.
    #[inline]
    fn slot_of(&mut self, gid: u32) -> Result<usize> {
        let number = check_limit("a tile's number", (gid & NUMBER_BITS).into(), MAX_GID)?;
        let key = FLIP_COUNT * number + (gid >> FLIP_SHIFT) as usize;
        if self.cell_tile_numbers[key] == 0 {
            let attribute = self.attribute_of_tile(gid)?;
            self.cell_tiles.push(CellTile { attribute, is_stamped: false, drawn: None });
            self.cell_tile_numbers[key] = self.cell_tiles.len() as u32;
        }
        Ok(self.cell_tile_numbers[key] as usize - 1)
    }

    #[inline]
    fn drawn_tile(&mut self, slot: usize, gid: u32) -> Result<Option<DrawnTile>> {
        let tile = &mut self.cell_tiles[slot];
        if !tile.is_stamped {
            let id = self.tiled.tile(gid).ok_or(TiledError::UnknownTile(gid & NUMBER_BITS))?;
            tile.drawn = self.stamps.of_cell(id)?;
            tile.is_stamped = true;
        }
        Ok(tile.drawn)
    }

    fn attribute_of_tile(&mut self, gid: u32) -> Result<Option<Attribute>> {
        self.stamps.budget.spend_items(1)?;
        let Some(id) = self.tiled.tile(gid) else { return Ok(None) };
        let tileset = &self.tiled.tilesets[id.tileset];
        let Some(tile) = tileset.tiles.get(&id.number) else { return Ok(None) };
        if !tile.shapes.is_empty() {
            let remark = "its collision shapes are not used; a tile's class says how its cell collides";
            self.stamps.remarks.add(format_args!("tile set `{}`: {remark}", tileset.name));
        }
        attribute_of(&tile.class, &tile.properties)
    }

    fn add_picture(&mut self, layer: &TiledLayer, image: &Image, repeats: BVec2) -> Result<()> {
        let (parts, size) = self.stamps.of_picture(image)?;
        let tiles = parts.into_iter().map(|drawn| LooseTile { drawn, position: IVec2::ZERO });
        self.add_loose_tiles(layer, tiles.collect(), IVec2::select(repeats, size, IVec2::ZERO));
        Ok(())
    }

    /// `period` is how far apart they repeat, or 0 along an axis where they do not.
    fn add_loose_tiles(&mut self, layer: &TiledLayer, tiles: Vec<LooseTile>, period: IVec2) {
        if tiles.is_empty() {
            return;
        }
        let mut appearance = map::LayerAppearance { period, ..self.appearance_of(layer) };
        for LooseTile { drawn, position } in tiles {
            appearance.loose_tiles.push((drawn.number, position));
            appearance.reach = appearance.reach.union(drawn.bounds);
            if period == IVec2::ZERO {
                self.overdraw.add(position + appearance.offset, drawn.bounds);
            } else {
                self.overdraw.add_repeating(drawn.bounds, period);
            }
        }
        let plane = Plane { layer: Some(appearance), ..self.empty_plane(layer, UVec2::ONE) };
        self.builder.map.planes.push(plane);
    }

    /// An object that is not the game's is scenery, if it is a tile.
    fn add_objects(&mut self, layer: &TiledLayer, objects: &[TiledObject]) -> Result<()> {
        let mut scenery = Vec::new();
        let mut has_game_objects = false;
        for object in objects {
            let place = format_args!("object {}", object.id);
            if self.is_game_object(object) {
                has_game_objects = true;
                self.add_game_object(layer, object).map_err(within(place))?;
            } else if self.is_effect(object) {
                self.add_effect(layer, object);
            } else if !layer.style.is_hidden && !object.is_hidden {
                self.check_other_object(layer, object).map_err(within(place))?;
                scenery.push(object);
            }
        }
        if layer.style.is_seen() {
            self.add_scenery(layer, scenery)?;
        }
        if has_game_objects {
            self.z = FOREGROUND_Z;
        }
        Ok(())
    }

    fn add_scenery(&mut self, layer: &TiledLayer, mut scenery: Vec<&TiledObject>) -> Result<()> {
        if layer.style.sorts_objects {
            scenery.sort_by(|first, second| first.position.y.total_cmp(&second.position.y));
        }
        let mut tiles = Vec::new();
        for object in scenery {
            let position = object.position.round().as_ivec2();
            let parts = self.stamps.of_object(object, BOTTOM_LEFT)?;
            tiles.extend(parts.into_iter().map(|drawn| LooseTile { drawn, position }));
            if object.opacity.is_some_and(|opacity| opacity < 1.0) {
                self.remark(layer, "an object's own opacity is not shown, but its layer's is");
            }
        }
        self.add_loose_tiles(layer, tiles, IVec2::ZERO);
        Ok(())
    }

    fn is_game_object(&self, object: &TiledObject) -> bool {
        let name = name_in_game(object);
        name.eq_ignore_ascii_case(START) || (!object.is_text() && self.builder.has_object(name))
    }

    /// Only a class counts. A map may name its shapes anything, such as `light`, and mean nothing by it.
    fn is_effect(&self, object: &TiledObject) -> bool {
        object.tile.is_none() && !object.is_text() && self.builder.has_effect(&object.class)
    }

    /// Other programs have lights too, with other properties, so a mistake in one stops nothing.
    fn add_effect(&mut self, layer: &TiledLayer, object: &TiledObject) {
        const FARTHEST: Vec2 = Vec2::splat(map::Object::MAX_FIELD as f32);

        let name = name_in_game(object);
        if layer.style.is_hidden || object.is_hidden {
            return self.remark(layer, format_args!("skipped: `{name}` is hidden"));
        }
        let size = object.size.clamp(Vec2::ONE, FARTHEST);
        let corner = (object.turned(object.size / 2.0) - object.size / 2.0 + layer.style.offset)
            .clamp(-FARTHEST, FARTHEST);
        let area = Rect::with_size(corner.round().as_ivec2(), size.round().as_ivec2());
        let fields = Vec::from_iter(object.properties.iter().map(|(name, value)| format!("{name}={value}")));
        if let Err(cause) = self.builder.place_effect(name, &fields, area) {
            self.remark(layer, format_args!("skipped: object {}: {cause}", object.id));
        }
    }

    /// Says what becomes of an object that is not the game's.
    fn check_other_object(&mut self, layer: &TiledLayer, object: &TiledObject) -> Result<()> {
        let name = name_in_game(object);
        if object.tile.is_none() {
            self.check_for_typo(&object.class)?;
        }
        if object.is_text() {
            self.remark(layer, "its text objects are notes, and are not shown");
        } else if object.tile.is_some() {
            if !object.class.is_empty() {
                self.remark(layer, format_args!("`{name}` is none of the game's objects, so it is scenery"));
            }
        } else if name.is_empty() {
            self.remark(layer, "skipped: a shape with no class and no name");
        } else {
            self.remark(layer, format_args!("skipped: `{name}` is none of the game's objects"));
        }
        Ok(())
    }

    /// A class that is one letter from the game's is mistyped. Two letters part `note` from `rope`.
    fn check_for_typo(&mut self, class: &str) -> Result<()> {
        let is_new =
            self.unknown_classes.len() < MAX_UNKNOWN_CLASSES && self.unknown_classes.insert(class.into());
        if !is_new || class.is_empty() || self.builder.has_object(class) {
            return Ok(());
        }
        let names = || self.builder.object_names().chain([START]);
        match spelling::nearest(class, names()) {
            Some(name) if strsim::osa_distance(&class.to_lowercase(), &name.to_lowercase()) == 1 => {
                Err(UnknownWord::new("object", class, names()).into())
            }
            _ => Ok(()),
        }
    }

    fn add_game_object(&mut self, layer: &TiledLayer, object: &TiledObject) -> Result<()> {
        let name = name_in_game(object);
        let is_hidden = layer.style.is_hidden || object.is_hidden;
        if name.eq_ignore_ascii_case(START) {
            // A level cannot do without its start, so a hidden one serves if no other does.
            if !is_hidden || self.start.is_none() {
                self.start = Some(self.centre_of(layer, object)?);
            }
            return Ok(());
        }
        if is_hidden {
            self.remark(layer, format_args!("skipped: `{name}` is hidden"));
            return Ok(());
        }

        let centre = self.centre_of(layer, object)?;
        let whole_map = Rect::spanning(IVec2::ZERO, self.tiled.size.as_ivec2() * self.tiled.tile_size - 1);
        if !whole_map.contains(centre) {
            self.remark(layer, format_args!("skipped: object {} is beyond the map's edge", object.id));
        }
        let style = &layer.style;
        if style.tint().is_some() || style.opacity_byte() < u8::MAX || !style.moves_with_hero() {
            self.remark(layer, "the game's objects do not take its tint, opacity or parallax");
        }
        let fields = self.fields_of(layer, object);
        Ok(self.builder.place_object(name, &fields, centre)?)
    }

    /// An object's fields, as a text level has them.
    fn fields_of(&mut self, layer: &TiledLayer, object: &TiledObject) -> Vec<String> {
        let mut fields = Vec::new();
        if object.tile.is_some_and(|tile| tile.flips().x) && !object.properties.contains_key("flip") {
            fields.push("flip".into());
        }
        for (name, value) in &object.properties {
            if FIELD_NAMES.contains(&name.as_str()) {
                fields.push(format!("{name}={value}"));
            } else if !self.stamps.remarks.is_full() {
                let unknown = UnknownWord::new("property", name, FIELD_NAMES);
                self.remark(layer, format_args!("object {}: skipped: {unknown}", object.id));
            }
        }
        fields
    }

    fn centre_of(&mut self, layer: &TiledLayer, object: &TiledObject) -> Result<IVec2> {
        const FARTHEST: IVec2 = IVec2::splat(map::Object::MAX_FIELD);

        let size = match object.tile {
            Some(tile) if object.size == Vec2::ZERO => self.stamps.size_of(tile)?,
            _ => object.size,
        };
        let from_position = (0.5 - self.tiled.alignment_of(object, BOTTOM_LEFT)) * size;
        Ok((object.turned(from_position) + layer.style.offset).as_ivec2().clamp(-FARTHEST, FARTHEST))
    }
}

/// Its class or, if it has none, its name.
fn name_in_game(object: &TiledObject) -> &str {
    if object.class.is_empty() { &object.name } else { &object.class }
}

/// An `attribute` property, or a class that is an attribute's name.
fn attribute_of(class: &str, properties: &PropertyMap) -> Result<Option<Attribute>> {
    match properties.get("attribute") {
        Some(name) => Ok(Some(look_up("attribute", name, &Attribute::NAMES)?)),
        None => Ok(spelling::find(class, &Attribute::NAMES)),
    }
}
