//! Layers, with what their groups do to them.

use std::ops::Range;

use glam::{BVec2, IVec2, Vec2};

use super::cells::Chunk;
use super::error::Result;
use super::node::{Color, MAX_COORDINATE, Node, PropertyMap};
use super::object::TiledObject;
use super::tileset::Image;
use crate::base::Rgb;

const MAX_PARALLAX: f32 = 10.0;

pub struct TiledLayer {
    pub name: String,
    pub class: String,
    pub properties: PropertyMap,
    pub style: LayerStyle,
    pub content: LayerContent,
}

/// What a layer or a group is called, and which of the map's layers that stands for.
pub struct LayerName {
    pub name: String,
    /// With the names of its groups, as in `back/ground`.
    pub path: String,
    pub is_group: bool,
    pub layers: Range<usize>,
    /// Those that show when it does.
    pub shown: Vec<usize>,
}

pub enum LayerContent {
    Tiles(Vec<Chunk>),
    /// In the order of the file.
    Objects(Vec<TiledObject>),
    Picture {
        image: Image,
        repeats: BVec2,
    },
}

#[derive(Clone, Copy)]
pub struct LayerStyle {
    pub is_hidden: bool,
    pub opacity: f32,
    pub tint: Rgb,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// Objects that are lower on the screen are in front. If not, those later in the file are.
    pub sorts_objects: bool,
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self {
            is_hidden: false,
            opacity: 1.0,
            tint: Rgb::WHITE,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            sorts_objects: true,
        }
    }
}

impl LayerStyle {
    /// Of a layer or a group within a group of this style.
    pub fn of_child(&self, node: &Node) -> Result<Self> {
        let tint = node.color("tintcolor")?.unwrap_or(Color { rgb: Rgb::WHITE, alpha: u8::MAX });
        // Before Tiled 0.15, an image layer had a position in place of an offset.
        let position =
            if node.name == "imagelayer" { node.point(["x", "y"], Vec2::ZERO)? } else { Vec2::ZERO };
        let own_opacity = node.real("opacity", 1.0)?.clamp(0.0, 1.0);
        let offset = self.offset + node.point(["offsetx", "offsety"], position)?;
        let parallax = self.parallax * node.point(["parallaxx", "parallaxy"], Vec2::ONE)?;
        Ok(Self {
            is_hidden: self.is_hidden || node.flag("visible") == Some(false),
            opacity: self.opacity * own_opacity * f32::from(tint.alpha) / 255.0,
            tint: self.tint.tinted(tint.rgb),
            offset: offset.clamp(Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE)),
            parallax: parallax.clamp(Vec2::splat(-MAX_PARALLAX), Vec2::splat(MAX_PARALLAX)),
            sorts_objects: node.get("draworder") != Some("index"),
        })
    }

    pub fn opacity_byte(&self) -> u8 {
        (self.opacity * 255.0).round() as u8
    }

    /// The objects that are not hidden, back to front.
    pub fn shown_in_order<'a>(&self, objects: &'a [TiledObject]) -> Vec<&'a TiledObject> {
        let mut shown = Vec::from_iter(objects.iter().filter(|object| !object.is_hidden));
        if self.sorts_objects {
            shown.sort_by(|first, second| first.position.y.total_cmp(&second.position.y));
        }
        shown
    }

    pub fn is_seen(&self) -> bool {
        !self.is_hidden && self.opacity_byte() > 0
    }

    pub fn tint(&self) -> Option<Rgb> {
        (self.tint != Rgb::WHITE).then_some(self.tint)
    }

    /// How fast it scrolls, where the hero's own layer has 100.
    pub fn movement_percent(&self) -> IVec2 {
        (self.parallax * 100.0).round().as_ivec2()
    }

    pub fn moves_with_hero(&self) -> bool {
        self.movement_percent() == IVec2::splat(100)
    }
}
