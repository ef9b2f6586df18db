//! Maps from the Tiled editor. Their properties and objects mean what a text level's do.

use glam::{BVec2, IVec2, UVec2, Vec2, vec2};
use tiled::{Layer, LayerType, ObjectShape, Orientation, Properties, PropertyValue, TileLayer};

use super::level_text::{BACKDROP_Z, Collision, Draft, FOREGROUND_Z, Surroundings};
use super::map::{Attribute, Grid, Map, Object, Plane, PlaneStyle, Sheet};
use super::text::look_up;
use super::tiled_file::{self, MAX_CELLS};
use super::{FormatError, Result, within_limit};

const TILE_SET: &str = "TILED";

type Outcome<T = ()> = std::result::Result<T, String>;

pub fn parse(bytes: &[u8], surroundings: &dyn Surroundings) -> Result<Map> {
    let tiled = tiled_file::load(bytes, |path| surroundings.read(path))?;
    if tiled.orientation != Orientation::Orthogonal {
        return Err(FormatError::Unsupported("a map that is not orthogonal".into()));
    }
    let mut layers = Vec::new();
    flatten(tiled.layers(), Vec2::ONE, 1.0, &mut layers);
    let size = UVec2::new(tiled.width, tiled.height);
    within_limit(
        "the number of tiles",
        size.as_u64vec2().element_product() * (layers.len() as u64 + 1),
        MAX_CELLS,
    )?;

    let tile_size = UVec2::new(tiled.tile_width, tiled.tile_height).as_ivec2();
    let mut import = Import {
        draft: Draft::new(surroundings),
        collision: Collision::new(size, tile_size),
        first_frames: Vec::new(),
        start: None,
    };
    import.read(&tiled, &layers, tile_size).map_err(FormatError::Elsewhere)?;
    let Import { draft: Draft { mut map, .. }, collision, start, .. } = import;
    map.start = start.ok_or_else(|| FormatError::Elsewhere("it has no object of class `start`".into()))?;
    collision.finish(&mut map);
    Ok(map)
}

/// Layers without their groups, each with the parallax and opacity that it ends up with.
fn flatten<'a>(
    layers: impl Iterator<Item = Layer<'a>>,
    parallax: Vec2,
    opacity: f32,
    out: &mut Vec<(Layer<'a>, Vec2, f32)>,
) {
    for layer in layers {
        let parallax = parallax * vec2(layer.parallax_x, layer.parallax_y);
        let opacity = if layer.visible { opacity * layer.opacity } else { 0.0 };
        match layer.layer_type() {
            LayerType::Group(group) => flatten(group.layers(), parallax, opacity, out),
            _ => out.push((layer, parallax, opacity)),
        }
    }
}

/// By name, with `use` first so that the others can override what it brings.
fn texts(properties: &Properties) -> Vec<(String, String)> {
    let text_of = |value: &PropertyValue| match value {
        PropertyValue::BoolValue(flag) => flag.to_string(),
        PropertyValue::FloatValue(number) => number.round().to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        _ => String::new(),
    };
    let mut texts: Vec<_> =
        properties.iter().map(|(name, value)| (name.to_lowercase(), text_of(value))).collect();
    texts.sort_by_key(|(name, _)| (name != "use", name.clone()));
    texts
}

/// A class that is an attribute's name, or an `attribute` property.
fn attribute_of(class: &str, properties: &Properties) -> Outcome<Option<Attribute>> {
    match texts(properties).into_iter().find(|(name, _)| name == "attribute") {
        Some((_, name)) => look_up("attribute", &name, &Attribute::NAMES).map(Some),
        None => Ok(look_up("", class, &Attribute::NAMES).ok()),
    }
}

struct Import<'a> {
    draft: Draft<'a>,
    collision: Collision,
    /// All tile sets become one image set. This is where each starts in it.
    first_frames: Vec<u32>,
    start: Option<IVec2>,
}

