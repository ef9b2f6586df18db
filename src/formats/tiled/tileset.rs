//! Tile sets: one picture cut into a grid, or a collection of pictures.

use std::collections::BTreeMap;

use glam::{BVec2, UVec2, Vec2, vec2};

use super::node::Node;
use super::{Loader, Properties, Result, resolve, within};
use crate::base::Rgb;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
/// Below the flips, and the bit that turns a hexagon.
pub const NUMBER_BITS: u32 = (1 << 28) - 1;

/// A tile, and how it is flipped where it is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId {
    pub set: usize,
    pub number: u32,
    flips: u32,
}

impl TileId {
    /// `None` if no tile set starts so low.
    pub fn of(gid: u32, first_gids: &[(u32, usize)]) -> Option<Self> {
        let number = gid & NUMBER_BITS;
        let &(first, set) = first_gids[..first_gids.partition_point(|set| set.0 <= number)].last()?;
        Some(Self { set, number: number - first, flips: gid & (FLIP_X | FLIP_Y | TRANSPOSE) })
    }

    pub fn with_number(self, number: u32) -> Self {
        Self { number, ..self }
    }

    /// They come after any transposing.
    pub fn flips(self) -> BVec2 {
        BVec2::new(self.flips & FLIP_X != 0, self.flips & FLIP_Y != 0)
    }

    pub fn is_transposed(self) -> bool {
        self.flips & TRANSPOSE != 0
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    /// From the map's folder.
    pub path: String,
    pub transparent: Option<Rgb>,
}

impl Image {
    /// The picture of a tile set, a tile or a layer in the file `referrer`.
    pub fn of(node: &Node, referrer: &str) -> Result<Option<Self>> {
        let transparent = node.color("transparentcolor")?.map(|(color, _)| color);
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
    pub properties: Properties,
    pub image: Option<Image>,
    /// The part of that picture. A size of 0 is all of it.
    pub corner: UVec2,
    pub size: UVec2,
    /// Each frame's tile and milliseconds.
    pub frames: Vec<(u32, u32)>,
    pub has_shapes: bool,
}

impl Loader<'_> {
    /// Reads a tile set of the file `referrer`, there or in a file of its own, and returns its index.
    pub fn tileset(&mut self, node: &Node, referrer: &str) -> Result<usize> {
        let index = self.tilesets.len();
        let Some(source) = node.word("source") else {
            self.budget.spend_on_file()?;
            self.tilesets.push(Tileset::of(node, referrer)?);
            return Ok(index);
        };
        let path = resolve(referrer, source);
        if let Some(&known) = self.tilesets_by_path.get(&path) {
            return Ok(known);
        }
        let node = self.open(&path, "tileset")?;
        self.tilesets.push(Tileset::of(&node, &path).map_err(within(&path))?);
        self.tilesets_by_path.insert(path, index);
        Ok(index)
    }
}

impl Tileset {
    fn of(node: &Node, file: &str) -> Result<Self> {
        let tile = |node: &Node| Ok((node.number("id")?.unwrap_or(0), Tile::of(node, file)?));
        let offset = node.child("tileoffset").map(|offset| offset.point(["x", "y"], Vec2::ZERO));
        Ok(Self {
            name: node.word("name").unwrap_or_default().into(),
            image: Image::of(node, file)?,
            tile_size: node.pair(["tilewidth", "tileheight"], 0)?.into(),
            margin: node.number("margin")?.unwrap_or(0),
            spacing: node.number("spacing")?.unwrap_or(0),
            offset: offset.transpose()?.unwrap_or_default(),
            alignment: node.word("objectalignment").filter(|&name| name != "unspecified").map(alignment),
            fits_cells: node.get("tilerendersize") == Some("grid"),
            keeps_shape: node.get("fillmode") == Some("preserve-aspect-fit"),
            tiles: node.children("tile").map(tile).collect::<Result<_>>()?,
        })
    }

    pub fn image_of(&self, number: u32) -> Option<&Image> {
        self.image.as_ref().or_else(|| self.tiles.get(&number)?.image.as_ref())
    }

    /// A tile's top left corner and size in a picture of this size, if it is in it.
    pub fn area_of(&self, number: u32, picture: UVec2) -> Option<(UVec2, UVec2)> {
        if self.image.is_none() {
            let tile = self.tiles.get(&number)?;
            let room = picture.saturating_sub(tile.corner);
            let size = UVec2::select(tile.size.cmpeq(UVec2::ZERO), room, tile.size.min(room));
            return (size.min_element() > 0).then_some((tile.corner, size));
        }
        let spacing = UVec2::splat(self.spacing);
        let step = self.tile_size.saturating_add(spacing).max(UVec2::ONE);
        let room = picture.checked_sub(self.tile_size.saturating_add(UVec2::splat(self.margin)))?;
        let count = room / step + 1;
        let cell = UVec2::new(number % count.x, number / count.x);
        (cell.y < count.y && self.tile_size.min_element() > 0)
            .then(|| (self.margin + cell * step, self.tile_size))
    }
}

impl Tile {
    fn of(node: &Node, file: &str) -> Result<Self> {
        let frame = |frame: &Node| frame.pair(["tileid", "duration"], 0).map(<(u32, u32)>::from);
        Ok(Self {
            class: node.class().unwrap_or_default().into(),
            properties: node.properties(),
            image: Image::of(node, file)?,
            corner: node.pair(["x", "y"], 0)?.into(),
            size: node.pair(["width", "height"], 0)?.into(),
            frames: node.children("frame").map(frame).collect::<Result<_>>()?,
            has_shapes: node.child("objectgroup").is_some_and(|shapes| shapes.child("object").is_some()),
        })
    }
}

/// From a name such as `topleft` or `center`.
fn alignment(name: &str) -> Vec2 {
    let along = |first, last| match name {
        _ if name.contains(first) => 0.0,
        _ if name.contains(last) => 1.0,
        _ => 0.5,
    };
    vec2(along("left", "right"), along("top", "bottom"))
}
