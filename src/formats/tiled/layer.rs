//! Layers, with what their groups do to them.

use glam::{BVec2, Vec2};

use super::cells::{self, Chunk};
use super::node::Node;
use super::object::Object;
use super::tileset::Image;
use super::{Loader, Properties, Result, within, within_limit};
use crate::base::Rgb;
use crate::formats::map;

const MAX_LAYERS: u64 = 1000;
/// Each takes one of a frame's palettes.
const MAX_TINTED_LAYERS: usize = 64;

pub struct Layer {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub style: Style,
    pub content: Content,
}

pub enum Content {
    Tiles(Vec<Chunk>),
    /// In the order of the file.
    Objects(Vec<Object>),
    Picture {
        image: Image,
        repeats: BVec2,
    },
}

#[derive(Clone, Copy)]
pub struct Style {
    pub is_hidden: bool,
    pub opacity: f32,
    pub tint: Rgb,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// Objects that are lower on the screen are in front. If not, those later in the file are.
    pub sorts_objects: bool,
}

impl Default for Style {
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

impl Style {
    /// Of a layer or a group within a group of this style.
    fn of_child(&self, node: &Node) -> Result<Self> {
        let (tint, tint_alpha) = node.color("tintcolor")?.unwrap_or((Rgb::WHITE, u8::MAX));
        // Before Tiled 0.15, an image layer had a position in place of an offset.
        let position =
            if node.name == "imagelayer" { node.point(["x", "y"], Vec2::ZERO)? } else { Vec2::ZERO };
        let farthest = Vec2::splat(map::Object::MAX_FIELD as f32);
        let fastest = Vec2::splat(10.0);
        Ok(Self {
            is_hidden: self.is_hidden || !node.flag("visible", true),
            opacity: self.opacity * node.real("opacity", 1.0)?.clamp(0.0, 1.0) * f32::from(tint_alpha)
                / 255.0,
            tint: self.tint.tinted(tint),
            offset: (self.offset + node.point(["offsetx", "offsety"], position)?).clamp(-farthest, farthest),
            parallax: (self.parallax * node.point(["parallaxx", "parallaxy"], Vec2::ONE)?)
                .clamp(-fastest, fastest),
            sorts_objects: node.get("draworder") != Some("index"),
        })
    }

    pub fn opacity_byte(&self) -> u8 {
        (self.opacity * 255.0).round() as u8
    }

    pub fn is_seen(&self) -> bool {
        !self.is_hidden && self.opacity_byte() > 0
    }

    pub fn tint(&self) -> Option<Rgb> {
        Some(self.tint).filter(|&tint| tint != Rgb::WHITE)
    }
}

impl Loader<'_> {
    /// Adds the layers in a map or a group, back to front.
    pub fn layers(&mut self, parent: &mut Node, style: &Style, out: &mut Vec<Layer>) -> Result<()> {
        for mut node in parent.children.extract_if(.., |child| is_layer(&child.name)) {
            let name = node.word("name").unwrap_or_default().to_owned();
            let place = format!("layer `{name}`");
            let mut style = style.of_child(&node).map_err(within(&place))?;
            if let Some(mode) = node.word("mode").filter(|&mode| mode != "normal") {
                self.remarks.add(format!("{place}: its blend mode `{mode}` is not shown"));
            }
            if node.name == "group" {
                self.layers(&mut node, &style, out)?;
                continue;
            }
            within_limit("the number of layers", out.len() as u64 + 1, MAX_LAYERS)?;
            let Some(content) = self.content(&mut node).map_err(within(&place))? else {
                self.remarks.add(format!("{place}: it names no picture's file, and is left out"));
                continue;
            };
            self.tinted_layers += usize::from(style.tint().is_some());
            if style.tint().is_some() && self.tinted_layers > MAX_TINTED_LAYERS {
                self.remarks
                    .add(format!("only the first {MAX_TINTED_LAYERS} tinted layers are shown tinted"));
                style.tint = Rgb::WHITE;
            }
            let class = node.word("class").unwrap_or_default().into();
            out.push(Layer { name, class, properties: node.properties(), style, content });
        }
        Ok(())
    }

    /// `None` for an image layer without a picture.
    fn content(&mut self, node: &mut Node) -> Result<Option<Content>> {
        Ok(match node.name.as_str() {
            "layer" => Some(Content::Tiles(cells::read(node, self.budget)?)),
            "imagelayer" => {
                let repeats = BVec2::new(node.flag("repeatx", false), node.flag("repeaty", false));
                Image::of(node, "")?.map(|image| Content::Picture { image, repeats })
            }
            _ => {
                let object = |node: &Node| {
                    self.object(node)
                        .map_err(within(format_args!("object {}", node.word("id").unwrap_or("0"))))
                };
                Some(Content::Objects(node.children("object").map(object).collect::<Result<_>>()?))
            }
        })
    }
}

fn is_layer(name: &str) -> bool {
    matches!(name, "layer" | "objectgroup" | "imagelayer" | "group")
}
