//! The objects of an object layer.

use glam::Vec2;

use super::error::{Result, TiledError};
use super::gid::{FirstGid, TileId};
use super::node::{Node, PropertyMap};
use super::shape::ObjectShape;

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
    pub shape: ObjectShape,
    pub properties: PropertyMap,
}

impl TiledObject {
    /// Takes whatever the node states, and keeps the rest.
    pub fn overlay(&mut self, node: &Node, first_gids: &[FirstGid]) -> Result<()> {
        if let Some(gid @ 1..) = node.number::<u32>("gid")? {
            self.tile = Some(TileId::of(gid, first_gids).ok_or(TiledError::UnknownObjectTile(gid))?);
        }
        self.overlay_all_but_tile(node)
    }

    /// One of the collision shapes of a tile.
    pub fn of_shape(node: &Node) -> Result<Self> {
        let mut object = Self::default();
        object.overlay_all_but_tile(node)?;
        Ok(object)
    }

    fn overlay_all_but_tile(&mut self, node: &Node) -> Result<()> {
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
        if let Some(shape) = ObjectShape::read(node)? {
            self.shape = shape;
        }
        self.properties.extend(node.properties());
        Ok(())
    }

    pub fn is_text(&self) -> bool {
        matches!(self.shape, ObjectShape::Text(_))
    }

    /// Takes its tile's class and properties, where it has none of its own.
    pub fn inherit(&mut self, class: &str, properties: &PropertyMap) {
        for (name, value) in properties {
            self.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
        if self.class.is_empty() {
            self.class = class.into();
        }
    }

    /// Where a point of its box is, if that is given from its position and before it is turned.
    pub fn turned(&self, point: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.degrees.to_radians()).rotate(point)
    }
}
