//! A platformer's level from an orthogonal map. Its properties and objects mean what a text level's do.

use std::collections::HashSet;

use glam::{BVec2, IVec2, UVec2, Vec2};

use super::cells::Chunk;
use super::collision::OffGrid;
use super::layer::{Content, Layer, Style};
use super::object::Object;
use super::overdraw::Overdraw;
use super::stamps::{BOTTOM_LEFT, Shown, Stamps};
use super::tileset::{Image, NUMBER_BITS};
use super::{Budget, Properties, Result, fault, within, within_limit};
use crate::base::Rect;
use crate::formats::level_text::{self, BACKDROP_Z, Collision, Draft, FOREGROUND_Z, Surroundings};
use crate::formats::map::{self, Attribute, Map, Plane, PlaneStyle};
use crate::formats::text::{self, look_up};

/// Tiles are looked up in a table by their numbers.
const MAX_GID: u64 = 1 << 20;
/// Looking for the name that was meant takes time, so only this many strange classes are looked into.
const MAX_STRANGE_CLASSES: usize = 100;

pub fn parse(bytes: &[u8], surroundings: &dyn Surroundings) -> Result<Map> {
    let read = |path: &str| surroundings.read(path);
    let mut budget = Budget::default();
    let (tiled, remarks) = super::load(bytes, "orthogonal", &read, &mut budget)?;
    let size_px = tiled.size.as_u64vec2() * tiled.tile_size.as_u64vec2();
    within_limit("the map's longer side in pixels", size_px.max_element(), map::Object::MAX_FIELD as u64)?;
    // Chunks and small layers have been counted, but each layer becomes a plane of the map's size.
    let planes = tiled.layers.iter().filter(|layer| matches!(layer.content, Content::Tiles(_))).count();
    Budget::default().spend_cells(tiled.size.as_u64vec2().element_product() * (planes as u64 + 1))?;

    let mut import = Import {
        tiled: &tiled,
        draft: Draft::new(surroundings),
        stamps: Stamps::new(&tiled, &read, &mut budget, remarks),
        collision: Collision::new(tiled.size, tiled.tile_size),
        off_grid: OffGrid::default(),
        overdraw: Overdraw::new(size_px.as_ivec2()),
        cell_tiles: Vec::new(),
        cell_tile_numbers: vec![0; 8 * (MAX_GID as usize + 1)],
        strange_classes: HashSet::new(),
        start: None,
        z: BACKDROP_Z + 1,
        is_in_front: false,
    };
    import.properties()?;
    for layer in &tiled.layers {
        import.layer(layer).map_err(within(format_args!("layer `{}`", layer.name)))?;
    }
    import.finish()
}

/// What a tile's number in a cell stands for.
#[derive(Clone, Copy)]
struct CellTile {
    attribute: Option<Attribute>,
    /// Not known until a layer that is seen has it.
    shown: Option<Option<Shown>>,
}

struct Import<'a> {
    tiled: &'a super::Map,
    draft: Draft<'a>,
    stamps: Stamps<'a>,
    collision: Collision,
    off_grid: OffGrid,
    overdraw: Overdraw,
    cell_tiles: Vec<CellTile>,
    /// By a tile's number and flips: its place in `cell_tiles`, counted from 1.
    cell_tile_numbers: Vec<u32>,
    strange_classes: HashSet<String>,
    start: Option<IVec2>,
    z: i32,
    /// Whether a layer with the game's objects has gone by.
    is_in_front: bool,
}

