//! What a game reads in a map: its objects, its tiles and their properties.

use std::str::FromStr;

use glam::{BVec2, Vec2};

use crate::base::Rgb;
use crate::formats::tiled::node::{self, Color};
use crate::formats::tiled::shape::ObjectShape;

/// The custom properties of a map, a layer, an object or a tile.
///
/// A name may be in any letter case. A member of a class is `stats.health`, and the first item of a list is
/// `drops.0`. Each getter gives `None` if there is no such property, or its value is not of that type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties(pub(super) node::PropertyMap);

impl Properties {
    /// Any property, as text. That of a file is its path from the map's folder, which `Map::path_to` takes.
    pub fn string(&self, name: &str) -> Option<&str> {
        self.0.get(name).or_else(|| self.0.get(&name.to_lowercase())).map(String::as_str)
    }

    /// A whole number, or the [id](MapObject::id) of the object that a property refers to.
    pub fn int(&self, name: &str) -> Option<i32> {
        self.parse(name)
    }

    /// Any number.
    pub fn float(&self, name: &str) -> Option<f32> {
        self.parse(name)
    }

    /// A tick box.
    pub fn bool(&self, name: &str) -> Option<bool> {
        self.parse(name)
    }

    /// A colour, without its opacity.
    pub fn color(&self, name: &str) -> Option<Rgb> {
        Color::parse(self.string(name)?).map(|color| color.rgb)
    }

    /// Each name, in lower case, and its value as text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    fn parse<T: FromStr>(&self, name: &str) -> Option<T> {
        self.string(name)?.trim().parse().ok()
    }
}

/// An object of a map. Its class and properties are its own, or else its template's, or else its tile's.
///
/// Its position, its centre and its shape's points are in the map's pixels, with its layer's offset and its
/// own rotation applied.
///
/// On an isometric map a tile object stands upright, and any other shape lies on the ground. The box of such a
/// shape is a diamond: its position is the top corner, and its size is along the map's two axes, on which a
/// cell is as long as a tile is high.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Tiled's number for it, which no other object of the map has.
    pub id: u32,
    /// It may be empty.
    pub name: String,
    /// It may be empty. Older versions of Tiled call it the type.
    pub class: String,
    /// The top left corner of its box. For a tile object, that is where the tile is drawn, with its tile set's
    /// offset. For a point, a polygon or a polyline, it is the point that the object is placed by.
    pub position: Vec2,
    /// Of its box. It is zero for a point, a polygon or a polyline.
    pub size: Vec2,
    /// The middle of its box, or of the box round its points.
    pub center: Vec2,
    /// Clockwise about its position, in radians.
    pub angle: f32,
    /// What kind of object it is, with any points or text.
    pub shape: ObjectShape,
    /// The tile that a tile object shows.
    pub tile: Option<MapTile>,
    /// Whether the editor shows it.
    pub is_visible: bool,
    /// Its custom properties.
    pub properties: Properties,
}

/// What is in a cell of a tile layer, or what a tile object shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapTile {
    /// The name of its tile set.
    pub tileset: String,
    /// Its number in that, from 0.
    pub id: u32,
    /// It may be empty. Older versions of Tiled call it the type.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Those of Tiled's collision editor, in pixels from the tile's top left corner before any flip or scaling.
    pub shapes: Vec<MapObject>,
    /// Whether the cell swaps the tile's x and y, which comes before its flips.
    pub is_transposed: bool,
    /// Whether the tile is mirrored left to right (x) and top to bottom (y).
    pub flips: BVec2,
}
