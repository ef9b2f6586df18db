//! Maps from the Tiled editor, as XML or JSON.
//!
//! Both are read into one tree of [`Node`]s, and that into a [`Map`]. [`level`] makes a platformer's level
//! of it, and [`isometric`] a role-playing game's place.

mod budget;
mod cells;
mod collision;
pub mod isometric;
mod json;
mod layer;
pub mod level;
mod node;
mod object;
mod overdraw;
mod stamps;
#[cfg(test)]
pub mod tests;
mod tileset;
mod xml;

use std::collections::{BTreeMap, BTreeSet};

pub use budget::Budget;
use glam::{BVec2, IVec2, UVec2, Vec2};
use layer::Layer;
use node::Node;
use object::Object;
use tileset::{TileId, Tileset};

use super::{FormatError, Result, text, within_limit};
use crate::base::Rgb;

/// Those of [`super::map::LEVEL_FORMATS`] that are Tiled's.
const FORMATS: [&str; 3] = ["tmx", "tmj", "json"];
const MAX_TILE_SIDE: i32 = 2048;
const MAX_REMARKS: usize = 100;

/// Fetches a file by its path from the map's folder.
pub type Read<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;
/// By name, in lower case.
type Properties = BTreeMap<String, String>;

pub fn is_map_format(extension: &str) -> bool {
    FORMATS.iter().any(|format| format.eq_ignore_ascii_case(extension))
}

struct Map {
    /// In cells.
    size: UVec2,
    /// Differs in an infinite map.
    stated_size: UVec2,
    tile_size: IVec2,
    /// Whether cells are drawn from the right, and from the bottom.
    reversed: BVec2,
    /// Tiled's number for the top left cell, which is not 0, 0 in an infinite map.
    origin: IVec2,
    parallax_origin: Vec2,
    background: Option<Rgb>,
    properties: Properties,
    tilesets: Vec<Tileset>,
    /// The number by which the map knows each tile set's first tile, in order.
    first_gids: Vec<(u32, usize)>,
    /// Back to front, without their groups.
    layers: Vec<Layer>,
}

/// What a map has that is left out, each thing once.
#[derive(Default)]
struct Remarks(BTreeSet<String>);

impl Remarks {
    fn add(&mut self, remark: impl Into<String>) {
        self.0.insert(if self.is_full() { "there is more that is left out".into() } else { remark.into() });
    }

    fn is_full(&self) -> bool {
        self.0.len() >= MAX_REMARKS
    }
}

/// Reads a map and the files that it refers to, each of them once.
struct Loader<'a> {
    read: Read<'a>,
    budget: &'a mut Budget,
    remarks: Remarks,
    tilesets: Vec<Tileset>,
    first_gids: Vec<(u32, usize)>,
    tilesets_by_path: BTreeMap<String, usize>,
    templates: BTreeMap<String, Object>,
    tinted_layers: usize,
}

fn load(bytes: &[u8], orientation: &str, read: Read, budget: &mut Budget) -> Result<(Map, Remarks)> {
    let mut root = parse(bytes, "map", budget)?;
    match root.get("orientation") {
        None => return Err(FormatError::NotA("a Tiled map")),
        Some(other) if other != orientation => {
            return Err(fault(format!("the map is {other}, and this game needs one that is {orientation}")));
        }
        Some(_) => {}
    }
    let tile_size = IVec2::from(root.pair(["tilewidth", "tileheight"], 0)?);
    if tile_size.min_element() < 1 || tile_size.max_element() > MAX_TILE_SIDE {
        return Err(fault(format!("a side of the map's tiles must be 1 to {MAX_TILE_SIDE} pixels")));
    }

    let mut loader = Loader {
        read,
        budget,
        remarks: Remarks::default(),
        tilesets: Vec::new(),
        first_gids: Vec::new(),
        tilesets_by_path: BTreeMap::new(),
        templates: BTreeMap::new(),
        tinted_layers: 0,
    };
    for node in root.children("tileset") {
        let tileset = loader.tileset(node, "")?;
        loader.first_gids.push((node.number("firstgid")?.unwrap_or(1), tileset));
    }
    loader.first_gids.sort();
    let mut layers = Vec::new();
    loader.layers(&mut root, &layer::Style::default(), &mut layers)?;

    let order = root.get("renderorder").unwrap_or_default();
    let size = root.pair(["width", "height"], 0)?.into();
    let mut map = Map {
        size,
        stated_size: size,
        tile_size,
        reversed: BVec2::new(order.starts_with("left"), order.ends_with("up")),
        origin: IVec2::ZERO,
        parallax_origin: root.point(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        background: root.color("backgroundcolor")?.map(|(color, alpha)| Rgb::BLACK.towards(color, alpha)),
        properties: root.properties(),
        tilesets: loader.tilesets,
        first_gids: loader.first_gids,
        layers,
    };
    if root.flag("infinite", false) {
        cells::frame_infinite_map(&mut map, orientation == "isometric");
    }
    within_limit("the number of tiles", map.size.as_u64vec2().element_product(), budget::MAX_CELLS)?;
    Ok((map, loader.remarks))
}

/// `kind` is `map`, `tileset` or `template`.
fn parse(bytes: &[u8], kind: &str, budget: &mut Budget) -> Result<Node> {
    budget.spend_bytes(bytes.len())?;
    let text = text::decode_verbatim(bytes, None);
    let root = match text.trim_start().chars().next() {
        Some('<') => xml::parse(&text, budget)?,
        Some('{') => json::parse(&text, budget)?,
        _ => return Err(fault(format!("not a Tiled {kind}"))),
    };
    match root.get("type").unwrap_or(&root.name) {
        found if found == kind || found.is_empty() => Ok(root),
        _ => Err(fault(format!("not a Tiled {kind}"))),
    }
}

impl Loader<'_> {
    fn open(&mut self, path: &str, kind: &str) -> Result<Node> {
        let bytes = (self.read)(path).ok_or_else(|| fault(format!("its {kind} {path} is missing")))?;
        self.budget.spend_on_file()?;
        parse(&bytes, kind, self.budget).map_err(within(path))
    }
}

impl Map {
    fn tile(&self, gid: u32) -> Option<TileId> {
        TileId::of(gid, &self.first_gids)
    }
}

/// The path from the map's folder of a file that `referrer` names.
fn resolve(referrer: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    if path.starts_with('/') || path.contains(':') {
        return path;
    }
    let mut parts = Vec::from_iter(referrer.split('/'));
    parts.pop();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

fn fault(cause: impl Into<String>) -> FormatError {
    FormatError::Elsewhere(cause.into())
}

/// For `map_err`: says where a fault is.
fn within(place: impl std::fmt::Display) -> impl FnOnce(FormatError) -> FormatError {
    move |cause| fault(format!("{place}: {cause}"))
}