impl Import<'_> {
    fn properties(&mut self) -> Result<()> {
        let mut properties = Vec::from_iter(&self.tiled.properties);
        // The others override what `use` brings.
        properties.sort_by_key(|(name, _)| *name != "use");
        for (name, value) in properties {
            if name == "title" {
                self.draft.map.mood.title = value.replace('\n', " ");
            } else if Draft::keywords().any(|known| known == name) {
                let done = self.draft.statement(name, value);
                done.map_err(|cause| fault(format!("the map's property `{name}`: {cause}")))?;
            } else if !self.stamps.remarks.is_full() {
                self.stamps
                    .remarks
                    .add(format!("skipped: {}", text::unknown("property", name, Draft::keywords())));
            }
        }
        self.draft.tile_size = self.tiled.tile_size;
        Ok(())
    }

    fn finish(self) -> Result<Map> {
        if let Some(path) = self.stamps.missing.first() {
            return Err(fault(format!("its picture {path} is missing")));
        }
        self.overdraw.check()?;
        let mut map = self.draft.map;
        map.start = self.start.ok_or_else(|| fault("it has no object of class `start`"))?;
        map.background = self.tiled.background;
        let (art, remarks) = self.stamps.finish();
        map.art = art;
        map.remarks.extend(remarks);
        self.collision.finish(&mut map);
        self.off_grid.paint(&mut map)?;
        Ok(map)
    }

    fn remark(&mut self, layer: &Layer, remark: impl std::fmt::Display) {
        if !self.stamps.remarks.is_full() {
            self.stamps.remarks.add(format!("layer `{}`: {remark}", layer.name));
        }
    }

    fn layer(&mut self, layer: &Layer) -> Result<()> {
        match &layer.content {
            Content::Tiles(chunks) => self.tiles(layer, chunks)?,
            Content::Objects(objects) => self.objects(layer, objects)?,
            Content::Picture { image, repeats } if layer.style.is_seen() => {
                self.picture(layer, image, *repeats)?
            }
            Content::Picture { .. } => {}
        }
        if self.is_in_front {
            self.z = FOREGROUND_Z;
        }
        Ok(())
    }

    /// A plane in a layer's style, with nothing on it.
    fn plane(&self, layer: &Layer, size: UVec2) -> (Plane, map::Layer) {
        let style = PlaneStyle {
            movement_percent: percent(&layer.style),
            opacity: layer.style.opacity_byte(),
            ..PlaneStyle::at(self.z)
        };
        let plane = Plane::empty(Map::OWN_TILES, size, self.tiled.tile_size, style);
        let look = map::Layer {
            offset: layer.style.offset.round().as_ivec2(),
            parallax_origin: self.tiled.parallax_origin.round().as_ivec2(),
            tint: layer.style.tint(),
            reversed: self.tiled.reversed,
            ..map::Layer::default()
        };
        (Plane { name: layer.name.clone(), ..plane }, look)
    }

    /// A hidden layer collides too, which is how makers draw unseen walls.
    fn tiles(&mut self, layer: &Layer, chunks: &[Chunk]) -> Result<()> {
        let size = self.tiled.size.as_ivec2();
        let tile_size = self.tiled.tile_size;
        let index = |cell: IVec2| {
            let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all();
            is_inside.then(|| cell.y as usize * size.x as usize + cell.x as usize)
        };
        let of_layer = attribute_of(&layer.class, &layer.properties)?;
        let is_seen = layer.style.is_seen();
        let (mut plane, mut look) = self.plane(layer, if is_seen { self.tiled.size } else { UVec2::ONE });
        let collides = plane.style.movement_percent == IVec2::splat(100);
        let whole_cells = Some(look.offset / tile_size).filter(|cells| cells * tile_size == look.offset);
        let mut is_cut_off = false;
        for (cell, gid) in chunks.iter().flat_map(Chunk::tiles) {
            let Some(at) = index(cell) else {
                is_cut_off = true;
                continue;
            };
            let tile = self.cell_tile(gid, is_seen)?;
            if let Some(shown) = tile.shown.flatten().filter(|_| is_seen) {
                plane.cells[at] = shown.number.into();
                look.reach = look.reach.union(shown.bounds);
                self.overdraw.add(cell * tile_size + look.offset, shown.bounds);
            }
            let attribute = of_layer.or(tile.attribute).filter(|&attribute| attribute != Attribute::Clear);
            match (attribute.filter(|_| collides), whole_cells.map(|shift| index(cell + shift))) {
                (None, _) => {}
                (Some(_), Some(None)) => is_cut_off = true,
                (Some(attribute), Some(Some(at))) => self.collision.add(at, attribute),
                (Some(attribute), None) => {
                    self.off_grid.add(cell * tile_size + look.offset, attribute, self.stamps.budget)?;
                }
            }
        }
        if is_cut_off {
            self.remark(layer, "some of its tiles are beyond the map's edge, and are no part of the level");
        }
        if is_seen {
            self.draft.map.planes.push(Plane { layer: Some(look), ..plane });
        }
        Ok(())
    }

    #[inline]
    fn cell_tile(&mut self, gid: u32, is_seen: bool) -> Result<CellTile> {
        let number = within_limit("a tile's number", (gid & NUMBER_BITS).into(), MAX_GID)?;
        let slot = 8 * number + (gid >> 29) as usize;
        if self.cell_tile_numbers[slot] == 0 {
            let attribute = self.attribute_of_tile(gid)?;
            self.cell_tiles.push(CellTile { attribute, shown: None });
            self.cell_tile_numbers[slot] = self.cell_tiles.len() as u32;
        }
        let tile = &mut self.cell_tiles[self.cell_tile_numbers[slot] as usize - 1];
        if is_seen && tile.shown.is_none() {
            let id = self.tiled.tile(gid).ok_or_else(|| fault(format!("tile {number} is in no tile set")))?;
            tile.shown = Some(self.stamps.of_cell(id)?);
        }
        Ok(*tile)
    }

    fn attribute_of_tile(&mut self, gid: u32) -> Result<Option<Attribute>> {
        self.stamps.budget.spend_items(1)?;
        let Some(id) = self.tiled.tile(gid) else { return Ok(None) };
        let set = &self.tiled.tilesets[id.set];
        let Some(tile) = set.tiles.get(&id.number) else { return Ok(None) };
        if tile.has_shapes {
            let remark = "its collision shapes are not used; a tile's class says how its cell collides";
            self.stamps.remarks.add(format!("tile set `{}`: {remark}", set.name));
        }
        attribute_of(&tile.class, &tile.properties)
    }

    fn picture(&mut self, layer: &Layer, image: &Image, repeats: BVec2) -> Result<()> {
        let (parts, size) = self.stamps.of_picture(image)?;
        let period = IVec2::select(repeats, size, IVec2::ZERO);
        self.add_loose_tiles(layer, parts.into_iter().map(|part| (part, IVec2::ZERO)).collect(), period);
        Ok(())
    }

    fn add_loose_tiles(&mut self, layer: &Layer, tiles: Vec<(Shown, IVec2)>, period: IVec2) {
        let (plane, mut look) = self.plane(layer, UVec2::ONE);
        for (shown, place) in tiles {
            look.loose_tiles.push((shown.number, place));
            look.reach = look.reach.union(shown.bounds);
            if period == IVec2::ZERO {
                self.overdraw.add(place + look.offset, shown.bounds);
            } else {
                self.overdraw.add_repeating(shown.bounds, period);
            }
        }
        if !look.loose_tiles.is_empty() {
            self.draft.map.planes.push(Plane { layer: Some(map::Layer { period, ..look }), ..plane });
        }
    }

    fn objects(&mut self, layer: &Layer, objects: &[Object]) -> Result<()> {
        let mut scenery = Vec::new();
        for object in objects {
            let is_in_game =
                self.object(layer, object).map_err(within(format_args!("object {}", object.id)))?;
            self.is_in_front |= is_in_game;
            if !is_in_game && !object.is_hidden && layer.style.is_seen() {
                scenery.push(object);
            }
        }
        if layer.style.sorts_objects {
            scenery.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        let mut tiles = Vec::new();
        for object in scenery {
            let parts = self.stamps.of_object(object, BOTTOM_LEFT)?;
            tiles.extend(parts.into_iter().map(|part| (part, object.position.round().as_ivec2())));
            if object.opacity.is_some_and(|opacity| opacity < 1.0) {
                self.remark(layer, "an object's own opacity is not shown, but its layer's is");
            }
        }
        self.add_loose_tiles(layer, tiles, IVec2::ZERO);
        Ok(())
    }

    /// Whether it is one of the game's objects. Any other is scenery if it is a tile.
    fn object(&mut self, layer: &Layer, object: &Object) -> Result<bool> {
        let name = if object.class.is_empty() { &object.name } else { &object.class };
        let is_hidden = layer.style.is_hidden || object.is_hidden;
        if name.eq_ignore_ascii_case("start") {
            // A level cannot do without its start, so a hidden one serves if no other does.
            if !is_hidden || self.start.is_none() {
                self.start = Some(self.centre(layer, object)?);
            }
            return Ok(true);
        }
        if object.is_text || !self.draft.has_object(name) {
            if !is_hidden && object.tile.is_none() {
                self.check_for_slip(&object.class)?;
            }
            match object.tile {
                _ if is_hidden => {}
                _ if object.is_text => self.remark(layer, "its text objects are notes, and are not shown"),
                Some(_) if object.class.is_empty() => {}
                Some(_) => self
                    .remark(layer, format_args!("`{name}` is none of the game's objects, so it is scenery")),
                None if name.is_empty() => self.remark(layer, "skipped: a shape with no class and no name"),
                None => self.remark(layer, format_args!("skipped: `{name}` is none of the game's objects")),
            }
            return Ok(false);
        }
        if is_hidden {
            self.remark(layer, format_args!("skipped: `{name}` is hidden"));
            return Ok(true);
        }

        let centre = self.centre(layer, object)?;
        if !Rect::spanning(IVec2::ZERO, self.tiled.size.as_ivec2() * self.tiled.tile_size - 1)
            .contains(centre)
        {
            self.remark(layer, format_args!("skipped: object {} is beyond the map's edge", object.id));
        }
        let style = &layer.style;
        if style.tint().is_some() || style.opacity_byte() < u8::MAX || percent(style) != IVec2::splat(100) {
            self.remark(layer, "the game's objects do not take its tint, opacity or parallax");
        }
        let words = self.words(layer, name, object);
        let placed = self
            .draft
            .recipe(&words)
            .and_then(|(logic, fields)| self.draft.add_object(&logic, &fields, centre));
        placed.map(|()| true).map_err(fault)
    }

    /// A class that is one letter from the game's is mistyped. Two letters part `note` from `rope`.
    fn check_for_slip(&mut self, class: &str) -> Result<()> {
        let is_new =
            self.strange_classes.len() < MAX_STRANGE_CLASSES && self.strange_classes.insert(class.into());
        let names = || self.draft.object_names().chain(["start"]);
        let is_one_letter_off =
            |name: &str| strsim::osa_distance(&class.to_lowercase(), &name.to_lowercase()) == 1;
        if is_new
            && !class.is_empty()
            && !self.draft.has_object(class)
            && text::nearest(class, names()).is_some_and(is_one_letter_off)
        {
            return Err(fault(text::unknown("object", class, names())));
        }
        Ok(())
    }

    /// An object's name and fields, as a text level has them.
    fn words(&mut self, layer: &Layer, name: &str, object: &Object) -> Vec<String> {
        let mut words = vec![name.to_owned()];
        if object.tile.is_some_and(|tile| tile.flips().x) && !object.properties.contains_key("flip") {
            words.push("flip".into());
        }
        for (field, value) in &object.properties {
            if level_text::FIELDS.contains(&field.as_str()) {
                words.push(format!("{field}={value}"));
            } else if !self.stamps.remarks.is_full() {
                let remark = text::unknown("property", field, level_text::FIELDS);
                self.remark(layer, format_args!("object {}: skipped: {remark}", object.id));
            }
        }
        words
    }

    fn centre(&mut self, layer: &Layer, object: &Object) -> Result<IVec2> {
        let size = match object.tile {
            Some(tile) if object.size == Vec2::ZERO => self.stamps.size_of(tile)?,
            _ => object.size,
        };
        let from_position = (0.5 - object.alignment(&self.tiled.tilesets, BOTTOM_LEFT)) * size;
        let farthest = IVec2::splat(map::Object::MAX_FIELD);
        Ok((object.turned(from_position) + layer.style.offset).as_ivec2().clamp(-farthest, farthest))
    }
}

fn percent(style: &Style) -> IVec2 {
    (style.parallax * 100.0).round().as_ivec2()
}

/// An `attribute` property, or a class that is an attribute's name.
fn attribute_of(class: &str, properties: &Properties) -> Result<Option<Attribute>> {
    match properties.get("attribute") {
        Some(name) => look_up("attribute", name, &Attribute::NAMES).map(Some).map_err(fault),
        None => {
            Ok(Attribute::NAMES.iter().find(|named| named.0.eq_ignore_ascii_case(class)).map(|named| named.1))
        }
    }
}
