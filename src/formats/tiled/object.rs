//! Objects, with what their templates give them.

use glam::Vec2;

use super::node::Node;
use super::tileset::{TileId, Tileset};
use super::{Loader, Properties, Result, fault, resolve, within};

#[derive(Clone, Default)]
pub struct Object {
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

impl Loader<'_> {
    /// Its class and properties are its own, or else its template's, or else its tile's.
    pub fn object(&mut self, node: &Node) -> Result<Object> {
        self.budget.spend_on_object()?;
        let mut object = Object::default();
        if let Some(path) = node.word("template").map(|path| resolve("", path)) {
            if !self.templates.contains_key(&path) {
                let template = self.template(&path)?;
                self.templates.insert(path.clone(), template);
            }
            let template = &self.templates[&path];
            self.budget.spend_on_copy(&template.properties)?;
            self.budget.spend_bytes(template.name.len() + template.class.len())?;
            object = template.clone();
        }
        object.overlay(node, &self.first_gids)?;

        if let Some(tile) = object.tile.and_then(|id| self.tilesets[id.set].tiles.get(&id.number)) {
            self.budget.spend_on_copy(&tile.properties)?;
            self.budget.spend_bytes(tile.class.len())?;
            for (name, value) in &tile.properties {
                object.properties.entry(name.clone()).or_insert_with(|| value.clone());
            }
            if object.class.is_empty() {
                object.class.clone_from(&tile.class);
            }
        }
        Ok(object)
    }

    fn template(&mut self, path: &str) -> Result<Object> {
        let root = self.open(path, "template")?;
        let mut read = || {
            let node = root.child("object").ok_or_else(|| fault("it has no object"))?;
            if node.word("template").is_some() {
                return Err(fault("a template cannot use a template"));
            }
            let mut first_gids = Vec::new();
            if let Some(tileset) = root.child("tileset") {
                first_gids.push((tileset.number("firstgid")?.unwrap_or(1), self.tileset(tileset, path)?));
            }
            let mut object = Object::default();
            object.overlay(node, &first_gids)?;
            Ok(object)
        };
        read().map_err(within(path))
    }
}

impl Object {
    /// Takes whatever the node states, and keeps the rest.
    fn overlay(&mut self, node: &Node, first_gids: &[(u32, usize)]) -> Result<()> {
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
        self.is_hidden = !node.flag("visible", !self.is_hidden);
        if node.get("opacity").is_some() {
            self.opacity = Some(node.real("opacity", 1.0)?);
        }
        if let Some(gid) = node.number("gid")?.filter(|&gid| gid != 0) {
            let tile = TileId::of(gid, first_gids);
            self.tile = Some(tile.ok_or_else(|| fault(format!("its tile {gid} is in no tile set")))?);
        }
        self.is_text |= node.child("text").is_some();
        self.properties.extend(node.properties());
        Ok(())
    }

    /// The point that it is placed by, from 0, 0 at its top left to 1, 1. `usual` is a tile object's.
    pub fn alignment(&self, tilesets: &[Tileset], usual: Vec2) -> Vec2 {
        self.tile.map_or(Vec2::ZERO, |tile| tilesets[tile.set].alignment.unwrap_or(usual))
    }

    /// Where a point of its box is, if that is given from its position and before it is turned.
    pub fn turned(&self, point: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.degrees.to_radians()).rotate(point)
    }
}
