//! The objects of an object layer.

use glam::Vec2;

use super::error::{Result, TiledError};
use super::node::{Node, Properties};
use super::tileset::{FirstGid, Tile, TileId, Tileset};

#[derive(Clone, Default)]
pub struct TiledObject {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub position: Vec2,
    /// 0 for a point, a line or a polygon, and for a tile at its own size.
    pub size: Vec2,
    /// Clockwise about its position.
    pub degrees: f32,
    pub is_hidden: bool,
    pub opacity: Option<f32>,
    pub tile: Option<TileId>,
    pub is_text: bool,
    pub properties: Properties,
}

impl TiledObject {
    /// Takes whatever the node states, and keeps the rest.
    pub fn overlay(&mut self, node: &Node, first_gids: &[FirstGid]) -> Result<()> {
        self.id = node.number("id")?.unwrap_or(0);
        if let Some(name) = node.word("name") {
            self.name = name.into();
        }
        if let Some(class) = node.class() {
            self.class = class.into();
        }
        self.position = node.point(["x", "y"], Vec2::ZERO)?;
        self.size = node.point(["width", "height"], self.size)?.max(Vec2::ZERO);
        self.degrees = node.real("rotation", self.degrees)?;
        if let Some(is_visible) = node.flag("visible") {
            self.is_hidden = !is_visible;
        }
        if node.get("opacity").is_some() {
            self.opacity = Some(node.real("opacity", 1.0)?);
        }
        if let Some(gid @ 1..) = node.number::<u32>("gid")? {
            self.tile = Some(TileId::of(gid, first_gids).ok_or(TiledError::UnknownObjectTile(gid))?);
        }
        self.is_text |= node.child("text").is_some();
        self.properties.extend(node.properties());
        Ok(())
    }

    /// Takes its tile's class and properties, where it has none of its own.
    pub fn inherit_from(&mut self, tile: &Tile) {
        for (name, value) in &tile.properties {
            self.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
        if self.class.is_empty() {
            self.class.clone_from(&tile.class);
        }
    }

    /// The point that it is placed by, from 0, 0 at its top left to 1, 1. `usual` is a tile object's.
    pub fn alignment(&self, tilesets: &[Tileset], usual: Vec2) -> Vec2 {
        self.tile.map_or(Vec2::ZERO, |tile| tilesets[tile.tileset].alignment.unwrap_or(usual))
    }

    /// Where a point of its box is, if that is given from its position and before it is turned.
    pub fn turned(&self, point: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.degrees.to_radians()).rotate(point)
    }
}