impl Import<'_> {
    fn read(&mut self, tiled: &tiled::Map, layers: &[(Layer, Vec2, f32)], tile_size: IVec2) -> Outcome {
        for (name, value) in texts(&tiled.properties) {
            self.draft
                .statement(&name, &value)
                .map_err(|cause| format!("the map's property `{name}`: {cause}"))?;
        }
        self.draft.tile_size = tile_size.clamp(IVec2::ONE, IVec2::splat(2048));
        self.tile_sets(tiled)?;

        // Layers above the first with objects are drawn in front of them.
        let mut z = BACKDROP_Z + 1;
        for (layer, parallax, opacity) in layers {
            let percent =
                (parallax * 100.0).round().as_ivec2().clamp(IVec2::splat(-1000), IVec2::splat(1000));
            let plane = match layer.layer_type() {
                LayerType::Tiles(tiles) => {
                    self.tiles(layer, &tiles, UVec2::new(tiled.width, tiled.height), percent).map(Some)
                }
                LayerType::Image(picture) => {
                    Ok(picture.image.as_ref().map(|image| self.backdrop(layer, image, percent.x)))
                }
                LayerType::Objects(objects) => {
                    z = FOREGROUND_Z;
                    objects.objects().try_for_each(|object| self.object(&object)).map(|()| None)
                }
                LayerType::Group(_) => Ok(None),
            };
            let plane = plane.map_err(|cause| format!("layer `{}`: {cause}", layer.name))?;
            let opacity = (opacity * 255.0) as u8;
            self.draft.map.planes.extend(plane.map(|plane| Plane {
                style: PlaneStyle { z, opacity, hidden: opacity == 0, ..plane.style },
                name: layer.name.clone(),
                ..plane
            }));
        }
        Ok(())
    }

    fn tile_sets(&mut self, tiled: &tiled::Map) -> Outcome {
        let mut first = 1_u32;
        for set in tiled.tilesets() {
            let sheet = |image: &tiled::Image, first: u32, grid| Sheet {
                path: image.source.to_string_lossy().into(),
                image_set: TILE_SET.into(),
                first_frame: first as i32,
                grid,
            };
            let grid = Grid {
                cell: UVec2::new(set.tile_width, set.tile_height),
                margin: set.margin,
                spacing: set.spacing,
            };
            self.draft.map.sheets.extend(set.image.as_ref().map(|image| sheet(image, first, Some(grid))));
            let singles = set
                .tiles()
                .filter_map(|(id, tile)| Some(sheet(tile.image.as_ref()?, first.saturating_add(id), None)));
            self.draft.map.sheets.extend(singles);
            self.first_frames.push(first);
            first = first.saturating_add(
                set.tiles().map(|(id, _)| id.saturating_add(1)).fold(set.tilecount, u32::max),
            );
            if first > u32::from(u16::MAX) {
                return Err(format!("the tile sets have more than {} tiles", u16::MAX));
            }
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &Layer, tiles: &TileLayer, size: UVec2, percent: IVec2) -> Outcome<Plane> {
        let of_layer = attribute_of(&layer.user_type, &layer.properties)?;
        let moves_with_hero = percent == IVec2::splat(100);
        let wraps = BVec2::new(!moves_with_hero, false);
        let style = PlaneStyle { movement_percent: percent, wraps, ..PlaneStyle::at(0) };
        let mut plane = Plane::empty(TILE_SET, size, self.draft.tile_size, style);
        for (at, cell) in plane.cells.iter_mut().enumerate() {
            let (x, y) = (at as i32 % size.x as i32, at as i32 / size.x as i32);
            let Some(tile) = tiles.get_tile(x, y) else { continue };
            if tile.flip_d {
                return Err(format!("the tile at {x}, {y} is rotated, and only flips are supported"));
            }
            let flips = u32::from(tile.flip_h) * Plane::FLIP_X + u32::from(tile.flip_v) * Plane::FLIP_Y;
            *cell = (self.first_frames[tile.tileset_index()] + tile.id()) & 0xFFFF | flips;
            let of_tile = tile
                .get_tile()
                .map(|tile| attribute_of(&tile.user_type, &tile.properties))
                .transpose()?
                .flatten();
            if let Some(attribute) = of_layer.or(of_tile).filter(|_| moves_with_hero) {
                self.collision.add(at, attribute);
            }
        }
        Ok(plane)
    }

    fn backdrop(&mut self, layer: &Layer, image: &tiled::Image, percent: i32) -> Plane {
        let image_set = format!("{TILE_SET}_{}", layer.id());
        let plane = Plane::backdrop(&image_set, percent, 0, 0);
        self.draft.map.sheets.push(Sheet {
            path: image.source.to_string_lossy().into(),
            image_set,
            first_frame: 1,
            grid: None,
        });
        plane
    }

    fn object(&mut self, object: &tiled::Object) -> Outcome {
        let size = match object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height } => {
                vec2(width, height)
            }
            _ => Vec2::ZERO,
        };
        // Tiled anchors a tile object at its bottom, and any other at its top.
        let upwards = if object.tile_data().is_some() { -1.0 } else { 1.0 };
        let centre = (vec2(object.x, object.y) + size * vec2(0.5, 0.5 * upwards)).as_ivec2();
        let centre = centre.clamp(IVec2::splat(-Object::MAX_FIELD), IVec2::splat(Object::MAX_FIELD));
        let of_tile = object
            .get_tile()
            .and_then(|tile| tile.get_tile())
            .map(|tile| tile.user_type.clone())
            .unwrap_or_default();
        let name = [&object.user_type, &of_tile, &object.name]
            .into_iter()
            .find(|name| !name.is_empty())
            .cloned()
            .unwrap_or_default();
        if name.eq_ignore_ascii_case("start") {
            self.start = Some(centre);
            return Ok(());
        }
        let fields = texts(&object.properties).into_iter().map(|(name, value)| format!("{name}={value}"));
        let placed = self.draft.recipe(&Vec::from_iter([name].into_iter().chain(fields)));
        let placed = placed.and_then(|(logic, fields)| self.draft.add_object(&logic, &fields, centre));
        placed.map_err(|cause| format!("object {}: {cause}", object.id()))
    }
}
