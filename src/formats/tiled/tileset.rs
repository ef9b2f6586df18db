//! Tile sets: one picture cut into a grid, or a collection of pictures.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2, vec2};

use super::error::Result;
use super::node::{Node, PropertyMap};
use super::object::TiledObject;
use super::paths::resolve;
use crate::base::Rgb;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    /// From the map's folder.
    pub path: String,
    pub transparent: Option<Rgb>,
}

impl Image {
    /// The picture of a tile set, a tile or a layer in the file `referrer`.
    pub fn read(node: &Node, referrer: &str) -> Result<Option<Self>> {
        let transparent = node.color("transparentcolor")?.map(|color| color.rgb);
        Ok(node.word("image").map(|path| Self { path: resolve(referrer, path), transparent }))
    }
}

pub struct Tileset {
    pub name: String,
    /// A collection has none.
    pub image: Option<Image>,
    pub tile_size: UVec2,
    pub margin: u32,
    pub spacing: u32,
    /// Added to where its tiles are drawn.
    pub offset: Vec2,
    /// The point that a tile object is placed by, from 0, 0 at its top left to 1, 1.
    pub alignment: Option<Vec2>,
    /// Its tiles are scaled to the map's cells.
    pub fits_cells: bool,
    pub keeps_shape: bool,
    /// Those that are more than a cell of its picture.
    pub tiles: BTreeMap<u32, Tile>,
}

pub struct Tile {
    pub class: String,
    pub properties: PropertyMap,
    pub image: Option<Image>,
    /// The part of that picture. A size of 0 is all of it.
    pub corner: UVec2,
    pub size: UVec2,
    /// Empty unless it is animated.
    pub frames: Vec<AnimationFrame>,
    /// Those of the collision editor.
    pub shapes: Vec<TiledObject>,
}

pub struct AnimationFrame {
    /// Another tile of the same set.
    pub number: u32,
    pub millis: u32,
}

/// A part of a picture, in pixels.
#[derive(Clone, Copy)]
pub struct Area {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Tileset {
    /// `file` is the one that the node is in.
    pub fn read(node: &Node, file: &str) -> Result<Self> {
        let offset = node.child("tileoffset").map(|offset| offset.point(["x", "y"], Vec2::ZERO));
        let mut tileset = Self {
            name: node.word("name").unwrap_or_default().into(),
            image: Image::read(node, file)?,
            tile_size: node.pair(["tilewidth", "tileheight"])?.into(),
            margin: node.number("margin")?.unwrap_or(0),
            spacing: node.number("spacing")?.unwrap_or(0),
            offset: offset.transpose()?.unwrap_or_default(),
            alignment: node.word("objectalignment").filter(|&name| name != "unspecified").map(alignment),
            fits_cells: node.get("tilerendersize") == Some("grid"),
            keeps_shape: node.get("fillmode") == Some("preserve-aspect-fit"),
            tiles: BTreeMap::new(),
        };
        for tile in node.children("tile") {
            tileset.tiles.insert(tile.number("id")?.unwrap_or(0), Tile::read(tile, file)?);
        }
        Ok(tileset)
    }

    pub fn image_of(&self, number: u32) -> Option<&Image> {
        self.image.as_ref().or_else(|| self.tiles.get(&number)?.image.as_ref())
    }

    /// Where a tile is in a picture of this size, if it is in it.
    pub fn area_of(&self, number: u32, picture_size: UVec2) -> Option<Area> {
        let area = match self.image {
            Some(_) => self.area_in_grid(number, picture_size)?,
            None => self.tiles.get(&number)?.area_in_own_picture(picture_size),
        };
        (area.size.min_element() > 0).then_some(area)
    }

    /// How much a tile, and the set's offset with it, is scaled to be shown in a room of another size.
    pub fn scale_to_fit(&self, own_size: Vec2, room: Vec2) -> Vec2 {
        let stretch = room / own_size.max(Vec2::ONE);
        if self.keeps_shape { Vec2::splat(stretch.min_element()) } else { stretch }
    }

    fn area_in_grid(&self, number: u32, picture_size: UVec2) -> Option<Area> {
        let step = self.tile_size.saturating_add(UVec2::splat(self.spacing)).max(UVec2::ONE);
        let after_first_tile =
            picture_size.checked_sub(self.tile_size.saturating_add(UVec2::splat(self.margin)))?;
        let grid = after_first_tile / step + 1;
        let cell = UVec2::new(number % grid.x, number / grid.x);
        (cell.y < grid.y).then(|| Area { corner: self.margin + cell * step, size: self.tile_size })
    }
}

impl Tile {
    fn read(node: &Node, file: &str) -> Result<Self> {
        let shapes = node.children("objectgroup").flat_map(|group| group.children("object"));
        Ok(Self {
            class: node.class().unwrap_or_default().into(),
            properties: node.properties(),
            image: Image::read(node, file)?,
            corner: node.pair(["x", "y"])?.into(),
            size: node.pair(["width", "height"])?.into(),
            frames: node.children("frame").map(AnimationFrame::read).collect::<Result<_>>()?,
            shapes: shapes.map(TiledObject::of_shape).collect::<Result<_>>()?,
        })
    }

    fn area_in_own_picture(&self, picture_size: UVec2) -> Area {
        let available = picture_size.saturating_sub(self.corner);
        let size = UVec2::select(self.size.cmpeq(UVec2::ZERO), available, self.size.min(available));
        Area { corner: self.corner, size }
    }
}

impl AnimationFrame {
    fn read(node: &Node) -> Result<Self> {
        let [number, millis] = node.pair(["tileid", "duration"])?;
        Ok(Self { number, millis })
    }
}

/// From a name such as `topleft` or `center`.
fn alignment(name: &str) -> Vec2 {
    vec2(alignment_along(name, "left", "right"), alignment_along(name, "top", "bottom"))
}

fn alignment_along(name: &str, near_side: &str, far_side: &str) -> f32 {
    if name.contains(near_side) {
        0.0
    } else if name.contains(far_side) {
        1.0
    } else {
        0.5
    }
}
